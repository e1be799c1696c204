"""Start and end seasons, set how they are counted, give their prizes, and adjust a player's points.

A season's label is its name, such as "2026". A `SeasonLine` has a season's number of games, standings and champions.
A table of a club night is "out" while it has no result.
`store.doubt` notes a question for the user, and returns at once. Nothing is saved until the use case is run again
with the answer.
"""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.base.doubts import Doubt
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Remedy, remedy
from yatzy_cli.base.vocabulary import words_for
from yatzy_cli.club.leagues.ended_seasons import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import find_or_create_league, league_name_meant
from yatzy_cli.club.leagues.nights import describe_tables_out, tell_of_tables_out
from yatzy_cli.club.leagues.reports import Filter, season_on, select
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.league.league_table import league_table
from yatzy_cli.core.league.nights import drawn_rounds
from yatzy_cli.core.league.prizes import SeasonPrize, season_prizes
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.seasons import (
    EVERY_SEASON,
    Adjustment,
    Counting,
    Season,
    as_they_run,
    closed_seasons,
    ended_seasons,
    first_free_day,
    parse_points,
    season_called,
    season_of,
)
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.yearbook import SeasonLine, standings_of
from yatzy_cli.core.names import MAX_REMARK, clean_name, name_key
from yatzy_cli.exchange.rule_files import load_rules
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction


def season_lines(store: Transaction, games: list[Summary], league: League) -> list[SeasonLine]:
    """Return a line for each of the league's seasons, the oldest first."""
    league_games = [game for game in games if game.league == league.ref]
    lines = []
    for season in as_they_run(league.seasons):
        selection = select(store, league_games, Filter(league.name, season=season.label))
        standings = standings_of(selection)
        lines.append(SeasonLine(season, len(selection.games), standings.rows, standings.champions))
    return lines


def _save_seasons(
    store: Transaction, games: list[Summary], league: League, seasons: Iterable[Season]
) -> tuple[str, list[SeasonLine]]:
    """Give the league these seasons, and tell of games that are in none. Return its name and its seasons' lines."""
    league = league._replace(seasons=tuple(seasons))
    store.roster.put(league)
    lines = season_lines(store, games, league)
    all_time = select(store, games, Filter(league.name))
    games_outside = len(all_time.games) - sum(line.games for line in lines)
    if lines and games_outside:
        store.notices.append(
            plural(
                "{count} game is in no season, by its date or for lack of one. Only --season all counts it.",
                "{count} games are in no season, by their dates or for lack of them. Only --season all counts them.",
                games_outside,
            )
        )
    return league.name, lines


def _live_games(store: Transaction) -> list[Summary]:
    return [game for game in store.summaries.survey(let_go=True).games if not game.deleted]


@reading
def list_seasons(store: Transaction, name: str) -> tuple[str, list[SeasonLine]]:
    """Return the league's name, and a line for each of its seasons."""
    games = store.summaries.live()
    league = store.whole_roster().league(name)
    store.release()
    return league.name, season_lines(store, games, league)


@writing
@minding_ended_seasons
def start_season(
    store: Transaction, name: str, label: str, date: datetime.date | None, *, undo: bool
) -> tuple[str, list[SeasonLine]]:
    """Start a season, or with `undo` remove it. Return the league's name, and a line for each of its seasons.

    A league that is new is added to the club. A season that is running then ends on the day before the new one.
    """
    games = _live_games(store)
    league = store.whole_roster().league(name) if undo else _league_created_if_new(store, name)
    today = clock.day_of_play()
    season = Season(clean_name(label), date or first_free_day(league.seasons, today))
    others = [other for other in league.seasons if other.id != season.id]
    exists_already = len(others) < len(league.seasons)
    if undo:
        if not exists_already:
            raise YatzyError("unknown_season", _("There is no season called “{label}”.", label=season.label))
        return _save_seasons(store, games, league, others)

    if exists_already or name_key(label) in words_for("seasons", EVERY_SEASON):
        raise YatzyError("name_taken", _("The label “{label}” is in use. Choose another.", label=season.label))
    for other in others:
        if other.since == season.since:
            cause = _(
                "The season {label} starts on {date}. Give another --date.", label=other.label, date=day(other.since)
            )
            raise YatzyError("season_overlap", cause)
    seasons = [*others, season]
    running = season_of(others, season.since)
    if running and season.since <= today:
        cut_short = season_called(seasons, running.label)  # The new season makes it end on the day before.
        _doubt_tables_out(store, games, league, cut_short)
    return _save_seasons(store, games, league, seasons)


def _league_created_if_new(store: Transaction, typed: str) -> League:
    """Return the league, and add it if it is new. It then has the standard rules, until its first game sets them."""
    name = league_name_meant(store, typed)
    if league := store.roster.find_league(name):
        return league
    created = find_or_create_league(store, name, load_rules())
    return store.roster.leagues[created.id]


