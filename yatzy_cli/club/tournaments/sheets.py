"""Choosing the tables whose sheets are printed."""

from collections.abc import Collection
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.tournaments.access import find_tournament, load_event
from yatzy_cli.club.tournaments.rounds import not_seated, round_games
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.tournament.next_round import no_such_table
from yatzy_cli.core.tournament.planned_sheets import planned_games
from yatzy_cli.store.transaction import Transaction


class Sheets(NamedTuple):
    title: str
    games: list[GameState]
    table_size: int


@reading
def sheets(store: Transaction, name: str, number: int | None, tables: Collection[int], *, every_round: bool) -> Sheets:
    """Return those of a round, seated or planned. By default it is the latest that is seated, or else the first."""
    tournament = find_tournament(store, name)
    event = load_event(store, tournament)
    seated = len(tournament.seated)
    known = range(1, seated + len(event.plan) + 1)
    number = number or max(1, seated)
    if number not in known:
        raise not_seated(tournament, number)
    games: list[GameState] = []
    for wanted in known if every_round else [number]:
        games += round_games(store, tournament, wanted) if wanted <= seated else planned_games(event, wanted)
    most = max((state.game.table_number or 0 for state in games), default=0)
    for table in tables:
        if table > most:
            raise YatzyError("unknown_table", no_such_table(table, most))
    chosen = [state for state in games if not tables or state.game.table_number in tables]
    return Sheets(_("Score sheets: {name}", name=tournament.name), chosen, tournament.table_size)
