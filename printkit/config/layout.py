"""The resolved layout, which has a figure for all that was left on `auto`, and how it follows from a typed one."""

import math
from dataclasses import asdict, dataclass
from functools import reduce
from typing import Self

from pydantic import JsonValue

from printkit import limits
from printkit.chance import digest
from printkit.config.settings import (
    GEOMETRY,
    LINEUP,
    NEUTRAL_GEOMETRY,
    Colors,
    CutFormat,
    Cutter,
    Profile,
    Settings,
    SlottedBox,
    StockChoice,
    TypedLayout,
)
from printkit.config.shaping import PlainData, Shaper, SourceMap, entries
from printkit.config.values import MARK_ROOM, PAPERS, STRIP, Section
from printkit.errors import Location, Problem, Problems, is_the_users, quoted, refuse, suggest
from printkit.game.codes import GRID_COLUMNS, GRID_ROWS, VALUES
from printkit.spelling import folded, match

KEY_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no digits to mistake for a card's number, and no vowels to spell with
_MACHINE_BLEED = 1.5
JIG_FRAME = 10.0  # of scrap, on every side of the opening
_PLASTIC_FIT = 0.2
_FILM_READING_ERROR = 0.01  # of the proof, which measures film from its pixels
_MATERIAL_SYNONYMS = {"cardstock": "card", "paper": "card", "ply": "plywood", "plexiglass": "acrylic", "teflon": "ptfe"}
BORDER = 3.0  # the least between the grid and the edge of its card
_FILM_THICKNESS = 0.1
_FULL_NOTES = (95.0, 132.0)
_LEAST_NOTES = (78, 108)


@dataclass(frozen=True)
class Stock:
    """A `StockChoice` with nothing left to `auto`."""

    material: str
    thickness: float
    kerf: float


