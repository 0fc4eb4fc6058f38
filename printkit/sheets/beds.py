"""Parts on the cutter's bed: packed, compensated for the kerf, and in cutting order."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce

from printkit.box.project import Project
from printkit.config.layout import Layout
from printkit.config.settings import Cutter
from printkit.draw.geometry import Contour, Matrix, Rect, line
from printkit.draw.items import Cut, CutSheet, Drawing, Piece, Position, Role, Shape, Trimming
from printkit.errors import Cause
from printkit.machines.registration import Landmarks, registration_of
from printkit.sheets.packing import Size, Spot, fits, pack, short_tour, too_large

CUT_ORDER = (Role.TARGET, Role.ENGRAVE, Role.SCORE, Role.HOLE, Role.OUTLINE)
_PURGE_ROOM = 20.0  # at the side of a 3D printer's bed, for its purge line or a corner that it excludes


def cut_sheets(
    project: Project, pieces: Sequence[Piece], kerf: float, name: str, other_remedy: str = ""
) -> list[CutSheet]:
    cutter = project.layout.cutter
    bed = project.layout.bed
    margin = max(cutter.margin, kerf)
    reach = (side * min(scale, 1) for side, scale in zip(bed, cutter.scale))
    area = Rect.around(bed[0] / 2, bed[1] / 2, *reach).inset(margin)
    sizes = [piece.drawing.size for piece in pieces]
    if large := [size for size in sizes if not fits(size, area)]:
        long = max(map(max, large)) + 2 * margin
        short = max(map(min, large)) + 2 * margin
        raise too_large(
            Cause.BED_TOO_SMALL,
            f"The bed of {bed[0]:g} × {bed[1]:g} mm is too small",
            f"{name} needs {math.ceil(long)} × {math.ceil(short)} mm with its margins",
            "Bare numbers are millimeters: for inches, write [12in, 8in].",
            other_remedy,
            project.blame("cutter.bed", "cutter.margin"),
        )
    gap = least_gap(cutter, kerf)
    sheets = _plates(sizes, area, bed, gap) if project.layout.is_3d else pack(sizes, area, gap)
    return [corrected(sheet_of(pieces, spots, kerf, bed), cutter.scale) for spots in sheets]


def _plates(sizes: Sequence[Size], area: Rect, bed: Size, gap: float) -> list[list[Spot]]:
    """Packs parts in the middle of a 3D printer's bed, and clear of its sides unless one of them is too large."""
    clear = area.within(Rect(0, 0, *bed).inset(_PURGE_ROOM, 0))
    plates = []
    for spots in pack(sizes, clear if all(fits(size, clear) for size in sizes) else area, gap):
        x, y = reduce(Rect.union, (box for _, box, _ in spots)).center
        plates.append([(index, box.moved(bed[0] / 2 - x, bed[1] / 2 - y), turn) for index, box, turn in spots])
    return plates


def least_gap(cutter: Cutter, kerf: float) -> float:
    """Returns the gap between parts. It holds two kerfs, since the beam runs outside each outline."""
    return max(cutter.gap, 2 * kerf + 0.5)


def corrected(sheet: CutSheet, scale: tuple[float, float]) -> CutSheet:
    """Stretches a sheet about its center to undo the cutter's scale, however each part is turned."""
    if scale == (1, 1):
        return sheet
    across = 1 / scale[0]
    down = 1 / scale[1]
    width, height = sheet.size
    matrix = Matrix(across, 0, 0, down, width * (1 - across) / 2, height * (1 - down) / 2)

    def stretched(contour: Contour) -> Contour:
        corners = ((*matrix.apply(x, y), radius * min(across, down)) for x, y, radius in contour.corners)
        return Contour(tuple(corners), contour.closed)

    cuts = {
        role: [Cut(tuple(map(stretched, cut.contours)), cut.part) for cut in each] for role, each in sheet.cuts.items()
    }
    return replace(
        sheet, cuts=cuts, placed=tuple(replace(each, box=each.box.transformed(matrix)) for each in sheet.placed)
    )


@lru_cache(maxsize=64)  # each card has copies, so this saves 1% of a default build
def _toolpaths(drawing: Drawing, kerf: float) -> tuple[list[tuple[Role, tuple[Contour, ...]]], float]:
    """Returns the paths with outlines grown and holes shrunk by half the kerf, and the length to cut."""
    growth = {Role.HOLE: -kerf / 2, Role.OUTLINE: kerf / 2}
    paths = [
        (role, (contours[0].grown(growth[role]),) if growth.get(role) and contours[0].closed else contours)
        for role, contours in drawing.tool_paths()
    ]
    return paths, sum(contours[0].length for role, contours in paths if role in growth)


def sheet_of(pieces: Sequence[Piece], spots: list[Spot], kerf: float, bed: tuple[float, float]) -> CutSheet:
    cuts: dict[Role, list[Cut]] = {role: [] for role in CUT_ORDER}
    length = 0.0
    for part, (index, box, turn) in enumerate(spots):
        matrix = pieces[index].drawing.inside(box, turn).matrix
        paths, own_length = _toolpaths(pieces[index].drawing, kerf)
        length += own_length
        for role, contours in paths:
            cuts[role].append(Cut(tuple(contour.transformed(matrix) for contour in contours), part))
    ordered = {
        role: [each[i] for i in short_tour([cut.contours[0].vertices[0][:2] for cut in each])]
        for role, each in cuts.items()
    }
    used = sum(abs(cut.contours[0].signed_area) for cut in cuts[Role.OUTLINE]) / (bed[0] * bed[1])
    return CutSheet(
        bed, ordered, tuple(Position(pieces[index].label, box, turn) for index, box, turn in spots), length, used
    )


# Trimming printed sheets


def with_outline(piece: Piece) -> Piece:
    drawing = piece.drawing
    if any(each.role is Role.OUTLINE for each in drawing.split_cuts()[1]):
        return piece
    outline = Shape((drawing.box.contour(piece.radius),), role=Role.OUTLINE)
    return replace(piece, drawing=Drawing.of(drawing.size, [*drawing.items, outline]))


def _toolpath(piece: Piece, is_folded: bool) -> Piece:
    width, height = piece.drawing.size
    size = (width, height * (2 if is_folded else 1))
    cuts = piece.drawing.split_cuts()[1]
    if is_folded:
        cuts.append(Shape((line((0, height), (width, height)),), role=Role.SCORE))
    return with_outline(Piece(Drawing.of(size, cuts), radius=piece.radius))


def trimming(layout: Layout, marks: Landmarks, placed: Sequence[tuple[Piece, Rect, int]], page: Drawing) -> Trimming:
    is_folding = layout.printer.sides == "fold"
    registration = registration_of(layout)
    pieces = [_toolpath(piece, is_folding and piece.back is not None) for piece, _, _ in placed]
    spots = [(index, cell, turn) for index, (_, cell, turn) in enumerate(placed)]
    if anchors := registration.anchors(layout):
        page_box = Rect(0, 0, *layout.paper_size)
        spots.append((len(pieces), page_box, 0))
        pieces.append(Piece(Drawing.of(page_box.size, [Shape(anchors, role=Role.HOLE)])))
    sheet = sheet_of(pieces, spots, layout.punch_stock.kerf, layout.paper_size)
    if layout.profile.engrave:  # software that cuts all it is given gets no targets
        sheet = replace(sheet, cuts=sheet.cuts | {Role.TARGET: [Cut((each,), -1) for each in marks.targets]})
    if not registration.measures_the_scale:
        sheet = corrected(sheet, layout.cutter.scale)
    return Trimming(sheet, marks.marks, page if layout.profile.prints_an_image else None)
