"""Serves the preview on loopback. It has no route that names a file on disk."""

import contextlib
import json
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from printkit.errors import InputError, refuse
from printkit.kit.building import ProofError
from printkit.kit.index import web_page
from printkit.preview.session import Session

_PATIENCE = 20.0
_POLICY = (
    "default-src 'none'; img-src 'self' data: blob:; font-src data:; connect-src 'self'; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'none'"
)


class PreviewServer:
    """Serves and watches while it is entered as a context manager. Port 0 picks a free one."""

    def __init__(self, layout: str | Path = "default", port: int = 0) -> None:
        self._session = Session(layout)
        try:
            self._server = _Server(("127.0.0.1", port), _Handler)
        except OSError as error:
            self._session.stop()
            raise refuse(f"Can't listen on port {port}: {error.strerror}.", "Pick another with --port.") from None
        self._server.session = self._session
        self.url = f"http://127.0.0.1:{self._server.server_port}/"
        self._threads = [
            threading.Thread(target=work, daemon=True) for work in (self._server.serve_forever, self._session.watch)
        ]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._session.stop()
        self._server.shutdown()
        self._server.server_close()
        for thread in self._threads:
            thread.join()

    def wait(self) -> None:
        """Until Ctrl+C."""
        with contextlib.suppress(KeyboardInterrupt):
            while not self._session.stopping.wait(0.5):
                pass


class _Server(ThreadingHTTPServer):
    session: Session
    request_queue_size = 64


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal stays quiet."""

    def _is_from_here(self) -> bool:
        hosts = [f"{name}:{self.server.server_port}" for name in ("127.0.0.1", "localhost")]
        origin, site = self.headers.get("Origin"), self.headers.get("Sec-Fetch-Site", "none")
        return (
            self.headers.get("Host") in hosts
            and origin in (None, *(f"http://{host}" for host in hosts))
            and site in ("none", "same-origin")
        )

    def do_GET(self) -> None:
        with contextlib.suppress(ConnectionError):
            if not self._is_from_here():
                self._send(b"This page answers only to its own address.", "text/plain", HTTPStatus.FORBIDDEN)
                return
            try:
                self._route()
            except (InputError, ProofError) as error:
                self._send(str(error).encode(), "text/plain; charset=utf-8", HTTPStatus.CONFLICT)

    def _route(self) -> None:
        url, session = urlsplit(self.path), self.server.session
        draft = session.draft
        if url.path == "/":
            self._send(web_page("preview", "printkit preview"), "text/html; charset=utf-8")
        elif url.path == "/state":
            since = parse_qs(url.query).get("since", [""])[0][:12]
            self._send(
                json.dumps(session.state(int(since) if since.isdecimal() else -1, _PATIENCE)).encode(),
                "application/json",
            )
        elif draft and url.path == "/table":
            self._send(json.dumps(draft.table()).encode(), "application/json")
        elif url.path == "/kit.zip":
            if not draft or session.state(-1, 0)["errors"]:
                raise refuse("The layout has errors, so there is no kit to download.")
            self._send(draft.proven_kit(), "application/zip")
        elif (
            draft
            and url.path.startswith("/pictures/")
            and (picture := draft.picture(url.path.removeprefix("/pictures/")))
        ):
            self._send(picture, "image/png" if url.path.endswith(".png") else "image/svg+xml")
        else:
            self._send(b"Not found.", "text/plain", HTTPStatus.NOT_FOUND)

    def _send(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(status)
        for name, value in {
            "Content-Type": kind,
            "Content-Length": str(len(body)),
            "Cache-Control": "no-store",
            "Content-Security-Policy": _POLICY,
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
