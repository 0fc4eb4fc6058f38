"""The commands that make, check and show a kit."""

import io
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

import printkit
from printkit.cli import criteria, puzzles
from printkit.cli.terminal import (
    KIT_HELP,
    CarefulCommand,
    CommandsByAudience,
    JsonOption,
    KitOption,
    LayoutArgument,
    NoBrowserOption,
    PortOption,
    SetOption,
    group,
    progress_bar,
    say,
    say_json,
    warn,
)

_FAILURES_SHOWN = 25
_NOT_WHOLE = "The files that are here are sound, but this is not a whole kit, so it is not proven."
_DEFENSES = {
    "corner": "a corner that only a right stack shows",
    "stop-signs": "stop signs on every card",
    "offset": "an off-center grid",
    "cradle-key": "a keyed cradle",
}
app = group(
    "Print and cut your own Turing Machine. If you are new, run: printkit setup",
    cls=CommandsByAudience,
    epilog="Each command has its own --help. The exit status is 0 when it is done, 1 when a check comes out negative, "
    "and 2 for bad input. Progress goes to standard error, and only on a terminal.",
)


# The report of a proof


def _strength_lines(report: "printkit.Report") -> list[str]:
    if report.thinnest_web is None:  # film has no openings
        return []
    return [
        f"  The thinnest web is {report.thinnest_web:.2f} mm, and the longest thin strip {report.longest_strip:.0f} mm."
    ]


def _proof_lines(report: "printkit.Report") -> list[str]:
    return [
        "Proven from the files:",
        f"  {report.stacks:,} stacks of {report.punch_cards} punch cards each leave one hole, in the right place.",
        f"  {report.lookups:,} lookups on {report.verification_cards} Verification cards show the right mark.",
        f"  Each card may slip {report.tolerance:.2f} mm and show the whole mark, "
        f"or {report.clearance:.2f} mm and show no other.",
        *_strength_lines(report),
        f"  Upside down, at most {report.upside_down:.0%} of a mark shows, and mirrored {report.mirrored:.0%}.",
        f"  Against wrong stacking: {'; '.join(_DEFENSES[each] for each in report.defenses) or 'nothing'}.",
    ]


def _model_lines(report: "printkit.Report") -> list[str]:
    cards = f"{report.verification_cards} Verification cards" if report.verification_cards else "the proof card"
    return [
        "Proven from the files, against that model:",
        f"  {report.lookups:,} lookups on {cards} are right, and the targets lie under the windows.",
        *([f"  The stack may slip {report.tolerance:.2f} mm and show the whole mark."] if report.tolerance else []),
    ]


def _verdict(report: "printkit.Report | None") -> list[str]:
    """Returns what a build says of its proof. The figures are for `verify`."""
    if report is None:
        return ["Not proven: the proof was skipped. Run printkit verify before you print."]
    notes = [f"Note: {note}" for note in report.notes]
    if not report.proven:
        return [*notes, _NOT_WHOLE]
    return [
        *notes,
        f"Proven from its files{', against that model' * report.is_model}: every stack shows the right mark.",
    ]


def say_report(report: "printkit.Report") -> None:
    say(*(f"Note: {note}" for note in report.notes))
    if not report.ok:
        hidden = len(report.failures) - _FAILURES_SHOWN
        say("The kit FAILS its proof:", *(f"  {failure}" for failure in report.failures[:_FAILURES_SHOWN]))
        if hidden > 0:
            say(f"  ... and {hidden} more.")
    elif report.proven:
        say(*(_model_lines(report) if report.is_model else _proof_lines(report)))
        if report.trimmed_sheets:
            say(
                f"  {report.trimmed_sheets} printed sheets are cut along their cards' edges, "
                "as the machine places them. "
                f"{report.registration_margin:.2f} mm is left for its registration error and your squaring together."
            )
        if report.puzzles:
            say(f"  {report.puzzles} printed puzzles each have one code.")
        if report.page_tables:
            say(f"  The {report.page_tables} truth tables of play.html agree with the cards.")
        if report.joints:
            say(f"  {report.joints} slots of the tray and cradle fit their tabs.")
    else:
        say(_NOT_WHOLE)


