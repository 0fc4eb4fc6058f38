"""This module declares what a layout holds, and works out what each `auto` in it comes to."""

import math
from functools import reduce
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from printkit import limits
from printkit.formats import CutFormat
from printkit.game.codes import GRID_ROWS
from printkit.layout.reading import values
from printkit.layout.reading.papers import MARK_ROOM, PAPERS, STRIP
from printkit.layout.reading.section import Flag, FormatVersion, Section, Wording, section, setting
from printkit.layout.reading.values import choice, or_none, several
from printkit.layout.settings import parts
from printkit.layout.settings.appearance import Colors, Fonts, Look, MonoColors
from printkit.layout.settings.machines import Cutter, Material, Printer, Profile, Stock, StockChoice
from printkit.resources import FORMAT

_BOTTOM_WEB = 3.0
_FILM_THICKNESS = 0.1
_FULL_NOTES = (95.0, 132.0)
_LEAST_NOTES = (78, 108)
# What punch cards and Verification cards must share in order to stack. The printed key follows from these, in order.
GEOMETRY = (
    "card.size", "card.key_corner", "grid.order", "grid.seed", "grid.pitch", "grid.band_gap", "grid.first_row",
    "grid.hole", "grid.mark", "punch.window", "punch.window_top", "punch.window_gap", "grid.offset",
    "punch.numerals", "retail.side", "retail.columns",
)  # fmt: skip
# Older kits lack these settings. At these values they leave the key as it was.
NEUTRAL_GEOMETRY: dict[str, object] = {
    "grid.offset": 0,
    "punch.numerals": "windows",
    "retail.side": 0,
    "retail.columns": 0,
}
Consumable = Literal["puzzles", "punch-cards", "note-sheets"]  # what an owner may want more of
LINEUP = "booklet.only_its_cards"  # where that is on, its value is all that decides which cards those are


