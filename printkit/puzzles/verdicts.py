"""What a designer wants to know about a criteria card: what is wrong with it, and what to try."""

import itertools
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Literal

from printkit.chance import Chance
from printkit.game.cards import Catalog, CriteriaCard, Option
from printkit.game.codes import CODE_COUNT, CODES, GRID_COLUMNS, OPTION_LETTERS, Level, Table, code_name, members
from printkit.game.contradictions import doubts_about_the_words
from printkit.puzzles.evidence import LOPSIDED, NEARLY_ALL, OFTEN_ENOUGH, Evidence, Trials
from printkit.text import Progress, said, silent
from printkit.workers import pool

FindingCode = Literal["words", "duplicate", "never-the-answer", "lopsided", "tells-little", "rarely-dealt"]
_IN_WORDS: dict[FindingCode, str] = {  # the worst first
    "words": "words and rule differ",
    "duplicate": "a duplicate",
    "never-the-answer": "an option is never the answer",
    "lopsided": "lopsided",
    "tells-little": "an option tells little",
    "rarely-dealt": "hardly ever dealt",
}
NO_FINDING = "no fault found"
GIVES_AWAY = 3  # codes. With so few, no three more verifiers can each be needed
_FEW_CODES = 25  # that pass any option. Some standard cards are dealt as seldom, but fit more
_RARE = 0.025  # of how often the average card is dealt. The rarest standard cards are at about twice that
_NEIGHBORS = 3
_BORDER_PAIRS = 4
UNCOUNTED = -1
AsPrinted = Callable[[Option], str]


# Findings


@dataclass(frozen=True)
class Finding:
    code: FindingCode
    message: str


def _findings_on(card: CriteriaCard, catalog: Catalog, evidence: Evidence | None) -> tuple[Finding, ...]:
    found = [Finding("words", f"{each} Mend the words or the rule.") for each in doubts_about_the_words(card)]
    found += _duplicate(card, catalog)
    if evidence:
        found += [*_never_the_answer(card, evidence), *_lopsided(evidence)]
    found += _tells_little(card, evidence)
    if evidence:
        found += _rarely_dealt(card, evidence)
    return tuple(found)


def _severity_of(findings: Iterable[Finding]) -> int:
    """Returns a number to sort by, in which each kind of finding outweighs all milder kinds together."""
    mildest_first = list(_IN_WORDS)[::-1]
    return sum({2 ** mildest_first.index(each.code) for each in findings})


def _verdict_of(findings: Iterable[Finding]) -> str:
    return ", ".join(dict.fromkeys(_IN_WORDS[each.code] for each in findings)) or NO_FINDING


def _duplicate(card: CriteriaCard, catalog: Catalog) -> Iterator[Finding]:
    twins = (other for other in catalog.cards if other.number != card.number and set(other.tables) == set(card.tables))
    if twin := next(twins, None):
        message = f"It is card {twin.number} again ({twin.title}): their options pass the same codes."
        yield Finding("duplicate", f"{message} Ask about other digits or another value, or drop it.")


def _never_the_answer(card: CriteriaCard, evidence: Evidence) -> Iterator[Finding]:
    for letter, option, puzzles in zip(OPTION_LETTERS, card.options, evidence.puzzles):
        if puzzles or option.verification is None:  # the designer means such an option as a decoy
            continue
        passes = option.table.bit_count()
        reason = f"{passes} of the codes pass it" if passes <= GIVES_AWAY else "no valid puzzle needs it"
        message = f"Option {letter} ({option.rule}) is never the answer: {reason}."
        yield Finding("never-the-answer", f"{message} Join it to another option, or let about half of the codes pass.")


def _lopsided(evidence: Evidence) -> Iterator[Finding]:
    share = max(evidence.shares)
    if share < LOPSIDED:
        return
    letter = OPTION_LETTERS[evidence.shares.index(share)]
    advice = "Split that option, or widen the others."
    if balance := evidence.balance:
        shares = ", ".join(f"{each:.0f}%" for each in balance.shares)
        advice = f"Try {balance.new} in place of {balance.old}, which gives {shares}."
        advice += f" The card is then in {balance.dealt:.0f}% of dealt puzzles."
    yield Finding("lopsided", f"Option {letter} is the answer in {share:.0f}% of its puzzles. {advice}")


