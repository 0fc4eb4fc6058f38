"""The commands under `printkit puzzle`."""

from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import printkit
from printkit.cli.terminal import JsonOption, LayoutOption, OwnedOption, group, progress_bar, say, say_json, warn_of

app = group("Deal, show, rate and check puzzles.")
RevealOption = Annotated[bool, typer.Option("--reveal", help="Show the code, and a best line of questions.")]
ModeOption = Annotated[str | None, typer.Option("--mode", metavar="MODE", help="classic, extreme or nightmare.")]
NumbersOption = Annotated[
    str | None, typer.Option("--numbers", metavar="564,355,...", help="The Verification numbers, from A on.")
]
_PUZZLE = typer.Argument(
    metavar="ID | SETUP",
    help="An id, a booklet's number, or in quotes a setup that is copied from the publisher's site.",
)
_CARDS = typer.Option("--cards", metavar="3,7,...", help="The criteria cards. For Extreme: 5+16,1+14,...")


def _range(bounds: tuple[int, int]) -> str:
    return str(bounds[0]) if bounds[0] == bounds[1] else f"{bounds[0]} to {bounds[1]}"


def _row(label: str, entries: Iterable[object]) -> str:
    texts = ("+".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in entries)
    return f"  {label:<14}" + "".join(f"{text:>9}" for text in texts)


def _say_puzzle(puzzle: "printkit.RatedPuzzle") -> None:
    say(f"Puzzle {puzzle.id or 'without numbers'}  ({puzzle.level}, {puzzle.mode})")
    letters = _row("Verifier", "ABCDEF"[: len(puzzle.cards)])
    if puzzle.mode == "nightmare":
        say(_row("In any order", puzzle.cards), letters)
    else:
        say(letters, _row("Criteria card", puzzle.cards))
    if puzzle.symbol and puzzle.numbers:
        say(_row(puzzle.symbol.capitalize(), puzzle.numbers))
    _say_ratings(puzzle)
    if puzzle.line is not None:
        _say_line(puzzle)
    elif puzzle.revealed:
        _say_solutions(puzzle)


def _say_ratings(puzzle: "printkit.RatedPuzzle") -> None:
    ratings = [
        f"Setups {puzzle.setups:,}",
        f"codes {puzzle.codes}",
        f"difficulty {_range(puzzle.difficulty_bounds)}",
        f"rounds {_range(puzzle.rounds_bounds)}",
    ]
    if puzzle.luck is not None:
        ratings.append(f"luck {puzzle.luck:.2f}{'' if puzzle.luck_exact else ' (an estimate)'}")
    say(f"  {', '.join(ratings)}, par {puzzle.par}")
    if not puzzle.exact:
        say("  The exact search was too long, so a range gives its bounds.")


def _say_solutions(puzzle: "printkit.RatedPuzzle") -> None:
    solutions = puzzle.solutions or ()
    say("  The setups, each with its code, its Verification numbers and its id:")
    for each in solutions:
        numbers = f"{','.join(map(str, each.numbers))}  {each.id}" if each.numbers else "(lacks a Verification card)"
        say(f"    {each.options}  {each.code}  {numbers}", f"      {'; '.join(each.criteria)}")
    if puzzle.mode != "nightmare" and len(solutions) < puzzle.setups:
        say(f"    ... and {puzzle.setups - len(solutions):,} more.")


def _say_line(puzzle: "printkit.RatedPuzzle") -> None:
    least, most = puzzle.difficulty_bounds
    if puzzle.line:
        say("  A best line:" if least == most else "  A good line:")
    else:
        say("  The face-up cards alone give the code away.")
    for number, step in enumerate(puzzle.line or (), 1):
        answer = "tick" if step.tick else "cross"
        left = f"Setups left {step.setups:,}, codes left {step.codes}."
        say(f"    {number}. Ask {step.verifier} about {step.proposal}: {answer}. {left}")
    for letter, rule in zip("ABCDEF", puzzle.criteria or ()):
        say(f"  {letter} tests {rule}")
    say(f"  The code is {puzzle.code}.")


def _output(puzzle: "printkit.RatedPuzzle", json: bool) -> None:
    if json:
        say_json(puzzle.as_json())
    else:
        _say_puzzle(puzzle)


@app.command()
def new(
    verifiers: Annotated[int, typer.Option(metavar="4|5|6", help="How many verifiers each has.")] = 4,
    level: Annotated[
        str | None, typer.Option(metavar="easy|standard|hard", help="How hard its cards are.  [default: standard]")
    ] = None,
    mode: ModeOption = None,
    count: Annotated[int, typer.Option(metavar="N", help="How many to deal.")] = 1,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed deals the same puzzles, within one version.")
    ] = None,
    code: Annotated[str | None, typer.Option(metavar="241", help="The code that they must have.")] = None,
    with_card: Annotated[
        list[int] | None, typer.Option(metavar="N", help="A criteria card that they must show.")
    ] = None,
    without_card: Annotated[
        list[int] | None, typer.Option(metavar="N", help="A criteria card that they must not show.")
    ] = None,
    difficulty: Annotated[str | None, typer.Option(metavar="N|N-M", help="How many questions best play needs.")] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE.pdf", help="Write them as pages to print, too.")
    ] = None,
    reveal: RevealOption = False,
    layout: LayoutOption = "default",
    kit: OwnedOption = None,
    json: JsonOption = False,
) -> None:
    """Deal new puzzles.

    printkit draws the code first, so that all codes are equally likely. It then prefers options that about half the
    codes pass, and that tell little about each other. It never deals a puzzle that the face-up cards give away, nor one
    from your kit's booklets. A search that finds nothing gives up after some seconds.

    An easy puzzle has only easy cards. A standard one has at least one standard card, and no hard one. In a hard one,
    at most two cards aren't hard. In Extreme, a card that you ask for holds its verifier's rule half the time.
    """
    with progress_bar() as progress:
        puzzles = printkit.new_puzzles(
            verifiers=verifiers, level=level, mode=mode or "classic", count=count, seed=seed, code=code,
            with_card=with_card, without_card=without_card, difficulty=difficulty, reveal=reveal, layout=layout,
            kit=kit, progress=progress, warn=warn_of,
        )  # fmt: skip
    if output:
        printkit.print_puzzles(puzzles, output, layout=layout, kit=kit)
    if json:
        say_json([puzzle.as_json() for puzzle in puzzles])
        return
    for index, puzzle in enumerate(puzzles):
        if index:
            say("")
        _say_puzzle(puzzle)
    if output:
        say(f"Wrote {output}.")


