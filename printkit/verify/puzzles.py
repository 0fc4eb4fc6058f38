"""Playing the printed puzzles on the rendered cards, and holding play.html against both."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from printkit.box.boxes import Box
from printkit.box.manifest import MANIFEST, PLAY, PrintedPuzzle
from printkit.box.play_data import PlayData, read_play_data
from printkit.errors import InputError
from printkit.game.cards import Catalog
from printkit.game.codes import SYMBOLS, code_name, members
from printkit.puzzles import ids
from printkit.puzzles.puzzle import card_numbers, common, flattened, is_valid, redundant
from printkit.puzzles.typed import face_up_cards, published_puzzle
from printkit.text import Language
from printkit.verify.grids import Grids
from printkit.verify.kit_files import KitFiles, PageKey
from printkit.verify.readers.pdfs import SeenWord
from printkit.verify.readers.traces import Frame
from printkit.verify.report import Failure

Fields = dict[str, list[str]]
_MISCOUNTED = 0.02
_STROKES = {"lozenge": (1, 0), "pound": (0, 4), "slash": (0, 1), "currency": (1, 4)}  # closed and open


class Pages(NamedTuple):
    """The words that show in the booklet: each puzzle's fields, and the table of answers."""

    puzzles: list[tuple[PrintedPuzzle, Fields]]
    answers: dict[str, str]


def read_booklet(kit: KitFiles) -> Pages | None:
    """Reads the puzzles and the answers off the pages. Returns None if the booklet can't be read."""
    manifest = kit.manifest
    found = Pages([], {})
    texts: dict[str, list[str]] = {}
    with kit.surviving():
        for file, page in _booklet_pages(kit):
            _check_all_shows(kit, file, page)
            texts.setdefault(file, []).append(kit.page(file, page).text)
            _check_is_its_page(kit, file, texts[file])
            for table in (each for each in manifest.answer_tables if (each.file, each.page) == (file, page)):
                found.answers.update(_answer_cells(kit.words(file, page, kit.frame_of(table))))
            here = (each for each in manifest.puzzles if (each.file, each.page) == (file, page))
            found.puzzles.extend((puzzle, _fields(kit, puzzle)) for puzzle in here)
        if len(found.puzzles) < len(manifest.puzzles):
            kit.report.fail("it puts puzzles on pages that the booklet lacks.", kit.prefix + MANIFEST)
        return found
    return None


def _booklet_pages(kit: KitFiles) -> list[PageKey]:
    files = {file: each for file, each in kit.manifest.documents.items() if each.job == "booklet"}
    return [(file, number) for file, each in files.items() for number in range(1, len(each.pages) + 1)]


def check_puzzles(kit: KitFiles, pages: Pages, grids: Grids, criteria: Container[int]) -> None:
    """Plays each puzzle on the cards that were read. `criteria` has the numbers of the owner's criteria cards."""
    for puzzle, fields in pages.puzzles:
        try:
            fault = _fault(kit, puzzle, fields, grids, pages.answers) or _lacking_card(puzzle, criteria)
        except InputError as error:
            fault = error.problems[0].message
        if fault:
            kit.report.fail(fault, kit.prefix + puzzle.file, f"puzzle {puzzle.id}")
        kit.report.puzzles += 1


def _lacking_card(puzzle: PrintedPuzzle, criteria: Container[int]) -> str:
    lacking = [number for number in flattened(puzzle.cards) if number not in criteria]
    return f"the kit has no criteria card {lacking[0]}." if lacking else ""


def _check_all_shows(kit: KitFiles, file: str, page: int) -> None:
    if hidden := kit.words(file, page, kit.page(file, page).whole, showing=False):
        sample = " ".join(word.text for word in hidden[:6])
        kit.report.fail(f"words on page {page} are covered or invisible, such as '{sample}'.", kit.prefix + file)


def _check_is_its_page(kit: KitFiles, file: str, texts: Sequence[str]) -> None:
    """Checks the last of the pages that have these texts. A ligature may count as one letter, so some are forgiven."""
    *earlier, text = texts
    expected = kit.manifest.documents[file].pages[len(earlier)].letters
    letters = sum(map(str.isalnum, text))
    if text in earlier:
        fault = f"page {len(texts)} is page {earlier.index(text) + 1} once more"
    elif expected is not None and abs(letters - expected) > _MISCOUNTED * expected:
        fault = f"page {len(texts)} has {letters} letters instead of {expected}"
    else:
        return
    kit.report.fail(f"{fault}, so some of the booklet is lost. Build the kit again.", kit.prefix + file)


def _fields(kit: KitFiles, puzzle: PrintedPuzzle) -> Fields:
    frames = {name: kit.frame(puzzle.file, puzzle.page, box, puzzle.turn) for name, box in puzzle.fields.items()}
    found = {name: [each.text for each in kit.words(puzzle.file, puzzle.page, frame)] for name, frame in frames.items()}
    return found | ({"icon": _symbol_in(kit, puzzle, frames["icon"])} if "icon" in frames else {})


