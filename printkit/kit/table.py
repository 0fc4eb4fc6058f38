"""The data behind the stacking table: the same shapes that are cut and printed."""

from typing import Any

from printkit.components.grid import CardGrid
from printkit.components.punch import DESIGNS, punch_cards
from printkit.components.verification import mark_drawings
from printkit.drawing.items import Role, Shape
from printkit.game.codes import SPACE
from printkit.style import Style
from printkit.writers.svg import path_data


def table_data(style: Style) -> dict[str, Any]:
    layout, grid = style.layout, CardGrid(style.layout)
    punch: dict[str, list[dict[str, str]]] = {digit: [] for digit in SPACE.digits}
    for piece in punch_cards(style, DESIGNS, layout.punch.openings == "slots"):
        cut, engrave = piece.drawing.contours(Role.HOLE, Role.OUTLINE), piece.drawing.contours(Role.ENGRAVE)
        punch[piece.info["digit"]].append({"cut": path_data(cut), "engrave": path_data(engrave)})
    marks = [item for drawing in mark_drawings(style) for item in drawing.items if isinstance(item, Shape)]
    return {
        "size": layout.card.size,
        "hole": layout.grid.hole,
        "tolerance": layout.grid.tolerance,
        "colors": style.digit_colors,
        "punch": punch,
        "marks": [
            {"path": path_data(mark.contours), "width": round(mark.width, 4), "color": mark.stroke} for mark in marks
        ],
        "cells": [[round(value, 3) for value in grid.center(code)] for code in range(SPACE.size)],
        "cards": [
            {"number": card.number, "rule": str(card.rule), "truth": f"{card.rule.table:x}"}
            for card in style.project.catalog.verification_cards
        ],
    }
