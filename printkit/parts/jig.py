"""This part is the frame that holds each printed sheet in one place, for a cutter that can't find marks."""

from printkit.drawing.items import Drawing, Role
from printkit.drawing.pieces import Piece
from printkit.layout.kinds.kind import Purpose
from printkit.layout.registration import registration_of
from printkit.parts import CARD, CUTTING, Guide, Part
from printkit.sheets.beds import corrected, sheet_of
from printkit.sheets.workbench import Cutout, Workbench


def _draw(bench: Workbench) -> None:
    layout = bench.layout
    frame = registration_of(layout).frame(layout)
    if layout.cutter.print_then_cut and frame:
        piece = Piece(Drawing.of(frame.size, [bench.tools.motifs.cut(Role.HOLE, frame.contour())]))
        sheet = sheet_of([piece], [(0, frame, 0)], layout.punch_stock.kerf, layout.paper_size)
        bench.artwork.cutouts.append(Cutout("jig-1", "scrap card", corrected(sheet, layout.cutter.scale)))


PART = Part(
    name="jig",
    position=5,
    files=("jig",),
    guide=Guide(
        "Jig",
        CARD,
        "A frame that puts every printed sheet in the same place on the bed.",
        "",
        "Tape scrap card to the bed, cut the frame, and take out its middle. Leave it there, "
        "and don't move the origin. "
        "If your bed made the frame smaller than the paper, tear away its right and bottom sides.",
    ),
    draw=_draw,
    settings=CUTTING,
    purpose=Purpose.PREPARATION,
    is_lacking=lambda project: False,
)
