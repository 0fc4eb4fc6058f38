"""The layouts and fonts that ship with printkit, in a wheel or in a checkout."""

from pathlib import Path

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


def names_in(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.yaml"))
