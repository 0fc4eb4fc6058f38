"""The setup page's questions, and the check of its answers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from printkit import resources
from printkit.box.loader import load_project
from printkit.config.settings import PRINTER_3D
from printkit.errors import quoted, refuse
from printkit.limits import RETAIL_SIDES
from printkit.text import AnyText, Text, joined, own_name, said

Answers = Mapping[str, str]
Conditions = Mapping[str, tuple[str, ...]]  # patterns for the answers to earlier questions, if those are asked at all

_LONGEST_TEXT = 1000
_BRANDS: dict[str, AnyText] = {
    "generic": said("offer_laser"),
    "lightburn": said("offer_lightburn"),
    "k40": "K40 Whisperer",
    "meerk40t": "MeerK40t",
    "xtool": "xTool",
    "lasergrbl": "LaserGRBL",
    "inkscape-silhouette": said("offer_inkscape", machine="Silhouette"),
    "ponoko": said("offer_service", machine="Ponoko"),
    "cameo-5-alpha": "Cameo 5 Alpha",
    "inkscape-cameo-5-alpha": said("offer_inkscape", machine="Cameo 5 Alpha"),
    PRINTER_3D: said("offer_3d"),
}
_NEW: Conditions = {"have": ("nothing",)}
_KIT: Conditions = {"have": ("kit", "cards")}
_OWNER: Conditions = {"have": ("kit", "cards", "bought")}
_NO_RECORD: Conditions = {"have": ("nothing", "bought", "cards"), "key": ("[A-Za-z]{0,4}",)}  # a line has all this
_MEASURED: Conditions = {"ruler": ("(?!100$).*",)}


@dataclass(frozen=True)
class Offer:
    """One answer to choose."""

    label: AnyText
    hint: AnyText = ""
    when: Conditions = field(default_factory=dict)


@dataclass(frozen=True)
class Prompt:
    name: str
    text: Text
    answers: dict[str, Offer] = field(default_factory=dict)
    when: Conditions = field(default_factory=dict)
    form: Literal["choice", "millimeters", "percent", "text", "file", "files"] = "choice"
    start: str = ""  # the answer to begin with. That of a choice is its first, unless it is given here
    hint: AnyText = ""
    limits: tuple[float, float] = (0, 0)  # of a figure
    if_empty: AnyText = ""  # what the page says while the answer is missing
    may_be_left_out: bool = False  # by a script, which then gets what the layout has


def _what_to_make() -> Iterator[Prompt]:
    have = {
        "nothing": Offer(said("offer_nothing")),
        "kit": Offer(said("offer_kit")),
        "cards": Offer(said("offer_cards")),
        "bought": Offer(said("offer_bought")),
    }
    amounts = {
        "evening": Offer(said("offer_evening"), said("hint_evening")),
        "box": Offer(said("offer_box"), said("hint_box")),
    }
    jobs = {
        "rest": Offer(said("offer_rest"), when=_KIT),
        "puzzles": Offer(said("name_more")),
        "spares": Offer(said("offer_spares")),
        "punch": Offer(said("offer_punch"), when=_KIT),
        "notes": Offer(said("later_notes")),
        "deck": Offer(said("offer_deck")),
        "again": Offer(said("offer_again"), said("hint_again"), _KIT),
    }
    yield Prompt("have", said("ask_have"), have)
    yield Prompt("amount", said("ask_amount"), amounts, _NEW)
    yield Prompt(
        "kit",
        said("ask_kit"),
        when={"have": ("kit",)},
        form="file",
        hint=said("hint_kit"),
        if_empty=said("empty_kit"),
    )
    yield Prompt(
        "key",
        said("ask_key"),
        when={"have": ("cards",)},
        form="text",
        hint=said("hint_key"),
        if_empty=said("hint_key"),
    )
    yield Prompt(
        "side",
        said("ask_side"),
        when={"have": ("bought",)},
        form="millimeters",
        hint=said("hint_side"),
        limits=RETAIL_SIDES,
        if_empty=said("empty_side"),
    )
    yield Prompt("job", said("ask_job"), jobs, _OWNER)


def _for(*jobs: str) -> Conditions:
    return {**_OWNER, "job": jobs}


def _details() -> Iterator[Prompt]:
    sets = {
        "0": Offer(said("offer_none"), when={"job": ("rest",)}),
        "1": Offer(said("offer_one")),
        "2": Offer(said("offer_two")),
    }
    stocks = {
        "same": Offer(said("offer_same")),
        "card": Offer(said("offer_card")),
        "film": Offer(said("offer_film"), said("hint_film")),
        "plastic": Offer(said("offer_plastic"), said("hint_plastic")),
    }
    decks = {"night-shift": Offer("Night Shift", said("hint_night_shift")), "own": Offer(said("offer_own"))}
    yield Prompt(
        "cards",
        said("ask_cards"),
        when=_for("spares"),
        form="text",
        hint=said("hint_cards"),
        if_empty=said("empty_cards"),
    )
    yield Prompt("sets", said("ask_sets"), sets, _for("rest", "punch"), hint=said("hint_sets"))
    yield Prompt("stock", said("ask_stock"), stocks, {**_KIT, "job": ("spares", "punch")})
    yield Prompt("deck", said("ask_deck"), decks, _for("deck"))
    yield Prompt(
        "files",
        said("ask_files"),
        when={**_for("deck"), "deck": ("own",)},
        form="files",
        hint=said("hint_files"),
        if_empty=said("empty_files"),
    )
    players = {str(count): Offer(str(count)) for count in range(1, 5)}
    yield Prompt("players", said("ask_players"), players, {"job": ("rest", "notes")}, start="2", may_be_left_out=True)


def languages_on_offer() -> dict[str, str]:
    """Returns each bundled language's own name by its code. English is first, for a script that names none."""
    codes = sorted(resources.names_in(resources.TEXTS), key=lambda code: (code != "en", own_name(code)))
    return {code: own_name(code) for code in codes}


