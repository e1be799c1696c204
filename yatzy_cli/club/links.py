"""Make and check keys, and the links that carry them.

A game's key opens that game and its rematches. The organiser's key opens everything.
A holder is the text that a key is derived from, such as "organiser" or "game UID".
A pass stands in for the organiser's key for a few minutes.
A planned table is a tournament's table whose round is not seated yet, so it has no game.
All keys are derived from the store's one secret. `keys.make()` creates it if there is none, and never replaces it.
"""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from yatzy_cli.base import clock
from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.games.access import open_game
from yatzy_cli.club.use_case import Club, reading, writing
from yatzy_cli.core.game.facts import EarlierGame, Game, TournamentTable
from yatzy_cli.core.names import Ref
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.keys import Keys, announcing_server, running_servers
from yatzy_cli.store.transaction import Transaction

DEFAULT_PORT = 8045
_PASS_SECONDS = 120  # A pass lasts between one and two such periods.


class Link(NamedTuple):
    key: str
    url: str | None  # It is None while no server runs.


def _holder(game: Game | EarlierGame | None) -> str:
    """Return the holder of a game's key, or with no game that of the organiser's.

    It has the game's uid and not its id, since a store that is put back from a copy gives out the same ids again.
    """
    if game is None:
        return "organiser"
    return f"game {game.uid}"


def _table_holder(table: TournamentTable) -> str:
    """Return the holder of a planned table's key, which it has before it has a game.

    A final's table has another key than an ordinary table with the same round and number.
    """
    return f"table {table.tournament.id} {table.round} {table.number} {table.final}"


def _table_path(table: TournamentTable) -> str:
    return f"tables/{table.tournament.id}/{table.round}/{table.number}"


def is_local(url: str) -> bool:
    """Tell whether only this computer can reach the address."""
    return url.startswith("http://127.")


def _running_address(store: Transaction) -> str | None:
    """Return the address of a server for this store, preferably one that phones can reach, or None if none runs."""
    return min(running_servers(store.root), key=is_local, default=None)


def _make_link(keys: Keys, address: str | None, game: Game | None) -> Link:
    """Return the link to a game, or with no game the organiser's link to the front page."""
    key = keys.key_for(_holder(game))
    if address is None:
        return Link(key, url=None)
    page = "" if game is None else f"games/{game.id}"
    return Link(key, f"{address}{page}#{key}")  # A browser does not send what follows the #.


@writing
def link(store: Transaction, game_id: int | None, *, reset: bool = False, address: str | None = None) -> Link:
    """Return the link that opens a game, or with no game the organiser's. With `reset`, it gets a new key first."""
    game = None if game_id is None else open_game(store, game_id).game
    keys = Keys(store.root)
    keys.make()
    if reset:
        keys.reset(_holder(game))
    return _make_link(keys, address or _running_address(store), game)


def find_organisers_key(club: Club, offered_keys: Sequence[str]) -> str | None:
    """Return the organiser's key if it, or a fresh pass for it, is offered, and otherwise None. This takes no lock."""
    keys = Keys(club.folder)
    organiser = _holder(game=None)
    holders = [organiser, _pass_holder(keys, periods_ago=0), _pass_holder(keys, periods_ago=1)]
    if _opens_any(keys, holders, offered_keys):
        return keys.key_for(organiser)
    return None


def _opens_any(keys: Keys, holders: Iterable[str], offered_keys: Sequence[str]) -> bool:
    """Tell whether one of the offered keys is the key of one of the holders."""
    for holder in holders:
        for key in offered_keys:
            if keys.opens(holder, key):
                return True
    return False


@writing
def organisers_pass(store: Transaction) -> str:
    """Return a stand-in for the organiser's key.

    It lasts only a few minutes, so it does no harm if a browser's history keeps an address with it.
    """
    keys = Keys(store.root)
    keys.make()
    return keys.key_for(_pass_holder(keys, periods_ago=0))


def _pass_holder(keys: Keys, *, periods_ago: int) -> str:
    """Return the holder of the pass for a period of time. It changes when the organiser's key is reset."""
    current_period = int(clock.now().timestamp()) // _PASS_SECONDS
    organisers_key = keys.key_for(_holder(game=None))
    return f"pass {current_period - periods_ago} {organisers_key}"


@reading
def opens_game(store: Transaction, offered_keys: Sequence[str], game_id: int) -> bool:
    """Tell whether an offered key is that of the game, of its planned table, or of a game that it is a rematch of."""
    keys = Keys(store.root)
    return _opens_any(keys, _holders_that_open(store, keys, game_id), offered_keys)


