"""This module gives schemas for editors."""

from typing import Any

from printkit.layout.schema import deck_schema, layout_schema


def schema(*, deck: bool = False) -> dict[str, Any]:
    """Returns the JSON Schema of a layout, or of a deck."""
    return deck_schema() if deck else layout_schema()
