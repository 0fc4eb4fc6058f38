"""The frame that holds each printed sheet in one place, for a cutter that can't find marks."""

import math

from printkit.box.manifest import Scope
from printkit.config.layout import JIG_FRAME
from printkit.draw.items import Drawing, Piece, Role
from printkit.game.labels import Label
from printkit.machines.registration import registration_of
from printkit.parts import CARD, CUTTING, Guide, Part, Purpose
from printkit.sheets.beds import corrected, sheet_of
from printkit.sheets.workbench import Cutout, Workbench
from printkit.text import said


def _draw(bench: Workbench) -> None:
    layout = bench.layout.to_trim
    frame = registration_of(layout).frame(layout)
    if layout.cutter.print_then_cut and frame:
        opening = bench.tools.motifs.cut(Role.HOLE, frame.contour())
        piece = Piece(Drawing.of(frame.size, [opening]), Label(kind=PART.name))
        sheet = sheet_of([piece], [(0, frame, 0)], layout.punch_stock.kerf, layout.paper_size)
        width, height = (math.ceil(side + 2 * JIG_FRAME) for side in frame.size)
        jig = Cutout("jig-1", corrected(sheet, layout.cutter.scale), "scrap-card", size_to_buy=(width, height))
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
    must_match=("cutter.turn_sheets",),
    refill=Scope.PUNCH_CARDS,
    purpose=Purpose.CARDS,  # since an expansion is made long after the box's jig was taken off the bed
)
