"""The meshes of a 3MF file, cut through as a slicer does."""

import io
import zipfile
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from lxml import etree
from numpy.typing import NDArray

from printkit import limits
from printkit.verify.readers.traces import Doubtful, Floats

_MODEL = "3D/3dmodel.model"
_IN_PLACE = "1 0 0 0 1 0 0 0 1 0 0 0"
_DECIMALS = 5  # to which the ends of a section's lines are matched


@dataclass(frozen=True, eq=False)
class Mesh:
    name: str
    vertices: Floats  # x and y from the top left of the bed, as on a page, and z up from it
    triangles: NDArray[np.int64]

    @property
    def bounds(self) -> Floats:
        return np.concatenate([self.vertices[:, :2].min(axis=0), self.vertices[:, :2].max(axis=0)])

    @property
    def is_closed(self) -> bool:
        """Tells whether each edge is run along once in each direction, and the faces look outward."""
        starts = self.triangles.ravel()
        ends = np.roll(self.triangles, -1, axis=1).ravel()
        forward = starts * len(self.vertices) + ends
        backward = ends * len(self.vertices) + starts
        volume = -np.linalg.det(self.vertices[self.triangles]).sum()  # negated, since y was mirrored
        return bool(np.array_equal(np.unique(forward), np.sort(backward)) and volume > 0)

    def section(self, height: float) -> Any:
        """Returns the material at this height."""
        corners = self.vertices[self.triangles]
        edges = np.stack([corners, np.roll(corners, -1, axis=1)], axis=2).reshape(-1, 2, 3)
        crossing = edges[(edges[:, 0, 2] < height) != (edges[:, 1, 2] < height)]
        # Both triangles of an edge must find the very same point on it, so it is always followed upward.
        upward = np.take_along_axis(crossing, crossing[:, :, 2:].argsort(axis=1), axis=1)
        low = upward[:, 0]
        high = upward[:, 1]
        shares = (height - low[:, 2:]) / (high[:, 2:] - low[:, 2:])
        points = (low[:, :2] + shares * (high[:, :2] - low[:, :2])).round(_DECIMALS)
        return shapely.build_area(shapely.multilinestrings(points.reshape(-1, 2, 2)))


def read_3mf(data: bytes, bed_depth: float) -> list[Mesh]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if archive.getinfo(_MODEL).file_size > limits.KIT_FILE_BYTES:
            raise Doubtful("its model is far too large")
        model = etree.fromstring(archive.read(_MODEL), etree.XMLParser(resolve_entities=False))
    if model.get("unit", "millimeter") != "millimeter":
        raise Doubtful("its unit is not the millimeter")
    if model.find(".//{*}component") is not None:
        raise Doubtful("it has objects that are made of others")
    objects = {each.get("id"): each for each in model.iterfind("{*}resources/{*}object")}
    return [_placed(objects[item.get("objectid")], item, bed_depth) for item in model.iterfind("{*}build/{*}item")]


def _placed(element: Any, item: Any, bed_depth: float) -> Mesh:
    own = _columns(element, "vertices", ("x", "y", "z"))
    faces = _columns(element, "triangles", ("v1", "v2", "v3"))
    matrix = np.array(item.get("transform", _IN_PLACE).split(), float).reshape(4, 3)
    on_the_bed = own @ matrix[:3] + matrix[3]
    return Mesh(element.get("name", ""), on_the_bed * (1, -1, 1) + (0, bed_depth, 0), faces.astype(np.int64))


def _columns(element: Any, group: str, attributes: tuple[str, ...]) -> Floats:
    (rows,) = element.iterfind(f"{{*}}mesh/{{*}}{group}")
    return np.array([rows.xpath(f"*/@{name}", smart_strings=False) for name in attributes], float).T
