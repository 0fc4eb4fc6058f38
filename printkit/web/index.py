"""index.html: what the box holds, what a kit takes by hand or by machine, and what to do with each file."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import PurePosixPath
from typing import NamedTuple, get_args

from printkit.art.toolkit import Toolkit
from printkit.art.verification_cards import template_of
from printkit.box.boxes import Box
from printkit.box.kits import Kit
from printkit.box.manifest import FileRole, Manifest, Scope, Trim
from printkit.box.plan import Plan
from printkit.config.layout import Layout
from printkit.config.settings import Punch
from printkit.game.cards import Catalog
from printkit.game.labels import Kind
from printkit.kit.routes import Route, RouteName, routes_of
from printkit.kit.steps import Stage, Task
from printkit.kit.timing import Need, first_game, minutes_for, rates_used
from printkit.kit.writing import assembly_of, picture_of, reading_copy_of
from printkit.machines.registration import both_units, registration_of
from printkit.parts import Part, all_parts
from printkit.text import AnyText, Text, joined, said
from printkit.web.pages import web_page
from printkit.web.table import table_data

_NOUNS = {
    Scope.BOX: "your_kit",
    Scope.RETAIL: "your_expansion",
    Scope.EXPANSION: "your_expansion",
    Scope.TOP_UP: "your_top_up",
    Scope.PUZZLES: "your_puzzles",
    Scope.PUNCH_CARDS: "your_punch_cards",
    Scope.NOTE_SHEETS: "your_note_sheets",
}


class LaterJob(NamedTuple):
    key: str  # of the printed words that say what it is for
    command: str  # to run in the kit's folder


@dataclass(frozen=True)
class Figure:
    picture: str
    alt: Text
    files: tuple[PurePosixPath, ...] = ()  # none for a picture of how it goes together
    note: AnyText = ""


@dataclass(frozen=True)
class Way:
    """A task as the page shows it, on the routes that have it."""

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


class Schedule(NamedTuple):
    rows: list[tuple[Part, Need | None, int]]  # each part, what the first game needs of it, and its minutes in all
    to_the_first_game: int  # in minutes, or 0 for a kit that isn't played on its own
    rates: Text


@dataclass(frozen=True)
class Holding:
    """One kit in the list of what a box holds."""

    title: AnyText
    contents: Text
    name: str  # of an addition
    folder: str | None  # as it stands before its files' names. None for a kit that lies elsewhere
    files: tuple[PurePosixPath, ...]


def index_page(box: Box, plan: Plan, tools: Toolkit) -> bytes:
    """Writes a box's page, which has its first kit's steps. `plan` is that of its newest kit."""
    first = box.first.manifest
    holdings = list(map(_holding, box.kits)) if box.before.kit else []
    values = {
        "holdings": holdings,
        "owned": about_the_box(box),
        "has_additions": box.kit is not box.first,
        "to_the_box": "",
    }
    return _page(first, plan, tools, first.checksums, box.punch_sets, values)


def addition_page(manifest: Manifest, plan: Plan, tools: Toolkit, files: Container[str]) -> bytes:
    values = {"holdings": [], "has_additions": False, "to_the_box": "../../"}
    return _page(manifest, plan, tools, files, plan.project.box.punch_sets + manifest.punch_sets, values)


def about_the_box(box: Box) -> Text:
    things = _counts(box.cards, box.punch_sets, len(box.puzzles))
    key = said("notice_key", key=box.newest.manifest.layout.key) if not box.is_bought else ""
    return joined((said("notice_owned", things=things), key))


def _counts(cards: Catalog, punch_sets: int, puzzles: int) -> Text:
    counts = {
        "count_criteria": len(cards.cards),
        "count_verification": len(cards.verification_cards),
        "count_sets": punch_sets,
        "count_puzzles": puzzles,
    }
    return joined((said(key, count=count) for key, count in counts.items() if count), ", ")


def _holding(kit: Kit) -> Holding:
    manifest = kit.manifest
    jobs = dict.fromkeys(each.job for each in manifest.documents.values())
    parts = joined((all_parts()[job].guide.title for job in jobs if job in all_parts()), ", ")
    booklet = manifest.puzzles[0].booklet if manifest.puzzles else ""
    return Holding(
        title=booklet or parts,
        contents=_counts(manifest.printed, manifest.punch_sets, len(manifest.puzzles)),
        name=kit.name,
        folder=None if kit.depth else kit.prefix,
        files=() if kit.depth else tuple(map(PurePosixPath, manifest.files)),
    )


def _page(
    manifest: Manifest, plan: Plan, tools: Toolkit, files: Container[str], punch_sets: int, values: Mapping[str, object]
) -> bytes:
    project = plan.project
    layout = manifest.layout
    documents = {file: each for file, each in manifest.documents.items() if each.job in all_parts()}
    routes = routes_of(documents, manifest.settings_of)
    parts = [all_parts()[name] for name in dict.fromkeys(each.job for each in documents.values())]
    parts.sort(key=lambda part: part.guide.is_optional)
    template = template_of(tools, project)
    facts = list(template.facts)
    if manifest.puzzles:
        facts.append(said("count_puzzles", count=len(manifest.puzzles)))
    return web_page(
        "index",
        project.language,
        title=joined((said("game"), said(_NOUNS[manifest.scope])), ": "),
        facts=facts,
        caution=template.caution,
        routes={route.name: route for route in routes},
        chosen=_likeliest(routes, layout),
        cutter=layout.cutter.profile,
        is_3d=layout.is_3d,
        needs_a_knife=any(route.needed.openings or route.optional.openings for route in routes),
        schedules={route.name: _schedule(manifest, route) for route in routes},
        to_read=[copy for file in documents if (copy := reading_copy_of(file)) in files],
        routines=routines(manifest),
        chapters=[PartSection(part, _ways(manifest, part, files, routes)) for part in parts],
        last_checks=list(_last_checks(manifest)),
        revision=list(project.revision_notes()),
        later=list(_later_jobs(plan)),
        few_sets=_too_few_sets(punch_sets, manifest),
        pictures=files,
        **values,
        table=asdict(table_data(project, plan.owned, tools)),
    )


def _schedule(manifest: Manifest, route: Route) -> Schedule:
    can_be_played = manifest.scope is Scope.BOX and manifest.puzzles and not manifest.left_out
    needs = {each.part: each for each in first_game(manifest, route.files, route.labors)} if can_be_played else {}
    rows = [(all_parts()[name], needs.get(name), minutes_for(labor)) for name, labor in route.labors.items()]
    return Schedule(rows, sum(each.minutes for each in needs.values()), rates_used(route.labors.values()))


def _last_checks(manifest: Manifest) -> Iterator[Text]:
    """Yields how to check the finished cards, which no proof of the files can see."""
    if any(part.letters for part in manifest.parts):
        yield said("check_letters")
    if manifest.settings_of_part(Kind.PUNCH):
        yield said("check_punch")
        yield said("check_bands" if manifest.layout.grid.order == "bands" else "check_scrambled")
        yield said("check_faulty", command="printkit reprint triangle-2 -o spare.pdf")


def _too_few_sets(sets: int, manifest: Manifest) -> int:
    """Returns the sets of punch cards that the owner has, if they are fewer than a box's and this kit adds none."""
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
    tasks = sorted(routes_by_task, key=_order_of_work)
    return [Way(task, list(_figures(manifest, part, task, files)), routes_by_task[task]) for task in tasks]


