"""This module says what is wrong with a card, and what to try."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Literal

from printkit.game.cards import Catalog, CriteriaCard
from printkit.game.codes import OPTION_LETTERS
from printkit.game.contradictions import doubts_about_the_words
from printkit.puzzles.verdict.evidence import LOPSIDED, NEARLY_ALL, OFTEN_ENOUGH, Evidence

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
_RARE = 0.05  # of how often the average card is dealt


@dataclass(frozen=True)
class Finding:
    code: FindingCode
    message: str


def findings_on(card: CriteriaCard, catalog: Catalog, evidence: Evidence | None) -> tuple[Finding, ...]:
    found = [Finding("words", f"{each} Mend the words or the rule.") for each in doubts_about_the_words(card)]
    found += _duplicate(card, catalog)
    if evidence:
        found += [*_never_the_answer(card, evidence), *_lopsided(evidence)]
    found += _tells_little(card, evidence)
    if evidence:
        found += _rarely_dealt(card, evidence)
    return tuple(found)


def severity_of(findings: Iterable[Finding]) -> int:
    """Returns a number to sort by, in which each kind of finding outweighs all milder kinds together."""
    mildest_first = list(_IN_WORDS)[::-1]
    return sum({2 ** mildest_first.index(each.code) for each in findings})


def verdict_of(findings: Iterable[Finding]) -> str:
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
