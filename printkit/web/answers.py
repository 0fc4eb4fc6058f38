"""What the setup page's answers come to: a new kit or more for one that is owned, and what its reader should know."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import yaml

from printkit import limits, resources
from printkit.box.boxes import Box
from printkit.box.loader import another_machine, is_of_sheets, load_again, load_deck_for_kit, load_project
from printkit.box.manifest import checksum
from printkit.box.project import Project
from printkit.config.layout import Layout
from printkit.config.settings import NO_CORRECTIONS, PRINTER_3D
from printkit.config.shaping import entries
from printkit.config.trees import DeckArchive, Reading
from printkit.decks.reading import DeckSource, load_deck
from printkit.decks.versions import clashes, free_first_number, in_step_with
from printkit.errors import Problem, refuse
from printkit.game.labels import Kind
from printkit.text import Text, dimensions, measured, said
from printkit.web.questions import Answers

_ROOM = 2 * limits.ZIP_BYTES
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
Choices = dict[str, object]
_NOTES = {"evening": 6, "box": 12}  # for each player
_SETS = {"evening": (1, 1, 2, 2), "box": (1, 2, 3, 3)}  # of punch cards, for one to four players
_PLATE_MARGIN = 3  # which lets the starter's cards lie on the smallest bed
_STOCKS: dict[str, Choices] = {
    "same": {},
    "film": {"punch.film": True},
    "plastic": {"punch.film": False, "punch.print": False, **another_machine(PRINTER_3D)},
}
ADDITIONS = {"rest": "top-up", "puzzles": "more-puzzles", "punch": "more-punch-cards", "notes": "more-note-sheets"}
_MANY_MORE = 1.25
# Each answer that may take many more sheets, with the one to compare it with and the words for it.
_COSTLY = {
    ("sides", "fold"): ("manual", "notice_folding"),
    ("trim", "true"): ("false", "notice_trimming"),
}


# Files that the page is given. They stay in memory


class Upload(NamedTuple):
    name: str
    data: bytes


class Uploads:
    def __init__(self) -> None:
        self._files: dict[str, Upload] = {}
        self._changing = threading.Lock()

    def add(self, name: str, data: bytes) -> str:
        """Keeps a file, and returns its token. The oldest make room for it."""
        upload = Upload(PurePosixPath(name.replace("\\", "/")).name or "file", data)
        token = checksum(upload.name.encode() + data)[:16]
        with self._changing:
            self._files.pop(token, None)
            self._files[token] = upload
            while sum(len(each.data) for each in self._files.values()) > _ROOM:
                del self._files[next(iter(self._files))]
        return token

    def get(self, token: str) -> Upload:
        upload = self._files.get(token)
        if upload is None:
            raise refuse(said("error_lost_file"))
        return upload

    def deck(self, tokens: str) -> DeckArchive:
        """Returns the one deck among some files, with the others as its pictures."""
        files = dict(map(self.get, tokens.split()))
        decks = [name for name in files if Path(name).suffix.lower() not in _PICTURES]
        if len(decks) != 1:
            raise refuse(said("error_decks", found=len(decks)))
        return DeckArchive(decks[0], files)


# What to build


def corrections(answers: Answers) -> Choices:
    """Returns the settings that mend what went wrong with a sheet. They follow from it, and not from the kit."""
    settings: Choices = dict(NO_CORRECTIONS) if answers.get("printer") == "other" else {}
    if answers["ruler"] != "100":
        across, down = (answers["corrected"].split() * 2)[:2]
        scale = [f"{float(each) * float(answers['ruler']) / 100:g}%" for each in (across, down)]
        settings["film_scale" if answers.get("sheet") == "film" else "scale"] = scale
    if answers.get("backs") == "true":
        settings["back_order"] = "reverse"
    return {f"printer.{name}": value for name, value in settings.items()}


def _bed(answers: Answers) -> Choices:
    if "bed" not in answers:
        return {}
    return {"cutter.bed": [int(side) for side in answers["bed"].split("x")], "cutter.margin": _PLATE_MARGIN}


def printing(answers: Answers) -> Choices:
    if "paper" not in answers:
        return {}
    settings: Choices = {name: answers[name] for name in ("paper", "language")}
    return settings | {f"printer.{name}": answers[name] for name in ("sides", "ink")}


def _for_the_players(answers: Answers, amount: str, *names: str) -> Choices:
    """Returns these settings of a kit of this amount, for as many as play."""
    if "players" not in answers:
        return {}
    players = int(answers["players"])
    screens = players if players > 1 and amount == "box" else 0
    counts = {"punch.sets": _SETS[amount][players - 1], "notes.copies": _NOTES[amount] * players, "aid.copies": screens}
    return {name: counts[name] for name in names}


@dataclass(frozen=True)
class NewKit:
    extends: str
    settings: Choices

    @classmethod
    def of(cls, answers: Answers) -> "NewKit":
        settings = printing(answers) | corrections(answers)
        settings |= _for_the_players(answers, answers["amount"], "punch.sets", "notes.copies", "aid.copies")
        if answers["cutter"] == "film":
            settings["punch.film"] = True
        if has_cutter := answers["cutter"] not in ("none", "film"):
            settings["cutter.profile"] = answers["cutter"]
        settings |= _bed(answers)
        if answers.get("trim") == "true":
            settings["cutter.print_then_cut"] = True
        whole_box = "default" if has_cutter else "by-hand"
        return cls("starter" if answers["amount"] == "evening" else whole_box, settings)

    def project(self) -> Project:
        return load_project(self.extends, self.settings)

    def layout_file(self) -> str:
        data: Choices = {"format": resources.FORMAT, "extends": self.extends}
        sections: dict[str, Choices] = {}
        for name, value in self.settings.items():
            section, _, key = name.rpartition(".")
            (sections.setdefault(section, {}) if section else data)[key] = value
        comment = "# Your answers. To make this kit again: printkit build layout.yaml\n"
        return comment + yaml.safe_dump(data | sections, sort_keys=False)


def bought_box(answers: Answers) -> Project:
    """Returns a kit with no cards of its own, which stands for the bought box that was measured."""
    return load_project(resources.PRESETS / "bought-box.yaml", printing(answers) | {"retail.side": answers["side"]})


def changes_for(box: Box, answers: Answers) -> Choices:
    """Returns the settings in which new cards differ from the kit's own."""
    stock = _in_card(box) if answers.get("stock") == "card" else _STOCKS[answers.get("stock", "same")]
    return corrections(answers) | stock | _bed(answers)


