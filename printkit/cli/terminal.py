"""This module writes output that is safe on any console: plain text, JSON, and progress on a terminal only."""

import codecs
import io
import json
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from printkit.errors import Problem, printable
from printkit.progress import Progress, silent

_IN_ASCII = {
    "▲": "triangle", "■": "square", "●": "circle", "×": "x", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-",
    "·": "-", "°": " degrees", "’": "'", "“": '"', "”": '"', "ł": "l", "Ł": "L", "ß": "ss",
    "◊": "lozenge", "¤": "currency", "✓": "tick", "✗": "cross",
}  # fmt: skip
_REFRESH = 0.1  # seconds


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
def progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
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
