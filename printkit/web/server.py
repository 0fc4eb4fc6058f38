"""Serving pages to their own address only, which is loopback unless another is given. No route names a file on disk."""

import contextlib
import ipaddress
import socket
import threading
from collections.abc import Iterable
from http import HTTPStatus
from typing import Self

import ifaddr
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.serving import WSGIRequestHandler, make_server

from printkit import limits
from printkit.errors import InputError, refuse, unexpected
from printkit.verify.report import ProofError

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; img-src 'self' data: blob:; font-src data:; connect-src 'self'; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'; worker-src blob:; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NOWHERE = ("192.0.2.1", 9)  # an address that is reserved for examples
_HOME_NETWORKS = [ipaddress.ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def guarded_app() -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.ZIP_BYTES
    app.before_request(_refuse_strangers)
    app.after_request(_with_headers)
    app.register_error_handler(Exception, _as_plain_text)
    return app


def picture_response(name: str, picture: bytes | None) -> Response:
    if picture is None:
        return plain_text("Not found.", HTTPStatus.NOT_FOUND)
    return Response(picture, mimetype="image/svg+xml" if name.endswith(".svg") else "image/png")


def plain_text(text: str, status: int = HTTPStatus.OK) -> Response:
    return Response(text, status, mimetype="text/plain")


def _refuse_strangers() -> Response | None:
    """Another site's page may send a browser here, or give its own name to this address."""
    names = (request.environ["SERVER_NAME"], "localhost")
    port = request.environ["SERVER_PORT"]
    hosts = [f"{name}:{port}" for name in names] + [name for name in names if port == "80"]  # which browsers leave out
    is_from_here = (
        request.headers.get("Host") in hosts
        and request.headers.get("Origin") in (None, *(f"http://{host}" for host in hosts))
        and request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    )
    return None if is_from_here else plain_text("This page answers only to its own address.", HTTPStatus.FORBIDDEN)


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _as_plain_text(error: Exception) -> Response:
    if isinstance(error, RequestEntityTooLarge):
        return plain_text(f"The file is larger than the limit of {limits.ZIP_BYTES // 2**20} MB.", HTTPStatus.CONFLICT)
    if isinstance(error, HTTPException):
        return plain_text("Not found.", HTTPStatus.NOT_FOUND)
    if isinstance(error, InputError | ProofError):
        return plain_text(str(error), HTTPStatus.CONFLICT)
    return plain_text(str(unexpected(error)), HTTPStatus.INTERNAL_SERVER_ERROR)


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        pass


class LocalServer:
    """It runs while it is entered as a context manager. Port 0 picks a free one."""

    def __init__(self, app: Flask, port: int = 0, address: str = LOOPBACK) -> None:
        try:  # Werkzeug would end the program if the port is taken
            listener = socket.create_server((address, port))
        except OSError as error:
            raise refuse(f"Can't listen on port {port}: {error.strerror}.", "Pick another with --port.") from None
        with listener:
            self.port: int = listener.getsockname()[1]
            self._server = make_server(
                address, self.port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
            )
        self._thread = threading.Thread(target=self._server.serve_forever, daemon=True)
        self.url = f"http://{address}:{self.port}/"

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._thread.join()

    def wait(self) -> None:
        """Waits until Ctrl+C is pressed."""
        with contextlib.suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                self._thread.join(0.5)


def first_free_port(ports: Iterable[int]) -> int:
    """Returns 0, which stands for any free one, if all of these are taken."""
    for port in ports:
        with contextlib.suppress(OSError), socket.create_server((LOOPBACK, port)):
            return port
    return 0


def local_addresses() -> list[str]:
    """Returns this computer's addresses on private networks, the default route's first."""
    own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    found = (each for network in _HOME_NETWORKS for each in own if ipaddress.ip_address(each) in network)
    routed = _address_of_the_default_route()
    return sorted(dict.fromkeys(found), key=lambda address: address != routed)


def _address_of_the_default_route() -> str | None:
    """Connecting a UDP socket sends nothing: it only has the system choose the route."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return None
