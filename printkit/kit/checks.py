"""What can't make an honest kit is refused here, before anything is drawn."""

import io
import math
import string
from collections.abc import Iterable, Sequence

from printkit.art.grid import STURDY_WEB, CardGrid, CellMargins, retail_plan
from printkit.box.manifest import Scope
from printkit.box.project import Inspection, Project
from printkit.config.layout import BORDER
from printkit.config.settings import GEOMETRY
from printkit.decks.captions import with_signs
from printkit.draw.colors import WHITE
from printkit.draw.fonts import Font
from printkit.draw.items import Drawing, Lettering, Page
from printkit.draw.typesetting import Theme, unusable_font
from printkit.errors import Problem, Problems, is_the_users, quoted
from printkit.formats.pdf import write_pdf
from printkit.game.cards import CriteriaCard
from printkit.game.codes import GRID_COLUMNS, GRID_ROWS
from printkit.game.contradictions import contradiction
from printkit.game.labels import Kind
from printkit.kit.inks import check_colors
from printkit.limits import RETAIL_SIDES
from printkit.machines.checks import check_materials, check_pens, check_targets, check_the_formats, check_trimming
from printkit.parts import Part, Purpose, parts_of
from printkit.text import said

_LEAST_WEB = 0.5
_LEAST_HEADER = 10.5  # for a back's numbers
_MOST_UPSIDE_DOWN = 0.2  # of a mark's height, which keeps it within a quarter of its ink
_MOST_MIRRORED = 0.25
_MOST_APART = 0.04  # the photographs are good to about 1.5%
_HOW = "Measure one of your Verification cards from edge to edge, and write it like: retail: {side: 80mm}."
_NOT_TO_EMBED = 0x302


def check_layout(project: Project) -> list[Problem]:
    """Raises every problem at once, and returns the warnings."""
    inspection = Inspection(project)
    layout = project.layout
    parts = parts_of(project)
    _check_cells(inspection)
    _check_card(inspection)
    check_colors(inspection)
    _check_fonts(inspection)
    with inspection.problems.gathering():
        check_captions(project.catalog.cards)
    for check in filter(None, (part.check for part in parts)):
        check(inspection)
    if project.box.is_bought:
        _check_retail(inspection)
    _check_scope(inspection, parts)
    check_the_formats(inspection)
    if layout.cutter.print_then_cut and not layout.is_3d:
        check_trimming(inspection)
        check_targets(inspection)
    has_equipment = any(part.purpose is Purpose.EQUIPMENT for part in parts)
    if layout.cut_formats and (layout.cutter.print_then_cut or has_equipment):
        check_materials(inspection, {name for part in parts for name in part.settings})
        check_pens(inspection)
    inspection.problems.raise_any()
    return inspection.warnings.found


def check_machines(project: Project) -> None:
    """Refuses a cutter or a material that can't make the punch cards of a kit that is built already."""
    inspection = Inspection(project)
    _check_cells(inspection)
    _check_card(inspection)
    if project.layout.cut_formats:
        check_the_formats(inspection)
        check_materials(inspection)
        check_pens(inspection)
    inspection.problems.raise_any()


def _check_scope(inspection: Inspection, parts: Sequence[Part]) -> None:
    """Refuses an addition that wouldn't fit its box, or would add nothing to it."""
    project = inspection.project
    layout = inspection.layout
    box = project.box
    if project.stands_alone:
        message = "'retail' is for cards that fit a bought box."
        is_unmeasured = not (layout.retail.side or layout.retail.columns)
        inspection.need(
            is_unmeasured, message, "Add 'expansion_of: retail', or remove it.", "retail.side", "retail.columns"
        )
    if box.kit is None:
        return
    for name in GEOMETRY:
        message = f"{name} differs from the base kit's, so the cards wouldn't stack."
        is_alike = layout.value_of(name) == box.settings_of(Kind.PUNCH).value_of(name)
        inspection.need(is_alike, message, "Remove this setting.", name, "expansion_of")
    has_news = bool(project.new_cards or layout.booklet.chapters or project.outdated_cards)
    if project.scope is Scope.EXPANSION:
        inspection.need(has_news, said("error_no_news"), said("error_name_deck"), "decks", "expansion_of")
    elif project.scope is Scope.TOP_UP:
        has_more = bool(project.new_verification_cards) or any(part.purpose is not Purpose.CARDS for part in parts)
        complete = said("error_complete", kit=next(iter(box.own_kits), box.kit).home.resolve().name)
        inspection.need(has_news or has_more, complete, said("error_more"), "top_up")
    elif project.scope is Scope.PUNCH_CARDS:
        message = "printkit makes no punch cards for a bought box, since it has only a model of them."
        if inspection.need(not box.is_bought, message, "Ask the publisher for spares.", "more"):
            message = f"punch.sets counts the sets that you have too, and you have {box.punch_sets}."
            remedy = f"For one more, write {box.punch_sets + 1}."
            inspection.need(layout.punch.sets > box.punch_sets, message, remedy, "punch.sets")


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


