"""This module finds this computer's addresses, and listens on them. With `lan`, other devices may connect too."""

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
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.club.links import DEFAULT_PORT

LOOPBACK = "127.0.0.1"
_SECONDS_BETWEEN_LOOKS = 1
_HIGHEST_PORT = 65535
_CONNECTION_BACKLOG = 2048
# On a network with only IPv6, a computer gives itself one of these. No other device can reach it (RFC 7335).
_WITHOUT_PEERS = ipaddress.IPv4Network("192.0.0.0/29")


def _own_addresses() -> list[IPv4Address]:
    """Return all of this computer's IPv4 addresses."""
    addresses = []
    for adapter in ifaddr.get_adapters():
        for address in adapter.ips:
            if isinstance(address.ip, str):  # An IPv6 address is a tuple.
                addresses.append(IPv4Address(address.ip))
    return addresses


def _default_route_address() -> str | None:
    """Return this computer's address on its default route, or None if it has no such route.

    Connecting a datagram socket sends nothing. The address that it connects to is one reserved for examples.
    """
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def _reachable_addresses() -> list[IPv4Address]:
    return [ip for ip in _own_addresses() if not (ip.is_loopback or ip.is_link_local or ip in _WITHOUT_PEERS)]


def is_on_a_network() -> bool:
    return bool(_reachable_addresses())


def why_unreachable() -> str:
    if any(ip in _WITHOUT_PEERS for ip in _own_addresses()):
        return _("This hotspot gives the computer no address that phones can reach. Join another hotspot or wifi.")
    return _("This computer is on no network, so phones cannot reach it. Join the room's wifi or a phone's hotspot.")


def room_addresses() -> list[str]:
    """Return the addresses at which phones may reach this computer, the likeliest first. Refuse if there are none."""
    usable = _reachable_addresses()
    if not usable:
        raise YatzyError("no_network", why_unreachable(), _("For this computer alone, leave out --lan."))
    routed = _default_route_address()

    def likelihood(ip: IPv4Address) -> tuple[bool, ...]:
        """Rank the default route's address highest, then private ones, with 192.x first and 172.x last."""
        first_number = ip.packed[0]
        return str(ip) == routed, ip.is_private, first_number == 192, first_number != 172

    return [str(ip) for ip in sorted(usable, key=likelihood, reverse=True)]


def _host_in(header: str) -> str:
    """Return the name or address in a Host header, in lower case and without its port or a final dot."""
    host, _colon, _port = header.lower().partition(":")
    return host.removesuffix(".")


def is_loopback(header: str) -> bool:
    return _host_in(header) in (LOOPBACK, "localhost")


class OwnHosts:
    """The names and addresses by which a request's Host header may call this computer.

    Any other name is some other site's, pointed at this computer to read the pages from there.
    """

    def __init__(self, published_hosts: Callable[[], Iterable[str]], *, lan: bool) -> None:
        """`published_hosts` returns the hosts that are in the server's own address and on printed sheets."""
        self._published_hosts = published_hosts
        self._lan = lan
        self._known = set[str]()
        self._looked_at = -float(_SECONDS_BETWEEN_LOOKS)  # This lets the first look happen at once.

    def __contains__(self, header: str) -> bool:
        if is_loopback(header):
            return True
        host = _host_in(header)
        # The computer may have joined another network, or sheets may have been printed with another name.
        if host not in self._known and time.monotonic() - self._looked_at >= _SECONDS_BETWEEN_LOOKS:
            self._look_again()
        return host in self._known

    def _look_again(self) -> None:
        computer_name = socket.gethostname()
        self._looked_at = time.monotonic()
        hosts = []
        if self._lan:
            short_name = computer_name.partition(".")[0]
            hosts += [computer_name, f"{short_name}.local"]
            hosts += [str(ip) for ip in _own_addresses()]
        hosts += self._published_hosts()
        self._known = {_host_in(host) for host in hosts}


def listen(port: int, *, lan: bool) -> socket.socket:
    """Return a socket that listens on the port, for this computer alone unless `lan`. Refuse if that cannot be done."""
    host = "0.0.0.0" if lan else LOOPBACK
    try:
        # With the protocol named, asyncio sends each answer at once instead of waiting for more to send.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if sys.platform != "win32":  # There it would let two servers have one port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(_CONNECTION_BACKLOG)
    except OSError as error:
        raise _port_refusal(port, error, lan=lan) from error
    return listener


def _port_refusal(port: int, error: OSError, *, lan: bool) -> YatzyError:
    def try_port(other_port: int) -> Text:
        command = Command("serve", port=other_port, lan=lan or None)
        return remedy("Stop that, or choose another: {command}", command=command)

    if error.errno == errno.EADDRINUSE:
        next_port = port % _HIGHEST_PORT + 1
        problem = _("Port {port} is in use, perhaps by another yatzy serve.", port=port)
        return YatzyError("port_in_use", problem, try_port(next_port))
    problem = _("Port {port} cannot be used: {cause}.", port=port, cause=cause(error))
    return YatzyError("port_unavailable", problem, try_port(DEFAULT_PORT))
