"""Cut sheets as DXF: R2000, in millimeters, as closed polylines with true arcs."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from printkit.draw.colors import color_index
from printkit.draw.items import Role
from printkit.formats.cutting import CutJob
from printkit.resources import STAMP

# Not CUT: MeerK40t cuts a red layer of that name twice.
_LAYERS = {
    Role.TARGET: "TARGETS",
    Role.ENGRAVE: "ENGRAVE",
    Role.SCORE: "SCORE",
    Role.HOLE: "HOLES",
    Role.OUTLINE: "OUTLINE",
}


@contextmanager
def _without_the_clock() -> Iterator[None]:
    """Makes ezdxf leave out its time stamps, so that the same layout gives the same bytes."""
    from ezdxf import options  # type: ignore[attr-defined]

    before = options.write_fixed_meta_data_for_testing
    options.write_fixed_meta_data_for_testing = True
    try:
        yield
    finally:
        options.write_fixed_meta_data_for_testing = before


def write_dxf(job: CutJob) -> bytes:
    from ezdxf.filemanagement import new  # ezdxf takes half a second to import
    from ezdxf.units import MM

    width, height = job.sheet.size
    with _without_the_clock():
        document = new("R2000", units=MM)
        space = document.modelspace()
        for role, shapes in job.layers():
            color = color_index(job.pens.colors[role])
            attributes = {"layer": _LAYERS[role], "color": color}
            document.layers.add(_LAYERS[role], color=color)
            for contour in (contour for shape in shapes for contour in shape.contours):
                points = [
                    (round(x, 4), round(height - y, 4), round(-bulge, 8) + 0.0) for x, y, bulge in contour.vertices
                ]
                space.add_lwpolyline(points, format="xyb", close=contour.closed, dxfattribs=attributes)
        # Inkscape scales a drawing by its extents.
        space.reset_extents((0, 0, 0), (width, height, 0))
        space.reset_limits((0, 0), (width, height))
        document.header["$EXTMIN"] = (0, 0, 0)
        document.header["$EXTMAX"] = (width, height, 0)
        document.ezdxf_metadata()["PRINTKIT"] = STAMP
        # The classes would otherwise come in the order of their hashes.
        document.classes.add_required_classes(document.dxfversion)
        document.classes.classes = type(document.classes.classes)(sorted(document.classes.classes.items()))
        text = io.StringIO(newline="\n")
        document.write(text)
    return text.getvalue().encode("ascii")
