"""This module serves one page, read-only. It is all that printkit ever serves beyond loopback."""

import ipaddress

import ifaddr

from printkit.web.server import LOOPBACK, LocalServer, Query, Reply

_HOME_NETWORKS = [ipaddress.ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class OnePageServer(LocalServer):
    def __init__(self, page: bytes, port: int, address: str = LOOPBACK) -> None:
        self._page = page
        super().__init__(port, address)

    def _answer(self, path: str, query: Query) -> Reply | None:
        return Reply(self._page, ".html") if path == "/" else None


def local_addresses() -> list[str]:
    """Returns this computer's addresses on private networks, those that a home router gives first."""
    own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    found = (each for network in _HOME_NETWORKS for each in own if ipaddress.ip_address(each) in network)
    return list(dict.fromkeys(found))
