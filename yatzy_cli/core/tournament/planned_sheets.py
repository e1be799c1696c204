"""The tables' sheets, which can be printed from the plan before their rounds are seated."""

from collections.abc import Mapping
from typing import NamedTuple

from yatzy_cli.core.game.facts import Game, TournamentTable
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.tournament.facts import Seating, Tournament
from yatzy_cli.core.tournament.state import TournamentState

NOT_STARTED = 0  # A planned table's game has this in place of a number.


class ChangedSheets(NamedTuple):
    round: int
    tables: list[int]  # These are to be printed again.
    is_every_table: bool
    gone: list[int]  # These tables are no more.


def planned_games(event: TournamentState, number: int) -> list[GameState]:
    """Return the games that a planned round will have. They are in no store, and have no date yet."""
    tournament = event.tournament
    games = []
    for table, players in enumerate(plan_by_round(tournament)[number], 1):
        place = TournamentTable(tournament.ref, number, table, tournament.is_final(number))
        seats = tuple(event.people[player] for player in players)
        games.append(GameState(Game(NOT_STARTED, "", None, tournament.rules, seats, table=place)))
    return games


def plan_by_round(tournament: Tournament) -> dict[int, Seating]:
    return dict(enumerate(tournament.plan, len(tournament.seated) + 1))


def changed_sheets(before: Mapping[int, Seating], after: Mapping[int, Seating]) -> list[ChangedSheets]:
    """Return the sheets that differ between two plans. The order of the seats counts, since the desk goes by it."""
    changes = []
    for number, seating in after.items():
        earlier = before.get(number, ())
        tables = [table for table, players in enumerate(seating, 1) if earlier[table - 1 : table] != (players,)]
        gone = list(range(len(seating) + 1, len(earlier) + 1))
        if tables or gone:
            changes.append(ChangedSheets(number, tables, len(tables) == len(seating), gone))
    return changes
