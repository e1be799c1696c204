"""This module holds a club's night: the rounds that have been drawn, and who sits with whom in the next.

A draw seats the players of a league at tables for one round, with a game for each table.
A table is "out" until its game is finished.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from random import Random
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, day, listed
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import Conflict
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.names import Ref
from yatzy_cli.core.seating.night import at_tables, mix_tables
from yatzy_cli.core.seating.plans import share_first_throws, table_sizes

TABLE_SIZE = 4


class DrawnRound(NamedTuple):
    """The games of one draw that are still in its league, on its date."""

    league: Ref
    date: datetime.date
    number: int
    draw: str  # This is the draw's id.
    tables: dict[int, Summary]  # Each game is under its table's number.

    @property
    def out(self) -> list[int]:
        """Return the numbers of the tables whose games are not finished."""
        return [number for number, game in self.tables.items() if not game.finished]

    @property
    def players(self) -> list[Ref]:
        """Return those who have not left their game, each once, in the order of the tables."""
        players = [result.player for game in self.tables.values() for result in game.stayed]
        return list(dict.fromkeys(players))

    @property
    def has_scores(self) -> bool:
        return any(result.total for game in self.tables.values() for result in game.results)

    @property
    def first_game(self) -> int:
        return min(game.id for game in self.tables.values())


class Night(NamedTuple):
    """Where a league stands tonight."""

    league: str
    rounds: list[DrawnRound]
    unfinished: list[DrawnRound]  # These rounds of other days still have tables out.
    members: list[str]
    expected: set[str]  # These came last time.

    @property
    def can_draw(self) -> bool:
        return not any(drawn.out for drawn in self.rounds)


def drawn_rounds(games: Iterable[Summary]) -> list[DrawnRound]:
    """Return the games' drawn rounds, in the order that they were played."""
    tables_by_round: dict[tuple[Ref, datetime.date, int, str], dict[int, Summary]] = defaultdict(dict)
    for game in games:
        if game.drawn and game.league and game.date and not game.deleted:
            tables = tables_by_round[game.league, game.date, game.drawn.round, game.drawn.draw]
            tables[game.drawn.number] = game
    rounds = []
    for (league, date, number, draw), tables in tables_by_round.items():
        tables_in_order = dict(sorted(tables.items()))
        rounds.append(DrawnRound(league, date, number, draw, tables_in_order))
    return sorted(rounds, key=lambda drawn: (drawn.date, drawn.number, bool(drawn.out), drawn.first_game))


def latest_round(rounds: Sequence[DrawnRound]) -> DrawnRound | None:
    """Return the round that was drawn last if it has tables out, and else the last of `rounds`.

    The two can differ, as when an old night is being entered. With no rounds, return None.
    """
    if not rounds:
        return None
    drawn_last = max(rounds, key=lambda drawn: drawn.first_game)
    return drawn_last if drawn_last.out else rounds[-1]


def even_tables(players: int, size: int) -> list[int]:
    """Return the tables' sizes. At tables of two, an odd one out makes a three."""
    if players < 2:
        raise YatzyError("seated_alone", _("A draw takes at least two players."))
    if size == 2 and players % 2 == 1:
        tables_of_two = (players - 3) // 2
        return [3] + [2] * tables_of_two
    return table_sizes(players, size)


def seat_players(
    players: Sequence[Ref], sizes: Sequence[int], earlier: Sequence[Summary], random: Random, *, in_order: bool
) -> list[list[Ref]]:
    """Return the players at tables of these sizes, each table with its starter first.

    `in_order` fills the tables as the players come. Otherwise they are mixed, so that those who met or sat at a
    small table in the `earlier` games do so again as little as can be. The first throws are shared out either way.
    """
    past = _count_past(players, earlier)
    if in_order:
        tables = at_tables(range(len(players)), sizes)
    else:
        tables = mix_tables(sizes, past.meetings, past.short_tables, random)
    share_first_throws([tables], past.starts)
    return [[players[number] for number in table] for table in tables]


class _PastCounts(NamedTuple):
    """What the players have had in earlier games. Each player goes by their index in the list of players."""

    meetings: list[Counter[int]]  # This is how often each has met each other one.
    short_tables: Counter[int]  # This is how often each sat at a table that was smaller than the round's largest.
    starts: Counter[int]  # This is how often each had the first throw.


def _count_past(players: Sequence[Ref], earlier: Sequence[Summary]) -> _PastCounts:
    numbers = {player: number for number, player in enumerate(players)}
    largest_table: dict[object, int] = defaultdict(int)
    for game in earlier:
        round_key = _round_key(game)
        largest_table[round_key] = max(largest_table[round_key], len(game.stayed))
    past = _PastCounts(meetings=[Counter() for _player in players], short_tables=Counter(), starts=Counter())
    for game in earlier:
        present = [numbers[result.player] for result in game.stayed if result.player in numbers]
        for player, opponent in permutations(present, 2):
            past.meetings[player][opponent] += 1
        if len(game.stayed) < largest_table[_round_key(game)]:
            past.short_tables.update(present)
        if game.results and (starter := game.results[0].player) in numbers:
            past.starts[numbers[starter]] += 1
    return past


def _round_key(game: Summary) -> object:
    """Return what the games of one round have in common: their draw, or their date if they were not drawn."""
    return game.drawn.draw if game.drawn else game.date


def drawn_twice(
    club: Roster, games: Iterable[Summary], ours: Iterable[Summary], theirs: Iterable[Summary]
) -> Iterator[Conflict]:
    """Yield a conflict for each round that both stores have drawn. Both draws stand, as both may be played.

    `games` are those of the combined store, and `ours` and `theirs` are those that each store had before.
    """
    our_draws = {game.drawn.draw for game in ours if game.drawn}
    their_draws = {game.drawn.draw for game in theirs if game.drawn}
    drawn_games = (game._replace(league=club.league_of(game.league)) for game in games if game.drawn)
    draws_by_round = defaultdict(list)
    for drawn in drawn_rounds(drawn_games):
        draws_by_round[drawn.league.name, drawn.date, drawn.number].append(drawn)
    for (league, date, number), rounds in draws_by_round.items():
        draws = {drawn.draw for drawn in rounds}
        new_to_us = draws - our_draws
        new_to_them = draws - their_draws
        if new_to_us and new_to_them:
            game_ids = sorted(game.id for drawn in rounds for game in drawn.tables.values())
            cause = _(
                "Round {round} of {league} on {date} was drawn in both stores. All its tables are kept: game {games}.",
                round=number,
                league=league,
                date=day(date),
                games=listed(game_ids, most=30),
            )
            undo = Command("draw", league, undo=True, date=date)
            way_out = remedy("To cancel a draw that has no scores: {command}", command=undo)
            yield Conflict("drawn_twice", paragraph(cause, way_out))
