"""Makes the docs' pictures from real output. Run it with `make pictures`. It needs Chromium."""

import io
import itertools
import json
import math
import os
import re
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import cairosvg
import pypdfium2
from PIL import Image, ImageDraw, ImageFilter
from playwright.sync_api import sync_playwright

import printkit
from printkit.box.kits import kit_in_folder
from printkit.verify.kit_files import KitFiles
from printkit.verify.plates import read_plate

PICTURES = Path(__file__).resolve().parent / "pictures"
PER_MM = 5
TABLE = "#d9c9a8"


def parts_of(kit):
    return json.loads(Path(kit, "manifest.json").read_text())["parts"]


def part_image(kit, kind, **fields):
    """A part cut out of its page, upright."""
    part = next(
        each
        for each in parts_of(kit)
        if each["kind"] == kind and each["file"].startswith("print/") and fields.items() <= each.items()
    )
    page = (
        pypdfium2.PdfDocument(Path(kit, part["file"]))[part["page"] - 1].render(scale=2 * PER_MM * 25.4 / 72).to_pil()
    )
    x, y, width, height = (value * 2 * PER_MM for value in part["box"])
    return page.crop((x, y, x + width, y + height)).rotate(part["turn"], expand=True).reduce(2).convert("RGBA")


def hexagon(image):
    mask = Image.new("L", (image.width * 3, image.height * 3))
    width, height = (image.width * 3, image.height * 3)
    corners = [(0, 0.5), (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1)]
    ImageDraw.Draw(mask).polygon([(x * width, y * height) for x, y in corners], fill=255)
    image.putalpha(mask.reduce(3))
    return image


def lay_out(size, placed):
    """`placed` holds each image with its top left corner in millimeters."""
    table = Image.new("RGBA", [side * PER_MM for side in size], TABLE)
    for image, x, y in placed:
        shadow = Image.new("L", table.size)
        shadow.paste(70, (x * PER_MM + 3, y * PER_MM + 5), image)
        table.paste("#000000", mask=shadow.filter(ImageFilter.GaussianBlur(6)))
        table.alpha_composite(image, (x * PER_MM, y * PER_MM))
    return table


def turned(image, x, y, degrees=0):
    """With its center at a point."""
    image = image.rotate(-degrees, Image.Resampling.BICUBIC, expand=True)
    return image, round(x - image.width / PER_MM / 2), round(y - image.height / PER_MM / 2)


def with_its_holes(kit, digit, value):
    """A printed punch card, cut along the lines that the proof finds on it."""
    image = part_image(kit, "punch", digit=digit, value=value)
    with closing(KitFiles(kit_in_folder(kit), printkit.Report())) as files:
        part = next(
            each
            for each in files.parts("punch")
            if (each.digit, each.value) == (digit, value) and files.is_printed(each.file)
        )
        *holes, outline = read_plate(files, part, "", 0).rings
    mask = Image.new("L", (image.width * 3, image.height * 3))
    for ring in (outline, *holes):
        ImageDraw.Draw(mask).polygon((ring * PER_MM * 3).ravel().tolist(), fill=255 * (ring is outline))
    image.putalpha(mask.reduce(3))
    return image


def table_set_for_a_game(kit):
    """The booklet's last puzzle with six verifiers."""
    puzzles = json.loads(Path(kit, "manifest.json").read_text())["puzzles"]
    puzzle = [each for each in puzzles if len(each["cards"]) == 6][-1]
    backs = [each["numbers"] for each in parts_of(kit) if each["kind"] == "verification"]
    x = 428
    y = 202
    placed = [turned(hexagon(part_image(kit, "machine-tile")), x, y)]
    for side, (card, number) in enumerate(zip(puzzle["cards"], puzzle["numbers"])):
        across = math.sin(math.radians(60 * side))
        down = -math.cos(math.radians(60 * side))
        back = part_image(kit, "verification", side="back", numbers=next(each for each in backs if number in each))
        for image, reach in ((part_image(kit, "criteria", number=card), 111), (back, 170)):
            placed.append(turned(image, x + across * reach, y + down * reach, 180 + 60 * side))
    cover = pypdfium2.PdfDocument(Path(kit, "read/rulebook.pdf"))[0].render(scale=PER_MM * 25.4 / 72).to_pil()
    placed.append(turned(cover.convert("RGBA"), 118, 158, -2))
    placed += [
        turned(with_its_holes(kit, digit, value), 95 + 22 * row, 330 + 21 * row, 5 - 4 * row)
        for row, (digit, value) in enumerate((("triangle", 2), ("square", 4), ("circle", 1)))
    ]
    placed += [
        turned(part_image(kit, "player-aid-back"), 752, 62, 3),
        turned(part_image(kit, "note-sheet"), 698, 205, -6),
        turned(part_image(kit, "criteria-back"), 808, 165, 8),
        turned(part_image(kit, "criteria", number=11), 810, 240, -4),
        turned(part_image(kit, "verification", side="grid"), 770, 340, 4),
    ]
    return lay_out((880, 404), placed)


