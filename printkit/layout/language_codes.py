"""This module gives a language one code, however it is named."""

from pathlib import PureWindowsPath

from babel import Locale

from printkit import resources
from printkit.spelling import folded, match


def own_name(code: str) -> str:
    """Returns what a bundled language calls itself, such as Deutsch."""
    return str(Locale.parse(code).get_language_name()).capitalize()


def built_in_language(name: str) -> str | None:
    """Returns the code of a bundled language, given that code, its English name or its own."""
    codes = resources.names_in(resources.TEXTS)
    named = (code for code in codes if match(name, (own_name(code), Locale.parse(code).english_name or code)))
    return match(name, codes) or next(named, None)


def language_code(name: str) -> str:
    """Returns 'fr' for French, and 'ca' for the language file text/ca.yaml."""
    stem = PureWindowsPath(name).stem  # which takes either kind of slash
    return stem and (built_in_language(stem) or folded(stem))
