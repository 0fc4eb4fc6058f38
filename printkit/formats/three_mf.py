"""3MF: each flat part as a solid."""

from collections.abc import Iterable
from functools import reduce
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import shapely
from manifold3d import CrossSection, Manifold

from printkit.config.files import zipped
from printkit.draw.items import Cut, CutSheet, Relief, Role
from printkit.formats.cutting import CutJob
from printkit.game.labels import Label

_GROOVE = 0.6  # the width of a line that a laser would score
_CLOSE_ENOUGH = 0.003  # corners that add less are left out of a mesh
_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'
_MODEL = "3D/3dmodel.model"
_CONTENT_TYPES = (
    f'{_HEAD}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>'
)
_RELATIONSHIPS = (
    f'{_HEAD}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
    f'<Relationship Id="model" Target="/{_MODEL}" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>'
    "</Relationships>"
)


def _solid_of(sheet: CutSheet, part: int, relief: Relief) -> Manifold:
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
    rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(figures)]
    return CrossSection(rings).extrude(top - bottom).translate((0, 0, bottom))


def write_3mf(job: CutJob) -> bytes:
    assert job.relief, "only a 3D printer's profile passes the checks with this format"
    objects = []
    items = []
    for part, placed in enumerate(job.sheet.placed):
        name = placed.label.name if isinstance(placed.label, Label) else job.title
        mesh = _mesh(_solid_of(job.sheet, part, job.relief))
        objects.append(f'<object id="{part + 1}" name={quoteattr(name)} type="model">{mesh}</object>\n')
        items.append(f'<item objectid="{part + 1}"/>')
    model = (
        f'{_HEAD}<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">\n'
        f'<metadata name="Title">{escape(job.title)}</metadata>\n'
        f"<resources>\n{''.join(objects)}</resources>\n<build>{''.join(items)}</build>\n</model>\n"
    )
    files = {"[Content_Types].xml": _CONTENT_TYPES, "_rels/.rels": _RELATIONSHIPS, _MODEL: model}
    return zipped({name: text.encode() for name, text in files.items()})


def _mesh(solid: Manifold) -> str:
    mesh = solid.to_mesh64()
    vertices = '<vertex x="%.4f" y="%.4f" z="%.4f"/>' * solid.num_vert() % tuple(mesh.vert_properties.ravel().tolist())
    triangles = '<triangle v1="%d" v2="%d" v3="%d"/>' * solid.num_tri() % tuple(mesh.tri_verts.ravel().tolist())
    return f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh>"