def _machines() -> Iterator[Prompt]:
    cutters = {name: Offer(_BRANDS.get(name, name.capitalize())) for name in load_project().layout.profiles}
    cutters["generic"] = cutters.pop("generic")
    no_cutter = {
        "none": Offer(said("offer_knife")),
        "film": Offer(said("offer_scissors")),
        PRINTER_3D: cutters.pop(PRINTER_3D),
    }
    beds = {"220x220": Offer("220 × 220 mm"), "180x180": Offer("180 × 180 mm"), "250x210": Offer("250 × 210 mm")}
    has_a_bed = {
        "have": ("nothing", "kit", "cards"),
        "job": ("spares", "punch"),
        "stock": ("plastic",),
        "cutter": (PRINTER_3D,),
    }
    papers = {"a4": Offer("A4", "210 × 297 mm"), "letter": Offer("Letter", "8½ × 11 in")}
    sides = {
        "manual": Offer(said("offer_manual"), said("hint_manual")),
        "duplex": Offer(said("offer_duplex"), said("hint_duplex")),
        "fold": Offer(said("offer_fold"), said("hint_fold")),
    }
    no_or_yes = {"false": Offer(said("offer_no")), "true": Offer(said("offer_yes"))}
    languages = {code: Offer(name) for code, name in languages_on_offer().items()}
    yield Prompt("paper", said("ask_paper"), papers, _NO_RECORD)
    yield Prompt("sides", said("ask_sides"), sides, _NO_RECORD)
    yield Prompt(
        "ink", said("ask_ink"), {"color": Offer(said("offer_color")), "mono": Offer(said("offer_mono"))}, _NO_RECORD
    )
    yield Prompt("cutter", said("ask_cutter"), no_cutter | cutters, _NEW)
    yield Prompt("bed", said("ask_bed"), beds, has_a_bed)
    yield Prompt("trim", said("ask_trim"), no_or_yes, {**_NEW, "cutter": (*cutters,)})
    yield Prompt("language", said("ask_language"), languages, _NO_RECORD)
    printers = {"same": Offer(said("offer_yes")), "other": Offer(said("offer_no"))}
    yield Prompt("printer", said("ask_printer"), printers, {**_KIT, "key": (".{5,}",)}, hint=said("hint_printer"))
    yield Prompt(
        "ruler",
        said("ask_ruler"),
        form="millimeters",
        start="100",
        hint=said("hint_ruler"),
        limits=(90, 110),
        if_empty=said("empty_ruler"),
    )
    sheets = {"card": Offer(said("offer_paper_or_card")), "film": Offer(said("offer_film"))}
    yield Prompt(
        "sheet", said("ask_sheet"), sheets, {**_MEASURED, "have": ("nothing", "kit", "cards"), "cutter": ("film",)}
    )
    yield Prompt(
        "corrected",
        said("ask_corrected"),
        when=_MEASURED,
        form="percent",
        start="100",
        hint=said("hint_corrected"),
        limits=(80, 120),
        if_empty=said("hint_corrected"),
    )
    yield Prompt("backs", said("ask_backs"), no_or_yes, {"sides": ("manual",)})


@cache  # it reads the default layout, and every request needs it
def prompts() -> tuple[Prompt, ...]:
    return (*_what_to_make(), *_details(), *_machines())


def checked_answers(query: Mapping[str, str]) -> dict[str, str]:
    """Returns the answers to the questions that are asked. No other value passes, so a request can name no file."""
    answers: dict[str, str] = {}
    for prompt in prompts():
        if not _holds(prompt.when, answers) or (prompt.may_be_left_out and prompt.name not in query):
            continue
        offered = [value for value, choice in prompt.answers.items() if _holds(choice.when, answers)]
        answer = query.get(prompt.name, prompt.start or next(iter(offered), "")).strip()
        if prompt.form == "choice" and answer not in offered:
            raise refuse(joined((prompt.text, said("error_no_answer", typed=quoted(answer)))))
        if not answer:
            raise refuse(prompt.if_empty)
        if len(answer) > _LONGEST_TEXT:
            raise refuse(joined((prompt.text, said("error_too_long"))))
        answers[prompt.name] = _READERS[prompt.form](prompt, answer) if prompt.form in _READERS else answer
    return answers


def _holds(conditions: Conditions, answers: Answers) -> bool:
    return all(re.fullmatch("|".join(each), answers[name]) for name, each in conditions.items() if name in answers)


def _length(prompt: Prompt, typed: str) -> str:
    least, most = prompt.limits
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,3})?) ?(?:mm)?", typed.lower().replace(",", "."))
    if not found or not least <= float(found[1]) <= most:
        raise refuse(joined((prompt.text, said("error_length", least=least, most=most, typed=quoted(typed)))))
    return f"{float(found[1]):g}"


def _percentages(prompt: Prompt, typed: str) -> str:
    """Reads a scale as a sheet prints it: one figure, or one across and one down."""
    least, most = prompt.limits
    figures = re.split(r"\s*[×x]\s*", re.sub(r"[%\s]", "", typed.lower().replace(",", ".")))
    if len(figures) > 2 or not all(
        re.fullmatch(r"[0-9]{2,3}(?:\.[0-9]{1,3})?", each) and least <= float(each) <= most for each in figures
    ):
        raise refuse(joined((prompt.text, said("error_no_answer", typed=quoted(typed)))), prompt.hint)
    return " ".join(figures)


_READERS = {"millimeters": _length, "percent": _percentages}
