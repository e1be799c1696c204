"""Lists of games, statistics and high scores."""

import datetime
from typing import NamedTuple

from yatzy_cli.base.vocabulary import words_for
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.aftermath import Aftermath, feats, moves
from yatzy_cli.core.league.highscores import Record, highscores
from yatzy_cli.core.league.roster import DEFAULT_ORDER, League
from yatzy_cli.core.league.seasons import EVERY_SEASON, ended_seasons, season_called, season_of
from yatzy_cli.core.league.selection import Period, Selection
from yatzy_cli.core.league.statistics import Statistics, statistics
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.exchange.rule_files import RulesChoice, load_rules
from yatzy_cli.store.transaction import Transaction


class Filter(NamedTuple):
    league: str | None = None
    period: Period = Period()
    player: str | None = None
    rules: RulesChoice = RulesChoice()
    season: str | None = None


def league_or_tournament(store: Transaction, name: str) -> League | Tournament:
    if not store.whole_roster().find_league(name) and store.has_tournaments:
        for tournament in store.tournaments.live():
            if name_key(tournament.name) == name_key(name):
                return tournament
    return store.roster.league(name)


def _narrowed(
    store: Transaction, games: list[Summary], wanted: Filter
) -> tuple[list[Summary], League | Tournament | None, Ref | None]:
    scope = None if wanted.league is None else league_or_tournament(store, wanted.league)
    player = None if wanted.player is None else store.whole_roster().player(wanted.player).ref
    if isinstance(scope, Tournament):
        games = [game for game in games if game.table and game.table.tournament.id == scope.id]
    elif scope:
        games = [game for game in games if game.league == scope.ref]
    return wanted.period.select(games), scope, player


@reading
def list_games(store: Transaction, wanted: Filter, *, deleted: bool = False) -> list[Summary]:
    games, _league, player = _narrowed(store, store.summaries.live(deleted=deleted), wanted)
    return [game for game in games if player is None or any(result.player == player for result in game.results)]


def _words_for_every_season() -> list[str]:
    return words_for("seasons", EVERY_SEASON)


def season_on(league: League | None, date: datetime.date | None) -> str | None:
    """The label of the season that a day is in; with no day, of the latest."""
    season = season_of(league.seasons if league else (), date)
    return season.label if season else None


def select(store: Transaction, games: list[Summary], wanted: Filter) -> Selection:
    """The finished games under one rule set: the one asked for, the league's, or that of the latest game."""
    games, scope, player = _narrowed(store, games, wanted)
    league = scope if isinstance(scope, League) else None
    season, period = None, wanted.period
    if wanted.season is not None and name_key(wanted.season) not in _words_for_every_season():
        season = season_called(league.seasons if league else (), wanted.season, or_all=True)
        games = (period := period.within(season)).select(games)
    league = league.as_in(season) if league else None
    ended = ended_seasons(league.seasons, datetime.date.today()) if league else []
    adjustments = (each for each in league.adjustments if period.has(each.date)) if league else ()
    finished = [game for game in games if game.finished and game.stayed]
    own = [game for game in finished if any(result.player == player for result in game.stayed)] if player else finished
    latest = max(own, key=lambda game: game.when, default=None)
    usual = scope.rules if scope else latest and latest.rules
    rules = wanted.rules.resolve() if wanted.rules.is_given else usual
    return Selection(
        scope and scope.name,
        player,
        period,
        rules,
        [game for game in finished if game.rules == rules],
        sum(game.rules != rules for game in own),
        store.roster.guests(league),
        league.rank_by if league else DEFAULT_ORDER,
        league.min_games if league else 0,
        season,
        league.best if league else 0,
        [each.for_player(store.roster.identify(each.player)) for each in adjustments],
        bool(season and season.label in ended and period == (season.since, season.until)),
        bool(league and league.seasons),
    )


def selection(store: Transaction, wanted: Filter) -> Selection:
    """The figures are then worked out without keeping a table waiting."""
    games = store.summaries.live()
    store.release()
    return select(store, games, wanted)


@reading
def player_statistics(store: Transaction, player: str, wanted: Filter) -> tuple[Selection, Statistics]:
    chosen = selection(store, wanted._replace(player=player))
    assert chosen.player
    return chosen, statistics(chosen.player, chosen.games, chosen.rules or load_rules())


@reading
def records(store: Transaction, wanted: Filter) -> tuple[Selection, dict[str, list[Record]]]:
    chosen = selection(store, wanted)
    return chosen, highscores(chosen.games, chosen.guests)


@reading
def aftermath(store: Transaction, game_id: int) -> Aftermath:
    """Of a finished game. A record is its league's, or the club's if it is in none."""
    games = store.summaries.live()
    store.release()
    game = next((game for game in games if game.id == game_id and game.finished), None)
    if game is None:
        return Aftermath(None, [], [])
    league = game.league.name if game.league and store.roster.find_league(game.league.name) else None
    earlier = [other for other in games if other.finished and other.rules == game.rules and other.when < game.when]
    season = season_on(store.roster.find_league(league), game.date) if league and game.date else None
    chosen = select(store, games, Filter(league, season=season))
    own = (other for other in earlier if league is None or other.league == game.league)
    return Aftermath(league, feats([game], own, earlier, chosen.guests), moves(game, chosen) if league else [])
