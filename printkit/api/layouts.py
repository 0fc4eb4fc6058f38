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
# 'make reference' writes this file from the declarations in printkit/config/settings.py.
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
    if deck:
        return _DIALECT | DeckFile.model_json_schema() | {"title": "printkit deck"}
    layout = TypedLayout.model_json_schema()
    for section in (layout, *layout["$defs"].values()):
        section.pop("required", None)  # a file states only what differs
    return _DIALECT | layout | {"title": "printkit layout"}


def declared_settings() -> Iterator[tuple[str, str, list[tuple[str, str, str]]]]:
    """Yields each section's name and description, with its settings' names, defaults and descriptions."""

    def settings_in(model: type[BaseModel]) -> list[tuple[str, str, str]]:
        plain = (
            each for each in model.model_fields.items() if is_setting(each[1]) and not is_model(each[1].annotation)
        )
        return [(name, _typed(field.default), field.description or "") for name, field in plain]

    yield "", "", settings_in(TypedLayout)
    for name, field in TypedLayout.model_fields.items():
        if is_setting(field) and is_model(field.annotation):
            yield name, field.description or "", settings_in(field.annotation)


def default_layout() -> str:
    def line(text: str, comment: str) -> str:
        return f"{text}  # {comment}\n" if comment else f"{text}\n"

    lines = [_HEADER]
    for section, about, settings in declared_settings():
        if section:
            lines.append(line(f"\n{section}:", about))
        lines += (line(f"{'  ' if section else ''}{name}: {value}", text) for name, value, text in settings)
    return "".join(lines)


def _typed(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_typed, value))}]"
    return value if isinstance(value, str) and not value.startswith("#") else json.dumps(value)
