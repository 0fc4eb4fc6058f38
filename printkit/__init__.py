"""printkit: a home-made Turing Machine box from one YAML layout, proven from the files it wrote.

Bad input raises `InputError`. Names load on first use, so that importing the package is quick.
"""

import importlib
from typing import TYPE_CHECKING, Any

from printkit.errors import InputError, Problem
from printkit.resources import VERSION as __version__

if TYPE_CHECKING:
    from printkit.kit.building import BuildResult, ProofError, build, verify_kit
    from printkit.kit.calibrating import calibrate
    from printkit.kit.designing import CardSummary, check_deck, list_criteria
    from printkit.kit.puzzling import check_guess, count_puzzles, new_puzzles, rate_puzzle, show_puzzle
    from printkit.kit.reprinting import reprint
    from printkit.kit.stacking import stack
    from printkit.kit.starting import init_layout, list_layouts, new_deck, schema
    from printkit.preview.server import PreviewServer
    from printkit.puzzles.counting import Count
    from printkit.puzzles.judging import CardReport
    from printkit.puzzles.summary import RatedPuzzle
    from printkit.verify.report import Report

_HOMES = {
    "kit.building": ("BuildResult", "ProofError", "build", "verify_kit"),
    "kit.calibrating": ("calibrate",),
    "kit.designing": ("CardSummary", "check_deck", "list_criteria"),
    "kit.puzzling": ("check_guess", "count_puzzles", "new_puzzles", "rate_puzzle", "show_puzzle"),
    "kit.reprinting": ("reprint",),
    "kit.stacking": ("stack",),
    "kit.starting": ("init_layout", "list_layouts", "new_deck", "schema"),
    "preview.server": ("PreviewServer",),
    "puzzles.counting": ("Count",),
    "puzzles.judging": ("CardReport",),
    "puzzles.summary": ("RatedPuzzle",),
    "verify.report": ("Report",),
}
__all__ = [
    "BuildResult",
    "CardReport",
    "CardSummary",
    "Count",
    "InputError",
    "PreviewServer",
    "Problem",
    "ProofError",
    "RatedPuzzle",
    "Report",
    "__version__",
    "build",
    "calibrate",
    "check_deck",
    "check_guess",
    "count_puzzles",
    "init_layout",
    "list_criteria",
    "list_layouts",
    "new_deck",
    "new_puzzles",
    "rate_puzzle",
    "reprint",
    "schema",
    "show_puzzle",
    "stack",
    "verify_kit",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"printkit.{module}"), name)
    raise AttributeError(f"module 'printkit' has no attribute '{name}'")