def save(image, name, width=1600):
    image = image.convert("RGB")
    image.thumbnail((width, 4000), Image.Resampling.LANCZOS)
    image.quantize(255, Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


def pages_of(pdf, *numbers):
    document = pypdfium2.PdfDocument(pdf)
    return [document[number - 1].render(scale=3 * 25.4 / 72).to_pil().convert("RGBA") for number in numbers]


def svg_image(path, width):
    png = cairosvg.svg2png(path.read_bytes(), output_width=width * PER_MM, background_color="white")
    return Image.open(io.BytesIO(png)).convert("RGBA")


def side_by_side(*images):
    lefts = list(itertools.accumulate((image.width // PER_MM + 6 for image in images), initial=6))
    height = max(image.height for image in images) // PER_MM + 12
    return lay_out((lefts[-1], height), [(image, left, 6) for image, left in zip(images, lefts)])


def screenshot(page):
    page.wait_for_timeout(1000)
    return Image.open(io.BytesIO(page.screenshot()))


def screens_of_a_game(browser, kit):
    page = browser.new_page(viewport={"width": 360, "height": 700}, device_scale_factor=2)
    address = (kit / "play.html").resolve().as_uri()

    def push(*names):
        for name in names:
            page.get_by_role("button", name=name).first.click()

    def pick(picker, code):
        for choices, digit in zip(page.locator(f"#{picker} select").all(), code):
            choices.select_option(digit)

    page.goto(address)
    screens = [screenshot(page)]
    page.click("#first-game")
    push("Next", "Next", "Ask A")
    screens.append(screenshot(page))
    page.emulate_media(color_scheme="dark")
    page.goto(f"{address}#{printkit.rate_puzzle('3,7,10,14', '564,355,635,720').id}")
    page.get_by_text("Play with others").click()
    for seat, name in enumerate(("Red", "Green"), 1):
        page.get_by_label(f"Player {seat}").fill(name)
    push("Start the game", "I am Red")
    pick("proposal", "432")
    push("Ask B", "Ask C", "Cross off 10a", "Cross off 10c")
    screens.append(screenshot(page))
    push("End my turn", "I am Green", "Ask A", "Ask B", "Ask D", "End my turn")
    for thumb in page.locator("#referee input").all():
        thumb.check()
    push("Next")
    for name in ("Red", "Green"):
        push(f"I am {name}", "Claim")
        pick("code", "435")
        push("Claim this code")
        page.locator("#verdict-dialog button").click()
    screens.append(screenshot(page))
    return side_by_side(*(screen.convert("RGBA") for screen in screens))


def draw_the_pages(browser, starter, box):
    page = browser.new_page(viewport={"width": 1150, "height": 760})
    guide = (PICTURES.parent / "designing.md").read_text("utf-8")
    Path("draft.yaml").write_text(re.search(r"(?s)# draft.yaml.*?(?=```)", guide)[0], "utf-8")
    with printkit.PreviewServer("draft.yaml") as server:
        page.goto(server.url)
        page.wait_for_selector("#verdict tr:last-child :text('Answers')", timeout=120_000)
        page.wait_for_function("() => document.querySelector('.card:nth-child(1) img').naturalWidth > 0")
        save(screenshot(page), "preview.png")
    with printkit.SetupServer() as server:
        page.goto(server.url)
        page.wait_for_function("() => document.querySelector('.figures img')?.naturalWidth > 0", timeout=120_000)
        save(screenshot(page), "setup.png")
    page.goto((starter / "index.html").resolve().as_uri())
    save(screenshot(page), "index.png")
    page.goto((box / "index.html").resolve().as_uri())
    page.check("#by-machine")
    page.get_by_text("For every cut file").first.evaluate("(heading) => heading.scrollIntoView()")
    save(screenshot(page), "machine-steps.png")
    save(screens_of_a_game(browser, box), "play.png")


def main():
    PICTURES.mkdir(exist_ok=True)
    box = printkit.build("default", "box", settings={"cutter.profile": "lightburn"}).folder
    starter = printkit.build("starter", "starter", settings={"printer.sides": "duplex"}).folder
    night = printkit.build("night-shift", "night", kit=box).folder
    silhouette = {"cutter.profile": "silhouette", "cutter.print_then_cut": True}
    trimmed = printkit.build("starter", "trimmed", settings=silhouette).folder / "print"
    film = printkit.reprint(["punch"], "film.pdf", kit=box, settings={"punch.film": True})
    printkit.calibrate(output="tests")
    cards = [(part_image(night, "criteria", number=101 + n), 6 + n % 4 * 92, 6 + n // 4 * 67) for n in range(12)]
    save(table_set_for_a_game(box), "kit.png", 2000)
    save(lay_out((376, 209), cards), "night-shift.png")
    rows = {
        "start-here": pages_of(starter / "print/start-here.pdf", 1, 3),
        "sheets": pages_of(starter / "print/punch-cards.pdf", 1)
        + pages_of(starter / "print/verification-cards.pdf", 1, 2),
        "rulebook": pages_of(starter / "read/rulebook.pdf", 1, 4, 5),
        "expansion": pages_of(night / "read/puzzle-booklet.pdf", 1, 2, 5),
        "trimming": pages_of(trimmed / "punch-cards.pdf", 1) + pages_of(trimmed / "criteria-cards.pdf", 1),
        "film": pages_of(film, 1, 2),
        "calibration": pages_of("tests/calibration-sheet.pdf", 1, 2),
        "cutting": [
            svg_image(box / f"pictures/{name}.svg", 100)
            for name in ("punch-cards-1", "tray-assembly", "cradle-assembly")
        ],
    }
    for name, images in rows.items():
        save(side_by_side(*images), f"{name}.png", 500 * len(images))
    with sync_playwright() as playwright:
        options = {"executable_path": shutil.which("chromium"), "args": ["--disable-background-networking"]}
        draw_the_pages(playwright.chromium.launch(**options), starter, box)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
