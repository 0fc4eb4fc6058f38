"""Placing each cut file on its printed sheet, and checking that it follows the parts' edges."""

import io
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from printkit.box.manifest import MANIFEST, FileRole, PartEntry, Trim
from printkit.config.values import title_of
from printkit.game.labels import Kind
from printkit.verify.kit_files import KitFiles, PageKey, in_batches, start_job
from printkit.verify.readers.traces import Floats, Frame, Trace, bounds_of
from printkit.verify.registration import Unregistered, as_cut
from printkit.verify.report import Unreadable
from printkit.workers import Workers

_ERROR = 0.03
_ROUNDED_OFF = 25  # mm² that a card's round corners may take
_PLAIN = (Kind.VERIFICATION, Kind.PROOF, Kind.CRITERIA)  # which have an outline and no other cut
_EDGE = 0.17  # how near a cut a pixel may be either way
_SLIT = 0.5
_MOST_WRONG_PIXELS = 5
_OTHER_SHADE = 110  # of 255
_NO_DIFFERENCE = 128
_LARGEST = {"Letter": (188.9, 252.4), "A4": (182.8, 269.7)}  # that the software prints


@dataclass
class Trimmed:
    cuts: dict[PageKey, list[Trace]] = field(default_factory=dict)
    mark_error: float = 0  # how far the worst registration mark is from its place


def check_trims(kit: KitFiles, workers: Workers, jobs: Container[str] | None = None) -> Trimmed:
    """Checks the sheets of the parts with these names, or of all."""
    pages = [page for page in kit.trims if jobs is None or kit.manifest.documents[page[0]].job in jobs]
    started = [start_job(workers, _check_pages, kit, batch) for batch in in_batches(pages)]
    whole = Trimmed()
    for result in started:
        found = result()
        whole.cuts |= found.cuts
        whole.mark_error = max(whole.mark_error, found.mark_error)
    jobs_with_trims = {each.job for each in kit.manifest.documents.values() if each.role is FileRole.TRIMS}
    for part in kit.manifest.parts:
        is_on_card = part.kind in (Kind.PUNCH, *_PLAIN) or kit.manifest.documents[part.file].job in jobs_with_trims
        is_front = part.side != "back" and kit.is_printed(part.file) and is_on_card
        is_film = kit.manifest.documents[part.file].is_film
        is_trimmed = kit.manifest.settings_of(part.file).cutter.print_then_cut and not is_film
        if is_front and is_trimmed and (part.file, part.page) not in kit.trims:
            kit.report.fail(f"it names no cut file for page {part.page} of {part.file}.", kit.prefix + MANIFEST)
    return whole


def _check_pages(kit: KitFiles, pages: Sequence[PageKey]) -> Trimmed:
    found = Trimmed({page: [] for page in pages})
    for page in pages:
        first = kit.trims[page][0]
        for trim in kit.trims[page]:
            with kit.surviving():
                try:
                    cuts, mark_error = as_cut(kit, trim)
                except Unregistered as error:
                    kit.report.fail(f"on page {trim.page}, {error}.", kit.prefix + trim.print)
                    continue
                found.mark_error = max(found.mark_error, mark_error)
                _check_outlines(kit, trim, cuts)
                if trim is first:
                    found.cuts[page] = cuts
                elif not _are_alike(cuts, found.cuts[page]):
                    kit.report.fail(f"it doesn't cut what {first.cut} does.", kit.prefix + trim.cut)
                if trim is first and trim.image:
                    _check_image(kit, trim, trim.image, cuts)
    return found


def _are_alike(one: list[Trace], other: list[Trace]) -> bool:
    if len(one) != len(other):
        return False
    near = np.abs(bounds_of(one)[:, None] - bounds_of(other)[None]).max(axis=2) < _ERROR
    return bool(near.any(axis=0).all() and near.any(axis=1).all())


def _check_outlines(kit: KitFiles, trim: Trim, paths: list[Trace]) -> None:
    layout = kit.manifest.settings_of(trim.cut)
    boxes = bounds_of(paths)
    is_cut = np.array([each.stroke in (layout.profile.holes, layout.profile.outlines) for each in paths], bool)
    is_score = np.array([bool(each.stroke) and each.stroke == layout.profile.score for each in paths], bool)
    used = np.zeros(len(paths), bool)
    half = layout.punch_stock.kerf / 2
    parts = kit.parts_on(trim.print, trim.page)
    for part in (part for part in parts if part.side != "back"):
        frame = kit.frame_of(part)
        is_folded = part.side == "grid" and kit.manifest.settings_of(trim.print).printer.sides == "fold"
        wanted = np.array([-half, -half, frame.size[0] + half, frame.size[1] * (2 if is_folded else 1) + half])
        own = frame.local_boxes(boxes)
        inside = (own[:, :2] > wanted[:2] - 1).all(axis=1) & (own[:, 2:] < wanted[2:] + 1).all(axis=1)
        # A slanting corner moves further than half the kerf.
        fitting = np.flatnonzero(is_cut & (np.abs(own - wanted).max(axis=1, initial=0) < _ERROR + half / 2))
        used |= inside & (is_cut | is_score)
        if len(fitting) != 1 or not paths[fitting[0]].closed:
            kit.report.fail(
                f"on page {trim.page} of {trim.print}, no cut follows its edges.", kit.prefix + trim.cut, _name(part)
            )
        elif part.kind in _PLAIN and not _is_plain(
            frame, paths[fitting[0]], own[inside & is_score], (inside & is_cut).sum()
        ):
            kit.report.fail(
                f"on page {trim.page} of {trim.print}, it would be cut into.", kit.prefix + trim.cut, _name(part)
            )
    if not used.all():
        kit.report.fail(
            f"it has cuts that belong to no part of page {trim.page} of {trim.print}.", kit.prefix + trim.cut
        )


