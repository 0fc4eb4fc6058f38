"""This module writes a layout to edit."""

from pathlib import Path

from printkit import resources
from printkit.api.layouts import list_layouts
from printkit.output.single_file import save
from printkit.spelling import choose


def init_layout(file: str | Path = "layout.yaml", *, extends: str = "default") -> Path:
    """Writes a short, commented layout, and never overwrites a file."""
    name = choose(extends, list_layouts(), "built-in layout")
    text = (resources.STARTERS / "layout.yaml").read_text("utf-8").replace("extends: default", f"extends: {name}")
    return save(Path(file), text.encode(), replace_own=False)
