"""What the tests share: a kit's files as a user's script sees them, and the command line."""

import hashlib
import importlib.util
import io
import itertools
import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pikepdf
import pypdfium2
import pytest
import shapely
import svgelements
from shapely import affinity

import printkit
from printkit.cli import main

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
DIGITS = ("triangle", "square", "circle")
CODES = list(itertools.product(range(1, 6), repeat=3))
POINTS = 72 / 25.4
LEAN = ("punch.sets=1", "notes.copies=1", "aid.copies=1", "booklet.easy=2", "booklet.standard=1", "booklet.hard=1")
SMALL_DECK = ROOT / "tests/small-deck.yaml"
SMALL = (*LEAN, f"decks={SMALL_DECK}", "booklet.hard=0", "booklet.verifiers=[4]")
SMALL_LOOKUPS = 17 * 125
TINY_DECK = """cards:
  - {number: 101, title: One, options: [triangle < 3, triangle >= 3]}
  - {number: 102, title: Two, options: [compare: square + circle with 6]}
"""
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference data in ../shared is absent")


SYSTEM_FONTS = {
    "DejaVu Sans": "truetype/dejavu/DejaVuSans.ttf",
    "IPA Gothic": "opentype/ipafont-gothic/ipag.ttf",
    "P052": "opentype/urw-base35/P052-Roman.otf",
}
TRANSLATIONS = sorted(path.stem for path in (ROOT / "layouts/text").glob("*.yaml") if path.stem != "en")
TRIMMED = "cutter.print_then_cut=true"
REPORTED = SHARED / "inputs/reported"


def lacking(what):
    """Skips on a user's machine, and fails in CI."""
    (pytest.fail if os.environ.get("PRINTKIT_REQUIRE_JUDGES") else pytest.skip)(f"{what} is not installed")


def system_font(name):
    path = Path("/usr/share/fonts", SYSTEM_FONTS[name])
    return path if path.is_file() else lacking(f"The font {name}")


def program(name):
    return shutil.which(name, path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}") or lacking(name)


def module(name):
    try:
        return importlib.import_module(name)
    except (ImportError, OSError):
        return lacking(name)


def run(*command, **options):
    defaults = {"capture_output": True, "encoding": "utf-8", "timeout": 300, "stdin": subprocess.DEVNULL}
    defaults["env"] = os.environ | {"PYTHONIOENCODING": "utf-8"}  # on Windows, a child would write in its code page
    return subprocess.run([str(part) for part in command], check=False, **defaults | options)


def cli(*arguments, cwd=None):
    """Runs a command in this process, which saves a second of imports."""
    output, errors = io.StringIO(), io.StringIO()
    status = 0
    with (
        chdir(cwd or Path.cwd()),
        redirect_stdout(output),
        redirect_stderr(errors),
        patch.object(sys, "argv", ["printkit", *map(str, arguments)]),
    ):
        try:
            main()
        except SystemExit as ending:
            status = ending.code or 0
    return subprocess.CompletedProcess(arguments, status, output.getvalue(), errors.getvalue())


def cli_in_a_process(*arguments, env, **options):
    return run(
        sys.executable, "-m", "printkit", *arguments, env=os.environ | {"PYTHONIOENCODING": "utf-8"} | env, **options
    )


def set_options(settings):
    return [part for setting in settings for part in ("--set", setting)]


def refusal(call, *arguments, **options):
    with pytest.raises(printkit.InputError) as caught:
        call(*arguments, **options)
    return str(caught.value)


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".printkit.lock")
    return {path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}


