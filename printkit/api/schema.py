"""Schemas for editors."""

from printkit.json_types import JsonObject
from printkit.layout.schema import deck_schema, layout_schema


def schema(*, deck: bool = False) -> JsonObject:
    """The JSON Schema of a layout, or of a deck."""
    return deck_schema() if deck else layout_schema()
