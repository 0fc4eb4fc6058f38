"""What a proof found."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

_MOST_FAILURES = 500
Defense = Literal["corner", "stop-signs", "offset", "cradle-key"]


@dataclass(frozen=True)
class Failure:
    message: str
    file: str | None = None
    card: str | None = None
    proposal: str | None = None

    def __str__(self) -> str:
        where = [self.file, self.card, self.proposal and f"proposal {self.proposal}"]
        return f"{', '.join(filter(None, where))}: {self.message}"


@dataclass
class Report:
    """What a proof found. Lengths are millimeters, and each is the worst in the kit."""

    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    punch_cards: int = 0
    stacks: int = 0  # counting every copy of every card
    verification_cards: int = 0
    lookups: int = 0
    puzzles: int = 0
    joints: int = 0
    tolerance: float | None = None  # each punch card may slip this far: still one hole, and the whole mark
    clearance: float | None = None  # each may slip this far: nothing of another mark
    thinnest_web: float | None = None
    upside_down: float | None = None  # the largest share of a mark that an upside-down card shows
    mirrored: float | None = None  # the same, for a stack that lies face up under a card that lies face down
    defenses: list[Defense] = field(default_factory=list)  # against a stack that lies wrong
    is_model: bool = False  # the punch cards are a model of a bought box's, not files
    trimmed_sheets: int = 0
    registration_margin: float | None = None  # by which the machine may miss, if the stack is then squared exactly
    page_tables: int = 0  # the truth tables of play.html that were compared with the printed marks
    longest_strip: float | None = None  # of the thin ones on a punch card, beside an opening

    @property
    def ok(self) -> bool:
        return not self.failures

    @property
    def proven(self) -> bool:
        """Tells whether the kit is sound and has cards to stack, which `--only` can leave it without."""
        return self.ok and self.lookups > 0

    def fail(self, message: str, file: str | None = None, card: str | None = None, proposal: str | None = None) -> None:
        failure = Failure(message, file, card, proposal)
        if len(self.failures) < _MOST_FAILURES and failure not in self.failures:
            self.failures.append(failure)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def add(self, other: "Report") -> None:
        """Takes in what another part of the proof found. Counts add up, and of each measure the worse stays."""
        for failure in other.failures:
            self.fail(failure.message, failure.file, failure.card, failure.proposal)
        for text in other.notes:
            self.note(text)
        self.defenses += other.defenses
        self.is_model |= other.is_model
        self.punch_cards += other.punch_cards
        self.stacks += other.stacks
        self.verification_cards += other.verification_cards
        self.lookups += other.lookups
        self.puzzles += other.puzzles
        self.joints += other.joints
        self.page_tables += other.page_tables
        self.trimmed_sheets += other.trimmed_sheets
        self.tolerance = least(self.tolerance, other.tolerance)
        self.clearance = least(self.clearance, other.clearance)
        self.thinnest_web = least(self.thinnest_web, other.thinnest_web)
        self.registration_margin = least(self.registration_margin, other.registration_margin)
        self.longest_strip = most(self.longest_strip, other.longest_strip)
        self.upside_down = most(self.upside_down, other.upside_down)
        self.mirrored = most(self.mirrored, other.mirrored)

    def as_json(self) -> dict[str, Any]:
        return {"ok": self.ok, "proven": self.proven, **asdict(self)}


def least(*measures: float | None) -> float | None:
    """Returns the smallest of those that were taken, to a micrometer."""
    return min((round(each, 3) for each in measures if each is not None), default=None)


def most(*measures: float | None) -> float | None:
    return max((round(each, 3) for each in measures if each is not None), default=None)


class Unreadable(Exception):
    """A file is missing, or too damaged to look into."""

    def __init__(self, file: str, reason: str) -> None:
        super().__init__(file, reason)
        self.failure = Failure(f"{reason}. Build the kit again.", file)


class ProofError(Exception):
    """The new kit failed its proof, so the folder was left as it was."""

    def __init__(self, report: Report) -> None:
        super().__init__("\n".join(map(str, report.failures)))
        self.report = report
