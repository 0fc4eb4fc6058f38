"""This module finds what is physically behind a grid, once the sheet is printed on both sides or folded."""

from dataclasses import replace

import numpy as np

from printkit.layout.kits.manifest import Placement
from printkit.layout.settings.machines import Printer
from printkit.verify.kit_files import KitFiles
from printkit.verify.readers.frames import Frame
from printkit.verify.readers.pdfs import SeenWord

_TOP_EDGE = 0.3  # the share of the card's height that counts as along its top

_TOWARD_THE_BOTTOM_EDGE = {0: (0, 1), 90: (-1, 0), 180: (0, -1), 270: (1, 0)}  # for each turn of a card


def behind(kit: KitFiles, part: Placement) -> tuple[str, int, Frame]:
    """Returns the file, the page and the frame in which the back reads upright when the card is turned like a page."""
    front = kit.frame_of(part)
    printer = kit.manifest.settings_of(part.file).printer
    if printer.sides == "fold":
        return part.file, part.page, _across_the_fold(front)
    frame = _through_the_sheet(front, printer)
    if printer.sides == "manual":
        document = kit.manifest.documents[part.file]
        page = len(document.pages) + 1 - part.page if printer.back_order == "reverse" else part.page
        return document.backs or part.file, page, frame
    return part.file, part.page + (1 if part.page % 2 else -1), frame


def _across_the_fold(front: Frame) -> Frame:
    x, y, width, height = front.box
    right, down = _TOWARD_THE_BOTTOM_EDGE[front.turn]
    return replace(front, box=(x + right * width, y + down * height, width, height), turn=(front.turn + 180) % 360)


def _through_the_sheet(front: Frame, printer: Printer) -> Frame:
    x, y, width, height = front.box
    page_width, page_height = front.page
    hinge_is_upright = (page_height >= page_width) == (printer.flip == "long-edge")
    if hinge_is_upright:
        x = page_width - x - width
        turn = -front.turn % 360
    else:
        y = page_height - y - height
        turn = (180 - front.turn) % 360
    right, down = printer.back_offset
    return replace(front, box=(x + right, y + down, width, height), turn=turn)


def top_words(kit: KitFiles, part: Placement) -> list[SeenWord]:
    file, page, frame = behind(kit, part)
    words = kit.words(file, page, frame)
    return sorted((word for word in words if word.y < max(frame.size[1] * _TOP_EDGE, 13)), key=lambda word: word.left)


def numbers_behind(kit: KitFiles, part: Placement) -> tuple[int, ...]:
    return tuple(int(word.text) for word in top_words(kit, part) if word.text.isdecimal())


def is_listed_behind(kit: KitFiles, part: Placement, back: Placement | None) -> bool:
    """Tells whether the manifest's entry for the back is where the back must be."""
    file, page, frame = behind(kit, part)
    if back is None or (back.file, back.page, back.turn) != (file, page, frame.turn):
        return False
    return bool(np.allclose(kit.frame_of(back).box, frame.box, atol=0.2))


def check_rotation(kit: KitFiles, part: Placement) -> None:
    """Compares how the two pages of a card's sheet ask viewers to turn them."""
    file, page, _ = behind(kit, part)
    front = kit.rotation(part.file, part.page)
    back = kit.rotation(file, page)
    if {front, back} == {0, 180}:
        message = "one side of a sheet is saved upside down, so the backs would land on other cards."
        kit.report.fail(message, kit.prefix + part.file)
    elif front != back:
        kit.report.note(
            f"Pages of {kit.prefix}{part.file} are saved turned, and a printer may turn them back either way. "
            "Print one sheet first, and see that its dot lands in its ring."
        )