def _symbol_in(kit: KitFiles, puzzle: PrintedPuzzle, frame: Frame) -> list[str]:
    paths = kit.paths(puzzle.file, puzzle.page)
    boxes = frame.local_boxes(paths.boxes)
    inside = np.flatnonzero((boxes[:, :2] > 0).all(axis=1) & (boxes[:, 2:] < frame.size).all(axis=1))
    closed = sum(paths.traces[index].closed for index in inside)
    return [name for name, strokes in _STROKES.items() if strokes == (closed, len(inside) - closed)]


def _answer_cells(words: list[SeenWord]) -> dict[str, str]:
    heads = [word for word in words if word.text.isalpha()]
    cells = {}
    label = ""
    for word in (word for word in words if word.text.isdecimal() and heads):
        if word.right < heads[0].left - 1:
            label = word.text
        else:
            cells[min(heads, key=lambda head: abs(head.left - word.left)).text + label] = word.text
    return cells


def _fault(kit: KitFiles, puzzle: PrintedPuzzle, printed: Fields, grids: Grids, answers: dict[str, str]) -> str:
    catalog = kit.manifest.catalog
    if printed.get("number", [str(puzzle.number)]) != [str(puzzle.number)]:
        return f"it is not printed as number {puzzle.number}."
    numbers = [int(text) for text in printed.get("numbers", []) if text.isdecimal()]
    if missing := [number for number in numbers if number not in grids.tables]:
        return f"no Verification card that was read has the number {missing[0]}."
    if {SYMBOLS[grids.tables[number][0]] for number in numbers} != {puzzle.symbol}:
        return f"its numbers are not all {puzzle.symbol} numbers."
    layout = kit.manifest.settings_of(puzzle.file)
    name = Language.named(layout.language, layout.text).words[f"symbol_{puzzle.symbol}"]
    if printed.get("icon") != [puzzle.symbol] and "".join(printed.get("symbol", [])) != name.replace(" ", ""):
        return f"it doesn't name its symbol, {puzzle.symbol}."
    tables = [grids.tables[number][1] for number in numbers]
    if not is_valid(tables):
        return (
            f"{common(tables).bit_count()} codes get all ticks, and {len(redundant(tables))} verifiers are not needed."
        )
    cards = [[int(number) for number in re.findall(r"\d+", text)] for text in printed.get("cards", [])]
    on_paper = published_puzzle(catalog, face_up_cards(catalog, cards, puzzle.mode), numbers, puzzle.mode)
    by_id = ids.decode("".join(printed.get("id", puzzle.id)), catalog)
    has_its_cards = card_numbers(by_id.face_up) == card_numbers(on_paper.face_up)
    if not has_its_cards or by_id.numbers != numbers or tuple(numbers) != puzzle.numbers:
        return "its id, its cards and its numbers don't agree."
    answer = "".join(answers.get(cell, "?") for cell in printed.get("answer", []))
    if answer != code_name(common(tables).bit_length() - 1):
        return "its cells in the table of answers don't hold the code that gets all ticks."
    return ""


# The play page


def check_play_page(kit: KitFiles, box: Box, grids: Grids) -> None:
    """Checks the page in a box's first kit against the marks that were read from all its cards."""
    if PLAY not in kit.manifest.checksums:
        return
    try:
        data = read_play_data(kit.read(PLAY))
        failures = [*_wrong_grids(data, grids), *_wrong_options(data, box.known)]
    except ValueError:
        kit.report.fail("its data can't be read. Build the kit again.", PLAY)
        return
    # A card that is wrong in print differs from a page that is right, and needs no second report.
    misprinted = {each.card for each in kit.report.failures}
    for each in failures:
        if each.card not in misprinted:
            kit.report.fail(each.message, PLAY, each.card, each.proposal)
    # An earlier kit's booklet may have been dealt again since, so only the newest is compared.
    own = [(each.number, each.id) for each in box.newest.manifest.puzzles]
    last = [each for booklet in data.booklets[-1:] for chapter in booklet.chapters for each in chapter.puzzles.items()]
    if own and last != own:
        kit.report.fail("its puzzles are not the booklet's.", PLAY)
    kit.report.page_tables = len(data.grids)


def _wrong_grids(data: PlayData, grids: Grids) -> Iterator[Failure]:
    for grid in data.grids:
        name = f"Verification card {grid.numbers[0]}"
        printed = [grids.tables.get(number) for number in grid.numbers]
        if not printed[0] or printed != [(symbol, printed[0][1]) for symbol in range(len(grid.numbers))]:
            yield Failure("no printed card has its numbers.", card=name)
        elif differing := printed[0][1] ^ int(grid.truth, 16):
            yield Failure(
                "its answer is not the printed mark.", card=name, proposal=code_name(next(members(differing)))
            )


def _wrong_options(data: PlayData, catalog: Catalog) -> Iterator[Failure]:
    tables = {grid.numbers[0]: int(grid.truth, 16) for grid in data.grids}
    for card in data.cards:
        own = tuple(int(option.truth, 16) for option in card.options)
        served = (option for option in card.options if option.verification)
        is_served_rightly = all(tables.get(option.verification or 0) == int(option.truth, 16) for option in served)
        if (
            card.number not in catalog.by_number
            or own != catalog.by_number[card.number].tables
            or not is_served_rightly
        ):
            yield Failure("its options are not those of the printed cards.", card=f"criteria card {card.number}")
