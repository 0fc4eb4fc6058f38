"""This part is the pad of note sheets."""

from printkit.design.note_sheet import note_sheet
from printkit.drawing.pieces import Piece
from printkit.game.labels import Label
from printkit.layout.steps import STAPLER, Step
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
        "Note sheets",
        PLAIN_PAPER,
        "One for each player and game. To cross off all 125 codes, build them with notes.cross_off set to codes.",
        "Cut along {lines}.",
        Step("Stack them, and staple the top strip. Each player needs a pencil.", (STAPLER, "pencils")),
    ),
    draw=_draw,
    settings=("notes",),
)
