"""JSON Schemas for editors. The comments in the default layout are the descriptions."""

from typing import Any

from printkit import resources
from printkit.layout.decks import DeckFile
from printkit.layout.models import LayoutFile
from printkit.layout.source import Reading, Tree

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def layout_schema() -> dict[str, Any]:
    schema = LayoutFile.model_json_schema()
    for section in (schema, *schema["$defs"].values()):
        section.pop("required", None)  # a file states only what differs
    _describe(schema, Reading().tree(resources.LAYOUTS / "default.yaml"), schema["$defs"])
    return _DIALECT | schema | {"title": "printkit layout"}


def deck_schema() -> dict[str, Any]:
    return _DIALECT | DeckFile.model_json_schema() | {"title": "printkit deck"}


def _describe(section: dict[str, Any], tree: Tree, definitions: dict[str, Any]) -> None:
    for key, value in tree.pairs or []:
        entry = section["properties"][key]
        if comment := (key.place.source if key.place else "").partition("  # ")[2]:
            entry["description"] = comment
        if "$ref" in entry:
            _describe(definitions[entry["$ref"].rpartition("/")[2]], value, definitions)
