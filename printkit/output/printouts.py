"""This module divides a printout's pages among its files."""

from typing import NamedTuple

from printkit.drawing.pieces import Page
from printkit.layout.kits.manifest import FileRole
from printkit.layout.settings.machines import Printer
from printkit.sheets.workbench import Printout


class PrintedFile(NamedTuple):
    name: str
    role: FileRole
    pages: list[Page]


def printed_files(printout: Printout, printer: Printer) -> list[PrintedFile]:
    """Returns one file, or the fronts and then the backs where those go through the printer on their own."""
    stem = f"print/{printout.name}"
    pages = printout.pages
    has_backs = any(page.is_back for page in pages)
    if not has_backs or not (printer.sides == "manual" or printout.backs_are_optional):
        return [PrintedFile(f"{stem}.pdf", FileRole.PAGES, pages)]
    backs = pages[1::2]
    if printer.back_order == "reverse":
        backs.reverse()
    fronts_name = f"{stem}.pdf" if printout.backs_are_optional else f"{stem}-fronts.pdf"
    backs_role = FileRole.OPTIONAL_BACKS if printout.backs_are_optional else FileRole.BACKS
    return [PrintedFile(fronts_name, FileRole.PAGES, pages[::2]), PrintedFile(f"{stem}-backs.pdf", backs_role, backs)]
