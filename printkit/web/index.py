"""This module writes index.html: what the kit takes by hand or by machine, and what to do with each file."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import PurePosixPath
from typing import get_args

from printkit.design.lookup.verification_card import template_of
from printkit.design.style.toolkit import Toolkit
from printkit.game.cards import Catalog
from printkit.game.labels import Kind
from printkit.layout.kits.manifest import FileRole, Manifest, Trim
from printkit.layout.project import Project
from printkit.layout.settings.layout import Layout
from printkit.layout.settings.parts import Punch
from printkit.lineup.later import later_jobs
from printkit.lineup.revision import revision_notes
from printkit.messages import joined, said
from printkit.output.contents import assembly_of, picture_of
from printkit.output.handwork import is_duplex
from printkit.output.routes import Route, RouteName, routes_of
from printkit.output.tasks import Stage, Task
from printkit.parts import Part, all_parts
from printkit.web.pages import web_page
from printkit.web.table import table_data
from printkit.web.trimming import caption, routines


@dataclass(frozen=True)
class Figure:
    picture: str
    alt: str
    files: tuple[PurePosixPath, ...] = ()  # none for a picture of how it goes together
    note: str = ""


@dataclass(frozen=True)
class Way:
    """A way is a task as the page shows it, on the routes that have it."""

    task: Task
    figures: list[Figure]
    routes: list[RouteName]


@dataclass(frozen=True)
class PartSection:
    part: Part
    ways: list[Way]

    @property
    def routes(self) -> set[RouteName]:
        return {name for way in self.ways for name in way.routes}


def index_page(manifest: Manifest, project: Project, owned: Catalog, tools: Toolkit, files: Container[str]) -> bytes:
    layout = project.layout
    routes = routes_of(manifest.documents, manifest.settings_of)
    parts = [all_parts()[name] for name in dict.fromkeys(each.job for each in manifest.documents.values())]
    parts.sort(key=lambda part: part.guide.is_optional)
    template = template_of(tools, project)
    facts = list(template.facts)
    if manifest.puzzles:
        facts.append(said("count_puzzles", count=len(manifest.puzzles)))
    return web_page(
        "index",
        project.language,
        title=joined((said("game"), project.kind.noun), ": "),
        facts=facts,
        caution=template.caution,
        routes={route.name: route for route in routes},
        chosen=_likeliest(routes, layout),
        cutter=layout.cutter.profile,
        is_3d=layout.is_3d,
        needs_a_knife=any(route.needed.openings or route.optional.openings for route in routes),
        routines=routines(manifest),
        chapters=[PartSection(part, _ways(manifest, part, files, routes)) for part in parts],
        revision=list(revision_notes(project)),
        later=list(later_jobs(project, owned)),
        few_sets=_too_few_sets(project, manifest),
        table=asdict(table_data(project, owned, tools)),
    )


def _too_few_sets(project: Project, manifest: Manifest) -> int:
    """Returns the sets of punch cards that the owner has, if they are fewer than a box's and this kit adds none."""
    sets = project.kind.holdings.punch_sets
    adds_only_cards = manifest.printed.cards and not manifest.settings_of_part(Kind.PUNCH)
    return sets if adds_only_cards and sets < Punch.model_fields["sets"].default else 0


def _likeliest(routes: Sequence[Route], layout: Layout) -> str:
    """Returns the route that the page opens on. Someone who has named a cutter means to use it."""
    if not routes:
        return ""
    return routes[0].name if layout.cutter.profile == "generic" else routes[-1].name


def _ways(manifest: Manifest, part: Part, files: Container[str], routes: Sequence[Route]) -> list[Way]:
    routes_by_task: dict[Task, list[RouteName]] = {}
    for route in routes:
        for task in route.tasks.get(part.name, ()):
            routes_by_task.setdefault(task, []).append(route.name)
    tasks = sorted(routes_by_task, key=lambda task: get_args(Stage).index(task.stage))
    return [Way(task, list(_figures(manifest, part, task, files)), routes_by_task[task]) for task in tasks]


def _figures(manifest: Manifest, part: Part, task: Task, files: Container[str]) -> Iterator[Figure]:
    trims = [each for each in manifest.print_then_cut or () if each.cut in task.files or each.image in task.files]
    if trims:
        yield from _trim_figures(manifest, trims)
    elif task.stage in ("by_machine", "plastic", "boards"):
        for picture, names in _by_picture(task.files).items():
            yield Figure(picture, said("index_picture", file=names[0]), names)
        if assembly_of(part.name) in files:
            yield Figure(assembly_of(part.name), said("index_picture", file=part.guide.title))
    else:
        for file in task.files:
            picture = picture_of(file, manifest.documents[file].role)
            yield Figure(picture, said("index_picture", file=file), (PurePosixPath(file),))


def _trim_figures(manifest: Manifest, trims: Sequence[Trim]) -> Iterator[Figure]:
    printed = trims[0].print
    pages_per_sheet = 2 if is_duplex(manifest.documents[printed], manifest.settings_of(printed)) else 1
    for picture, names in _by_picture(each.cut for each in trims).items():
        alike = [each for each in trims if each.cut == str(names[0])]
        images = tuple(PurePosixPath(each.image) for each in alike if each.image)
        yield Figure(picture, said("index_picture", file=names[0]), images or names, caption(alike, pages_per_sheet))


def _by_picture(files: Iterable[str]) -> dict[str, tuple[PurePosixPath, ...]]:
    sheets: dict[str, tuple[PurePosixPath, ...]] = {}
    for file in dict.fromkeys(files):
        picture = picture_of(file, FileRole.CUTS)
        sheets[picture] = (*sheets.get(picture, ()), PurePosixPath(file))
    return sheets
