"""Whether each ink can be seen on its ground."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.art.toolkit import DECK_COLOR
from printkit.box.project import Inspection, Project
from printkit.draw.colors import WHITE, Paint, contrast, distance, lightness
from printkit.draw.geometry import IDENTITY, Contour, Matrix, Point, Rect
from printkit.draw.items import Drawing, Lettering, Put, Shape
from printkit.errors import Cause, Location, Problem, is_the_users
from printkit.sheets.workbench import Artwork

_LEAST_GROUND = 3.0  # nothing is drawn on a smaller fill
_DECORATION = ("tint", "line", "pattern")  # meant to be faint
_CONTRAST_OF_LINES = (1.5, 3.0)  # the least to see them, and to read them with ease
_CONTRAST_OF_SOLIDS = (1.2, 1.6)
_LIGHTEST = {"tick": 0.42, "cross": 0.42, "cut": 0.3, "ink": 0.6, "pattern": 0.7}
_OTHER_HUE = 0.35


class InkOnGround(NamedTuple):
    ink: Paint
    ground: Paint
    is_solid: bool  # a filled shape, which shows by its hue too; not text or a line


def _inks_of(drawings: list[Drawing]) -> list[InkOnGround]:
    walk = _Walk()
    for drawing in drawings:
        walk.visit(drawing, IDENTITY, [], WHITE)
    return list(walk.found)


class _Walk:
    def __init__(self) -> None:
        self.found: dict[InkOnGround, None] = {}  # a set that keeps its order
        self.visited: set[tuple[Drawing, Paint]] = set()

    def visit(self, drawing: Drawing, matrix: Matrix, fills: list[tuple[Rect, Paint]], paper: Paint) -> None:
        def ground_at(point: Point) -> Paint:
            x, y = matrix.apply(*point)
            below = (fill for box, fill in reversed(fills) if box.x < x < box.right and box.y < y < box.bottom)
            return next(below, paper)

        for item in drawing.items:
            if isinstance(item, Lettering):
                self.note(item.color, ground_at((item.x + item.size / 4, item.y - item.size / 3)), is_solid=False)
            elif isinstance(item, Shape) and item.contours:
                box = _bounds(item.contours[0])
                self.note(item.stroke, ground_at(item.contours[0].corners[0][:2]), is_solid=False)
                self.note(item.fill, ground_at(box.center), is_solid=True)
                if item.fill and min(box.size) * matrix.scale > _LEAST_GROUND:
                    fills.append((box.transformed(matrix), item.fill))
            elif not isinstance(item, Put) or item.drawing.is_illustration:
                continue
            elif item.drawing.shared:
                self.visit_once(item.drawing, ground_at((item.matrix.x, item.matrix.y)))
            else:
                self.visit(item.drawing, matrix.after(item.matrix), fills, paper)

    def visit_once(self, drawing: Drawing, ground: Paint) -> None:
        if (drawing, ground) not in self.visited:
            self.visited.add((drawing, ground))
            self.visit(drawing, IDENTITY, [], ground)

    def note(self, ink: Paint | None, ground: Paint, is_solid: bool) -> None:
        if ink:
            self.found[InkOnGround(ink, ground, is_solid)] = None


def _bounds(contour: Contour) -> Rect:
    xs, ys, _ = zip(*contour.corners)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def check_colors(inspection: Inspection) -> None:
    layout = inspection.layout
    section = layout.palette_name
    for name, most in _LIGHTEST.items():
        inspection.need(
            lightness(getattr(layout.palette, name)) <= most,
            f"{section}.{name} is too light to see on white.",
            "Pick a darker color.",
            f"{section}.{name}",
        )


def has_own_colors(project: Project) -> bool:
    """Tells whether the user chose any color. The built-in palettes are judged once, by the tests."""
    palette = project.layout.palette
    is_changed = any(color != type(palette).model_fields[name].default for name, color in palette)
    return is_changed or any(card.marks.color for card in project.catalog.cards)


def judge_inks(drawn: Sequence[Artwork], project: Project) -> tuple[list[Problem], list[Problem]]:
    """Finds the inks that can't be seen on their ground, and those that are hard to read.

    There is one problem for each color to blame.
    """
    pages = [page.drawing for artwork in drawn for printout in artwork.printouts for page in printout.pages]
    worst: dict[Paint, Problem] = {}
    for pair in sorted(_inks_of(pages), key=lambda pair: contrast(pair.ink.rgb, pair.ground.rgb)):
        code = _verdict(pair)
        culprit = pair.ground if is_the_users(_place(pair.ground, project)) else pair.ink
        is_worse = culprit in worst and worst[culprit].code is Cause.HARD_TO_READ and code is Cause.INVISIBLE
        if code and (culprit not in worst or is_worse):
            worst[culprit] = _problem(pair, code, culprit, project)
    invisible = [each for each in worst.values() if each.code is Cause.INVISIBLE]
    return invisible, [each for each in worst.values() if each.code is Cause.HARD_TO_READ]


def _verdict(pair: InkOnGround) -> Cause | None:
    if pair.ink.name in _DECORATION:
        return None
    if not pair.ink.name and (pair.is_solid or not pair.ground.name):  # a blank, or a shade that is made to be seen
        return None
    to_see, to_read = _CONTRAST_OF_SOLIDS if pair.is_solid else _CONTRAST_OF_LINES
    found = contrast(pair.ink.rgb, pair.ground.rgb)
    if found < to_see and not (pair.is_solid and _differ_in_hue(pair)):
        return Cause.INVISIBLE
    return Cause.HARD_TO_READ if found < to_read else None


def _differ_in_hue(pair: InkOnGround) -> bool:
    return distance(pair.ink.rgb, pair.ground.rgb) > _OTHER_HUE


def _place(paint: Paint, project: Project) -> Location | None:
    if paint.name == DECK_COLOR:
        return next(card.marks.color.place for card in project.catalog.cards if card.marks.color.text == paint.rgb)
    return project.places.of_value(project.layout.palette_name, paint.name)


def _name(paint: Paint, project: Project) -> str:
    if not paint.name:
        return "white"
    setting = paint.name if paint.name == DECK_COLOR else f"{project.layout.palette_name}.{paint.name}"
    return f"{setting} ({paint.rgb})"


def _problem(pair: InkOnGround, code: Cause, culprit: Paint, project: Project) -> Problem:
    how = "can't be seen" if code is Cause.INVISIBLE else "is hard to read"
    in_gray = " once it is printed in gray" if _differ_in_hue(pair) else ""
    message = f"{_name(pair.ink, project)} is drawn on {_name(pair.ground, project)}, where it {how}{in_gray}."
    return Problem(message, "Make one of them darker, or the other lighter.", _place(culprit, project), code=code)
