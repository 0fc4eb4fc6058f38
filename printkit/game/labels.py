"""What a piece is meant to be, and what it takes to make. Both travel with its drawing, and end up in the manifest."""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict

from printkit.game.codes import Digit, Level, Mode, Symbol

Axes = Literal["xy", "xz", "yz"]
Side = Literal["grid", "back"]
Guard = Literal["stop-signs", "corner", "key"]  # a card with the corner has the stop signs too
# The sheets lie in one another and are stapled in their fold, or each is folded on its own and stapled at its edges.
Binding = Literal["saddle", "pouch"]
Vector = tuple[float, float, float]


class Kind(StrEnum):
    """The proof looks into these kinds of piece. Any other piece has the name of its part as its kind."""

    PUNCH = "punch"
    VERIFICATION = "verification"
    PROOF = "proof"
    CRITERIA = "criteria"
    ANSWERS = "answers"
    TRAY = "tray"
    CRADLE = "cradle"
    CARD_BOX = "card-box"


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Pose(Record):
    """Where a flat piece stands once assembled: the axes that its x and y run along, and its corner."""

    axes: Axes
    origin: Vector


class Label(Record):
    kind: str
    digit: Digit | None = None
    value: int | None = None
    side: Side | None = None
    numbers: tuple[int, ...] | None = None
    number: int | None = None
    piece: str | None = None
    pose: Pose | None = None
    pockets: tuple[Vector, ...] | None = None  # a point in each space that holds cards
    guard: Guard | None = None  # against a wrong way of stacking
    letters: str | None = None  # on both sides of a card, which show that they belong together

    @property
    def name(self) -> str:
        """Returns a name such as triangle-1, which `reprint` takes, or such as tray-wall."""
        if self.digit:
            return f"{self.digit}-{self.value}"
        return f"{self.kind} {self.piece or ''}".strip().replace(" ", "-")


class PuzzleLabel(Record):
    id: str
    level: Level
    mode: Mode
    cards: tuple[int | tuple[int, ...], ...]
    symbol: Symbol
    numbers: tuple[int, ...]
    number: int = 0  # as its booklet prints it
    booklet: str = ""  # that booklet's name, if it has one


class Handwork(Record):
    """What a printed page or file takes to become pieces."""

    sheets: int = 0  # none for backs, which go on their fronts
    pieces: int = 0  # to cut out
    cuts: int = 0  # along a rule. One that two pieces share counts once
    snips: int = 0  # short cuts, as at a corner or a tab
    openings: int = 0  # for a knife
    creases: int = 0  # to score and fold
    folded: int = 0  # cards to fold and glue

    def __add__(self, other: "Handwork") -> "Handwork":
        return Handwork(**{name: count + getattr(other, name) for name, count in self})
