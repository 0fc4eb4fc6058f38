"""What all commands share: their options, and output that is safe on any console."""

import codecs
import io
import json
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from printkit.errors import Problem, printable, quoted, refuse

PortOption = Annotated[
    int, typer.Option(metavar="N", min=0, max=65535, help="The port to serve on. 0 picks a free one.")
]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
LayoutArgument = Annotated[str, typer.Argument(metavar="[LAYOUT]", help="A layout file, or a built-in name.")]
LayoutOption = Annotated[str, typer.Option("--layout", metavar="LAYOUT", help="The layout or deck whose cards to use.")]
KIT_HELP = (
    "A kit's folder or its zip, the key on its cards, or the line on its booklet's last page.  "
    "[default: this folder if it is a kit, else output]"
)
KitOption = Annotated[Path | None, typer.Option("--kit", metavar="KIT", help=KIT_HELP)]
OwnedOption = Annotated[
    Path | None, typer.Option("--kit", metavar="KIT", help="Use only the cards that this kit holds.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change one setting, such as paper=letter. Give it again for each."
    ),
]
AUDIENCES = {
    "To print a copy": ("setup", "build", "reprint", "remove"),
    "To play": ("play", "puzzle"),
    "To suit your printer or cutter": ("layouts", "init", "calibrate", "verify"),
    "To design cards": ("criteria", "preview", "export", "stack", "schema"),
}
_IN_ASCII = {
    "▲": "triangle", "■": "square", "●": "circle", "×": "x", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-",
    "·": "-", "°": " degrees", "’": "'", "“": '"', "”": '"', "ł": "l", "Ł": "L", "ß": "ss",
    "◊": "lozenge", "¤": "currency", "✓": "tick", "✗": "cross",
}  # fmt: skip
_REFRESH = 0.1  # seconds


# Options


class CarefulCommand(TyperCommand):
    """Refuses two values for an option that takes one, or the first would be dropped silently."""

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


class CommandsByAudience(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for audience, names in AUDIENCES.items():
            with formatter.section(audience):
                formatter.write_dl([(f"{name:<9}", self.commands[name].get_short_help_str(100)) for name in names])


def group(about: str, **options: Any) -> typer.Typer:
    return typer.Typer(
        help=about,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        **options,
    )


# Output


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """Gives a plain stand-in for each character that a console lacks, if it isn't UTF-8."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    plain = (
        _IN_ASCII.get(char) or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode() or "?"
        for char in error.object[error.start : error.end]
    )
    return "".join(plain), error.end


def spell_out_what_the_console_lacks() -> None:
    codecs.register_error("printkit", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="printkit")


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def warn_of(problem: Problem) -> None:
    print(f"Warning: {problem}", file=sys.stderr)


def warn(problems: Iterable[Problem]) -> None:
    for problem in problems:
        warn_of(problem)


def say_json(value: object) -> None:
    print(json.dumps(value, indent=2))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn
    from rich.progress import Progress as Bar

    with Bar(
        TextColumn("{task.description}"),
        BarColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # its thread would keep the work on one core
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("Reading", total=None)
        shown = 0.0

        def show(stage: str, done: int, total: int) -> None:
            nonlocal shown
            if is_due := time.monotonic() - shown > _REFRESH or not done:
                shown = time.monotonic()
            bar.update(task, description=stage, completed=done, total=total, refresh=is_due)

        yield show
