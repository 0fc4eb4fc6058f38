"""This module holds the commands that serve a page."""

import io
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

import printkit
from printkit.cli.options import KitOption, NoBrowserOption, PortOption
from printkit.cli.terminal import say


def preview(
    layout: Annotated[str, typer.Argument(metavar="[LAYOUT | DECK]", help="A file, or a built-in name.")] = "default",
    port: PortOption = 0,
    no_browser: NoBrowserOption = False,
) -> None:
    """Show the kit in a browser, and follow your edits."""
    _serve(printkit.PreviewServer(layout, port), "Previewing", no_browser)


def setup(kit: KitOption = None, port: PortOption = 0, no_browser: NoBrowserOption = False) -> None:
    """Answer a few questions in a browser, and download a proven kit, or more for the one that you have."""
    _serve(printkit.SetupServer(port, kit=kit), "Setting up", no_browser)


def play(
    source: Annotated[
        str | None, typer.Argument(metavar="[KIT | LAYOUT | DECK]", help="[default: the kit at hand, or else default]")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE.html", help="Write the page instead of opening it.")
    ] = None,
    share: Annotated[bool, typer.Option("--share", help="Serve the page to phones on your network.")] = False,
    port: PortOption = 0,
    no_browser: NoBrowserOption = False,
) -> None:
    """Deal, check and play puzzles in a browser."""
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
