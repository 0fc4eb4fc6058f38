"""This module holds the setup page's questions, and checks the answers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from printkit.errors import quoted, refuse
from printkit.layout.loader import load_project
from printkit.layout.settings.machines import PRINTER_3D

Answers = Mapping[str, str]
Conditions = Mapping[str, tuple[str, ...]]  # the answers that earlier questions must have, if they are asked at all

_LONGEST_TEXT = 1000
_BRANDS = {
    "generic": "Another laser", "lightburn": "A laser with LightBurn", "k40": "K40 Whisperer", "meerk40t": "MeerK40t",
    "xtool": "xTool", "lasergrbl": "LaserGRBL", "inkscape-silhouette": "Silhouette, from Inkscape",
    "ponoko": "Ponoko (a cutting service)", "cameo-5-alpha": "Cameo 5 Alpha",
    "inkscape-cameo-5-alpha": "Cameo 5 Alpha, from Inkscape", PRINTER_3D: "No, but a 3D printer",
}  # fmt: skip
_NEW: Conditions = {"have": ("nothing",)}
_KIT: Conditions = {"have": ("kit",)}
_OWNER: Conditions = {"have": ("kit", "bought")}
_NO_KIT: Conditions = {"have": ("nothing", "bought")}


@dataclass(frozen=True)
class Offer:
    """An offer is one answer to choose."""

    label: str
    hint: str = ""
    when: Conditions = field(default_factory=dict)


@dataclass(frozen=True)
class Prompt:
    """A prompt is one question of the page."""

    name: str
    text: str
    answers: dict[str, Offer] = field(default_factory=dict)
    when: Conditions = field(default_factory=dict)
    form: Literal["choice", "millimeters", "text", "file", "files"] = "choice"
    start: str = ""  # the answer to begin with. That of a choice is its first, unless it is given here
    hint: str = ""
    limits: tuple[float, float] = (0, 0)  # of a length
    if_empty: str = ""  # what the page says while the answer is missing
    may_be_left_out: bool = False  # by a script, which then gets what the layout has


def _what_to_make() -> Iterator[Prompt]:
    have = {
        "nothing": Offer("Nothing yet"),
        "kit": Offer("A printkit kit"),
        "bought": Offer("The bought box"),
    }
    amounts = {
        "evening": Offer("One evening", "20 puzzles, and only their cards. You can add the rest later"),
        "box": Offer("The whole box", "Every card, and 60 puzzles"),
    }
    jobs = {
        "rest": Offer("The rest of the box", when=_KIT),
        "puzzles": Offer("More puzzles"),
        "spares": Offer("Spare cards"),
        "punch": Offer("More punch cards", when=_KIT),
        "notes": Offer("More note sheets"),
        "deck": Offer("New cards"),
        "again": Offer("This kit again", "Corrected for my printer, as below", _KIT),
    }
    yield Prompt("have", "What do you have?", have)
    yield Prompt("amount", "How much do you want to make?", amounts, _NEW)
    yield Prompt(
        "kit",
        "Your kit's zip",
        when=_KIT,
        form="file",
        hint="The newest, if you have added to it. If you kept only the folder, zip that.",
        if_empty="Choose your kit's zip.",
    )
    yield Prompt(
        "side",
        "How wide is one of its Verification cards?",
        when={"have": ("bought",)},
        form="millimeters",
        hint="Measure from edge to edge, to half a millimeter.",
        limits=(50, 150),
        if_empty="Measure a Verification card, and give its width.",
    )
    yield Prompt("job", "What do you want?", jobs, _OWNER)


def _for(*jobs: str) -> Conditions:
    return {**_OWNER, "job": jobs}


def _details() -> Iterator[Prompt]:
    sets = {"0": Offer("None", when={"job": ("rest",)}), "1": Offer("One"), "2": Offer("Two")}
    stocks = {
        "same": Offer("The same as mine"),
        "film": Offer("Transparency film", "Printed in black, and cut with scissors alone"),
        "plastic": Offer("Plastic", "From a 3D printer"),
    }
    decks = {"night-shift": Offer("Night Shift", "Twelve cards"), "own": Offer("A file of mine")}
    yield Prompt(
        "cards",
        "Which cards?",
        when=_for("spares"),
        form="text",
        hint="A criteria card's number, a number on a Verification card's back, or a punch card: 14, 447, triangle-1. "
        "For a whole set of punch cards, write punch.",
        if_empty="Name the cards that you need.",
    )
    yield Prompt(
        "sets", "How many more sets of punch cards?", sets, _for("rest", "punch"), hint="A whole box has three."
    )
    yield Prompt("stock", "What should punch cards be made of?", stocks, {**_KIT, "job": ("spares", "punch")})
    yield Prompt("deck", "Which deck?", decks, _for("deck"))
    yield Prompt(
        "files",
        "Your deck",
        when={**_for("deck"), "deck": ("own",)},
        form="files",
        hint="A deck's zip. Or a YAML file or a spreadsheet, with its pictures.",
        if_empty="Choose your deck's file.",
    )
    players = {str(count): Offer(str(count)) for count in range(1, 5)}
    yield Prompt("players", "How many play?", players, {"job": ("rest", "notes")}, start="2", may_be_left_out=True)


def _machines() -> Iterator[Prompt]:
    cutters = {name: Offer(_BRANDS.get(name, name.capitalize())) for name in load_project().layout.profiles}
    cutters["generic"] = cutters.pop("generic")
    no_cutter = {
        "none": Offer("No: scissors and a knife"),
        "film": Offer("No: scissors alone, and transparency film"),
        PRINTER_3D: cutters.pop(PRINTER_3D),
    }
    beds = {"220x220": Offer("220 × 220 mm"), "180x180": Offer("180 × 180 mm"), "250x210": Offer("250 × 210 mm")}
    has_a_bed = {"have": ("nothing", "kit"), "job": ("spares", "punch"), "stock": ("plastic",), "cutter": (PRINTER_3D,)}
    papers = {"a4": Offer("A4", "210 × 297 mm"), "letter": Offer("Letter", "8½ × 11 in")}
    sides = {
        "manual": Offer("One side", "I can feed a sheet a second time"),
        "duplex": Offer("Both sides", "By itself, even on card"),
        "fold": Offer("One side, once", "I will fold and glue the cards"),
    }
    no_or_yes = {"false": Offer("No"), "true": Offer("Yes")}
    languages = {"en": Offer("English"), "fr": Offer("Français"), "de": Offer("Deutsch")}
    yield Prompt("paper", "Which paper do you have?", papers, _NO_KIT)
    yield Prompt("sides", "What can your printer print?", sides, _NO_KIT)
    yield Prompt("ink", "In color?", {"color": Offer("Color"), "mono": Offer("Black and white")}, _NO_KIT)
    yield Prompt("cutter", "Do you have a cutting machine?", no_cutter | cutters, _NEW)
    yield Prompt("bed", "How large is its bed, at least?", beds, has_a_bed)
    yield Prompt("trim", "Should the machine trim the printed cards too?", no_or_yes, {**_NEW, "cutter": (*cutters,)})
    yield Prompt("language", "Which language?", languages, _NO_KIT)
    yield Prompt(
        "ruler",
        "If you have tried a sheet: how long was its 100 mm ruler?",
        form="millimeters",
        start="100",
        hint="First make sure that it was printed at “Actual size”, not “Fit”.",
        limits=(90, 110),
        if_empty="Give the ruler's length, or 100 if you haven't printed yet.",
    )
    yield Prompt("backs", "Did the backs come out in the wrong order?", no_or_yes, {"sides": ("manual",)})


@cache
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
            raise refuse(f"{quoted(answer)} is no answer for {prompt.name}.", "Reload the page.")
        if not answer:
            raise refuse(prompt.if_empty)
        if len(answer) > _LONGEST_TEXT:
            raise refuse(f"{prompt.text} The answer is too long.")
        answers[prompt.name] = _length(prompt, answer) if prompt.form == "millimeters" else answer
    return answers


def _holds(conditions: Conditions, answers: Answers) -> bool:
    return all(answers[name] in values for name, values in conditions.items() if name in answers)


def _length(prompt: Prompt, typed: str) -> str:
    least, most = prompt.limits
    found = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,3})?) ?(?:mm)?", typed.lower().replace(",", "."))
    if not found or not least <= float(found[1]) <= most:
        raise refuse(f"{prompt.text} Give {least:g} to {most:g} millimeters, not {quoted(typed)}.")
    return f"{float(found[1]):g}"
