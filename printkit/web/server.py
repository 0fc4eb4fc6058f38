"""This module serves pages to their own address only, which is loopback unless another is given.

No route names a file on disk.
"""

import contextlib
import re
import socketserver
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, urlsplit

from printkit import limits
from printkit.errors import InputError, refuse, unexpected
from printkit.verify.report import ProofError

Query = dict[str, str]
BROWSERS_LANGUAGES = "accept-language"  # in a query: that header of the request
LOOPBACK = "127.0.0.1"
_POLICY = (
    "default-src 'none'; img-src 'self' data: blob:; font-src data:; connect-src 'self'; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'; worker-src blob:; frame-ancestors 'none'"
)
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".zip": "application/zip",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class Reply(NamedTuple):
    body: bytes
    suffix: str
    status: HTTPStatus = HTTPStatus.OK


class LocalServer(ABC):
    """This server runs while it is entered as a context manager. Port 0 picks a free one."""

    def __init__(self, port: int = 0, address: str = LOOPBACK) -> None:
        try:
            self._server = _HttpServer((address, port), _Handler)
        except OSError as error:
            raise refuse(f"Can't listen on port {port}: {error.strerror}.", "Pick another with --port.") from None
        self._server.answer = self._answer
        self._server.receive = self._receive
        self._thread = threading.Thread(target=self._server.serve_forever, daemon=True)
        self.port = self._server.server_address[1]
        self.url = f"http://{address}:{self.port}/"

    @abstractmethod
    def _answer(self, path: str, query: Query) -> Reply | None:
        """Returns the page at this path, or None if there is no such page."""

    def _receive(self, path: str, query: Query, read_body: Callable[[], bytes]) -> Reply | None:
        """Takes a file that the page sends, or returns None if this path takes none."""
        return None

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def wait(self) -> None:
        """Waits until Ctrl+C is pressed."""
        with contextlib.suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._thread.join(0.5)


class _HttpServer(ThreadingHTTPServer):
    answer: Callable[[str, Query], Reply | None]
    receive: Callable[[str, Query, Callable[[], bytes]], Reply | None]
    request_queue_size = 64

    def server_bind(self) -> None:
        """Binds without HTTPServer's look-up of its own name, which would ask the network."""
        socketserver.TCPServer.server_bind(self)


class _Handler(BaseHTTPRequestHandler):
    server: _HttpServer

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing, so that the terminal stays quiet."""

    def _is_from_here(self) -> bool:
        address, port = self.server.socket.getsockname()
        hosts = [f"{name}:{port}" for name in (address, "localhost")]
        origin = self.headers.get("Origin")
        site = self.headers.get("Sec-Fetch-Site", "none")
        return (
            self.headers.get("Host") in hosts
            and origin in (None, *(f"http://{host}" for host in hosts))
            and site in ("none", "same-origin")
        )

    def _reply(self, answer: Callable[[str, Query], Reply | None]) -> Reply:
        if not self._is_from_here():
            return Reply(b"This page answers only to its own address.", ".txt", HTTPStatus.FORBIDDEN)
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query, keep_blank_values=True))
        try:
            reply = answer(url.path, query | {BROWSERS_LANGUAGES: self.headers.get("Accept-Language", "")})
        except (InputError, ProofError) as error:
            return Reply(str(error).encode(), ".txt", HTTPStatus.CONFLICT)
        except Exception as error:  # the page would otherwise take a dropped connection for a server that has stopped
            return Reply(str(unexpected(error)).encode(), ".txt", HTTPStatus.INTERNAL_SERVER_ERROR)
        return reply or Reply(b"Not found.", ".txt", HTTPStatus.NOT_FOUND)

    def _body(self) -> bytes:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,12}", length) or int(length) > limits.ZIP_BYTES:
            raise refuse(f"The file is larger than the limit of {limits.ZIP_BYTES // 2**20} MB.")
        return self.rfile.read(int(length))

    def do_GET(self) -> None:
        self._send(self._reply(self.server.answer))

    def do_POST(self) -> None:
        self._send(self._reply(lambda path, query: self.server.receive(path, query, self._body)))

    def _send(self, reply: Reply) -> None:
        with contextlib.suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {
                "Content-Type": _MEDIA_TYPES[reply.suffix],
                "Content-Length": str(len(reply.body)),
                "Cache-Control": "no-store",
                "Content-Security-Policy": _POLICY,
                "Cross-Origin-Resource-Policy": "same-origin",
                "X-Content-Type-Options": "nosniff",
            }.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body)
