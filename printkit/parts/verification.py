"""The Verification cards."""

from printkit.art.containers import VERIFICATION_THICKNESS
from printkit.art.verification_cards import verification_cards
from printkit.config.settings import GEOMETRY, LINEUP
from printkit.parts import DECKS, OPAQUE_CARD, Guide, Part, Purpose
from printkit.sheets.workbench import Workbench
from printkit.text import said


def _draw(bench: Workbench) -> None:
    cards = verification_cards(bench.tools, bench.project, bench.plan.verification)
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
