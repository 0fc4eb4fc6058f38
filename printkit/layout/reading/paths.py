"""This module finds the files that a user names."""

import os
from contextlib import suppress
from pathlib import Path

from printkit import resources
from printkit.errors import Place, quoted, refuse, suggest
from printkit.spelling import composed, match


def is_file(path: str | Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on a name that is too long)


def spellings_of(path: Path) -> list[Path]:
    """Returns the files that a typed path may mean. Notepad adds .txt unasked."""
    return [Path(f"{path}{ending}") for ending in ("", ".yaml", ".yml", ".txt")]


def locate(name: str | Path, bundled: Path, what: str, named_at: Place | None = None) -> Path:
    """Finds a built-in by its name, or a file relative to the one that names it."""
    path = typed_path(str(name), named_at)
    if isinstance(name, str) and (builtin := match(name, resources.names_in(bundled))) and not is_file(path):
        return bundled / f"{builtin}.yaml"
    for candidate in spellings_of(path):
        if is_file(candidate):
            return candidate
    remedy = f"Check the path, or name a built-in. {suggest(Path(name).stem.lower(), resources.names_in(bundled))}"
    raise refuse(f"There is no {what} {quoted(name)}: looked for {path}.", remedy, named_at)


def typed_path(name: str, named_at: Place | None) -> Path:
    typed = name.replace("\\", "/") if named_at else name
    path = (named_at.folder if named_at else Path()) / os.path.expanduser(typed.replace("\0", ""))  # noqa: PTH111
    return _as_on_the_disk(path)


def _as_on_the_disk(path: Path) -> Path:
    """Finds a file whose name has its accents composed in another way, as they come from macOS."""
    if str(path).isascii() or os.path.lexists(path):
        return path
    folder = _as_on_the_disk(path.parent)
    with suppress(OSError):
        return next(
            (each for each in folder.iterdir() if composed(each.name) == composed(path.name)), folder / path.name
        )
    return path