# Cells and cards


def _check_cells(inspection: Inspection) -> None:
    layout = inspection.layout
    grid = layout.grid
    margins = CellMargins(layout)
    inspection.need(
        layout.punch.openings != "slots" or grid.order == "bands" or layout.punch.film,
        "Slots need band order: scrambled cells have no neighbors to merge with.",
        "Set punch.openings to holes, punch.film to true, or grid.order to bands.",
        "punch.openings",
        "grid.order",
    )
    if not inspection.need(
        margins.web >= _LEAST_WEB - 1e-6,
        f"The holes leave a web of {margins.web:.2f} mm between them, and one under {_LEAST_WEB} mm may burn away.",
        "Widen grid.pitch, or make grid.hole smaller.",
        "grid.hole",
        "grid.pitch",
    ):
        return
    tolerance = margins.tolerance
    clearance = margins.clearance
    inspection.need(
        tolerance >= grid.tolerance - 1e-6,
        f"These cells forgive a slip of {max(tolerance, 0):.2f} mm, and grid.tolerance asks for {grid.tolerance:g} mm.",
        "A hole must exceed its mark, and the pitch its hole, "
        "by a little over twice the tolerance. Or lower grid.tolerance.",
        "grid.tolerance",
        "grid.hole",
        "grid.mark",
        "grid.pitch",
        "grid.hole_radius",
    )
    inspection.need(
        clearance >= grid.clearance - 1e-6,
        f"Another mark shows at a slip of {max(clearance, 0):.2f} mm, "
        f"and grid.clearance asks for {grid.clearance:g} mm.",
        "Widen grid.pitch, or lower grid.clearance.",
        "grid.clearance",
        "grid.pitch",
        "grid.hole",
        "grid.mark",
    )
    inspection.need(
        max(grid.mark) <= 1.6 * min(grid.mark),
        "A mark this far from square is hard to tell as a tick or a cross.",
        "Keep grid.mark's sides within 1.6 times each other.",
        "grid.mark",
    )


def _check_card(inspection: Inspection) -> None:
    layout = inspection.layout
    grid = layout.grid
    punch = layout.punch
    cells = CardGrid(layout)
    card = cells.card
    area = cells.area
    windows = cells.windows
    apart = max(2 * grid.tolerance, STURDY_WEB)
    top = max(windows[0].bottom + apart, _LEAST_HEADER)
    if cells.has_tabs:  # each leans over its neighbors, and must leave their numerals clear
        header = cells.tabs[0].x + len(cells.tabs) * (punch.window[0] + 1.2 * cells.tabs[0].height + 4)
    else:
        header = windows[0].union(windows[-1]).width + 2 * max(layout.card.key_corner + 1, 14)
    width = max(area.width + 2 * (BORDER + abs(layout.grid_offset)), header, 90)
    height = top + area.height + BORDER
    if not inspection.need(
        card.width >= width - 1e-6 and area.y >= top - 1e-6 and area.bottom <= card.height - BORDER + 1e-3,
        f"The grid and the header don't fit a card of {card.width:g} × "
        f"{card.height:g} mm with the first row at {layout.first_row:g} mm.",
        f"Make card.size at least {math.ceil(width)} × {math.ceil(height + grid.pitch[1] / 2)} "
        "mm with grid.first_row auto, or make the cells smaller.",
        "card.size",
        "grid.first_row",
        "grid.pitch",
        "grid.band_gap",
        "grid.offset",
        "grid.hole",
        "punch.window",
        "punch.window_top",
        "punch.window_gap",
    ):
        return
    inspection.need(
        cells.has_tabs or punch.window_gap >= apart,
        f"The windows need {apart:g} mm between them, or a slip opens a second hole.",
        "Widen punch.window_gap.",
        "punch.window_gap",
        "grid.tolerance",
    )
    inspection.need(
        layout.card.key_corner <= area.y - 1.5,
        "The clipped corner reaches down into the grid.",
        f"Keep card.key_corner within {area.y - 1.5:.1f} mm.",
        "card.key_corner",
    )
    _check_wrong_ways(inspection, cells)


