"""The jobs that make up a kit. Each turns a style into pages and cut sheets, and writes nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from printkit.components import foldups
from printkit.components.aid import player_aids
from printkit.components.booklet import puzzle_pages
from printkit.components.cradle import cradle_boards
from printkit.components.criteria import criteria_cards
from printkit.components.joinery import Board, Vector, as_pieces, assembly_picture
from printkit.components.markers import letter_markers
from printkit.components.notes import note_sheets
from printkit.components.punch import DESIGNS, corner_designs, punch_cards
from printkit.components.rulebook import rules_pages
from printkit.components.tile import machine_tile
from printkit.components.tray import tray_boards
from printkit.components.verification import proof_card, start_note, verification_cards
from printkit.drawing.items import Drawing
from printkit.drawing.pieces import CutSheet, Page, Piece
from printkit.errors import Problem, Problems
from printkit.game.codes import LEVELS, SPACE
from printkit.layout.project import Project
from printkit.progress import Progress
from printkit.puzzles.collection import deal_collection, example_puzzle
from printkit.sheets.cutting import cut_sheets
from printkit.sheets.flow import GAP, flow, text_area
from printkit.sheets.printing import impose
from printkit.style import Style

_TWO_COLUMNS = 160.0  # the least width of a booklet page that takes them


@dataclass(frozen=True)
class Printout:
    job: str
    name: str
    title: str
    pages: list[Page]


@dataclass(frozen=True)
class Cutout:
    job: str
    name: str
    material: str
    sheet: CutSheet


@dataclass
class Composition:
    style: Style
    progress: Progress
    job: str = ""
    printouts: list[Printout] = field(default_factory=list)
    cutouts: list[Cutout] = field(default_factory=list)
    assemblies: dict[str, Drawing] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)

    def print(self, name: str, title_key: str, pieces: Sequence[Piece], setting: str) -> None:
        title = self.style.words(title_key)
        if pieces:
            self.printouts.append(Printout(self.job, name, title, impose(self.style, pieces, title, setting)))

    def cut(self, name: str, section: str, pieces: Sequence[Piece]) -> None:
        stock = self.style.layout.stocks[section]
        what, remedy = (
            ("a punch card", "") if section == "cutter" else (f"the {section}", f" Or set {section}.cut to false.")
        )
        sheets = (
            cut_sheets(self.style.project, pieces, stock.kerf, what, remedy) if self.style.layout.cutter.formats else []
        )
        material = f"{stock.thickness:g} mm {stock.material}"
        self.cutouts += [
            Cutout(self.job, f"{name}-{number}", material, sheet) for number, sheet in enumerate(sheets, 1)
        ]

    def slot_together(self, boards: Sequence[Board], pockets: Sequence[Vector]) -> None:
        if self.style.layout.cutter.formats:
            self.cut(self.job, self.job, as_pieces(self.job, boards, pockets))
            self.assemblies[self.job] = assembly_picture(boards, self.style.layout.stocks[self.job].thickness)


def _start_here(out: Composition) -> None:
    style, layout, designs = out.style, out.style.layout, corner_designs(out.style)
    by_knife = punch_cards(style, designs, layout.grid.order == "bands") if layout.punch.print else []
    cards = [start_note(style), proof_card(style)]
    out.print(
        "start-here", "start_here", [*cards[:: -1 if layout.printer.sides == "fold" else 1], *by_knife], "card.size"
    )
    out.cut("start-here", "cutter", punch_cards(style, designs, layout.punch.openings == "slots"))


def _punch(out: Composition) -> None:
    style, layout = out.style, out.style.layout
    designs = [design for design in DESIGNS for _ in range(layout.punch.sets)]
    pieces = punch_cards(style, designs, layout.punch.openings == "slots")
    if layout.cutter.separate_digits:
        for digit in SPACE.digits:
            out.cut(f"punch-cards-{digit}", "cutter", [piece for piece in pieces if piece.info["digit"] == digit])
    else:
        out.cut("punch-cards", "cutter", pieces)
    if layout.punch.print:
        out.print("punch-cards", "punch_cards", punch_cards(style, designs, layout.grid.order == "bands"), "card.size")


def _verification(out: Composition) -> None:
    out.print(
        "verification-cards",
        "verification_cards",
        verification_cards(out.style, out.style.project.new_verification_cards),
        "card.size",
    )


def _criteria(out: Composition) -> None:
    out.print(
        "criteria-cards", "criteria_cards", criteria_cards(out.style, out.style.project.new_cards), "criteria.size"
    )


def _notes(out: Composition) -> None:
    if out.style.layout.notes.copies:
        out.print("note-sheets", "note_sheets", note_sheets(out.style), "notes.size")


def _tile(out: Composition) -> None:
    tile = out.style.layout.tile
    if tile.print:
        out.print("machine-tile", "machine_tile", [machine_tile(out.style)], "tile.side (or set tile.print to false)")
    if tile.cut:
        out.cut("machine-tile", "tile", [machine_tile(out.style)])


def _aids(out: Composition) -> None:
    if out.style.layout.aid.copies:
        out.print("player-aids", "player_aids", player_aids(out.style), "aid.size")


def _markers(out: Composition) -> None:
    out.print("letter-markers", "letter_markers", letter_markers(out.style), "markers.size")


def _tray(out: Composition) -> None:
    if out.style.layout.tray.print:
        out.print("tray", "tray_title", foldups.paper_tray(out.style), "tray.height (or set tray.print to false)")
    if out.style.layout.tray.cut:
        out.slot_together(*tray_boards(out.style))


def _cradle(out: Composition) -> None:
    if out.style.layout.cradle.print:
        out.print("cradle", "cradle", foldups.paper_cradle(out.style), "cradle.height (or set cradle.print to false)")
    if out.style.layout.cradle.cut:
        out.slot_together(*cradle_boards(out.style))


def _card_box(out: Composition) -> None:
    if out.style.layout.card_box.print:
        pieces = foldups.card_boxes(out.style, out.style.project.new_verification_cards)
        out.print("card-box", "card_box", pieces, "card_box.height (or set card_box.print to false)")


def _booklet(out: Composition) -> None:
    style, project, booklet = out.style, out.style.project, out.style.layout.booklet
    counts = {level: getattr(booklet, level) for level in LEVELS}
    kinds = [(mode, verifiers) for verifiers in booklet.verifiers for mode in booklet.modes]
    dealt = deal_collection(
        project.catalog, counts, kinds, booklet.seed, project.new_cards if project.base else (), out.progress
    )
    out.warnings += [Problem(message, place=project.blame("decks")) for message in dealt.shortfalls]
    width = text_area(style).width
    column = (width - GAP) / 2 if width >= _TWO_COLUMNS else width
    blocks = [] if project.base else rules_pages(style, example_puzzle(project.catalog), width, column)
    blocks += puzzle_pages(style, dealt.puzzles, width, column) if dealt.puzzles else []
    if blocks:
        out.printouts.append(
            Printout(out.job, "puzzle-booklet", style.words("booklet"), flow(style, blocks, style.words("booklet")))
        )


@dataclass(frozen=True)
class Job:
    compose: Callable[[Composition], None]
    parts: tuple[str, ...]  # the names that --only knows it by
    stacks: bool = False  # it depends on the cards' geometry
    follows_decks: bool = False


JOBS = {
    "start-here": Job(_start_here, ("proof", "punch"), stacks=True),
    "punch": Job(_punch, ("punch",), stacks=True),
    "verification": Job(_verification, ("verification",), stacks=True, follows_decks=True),
    "criteria": Job(_criteria, ("criteria",), follows_decks=True),
    "booklet": Job(_booklet, ("booklet",), follows_decks=True),
    "note-sheet": Job(_notes, ("note-sheet",)),
    "machine-tile": Job(_tile, ("machine-tile",)),
    "player-aid": Job(_aids, ("player-aid",)),
    "letter-marker": Job(_markers, ("letter-marker",)),
    "tray": Job(_tray, ("tray",), stacks=True),
    "cradle": Job(_cradle, ("cradle",), stacks=True),
    "card-box": Job(_card_box, ("card-box",), stacks=True, follows_decks=True),
}
PARTS = tuple(dict.fromkeys(part for job in JOBS.values() for part in job.parts))


def jobs_of(project: Project) -> list[str]:
    return ["verification", "criteria", "booklet"] if project.base else list(JOBS)


def compose(style: Style, jobs: Iterable[str], progress: Progress) -> Composition:
    out, problems, names = Composition(style, progress), Problems(), list(jobs)
    for index, name in enumerate(names):
        progress("Drawing", index, len(names))
        out.job = name
        with problems.gathering():
            JOBS[name].compose(out)
    # One cause, such as a bed that is too small, trips many parts. The first says it best.
    first = {(problem.place, problem.message[:12]): problem for problem in reversed(problems.found)}
    problems.found = [problem for problem in problems.found if problem in first.values()]
    problems.raise_any()
    return out
