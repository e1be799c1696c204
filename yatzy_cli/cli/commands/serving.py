"""These commands run the web server, and show the links that let a phone score.

A key is the secret in a link. The organiser's key allows everything, and a game's key only that game.
"""

import contextvars
import io
import json
import sys
import threading
from typing import Annotated

from yatzy_cli.base import windows
from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.options import option
from yatzy_cli.cli.registry import command
from yatzy_cli.club import links
from yatzy_cli.club.use_case import Club


def _show_qr_code(url: str) -> bool:
    """Draw the address as a QR code, and return whether this terminal could show it."""
    import segno

    if not (terminal.is_capable(sys.stdout) and sys.stdout.encoding.lower().startswith("utf")):
        return False
    drawing = io.StringIO()
    segno.make(url, error="l").terminal(drawing, compact=True, border=4)
    lines = drawing.getvalue().splitlines()
    if not windows.refuses_escape_codes(sys.stdout):
        # A camera needs it light on dark, whatever the terminal's own colours.
        lines = [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
    sys.stdout.write("".join(f"{line}\n" for line in lines))
    sys.stdout.flush()
    return True


@command(
    "serve",
    "Show the games in a browser, and let phones score.",
    "--lan",
    "--open",
    "--port 9000",
    details="With --lan, everyone on the network can watch what is being played. Anything else takes a key.",
)
def serve(
    port: Annotated[
        int, option("--port", value="N", text="The port; 0 takes any that is free.", low=0, high=65535)
    ] = links.DEFAULT_PORT,
    lan: Annotated[bool, option("--lan", text="Let the phones on this network in.")] = False,
    show: Annotated[bool, option("--open", text="Show the front page in this computer's browser.")] = False,
    address: Annotated[
        str | None, option("--address", value="HOST", text="This computer's name or address, for links and codes.")
    ] = None,
) -> None:
    from yatzy_cli.web import addresses, server

    if show and lan and not addresses.is_on_a_network():  # Whoever clicked a shortcut cannot leave --lan out.
        terminal.warn(addresses.why_unreachable())
        lan = False
    if show and (running_url := session.run(links.address_running_on, port, lan=lan)):  # A shortcut was clicked again.
        session.answer({"url": running_url}, _("It is running already, at {url}", url=running_url))
        _open_in_browser(port, session.run(links.organisers_pass))
        return
    club = Club(session.club().folder)
    hosts = addresses.room_addresses() if lan else [addresses.LOOPBACK]
    if address:
        hosts = [address]
    with addresses.listen(port, lan=lan) as listener:
        port = listener.getsockname()[1]  # For port 0, the system has chosen one.
        url, *other_urls = [links.parse_address(host, port) for host in hosts]
        organisers_link = session.run(links.link, None, address=url)
        with links.serving(club, url):
            if session.as_json:
                terminal.say(json.dumps({"url": url}))
            else:
                _greet(url, other_urls, organisers_link.url or "", lan)
            if show:  # The browser's request waits in the listener until the server runs.
                key = session.run(links.organisers_pass)
                in_this_language = contextvars.copy_context().run
                threading.Thread(target=in_this_language, args=[_open_in_browser, port, key], daemon=True).start()
            server.serve(club, listener, url, lan=lan)


def _open_in_browser(port: int, key: str) -> None:
    """Open the front page with the key in its link, or warn that there is no browser."""
    import webbrowser

    if not webbrowser.open(f"http://127.0.0.1:{port}/#{key}"):
        terminal.warn(_("No browser could be opened. Open the link yourself."))


def _greet(url: str, other_urls: list[str], organisers_url: str, lan: bool) -> None:
    """Say how the server is reached. On a network, add a QR code of the organiser's link."""
    lines: list[Text] = []
    if sys.stdout.isatty():
        lines.append(_("To start games and score (keep it to yourself): {url}", url=organisers_url))
    else:  # This may be a log, where a key must not be.
        lines.append(remedy("For the organiser's key: {command}", command=Command("link", organiser=True)))
    lines.append(_("To watch: {url}", url=url))
    if other_urls:
        lines.append(_("If phones cannot reach it, try {urls}.", urls=either(other_urls)))
    if not lan:
        lines.append(remedy("For phones: {command}", command=Command("serve", lan=True)))
    terminal.say(*lines)
    # The code comes last, so that it is whole in a small window however much is said above it.
    if lan and _show_qr_code(organisers_url):
        terminal.say(_("Scan the code with your phone. Leave this window open; Ctrl-C stops it."))
    else:
        terminal.say(_("Ctrl-C stops it."))


@command("link", "Show the key that lets a phone score.", "--game 7", "--organiser", "--game 7 --reset")
def link(
    game: Annotated[int | None, option("--game", value="ID", text="The key for this game alone.")] = None,
    organiser: Annotated[bool, option("--organiser", text="The key for everything.")] = False,
    reset: Annotated[bool, option("--reset", text="Make a new key. The old one stops working.")] = False,
) -> None:
    has_game = game is not None
    if organiser == has_game:  # It has both, or neither.
        raise UsageError(_("Give either --game ID or --organiser."))
    access = session.run(links.link, game, reset=reset)
    if access.url and not session.as_json:
        _show_qr_code(access.url)
    not_running = remedy("No server is running. To start one: {command}", command=Command("serve", lan=True))
    session.answer(access._asdict(), _("Key: {key}", key=access.key), access.url or not_running)
