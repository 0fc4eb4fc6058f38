"""Every setting of a layout, each with its type, its default and its description."""

import re
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field, JsonValue, field_serializer
from pydantic.json_schema import SkipJsonSchema

from printkit import limits
from printkit.config.values import (
    BED,
    COLOR,
    FLAG,
    MARGINS,
    PAPER,
    PARAGRAPHS,
    SCALE,
    TEXT,
    Auto,
    AutoLength,
    Color,
    Copies,
    Detail,
    Dimensions,
    Flag,
    FormatVersion,
    Length,
    Paragraphs,
    Section,
    Seed,
    TypeSize,
    Weight,
    Wording,
    choice,
    kerf_up_to,
    length,
    or_auto,
    or_none,
    pair,
    section,
    setting,
    several,
    text_or_keys,
    whole,
)
from printkit.game.codes import VERIFIER_COUNTS, CellOrder, Mode
from printkit.resources import FORMAT

Sides = Literal["duplex", "manual", "fold"]
Flip = Literal["long-edge", "short-edge"]
BackOrder = Literal["same", "reverse"]
Ink = Literal["color", "mono"]
Arrangement = Literal["sheets", "single"]
ColorSpace = Literal["rgb", "cmyk"]
CutFormat = Literal[
    "svg",
    "dxf",
    "pdf",
    "3mf",
]
Tool = Literal["laser", "blade", "nozzle"]
Units = Literal["mm", "pt"]
Cuts = Literal["its-colors", "all-but-blue", "everything"]
Grouping = Literal["groups", "compound"]
RegistrationName = Literal[
    "jig",
    "bounded-jig",
    "anchored-jig",
    "targets",
    "service",
    "corners",
    "four-corners",
    "regmarks",
    "four-regmarks",
    "image",
]
FontRole = Literal["title", "text", "strong", "number"]
Openings = Literal["holes", "slots"]
BoxStyle = Literal["slotted", "folded"]
Numerals = Literal["windows", "tabs"]
TestCards = Literal["extra", "counted"]
CrossOff = Literal["digits", "codes"]
Consumable = Literal["puzzles", "punch-cards", "note-sheets"]  # what an owner may want more of

CUT_FORMATS: tuple[CutFormat, ...] = get_args(CutFormat)
PRINTER_3D = "3d-printer"  # a built-in profile
TARGET_COLOR = "#ff00ff"  # in cut files. No profile cuts or scores it
LINEUP = "booklet.only_its_cards"  # where that is on, its value is all that decides which cards those are
# What punch cards and Verification cards must share in order to stack. The printed key follows from these, in order.
GEOMETRY = (
    "card.size", "card.key_corner", "grid.order", "grid.seed", "grid.pitch", "grid.band_gap", "grid.first_row",
    "grid.hole", "grid.mark", "punch.window", "punch.window_top", "punch.window_gap", "grid.offset",
    "punch.numerals", "retail.side", "retail.columns",
)  # fmt: skip
# At these values, a setting is left out of the printed key.
NEUTRAL_GEOMETRY: dict[str, object] = {
    "grid.offset": 0,
    "punch.numerals": "windows",
    "retail.side": 0,
    "retail.columns": 0,
}

# The settings that mend one printer's faults, with the values for a printer that has none.
NO_CORRECTIONS: dict[str, JsonValue] = {
    "scale": "100%",
    "film_scale": "auto",
    "back_offset": [0, 0],
    "back_order": "same",
}
_AutoKerf = Annotated[float | Auto, or_auto(kerf_up_to(limits.LENGTH_MM))]
_Puzzles = Annotated[int, whole(0, limits.PUZZLES)]
_FORMATS = or_none(several(or_auto(choice(CutFormat))), ())
_SIDES = dict.fromkeys(("double_sided", "two_sided"), "duplex") | dict.fromkeys(
    ("one_sided", "single_sided", "simplex"), "fold"
)
_MONO = dict.fromkeys(("monochrome", "gray", "grayscale", "black", "black_and_white", "bw"), "mono")
_WHICH = re.compile(r"#[1-9][0-9]{0,2}$")
_LEAST_MARGIN = 2.0  # viewers shrink a page whose marks reach its edge


