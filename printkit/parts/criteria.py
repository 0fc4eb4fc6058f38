"""The criteria cards."""

from printkit.design.criteria.card import criteria_cards
from printkit.design.lineup import criteria_to_print
from printkit.design.measures import CRITERIA_HEIGHT, CRITERIA_WIDTH
from printkit.layout.settings.layout import LINEUP
from printkit.parts import CARD, DECKS, Guide, Part
from printkit.sheets.workbench import Workbench


def _draw(bench: Workbench) -> None:
    layout = bench.layout
    cards = criteria_cards(
        bench.tools, layout.criteria.size, criteria_to_print(bench.project), layout.has_criteria_backs
    )
    bench.print("criteria-cards", "criteria_cards", cards, "criteria.size")
    bench.artwork.warnings += bench.tools.art.take_warnings()


PART = Part(
    name="criteria",
    position=40,
    files=("criteria-cards",),
    guide=Guide(
        "Criteria cards",
        CARD,
        "What each verifier may be testing.",
        "Cut along the gray lines, and sleeve them if you like.",
    ),
    draw=_draw,
    settings=("criteria",),
    must_match=(DECKS, LINEUP),
    makes=(CRITERIA_WIDTH, CRITERIA_HEIGHT),
    in_expansions=True,
)
