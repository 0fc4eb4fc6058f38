"""This module measures how far each punch card may slip."""

import numpy as np
import shapely

from printkit.game.codes import code_name
from printkit.game.labels import Kind
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.grids import Grids
from printkit.verify.lookup.stacks import Stack
from printkit.verify.plates import Plate
from printkit.verify.readers.frames import Floats, gaps
from printkit.verify.report import least


def check_margins(kit: KitFiles, stacks: list[Stack], grids: Grids) -> None:
    """Measures how far each punch card may slip on its own, in any direction. Marks count as their whole bounds."""
    if not grids.boxes:
        return
    report = kit.report
    grid = kit.manifest.settings_of_cards(Kind.PUNCH).grid
    boxes = np.array(grids.boxes)
    reach = np.hstack([boxes[..., :2].min(axis=0), boxes[..., 2:].max(axis=0)])  # of each cell's marks, over all cards
    shapes = shapely.box(*reach.T)
    to_holes: dict[Plate, Floats] = {}
    for stack in stacks:
        for plate in stack.plates:
            if plate not in to_holes:
                to_holes[plate] = gaps(reach, plate.hole_boxes)
        code = stack.code
        mark = shapes[stack.code]
        holes = [plate.holes[to_holes[plate][code].argmin()] for plate in stack.plates]
        whole = 0.0
        if shapely.contains(holes, mark).all():
            whole = float(shapely.distance(shapely.boundary(holes), mark).min())
        # Another mark shows only once every card has slipped a hole over it.
        others = np.max([to_holes[plate].min(axis=1) for plate in stack.plates], axis=0)
        others[code] = np.inf
        report.tolerance = least(report.tolerance, whole)
        report.clearance = least(report.clearance, float(others.min()))
        if whole < grid.tolerance - 0.005:
            inset = np.hstack([boxes[:, code, :2] - stack.box[:2], stack.box[2:] - boxes[:, code, 2:]]).min(axis=1)
            file, card = grids.cards[int(inset.argmin())]
            message = (
                f"under {stack.blame()[1]} ({stack.blame()[0]}) the mark is whole "
                f"only within {whole:.2f} mm; {grid.tolerance:g} mm must be safe."
            )
            report.fail(message, file, card, code_name(code))
        if others.min() < grid.clearance - 0.005:
            message = (
                f"the mark of {code_name(int(others.argmin()))} shows at a slip "
                f"of {others.min():.2f} mm; {grid.clearance:g} mm must be safe."
            )
            report.fail(message, *stack.blame(), code_name(code))
