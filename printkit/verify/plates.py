"""A plate is a cut part as it comes off the machine or from under the knife: its paths, less the kerf."""

import itertools
import math
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import contourpy
import numpy as np
import shapely
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from printkit.box.manifest import FileRole, PartEntry
from printkit.config.layout import Layout
from printkit.game.labels import Kind
from printkit.verify.kit_files import KitFiles, Paths
from printkit.verify.readers.meshes import Mesh
from printkit.verify.readers.pdfs import SeenWord
from printkit.verify.readers.traces import Floats, Frame, Trace, bounds_of, gaps

SIZE_ERROR = 0.02
LEAST_WEB = 0.5
THIN_STRIP = 4.0  # a strip is thin if it is narrower
SNAP = 1e-4  # for overlays of outlines. Where edges all but coincide, GEOS can otherwise drop a whole region
_SAME = 0.004
_NOT_CLOSED = "a cut on it is not closed."
_PIXELS = 6  # to the millimeter
_BORDER = 1.0
_INK = 240
_LINE_ROOM = 1.2  # a cut line's ink lies within a band this wide
_MOST_SPECKS = 3  # pixels
_FILM_PIXELS = 12  # to the millimeter. Soft edges then give a place to a hundredth of a millimeter
_PARTING_LINE = 0.7  # a band this wide along the outline may be clear
_BLACK = 24  # of 255
_CLEAR = 240
_SMALLEST_WINDOW = 0.8  # of a window's area. What is clear in the header and smaller is lettering
_SLIVER = 0.01  # two layers that differ by less are the same


@dataclass(eq=False)
class Plate:
    part: PartEntry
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


def read_plate(kit: KitFiles, part: PartEntry, name: str, kerf: float) -> Plate | None:
    """Reads a part that takes this kerf if it is cut from blank stock. Fails it, and gives None, if nothing is cut."""
    layout = kit.manifest.settings_of(part.file)
    trimming = kit.page_cuts.get((part.file, part.page))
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


def _cut_by_hand(kit: KitFiles, part: PartEntry, name: str) -> Plate | None:
    own = _paths_on(kit.frame_of(part), kit.paths(part.file, part.page))
    if part.kind == Kind.CARD_BOX:  # it has pictures, whose lines nobody would take for cuts
        own = sorted(own, key=lambda path: np.ptp(path.points, axis=0).prod())[-1:]
    lines = [path for path in own if path.stroke and not path.is_pattern and not path.dashed]
    plate = _plate(kit, part, name, own, lines, kerf=0)
    for fault in _printed_faults(kit, part, own) if plate else ():
        kit.report.fail(fault, kit.prefix + part.file, name)
    return plate


def _on_film(kit: KitFiles, part: PartEntry, name: str) -> Plate | None:
    """Reads a card of film. Its outline is cut, and its holes are whatever the rendered page leaves clear."""
    lines = [path for path in _paths_on(kit.frame_of(part), kit.paths(part.file, part.page)) if path.stroke]
    plate = _plate(kit, part, name, [], lines, kerf=0)
    if plate is None:
        return None
    if len(lines) > 1:
        kit.report.fail("it has a stray line, which could be taken for a cut.", plate.file, name)
    outline = plate.rings[plate.outline_index]
    film = _read_film(kit, part, outline)
    if film.has_gray:
        kit.report.fail("some of it is gray, and neither hides a mark nor shows it.", plate.file, name)
    return replace(plate, rings=[*film.openings, outline], engraving=film.lettering)


def _in_plastic(kit: KitFiles, part: PartEntry, name: str) -> Plate | None:
    try:
        flat = _flat_part(kit, part)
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
    if part.kind == Kind.PUNCH and any(ring[:, 1].max() > _header_bottom(kit, part) for ring in flat.labels):
        kit.report.fail("something is sunk into it among its holes.", plate.file, name)
    return plate


