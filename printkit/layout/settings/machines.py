"""This module declares the settings of the printer and the cutter, and the presets for cutters and materials."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from printkit.formats import CutFormat
from printkit.layout.reading import values
from printkit.layout.reading.section import Auto, AutoLength, Color, Flag, Length, Section, Wording, setting
from printkit.layout.reading.values import choice, length, or_auto, or_none, pair, several

Sides = Literal["duplex", "manual", "fold"]
PRINTER_3D = "3d-printer"  # a built-in profile
Flip = Literal["long-edge", "short-edge"]
BackOrder = Literal["same", "reverse"]
Ink = Literal["color", "mono"]
Arrangement = Literal["sheets", "single"]
Tool = Literal["laser", "blade", "nozzle"]
Units = Literal["mm", "pt"]
Cuts = Literal["its-colors", "all-but-blue", "everything"]
RegistrationName = Literal[
    "jig", "anchored-jig", "targets", "service", "corners", "four-corners", "regmarks", "four-regmarks", "image"
]
ColorSpace = Literal["rgb", "cmyk"]
Grouping = Literal["groups", "compound"]
TARGET_COLOR = "#ff00ff"  # in cut files. No profile cuts or scores it
_LEAST_MARGIN = 2.0  # viewers shrink a page whose marks reach its edge
_AutoKerf = Annotated[float | Auto, or_auto(values.kerf())]
_FORMATS = or_none(several(or_auto(choice(CutFormat))), ())
_SIDES = dict.fromkeys(("double_sided", "two_sided"), "duplex") | dict.fromkeys(
    ("one_sided", "single_sided", "simplex"), "fold"
)
_MONO = dict.fromkeys(("monochrome", "gray", "grayscale", "black", "black_and_white", "bw"), "mono")


class Printer(Section):
    margin: Annotated[tuple[float, float, float, float], values.MARGINS] = setting(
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
    masking: Flag = setting(True, "A pattern guards against show-through. Leave it out only on opaque stock.")
    color_space: Annotated[ColorSpace, choice(ColorSpace)] = setting(
        "rgb", "cmyk is for a print shop: marks and small text in black alone, and cut lines as a spot color."
    )
    scale: Annotated[tuple[float, float], values.SCALE] = setting(
        ["100%", "100%"], "The printer really prints at this size, across and down. Pages are drawn to undo it."
    )
    arrange: Annotated[Arrangement, choice(Arrangement)] = setting(
        "sheets", "sheets fills the paper; single gives each card a page, for a print shop."
    )
    bleed: Annotated[float, length(0, 10)] = setting(
        "0mm", "The art runs this far past the trim. With print_then_cut, 0 means 1.5 mm."
    )

    def margins_on(self, paper: tuple[float, float]) -> list[float]:
        """Returns the margins, with room for the page to grow where it is drawn to undo the printer's scale."""
        growth = [max(0, 1 - scale) * side / 2 for scale, side in zip(self.scale, paper)]
        return [max(margin, _LEAST_MARGIN + growth[1 - index % 2]) for index, margin in enumerate(self.margin)]


class StockChoice(Section):
    """These settings say what a part is cut from."""

    material: Wording = setting("auto", "auto takes the profile's board.")
    thickness: AutoLength = setting("auto", "Measure your sheet. auto takes the material's.")
    kerf: _AutoKerf = setting("auto", "auto takes the material's.")


@dataclass(frozen=True)
class Stock:
    """A stock is a `StockChoice` with nothing left to `auto`."""

    material: str
    thickness: float
    kerf: float


class Cutter(StockChoice):
    material: Wording = setting(
        "auto", "The punch cards are of a material from presets/materials.yaml, or your own. auto is the profile's."
    )
    kerf: _AutoKerf = setting(
        "auto", "The cut is this wide. auto takes the material's; write 0 if the cutter's software compensates."
    )
    profile: Wording = setting(
        "generic", "The profile is a name from presets/profiles.yaml, or from your own 'profiles'."
    )
    bed: Annotated[tuple[float, float] | Auto, or_auto(values.BED)] = setting(
        "auto", "Give the size of the bed, or of smaller stock. A paper's name will do. auto takes the profile's."
    )
    formats: Annotated[tuple[CutFormat | Auto, ...], _FORMATS] = setting(
        "auto", f"The formats are any of {', '.join(CutFormat)}; or none. auto takes the profile's."
    )
    margin: Length = setting("5mm", "This much is left clear around the edge of the bed.")
    gap: Annotated[float, length(0.5)] = setting("2mm", "Parts lie this far apart, so that no line is cut twice.")
    scale: Annotated[tuple[float, float], values.SCALE] = setting(
        ["100%", "100%"], "The cutter really cuts at this size, across and down. Cut files are drawn to undo it."
    )
    print_then_cut: Flag = setting(False, "The machine trims the printed cards, by the registration of its profile.")
    separate_digits: Flag = setting(False, "Each digit gets its own sheets or plates, for colored stock.")
    layer: Annotated[float, length(0.04, 0.6)] = setting("0.2mm", "A 3D printer's layers are this high.")
    nozzle: Annotated[float, length(0.1, 2)] = setting("0.4mm", "A 3D printer's nozzle is this wide.")

    @property
    def narrowest_wall(self) -> float:
        """Returns the least width that a 3D printer makes soundly, which is two lines."""
        return 2 * self.nozzle


class Material(Section):
    thickness: Annotated[float, length(0.02, 20)]
    kerf: Annotated[float, values.kerf(50)]
    rigid: Flag = False
    opaque: Flag = True
    never_laser: Wording = ""
    density: Annotated[float, Field(ge=0, le=25)] = 0.0  # of a filament, in g/cm³


class Profile(Section):
    extends: Wording = ""
    tool: Annotated[Tool, choice(Tool)]
    bed: Annotated[tuple[float, float], values.BED]
    formats: Annotated[tuple[CutFormat | Auto, ...], _FORMATS]
    card: Wording = "card"
    board: Wording
    units: Annotated[Units, choice(Units)]
    stroke: Annotated[float, length(0.001, 1)]
    paths: Annotated[Grouping, choice(Grouping)]
    holes: Color
    outlines: Color
    score: Annotated[str, or_none(values.COLOR, "")]
    engrave: Annotated[str, or_none(values.COLOR, "")]
    advice: Wording
    cuts: Annotated[Cuts, choice(Cuts)] = "its-colors"
    registration: Annotated[RegistrationName, choice(RegistrationName)] = "jig"

    @property
    def prints_an_image(self) -> bool:
        """Tells whether the machine's own software prints the sheets that it trims, which it does on one side only."""
        return self.registration == "image"