# Machines


class Printer(Section):
    margin: Annotated[tuple[float, float, float, float], MARGINS] = setting(
        "6.35mm", "The printer can't reach this margin. Give one length, or [top, right, bottom, left]."
    )
    sides: Annotated[Sides, choice(Sides, **_SIDES)] = setting(
        "duplex", "Printing is duplex, manual (separate front and back files), or fold (one side, fold and glue)."
    )
    flip: Annotated[Flip, choice(Flip, long="long-edge", short="short-edge")] = setting(
        "long-edge", "The sheet is turned over its long-edge or its short-edge."
    )
    back_order: Annotated[BackOrder, choice(BackOrder, reversed="reverse", forward="same")] = setting(
        "same",
        "A manual file of backs has its pages in the same order, or in reverse if the last sheet is fed first.",
    )
    back_offset: Annotated[tuple[float, float], pair(-15, 15)] = setting(
        ["0mm", "0mm"], "The backs move this far right and down, as the back page is viewed."
    )
    ink: Annotated[Ink, choice(Ink, **_MONO)] = setting("color", "The ink is color or mono.")
    lean: Flag = setting(
        False, "Lean printing takes under half the ink: gray text, no tints, no optional backs, and a finer pattern."
    )
    masking: Flag = setting(
        True,
        "A pattern on each Verification card's back hides its grid. Leave it out only if the proof card shows"
        " that no light passes your stock.",
    )
    color_space: Annotated[ColorSpace, choice(ColorSpace)] = setting(
        "rgb",
        "cmyk is for a print shop. Marks, grays and text up to 9 pt are then in black alone, and cut lines in"
        " the overprinting spot color CutContour. Other colors are converted with no ICC profile, so ask the "
        "shop for a proof.",
    )
    scale: Annotated[tuple[float, float], SCALE] = setting(
        ["100%", "100%"], "The printer really prints at this size, across and down. Pages are drawn to undo it."
    )
    film_scale: Annotated[tuple[float, float] | Auto, or_auto(SCALE)] = setting(
        "auto", "Film comes out at this size, since heat shrinks it more than card. auto takes 'scale'."
    )
    arrange: Annotated[Arrangement, choice(Arrangement)] = setting(
        "sheets", "sheets fills the paper; single gives each card a page, for a print shop."
    )
    bleed: Annotated[float, length(0, 10)] = setting(
        "0mm", "The art runs this far past the trim. With print_then_cut, 0 means 1.5 mm."
    )

    @property
    def has_a_direction(self) -> bool:
        """Tells whether its corrections depend on which way round a page is printed."""
        return any(self.back_offset) or self.scale[0] != self.scale[1]

    def margins_on(self, paper: tuple[float, float]) -> list[float]:
        """Returns the margins, with room for the page to grow where it is drawn to undo the printer's scale."""
        growth = [max(0, 1 - scale) * side / 2 for scale, side in zip(self.scale, paper)]
        return [max(margin, _LEAST_MARGIN + growth[1 - index % 2]) for index, margin in enumerate(self.margin)]


class StockChoice(Section):
    """What a part is cut from."""

    material: Wording = setting("auto", "The part is cut from this material. auto takes the profile's board.")
    thickness: AutoLength = setting("auto", "Your sheet is this thick. auto takes the material's figure.")
    kerf: _AutoKerf = setting("auto", "The cut in that material is this wide. auto takes the material's figure.")


