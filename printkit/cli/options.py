"""This module holds the options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from printkit.errors import quoted, refuse

PortOption = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
LayoutArgument = Annotated[str, typer.Argument(metavar="[LAYOUT]", help="A layout file, or a built-in name.")]
LayoutOption = Annotated[str, typer.Option("--layout", metavar="LAYOUT", help="The layout or deck whose cards to use.")]
KIT_HELP = "A kit's folder or its zip.  [default: this folder if it is a kit, else output]"
KitOption = Annotated[Path | None, typer.Option("--kit", metavar="KIT", help=KIT_HELP)]
OwnedOption = Annotated[
    Path | None, typer.Option("--kit", metavar="KIT", help="Go by the cards that this kit holds: its folder or zip.")
]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Override one key, such as cutter.kerf=0.15mm.")
]


class CarefulCommand(TyperCommand):
    """This command refuses two values for an option that takes one, or the first would be dropped silently."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options: list[Any] = [each for each in self.params if isinstance(each, TyperOption) and not each.is_flag]
        names = {name: each for each in options for name in each.opts}
        given: dict[Any, str] = {}
        words = iter(args)
        for word in words:
            name, equals, value = word.partition("=")
            if option := names.get(name):
                value = value if equals else next(words, "")
                if not option.multiple and given.setdefault(option, value) != value:
                    message = f"{name} is given twice, as {quoted(given[option])} and {quoted(value)}."
                    raise refuse(message, "It takes one value: keep one of them.")
        return super().parse_args(ctx, args)


def group(about: str) -> typer.Typer:
    return typer.Typer(
        help=about,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
