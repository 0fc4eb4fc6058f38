"""These checks refuse a layout that can't make an honest kit, before anything is drawn."""

from collections.abc import Callable, Iterable

from printkit.checks.colors import check_colors
from printkit.checks.fonts import check_fonts
from printkit.checks.geometry import check_card, check_cells
from printkit.checks.materials import check_materials
from printkit.checks.pens import check_pens
from printkit.checks.plastic import check_the_formats
from printkit.checks.retail import check_retail
from printkit.checks.trimming import check_trimming
from printkit.errors import Problem, Problems, is_the_users, quoted
from printkit.game.cards import CriteriaCard
from printkit.game.contradictions import contradiction
from printkit.layout.decks.captions import with_signs
from printkit.layout.inspection import Inspection
from printkit.layout.kinds.kind import Additions, GridName, Purpose
from printkit.layout.project import Project
from printkit.layout.registration import registration_of
from printkit.parts import parts_of

_MEASUREMENTS: dict[GridName, Callable[[Inspection], None]] = {"retail": check_retail}


def check_layout(project: Project) -> list[Problem]:
    """Raises every problem at once, and returns the warnings."""
    inspection = Inspection(project)
    layout = project.layout
    parts = parts_of(project)
    check_cells(inspection)
    check_card(inspection)
    check_colors(inspection)
    check_fonts(inspection)
    with inspection.problems.gathering():
        check_captions(project.catalog.cards)
    for check in filter(None, [*(part.check for part in parts), _MEASUREMENTS.get(project.kind.grid)]):
        check(inspection)
    other_parts = sum(part.purpose is not Purpose.CARDS for part in parts)
    other_news = len(layout.booklet.chapters) + len(project.outdated_cards)
    additions = Additions(len(project.new_cards), len(project.new_verification_cards), other_parts, other_news)
    inspection.refuse_for(project.kind.objections(layout, additions))
    check_the_formats(inspection)
    if layout.cutter.print_then_cut and not layout.is_3d:
        check_trimming(inspection)
        inspection.refuse_for(registration_of(layout).objections(layout))
    has_equipment = any(part.purpose is Purpose.EQUIPMENT for part in parts)
    if layout.cut_formats and (layout.cutter.print_then_cut or has_equipment):
        check_materials(inspection)
        check_pens(inspection)
    inspection.problems.raise_any()
    return inspection.warnings.found


def check_machines(project: Project) -> None:
    """Refuses a cutter or a material that can't make the punch cards of a kit that is built already."""
    inspection = Inspection(project)
    check_cells(inspection)
    check_card(inspection)
    if project.layout.cut_formats:
        check_the_formats(inspection)
        check_materials(inspection)
        check_pens(inspection)
    inspection.problems.raise_any()


def check_captions(cards: Iterable[CriteriaCard]) -> None:
    """Refuses a user's captions that contradict their rules. Those of printed cards have no place, and are let be."""
    problems = Problems()
    for card in cards:
        for option in (each for each in card.options if is_the_users(each.place)):
            if reason := contradiction(option, card.title.text):
                message = f"The caption says {quoted(with_signs(option.text.text))}, but {reason}."
                place = option.text.place if is_the_users(option.text.place) else option.place
                problems.add(message, "Mend the caption or the rule.", place)
    problems.raise_any()
