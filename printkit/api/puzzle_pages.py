"""This module writes puzzles as pages, like the booklet's."""

from collections.abc import Iterable
from pathlib import Path

from printkit.design.style.toolkit import Toolkit
from printkit.errors import refuse
from printkit.game.codes import code_name
from printkit.layout.built_kits import project_of_kit
from printkit.layout.catalogs import load_cards
from printkit.layout.decks.deck_files import DeckSource
from printkit.layout.kits.stored import StoredKit
from printkit.output.files import printed_pdf
from printkit.output.single_file import save
from printkit.parts.booklet.puzzles import puzzle_pages
from printkit.puzzles import ids
from printkit.puzzles.collection import Collection
from printkit.puzzles.summary import RatedPuzzle
from printkit.sheets.flow import flow, text_area


def print_puzzles(puzzles: Iterable[RatedPuzzle], output: str | Path, *, layout: DeckSource = "default") -> Path:
    """Writes puzzles to a PDF, with a table that hides their answers. `layout` is the one that they were dealt from."""
    path = Path(output)
    chosen = list(puzzles)
    source = load_cards(layout)
    if path.suffix.lower() != ".pdf" or not chosen or not all(each.id for each in chosen):
        raise refuse("Pages of puzzles need puzzles with ids, and the name of a PDF.", "End the name in .pdf.")
    project = project_of_kit(source, source.manifest.layout) if isinstance(source, StoredKit) else source
    decoded = [ids.decode(each.id or "", project.catalog) for each in chosen]
    collection = Collection([(each, code_name(puzzle.code)) for each, puzzle in zip(chosen, decoded)])
    marks = next((card.marks for each in decoded for cards in each.face_up for card in cards if card.marks), None)
    tools = Toolkit(project)
    blocks = puzzle_pages(tools, collection, 0, text_area(project.layout), marks)
    title = str(tools.words("puzzles"))
    return save(path, printed_pdf(flow(project, tools, blocks, title), title, project.layout.printer))