class Cutter(StockChoice):
    material: Wording = setting(
        "auto", "The punch cards are of a material from presets/materials.yaml, or your own. auto is the profile's."
    )
    kerf: _AutoKerf = setting(
        "auto",
        "The beam burns away this width, or a 3D printer's first layer narrows a hole by it. auto takes the "
        "material's. Write 0 if your software allows for it.",
    )
    profile: Wording = setting(
        "generic", "The profile is a name from presets/profiles.yaml, or from your own 'profiles'."
    )
    bed: Annotated[tuple[float, float] | Auto, or_auto(BED)] = setting(
        "auto", "Give the size of the bed, or of smaller stock. A paper's name will do. auto takes the profile's."
    )
    formats: Annotated[tuple[CutFormat | Auto, ...], _FORMATS] = setting(
        "auto", f"The formats are any of {', '.join(CUT_FORMATS)}; or none. auto takes the profile's."
    )
    margin: Length = setting("5mm", "This much is left clear around the edge of the bed.")
    gap: Annotated[float, length(0.5)] = setting("2mm", "Parts lie this far apart, so that no line is cut twice.")
    scale: Annotated[tuple[float, float], SCALE] = setting(
        ["100%", "100%"], "The cutter really cuts at this size, across and down. Cut files are drawn to undo it."
    )
    print_then_cut: Flag = setting(False, "The machine trims the printed cards, by the registration of its profile.")
    turn_sheets: Annotated[bool | Auto, or_auto(FLAG)] = setting(
        "auto", "The sheets to trim are printed sideways. auto does so where they fit a laser's bed only that way."
    )
    separate_digits: Flag = setting(False, "Each digit gets its own sheets or plates, for colored stock.")
    layer: Annotated[float, length(0.04, 0.6)] = setting(
        "0.2mm", "A 3D printer's layers are this high. Every thickness must be a whole number of them."
    )
    nozzle: Annotated[float, length(0.1, 2)] = setting(
        "0.4mm", "A 3D printer's nozzle is this wide. The plastic between two holes must be twice as wide."
    )

    @property
    def narrowest_wall(self) -> float:
        """Returns the least width that a 3D printer makes soundly, which is two lines."""
        return 2 * self.nozzle


class Material(Section):
    thickness: Annotated[float, length(0.02, 20)]
    kerf: Annotated[float, kerf_up_to(50)]
    rigid: Flag = False
    opaque: Flag = True
    never_laser: Wording = ""
    density: Annotated[float, Field(ge=0, le=25)] = 0.0  # of a filament, in g/cm³


class Profile(Section):
    extends: Wording = ""
    tool: Annotated[Tool, choice(Tool)]
    bed: Annotated[tuple[float, float], BED]
    formats: Annotated[tuple[CutFormat | Auto, ...], _FORMATS]
    card: Wording = "card"
    board: Wording
    units: Annotated[Units, choice(Units)]
    stroke: Annotated[float, length(0.001, 1)]
    paths: Annotated[Grouping, choice(Grouping)]
    holes: Color
    outlines: Color
    score: Annotated[str, or_none(COLOR, "")]
    engrave: Annotated[str, or_none(COLOR, "")]
    advice: Wording  # the key of a word in the language files, or else the words themselves
    cuts: Annotated[Cuts, choice(Cuts)] = "its-colors"
    registration: Annotated[RegistrationName, choice(RegistrationName)] = "jig"

    @property
    def prints_an_image(self) -> bool:
        """Tells whether the machine's own software prints the sheets that it trims, which it does on one side only."""
        return self.registration == "image"


# The look


class Colors(Section):
    ink: Color = setting("#1b2430", "Text has this color.")
    muted: Color = setting("#5c6672", "Captions and hints have this color.")
    line: Color = setting("#c5cad0", "Frames have this color.")
    tint: Color = setting("#f6f3ea", "This color lies behind formulas and numbers.")
    accent: Color = setting("#c8442c", "Symbols, letters and the corner that shows which way is up have this color.")
    triangle: Color = setting("#1c6dbd")
    square: Color = setting("#e9a800")
    circle: Color = setting("#7a3fa5")
    tick: Color = setting("#1b2430", "Ticks match crosses, so that a glimpse of a grid shows no pattern of color.")
    cross: Color = setting("#1b2430")
    pattern: Color = setting("#8793a1", "The pattern against show-through has this color.")
    cut: Color = setting("#000000", "The lines to cut along have this color.")


