"""Choosing the games that a list, a table or a statistic is about."""

from typing import NamedTuple

from yatzy_cli.core.game.summary import Period, Selection, Summary
from yatzy_cli.core.league.roster import DEFAULT_ORDER, League
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.summaries import live_games
from yatzy_cli.store.transaction import Store, Transaction


class Filter(NamedTuple):
    league: str | None = None
    period: Period = Period()
    player: str | None = None
    rules: Rules | None = None


def _narrowed(
    ledger: Transaction, games: list[Summary], wanted: Filter
) -> tuple[list[Summary], League | None, Ref | None]:
    league = None if wanted.league is None else ledger.whole_roster().league(wanted.league)
    player = None if wanted.player is None else ledger.whole_roster().player(wanted.player).ref
    if league:
        games = [game for game in games if game.league == league.ref]
    return wanted.period.select(games), league, player


def list_games(store: Store, wanted: Filter, *, deleted: bool = False) -> list[Summary]:
    with store.open() as ledger:
        games, _league, player = _narrowed(ledger, live_games(ledger, deleted=deleted), wanted)
    return [game for game in games if player is None or any(result.player == player for result in game.results)]


def select(ledger: Transaction, games: list[Summary], wanted: Filter) -> Selection:
    """The finished games under one rule set: the one asked for, the league's, or that of the latest game."""
    games, league, player = _narrowed(ledger, games, wanted)
    finished = [game for game in games if game.finished and game.stayed]
    own = [game for game in finished if any(result.player == player for result in game.stayed)] if player else finished
    latest = max(own, key=lambda game: game.when, default=None)
    rules = wanted.rules or (league.rules if league else latest and latest.rules)
    return Selection(
        league and league.name,
        player,
        wanted.period,
        rules,
        [game for game in finished if game.rules == rules],
        sum(game.rules != rules for game in own),
        ledger.roster.guests(league),
        league.rank_by if league else DEFAULT_ORDER,
        league.min_games if league else 0,
    )


def selection(store: Store, wanted: Filter) -> Selection:
    with store.open() as ledger:
        return select(ledger, live_games(ledger), wanted)