@app.command()
def show(
    id: Annotated[str, _PUZZLE],
    reveal: RevealOption = False,
    layout: LayoutOption = "default",
    kit: OwnedOption = None,
    json: JsonOption = False,
) -> None:
    """Show how to set up a puzzle.

    An id holds the whole puzzle, so it stays valid in later versions and beside other decks. printkit refuses an id
    with one wrong character or two swapped neighbors, and one whose cards have been edited since. You may paste a link
    or a shared result that has the id in it.
    """
    _output(printkit.show_puzzle(id, reveal=reveal, layout=layout, kit=kit, warn=warn_of), json)


@app.command()
def rate(
    id: Annotated[str | None, _PUZZLE] = None,
    cards: Annotated[str | None, _CARDS] = None,
    numbers: NumbersOption = None,
    mode: ModeOption = None,
    reveal: RevealOption = False,
    layout: LayoutOption = "default",
    kit: OwnedOption = None,
    json: JsonOption = False,
) -> None:
    """Rate a puzzle, or its criteria cards alone.

    A setup is a choice of one option for each verifier. It is valid if exactly one code passes them all, and no
    verifier could be left out. Without --numbers, --reveal lists up to 1,000 valid setups. The ratings are:

    setups and codes: how many valid setups the face-up cards allow, and how many different codes those have. In
    Nightmare, every order counts.

    difficulty: the fewest questions that always suffice, for a player who knows that the setup is valid.

    rounds: the fewest rounds that always suffice, with one proposal and up to three questions in each.

    luck: the variance of the number of questions, for a player who asks at random but never what they already know.

    par: what a good human player needs. It is 0.85 times the sum of log2(options) over the cards, rounded, because
    people find each verifier's option and get a little free from the other answers. Extreme averages its two cards, and
    it and Nightmare take 1.5 times as many. Par is always at least two above the difficulty.

    If a puzzle is too large to search to the end, "exact" is false in --json, and difficulty and rounds are the lower
    ends of difficulty_bounds and rounds_bounds. If "luck_exact" is false, luck is estimated from up to 1,000 seeded
    games.
    """
    if id and not (cards or numbers):
        rated = printkit.show_puzzle(id, reveal=reveal, layout=layout, kit=kit, warn=warn_of)
    elif cards and not id:
        rated = printkit.rate_puzzle(cards, numbers, mode=mode, reveal=reveal, layout=layout, kit=kit, warn=warn_of)
    else:
        raise typer.BadParameter("Give either the puzzle, or its --cards.")
    _output(rated, json)


@app.command()
def check(
    guess: Annotated[str, typer.Option(metavar="435", help="The code that you claim.")],
    id: Annotated[str | None, _PUZZLE] = None,
    cards: Annotated[str | None, _CARDS] = None,
    numbers: NumbersOption = None,
    mode: ModeOption = None,
    layout: LayoutOption = "default",
    kit: OwnedOption = None,
) -> None:
    """Say whether a guess is right, and nothing more."""
    right = printkit.check_guess(
        guess, id, cards=cards, numbers=numbers, mode=mode, layout=layout, kit=kit, warn=warn_of
    )
    say("Right." if right else "Wrong.")
    raise typer.Exit(0 if right else 1)


@app.command()
def ask(
    verifier: Annotated[str, typer.Option(metavar="A", help="The verifier's letter.")],
    proposal: Annotated[str, typer.Option(metavar="241", help="The digits that you put to it.")],
    id: Annotated[str | None, _PUZZLE] = None,
    cards: Annotated[str | None, _CARDS] = None,
    numbers: NumbersOption = None,
    mode: ModeOption = None,
    layout: LayoutOption = "default",
    kit: OwnedOption = None,
) -> None:
    """Put one question to a verifier.

    The exit status is 0 for a tick, and 1 for a cross.
    """
    is_a_tick = printkit.ask_verifier(
        verifier, proposal, id, cards=cards, numbers=numbers, mode=mode, layout=layout, kit=kit, warn=warn_of
    )
    say("Tick." if is_a_tick else "Cross.")
    raise typer.Exit(0 if is_a_tick else 1)


@app.command()
def count(layout: LayoutOption = "default", kit: OwnedOption = None, json: JsonOption = False) -> None:
    """Count every valid puzzle of the decks, or of a kit's cards."""
    with progress_bar() as progress:
        counts = printkit.count_puzzles(layout, kit=kit, progress=progress, warn=warn_of)
    if json:
        say_json({verifiers: asdict(each) for verifiers, each in counts.items()})
    else:
        say(
            f"{'Verifiers':>9} {'Sets of tables':>16} {'Puzzles':>16}",
            *(f"{n:>9} {each.tables:>16,} {each.puzzles:>16,}" for n, each in counts.items()),
        )
