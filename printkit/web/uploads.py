"""This module keeps the files that the setup page is given. They stay in memory, and are known by their checksums."""

import threading
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from printkit import limits
from printkit.errors import refuse
from printkit.layout.kits.manifest import checksum
from printkit.layout.reading.sealed import Parcel
from printkit.messages import said

_ROOM = 2 * limits.ZIP_BYTES
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".svg")


class Upload(NamedTuple):
    name: str
    data: bytes


class Uploads:
    def __init__(self) -> None:
        self._files: dict[str, Upload] = {}
        self._changing = threading.Lock()

    def add(self, name: str, data: bytes) -> str:
        """Keeps a file, and returns its token. The oldest make room for it."""
        upload = Upload(PurePosixPath(name.replace("\\", "/")).name or "file", data)
        token = checksum(upload.name.encode() + data)[:16]
        with self._changing:
            self._files.pop(token, None)
            self._files[token] = upload
            while sum(len(each.data) for each in self._files.values()) > _ROOM:
                del self._files[next(iter(self._files))]
        return token

    def get(self, token: str) -> Upload:
        upload = self._files.get(token)
        if upload is None:
            raise refuse(said("error_lost_file"))
        return upload

    def deck(self, tokens: str) -> Parcel:
        """Returns the one deck among some files, with the others as its pictures."""
        files = dict(map(self.get, tokens.split()))
        decks = [name for name in files if Path(name).suffix.lower() not in _PICTURES]
        if len(decks) != 1:
            raise refuse(said("error_decks", found=len(decks)))
        return Parcel(decks[0], files)
