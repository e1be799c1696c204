"""Lists of games, statistics and high scores."""

import datetime
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.base.vocabulary import words_for
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.aftermath import Aftermath, feats, moves
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.league.highscores import Record, highscores
from yatzy_cli.core.league.roster import DEFAULT_ORDER, League
from yatzy_cli.core.league.scales import Scales
from yatzy_cli.core.league.seasons import EVERY_SEASON, ended_seasons, latest_begun, season_called, season_of
from yatzy_cli.core.league.selection import Period, Selection, most_played_rules
from yatzy_cli.core.league.statistics import Statistics, statistics
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.exchange.rule_files import RulesChoice, flags_for, load_rules, true_title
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
    """Return the label of the season that a day is in."""
    season = season_of(league.seasons if league else (), date)
    return season.label if season else None


def default_season(league: League | None) -> str | None:
    """Return the label of the season that is running today, or else of the latest that has begun."""
    season = latest_begun(league.seasons if league else (), clock.day_of_play())
    return season.label if season else None


def select(store: Transaction, games: list[Summary], wanted: Filter) -> Selection:
    """Return the finished games under one rule set: the one asked for, the league's, or the most played."""
    games, scope, player = _narrowed(store, games, wanted)
    league = scope if isinstance(scope, League) else None
    season = None
    period = wanted.period
    if wanted.season is not None and name_key(wanted.season) not in _words_for_every_season():
        season = season_called(league.seasons if league else (), wanted.season, or_all=True)
        period = period.within(season)
        games = period.select(games)
    scales = league.scales() if league else Scales()
    league = league.as_in(season) if league else None
    ended = ended_seasons(league.seasons, clock.day_of_play()) if league else []
    finished = [game for game in games if game.finished and game.stayed]
    own = [game for game in finished if any(result.player == player for result in game.stayed)] if player else finished
    if wanted.rules.is_given:
        rules: Rules | None = wanted.rules.resolve(scope and scope.rules)
    else:
        rules = scope.rules if scope else most_played_rules(own)
    others = [game for game in own if game.rules != rules]
    other_rules = most_played_rules(others)
    return Selection(
        league=scope and scope.name,
        player=player,
        period=period,
        rules=rules,
        games=[game for game in finished if game.rules == rules],
        left_out=len(others),
        guests=Guests(store.roster, league),
        order=league.rank_by if league else DEFAULT_ORDER,
        min_games=league.min_games if league else 0,
        season=season,
        best=league.best if league else 0,
        adjustments=league.adjustments_in(period.has, store.roster) if league else [],
        is_final=bool(season and season.label in ended and period == (season.since, season.until)),
        has_seasons=bool(league and league.seasons),
        rules_title=true_title(rules) if rules else "",
        other_rules=flags_for(other_rules) if other_rules else "",
        scales=scales,
    )


def selection(store: Transaction, wanted: Filter) -> Selection:
    """Return the games that a report covers, and let the store go, so that the figures keep no table waiting."""
    games = store.summaries.live()
    store.release()
    return select(store, games, wanted)


@reading
def player_statistics(store: Transaction, player: str, wanted: Filter) -> tuple[Selection, Statistics]:
    chosen = selection(store, wanted._replace(player=player))
    assert chosen.player
    return chosen, statistics(chosen.player, chosen.games, chosen.rules or load_rules(), scales=chosen.scales)


@reading
def records(store: Transaction, wanted: Filter) -> tuple[Selection, dict[str, list[Record]]]:
    chosen = selection(store, wanted)
    return chosen, highscores(chosen.games, chosen.guests)


@reading
def aftermath(store: Transaction, game_id: int) -> Aftermath:
    """Return what a finished game has changed. A record is its league's, or the club's if it is in none."""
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
