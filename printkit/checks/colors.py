"""Checks that the colors can be seen."""

from collections.abc import Sequence

from printkit.drawing.colors import Paint, contrast, distance, lightness
from printkit.drawing.inks import InkOnGround, inks_of
from printkit.errors import Cause, Place, Problem, place_of
from printkit.layout.inspection import Inspection
from printkit.layout.project import Project
from printkit.sheets.workbench import Artwork

_DECORATION = ("tint", "line", "pattern")  # meant to be faint
_LEAST_CONTRAST = {False: (1.5, 3.0), True: (1.2, 1.6)}  # to see, and to read with ease; by whether it is solid
_OTHER_HUE = 0.35


def check_colors(inspection: Inspection) -> None:
    layout = inspection.layout
    section = layout.palette_name
    for name, most in (("tick", 0.42), ("cross", 0.42), ("cut", 0.3), ("ink", 0.6), ("pattern", 0.7)):
        inspection.need(
            lightness(getattr(layout.palette, name)) <= most,
            f"{section}.{name} is too light to see on white.",
            "Pick a darker color.",
            f"{section}.{name}",
        )


def has_own_colors(project: Project) -> bool:
    """The built-in palettes are judged once, by the tests."""
    palette = project.layout.palette
    is_changed = any(color != type(palette).model_fields[name].default for name, color in palette)
    return is_changed or any(card.marks.color for card in project.catalog.cards)


def judge_inks(drawn: Sequence[Artwork]) -> tuple[list[Problem], list[Problem]]:
    """What can't be seen on what it is drawn on, and what is hard to read. One problem for each color to blame."""
    pages = [page.drawing for artwork in drawn for printout in artwork.printouts for page in printout.pages]
    worst: dict[str, Problem] = {}
    for pair in sorted(inks_of(pages), key=lambda pair: contrast(pair.ink, pair.ground)):
        if code := _verdict(pair):
            culprit = next((each for each in pair[1::-1] if _is_typed(place_of(each))), pair.ink)
            if code is Cause.INVISIBLE and worst.get(_name(culprit), Problem("")).code is Cause.HARD_TO_READ:
                del worst[_name(culprit)]
            worst.setdefault(_name(culprit), _problem(pair, code, place_of(culprit)))
    invisible = [each for each in worst.values() if each.code is Cause.INVISIBLE]
    return invisible, [each for each in worst.values() if each.code is Cause.HARD_TO_READ]


def _verdict(pair: InkOnGround) -> Cause | None:
    if isinstance(pair.ink, Paint):
        if pair.ink.setting.partition(".")[2] in _DECORATION:
            return None
    elif pair.is_solid or not isinstance(pair.ground, Paint):  # a blank, or a shade that is made to be seen
        return None
    to_see, to_read = _LEAST_CONTRAST[pair.is_solid]
    found = contrast(pair.ink, pair.ground)
    if found < to_see and not (pair.is_solid and distance(pair.ink, pair.ground) > _OTHER_HUE):
        return Cause.INVISIBLE
    return Cause.HARD_TO_READ if found < to_read else None


def _is_typed(place: Place | None) -> bool:
    return place is not None and not place.bundled


def _name(color: object) -> str:
    return f"{color.setting} ({color})" if isinstance(color, Paint) else "white"


def _problem(pair: InkOnGround, code: Cause, place: Place | None) -> Problem:
    how = "can't be seen" if code is Cause.INVISIBLE else "is hard to read"
    in_gray = " once it is printed in gray" if distance(pair.ink, pair.ground) > _OTHER_HUE else ""
    message = f"{_name(pair.ink)} is drawn on {_name(pair.ground)}, where it {how}{in_gray}."
    return Problem(message, "Make one of them darker, or the other lighter.", place, code=code)
