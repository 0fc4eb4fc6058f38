"""Where a part lays its pieces out on pages and cut sheets. Nothing is written here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace

from printkit.art.containers import Board, as_pieces, assembly_picture
from printkit.art.grid import CardGrid
from printkit.art.punch_cards import film_cards, punch_cards
from printkit.art.toolkit import Toolkit
from printkit.box.manifest import FILM
from printkit.box.plan import Plan
from printkit.box.project import Project
from printkit.config.layout import Layout
from printkit.config.settings import StockChoice
from printkit.draw.items import CutSheet, Drawing, Page, Piece, Relief
from printkit.errors import InputError, Problem, Problems
from printkit.game.cards import Design
from printkit.game.codes import DIGITS
from printkit.game.labels import Label, Vector
from printkit.sheets.beds import cut_sheets, with_outline
from printkit.sheets.binding import bound
from printkit.sheets.imposition import impose
from printkit.sheets.packing import Misfit
from printkit.text import Progress


@dataclass(frozen=True)
class Printout:
    name: str
    title: str
    pages: list[Page]
    backs_are_optional: bool = False
    material: str | None = None  # where it isn't the paper or card that its part's guide names
    is_also_whole: bool = False  # its fronts and backs are written in turn too, if they get a file each
    to_read: Sequence[Page] = ()  # a booklet's own pages, in order


@dataclass(frozen=True)
class Cutout:
    name: str
    sheet: CutSheet
    material: str | None = None
    thickness: float | None = None
    kerf: float = 0.0
    size_to_buy: tuple[float, float] | None = None  # where that isn't the sheet's
    relief: Relief | None = None  # for a 3D printer


@dataclass
class Artwork:
    """One part, drawn."""

    part: str
    printouts: list[Printout] = field(default_factory=list)
    cutouts: list[Cutout] = field(default_factory=list)
    assembly: Drawing | None = None
    is_too_large_to_cut: bool = False  # for the machine, so it is made by hand
    warnings: list[Problem] = field(default_factory=list)


def cutouts(
    project: Project, file: str, choice: StockChoice, pieces: Sequence[Piece], what: str, other_remedy: str = ""
) -> list[Cutout]:
    """Lays pieces out on as many sheets as they take, or on none if the layout has no cut files."""
    if not project.layout.cut_formats:
        return []
    layout = project.layout
    stock = layout.stock(choice)
    relief = None
    kerf = stock.kerf
    if layout.is_3d:  # only its first layer is off, so the writer of that layer corrects it
        relief = Relief(stock.thickness, layout.cutter.layer, kerf / 2, layout.materials[stock.material].density)
        kerf = 0
    sheets = cut_sheets(project, pieces, kerf, what, other_remedy)
    return [
        Cutout(f"{file}-{number}", sheet, stock.material, stock.thickness, stock.kerf, relief=relief)
        for number, sheet in enumerate(sheets, 1)
    ]


@dataclass(frozen=True)
class Workbench:
    artwork: Artwork
    declared_files: tuple[str, ...]
    may_be_made_by_hand: bool  # where it doesn't suit the machine. The cards may not, or they wouldn't be alike
    plan: Plan
    tools: Toolkit
    progress: Progress
    problems: Problems  # gathered, so that a part that fits neither the paper nor the bed says both

    @property
    def project(self) -> Project:
        return self.plan.project

    @property
    def layout(self) -> Layout:
        return self.project.layout

    @property
    def prints_images(self) -> bool:
        """Tells whether the cutter's own software prints the sheets of card."""
        return self.layout.cutter.print_then_cut and self.layout.profile.prints_an_image

    def print(self, file: str, title_key: str, pieces: Sequence[Piece], setting: str, on_card: bool = True) -> None:
        """Lays pieces out to print. `setting` names the key that sizes them, for the message if they don't fit."""
        if not pieces:
            return
        title = str(self.tools.words(title_key))
        with self.problems.gathering():
            if on_card and self.layout.cutter.print_then_cut:
                pages = self._to_trim(pieces, title, setting)
            else:
                pages = impose(self.project, self.tools, pieces, title, setting)
            self.artwork.printouts.append(Printout(self._declared(file), title, pages, pieces[0].back_is_optional))

    def _to_trim(self, pieces: Sequence[Piece], title: str, setting: str) -> list[Page]:
        if not self.artwork.is_too_large_to_cut:
            note = Label(kind="note") if self.prints_images else None  # an image shows only what is cut
            cards = [replace(piece, label=piece.label or note) for piece in pieces]
            with self._or_by_hand():
                project = replace(self.project, layout=self.layout.to_trim)
                return impose(project, self.tools, cards, title, setting, by_machine=True)
        return impose(replace(self.project, layout=self.layout.by_hand), self.tools, pieces, title, setting)

    @contextmanager
    def _or_by_hand(self) -> Iterator[None]:
        """Goes on without the machine, if the part is too large for it."""
        try:
            yield
        except InputError as error:
            if not (self.may_be_made_by_hand and all(isinstance(each, Misfit) for each in error.problems)):
                raise
            self.artwork.is_too_large_to_cut = True

    def punch_cards(self, designs: Sequence[Design], file: str, film_file: str, backs: bool = False) -> list[Piece]:
        """Lays punch cards out on film or for the machine, and returns those that are to be printed on card."""
        grid = CardGrid(self.layout)
        if not designs:
            return []
        if self.layout.punch.film:
            self._print_on_film(film_file, film_cards(self.tools, grid, designs))
            return []
        for name, own in self._sheets_of(designs, file).items():
            blanks = punch_cards(self.tools, grid, own, grid.slots_by_cutter)
            self.cut_blank(name, self.layout.cutter, blanks, "a punch card")
        return punch_cards(self.tools, grid, designs, grid.slots_in_print, backs) if self.layout.punch.print else []

    def _sheets_of(self, designs: Sequence[Design], file: str) -> dict[str, Sequence[Design]]:
        """Gives each digit sheets of its own, if the layout asks for that and the part has such files."""
        by_digit: dict[str, Sequence[Design]] = {
            f"{file}-{name}": [each for each in designs if each.digit == digit] for digit, name in enumerate(DIGITS)
        }
        is_wanted = self.layout.cutter.separate_digits and by_digit.keys() <= set(self.declared_files)
        return by_digit if is_wanted else {file: designs}

    def _print_on_film(self, file: str, pieces: Sequence[Piece]) -> None:
        """No machine trims film, since its sensor can't read marks on a clear sheet."""
        title = str(self.tools.words("film_title"))
        with self.problems.gathering():
            pages = impose(replace(self.project, layout=self.layout.on_film), self.tools, pieces, title, "card.size")
            self.artwork.printouts.append(Printout(self._declared(file), title, pages, material=FILM))

    def print_booklet(self, file: str, title: str, blocks: Sequence[Piece], filler: Piece) -> None:
        booklet = bound(self.project, self.tools, blocks, title, filler)
        self.artwork.printouts.append(Printout(self._declared(file), title, booklet.sheets, to_read=booklet.pages))

    def cut(self, file: str, choice: StockChoice, pieces: Sequence[Piece], what: str, other_remedy: str = "") -> None:
        """Lays pieces out to cut. `what` names a piece, for the message if it doesn't fit the bed."""
        with self.problems.gathering(), self._or_by_hand() if self.artwork.printouts else nullcontext():
            self.artwork.cutouts += cutouts(self.project, self._declared(file), choice, pieces, what, other_remedy)

    def cut_blank(self, file: str, choice: StockChoice, pieces: Sequence[Piece], what: str, remedy: str = "") -> None:
        """Cuts from plain card the pieces that are also printed, unless the machine trims the printed ones."""
        if not self.layout.cutter.print_then_cut:
            self.cut(file, choice, [with_outline(piece) for piece in pieces], what, remedy)

    def slot_together(self, choice: StockChoice, boards: Sequence[Board], pockets: Sequence[Vector]) -> None:
        if self.layout.cut_formats:
            name = self.artwork.part
            self.cut(name, choice, as_pieces(name, boards, pockets), f"the {name}", f"set {name}.cut to false")
        if self.artwork.cutouts:
            self.artwork.assembly = assembly_picture(boards, self.layout.stock(choice).thickness)

    def _declared(self, file: str) -> str:
        """Returns the name if the part declares it, since a later build knows its own files by that alone."""
        if file not in self.declared_files:
            raise LookupError(f"The part {self.artwork.part} writes '{file}', which is not among its files.")
        return file
