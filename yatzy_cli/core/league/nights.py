"""A club's night: the rounds that are drawn, and who sits with whom in the next."""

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
from yatzy_cli.core.seating.night import at_tables, mixed
from yatzy_cli.core.seating.plans import share_first_throws, table_sizes

TABLE_SIZE = 4


class DrawnRound(NamedTuple):
    """The games of one draw that are still in its league, on its date."""

    league: Ref
    date: datetime.date
    number: int
    draw: str
    tables: dict[int, Summary]

    @property
    def out(self) -> list[int]:
        return [number for number, game in self.tables.items() if not game.finished]

    @property
    def players(self) -> list[Ref]:
        return list(dict.fromkeys(result.player for game in self.tables.values() for result in game.stayed))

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
    found: dict[tuple[Ref, datetime.date, int, str], dict[int, Summary]] = defaultdict(dict)
    for game in games:
        if game.drawn and game.league and game.date and not game.deleted:
            found[game.league, game.date, game.drawn.round, game.drawn.draw][game.drawn.number] = game
    rounds = (DrawnRound(*key, dict(sorted(tables.items()))) for key, tables in found.items())
    return sorted(rounds, key=lambda drawn: (drawn.date, drawn.number, bool(drawn.out), drawn.first_game))


def latest_round(rounds: Sequence[DrawnRound]) -> DrawnRound | None:
    """Return the latest round, or the one drawn last if it is being played, as when an old night is entered."""
    newest = max(rounds, key=lambda drawn: drawn.first_game, default=None)
    return newest if newest is None or newest.out else rounds[-1]


def even_tables(players: int, size: int) -> list[int]:
    """Return the tables' sizes. At tables of two, an odd one out makes a three."""
    if players < 2:
        raise YatzyError("seated_alone", _("A draw takes at least two players."))
    return [3, *[2] * (players // 2 - 1)] if size == 2 and players % 2 else table_sizes(players, size)


def seated(
    players: Sequence[Ref], sizes: Sequence[int], earlier: Sequence[Summary], random: Random, *, in_order: bool
) -> list[list[Ref]]:
    """Return each table with its starter first.

    `in_order` fills the tables as the players come, and else they are mixed.
    """
    numbers = {player: number for number, player in enumerate(players)}
    met = [Counter[int]() for _player in players]
    shorts = Counter[int]()
    starts = Counter[int]()
    largest: dict[object, int] = defaultdict(int)
    for game in earlier:
        largest[_together(game)] = max(largest[_together(game)], len(game.stayed))
    for game in earlier:
        present = [numbers[result.player] for result in game.stayed if result.player in numbers]
        for one, other in permutations(present, 2):
            met[one][other] += 1
        shorts.update(present if len(game.stayed) < largest[_together(game)] else ())
        starts.update(numbers[result.player] for result in game.results[:1] if result.player in numbers)
    tables = at_tables(range(len(players)), sizes) if in_order else mixed(sizes, met, shorts, random)
    share_first_throws([tables], starts)
    return [[players[number] for number in table] for table in tables]


def _together(game: Summary) -> object:
    return game.drawn.draw if game.drawn else game.date


def drawn_twice(
    club: Roster, games: Iterable[Summary], ours: Iterable[Summary], theirs: Iterable[Summary]
) -> Iterator[Conflict]:
    """Yield a conflict for each round that both stores have drawn. Both draws stand, as both may be played."""
    our_draws, their_draws = ({game.drawn.draw for game in side if game.drawn} for side in (ours, theirs))
    nights = defaultdict(list)
    for drawn in drawn_rounds(game._replace(league=club.league_of(game.league)) for game in games if game.drawn):
        nights[drawn.league.name, drawn.date, drawn.number].append(drawn)
    for (league, date, number), rounds in nights.items():
        draws = {drawn.draw for drawn in rounds}
        if draws - our_draws and draws - their_draws:
            cause = _(
                "Round {round} of {league} on {date} was drawn in both stores. All its tables are kept: game {games}.",
                round=number,
                league=league,
                date=day(date),
                games=listed(sorted(game.id for drawn in rounds for game in drawn.tables.values()), 30),
            )
            undo = Command("draw", league, undo=True, date=date)
            way_out = remedy("To cancel a draw that has no scores: {command}", command=undo)
            yield Conflict("drawn_twice", paragraph(cause, way_out))