def _doubt_tables_out(store: Transaction, games: list[Summary], league: League, season: Season) -> None:
    """Ask the user whether to end the season all the same, if it has tables with no result."""
    season_games = _games_in(games, league, season)
    rounds = [drawn for drawn in drawn_rounds(season_games) if drawn.out]
    if not rounds:
        return
    lines = [
        _("{date} still has no result from {tables}.", date=day(drawn.date), tables=describe_tables_out(drawn))
        for drawn in rounds
    ]
    lines.append(_("The season {label} would end without that.", label=season.label))
    store.doubt(Doubt("tables_out", f"{league.id} {season.id}", "\n".join(lines), _("End the season")))


def _games_in(games: list[Summary], league: League, season: Season) -> list[Summary]:
    return [game for game in games if game.league == league.ref and game.date and season.has(game.date)]


def _first_season_remedy(league: League) -> Remedy:
    year = clock.day_of_play().year
    start = Command("season start", league.name, year, date=f"{year}-01-01")
    return remedy("It has no seasons. Start one on its first day, also in the past: {command}", command=start)


@writing
@minding_ended_seasons
def end_season(
    store: Transaction, name: str, date: datetime.date | None, *, undo: bool
) -> tuple[str, list[SeasonLine]]:
    """Make the date, by default today, the last day of the season that it is in.

    `undo` takes the end away again, by default from the latest season that has one.
    Return the league's name, and a line for each of its seasons.
    """
    games = _live_games(store)
    league = store.whole_roster().league(name)
    if undo:
        label = _season_to_reopen(league, date)
        last_day = None
    else:
        last_day = date or clock.day_of_play()
        label = _season_to_end(league, last_day, may_move_its_end=date is not None)
        if last_day <= clock.calendar_day():
            ending = season_called(league.seasons, label)._replace(until=last_day)
            _doubt_tables_out(store, games, league, ending)
    seasons = [season._replace(until=last_day) if season.label == label else season for season in league.seasons]
    return _save_seasons(store, games, league, seasons)


def _season_to_end(league: League, last_day: datetime.date, *, may_move_its_end: bool) -> str:
    """Return the label of the season that the day is in.

    Refuse if there is none, or if it has been given an end already and `may_move_its_end` is false.
    """
    label = season_on(league, last_day)
    has_an_end = label in _labels_with_an_end(league)
    if label is None or (has_an_end and not may_move_its_end):
        cause = _("{name} has no season to end on {date}.", name=league.name, date=day(last_day))
        raise YatzyError("no_season", cause, _seasons_remedy(league))
    return label


def _season_to_reopen(league: League, date: datetime.date | None) -> str:
    """Return the label of the season that the date is in, or else of the latest with an end. Refuse if it has none."""
    with_an_end = _labels_with_an_end(league)
    if date is None and with_an_end:
        return with_an_end[-1]
    label = season_on(league, date)
    if label is None or label not in with_an_end:
        cause = _("No season of {name} has an end to take back.", name=league.name)
        raise YatzyError("nothing_to_undo", cause, _seasons_remedy(league))
    return label


def _labels_with_an_end(league: League) -> list[str]:
    """Return the labels of the seasons that have been given a last day, the oldest first."""
    oldest_first = sorted(league.seasons, key=lambda season: season.since)
    return [season.label for season in oldest_first if season.until]


def _seasons_remedy(league: League) -> Remedy:
    """Return advice on how to see the league's seasons, or on how to start one if it has none."""
    if not league.seasons:
        return _first_season_remedy(league)
    return remedy("See: {command}", command=Command("season list", league.name))


class Recounted(NamedTuple):
    """A league whose way of counting has been changed."""

    league: League
    first: Season | None  # The new way holds from this season on. It is None if it holds in all, or in none so far.
    spares_the_past: bool  # It tells whether earlier seasons are still counted as they were.


@writing
def set_counting(store: Transaction, name: str, counting: Counting, label: str | None) -> Recounted:
    """Change how the league's standings are counted, from the season with that label on.

    With no label, the change holds from the first season that has not ended.
    """
    if label is None:
        return _count_after_ended_seasons(store, name, counting)
    games = _live_games(store)
    league = store.whole_roster().league(name)
    if not league.seasons:
        start = Command("season start", league.name, _("LABEL"))
        cause = _("{name} has no seasons.", name=league.name)
        raise YatzyError("unknown_season", cause, remedy("To start one: {command}", command=start))
    first = season_called(league.seasons, label)
    before = season_lines(store, games, league)
    recounted = league.counted_from(first, counting)
    store.roster.put(recounted)
    after = season_lines(store, games, recounted)
    tell_of_new_champions(store, before, after)
    return Recounted(recounted, first, spares_the_past=True)


