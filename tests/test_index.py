"""The index tells each maker only what is true of their files, and lists all that its steps take."""

import re
from collections import Counter
from html import unescape
from xml.etree import ElementTree

import ezdxf
import pytest
from kits import SMALL, Kit

import printkit
from printkit.box.loader import load_project

PROFILES = list(load_project().layout.profiles)
QUICK = [("silhouette", False), ("lightburn", True), ("ponoko", True)]


def index_of(kit, route):
    """Returns the shopping list and the steps that a route shows, as plain text."""
    page = (kit / "index.html").read_text("utf-8")
    shopping = re.search(rf'id="shopping".*?<div data-routes="{route}">(.*?)</section>', page, re.S)[1].split(
        "<div data-routes"
    )[0]
    blocks = re.findall(
        r'<div (?:class="way" )?data-routes="([^"]*)">(.*?)(?=<div (?:class="way" )?data-|$)', page, re.S
    )
    shown = [text for routes, text in blocks if route in routes.split() and "Or cut it from board" not in text[:40]]
    steps = [step for text in shown for step in re.findall(r"<li>(.*?)</li>", text.split("</section>")[0])]
    links = [link for text in shown for link in re.findall(r'<a href="((?:cut|print)/[^"]*)"', text)]
    return unescape(shopping), unescape("\n".join(steps)), links


def colors_in(kit, files):
    """Returns what the SVG and DXF files among these hold, by the names of the DXF's layers."""
    profile = kit.manifest["layout"]["profiles"][kit.manifest["layout"]["cutter"]["profile"]]
    names = {"#ff00ff": "TARGETS", profile["engrave"]: "ENGRAVE", profile["score"]: "SCORE"}
    found = set()
    for file in files:
        if file.endswith(".svg"):
            found |= {names.get(each) for each in re.findall(r'"(#\w{6})"', (kit / file).read_text())}
        elif file.endswith(".dxf"):
            found |= {entity.dxf.layer for entity in ezdxf.readfile(kit / file).modelspace()}
    return found


def every_machine():
    for profile in PROFILES:
        for is_trimmed in (False,) if profile == "3d-printer" else (False, True):
            yield pytest.param(profile, is_trimmed, marks=() if (profile, is_trimmed) in QUICK else pytest.mark.slow)


@pytest.mark.parametrize(("profile", "is_trimmed"), list(every_machine()))
def test_the_steps_and_the_supplies_follow_from_the_files(small, profile, is_trimmed):
    trimming = ["cutter.print_then_cut=true"] if is_trimmed else []
    kit = small("default", *trimming, f"cutter.profile={profile}")
    shopping, steps, links = index_of(kit, "machine")
    held = colors_in(kit, links)
    has_jig = any("jig" in link for link in links)
    assert kit.report.proven
    assert ("magenta" in steps) == ("TARGETS" in held)
    assert bool(re.search("engraved|drawn with a pen", steps)) == ("ENGRAVE" in held)
    assert ("lines scored" in steps) == ("SCORE" in held)
    assert ("jig" in steps) == ("Tape the scrap" in steps) == has_jig
    assert not (profile == "ponoko" and (has_jig or "your cutter" in shopping))
    for said, listed in (
        (r"\btape\b", "tape"),
        (r"\bpen\b", "a pen"),
        (r"\bscore\b(?! or engrave)", "scoring"),  # not the setting in a laser's software
        (r"\bglue\b", "glue"),
    ):
        if re.search(said, steps, re.I):
            assert listed in shopping
    assert bool(re.search(r"\ba pen\b", shopping)) == bool(re.search(r"\bpen\b", steps))
    assert is_trimmed or ("of filament" if profile == "3d-printer" else "opaque 0.3 mm card") in shopping
    has_a_drawn_tile = any(re.search(r"machine-tile.*\.(png|pdf|3mf)", link) for link in links)
    assert has_a_drawn_tile or "ENGRAVE" in colors_in(kit, [link for link in links if "machine-tile" in link])


def test_warnings_come_before_their_steps(kit):
    _, steps, _ = index_of(kit, "hand")
    assert steps.index("plain paper first") < steps.index("Print once")
    assert (
        steps.index("openings before any outline")
        < steps.index("right across")
        < steps.index("clipped corner, and cut out")
    )
    assert "magenta" not in steps


