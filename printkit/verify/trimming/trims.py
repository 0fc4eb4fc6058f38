"""This module checks that a machine would cut each printed part out along its edges, and cut nothing else."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely

from printkit.game.labels import Kind
from printkit.layout.kits.manifest import MANIFEST, Placement, Trim
from printkit.verify.jobs import in_batches, start_job
from printkit.verify.kit_files import KitFiles, PageKey
from printkit.verify.readers.frames import Floats, Frame
from printkit.verify.readers.traces import Trace, bounds_of
from printkit.verify.trimming.images import check_image
from printkit.verify.trimming.marks import Unregistered
from printkit.verify.trimming.registration import as_cut
from printkit.workers import Workers

_ERROR = 0.03
_ROUNDED_OFF = 25  # mm² that a card's round corners may take
_PLAIN = (Kind.VERIFICATION, Kind.PROOF, Kind.CRITERIA)  # which have an outline and no other cut
_NOT_TRIMMED = ("note-sheet",)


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
    for part in kit.manifest.parts:
        is_front = part.side != "back" and kit.is_printed(part.file) and part.kind not in _NOT_TRIMMED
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
                    check_image(kit, trim, trim.image, cuts)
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


def _name(part: Placement) -> str:
    details = (part.digit, part.value, part.number, part.numbers and part.numbers[0], part.piece)
    return " ".join(map(str, [part.kind, *filter(None, details)]))
