"""An evening, and what the pages about leagues and players rest on."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import nlargest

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
from yatzy_cli.core.league.league_table import league_table
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.seasons import EVERY_SEASON
from yatzy_cli.core.league.selection import Period
from yatzy_cli.core.league.statistics import statistics
from yatzy_cli.core.league.view import event_of
from yatzy_cli.core.league.yearbook import Career, Evening, EveningInTurn, LeagueStandings, standings_of, with_history
from yatzy_cli.core.names import Ref
from yatzy_cli.exchange.rule_files import true_title
from yatzy_cli.store.transaction import Transaction

_LATEST_GAMES = 10


def evening_of(
    store: Transaction, games: list[Summary], name: str | None, date: datetime.date | None = None
) -> Evening | None:
    """Return an evening's results, by default those of the latest day with a finished game."""
    league = None if name is None else store.whole_roster().league(name)
    own = [game for game in games if game.finished and game.stayed and (league is None or game.league == league.ref)]
    date = date or max((game.date for game in own if game.date), default=None)
    if date is None or not (played := select(store, own, Filter(name, Period(date, date)))).games:
        return None
    earlier = [game for game in games if game.finished and game.when[0] < date and game.rules == played.rules]
    in_the_league = [game for game in earlier if league is None or game.league == league.ref]
    so_far = select(store, [*in_the_league, *played.games], Filter(name, season=season_on(league, date)))
    so_far = so_far._replace(adjustments=[adjustment for adjustment in so_far.adjustments if adjustment.date <= date])
    played = played._replace(best=0, min_games=0, adjustments=())
    found = feats(played.games, in_the_league, earlier, played.guests)
    table = league_table(so_far)
    last_day = so_far.season and so_far.season.until
    is_last = last_day and not any(game.date and date < game.date <= last_day for game in own)
    whole = select(store, own, Filter(name, season=season_on(league, date))) if is_last and so_far.is_final else None
    return Evening(
        date, played, league_table(played), found, so_far, table, standings_of(whole).champions if whole else []
    )


@reading
def evening(store: Transaction, name: str | None, date: datetime.date | None) -> tuple[Evening, list[GameState]]:
    games = store.summaries.live()
    if (found := evening_of(store, games, name, date)) is None:
        cause = (
            _("No game was finished on {date}.", date=day(date))
            if date
            else _("There is no finished game with a date here.")
        )
        raise YatzyError(
            "no_games", cause, remedy("To see the games: {command}", command=Command("games", league=name))
        )
    own = (game for game in games if name is None or (game.league and game.league.name == found.played.league))
    tell_of_tables_out(
        store, (game for game in own if game.date == found.date or (not date and game.when[0] > found.date))
    )
    return found, [state for game in found.played.games if (state := store.game(game.id))]


def games_in(games: Sequence[Summary], league: League | None) -> list[Summary]:
    """Return the league's games. With no league, they are those that are in no league or tournament."""
    league_id = league.id if league else None
    return [game for game in games if event_of(game) == league_id]


def evening_in_turn(
    store: Transaction, games: Sequence[Summary], league: League | None, date: datetime.date | None = None
) -> EveningInTurn | None:
    """Return the evening on that date, or else the latest one."""
    own = sorted(games_in(games, league), key=lambda game: game.when)
    found = evening_of(store, own, league.name if league else None, date)
    if found is None:
        return None
    days = {game.date for game in own if game.date and game.finished and game.stayed}
    return EveningInTurn(
        found,
        [game for game in own if game.date == found.date],
        earlier=max((other for other in days if other < found.date), default=None),
        later=min((other for other in days if other > found.date), default=None),
    )


@reading
def evening_page(store: Transaction, name: str, date: datetime.date | None) -> EveningInTurn:
    games = store.summaries.live()
    store.release()
    found = evening_in_turn(store, games, store.whole_roster().league(name) if name else None, date)
    if found is None:
        raise YatzyError("not_found", _("No game was finished on that evening."))
    return found


def league_pages(
    store: Transaction, games: list[Summary], league: League, labels: Sequence[str | None]
) -> list[LeagueStandings]:
    """Return the standings of each of these seasons. None stands for the latest."""
    own = [game for game in games if game.league == league.ref]
    lines = season_lines(store, own, league)
    return [
        with_history(select(store, own, Filter(league.name, season=label or default_season(league))), lines)
        for label in labels
    ]


def career_of(store: Transaction, games: list[Summary], player: Ref, leagues: Mapping[str, LeagueStandings]) -> Career:
    """`games` need only be the player's own. `leagues` have every season's games."""
    known = store.roster.named(player.name)
    chosen = select(store, games, Filter(player=player.name if known else None))
    records = [
        (name, kind, record)
        for name, book in leagues.items()
        for kind, found in (book.records or {}).items()
        for record in found
        if record.player == player.name and record.value == found[0].value
    ]
    titles = [
        (name, line.season.label)
        for name, book in leagues.items()
        for line in book.seasons
        if player.name in line.champions
    ]
    seasons = [
        (line.season.since, name, line.season.label, row)
        for name, book in leagues.items()
        for line in book.seasons
        for row in line.rows
        if row.player == player.name
    ]
    by_rules = defaultdict(list)
    for game in games:
        if game.finished and any(result.player == player for result in game.stayed):
            by_rules[game.rules].append(game)
    careers = [
        (
            chosen._replace(rules=rules, rules_title=true_title(rules), games=own, left_out=0),
            statistics(player, own, rules, with_club=False),
        )
        for rules, own in sorted(by_rules.items(), key=lambda entry: -len(entry[1]))
    ]
    rows = [entry[1:] for entry in sorted(seasons, key=lambda entry: entry[:2], reverse=True)]
    return Career(
        player.name, careers, rows, nlargest(_LATEST_GAMES, games, key=lambda game: game.when), records, titles
    )


def all_time(store: Transaction, games: list[Summary], leagues: Sequence[League]) -> dict[str, LeagueStandings]:
    return {league.name: league_pages(store, games, league, [EVERY_SEASON])[0] for league in leagues}


@reading
def league_page(store: Transaction, name: str, season: str | None) -> LeagueStandings:
    """Return a league's standings. An empty name means the games in no league."""
    games = store.summaries.live()
    store.release()
    if not name:
        return with_history(select(store, games_in(games, None), Filter()))
    return league_pages(store, games, store.whole_roster().league(name), [season])[0]


@reading
def career(store: Transaction, name: str) -> Career:
    games = store.summaries.live()
    player = store.whole_roster().player(name).ref
    store.release()
    own = [game for game in games if any(result.player == player for result in game.results)]
    played_in = {game.league for game in own}
    leagues = [league for league in store.roster.live_leagues() if league.ref in played_in]
    return career_of(store, own, player, all_time(store, games, leagues))
