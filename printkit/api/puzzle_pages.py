"""This module writes puzzles as pages, like the booklet's."""

from collections.abc import Iterable
from pathlib import Path

from printkit.api.cards_in_play import CardsInPlay
from printkit.design.style.toolkit import Toolkit
from printkit.errors import refuse
from printkit.game.codes import code_name
from printkit.layout.built_kits import project_of_kit
from printkit.layout.decks.deck_files import DeckSource
from printkit.layout.kinds.holdings import Holdings
from printkit.layout.kinds.kind import OwnedKit
from printkit.layout.kits.stored import KitName
from printkit.output.files import printed_pdf
from printkit.output.single_file import save
from printkit.parts.booklet.puzzles import puzzle_pages
from printkit.parts.booklet.volume import next_volume
from printkit.puzzles import ids
from printkit.puzzles.collection import Collection
from printkit.puzzles.summary import RatedPuzzle
from printkit.sheets.flow import flow, text_area


def print_puzzles(
    puzzles: Iterable[RatedPuzzle], output: str | Path, *, layout: DeckSource = "default", kit: KitName = None
) -> Path:
    """Writes puzzles to a PDF, with a table that hides their answers. They were dealt from this `layout` or `kit`."""
    path = Path(output)
    chosen = list(puzzles)
    source = CardsInPlay(layout, kit).source
    if path.suffix.lower() != ".pdf" or not chosen or not all(each.id for each in chosen):
        raise refuse("Pages of puzzles need puzzles with ids, and the name of a PDF.", "End the name in .pdf.")
    if isinstance(source, OwnedKit):
        project = project_of_kit(source.stored, source.stored.manifest.layout)
        holdings = source.holdings
    else:
        project = source
        holdings = Holdings()
    decoded = [ids.decode(each.id or "", project.catalog) for each in chosen]
    collection = Collection([(each, code_name(puzzle.code)) for each, puzzle in zip(chosen, decoded)])
    marks = next((card.marks for each in decoded for cards in each.face_up for card in cards if card.marks), None)
    tools = Toolkit(project)
    volume = next_volume(str(marks.title if marks else tools.words("name_more")), collection, holdings)
    blocks = puzzle_pages(tools, collection, volume, 0, text_area(project.layout), collection.modes, marks)
    return save(path, printed_pdf(flow(project, tools, blocks, volume.name), volume.name, project.layout.printer))
