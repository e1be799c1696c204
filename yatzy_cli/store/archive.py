"""This module writes the JSON export: the store's own documents, gathered in one file with a line for each game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Raw, structs

from yatzy_cli.base.i18n import _
from yatzy_cli.core.codec import to_json
from yatzy_cli.core.documents import Document, DocumentError
from yatzy_cli.core.game.entries import AnyEntry, Scored
from yatzy_cli.core.game.facts import Game, Local
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.history import Change, History, Key
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.rulebook import rules_document, stored_rules
from yatzy_cli.core.stored import FromOne, FromZero, Stored
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.formats.database import FORMAT
from yatzy_cli.store.formats.game import GameFile, GameHead, Seats
from yatzy_cli.store.formats.tournament import file_of
from yatzy_cli.store.records import TournamentFile

GAMES_BEGIN = b'\n"games": [\n'
GAMES_END = b"\n]}\n"


class _ListedScore(NamedTuple):
    """A plain score is written as a list, which halves the file."""

    seat: FromZero
    field: str
    column: FromOne
    points: int
    throws: tuple[str, ...] | None = None
    at: str | None = None


class _NumberedHead(GameHead, frozen=True):
    """A game's head with its id. That is its only field that is not keyword-only, so it is first on the game's line."""

    id: int = 0  # The game has this id in the store that it was exported from.


class ExportedGame(_NumberedHead, frozen=True, kw_only=True):
    rules: FromZero  # This is its place among the export's rule sets.
    seats: Seats
    changes: tuple[Change, ...] = ()
    entries: tuple[AnyEntry | _ListedScore, ...]

    def read(self, rule_sets: Sequence[Document]) -> Game:
        """Return the game with its rules, which are among the export's `rule_sets`. Its id is 0."""
        if self.rules >= len(rule_sets):
            raise DocumentError("game.rules", _("must be from {low} to {high}", low=0, high=len(rule_sets) - 1))
        entries = tuple(map(_from_list, self.entries))
        rules = stored_rules(rule_sets[self.rules])
        file = GameFile(
            game=(self,), rules=(rules,), seats=self.seats, entries=entries, changes=self.changes, local=(Local(),)
        )
        return file.read(game_id=0)


def _as_list(entry: AnyEntry) -> AnyEntry | _ListedScore:
    """Return a plain score in its short form, and any other entry as it is."""
    if isinstance(entry, Scored) and not (entry.sent_in or entry.request):
        return _ListedScore(entry.seat, entry.field, entry.column, entry.points, entry.throws or None, entry.at or None)
    return entry


def _from_list(entry: AnyEntry | _ListedScore) -> AnyEntry:
    """Return a score in the short form as an entry, and any other entry as it is."""
    if not isinstance(entry, tuple):
        return entry
    seat, field, column, points, throws, at = entry
    return Scored(seat, field, column, points, throws or (), at=at or "")


class ExportVersion(Stored, frozen=True):
    yatzy_export: FromOne


class ExportFile(ExportVersion, frozen=True, kw_only=True):
    """A whole export. Its games are left unread, since each is read by itself so that a bad one spoils no other."""

    unreadable: tuple[int, ...] = ()
    changes: tuple[Change, ...]
    tournaments: tuple[TournamentFile, ...]
    rule_sets: tuple[Document, ...]
    score_keys: tuple[str, ...] = _ListedScore._fields
    # These games are no longer in the league that is exported. They only update a store that has them already.
    former_games: tuple[Raw, ...] = ()
    games: tuple[Raw, ...]


class Packed(NamedTuple):
    """A game as its line, with what it takes to choose among the games."""

    line: bytes
    league: Ref | None
    seats: tuple[Ref, ...]
    deleted: bool
    tournament: Ref | None
    former_leagues: list[str]  # These are their ids.
    is_exported: bool


class ArchiveWriter:
    def __init__(self) -> None:
        self.rule_sets: list[Document] = []

    def pack(self, state: GameState) -> Packed:
        """Return the game as its line in the export, and add its rules to `rule_sets` if they are new."""
        game = state.game
        rules = rules_document(state.rules)
        if rules not in self.rule_sets:
            self.rule_sets.append(rules)
        exported = ExportedGame(
            **structs.asdict(GameHead.of(game)),
            id=game.id,
            rules=self.rule_sets.index(rules),
            seats=game.seats,
            changes=tuple(game.history),
            entries=tuple(map(_as_list, game.entries)),
        )
        # A game whose import was taken back is `unimported`, and is left out of an export. But if it was `worked_on`,
        # it got entries in this store before that, and a backup must keep those.
        was_worked_on = bool(game.origin and game.origin.worked_on)
        return Packed(
            line=to_json(exported),
            league=game.league,
            seats=game.seats,
            deleted=game.deleted,
            tournament=game.table.tournament if game.table else None,
            former_leagues=game.history.all_values(Key("league")),
            is_exported=not game.unimported or was_worked_on,
        )

    def export_bytes(
        self,
        club: History,
        tournaments: Iterable[tuple[Tournament, Mapping[str, int]]],
        games: Iterable[Packed],
        unreadable: Sequence[int],
        former: Iterable[Packed] = (),
    ) -> bytes:
        """Return the export's file, with a line for each key and then one for each game.

        Each tournament comes with its games' ids by their uids. `unreadable` has the ids of games that are left out.
        `former` has the games that are no longer in the league that is exported.
        """
        file = ExportFile(
            FORMAT,
            unreadable=tuple(unreadable),
            changes=tuple(club),
            tournaments=tuple(file_of(tournament, game_ids) for tournament, game_ids in tournaments),
            rule_sets=tuple(self.rule_sets),
            former_games=tuple(Raw(game.line) for game in former if game.is_exported),
            games=(),
        )
        parts = [b"{"]
        for key, value in structs.asdict(file).items():
            if key != "games":
                parts.append(b'\n"%s": %s,' % (key.encode(), to_json(value)))
        parts.append(GAMES_BEGIN)
        # The lines are joined only once, with all the rest, since they are most of a large file.
        separator = b""
        for game in games:
            if game.is_exported:
                parts += [separator, game.line]
                separator = b",\n"
        parts.append(GAMES_END)
        return b"".join(parts)
