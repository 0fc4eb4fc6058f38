"""The layouts and fonts that ship with printkit, in a wheel or in a checkout."""

from pathlib import Path
from typing import Any

import yaml

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

LAYOUTS = _ROOT / "layouts"
DECKS = LAYOUTS / "decks"
PRESETS = LAYOUTS / "presets"
TEXTS = LAYOUTS / "text"
STARTERS = LAYOUTS / "starters"
FONTS = _ROOT / "fonts"
TEMPLATES = _PACKAGE / "web" / "templates"

DEFAULT_FOLDER = "output"
__version__ = "1.0.0"
FORMAT = 1  # of layouts, decks and language files
STAMP = "made with printkit"  # in every written file, so that a rebuild knows its own


# Where PyYAML was built without its C library, the slower loaders serve.
YAML_STRINGS = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # reads every value as a string
_YAML_VALUES = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def names_in(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.yaml"))


def read_yaml(path: Path) -> Any:
    """Reads a bundled file of plain data. A user's file goes through config/trees.py, which keeps its lines."""
    return yaml.load(path.read_bytes(), _YAML_VALUES)
