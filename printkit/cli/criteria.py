"""The commands under `printkit criteria`."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import printkit
from printkit.cli.terminal import JsonOption, LayoutOption, OwnedOption, group, progress_bar, say, say_json, warn_of
from printkit.decks.captions import with_signs
from printkit.game.codes import OPTION_LETTERS

app = group("Start, judge and pack a deck of criteria cards.")
_GAPS_SHOWN = 12
_TITLE_WIDTH = 34
_HEADER = ("Card", "Title", "Verdict", "Dealt in", "Goes best with", "How often each option is the answer")


@app.command("list")
def list_cards(layout: LayoutOption = "default", kit: OwnedOption = None, json: JsonOption = False) -> None:
    """List the cards of the decks."""
    cards = printkit.list_criteria(layout, kit=kit)
    if json:
        say_json([asdict(card) for card in cards])
        return
    for card in cards:
        say(f"{card.number:>3}  {with_signs(card.title)}  ({card.level}, {card.deck} deck)")
        for letter, option in zip(OPTION_LETTERS, card.options):
            say(f"     {letter}. {option.rule:<38} {option.passes:>3} codes  {with_signs(option.text)}".rstrip())


@app.command()
def new(file: Annotated[Path, typer.Argument(metavar="FILE", help="Where the deck goes.")]) -> None:
    """Write a commented deck to start from.

    You get a spreadsheet if FILE ends in .csv, .xlsx or .ods, and otherwise YAML. It never overwrites a file.
    """
    say(f'Wrote {printkit.new_deck(file)}. Edit it, then run: printkit criteria check "{file}"')


@app.command()
def check(
    deck: Annotated[str, typer.Argument(metavar="DECK", help="A deck's file.")],
    layout: LayoutOption = "default",
    kit: OwnedOption = None,
    details: Annotated[
        bool,
        typer.Option(
            "--details",
            help="Add each option's grid (rows are triangle, bands square and columns circle), and the closest rule.",
        ),
    ] = False,
    json: JsonOption = False,
) -> None:
    """Judge a deck's cards, and show what each rule was taken to mean.

    Each card gets one line, and the worst comes first. "Dealt in" is the share of dealt puzzles that have the card.
    "Goes best with" names the standard cards whose chance to be dealt rises most beside it. Both are estimates, from
    1,200 seeded deals and 200 more around each card. The shares of the answers are exact counts, among the standard
    cards and up to a dozen of yours.

    A card may get these findings, under these names in --json:

    words: an English caption or title seems to say something else than the rule.

    duplicate: another card has options that pass the very same codes.

    never-the-answer: no valid puzzle has this option, so players who know that get a free hint. If you mean it as a
    decoy, give it "verification: none".

    lopsided: one option is the answer in 90% of the card's puzzles or more. If the rules compare with a number,
    printkit tries better ones for you. Of the standard cards, only 22 and 23 get a finding, and it is this one.

    tells-little: 115 or more of the 125 codes pass an option, so it nearly always shows a tick. An option that about
    half of the codes pass is the most worth asking about.

    rarely-dealt: the card is dealt less than a fortieth as often as the average card, or less than a quarter as often
    if under 25 codes pass any of its options.
    """
    with progress_bar() as progress:
        reports = printkit.check_deck(deck, layout, kit=kit, progress=progress, warn=warn_of)
    if json:
        say_json([asdict(report) for report in reports])
        return
    say_verdict(reports)
    for report in reports:
        say_meanings(report)
    for report in reports if details else ():
        say_details(report)


@app.command()
def pack(
    deck: Annotated[str, typer.Argument(metavar="DECK", help="A deck's file.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.zip", help="Where the zip goes.")],
) -> None:
    """Write one zip with a deck and its pictures, for others to build.

    The zip has your file as it is, with its comments. It works wherever a deck does.
    """
    path = printkit.pack_deck(deck, output, warn=warn_of)
    say(f'Wrote {path}. Whoever gets it chooses it in printkit setup, or runs: printkit build "{path.name}"')


# Verdicts in words


if TYPE_CHECKING:
    from printkit.puzzles.verdicts import OptionReport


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
