"""This module joins a page's JavaScript modules into one script, since a page on disk can import no other file."""

import re
from collections.abc import Iterable

from printkit import resources

_IMPORT_OR_EXPORT = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


def joined_modules(folder: str, names: Iterable[str]) -> str:
    """Returns the modules in one scope, so no two may declare the same name."""
    sources = ((resources.TEMPLATES / folder / f"{name}.mjs").read_text("utf-8") for name in names)
    return "\n".join(_IMPORT_OR_EXPORT.sub("", source) for source in sources)
