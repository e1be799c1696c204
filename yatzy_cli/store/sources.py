"""What another store has to offer: as its export, as its folder, or as one of its files."""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec import Raw

from yatzy_cli.base.decoding import decode
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.codec import Json, from_json
from yatzy_cli.core.documents import DocumentError
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.history import History
from yatzy_cli.core.league.history import checked_roster
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.stored import Stored
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.archive import (
    GAMES_BEGIN,
    GAMES_END,
    ArchiveWriter,
    ExportedGame,
    ExportFile,
    ExportVersion,
    Packed,
)
from yatzy_cli.store.files import CLUB, game_file
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.game import GameFile, uid_in
from yatzy_cli.store.formats.tournament import read_tournament
from yatzy_cli.store.formats.upgrade import Surroundings, upgrade
from yatzy_cli.store.records import ClubFile, TournamentFile
from yatzy_cli.store.scanning import scan
from yatzy_cli.store.tournaments import tournament_file
from yatzy_cli.store.transaction import open_store

F = TypeVar("F", bound=Stored)
_GAME_LINE = re.compile(rb'^(\{"id":([0-9]{1,9}),"uid":"([0-9a-f]{1,64})",.*\}),?$', re.MULTILINE)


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


class _Keys(Stored, frozen=True):
    """The keys that tell what a JSON file is."""

    yatzy_export: Raw = Raw()
    format: Raw = Raw()
    game: Raw = Raw()
    tournament: Raw = Raw()
    changes: Raw = Raw()
    players: Raw = Raw()  # of the club in format 1, and of its receipts
    extensions: Raw = Raw()  # of those receipts alone


class _Line(NamedTuple):
    """A game in an export, not yet read."""

    id: int
    uid: str | None
    text: Json


class _LineHead(Stored, frozen=True):
    id: int | None = None
    uid: str | None = None


def read_source(path: Path, data: bytes) -> Source:
    """From an export, or a single file of a store."""
    text, lines = _by_lines(data) or (decode(data, path).encode(), None)
    try:
        has = from_json(text, _Keys)
    except DocumentError:
        has = _Keys()
    except YatzyError as error:
        raise YatzyError("invalid_export", _("{file} is not whole JSON. Export it again.", file=path)) from error
    try:
        if has.yatzy_export:
            return _export(path, text, lines)
        if bytes(has.format).startswith(b"{"):
            return _single_file(path, text, has)
    except database.NewerFormatError:
        raise
    except YatzyError as error:
        raise YatzyError(
            "invalid_export", _("{file} is damaged: {problem}", file=path, problem=error.message)
        ) from error
    cause = _("{file} is JSON, but not an export from yatzy.", file=path)
    raise YatzyError("invalid_export", sentences(cause, remedy("Make one with {command}.", command=Command("export"))))


def _by_lines(data: bytes) -> tuple[bytes, list[_Line]] | None:
    """An export as it was written, without its games, and each game's line. So a broken line spoils no other."""
    head_end = data.find(GAMES_BEGIN)
    if head_end < 0 or not data.endswith(GAMES_END):
        return None
    found = list(_GAME_LINE.finditer(data, head_end))
    if len(found) != data.count(b"\n", head_end + len(GAMES_BEGIN), -len(b"]}\n")):  # Some line is no game's.
        return None
    lines = [_Line(int(line[2]), line[3].decode(), memoryview(data)[slice(*line.span(1))]) for line in found]
    with contextlib.suppress(UnicodeError):
        return (data[:head_end].decode("utf-8-sig") + '"games": []}').encode(), lines
    return None


def _lines(games: Iterable[Raw]) -> Iterator[_Line]:
    for position, game in enumerate(games, 1):
        head = _LineHead()
        with contextlib.suppress(YatzyError):  # The game is refused when it is read.
            head = from_json(game, _LineHead)
        yield _Line(position if head.id is None else head.id, head.uid, game)


def _in_todays_format(tables: Json, kind: type[F], is_old: bool, uid_of: Callable[[int], str | None]) -> F:
    return upgrade(tables, kind, Surroundings(uid_of)) if is_old else from_json(tables, kind)


def _export(path: Path, text: bytes, lines: list[_Line] | None) -> Source:
    if (version := from_json(text, ExportVersion).yatzy_export) > database.FORMAT:
        raise database.NewerFormatError(path, version)
    export, is_old = from_json(text, ExportFile), version < database.FORMAT
    lines = list(_lines(export.games)) if lines is None else lines
    uids = {line.id: line.uid for line in lines}

    def read(line: _Line) -> tuple[Game, bool]:
        return from_json(line.text, ExportedGame).read(export.rule_sets), is_old

    club = checked_roster(History(_in_todays_format(text, ClubFile, is_old, uids.get).changes))
    tournaments = [
        _offered(_in_todays_format(each, TournamentFile, is_old, uids.get), club, is_old) for each in export.tournaments
    ]
    offers = [Offer(line.id, line.uid, partial(read, line)) for line in lines]
    offers += [
        Offer(line.id, line.uid, partial(read, line), only_if_known=True) for line in _lines(export.former_games)
    ]
    return Source(path, club, is_old, tournaments, offers, export.unreadable)


def _offered(file: TournamentFile, club: Roster, is_old: bool) -> OfferedTournament:
    return OfferedTournament(read_tournament(file, club.history.aliases), file.game_ids, is_old)


def _game_file(path: Path, data: bytes) -> tuple[Game, bool]:
    tables, version = database.decode(data, path)
    is_old = version < database.FORMAT
    return _in_todays_format(tables, GameFile, is_old, lambda _game: None).read(0), is_old


def _single_file(path: Path, data: bytes, has: _Keys) -> Source:
    def uid_beside(game_id: int) -> str | None:
        with contextlib.suppress(OSError):
            return uid_in((path.parent.parent / game_file(game_id)).read_bytes())
        return None

    tables, version = database.decode(data, path)
    is_old = version < database.FORMAT
    if has.game:
        number = re.match("[0-9]*", path.name)
        offer = Offer(number and number[0], uid_in(data), partial(_game_file, path, data))
        return Source(path, Roster(), False, games=[offer])
    if has.tournament:
        offered = _offered(_in_todays_format(tables, TournamentFile, is_old, uid_beside), Roster(), is_old)
        return Source(path, Roster(), False, [offered], list(_games_beside(path, offered)))
    if has.changes or (has.players and not has.extensions):
        return Source(
            path, checked_roster(History(_in_todays_format(tables, ClubFile, is_old, uid_beside).changes)), is_old
        )
    return Source(path, Roster(), False)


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
            is_old[state.game.uid] = other.files.is_old(game_file(state.game.id))
            return state.game.id, state.game.uid, writer.pack(state)

        found = scan(other, {}, pack, _("Reading games"), let_go=True)
        tournaments = other.tournaments.survey()
        for error in [*tournaments.damaged, *([other.damage[CLUB]] if CLUB in other.damage else [])]:
            raise error
        offered = [
            OfferedTournament(each, other.tournaments.game_ids(each), other.files.is_old(tournament_file(each.id)))
            for each in tournaments.tournaments
            if not each.unimported
        ]
        club, club_is_old = other.roster, other.files.is_old(CLUB)

    def read(uid: str, line: bytes) -> tuple[Game, bool]:
        return from_json(line, ExportedGame).read(writer.rule_sets), is_old[uid]

    offers = [
        Offer(game_id, uid, partial(read, uid, game.line)) for game_id, uid, game in found.games if game.is_exported
    ]
    return Source(path, club, club_is_old, offered, offers, found.unreadable)
