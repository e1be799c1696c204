"""What another store has to offer: as its export, as its folder, or as one of its files."""

import contextlib
import re
from collections import defaultdict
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
from yatzy_cli.core.combining.plan import GameCopy, Snapshot, Source, TournamentCopy
from yatzy_cli.core.documents import Document, DocumentError
from yatzy_cli.core.game.facts import Game, Local
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import summarise
from yatzy_cli.core.history import History
from yatzy_cli.core.league.history import checked_roster
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.stored import Stored
from yatzy_cli.store.archive import (
    GAMES_BEGIN,
    GAMES_END,
    ArchiveWriter,
    ExportedGame,
    ExportFile,
    ExportVersion,
)
from yatzy_cli.store.files import CLUB, game_file
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.game import GameFile, checked_game, uid_in
from yatzy_cli.store.formats.tournament import read_tournament
from yatzy_cli.store.formats.upgrade import Surroundings, upgrade
from yatzy_cli.store.records import ClubFile, TournamentFile
from yatzy_cli.store.scanning import scan
from yatzy_cli.store.tournaments import tournament_file
from yatzy_cli.store.transaction import open_store

F = TypeVar("F", bound=Stored)
_GAME_LINE = re.compile(rb'^(\{"id":([0-9]{1,9}),"uid":"([0-9a-f]{1,64})",.*\}),?$', re.MULTILINE)


class Offer(NamedTuple):
    """A source as it was read."""

    source: Source
    in_format_1: set[str]  # CLUB, and the ids of tournaments and the uids of games
    faults: list[str]  # one for each game that could not be read
    only_if_known: set[str]  # games that have left the league that was exported

    @staticmethod
    def of(path: Path, club: Roster | None = None, lacks: Sequence[int] = ()) -> "Offer":
        return Offer(Source(str(path), Snapshot(club or Roster()), lacks, []), set(), [], set())

    def add_game(self, game_id: int, read: Callable[[], Game], *, is_old: bool) -> str | None:
        """It is checked now, and read again when it is needed. Returns its uid, unless it is faulty."""
        try:
            summary = summarise(GameState(checked_game(read())))._replace(id=game_id)
        except YatzyError as error:
            place = f"{self.source.name}, {_('Game {game}', game=game_id)}" if game_id else self.source.name
            self.faults.append(f"{place}: {' '.join(error.message.splitlines())}")
            self.source.invalid.append(game_id)
            return None
        self.source.store.games.setdefault(summary.uid, GameCopy(summary, read))
        self.in_format_1.update([summary.uid] if is_old else [])
        return summary.uid

    def add_tournament(self, file: TournamentFile, *, is_old: bool) -> None:
        tournament = read_tournament(file, self.source.store.club.history.aliases)
        self.source.store.tournaments[tournament.id] = TournamentCopy(tournament.history, file.game_ids)
        self.in_format_1.update([tournament.id] if is_old else [])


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


def read_source(
    path: Path, data: bytes, progress: Progress, check_count: Callable[[int], None], encoding: str | None
) -> Offer:
    """From an export, or a single file of a store."""
    text, lines = (None if encoding else _by_lines(data)) or (
        decode(data, path, encoding, has_flag=True).text.encode(),
        None,
    )
    try:
        has = from_json(text, _Keys)
    except DocumentError:
        has = _Keys()
    except YatzyError as error:
        raise YatzyError("invalid_export", _("{file} is not whole JSON. Export it again.", file=path)) from error
    try:
        if has.yatzy_export:
            return _export(path, text, lines, progress, check_count)
        if bytes(has.format).startswith(b"{"):
            return _single_file(path, text, has)
    except YatzyError as error:
        if error.code in ("newer_format", "file_too_large"):
            raise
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


def _in_todays_format(tables: Json, kind: type[F], version: int, uid_of: Callable[[int], str | None]) -> F:
    return (
        from_json(tables, kind) if version == database.FORMAT else upgrade(tables, kind, version, Surroundings(uid_of))
    )


