"""This module writes the settings' declarations for readers: as JSON Schemas, and as the default layout."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from printkit.layout.decks.deck_format import DeckFile
from printkit.layout.reading.section import is_setting
from printkit.layout.reading.shaper import is_model
from printkit.layout.settings.layout import LayoutFile

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_HEADER = """\
# The whole box on A4, with punch cards for a laser. Every other layout starts from this one.
# A length takes mm, cm, in or pt; a bare number is millimeters. Sizes are [width, height].
# 'make defaults' writes this file from the declarations in printkit/layout.
"""


def layout_schema() -> dict[str, Any]:
    schema = LayoutFile.model_json_schema()
    for section in (schema, *schema["$defs"].values()):
        section.pop("required", None)  # a file states only what differs
    return _DIALECT | schema | {"title": "printkit layout"}


def deck_schema() -> dict[str, Any]:
    return _DIALECT | DeckFile.model_json_schema() | {"title": "printkit deck"}


def default_layout() -> str:
    return _HEADER + "".join(_lines(LayoutFile, ""))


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
