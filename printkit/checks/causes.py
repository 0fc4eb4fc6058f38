"""This module draws the parts, and traces what goes wrong to the setting that the user typed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from printkit.checks.colors import has_own_colors, judge_inks
from printkit.design.style.toolkit import Toolkit
from printkit.errors import Cause, InputError, Place, Problem, Problems, is_the_users
from printkit.layout.project import Project
from printkit.layout.reading.places import KeyPath, dotted
from printkit.lineup import Lineup
from printkit.messages import said
from printkit.parts import Part
from printkit.progress import Progress, silent
from printkit.sheets.misfits import Misfit, joined
from printkit.sheets.workbench import Artwork, Workbench

_ALSO_READ = ("language", "captions", "expansion_of")  # by the loader, on every part's behalf
_MOST_SUSPECTS = 12


def draw_parts(
    parts: Iterable[Part], project: Project, lineup: Lineup, tools: Toolkit, progress: Progress = silent
) -> list[Artwork]:
    """Raises the problems of all the parts at once: one error for each cause."""
    chosen = list(parts)
    drawn = []
    found: list[Problem] = []
    for index, part in enumerate(chosen):
        progress(said("progress_drawing"), index, len(chosen))
        artwork, problems = _draw(part, project, lineup, tools, progress)
        drawn.append(artwork)
        found += _traced(problems, part, project, lineup)
    unseen, faint = judge_inks(drawn, project) if has_own_colors(project) else ([], [])
    Problems([*_one_for_each_cause(found), *unseen]).raise_any()
    if drawn:
        drawn[0].warnings += faint
    return drawn


def _draw(
    part: Part, project: Project, lineup: Lineup, tools: Toolkit, progress: Progress = silent
) -> tuple[Artwork, list[Problem]]:
    bench = Workbench(Artwork(part.name), part.files, project, lineup, tools, progress, Problems())
    with bench.problems.gathering():
        part.draw(bench)
    return bench.artwork, bench.problems.found


def _traced(problems: Sequence[Problem], part: Part, project: Project, lineup: Lineup) -> Iterator[Problem]:
    """Traces each problem in a built-in file to the user's setting without which it doesn't arise."""

    @cache
    def codes_without(key: KeyPath) -> set[Cause]:
        try:
            other = project.without(key) if project.without else project
            return {each.code for each in _draw(part, other, Lineup(other, earlier=lineup), Toolkit(other))[1]}
        except InputError:
            return set(Cause)

    for problem in problems:
        # A misfit names the paper or the bed, though a part's own size may be what the user changed.
        is_settled = is_the_users(problem.place) and not isinstance(problem, Misfit)
        suspects = [] if is_settled else _suspects(part, project, problem)
        if not suspects:
            yield problem
            continue
        tried = suspects[:_MOST_SUSPECTS] if len(suspects) > 1 else []
        key = next((key for key in tried if problem.code not in codes_without(key)), suspects[0])
        if problem.code is Cause.TEXT_TOO_LONG:
            message = f"{part.guide.title}: with this {dotted(key)}, {problem.message}"
            problem = replace(problem, message=message, remedy="Change or remove this setting.")
        yield replace(problem, place=project.places.keys[key])


def _suspects(part: Part, project: Project, problem: Problem) -> list[KeyPath]:
    """Returns the keys that the user typed and the part reads, the likeliest first."""
    read = (*part.depends_on, *_ALSO_READ)
    typed = [key for key, place in project.places.keys.items() if key and not place.bundled]
    keys = [
        key
        for key in typed
        if (key[0] in read or dotted(key) in read) and not any(other[: len(key)] == key != other for other in typed)
    ]
    if problem.code is Cause.MISSING_CHARACTER:
        return sorted(keys, key=lambda key: key[0] != "fonts")
    return sorted(keys, key=lambda key: project.places.keys[key] != problem.place)


def _one_for_each_cause(problems: Sequence[Problem]) -> Iterator[Problem]:
    by_place: dict[Place | None, list[Problem]] = {}
    for problem in problems:
        if problem.code is Cause.INPUT:
            yield problem
        else:
            by_place.setdefault(problem.place, []).append(problem)
    for group in by_place.values():
        misfits = [each for each in group if isinstance(each, Misfit)]
        for code in dict.fromkeys(each.code for each in misfits):
            yield joined([each for each in misfits if each.code is code])
        if not misfits:  # else the words that don't fit are one more sign of the same
            yield group[0]
