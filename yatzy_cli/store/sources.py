"""This module reads what another store offers for import: its export, its folder, or one of its files.

A game has a uid, which is the same in every store, and an id, which is its number in one store.
"""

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

# Its groups are the game's JSON without the comma after it, the game's id, and its uid.
_GAME_LINE = re.compile(rb'^(\{"id":([0-9]{1,9}),"uid":"([0-9a-f]{1,64})",.*\}),?$', re.MULTILINE)


class Offer(NamedTuple):
    """What was read from another store."""

    source: Source
    format: int
    faults: list[str]  # Each game that could not be read has one.
    only_if_known: set[str]  # These are the uids of games that have left the league that was exported.

    @staticmethod
    def of(path: Path, version: int, club: Roster | None = None, lacks: Sequence[int] = ()) -> "Offer":
        """Return an offer with no games or tournaments yet. `lacks` has the ids of games that the source lost."""
        source = Source(str(path), Snapshot(club or Roster()), lacks, invalid=[])
        return Offer(source, version, faults=[], only_if_known=set())

    def source_for(self, plan: Plan) -> Source:
        """Return what the plan is to take in, in today's format. Migrating it may add conflicts to the plan.

        A game in `only_if_known` is left out unless the importing store has it already.
        """
        offered = self.source.store
        games = {
            uid: game
            for uid, game in offered.games.items()
            if uid not in self.only_if_known or plan.after.present_game(uid)
        }
        source = self.source._replace(store=replace(offered, games=games))
        return migrated_source(plan, source, self.format)

    def add_game(self, game_id: int, read: Callable[[], Game]) -> str | None:
        """Check the game and add it to the offer, which keeps `read` for when the game is needed. Return its uid.

        A faulty game is noted in `faults` instead, and gives None.
        """
        try:
            state = GameState(checked_game(read()))
            summary = summarise(state)._replace(id=game_id)
        except YatzyError as error:
            self._note_fault(game_id, error)
            return None
        self.source.store.games.setdefault(summary.uid, GameCopy(summary, read))
        return summary.uid

    def _note_fault(self, game_id: int, error: YatzyError) -> None:
        place = self.source.name
        if game_id:
            place += ", " + _("Game {game}", game=game_id)
        problem = " ".join(error.message.splitlines())
        self.faults.append(f"{place}: {problem}")
        self.source.invalid.append(game_id)

    def add_tournament(self, file: TournamentFile) -> None:
        tournament = read_tournament(file, self.source.store.club.history.aliases)
        self.source.store.tournaments[tournament.id] = TournamentCopy(tournament.history, file.game_ids)


class _TellingKeys(Stored, frozen=True):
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
    """Return the offer of an export, or of a single file of a store. Any other JSON is refused.

    `check_count` is told how many games an export has before they are read, and may refuse that many.
    """
    whole = without_garbling(_convert_to_utf_8(path, data, encoding))
    text, lines = _split_off_game_lines(whole)
    try:
        keys = from_json(text, _TellingKeys)
    except DocumentError:
        keys = _TellingKeys()
    except YatzyError as error:
        raise YatzyError("invalid_export", _("{file} is not whole JSON. Export it again.", file=path)) from error
    try:
        if keys.yatzy_export:
            return _read_export(path, text, lines, progress, check_count)
        if bytes(keys.format).startswith(b"{"):
            return _read_single_file(path, text)
    except YatzyError as error:
        if error.code in ("newer_format", "file_too_large"):
            raise
        raise YatzyError(
            "invalid_export", _("{file} is damaged: {problem}", file=path, problem=error.message)
        ) from error
    cause = _("{file} is JSON, but not an export from yatzy.", file=path)
    raise YatzyError("invalid_export", sentences(cause, remedy("Make one with {command}.", command=Command("export"))))


def _convert_to_utf_8(path: Path, data: bytes, given_encoding: str | None) -> bytes:
    # JSON is Unicode. If a code page could be chosen, one damaged byte would garble every name in a backup.
    encoding = given_encoding or detect_encoding(data, UNICODE)
    if encoding is None:
        raise not_text(path, has_flag=True)
    if encoding in ("ascii", "utf-8") and not given_encoding:
        return data
    return decode(data, path, encoding, has_flag=True).text.encode()


def _split_off_game_lines(data: bytes) -> tuple[bytes, list[_Line] | None]:
    """Return an export without its games, and each game's line, so that a broken line spoils no other.

    If the data is not laid out as yatzy writes an export, return all of it and None.
    """
    head_end = data.find(GAMES_BEGIN)
    if head_end < 0 or not data.endswith(GAMES_END):
        return data, None
    matches = list(_GAME_LINE.finditer(data, head_end))
    games_start = head_end + len(GAMES_BEGIN)
    games_end = len(data) - len(b"]}\n")
    if len(matches) != data.count(b"\n", games_start, games_end):  # Some line is no game's.
        return data, None
    uncopied = memoryview(data)
    lines = []
    for match in matches:
        start, end = match.span(1)
        lines.append(_Line(id=int(match[2]), uid=match[3].decode(), text=uncopied[start:end]))
    return data[:head_end] + b'"games": []}', lines


def _identify_games(games: Iterable[Raw]) -> Iterator[_Line]:
    """Yield each game with its id and uid, and the rest unread. One that has no id gets its position, from 1."""
    for position, game in enumerate(games, 1):
        head = _LineHead()
        with contextlib.suppress(YatzyError):  # The game is refused when it is read.
            head = from_json(game, _LineHead)
        game_id = position if head.id is None else head.id
        yield _Line(game_id, head.uid, game)


