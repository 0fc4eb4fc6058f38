"""This module makes the cut sheet that trims one printed page."""

from collections.abc import Sequence
from dataclasses import replace

from printkit.drawing.contour import Box, line
from printkit.drawing.items import Drawing, Role, Shape
from printkit.drawing.pieces import Cut, Piece, Trimming
from printkit.layout.registration import registration_of
from printkit.layout.registration.way import Landmarks
from printkit.layout.settings.layout import Layout
from printkit.sheets.beds import corrected, sheet_of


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


def trimming(layout: Layout, marks: Landmarks, placed: Sequence[tuple[Piece, Box, int]], page: Drawing) -> Trimming:
    is_folding = layout.printer.sides == "fold"
    registration = registration_of(layout)
    pieces = [_toolpath(piece, is_folding and piece.back is not None) for piece, _, _ in placed]
    spots = [(index, cell, turn) for index, (_, cell, turn) in enumerate(placed)]
    if anchors := registration.anchors(layout):
        page_box = Box(0, 0, *layout.paper_size)
        spots.append((len(pieces), page_box, 0))
        pieces.append(Piece(Drawing.of(page_box.size, [Shape(anchors, role=Role.HOLE)])))
    sheet = sheet_of(pieces, spots, layout.punch_stock.kerf, layout.paper_size)
    if layout.profile.engrave:  # software that cuts all it is given gets no targets
        sheet = replace(sheet, cuts=sheet.cuts | {Role.TARGET: [Cut((each,), -1) for each in marks.targets]})
    if not registration.measures_the_scale:
        sheet = corrected(sheet, layout.cutter.scale)
    return Trimming(sheet, marks.marks, page if layout.profile.prints_an_image else None)
