"""This module chooses the tables whose score sheets are printed."""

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
    """Return the sheets of round `number`, seated or planned, for these tables or else for all.

    By default the round is the latest that is seated, or else the first.
    """
    tournament = find_tournament(store, name)
    event = load_event(store, tournament)
    seated_count = len(tournament.seated)
    known_numbers = range(1, seated_count + len(event.plan) + 1)
    number = number or max(1, seated_count)
    if number not in known_numbers:
        raise not_seated(tournament, number)
    numbers = known_numbers if every_round else [number]
    games: list[GameState] = []
    for round_number in numbers:
        if round_number <= seated_count:
            games += round_games(store, tournament, round_number)
        else:
            games += planned_games(event, round_number)
    last_table = max((state.game.table_number or 0 for state in games), default=0)
    for table in tables:
        if table > last_table:
            raise YatzyError("unknown_table", no_such_table(table, last_table))
    if tables:
        games = [state for state in games if state.game.table_number in tables]
    return Sheets(_("Score sheets: {name}", name=tournament.name), games, tournament.table_size)