def _tells_little(card: CriteriaCard, evidence: Evidence | None) -> Iterator[Finding]:
    shares = evidence.shares if evidence else [0.0] * len(card.options)
    for letter, option, share in zip(OPTION_LETTERS, card.options, shares):
        passes = option.table.bit_count()
        if passes >= NEARLY_ALL and share < LOPSIDED:  # a lopsided card has its own advice
            message = (
                f"Option {letter} ({option.rule}) passes {passes} of the 125 codes, so it nearly always shows a tick."
            )
            yield Finding("tells-little", f"{message} Let about half of the codes pass.")


def _rarely_dealt(card: CriteriaCard, evidence: Evidence) -> Iterator[Finding]:
    fits_few_codes = reduce(or_, card.tables).bit_count() < _FEW_CODES
    if evidence.dealt < (OFTEN_ENOUGH if fits_few_codes else _RARE) * evidence.usually_dealt:
        message = (
            f"It is in {evidence.dealt:.1f}% of dealt puzzles, and the average card in {evidence.usually_dealt:.0f}%."
        )
        passes = ", ".join(str(table.bit_count()) for table in card.tables)
        advice = f"Its options pass {passes} of the 125 codes. Bring one nearer to half, which the dealer prefers."
        yield Finding("rarely-dealt", f"{message} {advice}")


# Reports


@dataclass(frozen=True)
class Neighbor:
    card: int
    rule: str
    differs: int  # in so many codes


@dataclass(frozen=True)
class OptionReport:
    rule: str
    text: str
    passes: int
    bits: float  # what one answer tells about the code, on average
    truth: str  # the truth table in hex
    grid: tuple[str, ...]  # a row for each value of the first digit: # passes
    closest: tuple[Neighbor, ...]
    verification: tuple[int, ...] | None  # the numbers of the card that it uses
    existing_verification: int | None  # a published card, or another deck's, with this truth table
    puzzles: int  # valid puzzles in which it is the answer
    shows_words: bool = False  # so its card has no formula, and only the designer can see that they agree
    passing: tuple[str, ...] = ()  # a few codes that only just pass
    failing: tuple[str, ...] = ()  # for each of those, one that is a step away
    share: float = 0  # of its card's valid puzzles, in percent
    formula: str = ""  # as its card prints it, or the words that it has instead


@dataclass(frozen=True)
class Overlap:
    options: tuple[int, int]  # counted from 1
    codes: int


@dataclass(frozen=True)
class CardReport:
    number: int
    title: str
    level: Level
    options: tuple[OptionReport, ...]
    overlaps: tuple[Overlap, ...]
    gaps: tuple[str, ...]  # the codes that pass no option
    warnings: tuple[str, ...]
    findings: tuple[Finding, ...] = ()  # the worst first
    severity: int = 0  # 0 with no findings, and higher for a worse card
    dealt: float = 0  # the percentage of dealt puzzles that have it
    partners: tuple[int, ...] = ()  # the standard cards that it goes best with
    verdict: str = ""  # the findings in a few words


def judge_cards(
    catalog: Catalog, cards: Sequence[CriteriaCard], as_printed: AsPrinted, progress: Progress = silent
) -> list[CardReport]:
    decks = {card.deck for card in cards}
    reports: list[CardReport] = []
    with pool(2) as workers:
        trials = Trials(catalog, workers)
        for card, evidence in [(card, trials.start(card)) for card in cards]:
            progress(said("progress_counting"), len(reports), len(cards))
            reports.append(report_on(card, catalog, evidence(), decks, as_printed))
    return reports


