"""This module finds the flat part that a mesh is printed as."""

import itertools
from typing import Any, NamedTuple

import numpy as np
import shapely

from printkit.layout.kits.manifest import Placement
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import Floats
from printkit.verify.readers.meshes import Mesh

_SLIVER = 0.01  # two layers that differ by less are the same
_SNAP = 1e-4
_SECTIONS = {
    "punch": "cutter",
    "tray": "tray",
    "cradle": "cradle",
    "machine-tile": "tile",
}  # that set each kind's stock


class FlatPart(NamedTuple):
    rings: list[Floats]  # the holes, and then the outline, in the part's own millimeters
    labels: list[Floats]


class Unsound(Exception):
    """This error says why a mesh is no flat part."""


def flat_part(kit: KitFiles, part: Placement) -> FlatPart:
    """Returns what blocks the light in all of a part's layers together, once the first has spread."""
    layout = kit.manifest.settings_of(part.file)
    stock = layout.stock(layout.stock_choices[_SECTIONS[part.kind]])
    mesh = _mesh_of(kit, part)
    heights = mesh.vertices[:, 2]
    if abs(heights.min()) > _SLIVER or abs(heights.max() - stock.thickness) > _SLIVER:
        span = f"{heights.min():.2f} to {heights.max():.2f} mm"
        raise Unsound(f"it lies from {span} above the bed, instead of from 0 to {stock.thickness:g}.")
    middles = np.arange(layout.cutter.layer / 2, stock.thickness, layout.cutter.layer)
    to_own = kit.frame_of(part).local
    first, *others = (shapely.transform(mesh.section(height), to_own).simplify(_SNAP) for height in middles)
    if shapely.get_num_geometries(first) != 1:
        raise Unsound("its first layer is not one piece.")
    layers = [first.buffer(stock.kerf / 2, join_style="mitre"), *others]
    whole = shapely.union_all(layers, grid_size=_SNAP).simplify(_SLIVER / 10)
    if any(not _missing(whole, layer).is_empty for layer in layers[: (len(layers) + 1) // 2]):
        raise Unsound("its lower layers differ once the first has spread: is the kerf off, or does it lie on its face?")
    rings = [np.array(ring.coords) for ring in shapely.get_rings(shapely.get_parts(whole))]
    labels = shapely.get_rings(shapely.get_parts(_missing(whole, layers[-1])))
    return FlatPart(rings[::-1], [np.array(ring.coords) for ring in labels])


def _mesh_of(kit: KitFiles, part: Placement) -> Mesh:
    meshes = kit.meshes(part.file)
    is_there = kit.frame_of(part).overlaps(np.array([mesh.bounds for mesh in meshes]).reshape(-1, 4), 0.4)
    found = list(itertools.compress(meshes, is_there))
    if len(found) != 1:
        raise Unsound(f"there are {len(found)} objects where it should be.")
    if found[0].name != part.name:
        raise Unsound(f"its object is not named {part.name}.")
    if not found[0].is_closed:
        raise Unsound("its mesh is not closed.")
    return found[0]


def _missing(whole: Any, layer: Any) -> Any:
    """Returns what a layer lacks of the whole, without the slivers that rounding leaves."""
    lacking = whole.difference(layer.buffer(_SLIVER, join_style="mitre"))
    return lacking.buffer(_SLIVER, join_style="mitre")
