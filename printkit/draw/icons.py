"""The signs that are drawn as paths, in ems."""

import math

from printkit.chance import Chance
from printkit.draw.colors import Paint
from printkit.draw.geometry import Contour, Rect, circle, line
from printkit.draw.items import Drawing, Role, Shape, filled, stroked
from printkit.game.codes import Digit, Symbol

_MIDDLE = -0.36


def digit_shape(digit: Digit, color: Paint, role: Role = Role.INK) -> Drawing:
    contour = {
        "triangle": Contour.through(((0.45, -0.82), (0.91, 0.02), (-0.01, 0.02)), radius=0.05),
        "square": Rect.around(0.45, _MIDDLE, width=0.74, height=0.74).contour(radius=0.06),
        "circle": circle(0.45, _MIDDLE, radius=0.41),
    }[digit]
    return Drawing(0.9, 1, (filled(color, contour, role=role),))


def symbol(name: Symbol, color: Paint) -> Drawing:
    rays = [
        line((0.4 + x * 0.16, _MIDDLE + y * 0.16), (0.4 + x * 0.3, _MIDDLE + y * 0.3)) for x in (-1, 1) for y in (-1, 1)
    ]
    contours = {
        "lozenge": [Contour.through(((0.4, -0.72), (0.67, _MIDDLE), (0.4, 0), (0.13, _MIDDLE)))],
        "pound": [
            *(line((x + 0.06, -0.69), (x - 0.06, -0.03)) for x in (0.28, 0.52)),
            *(line((0.1, y), (0.7, y)) for y in (-0.48, -0.24)),
        ],
        "slash": [line((0.6, -0.7), (0.2, -0.02))],
        "currency": [circle(0.4, _MIDDLE, 0.21), *rays],
    }[name]
    return Drawing(0.8, 1, (stroked(color, 0.095, *contours),))


def mark(passes: bool, box: Rect, color: Paint) -> Shape:
    """Draws a tick or a cross that fills the box. The shorter tick is bolder, so both take about the same ink."""
    width = min(box.width, box.height) * (0.26 if passes else 0.185)
    x, y, across, down = box.inset(width / 2)
    if passes:
        return stroked(color, width, line((x, y + down * 0.55), (x + across * 0.36, y + down), (x + across, y)))
    return stroked(color, width, line((x, y), (x + across, y + down)), line((x + across, y), (x, y + down)))


def inline_mark(passes: bool, color: Paint) -> Drawing:
    return Drawing(0.8, 1, (mark(passes, Rect.around(0.4, _MIDDLE, width=0.68, height=0.72), color),))


def stop_sign(radius: float, color: Paint) -> Drawing:
    """Draws an octagon with a bar, centered on the origin. It looks the same however it is turned over."""
    side = radius * math.tan(math.pi / 8)
    half = [(side, -radius), (radius, -side), (radius, side), (side, radius)]
    octagon = Contour.through([*half, *((-x, -y) for x, y in half)])
    return Drawing(0, 0, (filled(color, octagon, Rect.around(0, 0, radius * 1.35, radius * 0.42).contour()),))


def stairs(rising: bool, color: Paint) -> Drawing:
    heights = (0.28, 0.52, 0.76) if rising else (0.76, 0.52, 0.28)
    bars = (Rect(0.04 + step * 0.29, -height, 0.22, height).contour(0.03) for step, height in enumerate(heights))
    return Drawing(0.88, 1, (filled(color, *bars),))


def steps(count: int, rising: bool, color: Paint) -> Drawing:
    """Draws a staircase, each step one higher than the last."""
    tread = 0.4
    riser = 0.29
    edge = [(tread * (step + end), -riser * (step + 1)) for step in range(count) for end in (0, 1)]
    points = ((0.04 + (x if rising else tread * count - x), y + 0.04) for x, y in [(0, 0), *edge, (tread * count, 0)])
    return Drawing(tread * count + 0.08, 1, (filled(color, Contour.through(points, 0.02)),))


def maze(box: Rect, cell: float, color: Paint, weight: float = 0.24) -> Drawing:
    """Draws dense diagonals, the strokes that ticks and crosses are made of, so that those can't be told through it."""
    return Drawing(box.right, box.bottom, (stroked(color, cell * weight, *_maze_lines(box, cell)),), shared=True)


def _maze_lines(box: Rect, cell: float) -> list[Contour]:
    columns = max(1, round(box.width / cell))
    rows = max(1, round(box.height / cell))
    chance = Chance("maze")
    across = box.width / columns
    down = box.height / rows
    slopes = {(column, row): chance.pick((1, -1)) for row in range(rows) for column in range(columns)}
    strokes = []
    for (column, row), slope in slopes.items():
        if slopes.get((column - 1, row - slope)) == slope:
            continue
        run = 1
        while slopes.get((column + run, row + run * slope)) == slope:
            run += 1
        x = box.x + column * across
        y = box.y + (row + (slope < 0)) * down
        strokes.append(line((x, y), (x + run * across, y + run * slope * down)))
    return strokes
