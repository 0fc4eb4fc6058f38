"""This part is the pad of note sheets."""

from printkit.design.note_sheet import note_sheet
from printkit.drawing.pieces import Piece
from printkit.game.labels import Label
from printkit.layout.steps import STAPLER, Step
from printkit.messages import said
from printkit.parts import PLAIN_PAPER, Guide, Part
from printkit.sheets.workbench import Workbench


def _draw(bench: Workbench) -> None:
    notes = bench.layout.notes
    if notes.copies:
        sheet = Piece(note_sheet(bench.tools, notes, bench.layout.note_size), Label(kind=PART.name))
        bench.print("note-sheets", "note_sheets", [sheet] * notes.copies, "notes.size", on_card=False)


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
    settings=("notes",),
)
