"""The live preview."""

import json
import threading
from dataclasses import asdict
from http import HTTPStatus
from pathlib import Path
from typing import Self

from flask import Response, abort, request

from printkit.errors import Cause, InputError, refuse
from printkit.kit.writing import PDF_LIBRARIES
from printkit.pipeline import proven_zip, sealed_alone
from printkit.text import ENGLISH
from printkit.web.draft import Draft
from printkit.web.pages import web_page
from printkit.web.server import LocalServer, guarded_app, picture_response
from printkit.web.session import Session

_PATIENCE = 20.0


class PreviewServer(LocalServer):
    """Serves the live preview at its `url`, while it is entered as a context manager. Port 0 picks a free one."""

    def __init__(self, layout: str | Path = "default", port: int = 0) -> None:
        self._session = Session(layout)
        self._building = threading.Lock()
        self._built: tuple[Draft, bytes] | None = None
        self._watcher = threading.Thread(target=self._session.watch, daemon=True)
        app = guarded_app()
        app.add_url_rule("/", "page", lambda: web_page("preview", ENGLISH, title="printkit preview"))
        app.add_url_rule("/state", view_func=self._state)
        app.add_url_rule("/kit.zip", view_func=self._zip)
        app.add_url_rule("/play.html", "play", lambda: self._draft().play_page())
        app.add_url_rule("/table", "table", lambda: asdict(self._draft().table()))
        app.add_url_rule(
            "/pictures/<name>", "picture", lambda name: picture_response(name, self._draft().picture(name))
        )
        try:
            super().__init__(app, port)
        except Exception:
            self._session.stop()
            raise

    def _download(self, draft: Draft) -> bytes:
        """Builds the draft's kit. A second request for the same draft waits for the first, and gets its kit."""
        with self._building:
            if self._built is None or self._built[0] is not draft:
                with PDF_LIBRARIES:
                    self._built = draft, proven_zip(sealed_alone(draft.plan))
            return self._built[1]

    def __enter__(self) -> Self:
        self._watcher.start()
        return super().__enter__()

    def __exit__(self, *details: object) -> None:
        self._session.stop()
        super().__exit__(*details)
        self._watcher.join()

    def _draft(self) -> Draft:
        return self._session.draft or abort(HTTPStatus.NOT_FOUND)

    def _state(self) -> Response:
        state = self._session.state(request.args.get("since", -1, int), _PATIENCE)
        return Response(json.dumps(asdict(state)), mimetype="application/json")

    def _zip(self) -> Response:
        draft = self._session.draft
        if not draft or self._session.state(-1, 0).errors:
            raise refuse("The layout has errors, so there is no kit to download.")
        if missing := [each for each in draft.warnings if each.code is Cause.MISSING_PICTURE]:
            raise InputError(*missing)
        return Response(self._download(draft), mimetype="application/zip")
