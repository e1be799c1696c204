"""Gather an evening's results, a league's standings by season, and a player's career.

`game.stayed` has the results of the players who did not leave.
`game.when` is the order of play: the date, which is the earliest possible for an undated game, and then the id.
A feat is a record or a personal best.
"""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, day
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.leagues.nights import tell_of_tables_out
from yatzy_cli.club.leagues.reports import Filter, default_season, season_on, select
from yatzy_cli.club.leagues.seasons import season_lines
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.aftermath import feats
from yatzy_cli.core.league.highscores import Record
from yatzy_cli.core.league.league_table import Standing, league_table
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.seasons import EVERY_SEASON, Season
from yatzy_cli.core.league.selection import Period, Selection
from yatzy_cli.core.league.statistics import Statistics, statistics
from yatzy_cli.core.league.view import event_of
from yatzy_cli.core.league.yearbook import (
    Career,
    Evening,
    EveningInTurn,
    LeagueStandings,
    standings_in_full,
    standings_of,
)
from yatzy_cli.core.names import Ref
from yatzy_cli.exchange.rule_files import true_title
from yatzy_cli.store.transaction import Transaction

_LATEST_GAMES = 10  # A player's page lists so many games.


class _SeasonRow(NamedTuple):
    """A player's row in the standings of one season."""

    league_name: str
    season: Season
    row: Standing


def evening_results(
    store: Transaction, games: list[Summary], name: str | None, date: datetime.date | None = None
) -> Evening | None:
    """Return an evening's results in the named league, or with no name in all the games.

    By default it is the latest day with a finished game. Return None if the day has no finished game.
    """
    league = None if name is None else store.whole_roster().league(name)
    finished = [game for game in _within_league(games, league) if game.finished and game.stayed]
    if date is None:
        date = max((game.date for game in finished if game.date), default=None)
    if date is None:
        return None
    played = select(store, finished, Filter(name, Period(date, date)))
    if not played.games:
        return None

    earlier = [game for game in games if game.finished and _day_of(game) < date and game.rules == played.rules]
    earlier_in_league = _within_league(earlier, league)
    of_the_season = Filter(name, season=season_on(league, date))
    so_far = select(store, [*earlier_in_league, *played.games], of_the_season)
    so_far = so_far._replace(adjustments=[adjustment for adjustment in so_far.adjustments if adjustment.date <= date])
    played = played._replace(best=0, min_games=0, adjustments=())  # These are for a season, not for one evening.
    champions = []
    if so_far.is_final and _is_last_evening(date, so_far.season, finished):
        whole_season = select(store, finished, of_the_season)
        champions = standings_of(whole_season).champions
    return Evening(
        date=date,
        played=played,
        rows=league_table(played),
        feats=feats(played.games, earlier_in_league, earlier, played.guests),
        so_far=so_far,
        table=league_table(so_far),
        champions=champions,
    )


def _within_league(games: list[Summary], league: League | None) -> list[Summary]:
    """Return the league's games, or with no league all the games."""
    if league is None:
        return games
    return [game for game in games if game.league == league.ref]


def _day_of(game: Summary) -> datetime.date:
    """Return the game's date, or for an undated game the earliest date that there is."""
    return game.date or datetime.date.min


def _is_last_evening(date: datetime.date, season: Season | None, games: list[Summary]) -> bool:
    """Tell whether the season has an end, and none of the games was played between this date and that end."""
    if season is None or season.until is None:
        return False
    return not any(game.date and date < game.date <= season.until for game in games)


@reading
def evening(store: Transaction, name: str | None, date: datetime.date | None) -> tuple[Evening, list[GameState]]:
    """Return an evening's results and its games, or refuse. By default it is the latest day with a finished game.

    Games that were drawn for that day and have no result get a warning. With no date, so do those of later days.
    """
    games = store.summaries.live()
    results = evening_results(store, games, name, date)
    if results is None:
        if date:
            cause = _("No game was finished on {date}.", date=day(date))
        else:
            cause = _("There is no finished game with a date here.")
        way_out = remedy("To see the games: {command}", command=Command("games", league=name))
        raise YatzyError("no_games", cause, way_out)
    if name is not None:
        games = [game for game in games if game.league and game.league.name == results.played.league]
    if date:
        tell_of_tables_out(store, [game for game in games if game.date == results.date])
    else:
        tell_of_tables_out(store, [game for game in games if game.date and game.date >= results.date])
    states = [store.game(game.id) for game in results.played.games]
    return results, [state for state in states if state]


def games_in(games: Sequence[Summary], league: League | None) -> list[Summary]:
    """Return the league's games. With no league, they are those that are in no league or tournament."""
    league_id = league.id if league else None
    return [game for game in games if event_of(game) == league_id]


def evening_in_turn(
    store: Transaction, games: Sequence[Summary], league: League | None, date: datetime.date | None = None
) -> EveningInTurn | None:
    """Return the evening on that date, or else the latest one, with the dates of the evenings before and after it.

    No league means the games that are in none. Return None if there is no such evening.
    """
    league_games = sorted(games_in(games, league), key=lambda game: game.when)
    name = league.name if league else None
    results = evening_results(store, league_games, name, date)
    if results is None:
        return None
    days = {game.date for game in league_games if game.date and game.finished and game.stayed}
    return EveningInTurn(
        results,
        [game for game in league_games if game.date == results.date],
        earlier=max((other for other in days if other < results.date), default=None),
        later=min((other for other in days if other > results.date), default=None),
    )


