"""This module gives a language one code, however it is named."""

from pathlib import PureWindowsPath

from printkit.spelling import folded

LANGUAGE_NAMES = {"english": "en", "french": "fr", "francais": "fr", "german": "de", "deutsch": "de"}


def language_code(name: str) -> str:
    """Returns 'fr' for French, and 'ca' for the language file text/ca.yaml."""
    stem = PureWindowsPath(name).stem  # which takes either kind of slash
    return LANGUAGE_NAMES.get(folded(stem), stem.lower())
