"""This module checks that the play page answers as the printed cards do, and has the booklets' puzzles."""

from collections.abc import Iterator

from printkit.game.cards import Catalog
from printkit.game.codes import code_name, members
from printkit.layout.kits.play_data import PLAY, PlayData, read_play_data
from printkit.verify.kit_files import KitFiles
from printkit.verify.lookup.grids import Grids
from printkit.verify.report import Failure


def check_play_page(kit: KitFiles, grids: Grids) -> None:
    """Checks a kit's page against the marks that were read from all its owner's cards."""
    if PLAY not in kit.manifest.checksums:  # older kits have none
        return
    try:
        data = read_play_data(kit.read(PLAY))
        failures = [*_wrong_grids(data, grids), *_wrong_options(data, kit.manifest.catalog)]
    except ValueError:
        kit.report.fail("its data can't be read. Build the kit again.", PLAY)
        return
    # A card that is wrong in print differs from a page that is right, and needs no second report.
    misprinted = {each.card for each in kit.report.failures}
    for each in failures:
        if each.card not in misprinted:
            kit.report.fail(each.message, PLAY, each.card, each.proposal)
    # An earlier kit's booklet may have been dealt again since, so only this kit's own is compared.
    own = [(each.number, each.id) for each in kit.manifest.puzzles]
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
