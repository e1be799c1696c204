"""Keys, and the links that carry them. A game's key opens that game and its rematches, and the organiser's all."""

import contextlib
import re
from collections.abc import Iterator, Sequence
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
from yatzy_cli.store.keys import Keys, announced, running_servers
from yatzy_cli.store.transaction import Transaction

DEFAULT_PORT = 8045
_PASS_SECONDS = 120  # A pass lasts between one and two such periods.


class Link(NamedTuple):
    key: str
    url: str | None  # It is None while no server runs.


def _holder(game: Game | EarlierGame | None) -> str:
    """Return what a game's key goes by.

    A number is used again in a store that is put back from a copy, and a uid is not.
    """
    if game is None:
        return "organiser"
    return f"game {game.uid}"


def _table_holder(table: TournamentTable) -> str:
    """A planned table has a key before it has a game. The final's is another, whatever its round's number."""
    return f"table {table.tournament.id} {table.round} {table.number} {table.final}"


def _table_path(table: TournamentTable) -> str:
    return f"tables/{table.tournament.id}/{table.round}/{table.number}"


def is_local(url: str) -> bool:
    return url.startswith("http://127.")


def _address(store: Transaction) -> str | None:
    return min(running_servers(store.root), key=is_local, default=None)


def _link(keys: Keys, address: str | None, game: Game | None) -> Link:
    key = keys.key_for(_holder(game))
    page = "" if game is None else f"games/{game.id}"
    return Link(key, address and f"{address}{page}#{key}")  # A browser does not send what follows the #.


@writing
def link(store: Transaction, game_id: int | None, *, reset: bool = False, address: str | None = None) -> Link:
    """Return the link that opens a game, or with no game the organiser's."""
    game = None if game_id is None else open_game(store, game_id).game
    keys = Keys(store.root)
    keys.make()
    if reset:
        keys.reset(_holder(game))
    return _link(keys, address or _address(store), game)


def organisers_among(club: Club, given: Sequence[str]) -> str | None:
    """Return the organiser's key, if one of these is that key or a fresh pass for it. This takes no lock."""
    keys = Keys(club.folder)
    holders = [_holder(None), _pass_holder(keys, periods_ago=0), _pass_holder(keys, periods_ago=1)]
    is_among = any(keys.opens(holder, key) for holder in holders for key in given)
    return keys.key_for(_holder(None)) if is_among else None


@writing
def organisers_pass(store: Transaction) -> str:
    """Return a stand-in for the organiser's key. It lasts a few minutes, so a browser may well remember its address."""
    keys = Keys(store.root)
    keys.make()
    return keys.key_for(_pass_holder(keys, periods_ago=0))


def _pass_holder(keys: Keys, *, periods_ago: int) -> str:
    period = int(clock.now().timestamp()) // _PASS_SECONDS - periods_ago
    return f"pass {period} {keys.key_for(_holder(None))}"


@reading
def opens_game(store: Transaction, given: Sequence[str], game_id: int) -> bool:
    """Tell whether one of these is the key of that game, or of a game that it is a rematch of."""
    keys = Keys(store.root)
    return any(keys.opens(holder, key) for holder in _holders_of(store, keys, game_id) for key in given)


def opens_planned_table(club: Club, given: Sequence[str], tournament_id: str, number: int, table: int) -> bool:
    """Tell whether one of these is the key on that table's sheet. This takes no lock."""
    keys = Keys(club.folder)
    tables = [TournamentTable(Ref(tournament_id, "?"), number, table, final) for final in (False, True)]
    return any(keys.opens(_table_holder(place), key) for place in tables for key in given)


def _holders_of(store: Transaction, keys: Keys, game_id: int) -> Iterator[str]:
    game = _readable(store, game_id)
    if game:
        yield _holder(game)
    # Whoever resets a game's key means to stop all the others that open it.
    if game and game.table and not keys.was_reset(_holder(game)):
        yield _table_holder(game.table)
    while game and game.local.rematch_of and not keys.was_reset(_holder(game)):
        earlier = game.local.rematch_of
        yield _holder(earlier)
        found = _readable(store, earlier.id) if earlier.id < game.id else None
        game = found if found and found.uid == earlier.uid else None


def _readable(store: Transaction, game_id: int) -> Game | None:
    with contextlib.suppress(DamagedFileError):
        state = store.game(game_id)
        return state.game if state else None
    return None


@reading
def running_on(store: Transaction, port: int, *, lan: bool) -> str | None:
    """Return the address of this store's server on that port. With `lan`, it must be one that phones can reach."""
    urls = (url for url in running_servers(store.root) if urlsplit(url).port == port)
    return next((url for url in urls if not (lan and is_local(url))), None)


def serving(club: Club, url: str) -> contextlib.AbstractContextManager[None]:
    return announced(club.folder, url)


def given_address(text: str, port: int = DEFAULT_PORT) -> str:
    found = re.fullmatch(r"(?:http://)?([A-Za-z0-9][A-Za-z0-9.-]*)(?::([0-9]{1,5}))?/?", text.strip())
    if not found:
        raise UsageError(_("“{text}” is not an address. Give it as 192.168.1.20:8045.", text=text[:60]))
    return f"http://{found[1]}:{found[2] or port}/"


def _printable_address(store: Transaction, address: str) -> str:
    """Return the address for printed codes, whose server may not be running yet. It will answer to that name."""
    keys = Keys(store.root)
    keys.make()
    address = given_address(address)
    keys.add_host(urlsplit(address).hostname or "")
    if is_local(address):
        way_out = remedy("For phones: {command}", command=Command("serve", lan=True))
        store.notices.append(sentences(_("The codes work on this computer alone."), way_out))
    return address


def printed_hosts(club: Club) -> Sequence[str]:
    return Keys(club.folder).hosts


@writing
def table_links(store: Transaction, games: Sequence[Game], address: str | None) -> list[str]:
    """Return a link for each game, planned or not. With no address and no running server, there are none."""
    address = address or _address(store)
    if not address:
        return []
    address = _printable_address(store, address)
    keys = Keys(store.root)

    def link_to(game: Game) -> str:
        if game.table and not game.id:
            return f"{address}{_table_path(game.table)}#{keys.key_for(_table_holder(game.table))}"
        return _link(keys, address, game).url or ""

    return [link_to(game) for game in games]


@writing
def finder_link(store: Transaction, tournament: str, address: str | None) -> str:
    """Return the link to the page on which a player finds their table.

    It is empty with no address and no running server.
    """
    address = address or _address(store)
    return f"{_printable_address(store, address)}tournaments/{quote(tournament, safe='')}" if address else ""
