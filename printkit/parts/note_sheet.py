"""The pad of note sheets."""

from printkit.art.containers import PLAIN_SHEET, Bulk, Stowage
from printkit.art.note_sheets import note_sheet
from printkit.box.manifest import Scope
from printkit.config.layout import Layout
from printkit.draw.items import Piece
from printkit.game.labels import Label
from printkit.machines.steps import STAPLER, Step
from printkit.parts import PLAIN_PAPER, Guide, Part
from printkit.sheets.workbench import Workbench
from printkit.text import said


def _draw(bench: Workbench) -> None:
    notes = bench.layout.notes
    if notes.copies:
        sheet = Piece(note_sheet(bench.tools, notes, bench.layout.note_size), Label(kind=PART.name))
        bench.print("note-sheets", "note_sheets", [sheet] * notes.copies, "notes.size", on_card=False)


def _bulk(layout: Layout) -> Bulk | None:
    copies = layout.notes.copies
    return Bulk(Stowage.FLAT, *layout.note_size, copies * PLAIN_SHEET) if copies else None


PART = Part(
    name="note-sheet",
    position=60,
    files=("note-sheets",),
    guide=Guide(
        said("note_sheets"),
        PLAIN_PAPER,
        said("about_notes"),
        "cut_notes",
        Step(said("finish_notes"), (STAPLER, said("tool_pencils"))),
    ),
    draw=_draw,
    bulk=_bulk,
    settings=("notes",),
    refill=Scope.NOTE_SHEETS,
)