# Commands that serve a page


@app.command()
def preview(
    layout: Annotated[str, typer.Argument(metavar="[LAYOUT | DECK]", help="A file, or a built-in name.")] = "default",
    port: PortOption = 0,
    no_browser: NoBrowserOption = False,
) -> None:
    """Show every part in a browser, and follow your edits.

    A deck is shown as an addition to the kit at hand, or else in a whole box. While your file has an error, the page
    names its line, and keeps the last good pictures. It opens only on this computer.
    """
    _serve(printkit.PreviewServer(layout, port), "Previewing", no_browser)


@app.command()
def setup(kit: KitOption = None, port: PortOption = 0, no_browser: NoBrowserOption = False) -> None:
    """Answer a few questions in a browser, and download a kit.

    The page makes a new kit, or adds to the one that you have. It opens only on this computer, and writes no file. An
    addition comes as a zip of your whole box: keep that in place of the old one.
    """
    _serve(printkit.SetupServer(port, kit=kit), "Setting up", no_browser)


@app.command()
def play(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[KIT | LAYOUT | DECK]",
            help="Whose cards to play with.  [default: the kit at hand, or else the whole box]",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE.html", help="Write the page instead of opening it.")
    ] = None,
    share: Annotated[bool, typer.Option("--share", help="Serve the page to phones on your network.")] = False,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="A browser keeps its games by the port.  [default: 8125]"),
    ] = None,
    no_browser: NoBrowserOption = False,
) -> None:
    """Play in a browser, or write the play page as a file.

    With --share, a phone in your home network can open the page too: scan the QR code. printkit then serves this one
    page, read-only, on the computer's private IPv4 addresses, until you press Ctrl+C.
    """
    if output:
        say(f"Wrote {printkit.write_play_page(source, output)}.")
    if share or not output:
        server = printkit.PlayServer(source, port, share=share)
        if server.shared_urls:
            say_how_to_join(server.shared_urls)
        _serve(server, "Playing", no_browser)


def say_how_to_join(urls: list[str]) -> None:
    import segno
    from rich.console import Console

    first, *others = urls
    picture = io.StringIO()
    segno.make_qr(first).terminal(picture, compact=True)
    # Its blocks are the light modules, whatever the terminal's own colors.
    Console(highlight=False).print(picture.getvalue().rstrip("\n"), style="bright_white on black")
    say(
        f"On a phone in the same network, scan this or open {first}", *(f"If that fails, try {each}" for each in others)
    )


def _serve(
    server: "printkit.PreviewServer | printkit.SetupServer | printkit.PlayServer", doing: str, no_browser: bool
) -> None:
    with server:
        print(f"{doing} at {server.url} (Ctrl+C stops)", flush=True)
        if not no_browser:
            webbrowser.open(server.url)
        server.wait()


# The other commands


