"""This module opens a workbook, and picks the sheet that holds its cards."""

import io
import pkgutil
import zipfile
from collections.abc import Callable

from printkit import limits
from printkit.errors import Place, Problem, quoted, refuse
from printkit.layout.reading.spreadsheets.cells import Sheet
from printkit.layout.reading.spreadsheets.decks import deck_tree, header_of
from printkit.layout.reading.trees import Tree

# Each is imported on first use, since its library takes long to load.
WORKBOOK_READERS = {
    ".xlsx": f"{__package__}.xlsx_files:xlsx_sheets",
    ".xlsm": f"{__package__}.xlsx_files:xlsx_sheets",
    ".ods": f"{__package__}.ods_files:ods_sheets",
}
_PICTURE_FOLDERS = ("xl/media/", "Pictures/")


def workbook_tree(data: bytes, suffix: str, origin: Place, warnings: list[Problem]) -> Tree:
    """Returns the deck on the first visible sheet that has a header, and adds a warning of all that it leaves out."""
    read: Callable[[bytes], list[Sheet]] = pkgutil.resolve_name(WORKBOOK_READERS[suffix])
    try:
        names = _names_within(data)
        sheets = [each for each in read(data) if header_of(each)]
    except Exception as error:  # the libraries raise many kinds on a damaged file
        raise refuse(f"Can't read this workbook: {error}.", "Save it again as XLSX, ODS or CSV.", origin) from None
    visible = [each for each in sheets if not each.is_hidden]
    if sheets and not visible:
        raise refuse(f"The only sheet of cards, {quoted(sheets[0].name)}, is hidden.", "Show it.", origin)
    if others := ", ".join(quoted(each.name) for each in visible[1:]):
        message = f"Only the sheet {quoted(visible[0].name)} is read, and not the cards on {others}."
        warnings.append(Problem(message, "Move those to the first sheet, or to a file of their own.", origin))
    if any(name.startswith(_PICTURE_FOLDERS) for name in names):
        message = "A picture is pasted into this workbook, and won't be printed."
        warnings.append(Problem(message, "Save it as a file, and type its name in a column 'picture'.", origin))
    return deck_tree(visible, origin, warnings)


def _names_within(data: bytes) -> list[str]:
    """Returns the names in a workbook's zip, unless it would unpack to too much."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {each.filename: each.file_size for each in archive.infolist()}
    text = sum(size for name, size in sizes.items() if not name.startswith(_PICTURE_FOLDERS))
    if text > limits.WORKBOOK_TEXT_BYTES or sum(sizes.values()) > limits.WORKBOOK_BYTES:
        raise ValueError("it unpacks to too much")
    return list(sizes)