class MonoColors(Colors):
    ink: Color = setting("#000000")
    muted: Color = setting("#4d4d4d")
    line: Color = setting("#c8c8c8")
    tint: Color = setting("#ffffff")
    accent: Color = setting("#000000")
    triangle: Color = setting("#000000")
    square: Color = setting("#000000")
    circle: Color = setting("#000000")
    tick: Color = setting("#000000")
    cross: Color = setting("#000000")
    pattern: Color = setting("#808080")


class Fonts(Section):
    title: Wording = setting("Play-Bold.ttf")
    text: Wording = setting("Roboto-Regular.ttf")
    strong: Wording = setting("Roboto-Medium.ttf")
    number: Wording = setting("JetBrainsMono-Bold.ttf")

    @property
    def by_role(self) -> dict[FontRole, str]:
        return {role: getattr(self, role) for role in get_args(FontRole)}

    def file(self, role: FontRole) -> str:
        return _WHICH.sub("", getattr(self, role))

    def which(self, role: FontRole) -> str:
        """Returns the ending, such as '#2', that picks one font of a file that holds several."""
        return "".join(_WHICH.findall(getattr(self, role)))

    def index(self, role: FontRole) -> int:
        return int(self.which(role)[1:] or 1) - 1


class Look(Section):
    display: TypeSize = setting("22pt", "Titles and large numerals have this size.")
    formula: TypeSize = setting("24pt", "Formulas have this size.")
    heading: TypeSize = setting("11.5pt", "Headings have this size.")
    body: TypeSize = setting("9pt", "Running text has this size.")
    caption: TypeSize = setting("8pt", "Captions have this size.")
    small: TypeSize = setting("6pt", "Small print has this size.")
    hairline: Weight = setting("0.12mm", "The finest lines are this wide.")
    line: Weight = setting("0.25mm", "Ordinary lines are this wide.")
    bold_line: Weight = setting("0.5mm", "Bold lines are this wide.")
    padding: Annotated[float, length(2, 8)] = setting("3.5mm", "A card's art stays this far from its edge.")
    radius: Annotated[float, length(0, 4)] = setting("1.2mm", "The corners of panels have this radius.")
    pattern: Annotated[float, length(1, 10)] = setting(
        "1.6mm", "The pattern against show-through has cells of this size."
    )


# Chapters


class ChosenPuzzle(NamedTuple):
    puzzle: str  # an id, or each card's option
    story: str = ""


_CHOSEN_PUZZLE = text_or_keys(ChosenPuzzle, puzzle=TEXT, story=PARAGRAPHS)


class Chapter(Section):
    name: Wording
    story: Paragraphs = ""
    puzzles: Annotated[tuple[ChosenPuzzle, ...], several(_CHOSEN_PUZZLE, 1, limits.PUZZLES, split=False)]
    # printkit fills this in for a renumbered deck: each card's number in the puzzles, and its number in the box.
    renumbered: SkipJsonSchema[tuple[tuple[int, int], ...] | None] = None

    @property
    def texts_of_puzzles(self) -> tuple[str, ...]:
        return tuple(each.puzzle for each in self.puzzles)

    @field_serializer("puzzles")
    def _as_typed(self, puzzles: tuple[ChosenPuzzle, ...]) -> list[str | dict[str, str]]:
        return [each._asdict() if each.story else each.puzzle for each in puzzles]


# Parts


class Card(Section):
    size: Dimensions = setting(["130mm", "48mm"], "Punch cards and Verification cards both have this size.")
    corner_radius: Annotated[float, length(0, 5)] = setting("1.5mm", "The punch cards' corners have this radius.")
    key_corner: Annotated[float, length(4, 20)] = setting(
        "7mm", "A corner is clipped this far, to show which way is up."
    )


