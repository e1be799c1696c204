"""This computer's addresses, and listening on them."""

import errno
import ipaddress
import socket
import sys

import ifaddr

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import cause
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.links import DEFAULT_PORT

LOOPBACK = "127.0.0.1"


def _own() -> list[ipaddress.IPv4Address]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [ipaddress.IPv4Address(ip) for ip in found if isinstance(ip, str)]


def room_addresses() -> list[str]:
    """The likeliest first: a home router's, then other private ones. Those of containers begin with 172."""
    usable = [ip for ip in _own() if not (ip.is_loopback or ip.is_link_local)]
    if not usable:
        raise YatzyError(
            "no_network",
            _("This computer is on no network, so phones cannot reach it."),
            _("Join the room's Wi-Fi or a phone's hotspot, or leave out --lan."),
        )
    return list(map(str, sorted(usable, key=lambda ip: (not ip.is_private, ip.packed[0] != 192, ip.packed[0] == 172))))


def is_own_host(header: str, *, lan: bool) -> bool:
    """Any other name is some other site's, pointed at this computer to read the pages from there."""
    host = header.lower().partition(":")[0].removesuffix(".")
    if host in (LOOPBACK, "localhost") or not lan:
        return host in (LOOPBACK, "localhost")
    name = socket.gethostname().lower()
    return host in (name, name.partition(".")[0] + ".local") or host in map(str, _own())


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
