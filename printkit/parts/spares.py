"""Single cards of any kind, which share their sheets."""

from printkit.art.criteria_cards import criteria_cards
from printkit.art.toolkit import Toolkit
from printkit.art.verification_cards import verification_cards
from printkit.box.loader import load_to_match
from printkit.box.plan import Plan
from printkit.draw.items import Piece
from printkit.game.labels import Kind
from printkit.parts import CUTTING, OPAQUE_CARD, Guide, Part, Purpose
from printkit.sheets.imposition import impose
from printkit.sheets.workbench import Printout, Workbench
from printkit.text import said


def _draw(bench: Workbench) -> None:
    tools = bench.tools
    project = bench.project
    # Two-sided sheets come first, and where there are any, the others get blank backs to stay in step.
    pieces = verification_cards(tools, project, bench.plan.verification)
    pieces += bench.punch_cards(bench.plan.spare_punch_cards, "spares", film_file="spares-film")
    pieces += _criteria_pieces(bench.plan)
    if pieces:
        title = str(tools.words("reprint"))
        pages = impose(project, tools, pieces, title, "card.size")
        bench.artwork.printouts.insert(0, Printout("spares", title, pages, is_also_whole=True))


def _criteria_pieces(plan: Plan) -> list[Piece]:
    """They look like the owner's criteria cards, which may have been made with other settings than the grids."""
    if not plan.criteria:
        return []
    box = plan.project.box
    own = load_to_match(box, box.settings_of(Kind.CRITERIA).as_typed() | plan.project.layout.as_typed("printer"))
    backs = own.layout.has_criteria_backs and (bool(plan.verification) or any(card.marks for card in plan.criteria))
    return criteria_cards(Toolkit(own), own.layout.criteria.size, plan.criteria, backs)


PART = Part(
    name="spares",
    position=0,
    files=("spares", "spares-film"),
    guide=Guide(said("reprint"), OPAQUE_CARD, said("reprint"), cutting=""),
    draw=_draw,
    settings=("card", "grid", "punch", "criteria", *CUTTING),
    purpose=Purpose.ALONE,
)