class Grid(Section):
    order: Annotated[CellOrder, choice(CellOrder, band="bands", scramble="scrambled")] = setting(
        "bands",
        "The cells lie in bands, or are scrambled so that a glimpse of a grid tells nothing. Scrambled cells "
        "need a hole each, which calls for a cutter or film.",
    )
    seed: Seed = setting(1, "The seed picks the scrambled order.")
    pitch: Dimensions = setting(["4.6mm", "6mm"], "Columns, and rows, lie this far apart.")
    band_gap: Detail = setting("1.2mm", "The bands of five columns have this much extra space between them.")
    first_row: AutoLength = setting(
        "auto",
        "The first row's center is this far from the top. auto puts an upside-down card's marks between the holes.",
    )
    offset: Annotated[float | Auto, or_auto(length(-10, 10))] = setting(
        "auto",
        "The grid moves this far right. auto, a quarter of a column, puts a mirrored stack's hole between marks.",
    )
    hole: Dimensions = setting(["3.4mm", "4.4mm"], "A finished hole has this size.")
    hole_radius: Detail = setting("0.4mm", "A hole's corners have this radius.")
    mark: Annotated[tuple[float, float], pair(1.5)] = setting(["2.2mm", "2.5mm"], "A tick or a cross has this size.")
    tolerance: Annotated[float, length(0.1)] = setting(
        "0.5mm", "Each punch card may slip this far, and one hole must still show the whole mark."
    )
    clearance: Annotated[float, length(0.1)] = setting(
        "1.5mm", "Each punch card may slip this far, and nothing of another mark may show."
    )


class Punch(Section):
    openings: Annotated[Openings | Auto, or_auto(choice(Openings, hole="holes", slot="slots"))] = setting(
        "auto",
        "A cutter makes holes, or slots, which merge neighboring holes and take fewer cuts. auto gives a "
        "blade slots, unless the grid is scrambled. Bridges keep a slot under 66 mm, so that no long strip "
        "can tear.",
    )
    sets: Annotated[int, whole(1, limits.PUNCH_SETS)] = setting(3, "Each of the 15 cards is made this many times.")
    print: Flag = setting(True, "The punch cards are also written as a PDF, to cut with a craft knife.")
    film: Flag = setting(False, "The punch cards are printed in black on transparency film, and need no openings.")
    test_cards: Annotated[TestCards, choice(TestCards)] = setting(
        "extra", "The test cards of start-here are extra, or counted among the sets so that nothing is cut twice."
    )
    numerals: Annotated[Numerals, choice(Numerals, window="windows", tab="tabs")] = setting(
        "windows", "The numerals show through windows, or stand on tabs, which scissors can cut."
    )
    window: Annotated[tuple[float, float], pair(6)] = setting(
        ["17mm", "9mm"], "A numeral has this much space, in a window or on a tab."
    )
    window_top: Annotated[float, length(2.2)] = setting("2.7mm", "The windows are this far from the top edge.")
    window_gap: Detail = setting("3mm", "The windows are this far apart.")


class Retail(Section):
    side: Length = setting("0mm", "For expansion_of: retail, measure a bought Verification card from edge to edge.")
    columns: Length = setting(
        "0mm", "If you like, measure its twelve columns too, from the first cell's outer edge to the last's."
    )


class Criteria(Section):
    size: Annotated[tuple[float, float], pair(40)] = setting(
        ["88mm", "63mm"], "A criteria card has this size. The default fits 63 x 88 sleeves."
    )
    backs: Flag = setting(True, "The backs get a file of their own, unless printing is fold or lean.")


