"""The criteria cards."""

from printkit.art.containers import CRITERIA_HEIGHT, CRITERIA_WIDTH
from printkit.art.criteria_cards import criteria_cards
from printkit.art.toolkit import blur_warnings
from printkit.config.settings import LINEUP
from printkit.parts import CARD, DECKS, Guide, Part, Purpose
from printkit.sheets.workbench import Workbench
from printkit.text import said


def _draw(bench: Workbench) -> None:
    layout = bench.layout
    cards = criteria_cards(bench.tools, layout.criteria.size, bench.plan.criteria, layout.has_criteria_backs)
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