def _version(wanted: bool) -> None:
    if wanted:
        say(f"printkit {printkit.__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@contextmanager
def _saying_a_failed_proof() -> Iterator[None]:
    try:
        yield
    except printkit.ProofError as error:
        say_report(error.report)
        say("Nothing was replaced.")
        raise typer.Exit(1) from None


@app.command()
def build(
    layout: Annotated[
        str | None, typer.Argument(metavar="[LAYOUT | DECK]", help="A file, or a built-in name.  [default: default]")
    ] = None,
    kit: KitOption = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="DIR", help="Where the kit goes.  [default: output, or its box]"),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PART",
            help="Make one part again: start-here (or proof), punch, verification, criteria, booklet, note-sheet, "
            "machine-tile, player-aid, letter-marker, tray, cradle, card-box or jig.",
        ),
    ] = None,
    settings: SetOption = None,
    no_verify: Annotated[bool, typer.Option("--no-verify", help="Skip the proof.")] = False,
) -> None:
    """Build a kit, or add to the one that you have, and prove it.

    To add to a kit, name top-up (every card and part that you lack, with 60 puzzles that each use a new card),
    more-puzzles (20 that you haven't had), more-punch-cards, more-note-sheets, or a deck. printkit makes the addition
    to fit your cards, prints no card twice, and puts it into the kit's additions folder. With -o, or if the kit is a
    zip, printkit leaves the kit as it is, and the addition becomes a kit of its own that stands for both. A zip that
    holds such kits side by side counts as one box.

    With --kit and --set, and no layout, printkit makes your whole box again, with the same cards and puzzles. With
    --only, it makes just one part again: of the first kit, or of the addition whose folder you name. It refuses if that
    part would no longer fit the others.

    No build loses a box. Before printkit replaces a kit with one whose cards differ, it keeps the old one as
    set-aside/kit-KEY.zip, which --kit takes. It never writes over a kit's zip.
    """
    with _saying_a_failed_proof(), progress_bar() as progress:
        result = printkit.build(
            layout, output, kit=kit, only=only or (), settings=settings or (), verify=not no_verify, progress=progress
        )
    warn(result.warnings)
    say(*result.notes, *filter(None, [result.corrections]))
    say(*_verdict(result.report))
    if result.folder != result.box:
        say(f"It is in your box, as {result.folder}.")
    say(f"Open {result.box / 'index.html'} to begin.")


@app.command()
def remove(
    name: Annotated[str, typer.Argument(metavar="ADDITION", help="The name of its folder in the box's additions.")],
    kit: KitOption = None,
) -> None:
    """Take an addition that you never printed out of your box.

    Otherwise later additions would count on its cards.
    """
    with progress_bar() as progress:
        kept = printkit.remove_addition(name, kit=kit, progress=progress)
    say(f"Took out {name}.", *([f"The box as it was is kept as {kept}."] if kept else []))


@app.command()
def verify(
    kit: Annotated[Path | None, typer.Argument(metavar="[KIT]", help=KIT_HELP)] = None,
    named: Annotated[Path | None, typer.Option("--kit", hidden=True)] = None,  # as the other commands take it
    json: JsonOption = False,
) -> None:
    """Prove a kit from its files, and show its margins.

    printkit stacks the holes of the written files on the written grids, for all 125 proposals, in the kit and all its
    additions. A failure names the file, the card and the proposal.
    """
    with progress_bar() as progress:
        report = printkit.verify_kit(kit or named, progress=progress)
    if json:
        say_json(report.as_json())
    else:
        say_report(report)
    raise typer.Exit(0 if report.ok else 1)


@app.command()
def stack(
    code: Annotated[str, typer.Argument(metavar="CODE", help="A proposal, such as 241.")],
    card: Annotated[int, typer.Option(metavar="NUMBER", help="A number from a Verification card's back.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="An .svg or .png file.")],
    kit: KitOption = None,
) -> None:
    """Draw a stack of punch cards on a Verification card, from the kit's files."""
    say(f"Wrote {printkit.stack(code, card, output, kit=kit)}.")


@app.command()
def reprint(
    cards: Annotated[
        list[str], typer.Argument(metavar="CARD...", help="A card's number, or a punch card such as triangle-1.")
    ],
    output: Annotated[
        Path,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE.pdf",
            help="Where they go. For punch cards it may end in .svg, .dxf or .3mf.",
        ),
    ],
    kit: KitOption = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change paper, punch.film, or a key of printer or cutter."),
    ] = None,
) -> None:
    """Make lost or torn cards again.

    Name a punch card by its shape, in any bundled language, and its value, or write punch for a whole set. Name a
    criteria card by its number. Name a Verification card by any number on its back, which you can also take from a
    puzzle that needs it.

    printkit makes the spares as it made your own cards, and tells you what to do with each file. Beside FILE.pdf it
    writes FILE-fronts.pdf and FILE-backs.pdf if your printer takes each sheet twice, FILE-cut-1.svg and so on if you
    have a cutter, and FILE-film.pdf if some cards are on film and others aren't. A cutter makes spare punch cards from
    blank stock. You cut printed spares by hand.

    The kit's manifest.json alone is enough to make spares. With the kit's other files, printkit also proves them on
    your cards.
    """
    steps: list[str] = []
    with _saying_a_failed_proof(), progress_bar() as progress:
        path = printkit.reprint(cards, output, kit=kit, settings=settings or (), progress=progress, tell=steps.append)
    say(f"Wrote {path}.", *steps)


