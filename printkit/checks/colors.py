"""This module checks that the colors can be seen."""

from collections.abc import Sequence

from printkit.design.style.deck_art import DECK_COLOR
from printkit.drawing.colors import Paint, contrast, distance, lightness
from printkit.drawing.inks import InkOnGround, inks_of
from printkit.errors import Cause, Place, Problem, is_the_users
from printkit.layout.inspection import Inspection
from printkit.layout.project import Project
from printkit.sheets.workbench import Artwork

_DECORATION = ("tint", "line", "pattern")  # meant to be faint
_CONTRAST_OF_LINES = (1.5, 3.0)  # the least to see them, and to read them with ease
_CONTRAST_OF_SOLIDS = (1.2, 1.6)
_LIGHTEST = {"tick": 0.42, "cross": 0.42, "cut": 0.3, "ink": 0.6, "pattern": 0.7}
_OTHER_HUE = 0.35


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
    for pair in sorted(inks_of(pages), key=lambda pair: contrast(pair.ink.rgb, pair.ground.rgb)):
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


def _place(paint: Paint, project: Project) -> Place | None:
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
