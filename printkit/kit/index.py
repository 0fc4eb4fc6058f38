"""index.html: every file of the kit, with a picture and what to do with it."""

import base64
import json
from collections.abc import Container
from html import escape
from pathlib import PurePosixPath
from string import Template

from printkit import resources
from printkit.components.grid import CardGrid
from printkit.kit.guide import GUIDES, counted, cut_totals, printing_steps
from printkit.kit.rendering import assembly_of, picture_of
from printkit.kit.table import table_data
from printkit.layout.manifest import Manifest
from printkit.style import Style


def web_page(name: str, title: str, **values: str) -> bytes:
    """A page with its styles, font and scripts inside, so that it opens straight from disk."""
    sources = {path.name.replace(".", "_"): path.read_text("utf-8") for path in resources.WEB.glob("[a-z]*.*")}
    font = base64.b64encode((resources.FONTS / "Play-Bold.ttf").read_bytes()).decode()
    values = sources | values | {"title": escape(title), "font": font, "stamp": resources.STAMP}
    body = Template(sources[f"{name}_html"]).substitute(values)
    return Template(sources["page_html"]).substitute(values, body=body).encode()


def index_page(manifest: Manifest, style: Style, files: Container[str]) -> bytes:
    jobs = list(dict.fromkeys(document.job for document in manifest.documents.values()))
    layout = style.layout
    facts = [
        f"Geometry key {CardGrid(layout).key}",
        f"Cells in {layout.grid.order} order".replace("bands", "band"),
        f"Forgives a slip of {layout.grid.tolerance:g} mm",
    ]
    facts += [counted(len(manifest.puzzles), "puzzle")] * bool(manifest.puzzles)
    advice = (
        f"<p><b>Cutter ({escape(layout.cutter.profile)}).</b> {escape(layout.profile.advice)}</p>"
        if cut_totals(manifest)
        else ""
    )
    return web_page(
        "index",
        title=f"{style.words('game')}: your {'expansion' if manifest.expansion_of else 'kit'}",
        facts="".join(f"<li>{escape(fact)}</li>" for fact in facts),
        advice=advice,
        links="".join(f'<a href="#{job}">{GUIDES[job].title}</a>' for job in jobs),
        sections="\n".join(_section(manifest, number, job, files) for number, job in enumerate(jobs, 1)),
        table_data=json.dumps(table_data(style), separators=(",", ":")).replace("<", "\\u003c"),
    )


def _links(files: list[str]) -> str:
    return " ".join(f'<a href="{escape(file)}">{escape(PurePosixPath(file).name)}</a>' for file in files)


def _figure(picture: str, caption: str, alt: str) -> str:
    return (
        f'<figure><img src="{escape(picture)}" alt="{escape(alt)}" '
        f'loading="lazy"><figcaption>{caption}</figcaption></figure>'
    )


def _way(label: str, steps: list[str], figures: list[str]) -> str:
    listed = "".join(f"<li>{escape(step)}</li>" for step in steps if step)
    return (
        f'<div class="way"><div><h3>{label}</h3><ol>{listed}</ol></div><div '
        f'class="figures">{"".join(figures)}</div></div>'
    )


def _section(manifest: Manifest, number: int, job: str, files: Container[str]) -> str:
    guide, own = GUIDES[job], [file for file, document in manifest.documents.items() if document.job == job]
    ways = [
        _way(
            "Print",
            printing_steps(manifest, file),
            [_figure(picture_of(file), _links([file]), f"The first page of {file}")],
        )
        for file in own
        if file.startswith("print/")
    ]
    sheets: dict[str, list[str]] = {}
    for file in (file for file in own if file.startswith("cut/")):
        sheets.setdefault(picture_of(file), []).append(file)
    for total in (total for total in cut_totals(manifest) if total.job == job):
        figures = [
            _figure(picture, _links(formats), f"The parts of {formats[0]}") for picture, formats in sheets.items()
        ]
        figures += [_figure(assembly_of(job), "How it goes together", f"The {job}, pulled apart")] * (
            assembly_of(job) in files
        )
        ways.append(_way("Cut", [f"Cut each sheet once, in one format: {total}.", guide.after_cutting], figures))
    return (
        f'<section id="{job}"><h2><span '
        f'class="badge">{number}</span>{guide.title}</h2><p>{escape(guide.about)}</p>{"".join(ways)}</section>'
    )
