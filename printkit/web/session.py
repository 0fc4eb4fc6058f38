"""The preview's session, which follows a layout's files and keeps the last good draft and the current errors."""

import os
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

import watchfiles

from printkit.box.loader import load_for_preview
from printkit.config.trees import Reading
from printkit.errors import InputError, Problem, unexpected
from printkit.puzzles.verdicts import CardReport
from printkit.text import ENGLISH
from printkit.web.draft import Album, CardHeading, Draft

_BETWEEN_LOOKS = 0.3  # seconds, at the files' stamps
_PICTURES_FIRST = 0.5  # seconds that the slow work waits, so that an edit shows first


@dataclass(frozen=True)
class Notice:
    text: str
    source: str
    line: int | None


@dataclass(frozen=True)
class State:
    """All that the page shows."""

    version: int = 0
    draft: int = 0
    is_whole: bool = False  # its slow parts are drawn too
    errors: list[Notice] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    sections: dict[str, Album] = field(default_factory=dict)
    cards: list[CardHeading] = field(default_factory=list)
    reports: dict[int, CardReport] = field(default_factory=dict)


def _notices(problems: Iterable[Problem]) -> list[Notice]:
    return [
        Notice(
            str(each),
            each.place.source if each.place and not each.pointer else "",
            each.place.line if each.place else None,
        )
        for each in problems
    ]


def _notices_of(error: Exception) -> list[Notice]:
    return _notices(error.problems if isinstance(error, InputError) else [unexpected(error)])


def _showing(draft: Draft, state: State) -> State:
    return replace(
        state,
        sections=ENGLISH.rendered(draft.sections),
        warnings=_notices(draft.warnings),
        cards=draft.judge.headings,
        is_whole=len(draft.drawn) == len(draft.sections),
    )


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        stat = path.stat()
    except (OSError, ValueError):  # an editor may be halfway through replacing it
        return None
    return stat.st_mtime_ns, stat.st_size


def _stamps(files: list[Path]) -> list[tuple[int, int] | None]:
    return list(map(_stamp, files))


class _Outdated(Exception):
    """Stops the work on a draft when there is a newer one."""


class Session:
    def __init__(self, layout: str | Path) -> None:
        self.layout = layout
        self.draft: Draft | None = None
        self.stopping = threading.Event()
        self._reloading = threading.Lock()
        self._changed = threading.Condition()
        self._state = State(draft=time.time_ns() // 10**6)  # so that no earlier run has named a picture alike
        self._files: list[Path] = []
        self._seen: list[tuple[int, int] | None] = []
        self.reload()

    def state(self, since: int, patience: float) -> State:
        """Waits for a version after `since`."""
        with self._changed:
            self._changed.wait_for(lambda: self._state.version != since or self.stopping.is_set(), patience)
            return self._state

    def _publish(self, change: Callable[[State], State]) -> None:
        with self._changed:
            self._state = replace(change(self._state), version=self._state.version + 1)
            self._changed.notify_all()

    def reload(self) -> None:
        with self._reloading:
            self._reload()

    def _reload(self) -> None:
        files: list[Path] = []
        # Taken first, so that a save during the work isn't missed.
        before = dict(zip(self._files, _stamps(self._files)))
        try:
            draft = Draft(load_for_preview(self.layout, Reading(files, forgives_pictures=True)), self.draft)
            reports = draft.judge.quick_reports()
        except Exception as error:  # whatever it is, the page must show it, and the next save must be tried
            if not files and not self._files:
                raise
            files += self._files
            errors = _notices_of(error)
            self._publish(lambda state: replace(state, errors=errors))
        else:
            self.draft = draft
            self._publish(lambda state: _showing(draft, State(draft=state.draft + 1, reports=reports)))
            threading.Thread(target=self._finish, args=(draft, dict(reports)), daemon=True).start()
        self._files = list(dict.fromkeys(path.absolute() for path in files))
        self._seen = [before.get(path, stamp) for path, stamp in zip(self._files, _stamps(self._files))]

    def _finish(self, draft: Draft, reports: dict[int, CardReport]) -> None:
        """Counts the edited cards' puzzles, then draws the slow parts, then counts the others' again."""
        self.stopping.wait(_PICTURES_FIRST)
        errors: list[Notice] = []
        first, others = draft.judge.queue()

        def give_way(*_: object) -> None:
            """Gives way to an edit, which would otherwise share the one core with this work."""
            with self._reloading:
                if self.draft is not draft or self.stopping.is_set():
                    raise _Outdated

        for card in (*first, None, *others):
            try:
                give_way()
                if card is None:
                    draft.add_slow_parts(give_way)
                else:
                    reports[card.number] = draft.judge.report(card, give_way)
            except _Outdated:
                return
            except Exception as error:
                errors.extend(_notices_of(error))
            with self._changed:
                if self.draft is draft:
                    self._publish(
                        lambda state: replace(
                            _showing(draft, state), reports=dict(reports), errors=state.errors or errors
                        )
                    )

    def watch(self) -> None:
        """Reloads whenever a file changes, until the session stops."""
        while not self.stopping.is_set():
            try:
                self._watch_these_folders()
            except OSError:  # a folder has just gone, or can't be watched
                self.stopping.wait(_BETWEEN_LOOKS)
                self._reload_if_changed()

    def _folders(self) -> set[Path]:
        return {path.parent for path in self._files if os.path.isdir(path.parent)}  # noqa: PTH112 (as in is_file)

    def _watch_these_folders(self) -> None:
        """Watches folders, not files: editors save by replacing a file. The stamps catch what falls between events."""
        folders = self._folders()
        events = watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=20,
            debounce=100,
            rust_timeout=round(1000 * _BETWEEN_LOOKS),
            yield_on_timeout=True,
            stop_event=self.stopping,
        )
        for changes in events:
            if changes and self._state.errors:  # any change may be a missing kit's arrival
                self.reload()
            self._reload_if_changed()
            if folders != self._folders():
                return

    def _reload_if_changed(self) -> None:
        if _stamps(self._files) != self._seen:
            self.reload()

    def stop(self) -> None:
        self.stopping.set()
        self._publish(lambda state: state)
