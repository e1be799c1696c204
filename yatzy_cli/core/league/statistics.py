"""This module works out one player's figures, beside the club's.

A card is a player's columns in one game, and a column has a box of points for each field. A box with 0 is a strike.
The groundplay is the upper section of a column, which earns the bonus.
"""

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


def _full_cards(rules: Rules, game: Summary, results: Iterable[Result]) -> list[FullCard]:
    """Return the full cards with their boxes in the order of `rules`, which a game's own rules need not have."""
    cards = [result.boxes for result in results if result.boxes]
    if game.rules.fields == rules.fields:
        return cards
    rows = rules.places_in(game.rules)

    def reordered(column: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(column[row] for row in rows)

    return [tuple(reordered(column) for column in card) for card in cards]


def box_figures(rules: Rules, games: Iterable[tuple[Summary, Sequence[Result]]]) -> BoxFigures | None:
    """Return the figures of these results, which come with their games, or None if none of them has a full card."""
    columns: list[tuple[int, ...]] = []
    games_with_cards = 0
    for game, results in games:
        cards = _full_cards(rules, game, results)
        if cards:
            games_with_cards += 1
        for card in cards:
            columns += card
    if not columns:
        return None
    card_count = len(columns) // rules.columns
    rows = zip(*columns, strict=True)
    points_by_field = dict(zip(rules.index, rows, strict=True))
    groundplay_sums = (sum(column[: len(rules.groundplay)]) for column in columns)
    bonus_rate = fmean(rules.bonus.is_won(groundplay_sum) for groundplay_sum in groundplay_sums)
    strikes = {field_id: points.count(0) for field_id, points in points_by_field.items()}
    yatzys = sum(len(columns) - strikes[field.id] for field in rules.fields if rules.is_yatzy(field))
    fields = {
        field_id: FieldFigures(average=fmean(points), strike_rate=strikes[field_id] / len(points))
        for field_id, points in points_by_field.items()
    }
    return BoxFigures(card_count, games_with_cards, bonus_rate, yatzys / card_count, fields)


def statistics(
    player: Ref, games: Sequence[Summary], rules: Rules, *, with_club: bool = True, scales: Scales = BY_SHARE
) -> Statistics:
    """Return the player's figures. `games` are all the club's finished games under these rules.

    Without `with_club`, the club's figures are not worked out, and are None. `scales` says what the games pay.
    """
    played = []
    for game in sorted(games, key=lambda game: game.when):
        for result in game.stayed:
            if result.player == player:
                played.append((game, result))
    tallies = tally((game for game, _result in played), scales=scales)
    columns = [total for _game, result in played for total in result.columns]
    player_boxes = box_figures(rules, ((game, [result]) for game, result in played))
    club_boxes = None
    if with_club:
        club_boxes = box_figures(rules, ((game, game.stayed) for game in games))
    return Statistics(
        standing=tallies[player].standing(player.name),
        games_with_columns=len(columns) // rules.columns,
        average_column=fmean(columns) if columns else None,
        form=[result.total for _game, result in played[-FORM_GAMES:]],
        boxes=player_boxes,
        club=club_boxes,
        rivalries=_rivalries(played),
    )


def _rivalries(played: Iterable[tuple[Summary, Result]]) -> list[Rivalry]:
    """Return how one player's results compare with each opponent's totals, the opponent met most often first."""
    leads_by_opponent: dict[str, list[int]] = defaultdict(list)
    for game, result in played:
        for other in game.stayed:
            if other.player != result.player:
                leads_by_opponent[other.player.name].append(result.total - other.total)
    rivalries = []
    for opponent, leads in leads_by_opponent.items():
        won = sum(lead > 0 for lead in leads)
        tied = leads.count(0)
        rivalries.append(Rivalry(opponent, len(leads), won, tied, lost=len(leads) - won - tied))
    return sorted(rivalries, key=lambda rivalry: (-rivalry.games, sort_key(rivalry.opponent)))
