"""What another store has to offer: as its export, as its folder, or as one of its files."""

import contextlib
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.decoding import decode
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.documents import Section
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.archive import GAMES_BEGIN, GAMES_END, ArchiveWriter, Packed
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.club import read_club
from yatzy_cli.store.formats.game import read_game, uid_in
from yatzy_cli.store.formats.tournament import read_game_ids, read_tournament
from yatzy_cli.store.formats.upgrade import UidOf, upgrade
from yatzy_cli.store.scanning import scan
from yatzy_cli.store.tournaments import tournament_file
from yatzy_cli.store.transaction import CLUB, game_file, open_store

_LINE_HEAD = re.compile(rb'\{"id":([0-9]{1,9}),"uid":"([0-9a-f]{1,64})",')


class Offer(NamedTuple):
    """A game, which is read when it is asked for, so that a bad one spoils no other and few are in memory."""

    id: object  # in the other store
    uid: str | None
    read: Callable[[], tuple[Game, bool]]  # and whether it is in format 1
    only_if_known: bool = False


class OfferedTournament(NamedTuple):
    tournament: Tournament
    game_ids: Mapping[str, int]  # in the other store
    is_old: bool


class Source(NamedTuple):
    path: Path
    club: Roster
    is_old: bool  # whether the club is in format 1, which kept no trace of what was taken back
    tournaments: Sequence[OfferedTournament] = ()
    games: Sequence[Offer] = ()
    lacks: Sequence[object] = ()  # the games that the other store could not read


def read_source(path: Path, data: bytes) -> Source:
    """From an export, or a single file of a store."""
    content, offers = _by_lines(data) or (_parsed(path, data), None)
    try:
        if isinstance(content, dict) and "yatzy_export" in content:
            return _export(path, Section(content), offers)
        if isinstance(content, dict) and isinstance(content.get("format"), dict):
            return _single_file(path, decode(data, path).encode())
    except database.NewerFormatError:
        raise
    except YatzyError as error:
        raise YatzyError(
            "invalid_export", _("{file} is damaged: {problem}", file=path, problem=error.message)
        ) from error
    cause = _("{file} is JSON, but not an export from yatzy.", file=path)
    raise YatzyError("invalid_export", sentences(cause, remedy("Make one with {command}.", command=Command("export"))))


def _parsed(path: Path, data: bytes) -> object:
    try:
        return json.loads(decode(data, path))
    except (ValueError, RecursionError) as error:
        raise YatzyError("invalid_export", _("{file} is not whole JSON. Export it again.", file=path)) from error


_Unread = tuple[object, str | None, Callable[[], object]]  # a game's id, its uid, and how to get its document


def _by_lines(data: bytes) -> tuple[object, list[_Unread]] | None:
    """An export as it was written, without its games, and each game's line. Parsing it whole takes a gigabyte."""
    head_end = data.find(GAMES_BEGIN)
    if head_end < 0 or not data.endswith(GAMES_END):
        return None
    games: list[_Unread] = []
    start, last = head_end + len(GAMES_BEGIN), len(data) - len(GAMES_END)
    while start < last:
        end, found = data.index(b"\n", start), _LINE_HEAD.match(data, start)
        if not (found and data.endswith(b"}" if end == last else b"},", start, end)):
            return None
        games.append((int(found[1]), found[2].decode(), partial(_line, data, start, end)))
        start = end + 1
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(data[:head_end] + b'"games": []}'), games
    return None


def _line(data: bytes, start: int, end: int) -> object:
    try:
        return json.loads(data[start:end].rstrip(b","))
    except (ValueError, RecursionError) as error:
        raise YatzyError("invalid_data", _("it is not whole JSON")) from error


def _unread(position: int, document: object) -> _Unread:
    head = document if isinstance(document, dict) else {}
    game_id, uid = head.get("id"), head.get("uid")
    return game_id if type(game_id) is int else position, uid if isinstance(uid, str) else None, lambda: document


