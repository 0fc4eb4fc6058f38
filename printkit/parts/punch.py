"""The sets of punch cards."""

from printkit.art.containers import PUNCH_PILE, PUNCH_STACK, Bulk, Stowage, doubts_about_the_containers
from printkit.art.punch_cards import designs_of_the_sets
from printkit.box.manifest import Scope
from printkit.box.project import Inspection
from printkit.config.layout import Layout
from printkit.config.settings import GEOMETRY
from printkit.game.cards import DESIGNS
from printkit.game.codes import DIGITS
from printkit.machines.steps import Step
from printkit.parts import CUTTING, OPAQUE_CARD, Guide, Part
from printkit.sheets.workbench import Workbench
from printkit.text import said


def _draw(bench: Workbench) -> None:
    designs = designs_of_the_sets(bench.project)
    on_card = bench.punch_cards(designs, "punch-cards", "punch-cards", backs=bench.layout.prints_optional_backs)
    bench.print("punch-cards", "punch_cards", on_card, "card.size")


def _check(inspection: Inspection) -> None:
    for doubt in doubts_about_the_containers(inspection.project):
        inspection.warn(doubt, said("notice_by_hand"), "punch.film", "cutter.profile", "cutter.material")
    inspection.need(
        inspection.layout.prints_punch_cards or bool(inspection.layout.cut_formats),
        "This kit would have no punch cards.",
        "Set punch.print to true, or give cutter.formats.",
        "punch.print",
        "cutter.formats",
    )


def _bulk(layout: Layout) -> Bulk:
    return Bulk(Stowage.IN_THE_TRAY, *layout.card.size, len(DESIGNS) * layout.punch.sets * layout.thickest_punch_card)


PART = Part(
    name="punch",
    position=20,
    files=("punch-cards", *(f"punch-cards-{digit}" for digit in DIGITS)),
    guide=Guide(
        said("punch_cards"),
        OPAQUE_CARD,
        said("about_punch"),
        "cut_punch",
        care=(
            Step(said("care_cover"), (said("tool_clear_tape"),)),
            Step(said("care_trim")),
            Step(said("care_thickness")),
        ),
    ),
    draw=_draw,
    settings=("card", "grid", "punch", *CUTTING),
    must_match=(*GEOMETRY, "punch.test_cards"),
    makes=(PUNCH_STACK, PUNCH_PILE),
    check=_check,
    bulk=_bulk,
    refill=Scope.PUNCH_CARDS,
    is_lacking=lambda project: bool(designs_of_the_sets(project)),
)