def check_plates(kit: KitFiles, but_for: Container[str]) -> None:
    """Checks that each piece from blank stock comes out whole and of its size, but for those of some parts."""
    for part in kit.manifest.parts:
        document = kit.manifest.documents[part.file]
        if document.role is FileRole.CUTS and "outlines" in document.holds and document.job not in but_for:
            name = part.kind.replace("-", " ")
            with kit.surviving():
                plate = read_plate(kit, part, name, document.kerf)
                for fault in plate.faults if plate else ():
                    kit.report.fail(fault, kit.prefix + part.file, name)


def _cut_by_machine(kit: KitFiles, part: PartEntry, name: str, paths: Paths, kerf: float) -> Plate | None:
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
    for fault in _cut_faults(kit, part, own):
        kit.report.fail(fault, plate.file, name)
    if plate.outline_index != len(plate.rings) - 1:
        kit.report.fail("its outline is cut before one of its holes, so it may move in between.", plate.file, name)
    return plate


def _plate(kit: KitFiles, part: PartEntry, name: str, own: list[Trace], cuts: list[Trace], kerf: float) -> Plate | None:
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


# Stray lines


def _header_bottom(kit: KitFiles, part: PartEntry) -> float:
    """Returns the height above which a punch card's numeral and key stand."""
    punch = kit.manifest.settings_of(part.file).punch
    return punch.window_top + punch.window[1] + 0.5


def _cut_faults(kit: KitFiles, part: PartEntry, own: list[Trace]) -> Iterator[str]:
    profile = kit.manifest.settings_of(part.file).profile
    frame = kit.frame_of(part)
    has_folds = part.kind != Kind.PUNCH and "score" in kit.manifest.documents[part.file].holds
    for path in own:
        if path.stroke and path.stroke not in (profile.holes, profile.outlines, profile.score if has_folds else ""):
            yield f"it has a line in {path.stroke}, which is none of its cuts, and a cutter may still follow."
        elif path.dashed:
            yield "a cut on it is dashed, so it may not come free."
        elif path.fill and not path.stroke and path.fill != profile.engrave:
            yield f"it has a shape filled with {path.fill}, which is not the color to engrave."
        elif (
            not path.stroke
            and part.kind == Kind.PUNCH
            and frame.local(path.points)[:, 1].max() > _header_bottom(kit, part)
        ):
            yield "something would be engraved across its holes."


def _printed_faults(kit: KitFiles, part: PartEntry, own: list[Trace]) -> Iterator[str]:
    frame = kit.frame_of(part)
    solid = [path for path in own if path.stroke and not path.dashed and not path.is_pattern]
    slits = sum(not path.closed for path in solid)
    # A punch card's color and pattern lie under all else, so that they hide nothing.
    ground = list(itertools.takewhile(lambda path: path.is_pattern or not path.stroke, own))
    is_stray = any(path.is_pattern for path in own[len(ground) :]) or slits > (part.guard == "key")
    is_stray |= part.kind == Kind.PUNCH and any(path.dashed for path in own)
    ink = kit.page(part.file, part.page).line_art(frame, _PIXELS, _BORDER, ground) < _INK
    lines = [(frame.local(path.points) + _BORDER) * _PIXELS for path in solid]
    if not all(_shows(ink, line) for line in lines):
        yield "a line to cut along doesn't show on the page."
    if part.kind == Kind.PUNCH:
        unexplained = Image.fromarray(ink)
        for line in lines:
            ImageDraw.Draw(unexplained).line(line.ravel().tolist(), 0, round(_LINE_ROOM * _PIXELS), "curve")
        top = round((_header_bottom(kit, part) + _BORDER) * _PIXELS)
        edge = round(2 * _BORDER * _PIXELS)
        is_stray = is_stray or np.asarray(unexplained)[top:-edge, edge:-edge].sum() > _MOST_SPECKS
    if is_stray:
        yield "it has a stray line or mark, which could be taken for a cut."


def _shows(ink: NDArray[np.bool_], line: Floats) -> bool:
    """Tells whether there is ink all along a line, with paper beside it."""
    points = shapely.get_coordinates(shapely.segmentize(shapely.LineString(line), _PIXELS)).astype(int)
    near = np.arange(-3, 4)[:, None]
    columns = (points[:, 0] + near).clip(0, ink.shape[1] - 1)
    rows = (points[:, 1] + near).clip(0, ink.shape[0] - 1)
    around = ink.take(rows[:, None] * ink.shape[1] + columns)
    return bool(around[2:5, 2:5].any(axis=(0, 1)).all() and around.all(axis=(0, 1)).mean() < 0.1)


