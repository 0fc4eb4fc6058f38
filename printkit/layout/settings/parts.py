"""The settings of the parts. Each section is a field of `Layout`."""

from typing import Annotated, Literal

from printkit import limits
from printkit.game.codes import VERIFIER_COUNTS, CellOrder, Mode
from printkit.layout.reading.section import (
    Auto,
    AutoLength,
    Copies,
    Detail,
    Dimensions,
    Flag,
    Length,
    Section,
    Seed,
    Wording,
    setting,
)
from printkit.layout.reading.values import TEXT, choice, length, or_auto, pair, several, whole
from printkit.layout.settings.machines import StockChoice

Openings = Literal["holes", "slots"]
BoxStyle = Literal["slotted", "folded"]
Numerals = Literal["windows", "tabs"]
TestCards = Literal["extra", "counted"]
CrossOff = Literal["digits", "codes"]
_Puzzles = Annotated[int, whole(0, limits.PUZZLES)]


class Card(Section):
    size: Dimensions = setting(["130mm", "48mm"], "Of punch cards and Verification cards alike.")
    corner_radius: Annotated[float, length(0, 5)] = setting("1.5mm", "Of the punch cards.")
    key_corner: Annotated[float, length(4, 20)] = setting("7mm", "The clipped corner that shows which way is up.")


class Grid(Section):
    order: Annotated[CellOrder, choice(CellOrder, band="bands", scramble="scrambled")] = setting(
        "bands", "bands, or scrambled so that a glimpse of a grid tells nothing."
    )
    seed: Seed = setting(1, "Picks the scrambled order.")
    pitch: Dimensions = setting(["4.6mm", "6mm"], "From one column, and one row, to the next.")
    band_gap: Detail = setting("1.2mm", "Extra space between the bands of five columns.")
    first_row: AutoLength = setting(
        "auto", "Its center, from the top. auto puts an upside-down card's marks between the holes."
    )
    offset: Annotated[float | Auto, or_auto(length(-10, 10))] = setting(
        "0mm", "Moves the grid right. auto, a quarter of a column, puts a mirrored stack's hole between the marks."
    )
    hole: Dimensions = setting(["3.4mm", "4.4mm"], "The finished size.")
    hole_radius: Detail = setting("0.4mm", "Of a hole's corners.")
    mark: Annotated[tuple[float, float], pair(1.5)] = setting(["2.2mm", "2.5mm"], "Of a tick or a cross.")
    tolerance: Annotated[float, length(0.1)] = setting(
        "0.5mm", "Each punch card may slip this far, and one hole must still show the whole mark."
    )
    clearance: Annotated[float, length(0.1)] = setting(
        "1.5mm", "Each punch card may slip this far, and nothing of another mark may show."
    )


class Punch(Section):
    openings: Annotated[Openings | Auto, or_auto(choice(Openings, hole="holes", slot="slots"))] = setting(
        "auto",
        "For the cutter: holes, or slots (fewer cuts). auto gives a blade slots whenever it can, as a knife has.",
    )
    sets: Annotated[int, whole(1, limits.PUNCH_SETS)] = setting(3, "Copies of each of the 15 cards.")
    print: Flag = setting(True, "Also write them as a PDF, to cut with a craft knife.")
    test_cards: Annotated[TestCards, choice(TestCards)] = setting(
        "extra", "Those of start-here: extra, or counted (they belong to the sets, so nothing is cut twice)."
    )
    numerals: Annotated[Numerals, choice(Numerals, window="windows", tab="tabs")] = setting(
        "windows", "They show through windows, or stand on tabs, which scissors can cut."
    )
    window: Annotated[tuple[float, float], pair(6)] = setting(
        ["17mm", "9mm"], "The space of a numeral, in a window or on a tab."
    )
    window_top: Annotated[float, length(2.2)] = setting("2.7mm", "From the top edge to the windows.")
    window_gap: Detail = setting("3mm", "Between the windows.")


class Retail(Section):
    side: Length = setting("0mm", "With expansion_of: retail. Measure a bought Verification card from edge to edge.")
    columns: Length = setting(
        "0mm", "Optional. Measure its twelve columns, from the first cell's outer edge to the last's."
    )


class Criteria(Section):
    size: Annotated[tuple[float, float], pair(40)] = setting(["88mm", "63mm"], "Fits 63 x 88 sleeves.")
    backs: Flag = setting(True, "Write their backs, in a file of their own. Not with fold or lean printing.")


