"""Select the games that a report covers, and make the lists of games, statistics and high scores.

`game.stayed` has the results of the players who did not leave, and `game.when` is the order of play.
`store.release()` lets the store's lock go, so that slow work keeps nobody waiting.
An event is a league or a tournament.
"""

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
from yatzy_cli.core.league.seasons import EVERY_SEASON, Season, ended_seasons, latest_begun, season_called, season_of
from yatzy_cli.core.league.selection import Period, Selection, most_played_rules
from yatzy_cli.core.league.statistics import Statistics, statistics
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.exchange.rule_files import RulesChoice, flags_for, load_rules, true_title
from yatzy_cli.store.transaction import Transaction


class Filter(NamedTuple):
    """Which games a report is to cover, as it was typed. None means no limit."""

    league: str | None = None  # It may also be a tournament's name.
    period: Period = Period()
    player: str | None = None
    rules: RulesChoice = RulesChoice()
    season: str | None = None


class _Narrowed(NamedTuple):
    games: list[Summary]  # These are of the event and the period, whoever played them.
    event: League | Tournament | None
    player: Ref | None


def league_or_tournament(store: Transaction, name: str) -> League | Tournament:
    """Return the league or else the tournament with this name. If there is neither, refuse it as an unknown league."""
    if not store.whole_roster().find_league(name) and store.has_tournaments:
        for tournament in store.tournaments.live():
            if name_key(tournament.name) == name_key(name):
                return tournament
    return store.roster.league(name)


def _narrow(store: Transaction, games: list[Summary], criteria: Filter) -> _Narrowed:
    """Look up the filter's league or tournament and its player, and keep the games of that event and period."""
    event = None if criteria.league is None else league_or_tournament(store, criteria.league)
    player = None if criteria.player is None else store.whole_roster().player(criteria.player).ref
    if isinstance(event, Tournament):
        games = [game for game in games if game.table and game.table.tournament.id == event.id]
    elif event:
        games = [game for game in games if game.league == event.ref]
    return _Narrowed(criteria.period.select(games), event, player)


@reading
def list_games(store: Transaction, criteria: Filter, *, deleted: bool = False) -> list[Summary]:
    """Return the games of the filter's league, period and player. With `deleted`, return the deleted ones instead."""
    games, _event, player = _narrow(store, store.summaries.live(deleted=deleted), criteria)
    if player is None:
        return games
    return [game for game in games if any(result.player == player for result in game.results)]


def _season_meant(league: League | None, label: str | None) -> Season | None:
    """Return the season with this label, or refuse. Return None for no label, or for a word such as "all"."""
    if label is None or name_key(label) in words_for("seasons", EVERY_SEASON):
        return None
    seasons = league.seasons if league else ()
    return season_called(seasons, label, or_all=True)


def season_on(league: League | None, date: datetime.date | None) -> str | None:
    """Return the label of the season that a day is in, or None if it is in none."""
    seasons = league.seasons if league else ()
    season = season_of(seasons, date)
    return season.label if season else None


def default_season(league: League | None) -> str | None:
    """Return the label of the season that is running today, or else of the latest that has begun, or else None."""
    seasons = league.seasons if league else ()
    season = latest_begun(seasons, clock.day_of_play())
    return season.label if season else None


def select(store: Transaction, games: list[Summary], criteria: Filter) -> Selection:
    """Return the finished games that the filter covers, with all that it takes to rank their players.

    They are under one rule set: the one asked for, the league's, or the most played.
    Other players' games stay in even if the filter has a player. That player's games decide what is the most played.
    """
    games, event, player = _narrow(store, games, criteria)
    league = event if isinstance(event, League) else None
    season = _season_meant(league, criteria.season)
    period = criteria.period
    if season:
        period = period.within(season)
        games = period.select(games)
    scales = league.scales() if league else Scales()
    league = league.as_in(season) if league else None  # It has the settings that held in that season.

    finished = [game for game in games if game.finished and game.stayed]
    players_games = finished
    if player:
        players_games = [game for game in finished if any(result.player == player for result in game.stayed)]
    rules = _rules_to_report_on(criteria.rules, event, players_games)
    left_out = [game for game in players_games if game.rules != rules]
    other_rules = most_played_rules(left_out)
    return Selection(
        league=event.name if event else None,
        player=player,
        period=period,
        rules=rules,
        games=[game for game in finished if game.rules == rules],
        left_out=len(left_out),
        guests=Guests(store.roster, league),
        order=league.rank_by if league else DEFAULT_ORDER,
        min_games=league.min_games if league else 0,
        season=season,
        best=league.best if league else 0,
        adjustments=league.adjustments_in(period.has, store.roster) if league else [],
        is_final=_is_whole_ended_season(league, season, period),
        has_seasons=bool(league and league.seasons),
        rules_title=true_title(rules) if rules else "",
        other_rules=flags_for(other_rules) if other_rules else "",
        scales=scales,
    )


def _rules_to_report_on(choice: RulesChoice, event: League | Tournament | None, games: list[Summary]) -> Rules | None:
    """Return the rules that were chosen, or else the event's, or else the most played. With no games, that is None."""
    if choice.is_given:
        events_rules = event.rules if event else None
        return choice.resolve(events_rules)
    if event:
        return event.rules
    return most_played_rules(games)


def _is_whole_ended_season(league: League | None, season: Season | None, period: Period) -> bool:
    if league is None or season is None:
        return False
    has_ended = season.label in ended_seasons(league.seasons, clock.day_of_play())
    return has_ended and period == Period(season.since, season.until)


def selection(store: Transaction, criteria: Filter) -> Selection:
    """Return the games that a report covers, and let the store go, so that the figures keep nobody waiting."""
    games = store.summaries.live()
    store.release()
    return select(store, games, criteria)


@reading
def player_statistics(store: Transaction, player: str, criteria: Filter) -> tuple[Selection, Statistics]:
    """Return the games that the filter covers, and the player's statistics in them. Refuse an unknown player."""
    selected = selection(store, criteria._replace(player=player))
    assert selected.player
    rules = selected.rules or load_rules()
    return selected, statistics(selected.player, selected.games, rules, scales=selected.scales)


@reading
def records(store: Transaction, criteria: Filter) -> tuple[Selection, dict[str, list[Record]]]:
    """Return the games that the filter covers, and their high scores by kind of record."""
    selected = selection(store, criteria)
    return selected, highscores(selected.games, selected.guests)


@reading
def aftermath(store: Transaction, game_id: int) -> Aftermath:
    """Return the records and personal bests that a game set, and how it moved its players in its league's standings.

    A record is its league's, or the club's if it is in none. A game that is not finished has changed nothing.
    """
    games = store.summaries.live()
    store.release()
    game = next((game for game in games if game.id == game_id and game.finished), None)
    if game is None:
        return Aftermath(league=None, feats=[], moves=[])
    earlier = [other for other in games if other.finished and other.rules == game.rules and other.when < game.when]
    league = store.roster.find_league(game.league.name) if game.league else None
    if game.league is None or league is None:
        guests = select(store, games, Filter()).guests
        game_feats = feats([game], earlier, earlier, guests)  # With no league, records are among all earlier games.
        return Aftermath(league=None, feats=game_feats, moves=[])
    season_games = select(store, games, Filter(game.league.name, season=season_on(league, game.date)))
    earlier_in_league = (other for other in earlier if other.league == game.league)
    game_feats = feats([game], earlier_in_league, earlier, season_games.guests)
    return Aftermath(game.league.name, game_feats, moves(game, season_games))