def _in_card(box: Box) -> Choices:
    """Returns the settings for punch cards of card, with the cutter that the owner has last used for those."""
    last = box.settings_of(Kind.PUNCH, such_that=is_of_sheets)
    machine = another_machine("generic") | {"cutter.formats": "none"}
    if not last.is_3d:
        typed = entries(last.as_typed("cutter"), "cutter")
        machine = another_machine(last.cutter.profile) | {f"cutter.{key}": value for key, value in typed.items()}
    return machine | {"punch.film": False, "punch.print": True}


def more_for(box: Box, answers: Answers, deck: DeckSource) -> Project:
    """Returns what an owner has asked for. The `deck` counts only if that is new cards."""
    job = answers["job"]
    if job == "again":  # of which the page shows the first kit
        return load_again(box.up_to(box.first), corrections(answers))
    settings = changes_for(box, answers)
    if job == "deck":
        return _expansion(box, deck, settings)
    if int(answers.get("sets", 0)):
        settings["punch.sets"] = box.punch_sets + int(answers["sets"])
    settings |= _for_the_players(answers, "box", "notes.copies" if job == "notes" else "aid.copies")
    return load_project(ADDITIONS[job], settings, base=box)


def _expansion(box: Box, source: DeckSource, settings: Choices) -> Project:
    """Renumbers a deck whose numbers the owner has on other cards, since the page has no line to type that on."""
    known = box.known
    deck = in_step_with(load_deck(source, Reading()), known)
    first = free_first_number(deck, known.by_number) if clashes(deck, known) else None
    project = load_deck_for_kit(source, settings, box, first)
    notice = Problem.of(said("notice_renumbered", first=first))
    return replace(project, warnings=(*project.warnings, notice)) if first else project


# Notices


def notices_for_an_owner(answers: Answers, box: Box) -> Iterator[Text]:
    if box.is_bought:
        yield said("fact_model")
    elif answers["ruler"] != "100" and answers["job"] in ("rest", "spares", "punch", "deck"):
        yield said("notice_ruler", length=measured(float(answers["ruler"])))
    if answers["job"] == "rest" and answers["sets"] == "0":
        yield said("notice_no_punch", sets=said("count_sets", count=box.punch_sets))


def notices_of_a_new_kit(answers: Answers, layout: Layout) -> Iterator[Text]:
    if layout.printer.sides != answers["sides"]:
        yield said("notice_one_side")
    usual = load_project("starter").layout.card.size
    if layout.card.size != usual:
        yield said("notice_size", size=dimensions(layout.card.size), usual=dimensions(usual))


def notices_of_sheets(answers: Answers, sheets_for: Callable[[Answers], int]) -> Iterator[Text]:
    for (name, costly), (plain, notice) in _COSTLY.items():
        if answers.get(name) == costly:
            sheets = sheets_for(answers)
            otherwise = sheets_for({**answers, name: plain})
            if sheets >= otherwise * _MANY_MORE:
                yield said(notice, sheets=said("count_sheets", count=sheets), otherwise=otherwise)