@reading
def evening_page(store: Transaction, name: str, date: datetime.date | None) -> EveningInTurn:
    """Return what the page of a league's evening shows, or refuse. An empty name means the games in no league."""
    games = store.summaries.live()
    store.release()
    league = store.whole_roster().league(name) if name else None
    in_turn = evening_in_turn(store, games, league, date)
    if in_turn is None:
        raise YatzyError("not_found", _("No game was finished on that evening."))
    return in_turn


def standings_of_seasons(
    store: Transaction, games: list[Summary], league: League, labels: Sequence[str | None]
) -> list[LeagueStandings]:
    """Return the standings, with their history, of each of these seasons. None stands for the latest."""
    league_games = _within_league(games, league)
    lines = season_lines(store, league_games, league)
    standings = []
    for label in labels:
        of_the_season = Filter(league.name, season=label or default_season(league))
        selection = select(store, league_games, of_the_season)
        standings.append(standings_in_full(selection, lines))
    return standings


def build_career(
    store: Transaction, games: list[Summary], player: Ref, leagues: Mapping[str, LeagueStandings]
) -> Career:
    """Return what a player's page shows.

    `games` need only be the player's own. `leagues` has each league's standings over all its seasons, by its name.
    """
    return Career(
        player=player.name,
        by_rules=_statistics_by_rules(store, games, player),
        seasons=_seasons_played(player, leagues),
        latest=nlargest(_LATEST_GAMES, games, key=lambda game: game.when),
        records=_records_held(player, leagues),
        titles=_titles_won(player, leagues),
    )


def _statistics_by_rules(store: Transaction, games: list[Summary], player: Ref) -> list[tuple[Selection, Statistics]]:
    """Return the player's finished games and statistics under each rule set, the most played first."""
    name = player.name if store.roster.named(player.name) else None
    selection = select(store, games, Filter(player=name))
    games_by_rules = defaultdict(list)
    for game in games:
        if game.finished and any(result.player == player for result in game.stayed):
            games_by_rules[game.rules].append(game)
    by_rules = []
    for rules, played in sorted(games_by_rules.items(), key=lambda item: len(item[1]), reverse=True):
        under_rules = selection._replace(rules=rules, rules_title=true_title(rules), games=played, left_out=0)
        by_rules.append((under_rules, statistics(player, played, rules, with_club=False)))
    return by_rules


def _seasons_played(player: Ref, leagues: Mapping[str, LeagueStandings]) -> list[tuple[str, str, Standing]]:
    """Return the league's name, the season's label and the player's row for each season, the latest first."""
    seasons = []
    for league_name, standings in leagues.items():
        for line in standings.seasons:
            seasons += [_SeasonRow(league_name, line.season, row) for row in line.rows if row.player == player.name]
    seasons.sort(key=lambda played: (played.season.since, played.league_name), reverse=True)
    return [(played.league_name, played.season.label, played.row) for played in seasons]


def _records_held(player: Ref, leagues: Mapping[str, LeagueStandings]) -> list[tuple[str, str, Record]]:
    """Return the league's name, the kind of record and the record, for each that the player holds or shares."""
    held = []
    for league_name, standings in leagues.items():
        for kind, best_first in (standings.records or {}).items():
            for record in best_first:
                if record.player == player.name and record.value == best_first[0].value:
                    held.append((league_name, kind, record))
    return held


def _titles_won(player: Ref, leagues: Mapping[str, LeagueStandings]) -> list[tuple[str, str]]:
    """Return the league's name and the season's label, for each season that the player is a champion of."""
    titles = []
    for league_name, standings in leagues.items():
        for line in standings.seasons:
            if player.name in line.champions:
                titles.append((league_name, line.season.label))
    return titles


def all_time_standings(
    store: Transaction, games: list[Summary], leagues: Sequence[League]
) -> dict[str, LeagueStandings]:
    """Return each league's standings over all its seasons, by its name."""
    return {league.name: standings_of_seasons(store, games, league, [EVERY_SEASON])[0] for league in leagues}


@reading
def league_page(store: Transaction, name: str, season: str | None) -> LeagueStandings:
    """Return a league's standings, by default in its latest season. An empty name means the games in no league."""
    games = store.summaries.live()
    store.release()
    if not name:
        in_no_league = games_in(games, league=None)
        return standings_in_full(select(store, in_no_league, Filter()))
    league = store.whole_roster().league(name)
    return standings_of_seasons(store, games, league, [season])[0]


@reading
def career(store: Transaction, name: str) -> Career:
    """Return what the page of the player with this name shows. Refuse an unknown name."""
    games = store.summaries.live()
    player = store.whole_roster().player(name).ref
    store.release()
    players_games = [game for game in games if any(result.player == player for result in game.results)]
    played_in = {game.league for game in players_games}
    leagues = [league for league in store.roster.live_leagues() if league.ref in played_in]
    return build_career(store, players_games, player, all_time_standings(store, games, leagues))