class Notes(Section):
    size: Annotated[tuple[float, float] | Auto, or_auto(pair(70))] = setting(
        "auto", "One note sheet has this size. auto is 95 x 132 mm, or a little less to put four on a page."
    )
    cross_off: Annotated[CrossOff, choice(CrossOff)] = setting("digits", "Players cross off digits, or all 125 codes.")
    copies: Copies = setting(50, "The pad has this many sheets. 0 leaves it out.")
    rounds: Annotated[int, whole(1, 20)] = setting(9, "The table of questions has this many rows.")
    binding: Detail = setting("8mm", "A strip this high is left at the top, to staple or glue.")


class PrintedOrCut(StockChoice):
    print: Flag = setting(True, "The part is written as a PDF, to make from card.")
    cut: Flag = setting(True, "The part is written for the cutter.")


class SlottedBox(PrintedOrCut):
    style: Annotated[BoxStyle | Auto, or_auto(choice(BoxStyle))] = setting(
        "auto",
        "A cutter makes slotted boards, or folded card. auto is folded for a blade, unless you name a material.",
    )
    fit: Annotated[float | Auto, or_auto(length(-0.3, 0.5))] = setting(
        "auto", "Each slot is this much wider. Below zero is a press fit. auto is 0, and 0.2mm for a 3D printer."
    )


class Tile(PrintedOrCut):
    side: Annotated[float, length(40)] = setting("90mm", "A side is at least as long as a criteria card is wide.")


class Tray(SlottedBox):
    height: Annotated[float, length(20, 200)] = setting("28mm", "The walls are this high.")
    pocket: Annotated[float, length(5, 200)] = setting(
        "10mm", "A pocket is at least this deep. It grows with the cards' thickness."
    )
    step: Annotated[float, length(0, 50)] = setting(
        "10mm", "Each pocket stands this far above the one in front, and at most half the height."
    )
    room: Annotated[float, length(0.5, 20)] = setting("2mm", "A pocket is this much wider than a card.")


class Cradle(SlottedBox):
    height: Annotated[float, length(6, 100)] = setting("10mm", "The walls are this high.")
    play: Annotated[float, length(0.05, 5)] = setting("0.3mm", "The well is this much wider and higher than a card.")


class CardBox(Section):
    print: Flag = setting(True, "The kit has a box for the whole game, with a lid and dividers.")
    height: Annotated[float, length(20, 200)] = setting("30mm", "The walls are at least this high.")
    paper: Annotated[float, length(0.05, 1)] = setting("0.3mm", "The stock that you print on is this thick.")
    capacity: Annotated[int, whole(10, 500)] = setting(
        100, "A box holds this many Verification cards. More cards get smaller boxes of their own."
    )


class Aid(Section):
    size: Annotated[tuple[float, float], pair(50)] = setting(
        ["236mm", "90mm"], "A player's screen has this size, unfolded."
    )
    copies: Copies = setting(4, "The kit has this many screens. 0 leaves them out.")
    backs: Flag = setting(True, "The outer faces get a file of their own, unless printing is fold or lean.")


class Markers(Section):
    size: Annotated[tuple[float, float], pair(15)] = setting(
        ["28mm", "26mm"], "A letter marker has this size, without the prongs that grip its card."
    )
    sets: Annotated[int, whole(0, 50)] = setting(1, "Each set has the letters A to F. 0 leaves them out.")


