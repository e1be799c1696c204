"""Loading a tournament with its games, and what scoring at its tables needs to know of it."""

from collections.abc import Callable
from functools import cache

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.facts import TournamentTable
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.names import Ref, name_key, quoted, suggestion
from yatzy_cli.core.tournament.cuts import upset_warnings
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.formats.tournament import all_tournaments, load_tournament, survey_tournaments
from yatzy_cli.store.transaction import DamagedFileError, Store, Transaction, game_file


def find_tournament(ledger: Transaction, name: str) -> Tournament:
    tournaments = all_tournaments(ledger)
    for tournament in tournaments:
        if name_key(tournament.name) == name_key(name):
            return tournament
    for damaged in survey_tournaments(ledger)[1]:
        raise damaged  # It may be the one that was asked for.
    raise YatzyError(
        "unknown_tournament",
        _("There is no tournament called “{name}”.", name=name[:60]),
        suggestion(name, (tournament.name for tournament in tournaments))
        or _("To see the tournaments: {command}", command="yatzy tournament list"),
    )


def _round_games(ledger: Transaction, ids: tuple[int, ...], whole: bool) -> list[Summary]:
    games = []
    for game_id in ids:
        try:
            if (state := ledger.game(game_id)) is None:
                raise DamagedFileError(ledger.root, game_file(game_id), _("it is missing"))
            games.append(summarise(state))
        except DamagedFileError as error:
            if whole:
                raise
            ledger.notices += [error.cause, _("Those files are left out. For the ways to mend them, run: yatzy check")]
    return games


def load_event(ledger: Transaction, tournament: Tournament, *, whole: bool = False) -> TournamentState:
    """With `whole`, a game that cannot be read is a refusal rather than a warning."""
    return TournamentState(
        tournament, [_round_games(ledger, seated.games, whole) for seated in tournament.seated], ledger.roster.identify
    )


def look(store: Store, name: str) -> TournamentState:
    with store.open() as ledger:
        return load_event(ledger, find_tournament(ledger, name))


def look_at_all(store: Store) -> list[TournamentState]:
    with store.open() as ledger:
        return [load_event(ledger, tournament) for tournament in all_tournaments(ledger)]


def _tournament_of(ledger: Transaction, table: TournamentTable) -> Tournament | None:
    try:
        return load_tournament(ledger, table.tournament.id)
    except DamagedFileError as error:  # The table can play on.
        ledger.notices.append(error.message)
        return None


def entrant_guard(ledger: Transaction, state: GameState, table: TournamentTable) -> Callable[[str], YatzyError | None]:
    """For the name of an entrant who is not at this table, a refusal that says where they are."""
    tournament, roster = _tournament_of(ledger, table), ledger.roster
    everyone = [player.ref for player in roster.players.values()]
    # If the tournament's file cannot be read, anyone in the club may be an entrant.
    entered = [entrant.player for entrant in tournament.entrants] if tournament else everyone
    away = set(map(roster.identify, entered)) - {Ref(player.id, player.name) for player in state.players}
    entrants = {name_key(ref.name): player for ref in (*entered, *everyone) if (player := roster.identify(ref)) in away}

    @cache
    def elsewhere(text: str) -> YatzyError | None:
        if (player := entrants.get(name_key(text))) is None:
            return None
        cause = _(
            "{name} is not at table {table} in round {round}.", name=player.name, table=table.number, round=table.round
        )
        for seated in tournament.seated[table.round - 1 : table.round] if tournament else ():
            for game in _round_games(ledger, seated.games, whole=False):
                if game.table and any(result.player == player for result in game.results):
                    where = _(
                        "{name} sits at table {table}, which is game {game}.",
                        name=player.name,
                        table=game.table.number,
                        game=game.id,
                    )
                    return YatzyError("not_at_table", cause, where)
        command = f"yatzy tournament seating {quoted(table.tournament.name)} --round {table.round}"
        return YatzyError(
            "not_at_table",
            cause,
            _("{name} has no seat in that round. See: {command}", name=player.name, command=command),
        )

    return elsewhere


def warn_of_open_table(ledger: Transaction, recorded: GameState) -> None:
    """For a result that was recorded without --game, when its players are a table that is still out."""
    players = {Ref(player.id, player.name) for player in recorded.players}
    for tournament in survey_tournaments(ledger)[0]:
        if tournament.seated and players <= {ledger.roster.identify(entrant.player) for entrant in tournament.entrants}:
            for game in _round_games(ledger, tournament.seated[-1].games, whole=False):
                if not game.finished and players == {result.player for result in game.stayed}:
                    notice = _(
                        "These players are a table in {name}. If this is their sheet, "
                        "enter it again with --game {game}, and then: {command}",
                        name=tournament.name,
                        game=game.id,
                        command=f"yatzy delete {recorded.game.id}",
                    )
                    ledger.notices.append(notice)


def warn_of_upsets(ledger: Transaction, event: TournamentState) -> None:
    ledger.notices += upset_warnings(event)


def warn_of_changed_cut(ledger: Transaction, table: TournamentTable) -> None:
    tournament = _tournament_of(ledger, table)
    if tournament and table.round < len(tournament.seated) and tournament.follows_cut(len(tournament.seated)):
        warn_of_upsets(ledger, load_event(ledger, tournament))
