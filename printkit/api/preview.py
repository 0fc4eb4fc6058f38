"""This module serves the live preview."""

import json
import threading
from dataclasses import asdict
from pathlib import Path
from typing import Self

from printkit.api.making import proven_zip
from printkit.errors import Cause, InputError, refuse
from printkit.messages import english
from printkit.web.draft import Draft
from printkit.web.pages import web_page
from printkit.web.server import LocalServer, Query, Reply
from printkit.web.session import Session

_PATIENCE = 20.0


class PreviewServer(LocalServer):
    """This server runs and watches the layout while it is entered as a context manager. Port 0 picks a free one."""

    def __init__(self, layout: str | Path = "default", port: int = 0) -> None:
        self._session = Session(layout)
        self._building = threading.Lock()
        self._built: tuple[Draft, bytes] | None = None
        self._watcher = threading.Thread(target=self._session.watch, daemon=True)
        try:
            super().__init__(port)
        except Exception:
            self._session.stop()
            raise

    def _download(self, draft: Draft) -> bytes:
        """Builds the draft's kit. A second request for the same draft waits for the first, and gets its kit."""
        with self._building:
            if self._built is None or self._built[0] is not draft:
                self._built = draft, proven_zip(draft.project)
            return self._built[1]

    def __enter__(self) -> Self:
        self._watcher.start()
        return super().__enter__()

    def __exit__(self, *details: object) -> None:
        self._session.stop()
        super().__exit__(*details)
        self._watcher.join()

    def _answer(self, path: str, query: Query) -> Reply | None:
        session = self._session
        draft = self._session.draft
        if path == "/":
            return Reply(web_page("preview", english(), title="printkit preview"), ".html")
        if path == "/state":
            since = query.get("since", "")[:12]
            state = session.state(int(since) if since.isdecimal() else -1, _PATIENCE)
            return Reply(json.dumps(asdict(state)).encode(), ".json")
        if path == "/kit.zip":
            if not draft or session.state(-1, 0).errors:
                raise refuse("The layout has errors, so there is no kit to download.")
            if missing := [each for each in draft.warnings if each.code is Cause.MISSING_PICTURE]:
                raise InputError(*missing)
            return Reply(self._download(draft), ".zip")
        if draft and path == "/play.html":
            return Reply(draft.play_page(), ".html")
        if draft and path == "/table":
            return Reply(json.dumps(asdict(draft.table())).encode(), ".json")
        if draft and path.startswith("/pictures/") and (picture := draft.picture(path.removeprefix("/pictures/"))):
            return Reply(picture, Path(path).suffix)
        return None
