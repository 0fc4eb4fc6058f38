"""A pack is a zip with a deck's own file and its pictures."""

import os
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from printkit import limits
from printkit.errors import Place, refuse
from printkit.layout.reading.sealed import Parcel
from printkit.layout.reading.text_files import read_bytes
from printkit.layout.reading.zips import unpacked

_DECK_ENDINGS = (".yaml", ".yml", ".csv", ".tsv", ".xlsx", ".ods")


def holds_a_kit(data: bytes, name: Path) -> bool:
    return any(path.name == "manifest.json" for path in unpacked(data, Place(str(name))))


def opened_pack(data: bytes, name: Path) -> Parcel:
    """Returns the deck in a zip. It may lie in a folder there, beside the hidden files that a Mac adds."""
    place = Place(str(name))
    if holds_a_kit(data, name):
        raise refuse(
            "This zip holds a kit, where a deck belongs.", "'printkit criteria pack' writes a deck's zip.", place
        )
    files = {path: each for path, each in unpacked(data, place).items() if not path.name.startswith(".")}
    decks = [path for path in files if path.suffix.lower() in _DECK_ENDINGS]
    if len(decks) != 1:
        remedy = "Make the zip with 'printkit criteria pack', or unpack it and name the deck."
        raise refuse(f"{len(decks)} of the files in this zip could be a deck.", remedy, place)
    folder = PurePosixPath(name.name)  # so that a mistake's place names the zip too
    return Parcel(str(folder / decks[0]), {str(folder / path): each for path, each in files.items()})


def files_to_pack(deck: Path, pictures: Sequence[Path]) -> dict[str, bytes]:
    """Returns the files by their names in the pack. A picture from outside the deck's folder goes by its name alone."""
    name = deck.name if deck.suffix.lower() in _DECK_ENDINGS else f"{deck.name.split('.')[0]}.yaml"
    files = {name: read_bytes(deck, most=limits.WORKBOOK_BYTES)}
    for picture in pictures:
        path = Path(os.path.normpath(picture.absolute()))
        folder = Path(os.path.normpath(deck.absolute().parent))
        is_inside = path.is_relative_to(folder)
        data = read_bytes(picture, most=limits.PICTURE_BYTES)
        if files.setdefault(path.relative_to(folder).as_posix() if is_inside else path.name, data) != data:
            raise refuse(f"Two of the pictures are named {path.name}.", "Rename one.", Place(str(deck)))
    return files
