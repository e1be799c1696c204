"""What another store has to offer: as its export, as its folder, or as one of its files."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Raw

from yatzy_cli.base.decoding import UNICODE, decode, detect_encoding, not_text
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.codec import Json, from_document, from_json
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, Source, TournamentCopy
from yatzy_cli.core.documents import Document, DocumentError
from yatzy_cli.core.game.facts import Game, Local
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import summarise
from yatzy_cli.core.history import History
from yatzy_cli.core.league.club_keys import checked_roster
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
from yatzy_cli.store.folder import MAX_FILE_MEGABYTES
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.game import GameFile, checked_game, uid_in
from yatzy_cli.store.formats.tournament import read_tournament
from yatzy_cli.store.layout import CLUB, game_file
from yatzy_cli.store.migrations.exports import migrated_export, without_garbling
from yatzy_cli.store.migrations.sources import migrated_source
from yatzy_cli.store.migrations.steps import kind_held, migrated
from yatzy_cli.store.migrations.surroundings import Surroundings
from yatzy_cli.store.records import ClubFile, TournamentFile
from yatzy_cli.store.scanning import scan
from yatzy_cli.store.transaction import open_store

_GAME_LINE = re.compile(rb'^(\{"id":([0-9]{1,9}),"uid":"([0-9a-f]{1,64})",.*\}),?$', re.MULTILINE)


class Offer(NamedTuple):
    """A source as it was read."""

    source: Source
    format: int
    faults: list[str]  # Each game that could not be read has one.
    only_if_known: set[str]  # These are games that have left the league that was exported.

    @staticmethod
    def of(path: Path, version: int, club: Roster | None = None, lacks: Sequence[int] = ()) -> "Offer":
        return Offer(Source(str(path), Snapshot(club or Roster()), lacks, []), version, [], set())

    def source_for(self, plan: Plan) -> Source:
        """Return what the plan is to take in."""
        offered = self.source.store
        games = {
            uid: game for uid, game in offered.games.items() if uid not in self.only_if_known or plan.after.here(uid)
        }
        return migrated_source(plan, self.source._replace(store=replace(offered, games=games)), self.format)

    def add_game(self, game_id: int, read: Callable[[], Game]) -> str | None:
        """Check the game now, and read it again when it is needed. Return its uid, unless it is faulty."""
        try:
            summary = summarise(GameState(checked_game(read())))._replace(id=game_id)
        except YatzyError as error:
            place = f"{self.source.name}, {_('Game {game}', game=game_id)}" if game_id else self.source.name
            self.faults.append(f"{place}: {' '.join(error.message.splitlines())}")
            self.source.invalid.append(game_id)
            return None
        self.source.store.games.setdefault(summary.uid, GameCopy(summary, read))
        return summary.uid

    def add_tournament(self, file: TournamentFile) -> None:
        tournament = read_tournament(file, self.source.store.club.history.aliases)
        self.source.store.tournaments[tournament.id] = TournamentCopy(tournament.history, file.game_ids)


class _Keys(Stored, frozen=True):
    """The keys that tell what a JSON file is."""

    yatzy_export: Raw = Raw()
    format: Raw = Raw()


class _Line(NamedTuple):
    """A game in an export, not yet read."""

    id: int
    uid: str | None
    text: Json


class _ExportedGames(Stored, frozen=True):
    games: tuple[Raw, ...]


class _LineHead(Stored, frozen=True):
    id: int | None = None
    uid: str | None = None


def read_source(
    path: Path, data: bytes, progress: Progress, check_count: Callable[[int], None], encoding: str | None
) -> Offer:
    """Return the offer of an export, or of a single file of a store."""
    whole = without_garbling(_in_utf_8(path, data, encoding))
    text, lines = _by_lines(whole) or (whole, None)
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
            return _single_file(path, text)
    except YatzyError as error:
        if error.code in ("newer_format", "file_too_large"):
            raise
        raise YatzyError(
            "invalid_export", _("{file} is damaged: {problem}", file=path, problem=error.message)
        ) from error
    cause = _("{file} is JSON, but not an export from yatzy.", file=path)
    raise YatzyError("invalid_export", sentences(cause, remedy("Make one with {command}.", command=Command("export"))))


def _in_utf_8(path: Path, data: bytes, given_encoding: str | None) -> bytes:
    # JSON is Unicode. If a code page could be chosen, one damaged byte would garble every name in a backup.
    encoding = given_encoding or detect_encoding(data, UNICODE)
    if encoding is None:
        raise not_text(path, has_flag=True)
    if encoding in ("ascii", "utf-8") and not given_encoding:
        return data
    return decode(data, path, encoding, has_flag=True).text.encode()


def _by_lines(data: bytes) -> tuple[bytes, list[_Line]] | None:
    """Return an export as it was written, without its games, and each game's line. So a broken line spoils no other."""
    head_end = data.find(GAMES_BEGIN)
    if head_end < 0 or not data.endswith(GAMES_END):
        return None
    found = list(_GAME_LINE.finditer(data, head_end))
    if len(found) != data.count(b"\n", head_end + len(GAMES_BEGIN), -len(b"]}\n")):  # Some line is no game's.
        return None
    lines = [_Line(int(line[2]), line[3].decode(), memoryview(data)[slice(*line.span(1))]) for line in found]
    return data[:head_end] + b'"games": []}', lines


