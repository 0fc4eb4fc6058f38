"""Saving a box into its folder all at once or not at all, and single files without losing what is there.

The new files are written and proven in .printkit/new. Then the box's manifest leaves first, and the new one arrives
last, so a manifest never stands over a mix. If the process dies in between, the next one puts the old files back.
"""

import contextlib
import itertools
import json
import os
import shutil
import stat
import tempfile
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from printkit.box.boxes import SET_ASIDE, WORK, Box, KitName, folders_of_kits, path_of_box, read_box
from printkit.box.manifest import ADDITIONS, MANIFEST, checksum
from printkit.config.files import is_a_zip, unpacked
from printkit.errors import InputError, Location, Problem, refuse
from printkit.kit.ownership import (
    SUBFOLDERS,
    Fate,
    OldBox,
    contents_of,
    folders_of_additions,
    has_a_link,
    listed_checksums,
    own_names_in_the_box,
    plan_replacement,
)
from printkit.resources import STAMP

_WRITERS = 6
_LEFTOVER = ".printkit-old-"
_LOCK = ".printkit.lock"


class KitFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._work = path / WORK
        self.staged = self._work / "new"
        self._old = self._work / "old"
        self._edited = self._work / "edited"
        self._old_kits = self._work / "old-kits"
        self._arriving = self._work / "arriving.json"
        self._lock = FileLock(path / _LOCK)
        self._why_kept = "An earlier kit was replaced."
        self.old_box: Path | None = None  # the zip of what was set aside
        self.warnings: list[Problem] = []

    def settled(self) -> contextlib.AbstractContextManager[None]:
        """Holds the folder for reading. It takes the lock only if a build is under way or was interrupted."""
        return self.locked() if self._work.exists() else contextlib.nullcontext()

    def settle(self) -> None:
        """Waits for a build that is being saved, or undoes one that was interrupted."""
        with self.settled():
            pass

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Waits for any other build into this folder. It may be entered again while it is held."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            work = (self._work, self.staged, self._old, self._edited, self._old_kits)
            own = (*work, self.path / _LOCK, self.path / SET_ASIDE)
            if any(path.is_symlink() for path in own):
                raise refuse(
                    f"{self.path} holds a link where printkit keeps its work.",
                    "Remove the link, or use another folder.",
                )
            with self._lock:
                self._settle()
                try:
                    yield
                finally:
                    self._settle()
        except OSError as error:
            message = (
                f"Can't write the kit into {self.path}: "
                f"{error.strerror or error}. Any kit that was there is still whole."
            )
            raise refuse(
                message, "Make room on the disk, close its files in other programs, or use another folder."
            ) from None

    def stage(self, files: Mapping[str, bytes], replaced: Collection[str]) -> None:
        """`replaced` are the folders of the kits that go, as they stand before a file's name."""
        plan_replacement(self.path, files, replaced)  # to refuse now, rather than after the proof
        with ThreadPoolExecutor(_WRITERS) as writers:  # each mostly waits for the disk
            list(writers.map(write_durably, (self.staged / name for name in files), files.values()))

    def keep(self, old: OldBox) -> None:
        """Readies an old kit's zip, which reaches set-aside only if the new kit arrives."""
        write_durably(self._old_kits / old.name, old.data)
        self._why_kept = old.reason

    def commit(self, files: Mapping[str, bytes], replaced: Collection[str]) -> None:
        fates = plan_replacement(self.path, files, replaced)
        arriving = {name: checksum(data) for name, data in files.items()}
        write_durably(self._arriving, json.dumps({"checksums": arriving}).encode())
        homes = {Fate.DELETE: self._old, Fate.SET_ASIDE: self._edited}
        self._old.mkdir()
        for name in sorted(fates, key=lambda name: name != MANIFEST):
            if fates[name] in homes:
                _move(self.path / name, homes[fates[name]] / name)
        for name in sorted(files, key=lambda name: name == MANIFEST):
            if fates.get(name) is not Fate.UNCHANGED:
                _move(self.staged / name, self.path / name)

    def _settle(self) -> None:
        """Finishes a swap that got its manifest in, and undoes one that didn't."""
        if not self._work.exists():
            return
        edited = own_names_in_the_box(self._edited) if self._edited.is_dir() else []
        if self._old.is_dir() and (self.staged / MANIFEST).is_file():
            self._undo(edited)
        else:
            for name in edited:
                target = self._set_aside(self._edited / name, name.replace("/", "-"))
                self.warnings.append(Problem(f"A file had been edited or damaged, so it is kept as {target}."))
            for path in self._old_kits.glob("*.zip") if self._old.is_dir() else ():
                target = self._set_aside(path, path.name)
                self.old_box = target
                remedy = (
                    f'If you have printed that kit, add --kit "{target}" to get spares, puzzles or a top-up for it.'
                )
                self.warnings.append(Problem(f"{self._why_kept} It is kept as {target}.", remedy))
        self._clear_work()
        additions = folders_of_additions(self.path)
        subfolders = [inside + name for inside in ("", *additions) for name in SUBFOLDERS]
        for name in (*subfolders, *additions, ADDITIONS):
            with contextlib.suppress(OSError):  # it isn't empty
                (self.path / name).rmdir()

    def _set_aside(self, path: Path, name: str) -> Path:
        """Moves a file to a free name, or to that of a file which has the same bytes."""
        tries = (self.path / SET_ASIDE / (f"{copy}-{name}" if copy else name) for copy in itertools.count())
        target = next(each for each in tries if not os.path.lexists(each) or _is_a_copy(each, path))
        _move(path, target)
        return target

    def _clear_work(self) -> None:
        """Deletes the work folder, or moves it aside: the kit is whole by now, and the next build needs the place."""
        for each in self.path.glob(f"{_LEFTOVER}*"):
            _remove(each)
        if not _remove(self._work):
            leftover = Path(tempfile.mkdtemp(prefix=_LEFTOVER, dir=self.path))
            self._work.replace(leftover / WORK)
            message = f"Some files of the old kit can't be deleted, so they are in {leftover}."
            self.warnings.append(Problem(message, "Delete that folder when you can."))

    def _undo(self, edited: list[str]) -> None:
        arrived = listed_checksums(self._arriving) or {}
        for name in own_names_in_the_box(self.path):
            if not (self.staged / name).exists() and arrived.get(name) == checksum(contents_of(self.path / name)):
                _move(self.path / name, self.staged / name)
        moves = [(self._edited, name) for name in edited] + [
            (self._old, name) for name in own_names_in_the_box(self._old)
        ]
        for source, name in sorted(moves, key=lambda move: move[1] == MANIFEST):
            target = self.path / name
            if not os.path.lexists(target) and not has_a_link(target, self.path):
                _move(source / name, target)