def report_on(
    card: CriteriaCard, catalog: Catalog, evidence: Evidence | None, own_decks: Collection[str], as_printed: AsPrinted
) -> CardReport:
    """Reports on a card. Without `evidence`, which is all that takes time, its puzzles are UNCOUNTED."""
    existing = _existing_numbers(catalog, own_decks)
    counts = evidence.puzzles if evidence else [UNCOUNTED] * len(card.options)
    shares = evidence.shares if evidence else [0.0] * len(card.options)
    options = tuple(
        replace(_option(option, card, catalog, existing.get(option.table), count, share), formula=as_printed(option))
        for option, count, share in zip(card.options, counts, shares)
    )
    pairs = itertools.combinations(enumerate(card.tables, 1), 2)
    findings = _findings_on(card, catalog, evidence)
    return CardReport(
        number=card.number,
        title=str(card.title),
        level=card.level,
        options=options,
        overlaps=tuple(Overlap((i, j), (one & other).bit_count()) for (i, one), (j, other) in pairs if one & other),
        gaps=tuple(code_name(code) for code in range(CODE_COUNT) if not any(each >> code & 1 for each in card.tables)),
        warnings=tuple(each for letter, report in zip(OPTION_LETTERS, options) for each in _warnings(letter, report)),
        findings=findings,
        severity=_severity_of(findings),
        verdict=_verdict_of(findings),
        dealt=round(evidence.dealt, 1) if evidence else 0,
        partners=evidence.partners if evidence else (),
    )


def _existing_numbers(catalog: Catalog, own_decks: Collection[str]) -> dict[Table, int]:
    """Returns the number of each Verification card that is published, or that another deck uses."""
    elsewhere = {option.verification for card in catalog.cards if card.deck not in own_decks for option in card.options}
    cards = (each for each in reversed(catalog.verification_cards) if each.is_short or each in elsewhere)
    return {each.rule.table: each.number for each in cards}


def _option(
    option: Option, card: CriteriaCard, catalog: Catalog, existing: int | None, puzzles: int, percent: float
) -> OptionReport:
    table = option.table
    share = table.bit_count() / CODE_COUNT
    others = {
        each.table: (other.number, each.rule)
        for other in reversed(catalog.cards)
        if other is not card
        for each in other.options
    }
    nearest = sorted(others, key=lambda each: ((each ^ table).bit_count(), others[each][0]))[:_NEIGHBORS]
    marks = "".join("#" if table >> code & 1 else "." for code in range(CODE_COUNT))
    passing, failing = zip(*_across_the_border(table))
    return OptionReport(
        rule=str(option.rule),
        text=str(option.text),
        passes=table.bit_count(),
        bits=round(-share * math.log2(share) - (1 - share) * math.log2(1 - share), 3),
        truth=f"{table:032x}",
        grid=tuple(marks[start : start + GRID_COLUMNS] for start in range(0, CODE_COUNT, GRID_COLUMNS)),
        closest=tuple(Neighbor(others[each][0], str(others[each][1]), (each ^ table).bit_count()) for each in nearest),
        verification=option.verification.numbers if option.verification else None,
        existing_verification=existing,
        puzzles=puzzles,
        shows_words=option.is_worded,
        passing=tuple(map(code_name, passing)),
        failing=tuple(map(code_name, failing)),
        share=round(percent, 1),
    )


def _across_the_border(table: Table) -> list[tuple[int, int]]:
    """Returns a few pairs of a code that passes and one that fails, which differ by one in a single digit.

    They step in as many ways as there are, so that both ends of a range show.
    """
    ways: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for place, step in zip((0, 1, 2, 0, 1, 2), (1, -1, 1, -1, 1, -1)):
        for inside in members(table):
            neighbor = tuple(digit + step * (at == place) for at, digit in enumerate(CODES[inside]))
            if neighbor in CODES and not table >> CODES.index(neighbor) & 1:
                ways.setdefault((place, step), []).append((inside, CODES.index(neighbor)))
    mixed = (Chance("border", way).shuffled(pairs) for way, pairs in ways.items())
    chosen: list[tuple[int, int]] = []
    for pair in filter(None, itertools.chain(*itertools.zip_longest(*mixed))):
        if len(chosen) < _BORDER_PAIRS and not any(set(pair) & set(other) for other in chosen):
            chosen.append(pair)
    return sorted(chosen)


def _warnings(letter: str, option: OptionReport) -> list[str]:
    name = f"Option {letter} ({option.rule})"
    found = []
    if option.passes <= GIVES_AWAY:
        found.append(
            f"{name} gives the code away: only {', '.join(map(code_name, members(int(option.truth, 16))))} can pass."
        )
    if not option.puzzles:
        found.append(f"{name} can never be the answer: no valid puzzle uses it.")
    elif option.verification is None:
        found.append(f"{name} has no Verification card, so it is never dealt as the answer.")
    return found
