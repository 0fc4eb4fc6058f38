"""This module holds the commands under `printkit criteria`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import printkit
from printkit.cli.options import JsonOption, LayoutOption, OwnedOption, group
from printkit.cli.terminal import progress_bar, say, say_json, warn_of
from printkit.cli.verdicts import say_details, say_meanings, say_verdict
from printkit.game.codes import OPTION_LETTERS
from printkit.layout.decks.captions import with_signs

app = group("Browse, write and judge criteria cards.")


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
def new(file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Write a commented deck to edit."""
    say(f'Wrote {printkit.new_deck(file)}. Edit it, then run: printkit criteria check "{file}"')


@app.command()
def check(
    deck: Annotated[str, typer.Argument(metavar="DECK")],
    layout: LayoutOption = "default",
    kit: OwnedOption = None,
    details: Annotated[bool, typer.Option("--details", help="Add each option's grid and figures.")] = False,
    json: JsonOption = False,
) -> None:
    """Judge a deck's cards beside the layout's: the worst first. Then show what each rule was taken to mean."""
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
    deck: Annotated[str, typer.Argument(metavar="DECK")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE.zip", help="Where the zip goes.")],
) -> None:
    """Write one zip with a deck and its pictures, for others to build for their own box."""
    path = printkit.pack_deck(deck, output, warn=warn_of)
    say(f'Wrote {path}. Whoever gets it chooses it in printkit setup, or runs: printkit build "{path.name}"')
