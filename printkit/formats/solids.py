"""This module builds a flat part up into a solid, for a 3D printer."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import shapely
from manifold3d import CrossSection, Manifold

from printkit.drawing.items import Role
from printkit.drawing.pieces import Cut, CutSheet, Relief

_GROOVE = 0.6  # the width of a line that a laser would score
_CLOSE_ENOUGH = 0.003  # corners that add less are left out of a mesh


def solid_of(sheet: CutSheet, part: int, relief: Relief) -> Manifold:
    """Returns one part of a sheet as it lies on the bed, face up."""
    cuts = {role: [cut for cut in each if cut.part == part] for role, each in sheet.cuts.items()}
    depth = sheet.size[1]
    face = _filled(cuts[Role.OUTLINE]).difference(_filled(cuts[Role.HOLE]))
    before_spreading = face.buffer(-relief.spread, join_style="mitre")
    labels = _filled(cuts[Role.ENGRAVE]).union(_grooves(cuts[Role.SCORE]))
    first_layer = _prism(before_spreading, depth, 0, relief.thickness / 2)
    body = _prism(face, depth, relief.layer, relief.thickness)
    sunk = _prism(labels, depth, relief.thickness - relief.label_depth, 2 * relief.thickness)
    return first_layer + body - sunk


def _filled(cuts: Iterable[Cut]) -> Any:
    """Returns the area of some cuts. Within one cut, a contour inside another is a gap, as in the figure 4."""
    areas = []
    for cut in cuts:
        figures = [shapely.Polygon(contour.points()).buffer(0) for contour in cut.contours]
        areas.append(reduce(shapely.symmetric_difference, figures))
    return shapely.union_all(areas)


def _grooves(cuts: Iterable[Cut]) -> Any:
    grooves = []
    for contour in (contour for cut in cuts for contour in cut.contours):
        end = contour.vertices[0 if contour.closed else -1][:2]
        grooves.append(shapely.LineString([*contour.points(), end]).buffer(_GROOVE / 2, quad_segs=2))
    return shapely.union_all(grooves)


def _prism(area: Any, sheet_depth: float, bottom: float, top: float) -> Manifold:
    """Raises an area between two heights. A sheet's y runs down the page, and a slicer's up the bed."""
    on_the_bed = shapely.transform(area.simplify(_CLOSE_ENOUGH), lambda points: points * (1, -1) + (0, sheet_depth))
    figures = [shapely.geometry.polygon.orient(each) for each in shapely.get_parts(on_the_bed) if each.area]
    if not figures:
        return Manifold()
    rings = [ring.coords[:-1] for ring in shapely.get_rings(figures)]
    return CrossSection(rings).extrude(top - bottom).translate((0, 0, bottom))