def test_cards_are_cut_in_a_step_that_is_not_optional(kit):
    page = (kit / "index.html").read_text("utf-8")
    chapter = re.search(r'<section id="criteria".*?</section>', page, re.S)[0]
    assert re.findall("<h3>(.*?)</h3>", chapter) == ["Print", "Print the backs, if you like", "Cut by hand"]


def test_a_folded_kit_tests_the_stock_that_its_cards_use(small):
    kit = small("home")
    page = (kit / "index.html").read_text("utf-8")
    stocks = [
        re.search(rf'<section id="{part}".*?\) of (opaque.*?)</li>', page, re.S)[1]
        for part in ("start-here", "verification")
    ]
    assert stocks[0] == stocks[1]
    assert "Fold the proof card" in kit.text("print/start-here.pdf")
    assert "scoring tool" in index_of(kit, "hand")[0]


def test_nobody_is_told_to_cut_along_a_die_line_which_is_not_printed(small):
    _, steps, _ = index_of(small("print-shop"), "hand")
    assert "Ask the shop to cut them" in steps
    assert not re.search("white openings|gray lines", steps)


def test_marks_that_differ_between_sheets_get_their_own_values(tmp_path):
    settings = [*SMALL, "cutter.print_then_cut=true", "printer.margin=[6, 6, 6, 15]", "cutter.profile=lightburn"]
    kit = Kit(
        printkit.build(
            output=tmp_path, only=["punch", "criteria", "machine-tile"], settings=settings, verify=False
        ).folder
    )
    places = {tuple(each["marks"][1]) for each in kit.manifest["print_then_cut"]}
    assert len(places) == 2
    for x, y in places:
        assert f"({round(2 * x) / 2:g}, {round(2 * y) / 2:g})" in index_of(kit, "machine")[1]


def test_lightburns_targets_are_objects_of_their_own(small):
    kit = small("default", "cutter.print_then_cut=true", "cutter.profile=lightburn")
    root = ElementTree.parse(kit / "cut/punch-cards-1.svg").getroot()
    assert [each.get("id") or each.get("stroke") for each in root] == ["#ff00ff", "#ff00ff", "holes", "outlines"]


def plan_of(kit, route="hand"):
    """Returns each row of the evening's plan as its cells."""
    page = (kit / "index.html").read_text("utf-8")
    table = re.search(rf'id="plan".*?data-routes="{route}">.*?<tbody>(.*?)</tbody>', page, re.S)[1]
    return {name: re.findall(r"<td.*?>(.*?)</td>", row) for name, row in re.findall(r'href="#(.*?)"(.*)', table)}


def test_the_first_game_takes_just_the_sheets_that_the_plan_names(kit):
    plan = plan_of(kit)
    puzzle = kit.manifest["puzzles"][0]

    def on_the_sheets(kind, sides=1):
        sheets = list(map(int, re.findall(r"\d+", plan[kind][0])))
        own = [part for part in kit.parts(kind, ".pdf") if "start" not in part["file"]]
        found = [part for part in own if -(-part["page"] // sides) in sheets]
        assert len(found) < len(own) / 1.9
        return found

    assert len({(part["digit"], part["value"]) for part in on_the_sheets("punch")}) == 15
    assert {part["number"] for part in on_the_sheets("criteria")} >= set(puzzle["cards"])
    assert {number for part in on_the_sheets("verification", 2) for number in part["numbers"]} >= set(puzzle["numbers"])
    assert (plan["tray"][0], next(iter(plan))) == ("", "start-here")


def test_a_steps_time_follows_from_its_sheets_and_the_stated_rates(built):
    kit = built("starter", lean=False)
    page = (kit / "index.html").read_text("utf-8")
    side, cut = (int(re.search(rf"(\d+) sec {what}", page)[1]) for what in ("to print a side", "for a long cut"))
    cards = Counter(part["page"] for part in kit.parts("verification", side="grid"))  # in one column
    seconds = sum(2 * side + (count + 3) * cut for count in cards.values())
    assert plan_of(kit)["verification"][-1] == f"{round(seconds / 60)} min"
    assert "The whole kit takes about 2 hr in all" in page
    assert "estimates" in page
