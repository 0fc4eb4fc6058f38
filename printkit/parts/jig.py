"""This part is the frame that holds each printed sheet in one place, for a cutter that can't find marks."""

import math

from printkit.drawing.items import Drawing, Role
from printkit.drawing.pieces import Piece
from printkit.game.labels import Label
from printkit.layout.kinds.kind import Purpose
from printkit.layout.registration import registration_of
from printkit.layout.registration.jig import FRAME
from printkit.messages import said
from printkit.parts import CARD, CUTTING, Guide, Part
from printkit.sheets.beds import corrected, sheet_of
from printkit.sheets.workbench import Cutout, Workbench


def _draw(bench: Workbench) -> None:
    layout = bench.layout
    frame = registration_of(layout).frame(layout)
    if layout.cutter.print_then_cut and frame:
        opening = bench.tools.motifs.cut(Role.HOLE, frame.contour())
        piece = Piece(Drawing.of(frame.size, [opening]), Label(kind=PART.name))
        sheet = sheet_of([piece], [(0, frame, 0)], layout.punch_stock.kerf, layout.paper_size)
        width, height = (math.ceil(side + 2 * FRAME) for side in frame.size)
        jig = Cutout("jig-1", "scrap card", corrected(sheet, layout.cutter.scale), stock=(width, height))
        bench.artwork.cutouts.append(jig)


PART = Part(
    name="jig",
    position=5,
    files=("jig",),
    guide=Guide(
        said("jig"),
        CARD,
        said("about_jig"),
        cutting="",
        at_the_machine=lambda layout: registration_of(layout).jig_steps(layout),
    ),
    draw=_draw,
    settings=CUTTING,
    purpose=Purpose.CARDS,  # since an expansion is made long after the box's jig was taken off the bed
)
