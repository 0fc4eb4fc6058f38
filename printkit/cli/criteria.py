"""This module holds the commands under `printkit criteria`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import printkit
from printkit.cli.options import JsonOption, LayoutOption, OwnedOption, group
from printkit.cli.terminal import progress_bar, say, say_json, warn_of, with_shapes
from printkit.game.codes import OPTION_LETTERS

if TYPE_CHECKING:
    from printkit.puzzles.card_reports import OptionReport

_GAPS_SHOWN = 12
app = group("Browse, write and judge criteria cards.")


@app.command("list")
def list_cards(layout: LayoutOption = "default", kit: OwnedOption = None, json: JsonOption = False) -> None:
    """List the cards of the decks."""
    cards = printkit.list_criteria(layout, kit=kit)
    if json:
        say_json([asdict(card) for card in cards])
        return
    for card in cards:
        say(f"{card.number:>3}  {with_shapes(card.title)}  ({card.level}, {card.deck} deck)")
        for letter, option in zip(OPTION_LETTERS, card.options):
            say(f"     {letter}. {option.rule:<38} {option.passes:>3} codes  {with_shapes(option.text)}".rstrip())


@app.command()
def new(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Write a commented deck to edit."""
    say(f'Wrote {printkit.new_deck(file)}. Edit it, then run: printkit criteria check "{file}"')


@app.command()
def check(
    deck: Annotated[str, typer.Argument(metavar="DECK")],
    layout: LayoutOption = "default",
    kit: OwnedOption = None,
    json: JsonOption = False,
) -> None:
    """Judge a deck's cards beside the layout's."""
    with progress_bar() as progress:
        reports = printkit.check_deck(deck, layout, kit=kit, progress=progress, warn=warn_of)
    if json:
        say_json([asdict(report) for report in reports])
        return
    for report in reports:
        _say_card(report)


def _say_card(card: "printkit.CardReport") -> None:
    say(f"Card {card.number}: {with_shapes(card.title)}  ({card.level})")
    for letter, option in zip(OPTION_LETTERS, card.options):
        say("", f"  {letter}. {option.rule}")
        if option.shows_words:
            say(
                f"     The card says: {with_shapes(option.text)}",
                f"     So it must be true of {' '.join(option.passing)}, and not of {' '.join(option.failing)}.",
            )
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
        "",
    )


def _facts(option: "OptionReport") -> list[str]:
    facts = [
        f"{option.passes} codes pass, {option.bits:.2f} bits",
        f"the answer in {option.puzzles:,} valid puzzles",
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