def opens_planned_table(
    club: Club, offered_keys: Sequence[str], tournament_id: str, round_number: int, table: int
) -> bool:
    """Tell whether an offered key is the one on that table's sheet. This takes no lock."""
    keys = Keys(club.folder)
    tournament = Ref(tournament_id, "?")  # The name is no part of a holder.
    ordinary_table = TournamentTable(tournament, round_number, table, final=False)
    final_table = TournamentTable(tournament, round_number, table, final=True)
    return _opens_any(keys, [_table_holder(ordinary_table), _table_holder(final_table)], offered_keys)


def _holders_that_open(store: Transaction, keys: Keys, game_id: int) -> Iterator[str]:
    """Yield the holders whose keys open a game: its own, its planned table's, and those of the games before a rematch.

    The chain stops at a game whose key was reset, since a reset is meant to shut out every older key.
    """
    game = _readable_game(store, game_id)
    if game is None:
        return
    yield _holder(game)
    if game.table and not keys.was_reset(_holder(game)):
        yield _table_holder(game.table)
    while game.local.rematch_of and not keys.was_reset(_holder(game)):
        earlier = game.local.rematch_of
        yield _holder(earlier)
        if earlier.id >= game.id:
            return
        game = _readable_game(store, earlier.id)
        if game is None or game.uid != earlier.uid:
            return


def _readable_game(store: Transaction, game_id: int) -> Game | None:
    """Return the game, or None if there is no such game or its file is damaged."""
    with contextlib.suppress(DamagedFileError):
        state = store.game(game_id)
        return state.game if state else None
    return None


@reading
def address_running_on(store: Transaction, port: int, *, lan: bool) -> str | None:
    """Return the address of this store's server on that port, or None. With `lan`, phones must be able to reach it."""
    for url in running_servers(store.root):
        if urlsplit(url).port != port:
            continue
        if not lan or not is_local(url):
            return url
    return None


def serving(club: Club, url: str) -> contextlib.AbstractContextManager[None]:
    """Return a context during which other commands can see that a server runs at this address."""
    return announcing_server(club.folder, url)


def parse_address(text: str, port: int = DEFAULT_PORT) -> str:
    """Return a typed address as http://HOST:PORT/, or refuse it. `port` is used if the text has none."""
    match = re.fullmatch(r"(?:http://)?([A-Za-z0-9][A-Za-z0-9.-]*)(?::([0-9]{1,5}))?/?", text.strip())
    if not match:
        raise UsageError(_("“{text}” is not an address. Give it as 192.168.1.20:8045.", text=text[:60]))
    host, typed_port = match.groups()
    return f"http://{host}:{typed_port or port}/"


def _prepare_printed_address(store: Transaction, address: str) -> str:
    """Return the whole address for printed QR codes.

    Its host is noted, so that the server, which may not be running yet, will answer to that name.
    """
    keys = Keys(store.root)
    keys.make()
    address = parse_address(address)
    keys.add_host(urlsplit(address).hostname or "")
    if is_local(address):
        way_out = remedy("For phones: {command}", command=Command("serve", lan=True))
        store.notices.append(sentences(_("The codes work on this computer alone."), way_out))
    return address


def printed_hosts(club: Club) -> Sequence[str]:
    """Return the host names that printed QR codes lead to."""
    return Keys(club.folder).hosts


@writing
def table_links(store: Transaction, games: Sequence[Game], address: str | None) -> list[str]:
    """Return a link for each game, planned or not. With no address and no running server, the list is empty.

    The address's host is noted in the store, so that the server will answer to it.
    """
    address = address or _running_address(store)
    if not address:
        return []
    address = _prepare_printed_address(store, address)
    keys = Keys(store.root)

    def link_to(game: Game) -> str:
        if game.table and not game.id:  # The game of a planned table has no id yet.
            key = keys.key_for(_table_holder(game.table))
            return f"{address}{_table_path(game.table)}#{key}"
        return _make_link(keys, address, game).url or ""

    return [link_to(game) for game in games]


@writing
def finder_link(store: Transaction, tournament: str, address: str | None) -> str:
    """Return the link to the page on which a player finds their table.

    It is empty with no address and no running server.
    """
    address = address or _running_address(store)
    if not address:
        return ""
    address = _prepare_printed_address(store, address)
    return f"{address}tournaments/{quote(tournament, safe='')}"
