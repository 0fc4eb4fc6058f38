"""Makes the docs' pictures from real output. Run it with `make pictures`; the last two need Chromium."""

import io
import json
import os
import shutil
import tempfile
from pathlib import Path

import cairosvg
import pypdfium2
from PIL import Image, ImageDraw, ImageFilter
from playwright.sync_api import sync_playwright

import printkit

PICTURES = Path(__file__).resolve().parent / "pictures"
PER_MM = 5
TABLE = "#e9e4d6"


def part_image(kit, kind, **fields):
    """A part cut out of its page, upright."""
    parts = json.loads(Path(kit, "manifest.json").read_text())["parts"]
    part = next(
        each
        for each in parts
        if each["kind"] == kind and each["file"].startswith("print/") and fields.items() <= each.items()
    )
    page = (
        pypdfium2.PdfDocument(Path(kit, part["file"]))[part["page"] - 1].render(scale=2 * PER_MM * 25.4 / 72).to_pil()
    )
    x, y, width, height = (value * 2 * PER_MM for value in part["box"])
    return page.crop((x, y, x + width, y + height)).rotate(part["turn"], expand=True).reduce(2).convert("RGBA")


def hexagon(image):
    mask, (width, height) = Image.new("L", (image.width * 3, image.height * 3)), (image.width * 3, image.height * 3)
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


def save(image, name, width=1600):
    image = image.convert("RGB")
    image.thumbnail((width, 4000), Image.Resampling.LANCZOS)
    image.quantize(255, Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)


def main():
    PICTURES.mkdir(exist_ok=True)
    kit, expansion = printkit.build().folder, printkit.build("night-shift").folder
    placed = [(hexagon(part_image(kit, "machine-tile")), 104, 29), (part_image(kit, "note-sheet"), 434, 8)]
    placed += [(part_image(kit, "criteria", number=number), 8, 8 + 68 * row) for row, number in enumerate((11, 20, 42))]
    placed += [
        (part_image(kit, "punch", digit=digit, value=value), 294, 8 + 52 * row)
        for row, (digit, value) in enumerate((("triangle", 2), ("square", 4), ("circle", 1)))
    ]
    placed += [
        (part_image(kit, "verification", side=side, numbers=[447, 577, 453, 573]), x, y)
        for side, x, y in (("back", 262, 172), ("grid", 399, 164))
    ]
    save(lay_out((537, 228), placed), "kit.png", 2000)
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
        page = browser.new_page(viewport={"width": 1150, "height": 830})
        page.goto(server.url)
        page.wait_for_selector(".card:nth-child(3) .option")
        save(Image.open(io.BytesIO(page.screenshot())), "preview.png")
        page.goto((kit / "index.html").resolve().as_uri())
        save(Image.open(io.BytesIO(page.screenshot())), "index.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
