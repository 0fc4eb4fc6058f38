"""Follows a layout's files, and keeps the last good draft and the current errors."""

import threading
from dataclasses import asdict
from pathlib import Path
from typing import Any

import watchfiles

from printkit.errors import InputError, Problem
from printkit.kit.drafting import Draft

_PICTURES_FIRST = 0.5  # seconds that the slow work waits, so that an edit shows first


def _described(problem: Problem) -> dict[str, Any]:
    return {
        "text": str(problem),
        "source": problem.place.source if problem.place and not problem.pointer else "",
        "line": problem.place and problem.place.line,
    }


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        stat = path.stat()
    except (OSError, ValueError):  # an editor may be halfway through replacing it
        return None
    return stat.st_mtime_ns, stat.st_size


def _stamps(files: list[Path]) -> list[tuple[int, int] | None]:
    return list(map(_stamp, files))


class Session:
    def __init__(self, layout: str | Path) -> None:
        self.layout = layout
        self.draft: Draft | None = None
        self.stopping = threading.Event()
        self._changed = threading.Condition()
        self._state: dict[str, Any] = {
            "version": 0,
            "draft": 0,
            "errors": [],
            "warnings": [],
            "sections": {},
            "cards": [],
            "reports": {},
        }
        self._files: list[Path] = []
        self._seen: list[tuple[int, int] | None] = []
        self.reload()

    def state(self, since: int, patience: float) -> dict[str, Any]:
        """Waits for a version after `since`."""
        with self._changed:
            self._changed.wait_for(lambda: self._state["version"] != since or self.stopping.is_set(), patience)
            return self._state

    def _publish(self, **changes: Any) -> None:
        with self._changed:
            self._state = self._state | changes | {"version": self._state["version"] + 1}
            self._changed.notify_all()

    def reload(self) -> None:
        files: list[Path] = []
        before = dict(
            zip(self._files, _stamps(self._files))
        )  # taken first, so that a save during the work isn't missed
        try:
            draft = Draft(self.layout, files, self.draft)
        except InputError as error:
            if not files and not self._files:
                raise
            files += self._files
            self._publish(errors=[_described(problem) for problem in error.problems])
        else:
            self.draft = draft
            self._publish(
                draft=self._state["draft"] + 1, errors=[], reports={}, cards=draft.cards, **self._pictures(draft)
            )
            threading.Thread(target=self._finish, args=(draft,), daemon=True).start()
        self._files = list(dict.fromkeys(path.absolute() for path in files))
        self._seen = [before.get(path, stamp) for path, stamp in zip(self._files, _stamps(self._files))]

    def _pictures(self, draft: Draft) -> dict[str, Any]:
        sections = {job: section | {"pictures": list(section["pictures"])} for job, section in draft.sections.items()}
        return {"sections": sections, "warnings": [_described(problem) for problem in draft.warnings]}

    def _finish(self, draft: Draft) -> None:
        """The reports on the user's own cards, then the booklet, then the standard cards' reports."""
        self.stopping.wait(_PICTURES_FIRST)
        reports, own = {}, sum(bool(card["own"]) for card in draft.cards)
        pending = draft.reports()
        for index in range(len(draft.cards) + 1):
            if self.draft is not draft or self.stopping.is_set():
                return
            changes: dict[str, Any] = {}
            try:
                if index == own:
                    draft.add_booklet()
                    changes = self._pictures(draft)
                else:
                    report = next(pending)
                    reports[report.number] = asdict(report)
            except InputError as error:
                changes = {"errors": [_described(problem) for problem in error.problems]}
            with self._changed:
                if self.draft is draft:
                    self._publish(reports=dict(reports), **changes)

    def watch(self) -> None:
        """Watches folders, not files: editors save by replacing a file. The stamps catch what falls between events."""
        while not self.stopping.is_set():
            folders = {path.parent for path in self._files if path.parent.is_dir()}
            events = watchfiles.watch(
                *folders,
                watch_filter=None,
                recursive=False,
                step=20,
                debounce=100,
                rust_timeout=300,
                yield_on_timeout=True,
                stop_event=self.stopping,
            )
            for changes in events:
                # While there are errors, any change may be the missing file's arrival.
                if _stamps(self._files) != self._seen or (changes and self._state["errors"]):
                    self.reload()
                if folders != {path.parent for path in self._files if path.parent.is_dir()}:
                    break

    def stop(self) -> None:
        self.stopping.set()
        self._publish()
