"""This module reads files that were handed over as bytes. A path in such a file never leads to the disk."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from printkit import limits
from printkit.errors import Place, refuse
from printkit.layout.reading.source import Reading
from printkit.layout.reading.text_files import within_limit
from printkit.messages import said
from printkit.spelling import composed


@dataclass(frozen=True)
class Parcel:
    """A parcel is a deck that comes with its pictures, and with no folder."""

    deck: str  # the name of one of the files
    files: Mapping[str, bytes] = field(repr=False)


@dataclass
class SealedReading(Reading):
    """A sealed reading finds a file among those that it was given: by its path, or else by its name alone."""

    given: Mapping[str, bytes] = field(default_factory=dict)

    def bytes_of(self, path: Path, named_at: Place | None, most: int = limits.FILE_BYTES) -> bytes:
        names = {composed(name): name for name in self.given}
        whole = composed(posixpath.normpath(path.as_posix()))
        alike = (name for key, name in names.items() if PurePosixPath(key).name == composed(path.name))
        name = names.get(whole) or min(alike, key=len, default=None)
        if name is None:
            raise refuse(said("error_no_picture", file=path.name), said("error_with_deck"), named_at)
        return within_limit(self.given[name], path, most)
