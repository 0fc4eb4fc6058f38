"""This part is the Verification cards."""

from printkit.design.lookup.verification_card import verification_cards
from printkit.design.measures import VERIFICATION_THICKNESS
from printkit.layout.kinds.kind import Purpose
from printkit.layout.settings.layout import GEOMETRY, LINEUP
from printkit.messages import said
from printkit.parts import DECKS, OPAQUE_CARD, Guide, Part
from printkit.sheets.workbench import Workbench


def _draw(bench: Workbench) -> None:
    cards = verification_cards(bench.tools, bench.project, bench.lineup.verification)
    bench.print("verification-cards", "verification_cards", cards, "card.size")


PART = Part(
    name="verification",
    position=30,
    files=("verification-cards",),
    guide=Guide(
        said("verification_cards"),
        OPAQUE_CARD,
        said("about_verification"),
        "cut_verification",
    ),
    draw=_draw,
    settings=("card.corner_radius", "grid.tolerance"),
    must_match=(*GEOMETRY, DECKS, LINEUP),
    makes=(VERIFICATION_THICKNESS,),
    purpose=Purpose.CARDS,
)
