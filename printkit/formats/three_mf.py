"""This module writes a sheet as a plate for a 3D printer: a 3MF in millimeters, with an object for each part."""

from xml.sax.saxutils import escape, quoteattr

from manifold3d import Manifold

from printkit.formats.archives import zipped
from printkit.formats.pens import CutJob
from printkit.formats.solids import solid_of
from printkit.game.labels import Label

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


def write_3mf(job: CutJob) -> bytes:
    assert job.relief, "only a 3D printer's profile passes the checks with this format"
    objects = []
    items = []
    for part, placed in enumerate(job.sheet.placed):
        name = placed.label.name if isinstance(placed.label, Label) else job.title
        mesh = _mesh(solid_of(job.sheet, part, job.relief))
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
    vertices = "".join(f'<vertex x="{x:.4f}" y="{y:.4f}" z="{z:.4f}"/>' for x, y, z in mesh.vert_properties.tolist())
    triangles = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in mesh.tri_verts.tolist())
    return f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh>"
