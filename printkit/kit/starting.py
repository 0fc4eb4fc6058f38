"""First steps: starter files, the built-in layouts, and schemas for editors."""

from pathlib import Path
from typing import Any

from printkit import resources
from printkit.kit.saving import save
from printkit.layout.schema import deck_schema, layout_schema
from printkit.spelling import choose


def list_layouts() -> dict[str, str]:
    """The built-in layouts, each with the first line of its file."""
    names = sorted(resources.names_in(resources.LAYOUTS), key=lambda name: name != "default")
    return {
        name: (resources.LAYOUTS / f"{name}.yaml").read_text("utf-8").partition("\n")[0].lstrip("# ") for name in names
    }


def init_layout(file: str | Path = "layout.yaml", *, extends: str = "default") -> Path:
    """Writes a short, commented layout. Never overwrites."""
    name = choose(extends, list_layouts(), "built-in layout")
    text = (resources.STARTERS / "layout.yaml").read_text("utf-8").replace("extends: default", f"extends: {name}")
    return save(Path(file), text.encode(), replace_own=False)


def new_deck(file: str | Path) -> Path:
    """Writes a commented deck. Never overwrites."""
    return save(Path(file), (resources.STARTERS / "deck.yaml").read_bytes(), replace_own=False)


def schema(*, deck: bool = False) -> dict[str, Any]:
    """The JSON Schema of a layout, or of a deck."""
    return deck_schema() if deck else layout_schema()