def _is_plain(frame: Frame, outline: Trace, scores: Floats, cuts: int) -> bool:
    shape = shapely.Polygon(frame.local(outline.points))
    is_on_the_fold = np.allclose(scores[:, 1::2], frame.size[1], atol=_ERROR)
    has_lost_only_corners = shape.envelope.area - shape.area < max(_ROUNDED_OFF, shape.area / 200)
    return bool(cuts == 1 and is_on_the_fold and has_lost_only_corners)


def _name(part: PartEntry) -> str:
    details = (part.digit, part.value, part.number, part.numbers and part.numbers[0], part.piece)
    return " ".join(map(str, [part.kind, *filter(None, details)]))


# Images


def _check_image(kit: KitFiles, trim: Trim, file: str, cuts: list[Trace]) -> None:
    image = _opened(kit, file)
    layout = kit.manifest.settings_of(trim.print)
    page = kit.page(trim.print, trim.page)
    _, _, width, height = trim.box
    largest = _LARGEST.get(title_of(layout.paper), _LARGEST["A4"])
    if any(side > most for side, most in zip(sorted((width, height)), largest)):
        kit.report.fail("it is larger than its software can print.", kit.prefix + file)
    frame = Frame(trim.box, 0, page.size, layout.printer.scale)
    per_mm = image.width / width
    if abs(round(height * per_mm) - image.height) > 1:
        kit.report.fail("its height doesn't go with its width.", kit.prefix + file)
        return
    paths = [each._replace(points=frame.local(each.points)) for each in cuts if each.stroke != layout.profile.score]
    solid, waste = _surely(paths, image.size, per_mm)
    is_opaque = np.asarray(image.getchannel("A")) > 127
    if np.count_nonzero((solid & ~is_opaque) | (waste & is_opaque)) > _MOST_WRONG_PIXELS:
        kit.report.fail(f"it is not transparent just where {trim.cut} cuts.", kit.prefix + file)
    proven = Image.fromarray(page.pixels(frame, per_mm)).crop((0, 0, *image.size))
    if _count_unlike(image.getchannel("L"), proven, solid) > _MOST_WRONG_PIXELS:
        kit.report.fail(f"it doesn't show what page {trim.page} of {trim.print} does.", kit.prefix + file)


def _opened(kit: KitFiles, file: str) -> Image.Image:
    """Returns the image in gray, with its transparency."""
    try:
        return Image.open(io.BytesIO(kit.read(file))).convert("LA")
    except (OSError, Image.DecompressionBombError):
        raise Unreadable(kit.prefix + file, "the file is damaged") from None


def _count_unlike(shown: Image.Image, proven: Image.Image, solid: NDArray[np.bool_]) -> int:
    """Counts the spots of card that differ. It blurs first, since two renderings put an edge in different pixels."""
    halved_difference = ImageChops.subtract(shown, proven, scale=2, offset=_NO_DIFFERENCE)
    blurred = np.asarray(halved_difference.reduce(2).filter(ImageFilter.BoxBlur(1)), np.int16)
    is_different = 2 * np.abs(blurred - _NO_DIFFERENCE) > _OTHER_SHADE
    return int(np.count_nonzero(is_different & solid[::2, ::2]))


def _surely(paths: list[Trace], size: tuple[int, int], per_mm: float) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Returns the pixels that are surely card, and those that surely are not."""
    cards = reduce(
        shapely.symmetric_difference, (shapely.Polygon(each.points) for each in paths if each.closed), shapely.Polygon()
    )
    slits = shapely.union_all([shapely.LineString(each.points).buffer(_SLIT) for each in paths if not each.closed])
    masks = []
    for shape in (cards.buffer(-_EDGE).difference(slits), cards.buffer(_EDGE)):
        mask = Image.new("1", size)
        for polygon in shapely.get_parts(shape):
            for index, ring in enumerate(shapely.get_rings(polygon)):
                ImageDraw.Draw(mask).polygon((shapely.get_coordinates(ring) * per_mm - 0.5).ravel().tolist(), not index)
        masks.append(np.asarray(mask))
    return masks[0], ~masks[1]