def _export(
    path: Path, text: bytes, lines: list[_Line] | None, progress: Progress, check_count: Callable[[int], None]
) -> Offer:
    if (version := from_json(text, ExportVersion).yatzy_export) > database.FORMAT:
        raise database.NewerFormatError(path, version)
    export, is_old = from_json(text, ExportFile), version == 1
    lines = list(_lines(export.games)) if lines is None else lines
    check_count(len(lines) + len(export.former_games))
    uid_of = {line.id: line.uid for line in lines}.get
    offer = Offer.of(
        path, checked_roster(History(_in_todays_format(text, ClubFile, version, uid_of).changes)), export.unreadable
    )
    offer.in_format_1.update([CLUB] if is_old else [])
    for tables in export.tournaments:
        offer.add_tournament(_in_todays_format(tables, TournamentFile, version, uid_of), is_old=is_old)
    for line in progress(lines, _("Importing games")):
        offer.add_game(line.id, partial(_exported_game, line.text, export.rule_sets), is_old=is_old)
    for line in _lines(export.former_games):
        offer.only_if_known.add(
            offer.add_game(line.id, partial(_exported_game, line.text, export.rule_sets), is_old=is_old) or ""
        )
    return offer


def _exported_game(text: Json, rule_sets: Sequence[Document]) -> Game:
    return from_json(text, ExportedGame).read(rule_sets)


def _add_game_file(offer: Offer, game_id: int, path: Path, data: bytes) -> None:
    def read() -> Game:
        return _in_todays_format(tables, GameFile, version, lambda _game: None).read(0)._replace(local=Local())

    tables, version = database.decode(data, path)
    offer.add_game(game_id, read, is_old=version == 1)


def _single_file(path: Path, data: bytes, has: _Keys) -> Offer:
    def uid_beside(game_id: int) -> str | None:
        with contextlib.suppress(OSError):
            return uid_in((path.parent.parent / game_file(game_id)).read_bytes())
        return None

    (tables, version), offer = database.decode(data, path), Offer.of(path)
    if has.game:
        number = re.match("[0-9]{1,9}", path.name)
        _add_game_file(offer, int(number[0]) if number else 0, path, data)
    elif has.tournament:
        file = _in_todays_format(tables, TournamentFile, version, uid_beside)
        offer.add_tournament(file, is_old=version == 1)
        _add_games_beside(offer, path, file.game_ids)
    elif has.changes or (has.players and not has.extensions):
        offer = Offer.of(
            path, checked_roster(History(_in_todays_format(tables, ClubFile, version, uid_beside).changes))
        )
        offer.in_format_1.update([CLUB] if version == 1 else [])
    return offer


def _add_games_beside(offer: Offer, path: Path, game_ids: Mapping[str, int]) -> None:
    """A tournament's games are in the folder beside its file, perhaps as conflict copies themselves."""
    files = defaultdict(list)
    for file in sorted((path.parent.parent / "games").glob("[0-9]*"), key=lambda file: -len(file.name)):
        files[re.split("[^0-9]", file.name)[0]].append(file)
    for uid, game_id in game_ids.items():
        for file in files[str(game_id)]:
            if uid_in(data := file.read_bytes()) == uid:
                _add_game_file(offer, game_id, file, data)
                break


def read_folder(path: Path, progress: Progress) -> Offer:
    """Another store, as it is at one moment."""
    if not any((path / name).exists() for name in (CLUB, "games")):
        cause = _("{folder} is not a store: it has no {file}.", folder=path, file=CLUB)
        raise YatzyError("unreadable_file", cause, _("Give the store's own folder, or the files to import."))
    writer = ArchiveWriter()

    def pack(state: GameState) -> GameCopy | None:
        packed = writer.pack(state)
        return (
            GameCopy(summarise(state), partial(_exported_game, packed.line, writer.rule_sets))
            if packed.is_exported
            else None
        )

    with open_store(path, progress, as_source=True) as other:
        found = scan(other, {}, pack, _("Reading games"), let_go=True)
        tournaments = other.tournaments.survey()
        for error in [*tournaments.damaged, *([other.damage[CLUB]] if CLUB in other.damage else [])]:
            raise error
        offer = Offer.of(path, other.roster, found.unreadable)
        theirs, files = offer.source.store, {CLUB: CLUB}
        for game in filter(None, found.games):
            theirs.put(game)
            files[game.summary.uid] = game_file(game.summary.id)
        for each in (each for each in tournaments.tournaments if not each.unimported):
            theirs.tournaments[each.id] = TournamentCopy(each.history, other.tournaments.game_ids(each))
            files[each.id] = tournament_file(each.id)
        offer.in_format_1.update(key for key, name in files.items() if other.files.format_of(name) == 1)
    return offer
