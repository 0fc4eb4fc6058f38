"""Listing and starting layouts, and their declarations for readers: as JSON Schemas, and as the default layout."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from printkit import resources
from printkit.config.settings import TypedLayout
from printkit.config.shaping import is_model
from printkit.config.values import is_setting
from printkit.decks.format import DeckFile
from printkit.kit.saving import save
from printkit.spelling import choose

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_HEADER = """\
# The whole box on A4, with punch cards for a laser. Every other layout starts from this one.
# A length takes mm, cm, in or pt; a bare number is millimeters. Sizes are [width, height].
# 'make defaults' writes this file from the declarations in printkit/config/settings.py.
"""


def list_layouts() -> dict[str, str]:
    """Lists the built-in layouts, each with the first line of its file."""
    names = sorted(resources.names_in(resources.LAYOUTS), key=lambda name: name != "default")
    return {
        name: (resources.LAYOUTS / f"{name}.yaml").read_text("utf-8").partition("\n")[0].lstrip("# ") for name in names
    }


def init_layout(file: str | Path = "layout.yaml", *, extends: str = "default") -> Path:
    """Writes a short, commented layout, and never overwrites a file."""
    name = choose(extends, list_layouts(), "built-in layout")
    text = (resources.STARTERS / "layout.yaml").read_text("utf-8").replace("extends: default", f"extends: {name}")
    return save(Path(file), text.encode(), replace_own=False)


def schema(*, deck: bool = False) -> dict[str, Any]:
    """Returns the JSON Schema of a layout, or of a deck."""
    return deck_schema() if deck else layout_schema()


def layout_schema() -> dict[str, Any]:
    schema = TypedLayout.model_json_schema()
    for section in (schema, *schema["$defs"].values()):
        section.pop("required", None)  # a file states only what differs
    return _DIALECT | schema | {"title": "printkit layout"}


def deck_schema() -> dict[str, Any]:
    return _DIALECT | DeckFile.model_json_schema() | {"title": "printkit deck"}


def default_layout() -> str:
    return _HEADER + "".join(_lines(TypedLayout, ""))


def _lines(model: type[BaseModel], indent: str) -> Iterator[str]:
    settings = [(name, field) for name, field in model.model_fields.items() if is_setting(field)]
    for name, field in sorted(settings, key=lambda each: is_model(each[1].annotation)):
        comment = f"  # {field.description}" if field.description else ""
        if is_model(field.annotation):
            yield f"\n{name}:{comment}\n"
            yield from _lines(field.annotation, "  ")
        else:
            yield f"{indent}{name}: {_typed(field.default)}{comment}\n"


def _typed(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_typed, value))}]"
    return value if isinstance(value, str) and not value.startswith("#") else json.dumps(value)
