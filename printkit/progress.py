"""This module says how long work tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # what is being done, steps done, steps in all


def silent(stage: str, done: int, total: int) -> None:
    """Reports to nobody."""