def _check_wrong_ways(inspection: Inspection, cells: CardGrid) -> None:
    layout = inspection.layout
    grid = layout.grid
    card = cells.card
    rows = [layout.first_row + row * grid.pitch[1] for row in range(GRID_ROWS)]
    shown = (grid.hole[1] + grid.mark[1]) / 2 - min(abs(card.height - one - other) for one in rows for other in rows)
    best = layout.best_first_row
    inspection.need(
        shown <= _MOST_UPSIDE_DOWN * grid.mark[1] + 1e-6,
        f"An upside-down Verification card would show {min(shown / grid.mark[1], 1):.0%} of a wrong mark.",
        f"Set grid.first_row to {best:g}mm, or auto."
        if abs(best - layout.first_row) > 0.01
        else "Widen the rows' pitch, or make the holes or marks less tall.",
        "grid.first_row",
        "card.size",
        "grid.pitch",
        "grid.hole",
        "grid.mark",
    )
    columns = [cells.cell_center(column)[0] for column in range(GRID_COLUMNS)]
    apart = min(abs(card.width - one - other) for one in columns for other in columns)
    mirrored = ((grid.hole[0] + grid.mark[0]) / 2 - apart) / grid.mark[0]
    if "grid.offset" not in layout.automatic and layout.grid_offset and mirrored > _MOST_MIRRORED:
        inspection.warn(
            f"With this offset, a mirrored stack still shows {min(mirrored, 1):.0%} of a mark's width.",
            "Set grid.offset to auto, and keep the holes and marks narrow.",
            "grid.offset",
        )


def _check_retail(inspection: Inspection) -> None:
    measured = inspection.layout.retail
    plan = retail_plan()
    message = "No size is known for the bought cards, so retail.side is needed."
    if not inspection.need(measured.side > 0, message, _HOW, "retail.side", "expansion_of"):
        return
    least, most = RETAIL_SIDES
    if not inspection.need(
        least <= measured.side <= most,
        f"A Verification card can't have a side of {measured.side:g} mm.",
        f"{_HOW} Bare numbers are millimeters, and printkit takes {least} to {most}.",
        "retail.side",
    ):
        return
    expected = measured.side / plan.side * plan.across
    inspection.need(
        not measured.columns or abs(measured.columns / expected - 1) <= _MOST_APART,
        f"On a card of {measured.side:g} mm the columns take about {expected:.1f} mm, not {measured.columns:g}.",
        "Measure from the outer edge of the first column's cells to that of the twelfth, or leave this out.",
        "retail.columns",
    )


# Fonts


def _check_fonts(inspection: Inspection) -> None:
    project = inspection.project
    own = {role: file for role, file in project.font_files.items() if not file.is_built_in}
    if not own:
        return
    with inspection.problems.gathering():
        theme = Theme(project.layout, own, project.places)
        cards = (text for card in project.catalog.cards for text in (card.title, *(each.text for each in card.options)))
        characters = sorted({*string.printable, *"".join(project.language.words.values()), *"".join(map(str, cards))})
        for role, font in theme.fonts.items():
            try:
                _try_file(own[role].data, project.layout.fonts.index(role))
                _try_glyphs(font, [each for each in characters if not font.missing(each)])
            except Exception as error:  # two font libraries, each with many kinds
                raise unusable_font(own[role].path, str(error) or "it is damaged", theme.font_places[role]) from None


def _try_file(data: bytes, index: int) -> None:
    """Looks for the damage that HarfBuzz passes over without a word."""
    from fontTools.ttLib import TTFont

    with TTFont(io.BytesIO(data), lazy=True, fontNumber=index) as file:
        if any(table.offset + table.length > len(data) for table in file.reader.tables.values()):
            raise ValueError("the file is cut short")
        if "OS/2" in file and file["OS/2"].fsType & _NOT_TO_EMBED:
            raise ValueError("its license forbids embedding")


def _try_glyphs(font: Font, characters: list[str]) -> None:
    for each in filter(str.isalnum, characters):
        if not any(font.outline(glyph.id) for glyph in font.glyphs(each)):
            raise ValueError(f"it is damaged, or has no outline for '{each}'")
    write_pdf([Page(Drawing.of((10, 10), [Lettering(" ".join(characters), 0, 0, font, 3, WHITE)]))], "")