def _read_export(
    path: Path, text: bytes, lines: list[_Line] | None, progress: Progress, check_count: Callable[[int], None]
) -> Offer:
    """Return the offer of an export. If `lines` is None, the games are still in `text`."""
    version = from_json(text, ExportVersion).yatzy_export
    if version > database.FORMAT:
        raise database.NewerFormatError(path, version)
    if lines is None:
        lines = list(_identify_games(from_json(text, _ExportedGames).games))
    uids = {line.id: line.uid for line in lines}
    export = from_json(migrated_export(text, version, uids.get), ExportFile)
    check_count(len(lines) + len(export.former_games))
    club = checked_roster(History(export.changes))
    offer = Offer.of(path, version, club, lacks=export.unreadable)
    for tournament in export.tournaments:
        offer.add_tournament(tournament)
    for line in progress(lines, _("Importing games")):
        offer.add_game(line.id, partial(_read_exported_game, line.text, export.rule_sets))
    for line in _identify_games(export.former_games):
        if uid := offer.add_game(line.id, partial(_read_exported_game, line.text, export.rule_sets)):
            offer.only_if_known.add(uid)
    return offer


def _read_exported_game(text: Json, rule_sets: Sequence[Document]) -> Game:
    return from_json(text, ExportedGame).read(rule_sets)


def _read_contents(path: Path, data: bytes) -> database.Contents:
    contents = database.read(lambda: data, path)
    assert contents
    database.refuse_repeated_numbers(data)
    return contents


def _add_game_file(offer: Offer, game_id: int, contents: database.Contents) -> None:
    def read() -> Game:
        tables = migrated("games", contents, Surroundings())
        game = from_document(tables, GameFile).read(game_id=0)
        return game._replace(local=Local())  # What is local belongs to the other store alone.

    offer.add_game(game_id, read)


def _read_single_file(path: Path, data: bytes) -> Offer:
    """Return the offer of one file of a store: a game, a tournament with its games, the club, or else nothing."""

    def uid_beside(game_id: int) -> str | None:
        """Return the uid of that game in the store that the tournament's file lies in."""
        with contextlib.suppress(YatzyError):
            game_data = read_bytes(path.parent.parent / game_file(game_id), MAX_FILE_MEGABYTES)
            return uid_in(game_data)
        return None

    contents = _read_contents(path, data)
    offer = Offer.of(path, contents.version)
    match kind_held(contents.tables):
        case "games":
            number = re.match("[0-9]{1,9}", path.name)
            game_id = int(number[0]) if number else 0
            _add_game_file(offer, game_id, contents)
        case "tournaments":
            tables = migrated("tournaments", contents, Surroundings(uid_beside))
            tournament = from_document(tables, TournamentFile)
            offer.add_tournament(tournament)
            _add_games_beside(offer, path, tournament.game_ids)
        case "club":
            tables = migrated("club", contents, Surroundings())
            club = from_document(tables, ClubFile)
            offer.source.store.club = checked_roster(History(club.changes))
    return offer


def _add_games_beside(offer: Offer, path: Path, game_ids: Mapping[str, int]) -> None:
    """Add a tournament's games, which are in the folder beside its file, perhaps as conflict copies themselves."""
    games_folder = path.parent.parent / "games"
    # A conflict copy has a longer name than the file that it is a copy of, and is tried first.
    longest_first = sorted(games_folder.glob("[0-9]*"), key=lambda file: -len(file.name))
    files_by_number = defaultdict(list)
    for file in longest_first:
        leading_digits = re.split("[^0-9]", file.name)[0]
        files_by_number[leading_digits].append(file)
    for uid, game_id in game_ids.items():
        for file in files_by_number[str(game_id)]:
            data = read_bytes(file, MAX_FILE_MEGABYTES)
            if uid_in(data) == uid:
                _add_game_file(offer, game_id, _read_contents(file, data))
                break


def read_folder(path: Path, progress: Progress) -> Offer:
    """Return the offer of another store, as it is at one moment. Refuse it if its club or a tournament is damaged."""
    if not any((path / name).exists() for name in (CLUB, "games")):
        cause = _("{folder} is not a store: it has no {file}.", folder=path, file=CLUB)
        raise YatzyError("unreadable_file", cause, _("Give the store's own folder, or the files to import."))
    writer = ArchiveWriter()

    def pack(state: GameState) -> GameCopy | None:
        """Return the game as an export would offer it, or None if an export would leave it out."""
        packed = writer.pack(state)
        if not packed.is_exported:
            return None
        return GameCopy(summarise(state), partial(_read_exported_game, packed.line, writer.rule_sets))

    with open_store(path, progress, as_source=True) as other:
        scanned = scan(other, {}, pack, _("Reading games"), let_go=True)
        survey = other.tournaments.survey()
        if survey.damaged:
            raise survey.damaged[0]
        if CLUB in other.damage:
            raise other.damage[CLUB]
        offer = Offer.of(path, other.files.format_of(CLUB), other.roster, lacks=scanned.unreadable)
        theirs = offer.source.store
        for game in scanned.games:
            if game:
                theirs.put(game)
        for tournament in survey.tournaments:
            if not tournament.unimported:
                game_ids = other.tournaments.game_ids(tournament)
                theirs.tournaments[tournament.id] = TournamentCopy(tournament.history, game_ids)
    return offer
