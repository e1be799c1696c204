"""One player's figures, beside the club's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from yatzy_cli.core.game.summary import FullCard, Result, Summary
from yatzy_cli.core.league.league_table import Standing, tally
from yatzy_cli.core.league.scales import BY_SHARE, Scales
from yatzy_cli.core.names import Ref, sort_key
from yatzy_cli.core.rules.ruleset import Rules

FORM_GAMES = 12


class FieldFigures(NamedTuple):
    average: float
    strike_rate: float


class BoxFigures(NamedTuple):
    """What only games with boxes can tell."""

    cards: int
    games: int
    bonus_rate: float
    yatzys_per_game: float
    fields: dict[str, FieldFigures]


class Rivalry(NamedTuple):
    opponent: str
    games: int
    won: int
    tied: int
    lost: int


class Statistics(NamedTuple):
    standing: Standing
    games_with_columns: int
    average_column: float | None
    form: list[int]  # These are the latest totals, oldest first.
    boxes: BoxFigures | None
    club: BoxFigures | None
    rivalries: list[Rivalry]


def _cards(rules: Rules, game: Summary, results: Iterable[Result]) -> list[FullCard]:
    """Return the full cards with their boxes in the order of `rules`, which a game's own rules need not have."""
    cards = [result.boxes for result in results if result.boxes]
    if game.rules.fields == rules.fields:
        return cards
    places = rules.places_in(game.rules)
    return [tuple(tuple(column[at] for at in places) for column in card) for card in cards]


def box_figures(rules: Rules, games: Iterable[tuple[Summary, Sequence[Result]]]) -> BoxFigures | None:
    cards = [_cards(rules, game, results) for game, results in games]
    columns = [column for game in cards for card in game for column in card]
    if not columns:
        return None
    count = len(columns) // rules.columns
    by_field = dict(zip(rules.index, zip(*columns, strict=True), strict=True))
    return BoxFigures(
        count,
        sum(map(bool, cards)),
        fmean(rules.bonus.is_won(sum(column[: len(rules.groundplay)])) for column in columns),
        sum(len(columns) - by_field[field.id].count(0) for field in rules.fields if rules.is_yatzy(field)) / count,
        {field: FieldFigures(fmean(points), points.count(0) / len(points)) for field, points in by_field.items()},
    )


def statistics(
    player: Ref, games: Sequence[Summary], rules: Rules, *, with_club: bool = True, scales: Scales = BY_SHARE
) -> Statistics:
    """The games are the club's finished ones, all under these rules."""
    played = [
        (game, result)
        for game in sorted(games, key=lambda g: g.when)
        for result in game.stayed
        if result.player == player
    ]
    meetings: dict[str, list[int]] = defaultdict(list)
    for game, own in played:
        for other in game.stayed:
            if other.player != player:
                meetings[other.player.name].append((own.total > other.total) - (own.total < other.total))
    rivalries = [
        Rivalry(name, len(signs), signs.count(1), signs.count(0), signs.count(-1)) for name, signs in meetings.items()
    ]
    columns = [total for _game, result in played for total in result.columns]
    return Statistics(
        tally((game for game, _result in played), scales=scales)[player].standing(player.name),
        len(columns) // rules.columns,
        fmean(columns) if columns else None,
        [result.total for _game, result in played[-FORM_GAMES:]],
        box_figures(rules, ((game, [result]) for game, result in played)),
        box_figures(rules, ((game, game.stayed) for game in games)) if with_club else None,
        sorted(rivalries, key=lambda rivalry: (-rivalry.games, sort_key(rivalry.opponent))),
    )
