"""The one way from an older format to today's, for a store's files and for an export's parts alike.

Format 2 differs only in that a game has no `local` table.

Format 1 kept what was true, and not how it came about. Its facts become changes with the oldest stamp and with ids
that follow from their content, so two stores that upgrade the same fact get the same change.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar, cast

from msgspec import field

from yatzy_cli.base.i18n import _
from yatzy_cli.core.codec import Json, from_document, from_json
from yatzy_cli.core.combining.receipts import GameReceipt, Receipt, ReceiptHead, TournamentReceipt
from yatzy_cli.core.documents import Document, DocumentError
from yatzy_cli.core.game.facts import Local
from yatzy_cli.core.history import NO_HISTORY, Change, id_from
from yatzy_cli.core.league.history import club_values
from yatzy_cli.core.league.roster import League, Player, Roster
from yatzy_cli.core.names import Ref
from yatzy_cli.core.stored import FromOne, Id, Stored
from yatzy_cli.core.tournament.cuts import RollOff
from yatzy_cli.core.tournament.facts import Entrant, Penalty, Round, Seating, Tournament
from yatzy_cli.core.tournament.history import tournament_values
from yatzy_cli.store.formats.game import GameFile
from yatzy_cli.store.formats.tournament import file_of
from yatzy_cli.store.records import ClubFile, StateFile, TournamentFile

T = TypeVar("T", bound=Stored)


class Surroundings(NamedTuple):
    """What a file in format 1 does not say by itself."""

    uid_of: Callable[[int], str | None]  # for a game's id
    # A league or a tournament was marked as deleted when its import was taken back. That must not travel.
    was_unimported: Callable[[str], bool] = lambda _id: False


class _SecondGame(GameFile, frozen=True):
    local: tuple[Local] = (Local(keyed_by_number=True),)


class _Game(_SecondGame, frozen=True):
    changes: tuple[Change, ...] = ()


class _State(StateFile, frozen=True):
    renamed: tuple[Ref, ...] = ()


class _Club(Stored, frozen=True):
    players: tuple[Player, ...]
    leagues: tuple[League, ...]


class _Entrant(Ref, frozen=True):
    withdrawn: bool


class _Round(Stored, frozen=True):
    final: bool
    games: tuple[int, ...]
    passed_over: tuple[str, ...]


class _PlannedRound(Stored, frozen=True):
    tables: Seating


class _Tournament(Stored, frozen=True):
    tournament: tuple[Document]
    rules: tuple[Document]
    entrants: tuple[_Entrant, ...]
    seated: tuple[_Round, ...]
    plan: tuple[_PlannedRound, ...]
    penalties: tuple[Document, ...]
    roll_offs: tuple[Document, ...]


class _Import(ReceiptHead, frozen=True, kw_only=True):
    games: tuple[FromOne, ...]


class _Newcomer(Stored, frozen=True):
    id: Id


class _Receipt(Stored, frozen=True):
    heads: tuple[_Import] = field(name="import")
    extensions: tuple[Document, ...]
    players: tuple[_Newcomer, ...]
    leagues: tuple[_Newcomer, ...]
    tournaments: tuple[_Tournament, ...]


def upgrade(tables: Json, kind: type[T], version: int, around: Surroundings) -> T:
    if version == 2:
        return cast(T, from_json(tables, _SecondGame if kind is GameFile else kind))
    upgrades: dict[type, Callable[[], Stored]] = {
        GameFile: lambda: from_json(tables, _Game),
        StateFile: lambda: from_json(tables, _State),
        ClubFile: lambda: _club(from_json(tables, _Club), around),
        TournamentFile: lambda: _tournament(from_json(tables, _Tournament), around),
        Receipt: lambda: _receipt(from_json(tables, _Receipt), around),
    }
    return cast(T, upgrades[kind]())


def _club(old: _Club, around: Surroundings) -> ClubFile:
    roster = Roster(
        old.players, (each for each in old.leagues if not (each.deleted and around.was_unimported(each.id)))
    )
    if len(roster.players) < len(old.players):
        raise DocumentError("players", _("must list each player once"))
    return ClubFile(tuple(NO_HISTORY.with_values(club_values(roster), oldest=True)))


def _with_ids(documents: Iterable[Document], kind: type[T], place: str) -> tuple[T, ...]:
    seen: Counter[str] = Counter()
    records = []
    for number, document in enumerate(documents, 1):
        content = id_from(document)
        seen[content] += 1
        records.append(
            from_document(document | {"id": id_from(content, seen[content])[:12]}, kind, f"{place}.{number}")
        )
    return tuple(records)


def _tournament(old: _Tournament, around: Surroundings) -> TournamentFile:
    settings = from_document(old.tournament[0] | {"rules": old.rules[0]}, Tournament, "tournament")
    if len({entrant.id for entrant in old.entrants}) < len(old.entrants):
        raise DocumentError("entrants", _("must list each player once"))
    seated, game_ids = [], dict[str, int]()
    for number, each in enumerate(old.seated, 1):
        uids = {around.uid_of(game) or id_from(settings.id, game): game for game in each.games}
        game_ids |= uids
        # A round whose games have all been set aside still counts, and needs something to be known by.
        seated.append(Round(each.final, tuple(uids) or (id_from(settings.id, "round", number),), (), each.passed_over))
    unimported = settings.deleted and around.was_unimported(settings.id)
    tournament = settings._replace(
        entrants=tuple(Entrant(Ref(each.id, each.name), at, each.withdrawn) for at, each in enumerate(old.entrants, 1)),
        seated=tuple(seated),
        plan=tuple(each.tables for each in old.plan),
        penalties=_with_ids(old.penalties, Penalty, "penalties"),
        roll_offs=_with_ids(old.roll_offs, RollOff, "roll_offs"),
        deleted=settings.deleted and not unimported,
        unimported=unimported,
    )
    history = NO_HISTORY.with_values(tournament_values(tournament), oldest=True)
    return file_of(tournament._replace(history=history), game_ids)


def _receipt(old: _Receipt, around: Surroundings) -> Receipt:
    (head,) = old.heads
    games = [GameReceipt(game, new=True, entries_before=0) for game in head.games]
    games += [from_document(each | {"new": False}, GameReceipt, "extensions") for each in old.extensions]
    # It kept each tournament as it was before, and one that was new as deleted.
    before = (_tournament(each, around._replace(was_unimported=lambda _id: True)) for each in old.tournaments)
    tournaments = (
        TournamentReceipt(each.tournament[0].id, each.tournament[0].unimported, before=each.changes) for each in before
    )
    newcomers = tuple(each.id for each in old.players + old.leagues)
    return Receipt((ReceiptHead(head.number, head.unimported, (), newcomers),), tuple(games), tuple(tournaments), ())
