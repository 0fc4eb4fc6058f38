"""The settings of the printer and the cutter, and the presets that describe cutters and materials."""

from dataclasses import dataclass
from typing import Annotated, Literal

from printkit.formats import CutFormat
from printkit.layout.reading import values
from printkit.layout.reading.section import Auto, AutoLength, Color, Flag, Length, Section, Wording, setting
from printkit.layout.reading.values import choice, length, or_auto, or_none, pair, several

Sides = Literal["duplex", "manual", "fold"]
Flip = Literal["long-edge", "short-edge"]
BackOrder = Literal["same", "reverse"]
Ink = Literal["color", "mono"]
Arrangement = Literal["sheets", "single"]
Tool = Literal["laser", "blade"]
Units = Literal["mm", "pt"]
Cuts = Literal["its-colors", "all-but-blue", "everything"]
RegistrationName = Literal["jig", "targets", "corners", "image"]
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
        "6.35mm", "What the printer can't reach: one length, or [top, right, bottom, left]."
    )
    sides: Annotated[Sides, choice(Sides, **_SIDES)] = setting(
        "duplex", "duplex, manual (separate front and back files), or fold (one side, fold and glue)."
    )
    flip: Annotated[Flip, choice(Flip, long="long-edge", short="short-edge")] = setting(
        "long-edge", "The edge that the sheet is turned over: long-edge or short-edge."
    )
    back_order: Annotated[BackOrder, choice(BackOrder, reversed="reverse", forward="same")] = setting(
        "same",
        "Of the pages in a manual file of backs: same, or reverse for a printer that takes the last sheet first.",
    )
    back_offset: Annotated[tuple[float, float], pair(-15, 15)] = setting(
        ["0mm", "0mm"], "Moves the backs right and down, as the back page is viewed."
    )
    ink: Annotated[Ink, choice(Ink, **_MONO)] = setting("color", "color or mono.")
    lean: Flag = setting(
        False, "Under half the ink: gray text, no tints, no backs but those of the grids, and a finer pattern."
    )
    masking: Flag = setting(True, "The pattern against show-through. Leave it out only on stock that is opaque.")
    color_space: Annotated[ColorSpace, choice(ColorSpace)] = setting(
        "rgb", "cmyk is for a print shop: marks and small text in black alone, and cut lines as a spot color."
    )
    scale: Annotated[tuple[float, float], values.SCALE] = setting(
        ["100%", "100%"], "The size that the printer really prints at, across and down. Pages are drawn to undo it."
    )
    arrange: Annotated[Arrangement, choice(Arrangement)] = setting(
        "sheets", "sheets fills the paper; single gives each card a page, for a print shop."
    )
    bleed: Annotated[float, length(0, 10)] = setting(
        "0mm", "How far the art runs past the trim. With print_then_cut, 0 means 1.5 mm."
    )

    def margins_on(self, paper: tuple[float, float]) -> list[float]:
        """With room for the page to grow, where it is drawn to undo the printer's scale."""
        growth = [max(0, 1 - scale) * side / 2 for scale, side in zip(self.scale, paper)]
        return [max(margin, _LEAST_MARGIN + growth[1 - index % 2]) for index, margin in enumerate(self.margin)]


class StockChoice(Section):
    """What a part is cut from."""

    material: Wording = setting("auto", "auto takes the profile's board.")
    thickness: AutoLength = setting("auto", "Measure your sheet. auto takes the material's.")
    kerf: _AutoKerf = setting("auto", "auto takes the material's.")


@dataclass(frozen=True)
class Stock:
    """A `StockChoice` with nothing left to `auto`."""

    material: str
    thickness: float
    kerf: float


class Cutter(StockChoice):
    material: Wording = setting(
        "card", "Of the punch cards: a name from presets/materials.yaml, or from your own 'materials'."
    )
    kerf: _AutoKerf = setting(
        "auto", "The full width of the cut. auto takes the material's; 0 if the cutter's software compensates."
    )
    profile: Wording = setting("generic", "A name from presets/profiles.yaml, or from your own 'profiles'.")
    bed: Annotated[tuple[float, float] | Auto, or_auto(values.BED)] = setting(
        "auto", "The bed, or the stock's size if that is smaller. A paper's name will do. auto takes the profile's."
    )
    formats: Annotated[tuple[CutFormat | Auto, ...], _FORMATS] = setting(
        "auto", f"Any of {', '.join(CutFormat)}; or none. auto takes the profile's."
    )
    margin: Length = setting("5mm", "Left clear around the edge of the bed.")
    gap: Annotated[float, length(0.5)] = setting("2mm", "Between parts, so that no line is cut twice.")
    scale: Annotated[tuple[float, float], values.SCALE] = setting(
        ["100%", "100%"], "The size that the cutter really cuts at, across and down. Cut files are drawn to undo it."
    )
    print_then_cut: Flag = setting(False, "The machine trims the printed cards, by the registration of its profile.")
    separate_digits: Flag = setting(False, "Keeps each digit on its own sheets, for colored stock.")


class Material(Section):
    thickness: Annotated[float, length(0.02, 20)]
    kerf: Annotated[float, values.kerf(50)]
    rigid: Flag = False
    opaque: Flag = True
    never_laser: Wording = ""


class Profile(Section):
    extends: Wording = ""
    tool: Annotated[Tool, choice(Tool)]
    bed: Annotated[tuple[float, float], values.BED]
    formats: Annotated[tuple[CutFormat | Auto, ...], _FORMATS]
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