def _is_a_copy(one: Path, other: Path) -> bool:
    return one.is_file() and contents_of(one) == other.read_bytes()


def _remove(folder: Path) -> bool:
    """Deletes a folder, and tells whether it is gone. Windows keeps read-only files, so a second try unlocks them."""
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists() and not folder.is_symlink():
        for path in (each for each in folder.rglob("*") if not each.is_symlink()):
            with contextlib.suppress(OSError):
                path.chmod(stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)
    return not folder.exists()


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def write_durably(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def settled_box(name: KitName) -> Box:
    """Reads a box from its folder or its zip, once any build into it has finished or is undone."""
    path = path_of_box(name)
    with KitFolder(path).settled():
        return read_box(path)


# Single files


def save(path: Path, data: bytes, replace_own: bool = True) -> Path:
    return save_all({path: data}, replace_own)[0]


def save_all(files: Mapping[Path, bytes], replace_own: bool = True) -> list[Path]:
    """Replaces only what printkit wrote, and never a kit's zip or one of its files. It refuses before it writes any."""
    try:
        for path in files:
            _refuse_to_replace(path, replace_own)
        for path, data in files.items():
            draft = path.parent / f".{path.name}.{os.getpid()}.part"
            try:
                write_durably(draft, data)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        message = f"Can't write {path}: {error.strerror or error}."
        raise refuse(message, "Check the folder, and the room on the disk.") from None
    return list(files)


def _refuse_to_replace(path: Path, replace_own: bool) -> None:
    if os.path.lexists(path) and not (replace_own and path.is_file() and STAMP.encode() in contents_of(path)):
        raise refuse(f"{path} exists already.", "Choose another name, or remove it first.")
    whole = path.resolve()
    listed = {kit / name for kit in whole.parents[:2] for name in listed_checksums(kit / MANIFEST) or ()}
    if whole in listed:
        raise refuse(f"{path} is part of a kit.", "Choose another name.")
    if path.is_file() and is_a_zip(path) and _holds_a_kit(path):
        raise refuse(f"{path} is a kit's zip.", "Choose another name.")


def _holds_a_kit(path: Path) -> bool:
    with contextlib.suppress(InputError):
        return bool(folders_of_kits(unpacked(contents_of(path), Location(str(path))), path))
    return False
