"""index.html: every file of the kit, with a picture and what to do with it."""

from collections.abc import Container
from dataclasses import asdict, dataclass
from pathlib import PurePosixPath

from printkit.design.grid import CardGrid
from printkit.design.toolkit import Toolkit
from printkit.layout.manifest import Manifest
from printkit.layout.papers import title_of
from printkit.layout.project import Project
from printkit.output.contents import assembly_of, picture_of
from printkit.output.totals import counted, cut_totals
from printkit.parts import Guide, Part, all_parts
from printkit.web.pages import web_page
from printkit.web.table import table_data


@dataclass(frozen=True)
class Figure:
    picture: str
    alt: str
    files: tuple[PurePosixPath, ...] = ()  # none for a picture of how it goes together


@dataclass(frozen=True)
class Way:
    """One way to make a part."""

    title: str
    steps: list[str]
    figures: list[Figure]


def index_page(manifest: Manifest, project: Project, tools: Toolkit, files: Container[str]) -> bytes:
    layout = project.layout
    parts = [all_parts()[name] for name in dict.fromkeys(each.job for each in manifest.documents.values())]
    facts = [
        f"Geometry key {CardGrid(layout).key}",
        "Cells in band order" if layout.grid.order == "bands" else "Cells in scrambled order",
        f"Forgives a slip of {layout.grid.tolerance:g} mm",
    ]
    if manifest.puzzles:
        facts.append(counted(len(manifest.puzzles), "puzzle"))
    return web_page(
        "index",
        title=f"{tools.words('game')}: your {'expansion' if manifest.expansion_of else 'kit'}",
        facts=facts,
        cutter=layout.cutter.profile if cut_totals(manifest) else None,
        advice=layout.profile.advice,
        sections=[(part, _ways(manifest, part, files)) for part in parts],
        table=asdict(table_data(project, tools)),
    )


def _ways(manifest: Manifest, part: Part, files: Container[str]) -> list[Way]:
    ways: list[Way] = []
    sheets: dict[str, list[PurePosixPath]] = {}
    for file in (file for file, document in manifest.documents.items() if document.job == part.name):
        if file.startswith("print/"):
            figure = Figure(picture_of(file), f"The first page of {file}", (PurePosixPath(file),))
            ways.append(Way("Print", _printing_steps(manifest, file, part.guide), [figure]))
        else:
            sheets.setdefault(picture_of(file), []).append(PurePosixPath(file))
    for total in (total for total in cut_totals(manifest) if total.job == part.name):
        figures = [Figure(picture, f"The parts of {own[0]}", tuple(own)) for picture, own in sheets.items()]
        if assembly_of(part.name) in files:
            figures.append(Figure(assembly_of(part.name), f"The {part.name}, pulled apart"))
        ways.append(Way("Cut", [f"Cut each sheet once, in one format: {total}.", part.guide.after_cutting], figures))
    return ways


def _printing_steps(manifest: Manifest, file: str, guide: Guide) -> list[str]:
    document, printer = manifest.documents[file], manifest.settings_of(file).printer
    edge = printer.flip.replace("-", " ")
    has_backs = any(part.side for part in manifest.parts if part.file == file)
    sheets = len(document.pages) // (2 if has_backs and printer.sides == "duplex" else 1)
    stock = "opaque card, 160 g/m² or more" if has_backs and printer.sides == "fold" else guide.stock
    paper = (
        title_of(manifest.settings_of(file).paper)
        if printer.arrange == "sheets" or document.job == "booklet"
        else "one part to a page"
    )
    steps = [f"Print once, at 100%: {counted(sheets, 'sheet')} ({paper}) of {stock}."]
    if file.endswith("-backs.pdf"):
        steps = [
            f"Turn the printed fronts over on the {edge}, "
            "and print this on them. Sheet numbers must match on both sides."
        ]
    elif document.backs:
        return [*steps, "Keep the sheets in order for the backs."]
    elif has_backs and printer.sides == "duplex":
        steps.append(f"Print on both sides, flipped on the {edge}.")
    elif has_backs:
        steps[0] += " One side only."
        return [
            *steps,
            guide.after_printing,
            "Fold each card exactly on its dashed line, print outward, and glue it shut.",
        ]
    if has_backs and printer.sides != "fold":
        steps.append("Hold a sheet to the light: the dot must lie at the ring.")
    return [*steps, guide.after_printing]