class Layout(Settings):
    automatic: tuple[str, ...] = ()  # the settings that were left to printkit, such as cutter.bed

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
        return self.model_copy(update={section: getattr(self, section).model_copy(update=values)})

    def as_recorded(self) -> PlainData:
        """Returns plain data that reads back to this very layout."""
        return self.model_dump(mode="json", include=set(Layout.model_fields))

    def as_typed(self, *sections: str) -> PlainData:
        """Returns these sections, or all, less what was left to printkit, so that it follows a new cutter or paper."""
        left_out: dict[str, set[str]] = {}
        for name in self.automatic:
            section, _, key = name.partition(".")
            left_out.setdefault(section, set()).add(key)
        return self.model_dump(mode="json", include=set(sections or Settings.model_fields), exclude=left_out)

    @property
    def key(self) -> str:
        """Returns four letters that differ between kits whose cards don't stack. Printed cards bear them."""
        settings = {name: self.value_of(name) for name in GEOMETRY}
        values = [
            each
            for name, value in settings.items()
            if value != NEUTRAL_GEOMETRY.get(name)
            for each in (value if isinstance(value, tuple) else (value,))
        ]
        number = digest("geometry", *(f"{each:.3f}" if isinstance(each, float) else each for each in values))
        return "".join(KEY_LETTERS[number // len(KEY_LETTERS) ** place % len(KEY_LETTERS)] for place in range(4))

    @property
    def on_film(self) -> Self:
        """Returns the layout as it holds for sheets of film."""
        scale = self.printer.film_scale
        return self if scale == "auto" else self.with_settings("printer", scale=scale)

    @property
    def by_hand(self) -> Self:
        """Returns the layout as it holds for printed sheets that the machine doesn't trim."""
        if not self.cutter.print_then_cut:
            return self
        return self.with_settings("cutter", print_then_cut=False).with_settings("printer", bleed=0.0)

    @property
    def to_trim(self) -> Self:
        """Returns the layout as it holds for the sheets that the machine trims."""
        if not self.cutter.print_then_cut or self.cutter.turn_sheets is not True:
            return self
        top, right, bottom, left = self.printer.margin
        margin = (max(left, right), max(top, bottom)) * 2  # since a printer may turn the page back either way
        turned = self.model_copy(update={"paper": self.paper_size[::-1]})
        return turned.with_settings("printer", margin=margin).with_settings("cutter", turn_sheets=False)

    @property
    def fits_a_bought_box(self) -> bool:
        """Tells whether the publisher's punch cards read these Verification cards, instead of printkit's own."""
        return self.retail.side > 0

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
        return tuple(each for each in dict.fromkeys(listed) if each != "auto")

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
    def usual_fit(self) -> float:
        """Returns the clearance that a joint needs. A printed wall comes out thicker, and its slot narrower."""
        return _PLASTIC_FIT if self.is_3d else 0.0

    def has_boards(self, box: SlottedBox) -> bool:
        return box.cut and box.style == "slotted" and bool(self.cut_formats)

    def has_a_net(self, box: SlottedBox) -> bool:
        return box.print or (box.cut and box.style == "folded" and bool(self.cut_formats))

    def fit_of(self, box: SlottedBox) -> float:
        return self.usual_fit if box.fit == "auto" else box.fit

    @property
    def punch_stock(self) -> Stock:
        return self.stock(self.cutter)

    @property
    def punch_thickness(self) -> float:
        return _FILM_THICKNESS if self.punch.film else self.punch_stock.thickness

    @property
    def thickest_punch_card(self) -> float:
        """Returns the thickness of those from the cutter or of those that are printed, whichever is more."""
        return max(self.punch_thickness, self.card_box.paper)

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
        """`auto` is a quarter of a column, as far as the card has room. A bought box's cells are its own."""
        grid = self.grid
        if grid.offset != "auto":
            return grid.offset
        width = (GRID_COLUMNS - 1) * grid.pitch[0] + (len(VALUES) - 1) * grid.band_gap + grid.hole[0]
        room = (self.card.size[0] - width) / 2 - BORDER
        return 0.0 if self.fits_a_bought_box else round(max(0.0, min(grid.pitch[0] / 4, room)), 6)

    @property
    def best_first_row(self) -> float:
        """Returns the lowest place for the grid that puts an upside-down card's rows halfway between the holes."""
        height = self.card.size[1]
        pitch = self.grid.pitch[1]
        lowest = height - BORDER - self.grid.hole[1] / 2 - (GRID_ROWS - 1) * pitch
        halfway = (height - pitch / 2) / 2
        return max(0.0, round(halfway + math.floor((lowest - halfway) / (pitch / 2)) * pitch / 2, 4))


# Resolving


def layout_from(data: PlainData, shaper: Shaper) -> Layout:
    """Checks what was typed, and resolves it. Problems that leave something to go on with are only gathered."""
    for name in ("profiles", "materials"):
        if len(entries(data, name)) > limits.PRESETS:
            message = f"There are more {name} than the limit of {limits.PRESETS}."
            raise refuse(message, "Keep those that you use.", shaper.places.of_key(name))
    profiles = _inherit_profiles(entries(data, "profiles"), shaper.problems, shaper.places)
    typed = shaper.validate(TypedLayout, {**data, "profiles": profiles})
    if typed is None:
        shaper.problems.raise_any()
    layout = Layout.model_construct(**{name: getattr(typed, name) for name in Settings.model_fields})
    layout = _with_the_slip_of_scrambled_film(_with_cut_files(layout, shaper), shaper)
    automatic = (name for name, auto in may_be_automatic(layout).items() if layout.value_of(name) == auto)
    return resolve(layout.model_copy(update={"automatic": tuple(automatic)}), shaper.problems, shaper.places)


def may_be_automatic(layout: Layout) -> dict[str, object]:
    """Returns each setting whose default is `auto`, with that value as its section holds it."""
    return {
        f"{name}.{key}": getattr(type(section).model_validate({}), key)
        for name, section in layout
        if isinstance(section, Section)
        for key, field in type(section).model_fields.items()
        if field.default == "auto"
    }


def _inherit_profiles(profiles: PlainData, problems: Problems, places: SourceMap) -> JsonValue:
    """Returns each profile with the keys of the one it extends, which is `generic` if it names none."""
    whole: PlainData = {}
    for name in profiles:
        chain = [name]
        merged = entries(profiles, name)
        while chain[-1] != "generic":
            typed = entries(profiles, chain[-1]).get("extends") or "generic"
            parent = match(typed, profiles) if isinstance(typed, str) else "generic"  # validation refuses a list
            if parent is None or parent in chain:
                remedy = suggest(str(typed), [each for each in profiles if each not in chain])
                place = places.of_value("profiles", chain[-1], "extends")
                problems.add(f"The profile {quoted(name)} can't extend {quoted(typed)}.", remedy, place)
                parent = "generic"
            chain.append(parent)
            merged = entries(profiles, parent) | merged
        whole[name] = merged
    return whole


def _with_cut_files(layout: Layout, shaper: Shaper) -> Layout:
    """Gives cut files to someone who names a cutter, even on top of a layout for scissors."""
    if layout.cutter.formats or not is_the_users(shaper.places.blame("cutter.profile")):
        return layout
    place = shaper.places.blame("cutter.formats")
    if is_the_users(place):
        message = "A cutter is named, but no cut files are written, since cutter.formats is none."
        shaper.reading.warnings.append(Problem(message, "Remove this setting to get them.", place))
        return layout
    return layout.with_settings("cutter", formats=("auto",))


def _with_the_slip_of_scrambled_film(layout: Layout, shaper: Shaper) -> Layout:
    """Lowers the tolerance of a built-in layout for slots, where scrambled film needs single holes instead."""
    grid = layout.grid
    webs = (pitch - hole for pitch, hole in zip(grid.pitch, grid.hole))
    slip = round(min(webs) / 2 - _FILM_READING_ERROR, 2)
    is_built_in = not is_the_users(shaper.places.blame("grid.tolerance", "grid.pitch", "grid.hole"))
    if not (layout.punch.film and grid.order == "scrambled" and is_built_in and slip < grid.tolerance):
        return layout
    message = f"Scrambled, these cells forgive a slip of {slip:g} mm instead of {grid.tolerance:g}."
    remedy = f"Set grid.tolerance to {slip:g} to accept that, or widen grid.pitch."
    shaper.reading.warnings.append(Problem(message, remedy, shaper.places.blame("grid.order")))
    return layout.with_settings("grid", tolerance=slip)


def resolve(layout: Layout, problems: Problems, places: SourceMap) -> Layout:
    """Returns the layout with its figures written out, so that a manifest says what was used."""
    profile = match(layout.cutter.profile, layout.profiles)
    if profile is None:
        remedy = suggest(layout.cutter.profile.lower(), layout.profiles)
        problems.add(
            f"{quoted(layout.cutter.profile)} is not a cutter profile.", remedy, places.blame("cutter.profile")
        )
    layout = layout.with_settings("cutter", profile=profile or "generic")
    layout = _for_the_machine(layout)
    stocks = {}
    for name, choice in layout.stock_choices.items():
        usual = layout.profile.card if isinstance(choice, Cutter) else layout.profile.board
        typed = usual if folded(choice.material) == "auto" else choice.material
        material = _material(typed, layout, problems, places.blame(f"{name}.material"))
        stocks[name] = layout.stock(choice.model_copy(update={"material": material}))
    for name, stock in stocks.items():
        layout = layout.with_settings(name, **asdict(stock))
    layout = layout.with_settings("cutter", bed=layout.bed, formats=layout.cut_formats)
    layout = layout.with_settings("notes", size=layout.note_size)
    return layout.with_settings("grid", first_row=layout.first_row, offset=layout.grid_offset)


def _for_the_machine(layout: Layout) -> Layout:
    is_blade = layout.profile.tool == "blade"
    if layout.punch.openings == "auto":
        layout = layout.with_settings(
            "punch", openings="slots" if is_blade and layout.grid.order == "bands" else "holes"
        )
    for name, box in layout.stock_choices.items():
        if isinstance(box, SlottedBox):
            layout = layout.with_settings(name, fit=layout.fit_of(box), **_style_and_material(box, is_blade))
    if layout.cutter.turn_sheets == "auto":
        layout = layout.with_settings("cutter", turn_sheets=_fits_better_turned(layout))
    if layout.cutter.print_then_cut:
        sides = "fold" if layout.profile.prints_an_image else layout.printer.sides
        layout = layout.with_settings("printer", bleed=layout.printer.bleed or _MACHINE_BLEED, sides=sides)
    return layout


def _fits_better_turned(layout: Layout) -> bool:
    (width, height), (bed_width, bed_height) = layout.paper_size, layout.bed
    lies_across_the_bed = (width - height) * (bed_width - bed_height) < 0
    is_too_long = max(width, height) + JIG_FRAME > min(bed_width, bed_height)
    may_be_turned = (
        layout.cutter.print_then_cut and layout.profile.tool == "laser" and not layout.printer.has_a_direction
    )
    return may_be_turned and lies_across_the_bed and is_too_long


def _style_and_material(box: SlottedBox, is_blade: bool) -> dict[str, str]:
    has_no_material = folded(box.material) == "auto"
    style = box.style
    if style == "auto":
        style = "folded" if is_blade and has_no_material else "slotted"
    return {"style": style, "material": "card" if style == "folded" and has_no_material else box.material}


def _material(typed: str, layout: Layout, problems: Problems, place: Location | None) -> str:
    if name := match(typed, layout.materials) or _MATERIAL_SYNONYMS.get(folded(typed)):
        return name
    usable = [each for each, material in layout.materials.items() if not material.never_laser]
    remedy = f"{suggest(typed.lower(), usable)} Or add it under 'materials'."
    problems.add(f"{quoted(typed)} is not a material.", remedy, place)
    return "card"
