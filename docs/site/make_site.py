"""Writes a folder for any static web host: ready kits, a page that offers them, and the play page.

Run it with `make site`. It uses only printkit's public API.
"""

import itertools
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from jinja2 import Template

import printkit

LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "it": "Italiano",
    "nl": "Nederlands",
    "pl": "Polski",
    "pt": "Português",
}
PAPERS = {"a4": "A4", "letter": "Letter"}
WAYS = {
    "hand": "Scissors and a craft knife",
    "generic": "A laser",
    "cricut": "A Cricut",
    "silhouette": "A Silhouette",
    "other": "Something else",
}
AMOUNTS = {"starter": "The starter", "box": "The whole box"}


class Choice(NamedTuple):
    language: str
    paper: str
    way: str
    amount: str

    @property
    def name(self) -> str:
        return "-".join(self)

    @property
    def label(self) -> str:
        """Paper and cutter make no difference to the play page."""
        return f"{LANGUAGES[self.language]}: {AMOUNTS[self.amount]}"


COMMON = [
    Choice(*each)
    for languages, papers, ways in (
        (LANGUAGES, ["a4"], ["hand"]),
        (["en", "es", "fr"], ["letter"], ["hand"]),
        (["en"], PAPERS, ["generic"]),
        (["en"], ["letter"], ["cricut", "silhouette"]),
    )
    for each in itertools.product(languages, papers, ways, reversed(AMOUNTS))
]


def write_zip(choice: Choice, folder: Path) -> dict[str, object]:
    """Builds and proves one kit, and returns what the page says of it."""
    settings = {"language": choice.language, "paper": choice.paper, "printer.sides": "manual"}
    if choice.way != "hand":
        settings["cutter.profile"] = choice.way
    whole_box = "by-hand" if choice.way == "hand" else "default"
    with tempfile.TemporaryDirectory() as scratch:
        kit = printkit.build("starter" if choice.amount == "starter" else whole_box, scratch, settings=settings)
        archive = Path(shutil.make_archive(str(folder / "kits" / f"turing-machine-{choice.name}"), "zip", scratch))
    route = kit.routes[-1]
    return {
        "zip": archive.relative_to(folder).as_posix(),
        "megabytes": round(archive.stat().st_size / 1e6, 1),
        "sheets": route.needed.sheets + route.optional.sheets,
        "hours": round((route.needed.minutes + route.optional.minutes) / 60),
    }


def make_site(folder: Path, choices: list[Choice] = COMMON) -> None:
    folder = folder.resolve()
    (folder / "kits").mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as pool:
        kits = dict(zip(choices, pool.map(write_zip, choices, itertools.repeat(folder))))
    pages = printkit.write_play_site({each.label: folder / str(kit["zip"]) for each, kit in kits.items()}, folder)
    ready = {each.name: kit | {"play": pages[each.label].name} for each, kit in kits.items()}
    template = Template(Path(__file__).with_name("index.html").read_text("utf-8"), autoescape=True)
    page = template.render(ready=ready, languages=LANGUAGES, papers=PAPERS, ways=WAYS, amounts=AMOUNTS)
    (folder / "index.html").write_text(page, "utf-8")
    print(f"Wrote {len(kits)} proven kits and the play page. Open {folder / 'index.html'}")


if __name__ == "__main__":
    make_site(Path(sys.argv[1]))