def _order_of_work(task: Task) -> int:
    """Each file's backs stay right after its fronts."""
    return 0 if task.stage == "backs" else get_args(Stage).index(task.stage)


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
    pages_per_sheet = 2 if manifest.documents[printed].is_duplex else 1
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


# Trimming


class Routine(NamedTuple):
    """What to do at the machine for each sheet of some files."""

    title: Text
    steps: tuple[Text, ...]


def routines(manifest: Manifest) -> list[Routine]:
    """Returns one routine, or more where the printer's margins put the marks of two-sided sheets elsewhere."""
    files: dict[tuple[Text, ...], list[str]] = {}
    for file, trim in {each.print: each for each in manifest.print_then_cut or ()}.items():
        layout = manifest.settings_of(file)
        steps = tuple(registration_of(layout).steps(layout, trim))
        files.setdefault(steps, []).append(PurePosixPath(file).name)
    if len(files) == 1:
        return [Routine(said("trim_each"), steps) for steps in files]
    return [Routine(said("trim_each_of", files=", ".join(names)), steps) for steps, names in files.items()]


def _numbers(pages: Sequence[int]) -> AnyText:
    if len(pages) > 2 and pages[-1] - pages[0] == len(pages) - 1:
        return said("trim_range", first=pages[0], last=pages[-1])
    return ", ".join(map(str, pages))


def caption(trims: Sequence[Trim], pages_per_sheet: int) -> Text:
    """Returns the caption of one cut file, from the trims that use it."""
    sheets = sorted({(each.page - 1) // pages_per_sheet + 1 for each in trims})
    left, top, width, height = map(both_units, trims[0].box)
    if trims[0].image:
        return said("trim_image_size", width=width, height=height)
    serves = said("trim_sheets" if len(sheets) > 1 else "trim_one_sheet", sheets=_numbers(sheets))
    return joined((serves, said("trim_place", width=width, height=height, left=left, top=top)))


def _later_jobs(plan: Plan) -> Iterator[LaterJob]:
    has_its_own_punch_cards = not plan.project.layout.fits_a_bought_box
    owned, known = plan.owned, plan.project.catalog
    if len(owned.cards) < len(known.cards) or len(owned.verification_cards) < len(known.verification_cards):
        yield LaterJob("later_top_up", "printkit build top-up")
    yield LaterJob("later_puzzles", "printkit build more-puzzles")
    if has_its_own_punch_cards:
        yield LaterJob("later_punch_cards", "printkit build more-punch-cards")
    yield LaterJob("later_notes", "printkit build more-note-sheets")
    spares = ["triangle-1"] if has_its_own_punch_cards else []
    spares += [str(cards[-1].number) for cards in (owned.cards, owned.verification_cards) if cards]
    yield LaterJob("later_spares", f"printkit reprint {' '.join(spares)} -o spares.pdf")
    yield LaterJob("later_page", "printkit setup")
