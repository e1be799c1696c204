"""Loading a tournament with its games, and what scoring at its tables needs to know of it."""

from collections.abc import Callable, Iterable
from functools import cache

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.facts import TournamentTable
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.names import name_key, suggestion
from yatzy_cli.core.tournament.facts import Round, Tournament
from yatzy_cli.core.tournament.next_round import upset_warnings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.damage import DamagedFileError, files_left_out
from yatzy_cli.store.layout import game_file
from yatzy_cli.store.scanning import tell_of_conflict_copies
from yatzy_cli.store.transaction import Transaction


def find_tournament(store: Transaction, name: str) -> Tournament:
    tournaments = store.tournaments.live()
    for tournament in tournaments:
        if name_key(tournament.name) == name_key(name):
            return tournament
    for damaged in store.tournaments.survey().damaged:
        raise damaged  # It may be the one that was asked for.
    raise YatzyError(
        "unknown_tournament",
        _("There is no tournament called “{name}”.", name=name[:60]),
        suggestion(name, (tournament.name for tournament in tournaments))
        or remedy("To see the tournaments: {command}", command=Command("tournament list")),
    )


def _table_game(store: Transaction, tournament: Tournament, seated: Round, game_id: int) -> GameState:
    state = store.game(game_id)
    if state is None:
        raise DamagedFileError(store.root, game_file(game_id), _("it is missing"))
    if not seated.has(state.game):
        raise replaced_table(store, tournament, seated, game_id)
    return state


def replaced_table(store: Transaction, tournament: Tournament, seated: Round, game_id: int) -> DamagedFileError:
    problem = _(
        "it holds another game, so in round {round} of {name}, table {table} is missing",
        round=tournament.seated.index(seated) + 1,
        name=tournament.name,
        table=seated.games.index(game_id) + 1,
    )
    return DamagedFileError(store.root, game_file(game_id), problem)


def _leave_out(store: Transaction, game_id: int, error: DamagedFileError) -> None:
    store.leave_out([game_id])
    store.notices += [error.cause, files_left_out()]


def _round_games(store: Transaction, tournament: Tournament, seated: Round, whole: bool) -> list[Summary]:
    games = []
    for game_id in seated.games:
        try:
            games.append(summarise(_table_game(store, tournament, seated, game_id)))
        except DamagedFileError as error:
            if whole:
                raise
            _leave_out(store, game_id, error)
    return games


def load_event(store: Transaction, tournament: Tournament, *, whole: bool = False) -> TournamentState:
    """With `whole`, a game that cannot be read is a refusal rather than a warning."""
    store.leave_out(())
    tell_of_conflict_copies(store)
    return TournamentState(
        tournament,
        [_round_games(store, tournament, seated, whole) for seated in tournament.seated],
        store.roster.identify,
    )


@reading
def status(store: Transaction, name: str) -> TournamentState:
    return with_warnings(store, load_event(store, find_tournament(store, name)))


@reading
def look_at_all(store: Transaction) -> list[TournamentState]:
    return all_events(store)


def from_summaries(store: Transaction, tournament: Tournament, games: Iterable[Summary]) -> TournamentState:
    by_id = {game.id: game for game in games}
    rounds = []
    for seated in tournament.seated:
        found = [by_id[game_id] for game_id in seated.games if game_id in by_id]
        rounds.append([game for game in found if seated.has(game)])
        for game in found:
            if not seated.has(game):
                _leave_out(store, game.id, replaced_table(store, tournament, seated, game.id))
    return TournamentState(tournament, rounds, store.roster.identify)


def all_events(store: Transaction) -> list[TournamentState]:
    """Return every tournament from the cache, since years of them have thousands of games."""
    store.leave_out(())
    if not store.has_tournaments:
        return []
    games = store.summaries.live()
    return [from_summaries(store, tournament, games) for tournament in store.tournaments.live()]


def _tournament_of(store: Transaction, table: TournamentTable) -> Tournament | None:
    try:
        return store.tournaments.load(table.tournament.id)
    except DamagedFileError as error:  # The table can play on.
        store.notices.append(error.text)
        return None


def entrant_guard(store: Transaction, state: GameState, table: TournamentTable) -> Callable[[str], YatzyError | None]:
    """Return a function that gives a refusal for the name of an entrant who is not at this table.

    It says where they are.
    """
    tournament = _tournament_of(store, table)
    roster = store.roster
    everyone = [player.ref for player in roster.players.values()]
    # If the tournament's file cannot be read, anyone in the club may be an entrant.
    entered = [entrant.player for entrant in tournament.entrants] if tournament else everyone
    away = set(map(roster.identify, entered)) - {player.ref for player in state.players}
    entrants = {name_key(ref.name): player for ref in (*entered, *everyone) if (player := roster.identify(ref)) in away}

    @cache
    def elsewhere(text: str) -> YatzyError | None:
        if (player := entrants.get(name_key(text))) is None:
            return None
        cause = _(
            "{name} is not at table {table} in round {round}.", name=player.name, table=table.number, round=table.round
        )
        if tournament and table.round <= len(tournament.seated):
            for game in _round_games(store, tournament, tournament.seated[table.round - 1], whole=False):
                if game.table and any(result.player == player for result in game.results):
                    where = _(
                        "{name} sits at table {table}, which is game {game}.",
                        name=player.name,
                        table=game.table.number,
                        game=game.id,
                    )
                    return YatzyError("not_at_table", cause, where)
        command = Command("tournament seating", table.tournament.name, round=table.round)
        return YatzyError(
            "not_at_table",
            cause,
            sentences(
                _("{name} has no seat in that round.", name=player.name), remedy("See: {command}", command=command)
            ),
        )

    return elsewhere


def with_warnings(store: Transaction, event: TournamentState) -> TournamentState:
    """Return the event, and tell of seated rounds that would have had other players by today's results."""
    store.notices += upset_warnings(event)
    return event


def warn_of_changed_cut(store: Transaction, table: TournamentTable) -> None:
    tournament = _tournament_of(store, table)
    if tournament and table.round < len(tournament.seated) and tournament.follows_cut(len(tournament.seated)):
        with_warnings(store, load_event(store, tournament))