def zip_of(folder, path, inside=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in snapshot(folder):
            archive.write(folder / name, inside + name)
    return path


def upright(shape, part):
    """From the page's millimeters to the part's own."""
    x, y, width, height = part["box"]
    turned = affinity.rotate(shape, -part["turn"], origin=(x + width / 2, y + height / 2))
    own = (height, width) if part["turn"] % 180 else (width, height)
    return affinity.translate(turned, own[0] / 2 - x - width / 2, own[1] / 2 - y - height / 2)


def svg_polygons(path, colors=("#ff0000",)):
    """Each closed cut in file order, in millimeters, read by svgelements alone."""
    found = []
    for element in svgelements.SVG.parse(str(path), ppi=96).elements():
        if (
            isinstance(element, svgelements.Path)
            and element.stroke.value is not None
            and element.stroke.hexrgb in colors
        ):
            for subpath in element.as_subpaths():
                steps = {svgelements.Arc: np.linspace(0, 1, 7)[1:], svgelements.Line: [1], svgelements.Move: [1]}
                points = [tuple(segment.point(t)) for segment in subpath for t in steps.get(type(segment), [])]
                found.append(shapely.Polygon(np.array(points) * 25.4 / 96))
    return found


def within(polygons, part):
    box = shapely.box(*part["box"][:2], part["box"][0] + part["box"][2], part["box"][1] + part["box"][3])
    return [upright(each, part) for each in polygons if box.buffer(0.6).contains(each)]


class Kit:
    def __init__(self, folder, result=None):
        self.folder = Path(folder)
        self.result = result
        self.manifest = json.loads((self.folder / "manifest.json").read_text())
        self._polygons = {}
        self._pages = {}

    def __truediv__(self, name):
        return self.folder / name

    def parts(self, kind, ending="", **fields):
        return [
            part
            for part in self.manifest["parts"]
            if part["kind"] == kind and part["file"].endswith(ending) and fields.items() <= part.items()
        ]

    def files(self, ending, start=""):
        return [
            self.folder / name for name in self.manifest["files"] if name.endswith(ending) and name.startswith(start)
        ]

    def punch(self, digit, value, ending=".svg"):
        return next(
            part for part in self.parts("punch", ending, digit=digit, value=value) if "start" not in part["file"]
        )

    def cuts(self, part):
        """The part's holes, then its outline, upright."""
        if part["file"] not in self._polygons:
            profile = self.manifest["layout"]["profiles"][self.manifest["layout"]["cutter"]["profile"]]
            self._polygons[part["file"]] = svg_polygons(self / part["file"], (profile["holes"], profile["outlines"]))
        return within(self._polygons[part["file"]], part)

    def page(self, file, number):
        if file not in self._pages:
            self._pages[file] = pypdfium2.PdfDocument((self / file).read_bytes())
        return self._pages[file][number - 1]

    def pixels(self, part, per_mm=10, color=False):
        """The part in gray or in color, upright."""
        page = self.page(part["file"], part["page"])
        x, y, width, height = part["box"]
        crop = (
            x * POINTS,
            page.get_height() - (y + height) * POINTS,
            page.get_width() - (x + width) * POINTS,
            y * POINTS,
        )
        image = (
            page.render(scale=per_mm / POINTS, crop=crop, grayscale=not color, rev_byteorder=True)
            .to_numpy()
            .squeeze()
            .copy()
        )
        return np.rot90(image, part["turn"] // 90)

    def text(self, file, number=None, box=None):
        if number is None:
            self.page(file, 1)
            return " ".join(self.text(file, index + 1) for index in range(len(self._pages[file])))
        page = self.page(file, number)
        x, y, width, height = (value * POINTS for value in box or (0, 0, 5000, 5000))
        found = page.get_textpage().get_text_bounded(
            x, page.get_height() - y - height, x + width, page.get_height() - y
        )
        return " ".join(found.split())

    def pages_of(self, booklet):
        """Returns the text of each of a booklet's pages, from its copy for the screen."""
        file = f"read/{booklet}.pdf"
        return [self.text(file, number + 1) for number in range(len(self.page(file, 1).pdf))]

    @staticmethod
    def text_of(path):
        return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path.read_bytes()))

    def rewrite(self, name, change):
        (self / name).write_text(change((self / name).read_text()))

    def save_manifest(self):
        (self / "manifest.json").write_text(json.dumps(self.manifest))

    @contextmanager
    def editing(self, name):
        with pikepdf.open(io.BytesIO((self / name).read_bytes())) as pdf:
            yield pdf
            pdf.save(self / name)

    def failures(self):
        return "\n".join(map(str, printkit.verify_kit(self.folder).failures))


def edit_stream(pdf, page, change):
    page.Contents = pdf.make_stream(change(page.Contents.read_bytes().decode("latin-1")).encode("latin-1"))


def paint(kit, file, number, operators):
    """Paints over all else on a page, in millimeters from the top left."""
    with kit.editing(file) as pdf:
        page = pdf.pages[number - 1]
        matrix = f"{POINTS} 0 0 {-POINTS} 0 {float(page.MediaBox[3])} cm"
        edit_stream(pdf, page, lambda stream: f"q\n{stream}\nQ q {matrix} {operators} Q")


def white(x, y, width, height):
    return f"1 g {x} {y} {width} {height} re f"


def scale_page(pdf, page, across, down):
    """About its center, as a printer does."""
    width, height = (float(side) for side in page.MediaBox[2:])
    matrix = f"{across} 0 0 {down} {width * (1 - across) / 2:.4f} {height * (1 - down) / 2:.4f} cm"
    edit_stream(pdf, page, lambda stream: f"q {matrix}\n{stream}\nQ")


def cell_center(code):
    """Of the default geometry, from the figures in the docs."""
    triangle, square, circle = code
    return 65 + 1.15 + ((square - 3) * 5 + circle - 3) * 4.6 + (square - 3) * 1.2, 16.5 + (triangle - 1) * 6


def assert_one_hole_each(holes, error=0.02, center=cell_center):
    """`holes` maps each (digit, value) to its polygons."""
    openings = {design: shapely.union_all(polygons) for design, polygons in holes.items()}
    for code in CODES:
        through = shapely.intersection_all([openings[design] for design in zip(DIGITS, code)])
        (hole,) = [part for part in shapely.get_parts(through) if part.area > 0.01]
        assert (hole.centroid.x, hole.centroid.y) == pytest.approx(center(code), abs=error), code