# Film


class FilmCard(NamedTuple):
    openings: list[Floats]
    lettering: list[Floats]  # which is clear too
    has_gray: bool  # which would neither hide a mark nor show it


def _read_film(kit: KitFiles, part: PartEntry, outline: Floats) -> FilmCard:
    pixels = kit.page(part.file, part.page).pixels(kit.frame_of(part), _FILM_PIXELS)
    corners = (outline * _FILM_PIXELS - 0.5).ravel().tolist()
    card = Image.new("1", (pixels.shape[1], pixels.shape[0]))
    ImageDraw.Draw(card).polygon(corners, fill=1)
    ImageDraw.Draw(card).line(corners, fill=0, width=round(_PARTING_LINE * _FILM_PIXELS), joint="curve")
    light = np.where(np.asarray(card), pixels, 0)

    edges = contourpy.contour_generator(z=light, line_type="Separate").lines(255 / 2)
    rings = [(np.asarray(edge) + 0.5) / _FILM_PIXELS for edge in edges]
    figures = [shapely.Polygon(ring).simplify(0.004) for ring in rings]
    punch = kit.manifest.settings_of(part.file).punch
    header = _header_bottom(kit, part)
    window = _SMALLEST_WINDOW * math.prod(punch.window)
    openings = [each for each in figures if each.bounds[3] > header or each.area > window]
    lettering = [each for each in figures if each not in openings]

    gray = (light > _BLACK) & (light < _CLEAR)
    patches = sliding_window_view(gray[round(header * _FILM_PIXELS) :], (3, 3))  # an edge is gray for one pixel only
    is_a_patch = patches.all(axis=(2, 3))
    return FilmCard(_rings(openings), _rings(lettering), bool(is_a_patch.any()))


def _rings(figures: list[Any]) -> list[Floats]:
    return [np.array(each.exterior.coords) for each in figures]


# Plastic


class FlatPart(NamedTuple):
    rings: list[Floats]  # the holes, and then the outline, in the part's own millimeters
    labels: list[Floats]


class Unsound(Exception):
    """Says why a mesh is no flat part."""


def _flat_part(kit: KitFiles, part: PartEntry) -> FlatPart:
    """Returns what blocks the light in all of a part's layers together, once the first has spread."""
    layout = kit.manifest.settings_of(part.file)
    document = kit.manifest.documents[part.file]
    thickness = document.thickness or 0
    mesh = _mesh_of(kit, part)
    heights = mesh.vertices[:, 2]
    if abs(heights.min()) > _SLIVER or abs(heights.max() - thickness) > _SLIVER:
        span = f"{heights.min():.2f} to {heights.max():.2f} mm"
        raise Unsound(f"it lies from {span} above the bed, instead of from 0 to {thickness:g}.")
    middles = np.arange(layout.cutter.layer / 2, thickness, layout.cutter.layer)
    to_own = kit.frame_of(part).local
    first, *others = (shapely.transform(mesh.section(height), to_own).simplify(SNAP) for height in middles)
    if shapely.get_num_geometries(first) != 1:
        raise Unsound("its first layer is not one piece.")
    layers = [first.buffer(document.kerf / 2, join_style="mitre"), *others]
    whole = shapely.union_all(layers, grid_size=SNAP).simplify(_SLIVER / 10)
    if any(not _missing(whole, layer).is_empty for layer in layers[: (len(layers) + 1) // 2]):
        raise Unsound("its lower layers differ once the first has spread: is the kerf off, or does it lie on its face?")
    rings = [np.array(ring.coords) for ring in shapely.get_rings(shapely.get_parts(whole))]
    labels = shapely.get_rings(shapely.get_parts(_missing(whole, layers[-1])))
    return FlatPart(rings[::-1], [np.array(ring.coords) for ring in labels])


def _mesh_of(kit: KitFiles, part: PartEntry) -> Mesh:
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
