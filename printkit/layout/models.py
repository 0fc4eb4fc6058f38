"""What a layout holds. The values, and a comment on each, are in layouts/default.yaml."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict

from printkit import limits
from printkit.game.codes import MODES, VERIFIER_COUNTS
from printkit.layout import values as kinds
from printkit.layout.values import PAPERS, POINT, choice, length, or_none, pair, several, whole
from printkit.resources import FORMAT

Length = Annotated[float, length()]
Detail = Annotated[float, length(0, 50)]
Weight = Annotated[float, length(0.2 * POINT, 3)]  # print shops want lines of 0.2 pt or more
TypeSize = Annotated[float, length(6 * POINT - 1e-6, 40)]
AutoLength = Annotated[float, length(auto=True)]
Size = Annotated[tuple[float, float], pair()]
Flag = Annotated[bool, kinds.FLAG]
Color = Annotated[str, kinds.COLOR]
Text = Annotated[str, kinds.TEXT]
Copies = Annotated[int, whole(0, limits.COPIES)]
Seed = Annotated[int, whole(0, 2**63)]
Format = Annotated[int, whole(FORMAT, FORMAT)]
Formats = Annotated[tuple[str, ...], or_none(several(choice("svg", "dxf", "pdf", "auto")), ())]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Printer(Section):
    margin: Annotated[tuple[float, float, float, float], kinds.MARGINS]
    sides: Annotated[
        str,
        choice(
            "duplex",
            "manual",
            "fold",
            double_sided="duplex",
            two_sided="duplex",
            one_sided="fold",
            single_sided="fold",
            simplex="fold",
        ),
    ]
    flip: Annotated[str, choice("long-edge", "short-edge", long="long-edge", short="short-edge")]
    back_offset: Annotated[tuple[float, float], pair(-15, 15)]
    ink: Annotated[
        str,
        choice(
            "color",
            "mono",
            monochrome="mono",
            gray="mono",
            grayscale="mono",
            black="mono",
            black_and_white="mono",
            bw="mono",
        ),
    ]
    scale: Annotated[tuple[float, float], kinds.SCALE]
    arrange: Annotated[str, choice("sheets", "single")]
    bleed: Annotated[float, length(0, 10)]


class Stock(Section):
    """What a part is cut from."""

    material: Text
    thickness: AutoLength
    kerf: AutoLength


class Cutter(Stock):
    profile: Text
    bed: Annotated[tuple[float, float], pair(auto=True)]
    formats: Formats
    margin: Length
    gap: Annotated[float, length(0.5)]
    separate_digits: Flag


class Card(Section):
    size: Size
    corner_radius: Annotated[float, length(0, 5)]
    key_corner: Annotated[float, length(4, 20)]


class Grid(Section):
    order: Annotated[str, choice("bands", "scrambled", band="bands", scramble="scrambled")]
    seed: Seed
    pitch: Size
    band_gap: Detail
    first_row: AutoLength
    hole: Size
    hole_radius: Detail
    mark: Annotated[tuple[float, float], pair(1.5)]
    tolerance: Annotated[float, length(0.1)]
    clearance: Annotated[float, length(0.1)]


class Punch(Section):
    openings: Annotated[str, choice("holes", "slots", hole="holes", slot="slots")]
    sets: Annotated[int, whole(1, limits.PUNCH_SETS)]
    print: Flag
    window: Annotated[tuple[float, float], pair(6)]
    window_top: Annotated[float, length(2.2)]
    window_gap: Detail


class Criteria(Section):
    size: Annotated[tuple[float, float], pair(40)]


class Notes(Section):
    size: Annotated[tuple[float, float], pair(70)]
    copies: Copies
    rounds: Annotated[int, whole(1, 20)]
    binding: Detail


class Board(Stock):
    """A part that comes both on paper and for the cutter."""

    print: Flag
    cut: Flag


class Tile(Board):
    side: Annotated[float, length(40)]


class Tray(Board):
    fit: Annotated[float, length(-0.3, 0.5)]
    height: Annotated[float, length(20, 200)]
    pocket: Annotated[float, length(5, 200)]
    room: Annotated[float, length(0.5, 20)]


class Cradle(Board):
    fit: Annotated[float, length(-0.3, 0.5)]
    height: Annotated[float, length(6, 100)]
    play: Annotated[float, length(0.05, 5)]


class CardBox(Section):
    print: Flag
    height: Annotated[float, length(20, 200)]
    paper: Annotated[float, length(0.05, 1)]
    capacity: Annotated[int, whole(10, 500)]


class Aid(Section):
    size: Annotated[tuple[float, float], pair(50)]
    copies: Copies


class Markers(Section):
    size: Annotated[tuple[float, float], pair(15)]
    sets: Annotated[int, whole(0, 50)]


class Booklet(Section):
    easy: Annotated[int, whole(0, limits.PUZZLES)]
    standard: Annotated[int, whole(0, limits.PUZZLES)]
    hard: Annotated[int, whole(0, limits.PUZZLES)]
    modes: Annotated[tuple[str, ...], several(choice(*MODES), 1)]
    verifiers: Annotated[tuple[int, ...], several(whole(VERIFIER_COUNTS[0], VERIFIER_COUNTS[-1]), 1)]
    seed: Seed
    margin: Length


class Colors(Section):
    ink: Color
    muted: Color
    line: Color
    tint: Color
    accent: Color
    triangle: Color
    square: Color
    circle: Color
    tick: Color
    cross: Color
    pattern: Color
    cut: Color


class Fonts(Section):
    title: Text
    text: Text
    strong: Text
    number: Text


class Look(Section):
    """The type sizes, line weights and spacing that make the parts one family."""

    display: TypeSize
    formula: TypeSize
    heading: TypeSize
    body: TypeSize
    caption: TypeSize
    small: TypeSize
    hairline: Weight
    line: Weight
    bold_line: Weight
    padding: Annotated[float, length(2, 8)]
    radius: Annotated[float, length(0, 4)]
    pattern: Annotated[float, length(1, 10)]


class Material(Section):
    thickness: Annotated[float, length(0.02, 20)]
    kerf: Detail
    rigid: Flag = False
    opaque: Flag = True
    never_laser: Text = ""


class Profile(Section):
    extends: Text = ""
    tool: Annotated[str, choice("laser", "blade")]
    bed: Size
    formats: Formats
    board: Text
    units: Annotated[str, choice("mm", "pt")]
    stroke: Annotated[float, length(0.001, 1)]
    paths: Annotated[str, choice("groups", "compound")]
    holes: Color
    outlines: Color
    score: Annotated[str, or_none(kinds.COLOR, "")]
    engrave: Annotated[str, or_none(kinds.COLOR, "")]
    advice: Text


class Layout(Section):
    """A resolved layout. Lengths are millimeters."""

    format: Format
    paper: Annotated[str | tuple[float, float], kinds.PAPER]
    language: Text
    printer: Printer
    cutter: Cutter
    card: Card
    grid: Grid
    punch: Punch
    criteria: Criteria
    notes: Notes
    tile: Tile
    tray: Tray
    cradle: Cradle
    card_box: CardBox
    aid: Aid
    markers: Markers
    booklet: Booklet
    colors: Colors
    mono_colors: Colors
    fonts: Fonts
    look: Look
    materials: dict[str, Material]
    profiles: dict[str, Profile]
    text: dict[str, Text]
    captions: dict[str, Text] = {}

    @property
    def paper_size(self) -> tuple[float, float]:
        return PAPERS[self.paper] if isinstance(self.paper, str) else self.paper

    @property
    def profile(self) -> Profile:
        return self.profiles[self.cutter.profile]

    @property
    def palette(self) -> Colors:
        return self.mono_colors if self.printer.ink == "mono" else self.colors

    @property
    def stocks(self) -> dict[str, Stock]:
        return {"cutter": self.cutter, "tile": self.tile, "tray": self.tray, "cradle": self.cradle}

    @property
    def geometry(self) -> dict[str, Any]:
        """The settings that punch cards and Verification cards must share in order to stack."""
        grid, punch = self.grid, self.punch
        return {
            "card.size": self.card.size,
            "card.key_corner": self.card.key_corner,
            "grid.order": grid.order,
            "grid.seed": grid.seed if grid.order == "scrambled" else 0,
            "grid.pitch": grid.pitch,
            "grid.band_gap": grid.band_gap,
            "grid.first_row": grid.first_row,
            "grid.hole": grid.hole,
            "grid.mark": grid.mark,
            "punch.window": punch.window,
            "punch.window_top": punch.window_top,
            "punch.window_gap": punch.window_gap,
        }


class LayoutFile(Layout):
    """What a user may type: a layout, and the keys that name other files."""

    extends: Text = ""
    expansion_of: Text = ""
    decks: Annotated[tuple[str, ...], several(kinds.TEXT, 1, limits.DECKS, split=False)]


class TextFile(Section):
    format: Format = FORMAT
    about: Text = ""
    text: dict[str, Text] = {}
    captions: dict[str, Text] = {}
