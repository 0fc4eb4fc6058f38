"""This module holds the setup page's questions, and the layout that their answers come to."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import yaml

from printkit.errors import quoted, refuse
from printkit.layout.loader import load_project
from printkit.layout.project import Project
from printkit.resources import FORMAT

_BRANDS = {
    "generic": "Another laser", "lightburn": "A laser with LightBurn", "k40": "K40 Whisperer", "meerk40t": "MeerK40t",
    "xtool": "xTool", "lasergrbl": "LaserGRBL", "inkscape-silhouette": "Silhouette, from Inkscape",
    "ponoko": "Ponoko (a cutting service)", "cameo-5-alpha": "Cameo 5 Alpha",
    "inkscape-cameo-5-alpha": "Cameo 5 Alpha, from Inkscape",
}  # fmt: skip


@dataclass(frozen=True)
class Prompt:
    """A prompt is one question of the page. Its first answer is the one to start with."""

    name: str
    text: str
    answers: dict[str, tuple[str, str]]  # each with its label and a hint


@cache
def prompts() -> tuple[Prompt, ...]:
    cutters = {name: (_BRANDS.get(name, name.capitalize()), "") for name in load_project().layout.profiles}
    cutters["generic"] = cutters.pop("generic")
    amounts = {
        "evening": ("One evening", "20 puzzles, and only their cards. You can add the rest later"),
        "box": ("The whole box", "Every card, and 60 puzzles"),
    }
    sides = {
        "manual": ("One side", "I can feed a sheet a second time"),
        "duplex": ("Both sides", "By itself, even on card"),
        "fold": ("One side, once", "I will fold and glue the cards"),
    }
    trimming = {"false": ("No", ""), "true": ("Yes", "")}
    return (
        Prompt("amount", "How much do you want to make?", amounts),
        Prompt("paper", "Which paper do you have?", {"a4": ("A4", "210 × 297 mm"), "letter": ("Letter", "8½ × 11 in")}),
        Prompt("sides", "What can your printer print?", sides),
        Prompt("ink", "In color?", {"color": ("Color", ""), "mono": ("Black and white", "")}),
        Prompt("cutter", "Do you have a cutting machine?", {"none": ("No: scissors and a knife", ""), **cutters}),
        Prompt("trim", "Should the machine trim the printed cards too?", trimming),
        Prompt("language", "Which language?", {"en": ("English", ""), "fr": ("Français", ""), "de": ("Deutsch", "")}),
    )


@dataclass(frozen=True)
class Recipe:
    extends: str
    settings: tuple[tuple[str, str], ...]

    def project(self) -> Project:
        return load_project(self.extends, dict(self.settings))

    def layout_file(self) -> str:
        data: dict[str, object] = {"format": FORMAT, "extends": self.extends}
        sections: dict[str, dict[str, object]] = {}
        for name, value in self.settings:
            section, _, key = name.rpartition(".")
            (sections.setdefault(section, {}) if section else data)[key] = True if value == "true" else value
        comment = "# Your answers. To make this kit again: printkit build layout.yaml\n"
        return comment + yaml.safe_dump(data | sections, sort_keys=False)


def recipe_for(query: Mapping[str, str]) -> Recipe:
    """Returns the layout that the answers come to. Only listed answers pass, so a request can name no file and no other
    setting.
    """
    answers = {each.name: query.get(each.name, next(iter(each.answers))) for each in prompts()}
    for each in prompts():
        if answers[each.name] not in each.answers:
            raise refuse(f"{quoted(answers[each.name])} is no answer for {each.name}.", "Reload the page.")
    settings = {name: answers[name] for name in ("paper", "language")}
    settings |= {f"printer.{name}": answers[name] for name in ("sides", "ink")}
    if has_cutter := answers["cutter"] != "none":
        settings |= {"cutter.profile": answers["cutter"]}
        settings |= {"cutter.print_then_cut": "true"} if answers["trim"] == "true" else {}
    whole_box = "default" if has_cutter else "by-hand"
    extends = "starter" if answers["amount"] == "evening" else whole_box
    return Recipe(extends, tuple(settings.items()))
