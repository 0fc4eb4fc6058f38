"""This module holds drawings with what the manifest says of them: first loose, then placed on a sheet."""

from dataclasses import dataclass, field

from printkit.drawing.contour import Box, Contour, Point
from printkit.drawing.items import Drawing, Role
from printkit.game.labels import Label, PuzzleLabel


@dataclass(frozen=True, eq=False)
class Piece:
    drawing: Drawing
    label: Label | PuzzleLabel | None = None  # None for what is no part of the game
    back: Drawing | None = None
    fields: dict[str, Box] = field(default_factory=dict)  # where text stands that the proof reads
    whole_row: bool = False  # in a flow: nothing stands beside it
    radius: float = 0  # of its corners, where a machine cuts it and it has no outline of its own
    back_is_optional: bool = False
    new_page: bool = False
    is_cover: bool = False  # in a flow: its page has no footer
    is_spare: bool = False  # printed only where it costs no sheet
    keeps_next: bool = False  # in a flow: it never ends a page, as a title mustn't


@dataclass(frozen=True)
class Placed:
    label: Label | PuzzleLabel | None
    box: Box
    turn: int = 0
    fields: dict[str, Box] = field(default_factory=dict)


@dataclass(frozen=True)
class Page:
    drawing: Drawing
    placed: tuple[Placed, ...] = ()
    ruler: Box | None = None
    trim: Box | None = None
    bleed: float = 0
    is_back: bool = False
    openings: int = 0  # to cut with a knife
    lines: frozenset[Role] = frozenset()  # the kinds of line that its pieces have, to cut or to fold along
    trimming: "Trimming | None" = None


@dataclass(frozen=True)
class Cut:
    """A cut is a glyph or a closed line for the cutter, and belongs to one of the sheet's parts."""

    contours: tuple[Contour, ...]
    part: int


@dataclass(frozen=True)
class CutSheet:
    """A cut sheet has its kerf applied, and each role's cuts in the order to make them."""

    size: tuple[float, float]
    cuts: dict[Role, list[Cut]]
    placed: tuple[Placed, ...]
    cut_length: float
    used: float


@dataclass(frozen=True)
class Relief:
    """A relief says how a 3D printer builds up the flat parts of a sheet."""

    thickness: float
    layer: float
    spread: float  # of the first layer, past each of its edges
    density: float  # in g/cm³

    @property
    def label_depth(self) -> float:
        """Returns how deep labels are sunk: one layer, or two where that leaves most of the part below."""
        return 2 * self.layer if self.thickness >= 6 * self.layer else self.layer

    def grams(self, sheet: CutSheet) -> float:
        outlines = sum(abs(cut.contours[0].signed_area) for cut in sheet.cuts[Role.OUTLINE])
        holes = sum(abs(cut.contours[0].signed_area) for cut in sheet.cuts[Role.HOLE])
        return (outlines - holes) * self.thickness * self.density / 1000


@dataclass(frozen=True)
class Trimming:
    """A trimming says how a machine cuts a printed page, in millimeters of the paper as it leaves the printer."""

    sheet: CutSheet
    marks: tuple[Point, ...]  # the centers of the targets, or the corners of the marks
    image: Drawing | None = None  # for a machine whose own software prints: the page, and transparent where it cuts
