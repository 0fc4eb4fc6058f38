"""This module puts the reports on a deck's cards into words."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import printkit
from printkit.cli.terminal import say
from printkit.game.codes import OPTION_LETTERS
from printkit.layout.decks.captions import with_signs

if TYPE_CHECKING:
    from printkit.puzzles.card_reports import OptionReport

_GAPS_SHOWN = 12
_TITLE_WIDTH = 34
_HEADER = ("Card", "Title", "Verdict", "Dealt in", "Goes best with", "How often each option is the answer")


def say_verdict(reports: "Sequence[printkit.CardReport]") -> None:
    """Says one line a card, the worst first, and then what to try."""
    worst_first = sorted(reports, key=lambda card: -card.severity)
    rows = [_HEADER, *map(_row, worst_first)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths)).rstrip())
    advice = [f"Card {card.number}: {with_signs(each.message)}" for card in worst_first for each in card.findings]
    if advice:
        say("", *advice)


def _row(card: "printkit.CardReport") -> tuple[str, ...]:
    return (
        str(card.number),
        textwrap.shorten(with_signs(card.title), _TITLE_WIDTH, placeholder="..."),
        card.verdict,
        f"{card.dealt:.0f}% of puzzles",
        f"cards {', '.join(map(str, card.partners))}" if card.partners else "",
        ", ".join(f"{letter} {option.share:.0f}%" for letter, option in zip(OPTION_LETTERS, card.options)),
    )


def say_meanings(card: "printkit.CardReport") -> None:
    """Shows what was understood, for the author to hold against what they meant."""
    say("", f"Card {card.number}: {with_signs(card.title)}")
    for letter, option in zip(OPTION_LETTERS, card.options):
        caption = f"   ({with_signs(option.text)})" if option.text and not option.shows_words else ""
        say(
            f"  {letter}. {option.formula}{caption}",
            f"     {option.passes} of the 125 codes pass. "
            f"These just pass: {' '.join(option.passing)}. These just fail: {' '.join(option.failing)}.",
        )


def say_details(card: "printkit.CardReport") -> None:
    say("", f"Card {card.number}: {with_signs(card.title)}  ({card.level})")
    for letter, option in zip(OPTION_LETTERS, card.options):
        say("", f"  {letter}. {option.rule}")
        for row, fact in zip(option.grid, [*_facts(option), "", ""]):
            say(f"     {' '.join(row[start : start + 5] for start in range(0, len(row), 5))}   {fact}".rstrip())
    letters = dict(enumerate(OPTION_LETTERS, 1))
    overlaps = ", ".join(
        f"{letters[each.options[0]]} and {letters[each.options[1]]} share {each.codes}" for each in card.overlaps
    )
    gaps = (
        f"{len(card.gaps)} codes pass no option "
        f"({' '.join(card.gaps[:_GAPS_SHOWN])}{' ...' if len(card.gaps) > _GAPS_SHOWN else ''})"
    )
    say(
        "",
        f"  Overlaps: {overlaps or 'none'}.",
        f"  Gaps: {gaps if card.gaps else 'none'}.",
        *(f"  Warning: {each}" for each in card.warnings),
    )


def _facts(option: "OptionReport") -> list[str]:
    facts = [
        f"{option.passes} of the 125 codes pass",
        f"the answer in {option.puzzles:,} valid puzzles ({option.share:.0f}%)",
        f"Verification card {_verification_card(option)}",
    ]
    for rank, each in zip(("closest rule", "next closest"), option.closest):
        difference = f"{each.differs} codes differ" if each.differs else "the same"
        facts.append(f"{rank}: card {each.card}, {each.rule} ({difference})")
    return facts


def _verification_card(option: "OptionReport") -> str:
    if not option.verification:
        return "none"
    numbers = ", ".join(map(str, option.verification))
    existing = option.existing_verification
    if existing in option.verification:
        return f"{numbers} (exists already)"
    return f"{numbers} (new, though {existing} has this table)" if existing else f"{numbers} (new)"
