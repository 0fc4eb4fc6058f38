"""Drawing a plan's parts, and blaming what goes wrong on the setting that the user typed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from printkit.art.toolkit import Toolkit
from printkit.box.manifest import Scope
from printkit.box.plan import Plan
from printkit.box.project import Project
from printkit.config.shaping import KeyPath, dotted
from printkit.config.values import Section
from printkit.errors import Cause, Location, Problem, Problems, is_the_users
from printkit.kit.inks import has_own_colors, judge_inks
from printkit.parts import CUTTING, EVERY_PAGE, Part
from printkit.sheets.packing import Misfit, as_one_misfit
from printkit.sheets.workbench import Artwork, Workbench
from printkit.text import Progress, said, silent

_ALSO_READ = ("language", "captions", "expansion_of")  # by the loader, on every part's behalf
_SIZES = ("size", "side", "width", "height")


def draw_parts(parts: Sequence[Part], plan: Plan, tools: Toolkit, progress: Progress = silent) -> list[Artwork]:
    """Raises the problems of all the parts at once: one error for each cause."""
    project = plan.project
    drawn = []
    found: list[Problem] = []
    for index, part in enumerate(parts):
        progress(said("progress_drawing"), index, len(parts))
        bench = Workbench(Artwork(part.name), part.files, part.guide.is_optional, plan, tools, progress, Problems())
        with bench.problems.gathering():
            part.draw(bench)
        problems = bench.problems.found
        if problems and part.guide.is_optional and project.scope is Scope.TOP_UP and _are_misfits(problems):
            # The owner's paper is settled, and shouldn't keep the other parts from them.
            drawn.append(Artwork(part.name, warnings=[Problem.of(said("notice_left_out", part=part.guide.title))]))
        else:
            drawn.append(bench.artwork)
            found += (_traced(problem, part, project) for problem in problems)
    unseen, faint = judge_inks(drawn, project) if has_own_colors(project) else ([], [])
    Problems([*_one_for_each_cause(found), *unseen]).raise_any()
    if drawn:
        drawn[0].warnings += faint
    return drawn


def _are_misfits(problems: Sequence[Problem]) -> bool:
    return all(isinstance(problem, Misfit) for problem in problems)


def _traced(problem: Problem, part: Part, project: Project) -> Problem:
    """Moves a problem from a built-in file to the user's likeliest setting, which is all that they can mend."""
    # A misfit names the paper or the bed, though a part's own size may be what the user changed.
    is_settled = is_the_users(problem.place) and not isinstance(problem, Misfit)
    suspects = [] if is_settled else _typed_keys_of(part, project)
    if not suspects:
        return problem
    key = max(suspects, key=lambda each: _suspicion(each, problem, part, project))
    if problem.code is Cause.TEXT_TOO_LONG:
        message = f"{part.guide.title.english}: with this {dotted(key)}, {problem.message}"
        problem = replace(problem, message=message, remedy="Change or remove this setting.")
    return replace(problem, place=project.places.keys[key])


def _typed_keys_of(part: Part, project: Project) -> list[KeyPath]:
    read = (*part.depends_on, *_ALSO_READ)
    typed = [key for key, place in project.places.keys.items() if key and not place.bundled]
    return [
        key
        for key in typed
        if (key[0] in read or dotted(key) in read) and not any(other[: len(key)] == key != other for other in typed)
    ]


def _suspicion(key: KeyPath, problem: Problem, part: Part, project: Project) -> tuple[bool, ...]:
    """Returns the signs that a setting has caused a problem, the weightiest first."""
    is_named = project.places.keys[key] == problem.place
    is_wording = key[0] in ("fonts", "language", "text", "captions")
    if problem.code is Cause.MISSING_CHARACTER:
        return key[0] == "fonts", is_wording
    is_the_parts_own = key[0] not in (*EVERY_PAGE, *CUTTING, *_ALSO_READ)
    is_its_size = is_the_parts_own and key[-1] in _SIZES
    if isinstance(problem, Misfit):
        return is_its_size, is_named, _is_a_length(key, project)
    is_a_length = _is_a_length(key, project)
    return is_its_size, key[0] == "look", is_the_parts_own and is_a_length, is_wording, is_named, is_a_length


def _is_a_length(key: KeyPath, project: Project) -> bool:
    value = dict(project.layout).get(str(key[0]))
    if isinstance(value, Section):
        value = getattr(value, str(key[-1]), None)
    return isinstance(value[0] if isinstance(value, tuple) and value else value, float)


def _one_for_each_cause(problems: Sequence[Problem]) -> Iterator[Problem]:
    by_place: dict[Location | None, list[Problem]] = {}
    for problem in problems:
        if problem.code is Cause.INPUT:
            yield problem
        else:
            by_place.setdefault(problem.place, []).append(problem)
    for group in by_place.values():
        misfits = [each for each in group if isinstance(each, Misfit)]
        for code in dict.fromkeys(each.code for each in misfits):
            yield as_one_misfit([each for each in misfits if each.code is code])
        if not misfits:  # else the words that don't fit are one more sign of the same
            yield group[0]