class Notes(Section):
    size: Annotated[tuple[float, float] | Auto, or_auto(pair(70))] = setting(
        "auto", "Of one note sheet. auto is 95 x 132 mm, or a little less to put four on a page."
    )
    cross_off: Annotated[CrossOff, choice(CrossOff)] = setting("digits", "digits, or all 125 codes.")
    copies: Copies = setting(50, "0 leaves the pad out.")
    rounds: Annotated[int, whole(1, 20)] = setting(9, "Rows in the table of questions.")
    binding: Detail = setting("8mm", "The strip at the top, to staple or glue.")


class PrintedOrCut(StockChoice):
    print: Flag = setting(True, "Write it as a PDF, to make from card.")
    cut: Flag = setting(True, "Write it for the cutter.")


class SlottedBox(PrintedOrCut):
    style: Annotated[BoxStyle | Auto, or_auto(choice(BoxStyle))] = setting(
        "auto",
        "For the cutter: slotted boards, or folded card. auto is folded for a blade, unless you name a material.",
    )
    fit: Annotated[float, length(-0.3, 0.5)] = setting("0mm", "Added to each slot. Below zero is a press fit.")


class Tile(PrintedOrCut):
    side: Annotated[float, length(40)] = setting("90mm", "At least a criteria card's width.")


class Tray(SlottedBox):
    height: Annotated[float, length(20, 200)] = setting("28mm", "Of the walls.")
    pocket: Annotated[float, length(5, 200)] = setting(
        "10mm", "The least depth of a pocket. It grows with the cards' thickness."
    )
    step: Annotated[float, length(0, 50)] = setting(
        "10mm", "Each pocket stands this far above the one in front, and at most half the height."
    )
    room: Annotated[float, length(0.5, 20)] = setting("2mm", "Added to the card's width.")


class Cradle(SlottedBox):
    height: Annotated[float, length(6, 100)] = setting("10mm", "Of the walls.")
    play: Annotated[float, length(0.05, 5)] = setting("0.3mm", "Added to the card's width and height.")


class CardBox(Section):
    print: Flag = setting(
        True, "Write the fold-up box for the criteria and Verification cards, with its lid and dividers."
    )
    height: Annotated[float, length(20, 200)] = setting("30mm", "Of the walls.")
    paper: Annotated[float, length(0.05, 1)] = setting("0.3mm", "The thickness of the stock that you print on.")
    capacity: Annotated[int, whole(10, 500)] = setting(100, "Verification cards to a box. More cards make more boxes.")


class Aid(Section):
    size: Annotated[tuple[float, float], pair(50)] = setting(["236mm", "90mm"], "Of a player's screen, unfolded.")
    copies: Copies = setting(4, "0 leaves them out.")
    backs: Flag = setting(True, "Write their outer faces, in a file of their own. Not with fold or lean printing.")


class Markers(Section):
    size: Annotated[tuple[float, float], pair(15)] = setting(
        ["28mm", "26mm"], "Of a letter marker, without the prongs that grip its card."
    )
    sets: Annotated[int, whole(0, 50)] = setting(1, "Of A to F. 0 leaves them out.")


class Chapter(Section):
    name: Wording
    story: Wording = ""
    puzzles: Annotated[tuple[str, ...], several(TEXT, 1, limits.PUZZLES, split=False)]


class Booklet(Section):
    chapters: list[Chapter] = setting(
        [], "Puzzles of your own choice, before those that are dealt. See docs/designing.md."
    )
    easy: _Puzzles = setting(20, "Puzzles at this level.")
    standard: _Puzzles = setting(20, "Puzzles at this level.")
    hard: _Puzzles = setting(20, "Puzzles at this level.")
    modes: Annotated[tuple[Mode | Auto, ...], several(or_auto(choice(Mode)), 1)] = setting(
        "auto", "Any of classic, extreme and nightmare, to share each level. auto is Classic, with a few of the others."
    )
    verifiers: Annotated[tuple[int, ...], several(whole(VERIFIER_COUNTS[0], VERIFIER_COUNTS[-1]), 1)] = setting(
        list(VERIFIER_COUNTS), "Each level's puzzles are shared among these too."
    )
    seed: Seed = setting(1, "Another seed deals another booklet.")
    criteria_cards: Annotated[int, whole(VERIFIER_COUNTS[0], limits.CARD_NUMBER)] = setting(
        limits.CARD_NUMBER, "The most that all its puzzles together may use."
    )
    verification_cards: Annotated[int, whole(VERIFIER_COUNTS[0], limits.VERIFICATION_CARDS)] = setting(
        limits.VERIFICATION_CARDS, "Likewise."
    )
    only_its_cards: Flag = setting(False, "Prints no card that its puzzles don't use.")
    margin: Length = setting("14mm", "Around the page, if the printer's margin is less.")
