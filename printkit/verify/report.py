"""What a proof found."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields, replace
from functools import partial
from typing import Any, Literal

from printkit.parallel import Result, meanwhile, spread

_MOST_FAILURES = 500
_SHARES = ("upside_down", "mirrored")  # of which the most is the worst
Defense = Literal["stop-signs", "offset", "cradle-key"]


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
    """Lengths are millimeters, and each is the worst in the kit."""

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
    mirrored: float | None = None  # likewise for a stack that lies face up under a card that lies face down
    defenses: list[Defense] = field(default_factory=list)  # against that stack, which the rows' places can't stop
    is_model: bool = False  # the punch cards are a model of a bought box's, not files
    trimmed_sheets: int = 0
    registration_margin: float | None = None  # by which the machine may miss, if the stack is then squared exactly

    @property
    def ok(self) -> bool:
        return not self.failures

    @property
    def proven(self) -> bool:
        """False too for a sound folder that lacks the cards to stack, as `--only` can leave."""
        return self.ok and self.lookups > 0

    def fail(self, message: str, file: str | None = None, card: str | None = None, proposal: str | None = None) -> None:
        failure = Failure(message, file, card, proposal)
        if len(self.failures) < _MOST_FAILURES and failure not in self.failures:
            self.failures.append(failure)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def apart(self, work: Callable[[], Result]) -> tuple[Result, "Report"]:
        """Does some of the proof, perhaps in another process, and keeps what it finds for `absorb`."""
        before = dict(vars(self))
        vars(self).update(vars(Report(is_model=self.is_model)))
        try:
            return work(), replace(self)
        finally:
            vars(self).update(before)

    def absorb(self, outcome: tuple[Result, "Report"]) -> Result:
        result, other = outcome
        for failure in other.failures:
            self.fail(failure.message, failure.file, failure.card, failure.proposal)
        for text in other.notes:
            self.note(text)
        self.defenses += other.defenses
        for each in fields(self):
            known = getattr(self, each.name)
            found = getattr(other, each.name)
            if each.type is int:
                setattr(self, each.name, known + found)
            elif each.default is None and found is not None:
                worst = max if each.name in _SHARES else min
                setattr(self, each.name, found if known is None else worst(known, found))
        return result

    def spread(
        self, jobs: Iterable[Callable[[], Result]], on_done: Callable[[int], None] = lambda done: None
    ) -> list[Result]:
        return [self.absorb(each) for each in spread([partial(self.apart, job) for job in jobs], on_done)]

    @contextmanager
    def meanwhile(self, work: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
        """What it finds counts only once its result is asked for."""
        with meanwhile(partial(self.apart, work)) as outcome:
            yield lambda: self.absorb(outcome())

    def as_json(self) -> dict[str, Any]:
        return {"ok": self.ok, "proven": self.proven, **asdict(self)}


def least(known: float | None, found: float) -> float:
    return round(found if known is None else min(known, found), 3)


class Unreadable(Exception):
    """A file is missing, or too damaged to look into."""

    def __init__(self, file: str, reason: str) -> None:
        super().__init__(reason)
        self.failure = Failure(f"{reason}. Build the kit again.", file)


class ProofError(Exception):
    """The new kit failed its proof, so the folder was left as it was."""

    def __init__(self, report: Report) -> None:
        super().__init__("\n".join(map(str, report.failures)))
        self.report = report