def _count_after_ended_seasons(store: Transaction, name: str, counting: Counting) -> Recounted:
    """Change how the league counts, and leave the seasons that have ended as they are."""
    league = store.whole_roster().league(name)
    closed = closed_seasons(league.seasons, clock.day_of_play()) if counting.given else []
    store.roster.put(league.counted_after(closed, counting))
    recounted = store.roster.league(name)
    if not closed:
        return Recounted(recounted, first=None, spares_the_past=False)
    still_open = [season for season in as_they_run(league.seasons) if season not in closed]
    first = still_open[0] if still_open else None
    return Recounted(recounted, first, spares_the_past=True)


def tell_of_new_champions(store: Transaction, before: list[SeasonLine], after: list[SeasonLine]) -> None:
    """Add a notice for each season whose champions differ between the two lists, which have the same seasons."""
    for was, now in zip(before, after, strict=True):
        if was.champions != now.champions:
            store.notices.append(
                _(
                    "The champion of {season} is now {now}, and was {before}.",
                    season=was.season.label,
                    now=listed(now.champions) or _("nobody"),
                    before=listed(was.champions) or _("nobody"),
                )
            )


@reading
def prize_giving(store: Transaction, name: str, label: str | None, places: int) -> tuple[Selection, list[SeasonPrize]]:
    """Return a season's games and prizes, by default those of the latest season that has ended."""
    games = store.summaries.live()
    league = store.whole_roster().league(name)
    if label is None:
        label = _latest_ended_season(league)
    season = season_called(league.seasons, label)
    selection = select(store, games, Filter(league.name, season=season.label))
    if not selection.games:
        raise YatzyError("no_results", _("{name} has no results yet.", name=f"{league.name} {season.label}"))
    # In a league with no seasons, the label is a year. A year is never `is_final`, so warn only of the present one.
    if not selection.is_final and (league.seasons or season.has(clock.day_of_play())):
        store.notices.append(_("{name} is not finished, so these are the leaders as it stands.", name=season.label))
    tell_of_tables_out(store, _games_in(games, league, season))
    prizes = season_prizes(selection, league_table(selection), places)
    return selection, list(prizes)


def _latest_ended_season(league: League) -> str:
    """Return the label of the latest season that has ended, or refuse."""
    if labels := ended_seasons(league.seasons, clock.day_of_play()):
        return labels[-1]
    if league.seasons:
        way_out = remedy("First: {command}", command=Command("season end", league.name))
    else:
        way_out = _first_season_remedy(league)
    raise YatzyError("no_season", _("No season of {name} has ended.", name=league.name), way_out)


@writing
@minding_ended_seasons
def adjust(
    store: Transaction, name: str, player: str, points: str | None, reason: str, date: datetime.date | None
) -> tuple[str, Adjustment]:
    """Give a player points in a league, or take some away. Return the league's name and the new adjustment."""
    if points is None or not reason.strip():
        example_points = points or -3
        command = Command("league adjust", name, player, example_points, reason="…")
        raise UsageError(remedy("An adjustment needs its points and its reason: {command}", command=command))
    roster = store.whole_roster()
    league = roster.league(name)
    who = roster.player(player)
    order = 1 + max((adjustment.order for adjustment in league.adjustments), default=0)
    adjustment = Adjustment(
        id=new_id(),
        order=order,
        player_id=who.id,
        name=who.name,
        points=parse_points(points),
        reason=clean_name(reason, MAX_REMARK),
        date=date or clock.day_of_play(),
    )
    if league.seasons and not season_on(league, adjustment.date):
        store.notices.append(
            _("{date} is in no season, so this counts with --season all alone.", date=day(adjustment.date))
        )
    if Guests(roster, league).on(who.ref, adjustment.date):
        store.notices.append(_("{name} is a guest, with no row in the standings.", name=who.name))
    roster.put(league._replace(adjustments=(*league.adjustments, adjustment)))
    return league.name, adjustment


@writing
@minding_ended_seasons
def take_adjustment_back(
    store: Transaction, name: str, player: str, points: str | None, date: datetime.date | None
) -> tuple[str, Adjustment]:
    """Take back the player's latest adjustment, of those with the points and the date if they are given.

    Return the league's name and that adjustment.
    """
    roster = store.whole_roster()
    league = roster.league(name)
    who = roster.player(player).ref
    if points:
        points = parse_points(points)
    for adjustment in reversed(league.adjustments):
        is_the_players = roster.identify(adjustment.player) == who
        has_the_points = points is None or points == adjustment.points
        has_the_date = date is None or date == adjustment.date
        if is_the_players and has_the_points and has_the_date:
            remaining = tuple(other for other in league.adjustments if other != adjustment)
            roster.put(league._replace(adjustments=remaining))
            return league.name, adjustment.for_player(who)
    raise YatzyError("nothing_to_undo", _("{name} has no such adjustment to take back.", name=who.name))
