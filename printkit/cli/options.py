"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

PortOption = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
LayoutArgument = Annotated[str, typer.Argument(metavar="[LAYOUT]", help="A layout file, or a built-in name.")]
LayoutOption = Annotated[
    str, typer.Option("--layout", metavar="LAYOUT", help="The layout, deck or kit folder whose cards to use.")
]
KitOption = Annotated[Path, typer.Option("--kit", metavar="DIR", help="The kit's folder.")]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override one key, such as cutter.kerf=0.15mm.")
]


def group(about: str) -> typer.Typer:
    return typer.Typer(
        help=about,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
