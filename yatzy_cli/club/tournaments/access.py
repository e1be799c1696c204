"""This module loads a tournament with its games, and tells scoring at its tables what it needs to know of it.

An event is a tournament together with its games' results, a `TournamentState`.
A round is seated once its games have been made. A cut lets only the best go on to a later round.
"""

from collections.abc import Callable, Iterable
from functools import cache

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.facts import TournamentTable
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.names import Ref, name_key, suggestion
from yatzy_cli.core.tournament.facts import Round, Tournament
from yatzy_cli.core.tournament.next_round import upset_warnings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.damage import DamagedFileError, files_left_out
from yatzy_cli.store.layout import game_file
from yatzy_cli.store.scanning import tell_of_conflict_copies
from yatzy_cli.store.transaction import Transaction


def find_tournament(store: Transaction, name: str) -> Tournament:
    """Return the tournament with that name, or refuse if there is none."""
    tournaments = store.tournaments.live()
    for tournament in tournaments:
        if name_key(tournament.name) == name_key(name):
            return tournament
    if damaged := store.tournaments.survey().damaged:
        raise damaged[0]  # It may be the one that was asked for.
    cause = _("There is no tournament called “{name}”.", name=name[:60])
    did_you_mean = suggestion(name, (tournament.name for tournament in tournaments))
    way_out = did_you_mean or remedy("To see the tournaments: {command}", command=Command("tournament list"))
    raise YatzyError("unknown_tournament", cause, way_out)


def _load_table_game(store: Transaction, tournament: Tournament, seated: Round, game_id: int) -> GameState:
    """Return a game of that round. Raise `DamagedFileError` if its file is missing, damaged or holds another game."""
    state = store.game(game_id)
    if state is None:
        raise DamagedFileError(store.root, game_file(game_id), _("it is missing"))
    if not seated.has(state.game):
        raise replaced_table_error(store, tournament, seated, game_id)
    return state


def replaced_table_error(store: Transaction, tournament: Tournament, seated: Round, game_id: int) -> DamagedFileError:
    """Return the error for a table whose game's file holds some other game."""
    problem = _(
        "it holds another game, so in round {round} of {name}, table {table} is missing",
        round=tournament.seated.index(seated) + 1,
        name=tournament.name,
        table=seated.games.index(game_id) + 1,
    )
    return DamagedFileError(store.root, game_file(game_id), problem)


def _warn_of_left_out_game(store: Transaction, game_id: int, error: DamagedFileError) -> None:
    store.leave_out([game_id])
    store.notices += [error.cause, files_left_out()]


def _summarise_round(store: Transaction, tournament: Tournament, seated: Round, *, whole: bool) -> list[Summary]:
    """Return the round's games in brief. One that cannot be read is left out with a warning, or refused if `whole`."""
    games = []
    for game_id in seated.games:
        try:
            state = _load_table_game(store, tournament, seated, game_id)
            games.append(summarise(state))
        except DamagedFileError as error:
            if whole:
                raise
            _warn_of_left_out_game(store, game_id, error)
    return games


def load_event(store: Transaction, tournament: Tournament, *, whole: bool = False) -> TournamentState:
    """Return the tournament with its games. With `whole`, a game that cannot be read is a refusal, not a warning."""
    store.leave_out(())  # The outcome then lists the unreadable games, even if there are none.
    tell_of_conflict_copies(store)
    rounds = [_summarise_round(store, tournament, seated, whole=whole) for seated in tournament.seated]
    return TournamentState(tournament, rounds, store.roster.identify)


@reading
def status(store: Transaction, name: str) -> TournamentState:
    """Return the event with this name, and warn if today's results would have given a seated round other players."""
    event = load_event(store, find_tournament(store, name))
    return with_warnings(store, event)


@reading
def all_statuses(store: Transaction) -> list[TournamentState]:
    return all_events(store)


