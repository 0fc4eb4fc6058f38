"""This module runs parts of the proof as jobs. Each opens the kit for itself, and returns all that it finds."""

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Concatenate, TypeVar

from printkit.layout.kits.stored import StoredKit
from printkit.verify.kit_files import KitFiles, PlacedCuts
from printkit.verify.report import Report
from printkit.workers import Result, Values, Workers

Member = TypeVar("Member")
_BATCHES = 4  # enough to keep two cores even, and few enough that opening the files again costs little


def start_job(
    workers: Workers,
    job: Callable[Concatenate[KitFiles, Values], Result],
    kit: KitFiles,
    *values: Values.args,
    **named: Values.kwargs,
) -> Callable[[], Result]:
    """Returns a function to call for the job's result. Only then do its findings join the kit's report."""
    outcome = workers.start(_run, kit.stored, kit.placed_cuts, job, values, named)

    def result() -> Result:
        value, report = outcome()
        kit.report.add(report)
        return value

    return result


def _run(
    stored: StoredKit,
    cuts: PlacedCuts,
    job: Callable[..., Result],
    values: tuple[object, ...],
    named: dict[str, object],
) -> tuple[Result, Report]:
    with closing(KitFiles(stored, Report(), cuts)) as kit:
        return job(kit, *values, **named), kit.report


def in_batches(items: Sequence[Member]) -> list[Sequence[Member]]:
    size = math.ceil(len(items) / _BATCHES) or 1
    return [items[start : start + size] for start in range(0, len(items), size)]
