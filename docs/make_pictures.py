"""Makes the docs' pictures from real output. Run it with `make pictures`; the last two need Chromium."""

import io
import json
import math
import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import cairosvg
import pypdfium2
from PIL import Image, ImageDraw, ImageFilter, ImageOps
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


def screens_of_a_game(browser, kit):
    page = browser.new_page(viewport={"width": 360, "height": 700}, device_scale_factor=2)
    screens = []

    def push(*names):
        for name in names:
            page.get_by_role("button", name=name).click()

    def pick(picker, code):
        for choices, digit in zip(page.locator(f"#{picker} select").all(), code):
            choices.select_option(digit)

    def keep():
        page.wait_for_timeout(500)
        screens.append(ImageOps.expand(Image.open(io.BytesIO(page.screenshot())), 3, "#1c2230"))

    page.goto((kit / "play.html").resolve().as_uri())
    keep()
    page.fill("#typed", "3 7 10 14 564 355 635 720")
    push("Open")
    keep()
    push("Play")
    pick("proposal", "432")
    push("Ask B", "Ask C", "Ask D", "Cross off 10a", "Cross off 10c", "Cross off 10d")
    keep()
    push("Claim")
    pick("code", "435")
    push("Claim this code")
    page.evaluate("scrollTo(0, 0)")
    keep()
    picture = Image.new("RGB", (770 * len(screens) - 44, screens[0].height), "white")
    for place, screen in enumerate(screens):
        picture.paste(screen, (770 * place, 0))
    return picture


def main():
    PICTURES.mkdir(exist_ok=True)
    kit = printkit.build().folder
    expansion = printkit.build("night-shift").folder
    save(table_set_for_a_game(kit), "kit.png", 2000)
    save(
        lay_out(
            (376, 209),
            [(part_image(expansion, "criteria", number=101 + n), 6 + n % 4 * 92, 6 + n // 4 * 67) for n in range(12)],
        ),
        "night-shift.png",
    )
    save(Image.open(printkit.stack("241", 447, "stack.png")), "stack.png", 1100)
    sheets = [
        Image.open(
            io.BytesIO(cairosvg.svg2png((kit / f"pictures/{name}.svg").read_bytes(), output_width=100 * PER_MM))
        ).convert("RGBA")
        for name in ("punch-cards-4", "tray-assembly", "cradle-assembly")
    ]
    save(lay_out((324, 80), [(image, 6 + 106 * index, 6) for index, image in enumerate(sheets)]), "cutting.png")
    with sync_playwright() as playwright, printkit.PreviewServer("night-shift") as server:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1150, "height": 900})
        page.goto(server.url)
        page.wait_for_selector("#verdict tr:last-child :text('Answers')", timeout=120_000)
        page.wait_for_function("() => document.querySelector('.card:nth-child(2) img').naturalWidth > 0")
        save(Image.open(io.BytesIO(page.screenshot())), "preview.png")
        page.goto((kit / "index.html").resolve().as_uri())
        save(Image.open(io.BytesIO(page.screenshot())), "index.png")
        save(screens_of_a_game(browser, kit), "play.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
