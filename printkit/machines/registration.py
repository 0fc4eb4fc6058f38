"""The ways in which a cutter finds a printed sheet, each with its marks, its steps and its checks."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from printkit.box.manifest import Trim
from printkit.config.layout import JIG_FRAME, Layout
from printkit.config.settings import RegistrationName
from printkit.config.values import MARK_ROOM, STRIP, title_of
from printkit.draw.colors import BLACK
from printkit.draw.geometry import Contour, Point, Rect, circle, line
from printkit.draw.items import Item, filled, stroked
from printkit.machines.steps import SCISSORS, Step
from printkit.text import Text, all_of_these, joined, measured, said

_TARGET_RADIUS = 2.0
_CROSS_ARM = 2.7  # of the cross, from its center
_TARGET_LINE = 0.2
_TARGET_ROOM = 7.0  # around a target
_ANCHOR = 1.5
_CORNER_ARM = 20.0
_CORNER_LINE = 0.5
_SQUARE = 5.0
_LEAST_INSET = 10.0
_RIM = 13.0  # a mat is this much longer than its bed
_INWARD = ((1, 1), (-1, 1), (1, -1), (-1, -1))
_CRICUT_LIMITS = {"Letter": (188.9, 252.4), "A4": (182.8, 269.7)}  # of what it prints, with the corners
_CRICUT_CORNER = 25.4  # which its marks take


class Division(NamedTuple):
    """One way to share a page between the parts and the strip with the ruler."""

    room: Rect
    strip: Rect
    strip_turn: int


@dataclass(frozen=True)
class Landmarks:
    """The marks that a machine needs on a page, and the room that they leave for cards."""

    divisions: tuple[Division, ...]
    marks: tuple[Point, ...] = ()
    art: tuple[Item, ...] = ()
    targets: tuple[Contour, ...] = ()  # for the cut file, and not to be cut


class Registration(ABC):
    measures_the_scale: ClassVar[bool] = False  # it finds three marks or more with its own axes, errors and all
    has_targets: ClassVar[bool] = False  # in its cut files, in a color of their own
    is_a_service: ClassVar[bool] = False  # somebody else runs the machine

    @abstractmethod
    def landmarks(self, layout: Layout, printable: Rect) -> Landmarks:
        """Returns the marks for a page, of which the printer reaches `printable`."""

    @abstractmethod
    def steps(self, layout: Layout, trim: Trim) -> list[Text]:
        """Returns what to do at the machine for every sheet alike, with the values to type in."""

    def reach(self, layout: Layout) -> Rect:
        """Returns what the machine can cut of a page."""
        return _page_on_the_bed(layout, 2 * layout.cutter.margin)

    def frame(self, layout: Layout) -> Rect | None:
        """Returns the opening to cut in scrap, if the sheets are held in a jig."""
        return None

    def jig_steps(self, layout: Layout) -> list[Step]:
        """Returns how to set that jig up."""
        return []

    def anchors(self, layout: Layout) -> tuple[Contour, ...]:
        """Returns the cuts in the waste that give every file the same bounds, if the software needs those."""
        return ()


def _page_on_the_bed(layout: Layout, spare: float) -> Rect:
    """Returns the part of a page, from its top left corner, that fits the bed with this much to spare each way."""
    width, height = layout.paper_size
    bed = sorted((side - spare for side in layout.bed), reverse=width > height)
    return Rect(0, 0, min(width, bed[0]), min(height, bed[1]))


def _between_corners(box: Rect, corner: float) -> tuple[Division, ...]:
    """Returns a tall room and a wide one. The strip takes a band that the corners leave beside each."""
    inner = box.inset(corner + 1)
    return (
        Division(box.inset(corner, 0), inner._replace(x=box.right - STRIP - 1, width=STRIP), strip_turn=270),
        Division(box.inset(0, corner), inner._replace(y=box.bottom - STRIP - 1, height=STRIP), strip_turn=0),
    )


def both_units(length: float) -> Text:
    return joined((measured(length, pattern="0.00"), " (", measured(length / 25.4, "length-inch", "0.000"), ")"), "")


# Two targets at far corners, which LightBurn aligns to and a jig is checked by


def _where_the_targets_are(trim: Trim) -> Text:
    """Gives their places to half a millimeter, which is what a ruler tells."""
    points = all_of_these(said("targets_point", x=round(2 * x) / 2, y=round(2 * y) / 2) for x, y in trim.marks)
    return said("targets_where", points=points)


class Targets(Registration):
    has_targets = True

    def landmarks(self, layout: Layout, printable: Rect) -> Landmarks:
        """Gives a round target a band across the top of the page, and ends the strip with a square one."""
        head, rest = printable.within(self.reach(layout)).split_top(_TARGET_ROOM)
        room, foot = rest.split_top(rest.height - _TARGET_ROOM)
        centers = ((head.x + _TARGET_ROOM / 2, head.center[1]), (foot.right - _TARGET_ROOM / 2, foot.center[1]))
        marks = tuple((round(x, 2), round(y, 2)) for x, y in centers)
        side = 2 * _TARGET_RADIUS
        shapes = (circle(*marks[0], _TARGET_RADIUS), Rect.around(*marks[1], side, side).contour())
        crosses = []
        for x, y in marks:
            crosses += [line((x - _CROSS_ARM, y), (x + _CROSS_ARM, y)), line((x, y - _CROSS_ARM), (x, y + _CROSS_ARM))]
        strip = Rect(foot.x, foot.bottom - STRIP, foot.width - _TARGET_ROOM - 3, STRIP)
        return Landmarks((Division(room, strip, 0),), marks, (stroked(BLACK, _TARGET_LINE, *shapes, *crosses),), shapes)

    def steps(self, layout: Layout, trim: Trim) -> list[Text]:
        return [
            said("targets_import"),
            said("targets_lay", where=_where_the_targets_are(trim)),
            said("targets_set"),
            said("targets_align"),
        ]


class Service(Targets):
    """A cutting service gets the printed sheets, and places them in its own way."""

    is_a_service = True

    def steps(self, layout: Layout, trim: Trim) -> list[Text]:
        return [
            said("service_ask"),
            said("service_send"),
            said("service_side", where=_where_the_targets_are(trim)),
        ]


# A jig, which holds each sheet in one place for a cutter that can't find marks


class Jig(Targets):
    def reach(self, layout: Layout) -> Rect:
        return _page_on_the_bed(layout, max(2 * layout.cutter.margin, JIG_FRAME))

    def frame(self, layout: Layout) -> Rect:
        return self.reach(layout)

    def jig_steps(self, layout: Layout) -> list[Step]:
        opening = self.frame(layout.to_trim)
        width, height = layout.to_trim.paper_size
        too_short = {"jig_right": opening.width < width, "jig_bottom": opening.height < height}
        in_the_way = all_of_these(said(side) for side, is_short in too_short.items() if is_short)
        steps = [
            Step(said("jig_stays")),
            Step(said("jig_tape"), (said("tool_tape"),)),
            Step(self._placing()),
            Step(said("jig_cut")),
        ]
        if in_the_way:
            steps.append(Step(said("jig_snip", sides=in_the_way), (SCISSORS,)))
        return steps

    def _placing(self) -> Text:
        return said("jig_place", frame=measured(JIG_FRAME))

    def _loading(self) -> Text:
        return said("jig_load")

    def steps(self, layout: Layout, trim: Trim) -> list[Text]:
        return [
            self._loading(),
            said("jig_push"),
            said("jig_point", where=_where_the_targets_are(trim)),
        ]


class BoundedJig(Jig):
    """Some software ignores the page, and places a job by its bounds. So every file gets the bounds of the jig."""

    def anchors(self, layout: Layout) -> tuple[Contour, ...]:
        right, bottom = self.frame(layout).size
        return (
            Contour.through(((0, 0), (_ANCHOR, 0), (0, _ANCHOR))),
            Contour.through(((right, bottom), (right - _ANCHOR, bottom), (right, bottom - _ANCHOR))),
        )

    def _loading(self) -> Text:
        return said("inkcut_load")


class InkcutJig(BoundedJig):
    def _placing(self) -> Text:
        return said("inkcut_place", frame=measured(JIG_FRAME))


# A Silhouette's marks at the corners


def _bracket(corner: Point, across: int, down: int) -> Contour:
    """Returns an L whose arms run from a corner, rightward and downward where `across` and `down` are 1."""
    half = _CORNER_LINE / 2
    steps = (
        (-half, -half),
        (_CORNER_ARM, -half),
        (_CORNER_ARM, half),
        (half, half),
        (half, _CORNER_ARM),
        (-half, _CORNER_ARM),
    )
    return Contour.through((corner[0] + across * right, corner[1] + down * below) for right, below in steps)


class Pattern(NamedTuple):
    """One of the sets of marks that these machines know."""

    corners: int  # of the top left, top right, bottom left and bottom right corners, in that order
    has_square: bool  # in place of the first L


SQUARE_AND_TWO_CORNERS = Pattern(corners=3, has_square=True)
FOUR_CORNERS = Pattern(corners=4, has_square=False)


@dataclass(frozen=True)
class Corners(Registration):
    pattern: Pattern
    software_steps: Callable[[Layout, Pattern, Rect], list[Text]]  # given the box that the marks span

    measures_the_scale = True

    def landmarks(self, layout: Layout, printable: Rect) -> Landmarks:
        page = Rect(0, 0, *layout.paper_size)
        margin = max(printable.x, printable.y, page.right - printable.right, page.bottom - printable.bottom)
        on_the_mat = _page_on_the_bed(layout, layout.cutter.margin)
        box = page.inset(max(_LEAST_INSET, math.ceil(margin + _CORNER_LINE))).within(on_the_mat)
        corners = (box.x, box.y), (box.right, box.y), (box.x, box.bottom), (box.right, box.bottom)
        marks = corners[: self.pattern.corners]
        shapes = [_bracket(mark, *inward) for mark, inward in zip(marks, _INWARD)]
        if self.pattern.has_square:
            shapes[0] = Rect(box.x, box.y, _SQUARE, _SQUARE).contour()
        reach = self.reach(layout)
        divisions = (each._replace(room=each.room.within(reach)) for each in _between_corners(box, _CORNER_ARM))
        return Landmarks(tuple(divisions), marks, (filled(BLACK, *shapes),))

    def steps(self, layout: Layout, trim: Trim) -> list[Text]:
        (left, top), (right, _), (_, bottom) = trim.marks[:3]
        is_too_long = max(layout.paper_size) > max(layout.bed) + _RIM
        placing = said("mat_square" if self.pattern.has_square else "mat_name")
        return [
            *self.software_steps(layout, self.pattern, Rect(left, top, right - left, bottom - top)),
            joined((placing, said("mat_overhang") if is_too_long else "", said("mat_cut"))),
        ]


def _in_silhouette_studio(layout: Layout, pattern: Pattern, marks: Rect) -> list[Text]:
    width, height = layout.paper_size
    lengths = {"left": marks.x, "top": marks.y, "right": width - marks.right, "bottom": height - marks.bottom}
    insets = {side: both_units(length) for side, length in lengths.items()}
    shape = {"length": both_units(_CORNER_ARM), "thickness": both_units(_CORNER_LINE)}
    are_alike = len(set(insets.values())) == 1
    return [
        said("studio_no_print"),
        said("studio_square" if pattern.has_square else "studio_corners", paper=title_of(layout.paper)),
        said("studio_inset", **shape, inset=insets["left"]) if are_alike else said("studio_insets", **shape, **insets),
        said("studio_import"),
    ]


def _in_inkscape(layout: Layout, pattern: Pattern, marks: Rect) -> list[Text]:
    values = {name: float(value) for name, value in zip(("left", "top", "width", "height"), marks)}
    return [
        said("inkscape_open"),
        joined((said("inkscape_regmarks"), said("inkscape_four_off" if pattern.has_square else "inkscape_four_on"))),
        said("inkscape_values", **values),
        joined((said("inkscape_mat"), said("inkscape_cameo") if pattern.has_square else "")),
    ]


# A Cricut's image, which its software prints with marks of its own


class WholeImage(Registration):
    measures_the_scale = True

    def landmarks(self, layout: Layout, printable: Rect) -> Landmarks:
        width, height = layout.paper_size
        limit = sorted(_CRICUT_LIMITS.get(title_of(layout.paper), _CRICUT_LIMITS["A4"]), reverse=width > height)
        divisions = _between_corners(
            Rect.around(*printable.center, *limit).inset(0.2).within(printable), _CRICUT_CORNER
        )
        spare = MARK_ROOM + layout.printer.bleed  # the image has neither crop marks nor bleed
        return Landmarks(tuple(each._replace(room=each.room.inset(-spare)) for each in divisions))

    def steps(self, layout: Layout, trim: Trim) -> list[Text]:
        return [
            said("cricut_upload"),
            said("cricut_size", paper=title_of(layout.paper)),
            said("cricut_print"),
        ]


REGISTRATIONS: dict[RegistrationName, Registration] = {
    "jig": Jig(),
    "bounded-jig": BoundedJig(),
    "anchored-jig": InkcutJig(),
    "targets": Targets(),
    "service": Service(),
    "corners": Corners(SQUARE_AND_TWO_CORNERS, _in_silhouette_studio),
    "four-corners": Corners(FOUR_CORNERS, _in_silhouette_studio),
    "regmarks": Corners(SQUARE_AND_TWO_CORNERS, _in_inkscape),
    "four-regmarks": Corners(FOUR_CORNERS, _in_inkscape),
    "image": WholeImage(),
}


def registration_of(layout: Layout) -> Registration:
    return REGISTRATIONS[layout.profile.registration]