class Booklet(Section):
    chapters: list[Chapter] = setting(
        [], "Chapters hold puzzles of your own choice, before those that are dealt. See docs/designing.md."
    )
    easy: _Puzzles = setting(20, "The booklet has this many puzzles of this level.")
    standard: _Puzzles = setting(20, "The booklet has this many puzzles of this level.")
    hard: _Puzzles = setting(20, "The booklet has this many puzzles of this level.")
    modes: Annotated[tuple[Mode | Auto, ...], several(or_auto(choice(Mode)), 1)] = setting(
        "auto",
        "Any of classic, extreme and nightmare share each level. With auto, a tenth of the standard and hard "
        "puzzles are Extreme, and a tenth Nightmare.",
    )
    verifiers: Annotated[tuple[int, ...], several(whole(VERIFIER_COUNTS[0], VERIFIER_COUNTS[-1]), 1)] = setting(
        list(VERIFIER_COUNTS), "Each level's puzzles are shared among these numbers of verifiers."
    )
    seed: Seed = setting(1, "Another seed deals another booklet.")
    criteria_cards: Annotated[int, whole(VERIFIER_COUNTS[0], limits.CARD_NUMBER)] = setting(
        limits.CARD_NUMBER, "All the puzzles together use at most this many criteria cards."
    )
    verification_cards: Annotated[int, whole(VERIFIER_COUNTS[0], limits.VERIFICATION_CARDS)] = setting(
        limits.VERIFICATION_CARDS, "All the puzzles together use at most this many Verification cards."
    )
    answers_per_card: Annotated[int, whole(1, 2)] = setting(
        1,
        "With 2, each criteria card has at least two different answers among the puzzles, so that nobody "
        "learns it by heart. Finding such puzzles may take some seconds.",
    )
    only_its_cards: Flag = setting(False, "The kit prints only the cards that the booklet's puzzles use.")
    margin: Length = setting("14mm", "The pages have this margin, unless the printer's is wider.")


# The whole layout


class Settings(Section):
    """Every setting of a kit. Its lengths are millimeters."""

    format: FormatVersion = setting(FORMAT, "The file is in this version of the format.")
    paper: Annotated[str | tuple[float, float], PAPER] = setting(
        "a4", 'The paper has an ISO A, B, SRA or US name, such as a3, letter or "a4 landscape", or is [width, height].'
    )
    language: Wording = setting("en", "The language is a bundled one's code or name, or a language file's path.")
    printer: Printer = section()
    cutter: Cutter = section()
    card: Card = section()
    grid: Grid = section()
    punch: Punch = section()
    retail: Retail = section("A length of 0 means that it is not measured.")
    criteria: Criteria = section()
    notes: Notes = section()
    tile: Tile = section()
    tray: Tray = section()
    cradle: Cradle = section()
    card_box: CardBox = section()
    aid: Aid = section()
    markers: Markers = section()
    booklet: Booklet = section(
        "Within a level, the puzzles rise in difficulty. They use all cards about equally, and take turns among the "
        "four symbols, so that players don't learn the numbers. Where your cards allow no such puzzle, the booklet "
        "takes the nearest."
    )
    colors: Colors = section(
        "Keep the quotes: a bare # starts a comment. printkit refuses a color that can't be seen on its ground, in "
        "gray too, and warns of one that is hard to read."
    )
    mono_colors: MonoColors = section("These colors take the place of 'colors' when printer.ink is mono.")
    fonts: Fonts = section(
        "A font is a built-in name, or a .ttf, .otf or .ttc path from this file. name.ttc#2 is a file's second font."
    )
    look: Look = section("Text shrinks from these sizes to fit, and never below 6pt.")
    materials: dict[str, Material]
    profiles: dict[str, Profile]
    text: dict[str, Wording] = Field(default_factory=dict)
    captions: dict[str, Wording] = Field(default_factory=dict)


class ListedDeck(NamedTuple):
    deck: str
    first: int | None = None  # the number that its first card is to have


LISTED_DECK = text_or_keys(ListedDeck, deck=TEXT, first=whole(1, limits.CARD_NUMBER))


class TypedLayout(Settings):
    """What a user may type: the settings, and the keys that name other files."""

    extends: Wording = ""
    expansion_of: Wording = ""
    top_up: Flag = False
    more: Annotated[Consumable | None, or_none(choice(Consumable), None)] = None
    decks: Annotated[tuple[ListedDeck, ...], several(LISTED_DECK, 1, limits.DECKS, split=False)] = setting(
        ["standard"], "Each deck is a built-in name, or a path from this file. {deck: PATH, first: 131} renumbers one."
    )
