"""This module declares the settings of the parts. Each section is a field of `Layout`."""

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
    setting,
)
from printkit.layout.reading.values import choice, length, or_auto, pair, several, whole
from printkit.layout.settings.chapters import Chapter
from printkit.layout.settings.machines import StockChoice

Openings = Literal["holes", "slots"]
BoxStyle = Literal["slotted", "folded"]
Numerals = Literal["windows", "tabs"]
TestCards = Literal["extra", "counted"]
CrossOff = Literal["digits", "codes"]
_Puzzles = Annotated[int, whole(0, limits.PUZZLES)]


class Card(Section):
    size: Dimensions = setting(["130mm", "48mm"], "Punch cards and Verification cards both have this size.")
    corner_radius: Annotated[float, length(0, 5)] = setting("1.5mm", "The punch cards' corners have this radius.")
    key_corner: Annotated[float, length(4, 20)] = setting(
        "7mm", "A corner is clipped this far, to show which way is up."
    )


class Grid(Section):
    order: Annotated[CellOrder, choice(CellOrder, band="bands", scramble="scrambled")] = setting(
        "bands", "The cells lie in bands, or are scrambled so that a glimpse of a grid tells nothing."
    )
    seed: Seed = setting(1, "The seed picks the scrambled order.")
    pitch: Dimensions = setting(["4.6mm", "6mm"], "Columns, and rows, lie this far apart.")
    band_gap: Detail = setting("1.2mm", "The bands of five columns have this much extra space between them.")
    first_row: AutoLength = setting(
        "auto",
        "The first row's center is this far from the top. auto puts an upside-down card's marks between the holes.",
    )
    offset: Annotated[float | Auto, or_auto(length(-10, 10))] = setting(
        "0mm", "The grid moves this far right. auto, a quarter of a column, puts a mirrored stack's hole between marks."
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
        "A cutter makes holes, or slots (fewer cuts). auto gives a blade slots whenever it can, as a knife has.",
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
    size: Annotated[tuple[float, float], pair(40)] = setting(["88mm", "63mm"], "The default size fits 63 x 88 sleeves.")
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
    fit: Annotated[float, length(-0.3, 0.5)] = setting(
        "0mm", "Each slot is this much wider. Below zero is a press fit."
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
    print: Flag = setting(
        True, "The kit has a fold-up box for the criteria and Verification cards, with a lid and dividers."
    )
    height: Annotated[float, length(20, 200)] = setting("30mm", "The walls are this high.")
    paper: Annotated[float, length(0.05, 1)] = setting("0.3mm", "The stock that you print on is this thick.")
    capacity: Annotated[int, whole(10, 500)] = setting(
        100, "A box holds this many Verification cards. More cards make more boxes."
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
    easy: _Puzzles = setting(20, "This many puzzles are dealt at this level.")
    standard: _Puzzles = setting(20, "This many puzzles are dealt at this level.")
    hard: _Puzzles = setting(20, "This many puzzles are dealt at this level.")
    modes: Annotated[tuple[Mode | Auto, ...], several(or_auto(choice(Mode)), 1)] = setting(
        "auto", "Any of classic, extreme and nightmare share each level. auto is Classic, with a few of the others."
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
        1, "With 2, each criteria card that the puzzles use has at least two different answers among them."
    )
    only_its_cards: Flag = setting(False, "The kit prints only the cards that the booklet's puzzles use.")
    margin: Length = setting("14mm", "The pages have this margin, unless the printer's is wider.")
