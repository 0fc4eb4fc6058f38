"""This part is the criteria cards."""

from printkit.design.criteria.card import criteria_cards
from printkit.design.measures import CRITERIA_HEIGHT, CRITERIA_WIDTH
from printkit.design.style.deck_art import blur_warnings
from printkit.layout.kinds.kind import Purpose
from printkit.layout.settings.layout import LINEUP
from printkit.messages import said
from printkit.parts import CARD, DECKS, Guide, Part
from printkit.sheets.workbench import Workbench


def _draw(bench: Workbench) -> None:
    layout = bench.layout
    cards = criteria_cards(bench.tools, layout.criteria.size, bench.lineup.criteria, layout.has_criteria_backs)
    bench.print("criteria-cards", "criteria_cards", cards, "criteria.size")
    bench.artwork.warnings += blur_warnings(side for card in cards for side in (card.drawing, card.back) if side)


PART = Part(
    name="criteria",
    position=40,
    files=("criteria-cards",),
    guide=Guide(
        said("criteria_cards"),
        CARD,
        said("about_criteria"),
        "cut_criteria",
    ),
    draw=_draw,
    settings=("criteria",),
    must_match=(DECKS, LINEUP),
    makes=(CRITERIA_WIDTH, CRITERIA_HEIGHT),
    purpose=Purpose.CARDS,
)
