"""This module tells what a printed file leaves for its maker's hands, given what a machine cuts."""

from collections.abc import Iterable

from printkit.layout.kits.manifest import Document, FileRole, Handwork
from printkit.layout.settings.layout import Layout


def handwork_of(document: Document, layout: Layout) -> Handwork:
    """Returns the work that a printed file takes. Older kits don't record it, and `--only` may keep their files."""
    has_backs_within = layout.printer.sides == "duplex" and document.job in ("start-here", "verification")
    pages_to_a_sheet = 2 if has_backs_within else 1
    sheets = 0 if document.role.is_backs else len(document.pages) // pages_to_a_sheet
    return document.work or Handwork(sheets=sheets, pieces=0, openings=0, folded=0)


def is_duplex(document: Document, layout: Layout) -> bool:
    """Tells whether a file has fronts and backs in turn."""
    sheets = handwork_of(document, layout).sheets
    return len(document.pages) == 2 * sheets


def has_die_lines(document: Document, layout: Layout) -> bool:
    """Tells whether a printed file's lines to cut along are for a shop's die, and so not on the paper."""
    return layout.printer.color_space == "cmyk" and bool({"holes", "outlines"} & set(document.holds))


def left_to_hands(document: Document, layout: Layout, route: Iterable[Document]) -> Handwork:
    """Returns the work on a printed file, less the cuts that the route's other files or a print shop make."""
    work = handwork_of(document, layout)
    roles = {each.role for each in route if each.job == document.job and not document.is_film}
    if FileRole.TRIMS in roles or has_die_lines(document, layout):
        return work.model_copy(update={"pieces": 0, "openings": 0})
    if FileRole.CUTS in roles:  # the machine cuts all but one piece of it
        return work.model_copy(update={"pieces": min(work.pieces, 1), "openings": 0})
    return work
