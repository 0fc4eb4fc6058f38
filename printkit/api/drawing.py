"""This module draws a project's parts and writes their files in memory, on two cores where it can."""

from collections.abc import Sequence
from typing import NamedTuple

from printkit.checks.causes import draw_parts
from printkit.design.style.toolkit import Toolkit
from printkit.errors import Cause, InputError, Problem
from printkit.layout.project import Project
from printkit.lineup import Lineup
from printkit.messages import said
from printkit.output.contents import Contents, write_part
from printkit.output.trims import ImageOrder, render_images
from printkit.parts import Part, all_parts
from printkit.progress import Progress, silent
from printkit.web.play import CardArt, card_art
from printkit.workers import hired


class Written(NamedTuple):
    contents: Contents
    warnings: list[Problem]


class DrawnKit(NamedTuple):
    contents: Contents
    warnings: list[Problem]
    art: CardArt  # for the play page


def draw_and_write(project: Project, lineup: Lineup, parts: Sequence[Part], progress: Progress) -> DrawnKit:
    try:
        by_part, art = _each_part(project, lineup, parts, progress)
    except InputError:
        draw_parts(parts, project, lineup, Toolkit(project))  # raises the problems of all the parts at once
        raise
    contents = Contents()
    warnings: list[Problem] = []
    for part in parts:
        contents.add(by_part[part.name].contents)
        warnings += by_part[part.name].warnings
    contents.files |= _rendered(contents.images, progress)
    # Several parts may find the same color hard to read.
    distinct = {each.place if each.code is Cause.HARD_TO_READ else index: each for index, each in enumerate(warnings)}
    return DrawnKit(contents, list(distinct.values()), art)


def _each_part(
    project: Project, lineup: Lineup, parts: Sequence[Part], progress: Progress
) -> tuple[dict[str, Written], CardArt]:
    """Draws the slow parts here, where they can report their progress, while a worker draws the rest."""
    slow = [part.name for part in parts if part.is_slow]
    others = [part.name for part in parts if not part.is_slow]
    with hired(1 if slow and others else 0) as workers:
        the_rest = workers.start(_drawn_with_the_card_art, project, lineup, others)
        drawn = _drawn(project, lineup, slow, Toolkit(project), progress)
        progress(said("progress_drawing"), len(slow), len(parts))
        more, art = the_rest()
    return drawn | more, art


def _drawn_with_the_card_art(
    project: Project, lineup: Lineup, names: Sequence[str]
) -> tuple[dict[str, Written], CardArt]:
    tools = Toolkit(project)  # which draws each criteria card once, for the print and the page
    return _drawn(project, lineup, names, tools), card_art(project, lineup.owned, tools)


def _drawn(
    project: Project, lineup: Lineup, names: Sequence[str], tools: Toolkit, progress: Progress = silent
) -> dict[str, Written]:
    drawn = {}
    for name in names:
        (artwork,) = draw_parts([all_parts()[name]], project, lineup, tools, progress)
        drawn[name] = Written(write_part(artwork, project.layout, tools.theme), artwork.warnings)
    return drawn


def _rendered(orders: Sequence[ImageOrder], progress: Progress) -> dict[str, bytes]:
    images: dict[str, bytes] = {}
    with hired(2 if orders else 0) as workers:
        for done, result in enumerate([workers.start(render_images, order) for order in orders]):
            progress(said("progress_images"), done, len(orders))
            images |= result()
    return images
