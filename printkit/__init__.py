"""This package makes a home-made Turing Machine box from one YAML layout, and proves it from the files it wrote.

Bad input raises `InputError`. Names load on first use, so that importing the package is quick.
"""

import importlib
from typing import TYPE_CHECKING, Any

from printkit.errors import InputError, Problem
from printkit.resources import VERSION as __version__

if TYPE_CHECKING:
    from printkit.api.build import build
    from printkit.api.calibrate import calibrate
    from printkit.api.criteria import (
        CardSummary,
        RuleSummary,
        check_deck,
        evaluate_rule,
        list_criteria,
        new_deck,
        pack_deck,
    )
    from printkit.api.export import export_cards
    from printkit.api.init import init_layout
    from printkit.api.layouts import list_layouts
    from printkit.api.making import BuildResult
    from printkit.api.play import PlayServer, write_play_page
    from printkit.api.preview import PreviewServer
    from printkit.api.puzzle import ask_verifier, check_guess, count_puzzles, new_puzzles, rate_puzzle, show_puzzle
    from printkit.api.puzzle_pages import print_puzzles
    from printkit.api.reprint import reprint
    from printkit.api.schema import schema
    from printkit.api.setup import SetupServer
    from printkit.api.stack import stack
    from printkit.api.verify import verify_kit
    from printkit.puzzles.card_reports import CardReport
    from printkit.puzzles.census import Count
    from printkit.puzzles.summary import RatedPuzzle
    from printkit.verify.report import ProofError, Report

_HOMES = {
    "api.build": ("build",),
    "api.making": ("BuildResult",),
    "api.calibrate": ("calibrate",),
    "api.criteria": (
        "CardSummary",
        "RuleSummary",
        "check_deck",
        "evaluate_rule",
        "list_criteria",
        "new_deck",
        "pack_deck",
    ),
    "api.export": ("export_cards",),
    "api.puzzle_pages": ("print_puzzles",),
    "api.init": ("init_layout",),
    "api.layouts": ("list_layouts",),
    "api.preview": ("PreviewServer",),
    "api.play": ("PlayServer", "write_play_page"),
    "api.puzzle": ("ask_verifier", "check_guess", "count_puzzles", "new_puzzles", "rate_puzzle", "show_puzzle"),
    "api.reprint": ("reprint",),
    "api.schema": ("schema",),
    "api.setup": ("SetupServer",),
    "api.stack": ("stack",),
    "api.verify": ("verify_kit",),
    "puzzles.card_reports": ("CardReport",),
    "puzzles.census": ("Count",),
    "puzzles.summary": ("RatedPuzzle",),
    "verify.report": ("ProofError", "Report"),
}
__all__ = [
    "BuildResult",
    "CardReport",
    "CardSummary",
    "Count",
    "InputError",
    "PlayServer",
    "PreviewServer",
    "Problem",
    "ProofError",
    "RatedPuzzle",
    "Report",
    "RuleSummary",
    "SetupServer",
    "__version__",
    "ask_verifier",
    "build",
    "calibrate",
    "check_deck",
    "check_guess",
    "count_puzzles",
    "evaluate_rule",
    "export_cards",
    "init_layout",
    "list_criteria",
    "list_layouts",
    "new_deck",
    "new_puzzles",
    "pack_deck",
    "print_puzzles",
    "rate_puzzle",
    "reprint",
    "schema",
    "show_puzzle",
    "stack",
    "verify_kit",
    "write_play_page",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"printkit.{module}"), name)
    raise AttributeError(f"module 'printkit' has no attribute '{name}'")
