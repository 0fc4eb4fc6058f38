"""This module opens a workbook."""

import io
import pkgutil
import zipfile
from collections.abc import Callable

from printkit import limits
from printkit.errors import Place, Problem, refuse
from printkit.layout.reading.spreadsheets.cells import Sheet
from printkit.layout.reading.spreadsheets.decks import deck_tree
from printkit.layout.reading.trees import Tree

# Each is imported on first use, since its library takes long to load.
WORKBOOK_READERS = {
    ".xlsx": f"{__package__}.xlsx_files:xlsx_sheets",
    ".xlsm": f"{__package__}.xlsx_files:xlsx_sheets",
    ".ods": f"{__package__}.ods_files:ods_sheets",
}
_PICTURE_FOLDERS = ("xl/media/", "Pictures/")


def workbook_tree(data: bytes, suffix: str, origin: Place, warnings: list[Problem]) -> Tree:
    """Returns the deck on a workbook's visible sheets."""
    read: Callable[[bytes], list[Sheet]] = pkgutil.resolve_name(WORKBOOK_READERS[suffix])
    try:
        names = _names_within(data)
        sheets = read(data)
    except Exception as error:  # the libraries raise many kinds on a damaged file
        raise refuse(f"Can't read this workbook: {error}.", "Save it again as XLSX, ODS or CSV.", origin) from None
    if any(name.startswith(_PICTURE_FOLDERS) for name in names):
        message = "A picture is pasted into this workbook, and won't be printed."
        warnings.append(Problem(message, "Save it as a file, and type its name in a column 'picture'.", origin))
    return deck_tree(sheets, origin, warnings)


def _names_within(data: bytes) -> list[str]:
    """Returns the names in a workbook's zip, unless it would unpack to too much."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {each.filename: each.file_size for each in archive.infolist()}
    text = sum(size for name, size in sizes.items() if not name.startswith(_PICTURE_FOLDERS))
    if text > limits.WORKBOOK_TEXT_BYTES or sum(sizes.values()) > limits.WORKBOOK_BYTES:
        raise ValueError("it unpacks to too much")
    return list(sizes)
