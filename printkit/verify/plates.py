"""A plate is a cut part as it comes off the machine or from under the knife: its paths, less the kerf."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from printkit.game.labels import Kind
from printkit.layout.kits.manifest import Placement
from printkit.layout.settings.layout import Layout
from printkit.verify.film import read_film
from printkit.verify.kit_files import KitFiles, Paths
from printkit.verify.plastic import Unsound, flat_part
from printkit.verify.readers.frames import Floats, Frame, gaps
from printkit.verify.readers.pdfs import SeenWord
from printkit.verify.readers.traces import Trace, bounds_of
from printkit.verify.strays import cut_faults, header_bottom, printed_faults

SIZE_ERROR = 0.02
LEAST_WEB = 0.5
THIN_STRIP = 4.0  # a strip is thin if it is narrower
SNAP = 1e-4  # for overlays of outlines. Where edges all but coincide, GEOS can otherwise drop a whole region
_SAME = 0.004
_NOT_CLOSED = "a cut on it is not closed."


@dataclass(eq=False)
class Plate:
    part: Placement
    name: str
    file: str
    kerf: float
    size: tuple[float, float]
    rings: list[Floats]  # the cuts in file order, in the part's own millimeters
    engraving: list[Floats]
    words: list[SeenWord] | None  # on a printed part
    made_with: Layout
    slits: list[Floats]  # cuts that don't close
    job: str  # the name of the kit's part that it belongs to

    @property
    def is_printed(self) -> bool:
        return self.words is not None

    @property
    def is_film(self) -> bool:
        return self.is_printed and self.made_with.punch.film

    @property
    def is_of_a_set(self) -> bool:
        """Tells whether a punch card is to play with, and not only a spare or for the start-here test."""
        return self.job == "punch" or (self.job == "start-here" and self.made_with.punch.test_cards == "counted")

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
        """Returns the least material between two cuts, or 0 if the part falls apart."""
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
    def strip(self) -> float:
        """Returns the length of the longest thin strip: one that lies between a hole and another cut."""
        lengths = np.max(self.hole_boxes[:, 2:] - self.hole_boxes[:, :2], axis=1)
        longest = 0.0
        for index in np.argsort(-lengths):
            if lengths[index] <= longest:
                break
            others = shapely.GeometryCollection([self.outline.boundary, *np.delete(self.holes, index)])
            hole = self.holes[index]
            beside = others.intersection(hole.buffer(THIN_STRIP)).buffer(THIN_STRIP)
            for run in shapely.get_parts(shapely.line_merge(hole.boundary.intersection(beside))):
                left, top, right, bottom = run.bounds
                longest = max(longest, right - left, bottom - top)
        return longest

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
        is_plastic = self.made_with.is_3d and not self.is_printed
        if self.web < (self.made_with.cutter.narrowest_wall if is_plastic else LEAST_WEB) - 1e-3:
            found.append(
                f"it has a web of only {self.web:.2f} mm."
                if self.web
                else "its cuts cross or are doubled, so it isn't one sound piece."
            )
        return found


def read_plate(kit: KitFiles, part: Placement, name: str, kerf: float) -> Plate | None:
    """Reads a part that takes this kerf if it is cut from blank stock. Fails it, and gives None, if nothing is cut."""
    layout = kit.manifest.settings_of(part.file)
    trimming = kit.placed_cuts.get((part.file, part.page))
    if trimming is not None:
        return _cut_by_machine(kit, part, name, Paths(trimming, bounds_of(trimming)), layout.punch_stock.kerf)
    if kit.manifest.documents[part.file].is_film:
        return _on_film(kit, part, name)
    if kit.is_printed(part.file):
        return _cut_by_hand(kit, part, name)
    if layout.is_3d:
        return _in_plastic(kit, part, name)
    return _cut_by_machine(kit, part, name, kit.paths(part.file, part.page), kerf)


def _paths_on(frame: Frame, paths: Paths) -> list[Trace]:
    return [paths.traces[index] for index in np.flatnonzero(frame.overlaps(paths.boxes, 0.4))]


def _cut_by_hand(kit: KitFiles, part: Placement, name: str) -> Plate | None:
    own = _paths_on(kit.frame_of(part), kit.paths(part.file, part.page))
    if part.piece == "lid":  # it has pictures, whose lines nobody would take for cuts
        own = sorted(own, key=lambda path: np.ptp(path.points, axis=0).prod())[-1:]
    lines = [path for path in own if path.stroke and not path.is_pattern and not path.dashed]
    plate = _plate(kit, part, name, own, lines, kerf=0)
    for fault in printed_faults(kit, part, own) if plate else ():
        kit.report.fail(fault, kit.prefix + part.file, name)
    return plate


def _on_film(kit: KitFiles, part: Placement, name: str) -> Plate | None:
    """Reads a card of film. Its outline is cut, and its holes are whatever the rendered page leaves clear."""
    lines = [path for path in _paths_on(kit.frame_of(part), kit.paths(part.file, part.page)) if path.stroke]
    plate = _plate(kit, part, name, [], lines, kerf=0)
    if plate is None:
        return None
    if len(lines) > 1:
        kit.report.fail("it has a stray line, which could be taken for a cut.", plate.file, name)
    outline = plate.rings[plate.outline_index]
    film = read_film(kit, part, outline)
    if film.has_gray:
        kit.report.fail("some of it is gray, and neither hides a mark nor shows it.", plate.file, name)
    return replace(plate, rings=[*film.openings, outline], engraving=film.lettering)


def _in_plastic(kit: KitFiles, part: Placement, name: str) -> Plate | None:
    try:
        flat = flat_part(kit, part)
    except Unsound as error:
        kit.report.fail(str(error), kit.prefix + part.file, name)
        return None
    plate = Plate(
        part=part,
        name=name,
        file=kit.prefix + part.file,
        kerf=0,
        size=kit.frame_of(part).size,
        rings=flat.rings,
        engraving=flat.labels,
        words=None,
        made_with=kit.manifest.settings_of(part.file),
        slits=[],
        job=kit.manifest.documents[part.file].job,
    )
    if part.kind == Kind.PUNCH and any(ring[:, 1].max() > header_bottom(kit, part) for ring in flat.labels):
        kit.report.fail("something is sunk into it among its holes.", plate.file, name)
    return plate


def check_plastic_tile(kit: KitFiles) -> None:
    """Checks the one printed part that nothing is stacked on or fitted to."""
    for part in kit.manifest.parts:
        if part.kind == "machine-tile" and kit.manifest.documents[part.file].is_plastic:
            plate = _in_plastic(kit, part, "machine tile")
            for fault in plate.faults if plate else ():
                kit.report.fail(fault, part.file, "machine tile")


def _cut_by_machine(kit: KitFiles, part: Placement, name: str, paths: Paths, kerf: float) -> Plate | None:
    profile = kit.manifest.settings_of(part.file).profile
    own = _paths_on(kit.frame_of(part), paths)
    plate = _plate(
        kit, part, name, own, [path for path in own if path.stroke in (profile.holes, profile.outlines)], kerf
    )
    if plate is None:
        return None
    if len(plate.slits) > (1 if part.guard == "key" else 0):
        kit.report.fail(_NOT_CLOSED, plate.file, name)
        return None
    for fault in cut_faults(kit, part, own):
        kit.report.fail(fault, plate.file, name)
    if plate.outline_index != len(plate.rings) - 1:
        kit.report.fail("its outline is cut before one of its holes, so it may move in between.", plate.file, name)
    return plate


def _plate(kit: KitFiles, part: Placement, name: str, own: list[Trace], cuts: list[Trace], kerf: float) -> Plate | None:
    frame = kit.frame_of(part)
    file = kit.prefix + part.file
    if not any(path.closed for path in cuts):
        kit.report.fail(_NOT_CLOSED if cuts else "there is nothing to cut where it should be.", file, name)
        return None
    return Plate(
        part=part,
        name=name,
        file=file,
        kerf=kerf,
        size=frame.size,
        rings=[frame.local(path.points) for path in cuts if path.closed],
        engraving=[frame.local(path.points) for path in own if path.fill and not path.stroke and path.closed],
        words=kit.words(part.file, part.page, frame) if kit.is_printed(part.file) else None,
        made_with=kit.manifest.settings_of(part.file),
        slits=[frame.local(path.points) for path in cuts if not path.closed],
        job=kit.manifest.documents[part.file].job,
    )