class Layout(Section):
    """A layout holds every setting of a kit. Its lengths are millimeters."""

    format: FormatVersion = setting(FORMAT, "The file is in this version of the format.")
    paper: Annotated[str | tuple[float, float], values.PAPER] = setting(
        "a4", 'The paper has an ISO A, B, SRA or US name, such as a3, letter or "a4 landscape", or is [width, height].'
    )
    language: Wording = setting("en", "The language is a bundled one's code or name, or a language file's path.")
    printer: Printer = section()
    cutter: Cutter = section()
    card: parts.Card = section()
    grid: parts.Grid = section()
    punch: parts.Punch = section()
    retail: parts.Retail = section("A length of 0 means that it is not measured.")
    criteria: parts.Criteria = section()
    notes: parts.Notes = section()
    tile: parts.Tile = section()
    tray: parts.Tray = section()
    cradle: parts.Cradle = section()
    card_box: parts.CardBox = section()
    aid: parts.Aid = section()
    markers: parts.Markers = section()
    booklet: parts.Booklet = section()
    colors: Colors = section("Keep the quotes: a bare # starts a comment.")
    mono_colors: MonoColors = section("These colors take the place of 'colors' when printer.ink is mono.")
    fonts: Fonts = section(
        "A font is a built-in name, or a .ttf, .otf or .ttc path from this file. name.ttc#2 is a file's second font."
    )
    look: Look = section("Text shrinks from these sizes to fit, and never below 6pt.")
    materials: dict[str, Material]
    profiles: dict[str, Profile]
    text: dict[str, Wording]
    captions: dict[str, Wording] = Field(default_factory=dict)

    def value_of(self, name: str) -> object:
        """Returns the value of a setting or a section, which is named as in `--set`."""
        if name == "grid.seed" and self.grid.order != "scrambled":
            return 0
        if name == "cutter.print_then_cut" and self.cutter.print_then_cut:  # every page then depends on the machine
            return self.cutter, self.profile
        if name == LINEUP and self.booklet.only_its_cards:
            return self.booklet.model_dump(exclude={"margin"})
        value: object = reduce(getattr, name.split("."), self)
        return value

    def with_settings(self, section: str, **values: object) -> Self:
        """Returns the layout with other values for some settings of one section."""
        return self.model_copy(update={section: getattr(self, section).model_copy(update=values)})

    @property
    def paper_size(self) -> tuple[float, float]:
        return PAPERS[self.paper] if isinstance(self.paper, str) else self.paper

    @property
    def palette_name(self) -> str:
        return "mono_colors" if self.printer.ink == "mono" else "colors"

    @property
    def palette(self) -> Colors:
        colors: Colors = getattr(self, self.palette_name)
        return colors

    @property
    def profile(self) -> Profile:
        return self.profiles[self.cutter.profile]

    @property
    def bed(self) -> tuple[float, float]:
        return self.profile.bed if self.cutter.bed == "auto" else self.cutter.bed

    @property
    def cut_formats(self) -> tuple[CutFormat, ...]:
        listed = self.profile.formats if "auto" in self.cutter.formats else self.cutter.formats
        return tuple(each for each in dict.fromkeys(listed) if isinstance(each, CutFormat))

    @property
    def stock_choices(self) -> dict[str, StockChoice]:
        return {name: value for name, value in self if isinstance(value, StockChoice)}

    @property
    def is_3d(self) -> bool:
        """Tells whether the machine builds its parts up from plastic, instead of cutting them from a sheet."""
        return self.profile.tool == "nozzle"

    def in_whole_layers(self, thickness: float) -> float:
        """Returns the nearest thickness that a 3D printer can make. It has a layer for the labels, and one below."""
        layers = max(2, round(thickness / self.cutter.layer))
        return round(layers * self.cutter.layer, 6)

    def stock(self, choice: StockChoice) -> Stock:
        material = self.materials[choice.material]
        # A blade removes nothing, and `cutter.kerf: 0` says that the cutter's software compensates, for every part.
        usual_kerf = 0.0 if self.profile.tool == "blade" or self.cutter.kerf == 0 else material.kerf
        usual_thickness = self.in_whole_layers(material.thickness) if self.is_3d else material.thickness
        return Stock(
            choice.material,
            usual_thickness if choice.thickness == "auto" else choice.thickness,
            usual_kerf if choice.kerf == "auto" else choice.kerf,
        )

    @property
    def punch_stock(self) -> Stock:
        return self.stock(self.cutter)

    @property
    def punch_thickness(self) -> float:
        return _FILM_THICKNESS if self.punch.film else self.punch_stock.thickness

    @property
    def prints_punch_cards(self) -> bool:
        return self.punch.print or self.punch.film

    @property
    def has_criteria_backs(self) -> bool:
        return self.criteria.backs and self.prints_optional_backs

    @property
    def prints_optional_backs(self) -> bool:
        return self.printer.sides != "fold" and not self.printer.lean

    @property
    def note_size(self) -> tuple[float, float]:
        """Returns the size of a note sheet. `auto` shrinks it a little, if that puts four on a page."""
        if self.notes.size != "auto":
            return self.notes.size
        top, right, bottom, left = self.printer.margins_on(self.paper_size)
        short, long = sorted((self.paper_size[0] - left - right, self.paper_size[1] - top - bottom))
        around = 2 * MARK_ROOM + 4 * self.printer.bleed
        quarter = math.floor((short - around) / 2), math.floor((long - STRIP - around) / 2)
        if quarter[0] < _LEAST_NOTES[0] or quarter[1] < _LEAST_NOTES[1] or self.printer.arrange == "single":
            return _FULL_NOTES
        return float(min(quarter[0], _FULL_NOTES[0])), float(min(quarter[1], _FULL_NOTES[1]))

    @property
    def first_row(self) -> float:
        return self.best_first_row if self.grid.first_row == "auto" else self.grid.first_row

    @property
    def grid_offset(self) -> float:
        return round(self.grid.pitch[0] / 4, 4) if self.grid.offset == "auto" else self.grid.offset

    @property
    def best_first_row(self) -> float:
        """Returns the lowest place for the grid that puts an upside-down card's rows halfway between the holes."""
        height = self.card.size[1]
        pitch = self.grid.pitch[1]
        lowest = height - _BOTTOM_WEB - self.grid.hole[1] / 2 - (GRID_ROWS - 1) * pitch
        halfway = (height - pitch / 2) / 2
        return max(0.0, round(halfway + math.floor((lowest - halfway) / (pitch / 2)) * pitch / 2, 4))


class ListedDeck(NamedTuple):
    deck: str
    first: int | None = None  # the number that its first card is to have


LISTED_DECK = values.text_or_keys(ListedDeck, deck=values.TEXT, first=values.whole(1, limits.CARD_NUMBER))


class LayoutFile(Layout):
    """A layout file holds what a user may type: a layout, and the keys that name other files."""

    extends: Wording = ""
    expansion_of: Wording = ""
    top_up: Flag = False
    more: Annotated[Consumable | None, or_none(choice(Consumable), None)] = None
    decks: Annotated[tuple[ListedDeck, ...], several(LISTED_DECK, 1, limits.DECKS, split=False)] = setting(
        ["standard"], "Each deck is a built-in name, or a path from this file. {deck: PATH, first: 131} renumbers one."
    )


class Objection(NamedTuple):
    """An objection is a reason why some settings can't make an honest kit."""

    message: str
    remedy: str
    settings: tuple[str, ...]  # the keys that could be to blame, the likeliest first
