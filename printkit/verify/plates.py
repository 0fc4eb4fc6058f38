"""A cut part as it comes off the machine: its paths, less the kerf."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from printkit.layout.kits.manifest import Placement
from printkit.layout.settings.layout import Layout
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import Floats, gaps
from printkit.verify.readers.pdfs import Word
from printkit.verify.readers.traces import bounds_of
from printkit.verify.strays import cut_faults, printed_faults

SIZE_ERROR = 0.02
LEAST_WEB = 0.5
_SAME = 0.004


@dataclass(eq=False)
class Plate:
    part: Placement
    name: str
    file: str
    kerf: float
    size: tuple[float, float]
    rings: list[Floats]  # the cuts in file order, in the part's own millimeters
    engraving: list[Floats]
    words: list[Word] | None  # on a printed part
    made_with: Layout
    slits: list[Floats]  # cuts that don't close
    is_of_a_set: bool = False  # and not only for the start-here test

    @cached_property
    def _polygons(self) -> Any:
        lengths = [len(ring) for ring in self.rings]
        return shapely.polygons(
            shapely.linearrings(np.concatenate(self.rings), indices=np.repeat(range(len(lengths)), lengths))
        )

    @cached_property
    def _features(self) -> Floats:
        return np.column_stack(
            [
                shapely.bounds(self._polygons),
                shapely.get_coordinates(shapely.centroid(self._polygons)),
                np.sqrt(shapely.area(self._polygons)),
            ]
        )

    @cached_property
    def outline_index(self) -> int:
        return int(np.argmax(self._features[:, -1]))

    @cached_property
    def outline(self) -> Any:
        return shapely.buffer(self._polygons[self.outline_index], -self.kerf / 2, quad_segs=4)

    @cached_property
    def holes(self) -> Any:
        return shapely.buffer(np.delete(self._polygons, self.outline_index), self.kerf / 2, quad_segs=3)

    @cached_property
    def hole_boxes(self) -> Floats:
        return np.asarray(shapely.bounds(self.holes)).reshape(-1, 4)

    @cached_property
    def open_area(self) -> Any:
        joined = shapely.multipolygons(self.holes) if len(self.holes) else shapely.Polygon()
        return joined if joined.is_valid else shapely.union_all(self.holes)

    @cached_property
    def material(self) -> Any:
        return self.outline.difference(self.open_area)

    def is_like(self, other: "Plate") -> bool:
        if (
            len(self.rings) != len(other.rings)
            or self.kerf != other.kerf
            or not np.allclose(self.size, other.size, atol=_SAME)
        ):
            return False
        near = np.abs(self._features[:, None] - other._features[None]).max(axis=2) < _SAME
        return bool(near.any(axis=0).all() and near.any(axis=1).all())

    @cached_property
    def web(self) -> float:
        """The least material between two cuts; 0 if the part falls apart."""
        if (
            not shapely.is_valid(self._polygons).all()
            or self.outline.geom_type != "Polygon"
            or not shapely.contains(self.outline, self.holes).all()
        ):
            return 0.0
        apart = gaps(self.hole_boxes, self.hole_boxes) + np.tri(len(self.holes)) * 1e6
        one, other = np.nonzero(apart <= min(apart.min(initial=1e5), 1e5) + 1)
        between = shapely.distance(self.holes[one], self.holes[other])
        return float(
            min(between.min(initial=1e6), shapely.distance(self.outline.exterior, self.holes).min(initial=1e6))
        )

    @cached_property
    def faults(self) -> list[str]:
        found = []
        box = shapely.bounds(self.outline)
        if not np.abs(box - [0, 0, *self.size]).max() <= SIZE_ERROR:
            found.append(
                f"it comes out {box[2] - box[0]:.2f} × {box[3] - box[1]:.2f} mm at ({box[0]:.2f}, "
                f"{box[1]:.2f}) of its place, "
                f"instead of {self.size[0]:.2f} × {self.size[1]:.2f}: the scale or the kerf is off."
            )
        if self.web < LEAST_WEB - 1e-3:
            found.append(
                f"it has a web of only {self.web:.2f} mm."
                if self.web
                else "its cuts cross or are doubled, so it isn't one sound piece."
            )
        return found


def read_plate(kit: KitFiles, part: Placement, name: str, kerf: float) -> Plate | None:
    """None, with a failure in the report, if there is no part to speak of."""
    frame = kit.frame_of(part)
    file = kit.prefix + part.file
    layout = kit.manifest.settings_of(part.file)
    trimmed = kit.placed_cuts.get((part.file, part.page))
    is_printed = kit.is_printed(part.file)
    by_hand = kit.is_printed(part.file) and trimmed is None
    paths = kit.paths(part.file, part.page) if trimmed is None else trimmed
    boxes = kit.path_boxes(part.file, part.page) if trimmed is None else bounds_of(trimmed)
    own = [paths[index] for index in np.flatnonzero(frame.overlaps(boxes, 0.4))]
    if by_hand and part.piece == "lid":  # it has pictures, whose lines nobody would take for cuts
        own = sorted(own, key=lambda path: np.ptp(path.points, axis=0).prod())[-1:]
    if by_hand:
        lines = [path for path in own if path.stroke and not path.is_pattern and not path.dashed]
    else:
        lines = [path for path in own if path.stroke in (layout.profile.holes, layout.profile.outlines)]
    cuts = [path for path in lines if path.closed]
    slits = [frame.local(path.points) for path in lines if not path.closed]
    if not cuts or (not by_hand and len(slits) > (part.guard == "key")):
        kit.report.fail(
            "a cut on it is not closed." if lines else "there is nothing to cut where it should be.", file, name
        )
        return None
    engraving = [frame.local(path.points) for path in own if path.fill and not path.stroke and path.closed]
    words = kit.words(part.file, part.page, frame) if is_printed else None
    rings = [frame.local(path.points) for path in cuts]
    kerf = 0 if by_hand else kerf if trimmed is None else layout.punch_stock.kerf
    plate = Plate(part, name, file, kerf, frame.size, rings, engraving, words, layout, slits)
    for fault in (printed_faults if by_hand else cut_faults)(kit, part, own):
        kit.report.fail(fault, file, name)
    if not by_hand and plate.outline_index != len(cuts) - 1:
        kit.report.fail("its outline is cut before one of its holes, so it may move in between.", file, name)
    return plate
