"""This module migrates format 1 to format 2.

Format 1 kept what was true, and not how it came about. Its facts become changes with the oldest stamp and with ids
that follow from their content, so two stores that migrate the same fact get the same change.

`Tables` are the tables of one database file, and `around` answers questions about the store's other files.
"""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from msgspec import field

from yatzy_cli.base.i18n import _
from yatzy_cli.core.codec import from_document, to_document
from yatzy_cli.core.documents import Document, DocumentError
from yatzy_cli.core.history import NO_HISTORY, id_from
from yatzy_cli.core.league.club_keys import club_values
from yatzy_cli.core.league.roster import League, Player, Roster
from yatzy_cli.core.names import Ref
from yatzy_cli.core.stored import FromOne, Id, Stored
from yatzy_cli.core.tournament.cuts import RollOff
from yatzy_cli.core.tournament.facts import Entrant, Penalty, Round, Seating, Tournament, stand_in_uid
from yatzy_cli.core.tournament.tournament_keys import tournament_values
from yatzy_cli.store.formats.database import Tables
from yatzy_cli.store.formats.tournament import file_of
from yatzy_cli.store.migrations.surroundings import Step, Surroundings, without
from yatzy_cli.store.records import TournamentFile

T = TypeVar("T", bound=Stored)


class _OldClub(Stored, frozen=True):
    players: tuple[Player, ...]
    leagues: tuple[League, ...]


class _OldEntrant(Ref, frozen=True):
    withdrawn: bool


class _OldRound(Stored, frozen=True):
    final: bool
    games: tuple[int, ...]
    passed_over: tuple[str, ...]


class _OldPlannedRound(Stored, frozen=True):
    tables: Seating


class _OldTournament(Stored, frozen=True):
    tournament: tuple[Document]
    rules: tuple[Document]
    entrants: tuple[_OldEntrant, ...]
    seated: tuple[_OldRound, ...]
    plan: tuple[_OldPlannedRound, ...]
    penalties: tuple[Document, ...]
    roll_offs: tuple[Document, ...]


class _OldImport(Stored, frozen=True):
    number: int
    games: tuple[FromOne, ...]
    taken_back: bool


class _Newcomer(Stored, frozen=True):
    id: Id


class _OldReceipt(Stored, frozen=True):
    heads: tuple[_OldImport] = field(name="import")
    extensions: tuple[Document, ...]  # These are the games that were here, and got more entries.
    players: tuple[_Newcomer, ...]
    leagues: tuple[_Newcomer, ...]
    tournaments: tuple[_OldTournament, ...]  # Each is as it was before. One that was new is marked as deleted.


def _migrate_game(tables: Tables, _around: Surroundings) -> Tables:
    heads = [without(head, "id") for head in tables.get("game", [])]
    return {"changes": [], **tables, "game": heads}


def _migrate_state(tables: Tables, _around: Surroundings) -> Tables:
    return {"renamed": [], **tables}


def _migrate_club(tables: Tables, around: Surroundings) -> Tables:
    old = from_document(tables, _OldClub)
    # A league was marked as deleted when its import was taken back, and that must not reach other stores.
    leagues = [league for league in old.leagues if not (league.deleted and league.id in around.unimported_ids())]
    roster = Roster(old.players, leagues)
    if len(roster.players) < len(old.players):
        raise DocumentError("players", _("must list each player once"))
    history = NO_HISTORY.with_values(club_values(roster), oldest=True)
    return {"changes": to_document(list(history))}


def _migrate_tournament(tables: Tables, around: Surroundings) -> Tables:
    old = from_document(tables, _OldTournament)
    migrated: Tables = to_document(_tournament_file(old, around))
    return migrated


def _tournament_file(old: _OldTournament, around: Surroundings) -> TournamentFile:
    """Return the old tournament as a file of changes. One that has an entrant twice is refused."""
    settings = from_document(old.tournament[0] | {"rules": old.rules[0]}, Tournament, "tournament")
    if len({entrant.id for entrant in old.entrants}) < len(old.entrants):
        raise DocumentError("entrants", _("must list each player once"))
    entrants = [
        Entrant(Ref(entrant.id, entrant.name), number, entrant.withdrawn)
        for number, entrant in enumerate(old.entrants, 1)
    ]
    rounds, game_ids = _rounds_by_uid(settings.id, old.seated, around)
    unimported = settings.deleted and settings.id in around.unimported_ids()
    tournament = settings._replace(
        entrants=tuple(entrants),
        seated=tuple(rounds),
        plan=tuple(planned.tables for planned in old.plan),
        penalties=_with_ids(old.penalties, Penalty, "penalties"),
        roll_offs=_with_ids(old.roll_offs, RollOff, "roll_offs"),
        deleted=settings.deleted and not unimported,
        unimported=unimported,
    )
    history = NO_HISTORY.with_values(tournament_values(tournament), oldest=True)
    return file_of(tournament._replace(history=history), game_ids)


def _rounds_by_uid(
    tournament_id: str, old_rounds: Iterable[_OldRound], around: Surroundings
) -> tuple[list[Round], dict[str, int]]:
    """Return the rounds, and each game's id by its uid. A lost game gets a stand-in, which sources.py replaces."""
    rounds = []
    game_ids: dict[str, int] = {}
    for number, old in enumerate(old_rounds, 1):
        by_uid = {}
        for game_id in old.games:
            uid = around.uid_of(game_id) or stand_in_uid(tournament_id, game_id)
            by_uid[uid] = game_id
        game_ids |= by_uid
        # A round whose games have all been set aside still counts, and needs something to be known by.
        uids = tuple(by_uid) or (id_from(tournament_id, "round", number),)
        rounds.append(Round(old.final, uids, (), old.passed_over))
    return rounds, game_ids


def _with_ids(documents: Iterable[Document], kind: type[T], place: str) -> tuple[T, ...]:
    """Read the documents as records of that kind, each with an id that follows from its content.

    Equal documents get different ids. `place` is the table's name, for an error.
    """
    seen: Counter[str] = Counter()
    records = []
    for number, document in enumerate(documents, 1):
        content = id_from(document)
        seen[content] += 1
        record_id = id_from(content, seen[content])[:12]
        records.append(from_document(document | {"id": record_id}, kind, f"{place}.{number}"))
    return tuple(records)


def _migrate_receipt(tables: Tables, around: Surroundings) -> Tables:
    old = from_document(tables, _OldReceipt)
    (head,) = old.heads
    newcomers = [newcomer.id for newcomer in old.players + old.leagues]
    new_games = [{"game": game, "new": True, "entries_before": 0} for game in head.games]
    continued_games = [extension | {"new": False} for extension in old.extensions]
    return {
        "import": [{"number": head.number, "taken_back": head.taken_back, "newcomers": newcomers}],
        "games": [*new_games, *continued_games],
        "tournaments": [_migrate_tournament_receipt(before, around) for before in old.tournaments],
        "copies": [],
    }


def _migrate_tournament_receipt(before: _OldTournament, around: Surroundings) -> Document:
    """Return a tournament's part of a receipt, with the copy from before the import as changes."""
    (settings,) = before.tournament
    undeleted = before._replace(tournament=(settings | {"deleted": False},))
    file = _tournament_file(undeleted, around)
    return {"id": file.tournament[0].id, "new": settings.get("deleted"), "changes": to_document(file.changes)}


STEPS: dict[str, Step] = {
    "club": _migrate_club,
    "state": _migrate_state,
    "games": _migrate_game,
    "tournaments": _migrate_tournament,
    "imports": _migrate_receipt,
}