def _lines(games: Iterable[Raw]) -> Iterator[_Line]:
    for position, game in enumerate(games, 1):
        head = _LineHead()
        with contextlib.suppress(YatzyError):  # The game is refused when it is read.
            head = from_json(game, _LineHead)
        yield _Line(position if head.id is None else head.id, head.uid, game)


def _export(
    path: Path, text: bytes, lines: list[_Line] | None, progress: Progress, check_count: Callable[[int], None]
) -> Offer:
    version = from_json(text, ExportVersion).yatzy_export
    if version > database.FORMAT:
        raise database.NewerFormatError(path, version)
    if lines is None:
        lines = list(_lines(from_json(text, _ExportedGames).games))
    uids = {line.id: line.uid for line in lines}
    export = from_json(migrated_export(text, version, uids.get), ExportFile)
    check_count(len(lines) + len(export.former_games))
    offer = Offer.of(path, version, checked_roster(History(export.changes)), export.unreadable)
    for tournament in export.tournaments:
        offer.add_tournament(tournament)
    for line in progress(lines, _("Importing games")):
        offer.add_game(line.id, partial(_exported_game, line.text, export.rule_sets))
    for line in _lines(export.former_games):
        if uid := offer.add_game(line.id, partial(_exported_game, line.text, export.rule_sets)):
            offer.only_if_known.add(uid)
    return offer


def _exported_game(text: Json, rule_sets: Sequence[Document]) -> Game:
    return from_json(text, ExportedGame).read(rule_sets)


def _contents(path: Path, data: bytes) -> database.Contents:
    contents = database.read(lambda: data, path)
    assert contents
    database.refuse_repeated_numbers(data)
    return contents


def _add_game_file(offer: Offer, game_id: int, contents: database.Contents) -> None:
    def read() -> Game:
        tables = migrated("games", contents, Surroundings())
        return from_document(tables, GameFile).read(0)._replace(local=Local())

    offer.add_game(game_id, read)


def _single_file(path: Path, data: bytes) -> Offer:
    def uid_beside(game_id: int) -> str | None:
        with contextlib.suppress(YatzyError):
            return uid_in(read_bytes(path.parent.parent / game_file(game_id), MAX_FILE_MEGABYTES))
        return None

    contents = _contents(path, data)
    offer = Offer.of(path, contents.version)
    match kind_held(contents.tables):
        case "games":
            number = re.match("[0-9]{1,9}", path.name)
            _add_game_file(offer, int(number[0]) if number else 0, contents)
        case "tournaments":
            tournament = from_document(migrated("tournaments", contents, Surroundings(uid_beside)), TournamentFile)
            offer.add_tournament(tournament)
            _add_games_beside(offer, path, tournament.game_ids)
        case "club":
            club = from_document(migrated("club", contents, Surroundings()), ClubFile)
            offer.source.store.club = checked_roster(History(club.changes))
    return offer


def _add_games_beside(offer: Offer, path: Path, game_ids: Mapping[str, int]) -> None:
    """A tournament's games are in the folder beside its file, perhaps as conflict copies themselves."""
    files = defaultdict(list)
    for file in sorted((path.parent.parent / "games").glob("[0-9]*"), key=lambda file: -len(file.name)):
        files[re.split("[^0-9]", file.name)[0]].append(file)
    for uid, game_id in game_ids.items():
        for file in files[str(game_id)]:
            data = read_bytes(file, MAX_FILE_MEGABYTES)
            if uid_in(data) == uid:
                _add_game_file(offer, game_id, _contents(file, data))
                break


def read_folder(path: Path, progress: Progress) -> Offer:
    """Return another store, as it is at one moment."""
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
        offer = Offer.of(path, other.files.format_of(CLUB), other.roster, found.unreadable)
        theirs = offer.source.store
        for game in filter(None, found.games):
            theirs.put(game)
        for tournament in tournaments.tournaments:
            if not tournament.unimported:
                game_ids = other.tournaments.game_ids(tournament)
                theirs.tournaments[tournament.id] = TournamentCopy(tournament.history, game_ids)
    return offer
