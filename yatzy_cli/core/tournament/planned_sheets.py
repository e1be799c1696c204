"""This module deals with the tables' scoresheets, which can be printed from the plan before their rounds are seated.

A `Seating` is one round's tables, each with its players' ids. Rounds and tables are numbered from 1.
"""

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
        game = Game(id=NOT_STARTED, uid="", date=None, rules=tournament.rules, seats=seats, table=place)
        games.append(GameState(game))
    return games


def plan_by_round(tournament: Tournament) -> dict[int, Seating]:
    """Return the seating of each round that is planned, by the round's number."""
    first_planned = len(tournament.seated) + 1
    return dict(enumerate(tournament.plan, first_planned))


def changed_sheets(before: Mapping[int, Seating], after: Mapping[int, Seating]) -> list[ChangedSheets]:
    """Return the sheets that differ between two plans. The order of the seats counts, since the desk goes by it."""
    changes = []
    for number, seating in after.items():
        earlier_tables = dict(enumerate(before.get(number, ()), 1))
        changed = [table for table, players in enumerate(seating, 1) if earlier_tables.get(table) != players]
        gone = [table for table in earlier_tables if table > len(seating)]
        if changed or gone:
            changes.append(ChangedSheets(number, changed, is_every_table=len(changed) == len(seating), gone=gone))
    return changes