@app.command()
def export(
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="Where the pictures go.")],
    numbers: Annotated[
        list[int] | None, typer.Argument(metavar="[NUMBER...]", help="Every criteria card if left out.")
    ] = None,
    kit: KitOption = None,
    format: Annotated[str, typer.Option(metavar="png|svg", help="The pictures' format.")] = "png",
    dpi: Annotated[int, typer.Option(metavar="N", help="The pixels to an inch.")] = 300,
    service: Annotated[
        str | None,
        typer.Option("--for", metavar="makeplayingcards|gamecrafter", help="Lay the cards out for this card service."),
    ] = None,
    corners: Annotated[str, typer.Option(metavar="square|round", help="Round corners are transparent.")] = "square",
) -> None:
    """Write single cards as pictures, front and back.

    With --for, a criteria card is laid out at poker size, upright, with that card service's bleed. The sizes are as
    reported, and no order has been placed. Such services trim too loosely for Verification cards.
    """
    files = printkit.export_cards(
        numbers or (), output, kit=kit, format=format, dpi=dpi, service=service, corners=corners
    )
    say(f"Wrote {len(files)} pictures to {output}.")


@app.command()
def init(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="Where the layout goes.")] = Path("layout.yaml"),
    base: Annotated[str, typer.Option("--from", metavar="NAME", help="The built-in layout to start from.")] = "default",
) -> None:
    """Write a layout with the settings that people change most.

    It never overwrites a file.
    """
    say(f'Wrote {printkit.init_layout(file, extends=base)}. Edit it, then run: printkit build "{file}"')


@app.command()
def layouts() -> None:
    """List the built-in layouts."""
    say(*(f"{name:<12} {about}" for name, about in printkit.list_layouts().items()))


@app.command()
def schema(
    deck: Annotated[bool, typer.Option("--deck", help="Print the schema of a deck, and not of a layout.")] = False,
) -> None:
    """Print a JSON Schema for editors."""
    say_json(printkit.schema(deck=deck))


@app.command()
def calibrate(
    layout: LayoutArgument = "default",
    output: Annotated[Path, typer.Option("-o", "--output", metavar="DIR", help="Where the files go.")] = Path("output"),
    settings: SetOption = None,
) -> None:
    """Measure your printer and your cutter.

    This writes a sheet to print and two pieces to cut. The sheet tells you what to measure, and which lines to write in
    your layout: the printer's scale, margins, flip edge and back offset, and the cutter's scale, kerf and slot fit.
    Calibrate again with that layout to check it. What you read then replaces a value, and is never added to it.
    """
    files = printkit.calibrate(layout, output, settings=settings or ())
    say(
        *(f"Wrote {file}." for file in files),
        "Print the sheet on both sides, at 100%. It says what to read, and which lines to write.",
    )


app.add_typer(criteria.app, name="criteria")
app.add_typer(puzzles.app, name="puzzle")
for each in (*app.registered_commands, *criteria.app.registered_commands, *puzzles.app.registered_commands):
    each.cls = CarefulCommand
