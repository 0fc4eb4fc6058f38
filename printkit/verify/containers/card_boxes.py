"""This module tries the kit's cards in its card boxes, and each lid on its box."""

from itertools import pairwise
from typing import NamedTuple

import shapely

from printkit.game.labels import Kind
from printkit.layout.kits.manifest import Placement
from printkit.verify.containers.loads import Loads
from printkit.verify.kit_files import KitFiles
from printkit.verify.plates import read_plate

_EDGE = 0.3
_LEAST_OVERLAP = 5.0
_MOST_PLAY = 3.0


class _Folded(NamedTuple):
    """This is a box or a lid, measured between the middles of its folds."""

    part: Placement
    width: float
    depth: float
    height: float  # of its long walls


def _folded(kit: KitFiles, part: Placement) -> _Folded | None:
    """Measures a net, whose end walls reach its left edge and whose long walls reach its top."""
    if (plate := read_plate(kit, part, f"{part.kind} {part.piece}", 0)) is None:
        return None
    _, top, _, bottom = plate.outline.intersection(shapely.box(0, 0, _EDGE, plate.size[1])).bounds
    left, _, right, _ = plate.outline.intersection(shapely.box(0, 0, plate.size[0], _EDGE / 100)).bounds
    return _Folded(part, right - left, bottom - top, top)


def check_card_boxes(kit: KitFiles, loads: Loads) -> None:
    parts = kit.parts(Kind.CARD_BOX)
    nets = [net for part in parts if part.piece in ("net", "criteria-net", "lid") and (net := _folded(kit, part))]
    boxes = [net for net in nets if net.part.piece != "lid"]
    if not boxes:
        return
    paper = kit.manifest.settings_of(parts[0].file).card_box.paper
    pile, (width, height) = loads.criteria_cards
    partition = next((part for part in parts if part.piece == "criteria-divider"), None)
    shared = [box for box in boxes if box.part.piece == "net"]
    own = [box for box in boxes if box.part.piece == "criteria-net"]
    holder = shared[-1] if partition else None  # of the criteria cards
    if own:
        holder = own[0]
    _check_space(kit, shared, paper, loads.card[0], loads.verification_cards + (pile + paper if partition else 0))
    if holder:
        _check_space(kit, [holder], paper, width, pile)
    for box, lid in pairwise(nets):
        if lid.part.piece == "lid":
            _check_lid(kit, box, lid, paper, max(loads.card[1], height if box is holder else 0))


def _check_space(kit: KitFiles, boxes: list[_Folded], paper: float, width: float, pile: float) -> None:
    across = min(box.width for box in boxes) - paper
    deep = sum(box.depth - paper for box in boxes)
    if across < width or deep < pile:
        fault = f"its space of {across:.2f} × {deep:.2f} mm doesn't hold the cards: {width:.2f} × {pile:.2f} mm."
        kit.report.fail(fault, boxes[0].part.file, Kind.CARD_BOX)


def _check_lid(kit: KitFiles, box: _Folded, lid: _Folded, paper: float, tallest: float) -> None:
    plays = (lid.width - box.width - 2 * paper, lid.depth - box.depth - 2 * paper)
    if not all(0 < play <= _MOST_PLAY + 2 * paper for play in plays):
        fault = f"its lid of {lid.width:.1f} × {lid.depth:.1f} mm doesn't fit its {box.width:.1f} × {box.depth:.1f} mm."
        kit.report.fail(fault, lid.part.file, Kind.CARD_BOX)
    elif lid.height + box.height - tallest < _LEAST_OVERLAP:
        kit.report.fail(f"its lid doesn't reach it over cards {tallest:g} mm high.", lid.part.file, Kind.CARD_BOX)
