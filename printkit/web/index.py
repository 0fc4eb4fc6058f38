"""This module writes index.html: what the kit takes by hand or by machine, and what to do with each file."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import PurePosixPath

from printkit.design.lookup.verification_card import template_of
from printkit.design.style.toolkit import Toolkit
from printkit.formats.separations import DIE_LINE
from printkit.game.cards import Catalog
from printkit.layout.kits.manifest import FileRole, Manifest, Trim
from printkit.layout.project import Project
from printkit.layout.reading.papers import title_of
from printkit.layout.registration import registration_of
from printkit.layout.settings.layout import Layout
from printkit.output.contents import assembly_of, picture_of
from printkit.output.routes import Route, RouteName, handwork_of, routes_of, stock_of
from printkit.output.totals import cut_totals
from printkit.parts import Part, all_parts
from printkit.spelling import counted
from printkit.web.machine_steps import caption
from printkit.web.pages import web_page
from printkit.web.table import table_data


@dataclass(frozen=True)
class Figure:
    picture: str
    alt: str
    files: tuple[PurePosixPath, ...] = ()  # none for a picture of how it goes together
    note: str = ""


@dataclass(frozen=True)
class Way:
    """A way is one step in making a part."""

    title: str
    steps: list[str]
    figures: list[Figure]
    routes: list[RouteName]


@dataclass(frozen=True)
class Stage:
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
        facts.append(counted(len(manifest.puzzles), "puzzle"))
    return web_page(
        "index",
        title=f"{tools.words('game')}: your {project.kind.noun}",
        facts=facts,
        caution=template.caution,
        routes={route.name: route for route in routes},
        chosen=_likeliest(routes, layout),
        cutter=layout.cutter.profile,
        advice=layout.profile.advice,
        trimming=[
            _machine_steps(manifest.settings_of(each.print), each) for each in (manifest.print_then_cut or ())[:1]
        ],
        chapters=[Stage(part, list(_ways(manifest, part, files, routes))) for part in parts],
        can_top_up=layout.booklet.only_its_cards and project.kind.stands_alone,
        table=asdict(table_data(project, owned, tools)),
    )


def _likeliest(routes: Sequence[Route], layout: Layout) -> str:
    """Returns the route that the page opens on. Someone who has named a cutter means to use it."""
    if not routes:
        return ""
    return routes[0].name if layout.cutter.profile == "generic" else routes[-1].name


def _machine_steps(layout: Layout, trim: Trim) -> list[str]:
    return registration_of(layout).steps(layout, trim)


_TITLES = {
    FileRole.PAGES: "Print",
    FileRole.BACKS: "Print the backs",
    FileRole.OPTIONAL_BACKS: "Print the backs, if you like",
}


def _ways(manifest: Manifest, part: Part, files: Container[str], routes: Sequence[Route]) -> Iterator[Way]:
    own = {file: each for file, each in manifest.documents.items() if each.job == part.name}
    trims = [each for each in manifest.print_then_cut or () if each.print in own]
    for file in (file for file in own if own[file].role.is_printed and not any(each.image for each in trims)):
        figure = Figure(picture_of(file, own[file].role), f"The first page of {file}", (PurePosixPath(file),))
        title = _TITLES[own[file].role]
        steps = _printing_steps(manifest, file, part, "" if trims else part.guide.after_printing)
        yield Way(title, steps, [figure], [route.name for route in routes if file in route.files])
    if trims:
        yield _trimming(manifest, part, trims)
    blanks = {file: each for file, each in own.items() if each.role is FileRole.CUTS}
    for total in cut_totals(blanks):
        figures = [Figure(picture, f"The parts of {names[0]}", names) for picture, names in _by_picture(blanks).items()]
        if has_assembly := assembly_of(part.name) in files:
            figures.append(Figure(assembly_of(part.name), f"The {part.name}, pulled apart"))
        is_folded = not has_assembly and part.guide.after_trimming
        after = part.guide.after_trimming if is_folded else part.guide.after_cutting
        steps = [f"Cut each sheet once, in one format: {total}.", after]
        yield Way("Or cut it from board" if trims else "Cut", steps, figures, ["machine"])


def _by_picture(files: Iterable[str]) -> dict[str, tuple[PurePosixPath, ...]]:
    sheets: dict[str, tuple[PurePosixPath, ...]] = {}
    for file in dict.fromkeys(files):
        picture = picture_of(file, FileRole.CUTS)
        sheets[picture] = (*sheets.get(picture, ()), PurePosixPath(file))
    return sheets


def _trimming(manifest: Manifest, part: Part, trims: Sequence[Trim]) -> Way:
    document = manifest.documents[trims[0].print]
    layout = manifest.settings_of(trims[0].print)
    work = handwork_of(document, layout)
    figures = []
    for picture, names in _by_picture(each.cut for each in trims).items():
        alike = [each for each in trims if each.cut == str(names[0])]
        images = tuple(PurePosixPath(each.image) for each in alike if each.image)
        note = caption(alike, len(document.pages) // work.sheets)
        figures.append(Figure(picture, f"The cuts of {names[0]}", images or names, note))
    stock = stock_of(part, document)
    folding = "Fold each card on its dashed line, print outward, and glue it shut."
    steps = [
        f"Print and cut each image once, on {stock.name}, {stock.weight}."
        if trims[0].image
        else "Cut each sheet from its front.",
        folding if trims[0].image and work.folded else "",
        part.guide.after_trimming,
    ]
    return Way("Let the machine trim it", steps, figures, ["machine"])


def _printing_steps(manifest: Manifest, file: str, part: Part, afterward: str) -> list[str]:
    document = manifest.documents[file]
    layout = manifest.settings_of(file)
    printer = layout.printer
    stock = stock_of(part, document)
    edge = layout.printer.flip.replace("-", " ")
    has_backs = any(each.side for each in manifest.parts if each.file == file)
    paper = title_of(layout.paper) if printer.arrange == "sheets" or document.job == "booklet" else "one part to a page"
    sheets = counted(handwork_of(document, layout).sheets, "sheet")
    steps = [f"Print once, at 100%: {sheets} ({paper}) of {stock.name}, {stock.weight}."]
    if printer.color_space == "cmyk" and document.work and document.work.openings:
        steps.append(
            f"Its cut lines are in the spot color {DIE_LINE}, set to overprint. Ask the shop to cut them, "
            "not print them."
        )
    if document.role.is_backs:
        order = "It starts with the last sheet. " if printer.back_order == "reverse" else ""
        steps = [
            f"Turn the printed fronts over on the {edge}, and print this on them.",
            f"{order}Sheet numbers must match on both sides. If they run the other way, change printer.back_order.",
        ]
    elif document.backs:
        return [*steps, "Keep the sheets in order for the backs."]
    elif has_backs and printer.sides == "duplex":
        steps.append(f"Print on both sides, flipped on the {edge}.")
    elif has_backs:
        steps[0] += " One side only."
        folding = "Fold each card exactly on its dashed line, print outward, and glue it shut."
        return [*steps, afterward, folding]
    if has_backs and printer.sides != "fold":
        steps.append("Hold a sheet to the light: the dot must lie at the ring.")
    return [*steps, afterward]