def event_from_summaries(store: Transaction, tournament: Tournament, games: Iterable[Summary]) -> TournamentState:
    """Return the event, with its games taken from `games`. A table whose file holds another game gets a warning."""
    by_id = {game.id: game for game in games}
    rounds = []
    for seated in tournament.seated:
        games_of_round = []
        for game_id in seated.games:
            if game_id not in by_id:
                continue
            if seated.has(by_id[game_id]):
                games_of_round.append(by_id[game_id])
            else:
                _warn_of_left_out_game(store, game_id, replaced_table_error(store, tournament, seated, game_id))
        rounds.append(games_of_round)
    return TournamentState(tournament, rounds, store.roster.identify)


def all_events(store: Transaction) -> list[TournamentState]:
    """Return every tournament from the cache, since years of them have thousands of games."""
    store.leave_out(())  # The outcome then lists the unreadable games, even if there are none.
    if not store.has_tournaments:
        return []
    games = store.summaries.live()
    return [event_from_summaries(store, tournament, games) for tournament in store.tournaments.live()]


def _load_tournament_of(store: Transaction, table: TournamentTable) -> Tournament | None:
    """Return the table's tournament, or None if its file is missing or damaged. Damage gets a warning."""
    try:
        return store.tournaments.load(table.tournament.id)
    except DamagedFileError as error:  # The table can play on.
        store.notices.append(error.text)
        return None


def entrant_guard(store: Transaction, state: GameState, table: TournamentTable) -> Callable[[str], YatzyError | None]:
    """Return a function that checks a name which was typed at this table.

    For an entrant who is not at the table, it returns an error that says where they are. Otherwise it returns None.
    """
    tournament = _load_tournament_of(store, table)
    entrants_elsewhere = _entrants_away_from(store, tournament, state)

    @cache
    def refusal_for(text: str) -> YatzyError | None:
        player = entrants_elsewhere.get(name_key(text))
        if player is None:
            return None
        return _not_at_table(store, tournament, table, player)

    return refusal_for


def _entrants_away_from(store: Transaction, tournament: Tournament | None, state: GameState) -> dict[str, Ref]:
    """Return the entrants who are not in this game, by the key of each name that they are known by."""
    roster = store.roster
    everyone = [player.ref for player in roster.players.values()]
    # If the tournament's file cannot be read, anyone in the club may be an entrant.
    entered = [entrant.player for entrant in tournament.entrants] if tournament else everyone
    away = {roster.identify(ref) for ref in entered} - {player.ref for player in state.players}
    by_name = {}
    for ref in entered + everyone:
        player = roster.identify(ref)
        if player in away:
            by_name[name_key(ref.name)] = player
    return by_name


def _not_at_table(store: Transaction, tournament: Tournament | None, table: TournamentTable, player: Ref) -> YatzyError:
    """Return the refusal for a player who is not at this table. It names their table, if they have one in the round."""
    cause = _(
        "{name} is not at table {table} in round {round}.", name=player.name, table=table.number, round=table.round
    )
    if tournament and table.round <= len(tournament.seated):
        seated = tournament.seated[table.round - 1]
        for game in _summarise_round(store, tournament, seated, whole=False):
            if game.table and any(result.player == player for result in game.results):
                where = _(
                    "{name} sits at table {table}, which is game {game}.",
                    name=player.name,
                    table=game.table.number,
                    game=game.id,
                )
                return YatzyError("not_at_table", cause, where)
    command = Command("tournament seating", table.tournament.name, round=table.round)
    no_seat = _("{name} has no seat in that round.", name=player.name)
    way_out = remedy("See: {command}", command=command)
    return YatzyError("not_at_table", cause, sentences(no_seat, way_out))


def with_warnings(store: Transaction, event: TournamentState) -> TournamentState:
    """Return the event, and tell of seated rounds that would have had other players by today's results."""
    store.notices += upset_warnings(event)
    return event


def warn_of_changed_cut(store: Transaction, table: TournamentTable) -> None:
    """Warn if a change at a table of an earlier round means that others should have come through the cut."""
    tournament = _load_tournament_of(store, table)
    if not tournament:
        return
    latest_round = len(tournament.seated)
    if table.round < latest_round and tournament.follows_cut(latest_round):
        with_warnings(store, load_event(store, tournament))
