"""This module turns the setup page's answers into what is built: a new kit, or more for one that is owned."""

from dataclasses import dataclass, replace

import yaml

from printkit import resources
from printkit.errors import Problem
from printkit.game.labels import Kind
from printkit.layout.built_kits import another_machine
from printkit.layout.decks.deck_files import DeckSource, load_deck
from printkit.layout.decks.versions import clashes, free_first_number, in_step_with
from printkit.layout.kinds.kind import OwnedKit
from printkit.layout.loader import load_again, load_deck_for_kit, load_project
from printkit.layout.project import Project
from printkit.layout.reading.source import Reading
from printkit.layout.settings.machines import PRINTER_3D, Printer
from printkit.messages import said
from printkit.web.questions import Answers

Settings = dict[str, object]

_NOTES = {"evening": 6, "box": 12}  # for each player
_SETS = {"evening": (1, 1, 2, 2), "box": (1, 2, 3, 3)}  # of punch cards, for one to four players
_SMALL_BED = "180x180"
_PLATE_MARGIN = 3  # which lets the starter's cards lie on the smallest bed
_STOCKS: dict[str, Settings] = {
    "same": {},
    "film": {"punch.film": True},
    "plastic": {"punch.film": False, "punch.print": False, **another_machine(PRINTER_3D)},
}
_LAYOUTS = {"rest": "top-up", "puzzles": "more-puzzles", "punch": "more-punch-cards", "notes": "more-note-sheets"}


def corrections(answers: Answers, printer: Printer) -> Settings:
    """Returns the settings that mend what went wrong with a sheet that was made for this printer."""
    settings: Settings = {}
    if answers["ruler"] != "100":
        settings["printer.scale"] = [f"{scale * float(answers['ruler']):g}%" for scale in printer.scale]
    if answers.get("backs") == "true":
        settings["printer.back_order"] = "reverse" if printer.back_order == "same" else "same"
    return settings


def _bed(answers: Answers) -> Settings:
    if "bed" not in answers:
        return {}
    return {"cutter.bed": [int(side) for side in answers["bed"].split("x")], "cutter.margin": _PLATE_MARGIN}


def _printing(answers: Answers) -> Settings:
    settings: Settings = {name: answers[name] for name in ("paper", "language")}
    return settings | {f"printer.{name}": answers[name] for name in ("sides", "ink")}


def _for_the_players(answers: Answers, amount: str, *names: str) -> Settings:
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
    settings: Settings

    @classmethod
    def of(cls, answers: Answers) -> "NewKit":
        settings = _printing(answers) | corrections(answers, Printer.model_validate({}))
        settings |= _for_the_players(answers, answers["amount"], "punch.sets", "notes.copies", "aid.copies")
        if answers["cutter"] == "film":
            settings["punch.film"] = True
        if has_cutter := answers["cutter"] not in ("none", "film"):
            settings["cutter.profile"] = answers["cutter"]
        settings |= _bed(answers)
        if answers.get("bed") == _SMALL_BED:
            settings["tile.cut"] = False  # it is printed on card instead
        if answers.get("trim") == "true":
            settings["cutter.print_then_cut"] = True
        whole_box = "default" if has_cutter else "by-hand"
        return cls("starter" if answers["amount"] == "evening" else whole_box, settings)

    def project(self) -> Project:
        return load_project(self.extends, self.settings)

    def layout_file(self) -> str:
        data: Settings = {"format": resources.FORMAT, "extends": self.extends}
        sections: dict[str, Settings] = {}
        for name, value in self.settings.items():
            section, _, key = name.rpartition(".")
            (sections.setdefault(section, {}) if section else data)[key] = value
        comment = "# Your answers. To make this kit again: printkit build layout.yaml\n"
        return comment + yaml.safe_dump(data | sections, sort_keys=False)


def bought_box(answers: Answers) -> Project:
    """Returns a kit with no cards of its own, which stands for the bought box that was measured."""
    return load_project(resources.PRESETS / "bought-box.yaml", _printing(answers) | {"retail.side": answers["side"]})


def changes_for(kit: OwnedKit, answers: Answers) -> Settings:
    """Returns the settings in which new cards differ from the kit's own."""
    stock = _STOCKS[answers.get("stock", "same")] | _bed(answers)
    return corrections(answers, kit.settings_of(Kind.VERIFICATION).printer) | stock


def more_for(kit: OwnedKit, answers: Answers, deck: DeckSource) -> Project:
    """Returns what an owner has asked for. The `deck` counts only if that is new cards."""
    job = answers["job"]
    if job == "again":
        return load_again(kit.stored, corrections(answers, kit.stored.manifest.layout.printer))
    settings = changes_for(kit, answers)
    if job == "deck":
        return _expansion(kit, deck, settings)
    if int(answers.get("sets", 0)):
        settings["punch.sets"] = kit.holdings.punch_sets + int(answers["sets"])
    settings |= _for_the_players(answers, "box", "notes.copies" if job == "notes" else "aid.copies")
    return load_project(_LAYOUTS[job], settings, base=kit.stored)


def _expansion(kit: OwnedKit, source: DeckSource, settings: Settings) -> Project:
    """Renumbers a deck whose numbers the owner has on other cards, since the page has no line to type that on."""
    known = kit.holdings.known
    deck = in_step_with(load_deck(source, Reading()), known)
    first = free_first_number(deck, known.by_number) if clashes(deck, known) else None
    project = load_deck_for_kit(source, settings, kit.stored, first)
    notice = Problem(said("notice_renumbered", first=first))
    return replace(project, warnings=(*project.warnings, notice)) if first else project
