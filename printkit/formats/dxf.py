"""Cut sheets to DXF: R2000, in millimeters, closed polylines with true arcs."""

import io

from printkit.drawing.items import Role
from printkit.formats.pens import CutJob
from printkit.resources import STAMP

# Not CUT: MeerK40t cuts a red layer of that name twice.
_LAYERS = {
    Role.TARGET: "TARGETS",
    Role.ENGRAVE: "ENGRAVE",
    Role.SCORE: "SCORE",
    Role.HOLE: "HOLES",
    Role.OUTLINE: "OUTLINE",
}
_COLOR_INDEX = {
    (255, 0, 0): 1,
    (255, 255, 0): 2,
    (0, 255, 0): 3,
    (0, 255, 255): 4,
    (0, 0, 255): 5,
    (255, 0, 255): 6,
    (0, 0, 0): 7,
}


def color_index(color: str) -> int:
    """DXF has few colors that all programs agree on. This is the nearest."""
    wanted = bytes.fromhex(color[1:])
    return _COLOR_INDEX[min(_COLOR_INDEX, key=lambda rgb: sum((a - b) ** 2 for a, b in zip(rgb, wanted)))]


def write_dxf(job: CutJob) -> bytes:
    from ezdxf._options import options
    from ezdxf.filemanagement import new
    from ezdxf.units import MM

    stamped = options.write_fixed_meta_data_for_testing  # no clock, same bytes
    options.write_fixed_meta_data_for_testing = True
    try:
        document = new("R2000", units=MM)
        space = document.modelspace()
        for role, shapes in job.layers():
            color = color_index(shapes[0].fill or shapes[0].stroke)
            attributes = {"layer": _LAYERS[role], "color": color}
            document.layers.add(_LAYERS[role], color=color)
            for contour in (contour for shape in shapes for contour in shape.contours):
                points = [
                    (round(x, 4), round(job.sheet.size[1] - y, 4), round(-bulge, 8) + 0.0)
                    for x, y, bulge in contour.vertices
                ]
                space.add_lwpolyline(points, format="xyb", close=contour.closed, dxfattribs=attributes)
        width, height = job.sheet.size  # Inkscape scales a drawing by its extents
        space.reset_extents((0, 0, 0), (width, height, 0))
        space.reset_limits((0, 0), (width, height))
        document.header["$EXTMIN"], document.header["$EXTMAX"] = (0, 0, 0), (width, height, 0)
        document.ezdxf_metadata()["PRINTKIT"] = STAMP
        document.classes.add_required_classes(document.dxfversion)
        document.classes.classes = type(document.classes.classes)(
            sorted(document.classes.classes.items())
        )  # else in hash order
        text = io.StringIO(newline="\n")
        document.write(text)
    finally:
        options.write_fixed_meta_data_for_testing = stamped
    return text.getvalue().encode("ascii")