def _export(path: Path, export: Section, games: list[_Unread] | None) -> Source:
    if (version := export.number("yatzy_export", 1)) > database.FORMAT:
        raise database.NewerFormatError(path, version)
    if games is None:
        games = [_unread(*each) for each in enumerate(export.get("games", list), 1)]
    is_old, rule_sets = version < database.FORMAT, export.each("rule_sets", dict)
    uids = {game_id: uid for game_id, uid, _get in games}

    def today(tables: Section) -> Section:
        return upgrade(tables, uids.get) if is_old else tables

    def read(get: Callable[[], object]) -> tuple[Game, bool]:
        game = Section(get(), "game")
        rules = rule_sets[game.number("rules", 0, len(rule_sets) - 1)]
        return read_game(today(Section({**game.document, "game": [game.document], "rules": [rules]})), 0), is_old

    club = read_club(today(Section({key: export.document.get(key) for key in ("players", "leagues", "changes")})))
    tournaments = [_offered(today(tables), club, is_old) for tables in export.tables("tournaments")]
    offers = [Offer(game_id, uid, partial(read, get)) for game_id, uid, get in games]
    former = (_unread(*each) for each in enumerate(export.get("former_games", list, []), 1))
    offers += [Offer(game_id, uid, partial(read, get), only_if_known=True) for game_id, uid, get in former]
    return Source(path, club, is_old, tournaments, offers, export.each("unreadable", int, []))


def _offered(tables: Section, club: Roster, is_old: bool) -> OfferedTournament:
    return OfferedTournament(read_tournament(tables, club.history.aliases), read_game_ids(tables), is_old)


def _tables(path: Path, data: bytes, uid_of: UidOf) -> tuple[Section, bool]:
    tables, version = database.decode(data, path)
    return (upgrade(tables, uid_of), True) if version < database.FORMAT else (tables, False)


def _game_file(path: Path, data: bytes) -> tuple[Game, bool]:
    tables, is_old = _tables(path, data, lambda _game: None)
    return read_game(tables, 0), is_old


def _single_file(path: Path, data: bytes) -> Source:
    def uid_beside(game_id: int) -> str | None:
        with contextlib.suppress(OSError):
            return uid_in((path.parent.parent / game_file(game_id)).read_bytes())
        return None

    tables, is_old = _tables(path, data, uid_beside)
    if "game" in tables:
        number = re.match("[0-9]*", path.name)
        return Source(
            path, Roster(), False, games=[Offer(number and number[0], uid_in(data), partial(_game_file, path, data))]
        )
    if "tournament" in tables:
        offered = _offered(tables, Roster(), is_old)
        return Source(path, Roster(), False, [offered], list(_games_beside(path, offered)))
    return Source(path, read_club(tables), is_old) if "changes" in tables else Source(path, Roster(), False)


def _games_beside(path: Path, offered: OfferedTournament) -> Iterator[Offer]:
    """A tournament's games are in the folder beside its file, perhaps as conflict copies themselves."""
    for uid, game_id in offered.game_ids.items():
        files = sorted((path.parent.parent / "games").glob(f"{game_id}[!0-9]*"), key=lambda file: -len(file.name))
        for file in files:
            if uid_in(data := file.read_bytes()) == uid:
                yield Offer(game_id, uid, partial(_game_file, file, data))
                break


def read_folder(path: Path, progress: Progress) -> Source:
    """Another store, as it is at one moment. Nothing is written there."""
    if not any((path / name).exists() for name in (CLUB, "games")):
        cause = _("{folder} is not a store: it has no {file}.", folder=path, file=CLUB)
        raise YatzyError("unreadable_file", cause, _("Give the store's own folder, or the files to import."))
    writer, is_old = ArchiveWriter(), {}

    with open_store(path, progress) as other:

        def pack(state: GameState) -> tuple[int, str, Packed]:
            is_old[state.game.uid] = other.is_old(game_file(state.game.id))
            return state.game.id, state.game.uid, writer.pack(state)

        found = scan(other, {}, pack, _("Reading games"), let_go=True)
        tournaments = other.tournaments.survey()
        for error in [*tournaments.damaged, *([other.damage[CLUB]] if CLUB in other.damage else [])]:
            raise error
        offered = [
            OfferedTournament(each, other.tournaments.game_ids(each), other.is_old(tournament_file(each.id)))
            for each in tournaments.tournaments
            if not each.taken_back
        ]
        club, club_is_old = other.roster, other.is_old(CLUB)

    def read(uid: str, line: bytes) -> tuple[Game, bool]:
        document = json.loads(line)
        return read_game(
            Section({**document, "game": [document], "rules": [writer.rule_sets[document["rules"]]]}), 0
        ), is_old[uid]

    offers = [
        Offer(game_id, uid, partial(read, uid, game.line)) for game_id, uid, game in found.games if game.is_exported
    ]
    return Source(path, club, club_is_old, offered, offers, found.unreadable)
