"""This computer's addresses, and listening on them."""

import contextlib
import errno
import ipaddress
import socket
import sys
import time
from collections.abc import Callable, Iterable
from ipaddress import IPv4Address

import ifaddr

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import cause
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.links import DEFAULT_PORT

LOOPBACK = "127.0.0.1"
_LOOK_AGAIN = 1  # It is in seconds.
# On a network with only IPv6, a computer gives itself one of these. No other device can reach it (RFC 7335).
_WITHOUT_PEERS = ipaddress.IPv4Network("192.0.0.0/29")


def _own() -> list[ipaddress.IPv4Address]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [ipaddress.IPv4Address(ip) for ip in found if isinstance(ip, str)]


def _on_the_default_route() -> str | None:
    """Connecting a datagram socket sends nothing. The address is one that is kept for documentation."""
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def _reachable() -> list[IPv4Address]:
    return [ip for ip in _own() if not (ip.is_loopback or ip.is_link_local or ip in _WITHOUT_PEERS)]


def is_on_a_network() -> bool:
    return bool(_reachable())


def why_unreachable() -> str:
    if any(ip in _WITHOUT_PEERS for ip in _own()):
        return _("This hotspot gives the computer no address that phones can reach. Join another hotspot or wifi.")
    return _("This computer is on no network, so phones cannot reach it. Join the room's wifi or a phone's hotspot.")


def room_addresses() -> list[str]:
    """Return this computer's addresses, the likeliest first: the default route's, a home router's, and other private
    ones.
    """
    usable = _reachable()
    if not usable:
        raise YatzyError("no_network", why_unreachable(), _("For this computer alone, leave out --lan."))
    routed = _on_the_default_route()
    usable.sort(key=lambda ip: (str(ip) != routed, not ip.is_private, ip.packed[0] != 192, ip.packed[0] == 172))
    return list(map(str, usable))


def _host_in(header: str) -> str:
    return header.lower().partition(":")[0].removesuffix(".")


def is_loopback(header: str) -> bool:
    return _host_in(header) in (LOOPBACK, "localhost")


class OwnHosts:
    """Any other name is some other site's, pointed at this computer to read the pages from there."""

    def __init__(self, given: Callable[[], Iterable[str]], *, lan: bool) -> None:
        self._given = given
        self._lan = lan
        self._known = set[str]()
        self._looked = -float(_LOOK_AGAIN)

    def __contains__(self, header: str) -> bool:
        if is_loopback(header):
            return True
        # The computer may have joined another network, or sheets may have been printed with another name.
        if _host_in(header) not in self._known and time.monotonic() - self._looked >= _LOOK_AGAIN:
            name = socket.gethostname()
            self._looked = time.monotonic()
            in_the_room = [name, name.partition(".")[0] + ".local", *map(str, _own())] if self._lan else []
            self._known = set(map(_host_in, [*self._given(), *in_the_room]))
        return _host_in(header) in self._known


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        # With the protocol named, asyncio sends each answer at once instead of waiting for more to send.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if sys.platform != "win32":  # There it would let two servers have one port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(("0.0.0.0" if lan else LOOPBACK, port))
        listener.listen(2048)
    except OSError as error:
        is_taken = error.errno == errno.EADDRINUSE
        raise YatzyError(
            "port_in_use" if is_taken else "port_unavailable",
            _("Port {port} is in use, perhaps by another yatzy serve.", port=port)
            if is_taken
            else _("Port {port} cannot be used: {cause}.", port=port, cause=cause(error)),
            remedy(
                "Stop that, or choose another: {command}",
                command=Command("serve", port=port % 65535 + 1 if is_taken else DEFAULT_PORT, lan=lan or None),
            ),
        ) from error
    return listener
