"""Starting and ending seasons, and adjusting a player's points."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

from yatzy_cli.base import clock
from yatzy_cli.base.doubts import Doubt
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Remedy, remedy
from yatzy_cli.base.vocabulary import words_for
from yatzy_cli.club.leagues.closing import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import league_for, league_meant
from yatzy_cli.club.leagues.nights import tables_out_in, tell_of_tables_out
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
    own = [game for game in games if game.league == league.ref]
    found = (
        (season, standings_of(select(store, own, Filter(league.name, season=season.label))))
        for season in as_they_run(league.seasons)
    )
    return [SeasonLine(season, len(table.games.games), table.rows, table.champions) for season, table in found]


def _with_seasons(
    store: Transaction, games: list[Summary], league: League, seasons: Iterable[Season]
) -> tuple[str, list[SeasonLine]]:
    league = league._replace(seasons=tuple(seasons))
    store.roster.put(league)
    lines = season_lines(store, games, league)
    outside = len(select(store, games, Filter(league.name)).games) - sum(line.games for line in lines)
    if lines and outside:
        store.notices.append(
            plural(
                "{count} game is in no season, by its date or for lack of one. Only --season all counts it.",
                "{count} games are in no season, by their dates or for lack of them. Only --season all counts them.",
                outside,
            )
        )
    return league.name, lines


def _live_games(store: Transaction) -> list[Summary]:
    return [game for game in store.summaries.survey(let_go=True).games if not game.deleted]


@reading
def list_seasons(store: Transaction, name: str) -> tuple[str, list[SeasonLine]]:
    games = store.summaries.live()
    league = store.whole_roster().league(name)
    store.release()
    return league.name, season_lines(store, games, league)


@writing
@minding_ended_seasons
def start_season(
    store: Transaction, name: str, label: str, date: datetime.date | None, *, undo: bool
) -> tuple[str, list[SeasonLine]]:
    games = _live_games(store)
    league = store.whole_roster().league(name) if undo else _league_made_if_new(store, name)
    today = clock.day_of_play()
    season = Season(clean_name(label), date or first_free_day(league.seasons, today))
    others = [other_season for other_season in league.seasons if other_season.id != season.id]
    if undo and len(others) == len(league.seasons):
        raise YatzyError("unknown_season", _("There is no season called “{label}”.", label=season.label))
    if undo:
        return _with_seasons(store, games, league, others)
    if len(others) < len(league.seasons) or name_key(label) in words_for("seasons", EVERY_SEASON):
        raise YatzyError("name_taken", _("The label “{label}” is in use. Choose another.", label=season.label))
    for other in others:
        if other.since == season.since:
            cause = _(
                "The season {label} starts on {date}. Give another --date.", label=other.label, date=day(other.since)
            )
            raise YatzyError("season_overlap", cause)
    ending = season_of(others, season.since)
    if ending and season.since <= today:
        _doubt_tables_out(store, games, league, season_called([*others, season], ending.label))
    return _with_seasons(store, games, league, [*others, season])


def _league_made_if_new(store: Transaction, typed: str) -> League:
    """Return the league. A new one gets its rules from its first game."""
    name = league_meant(store, typed)
    return store.roster.find_league(name) or store.roster.leagues[league_for(store, name, load_rules()).id]


def _doubt_tables_out(store: Transaction, games: list[Summary], league: League, season: Season) -> None:
    rounds = [drawn for drawn in drawn_rounds(_games_in(games, league, season)) if drawn.out]
    if not rounds:
        return
    lines = [
        _("{date} still has no result from {tables}.", date=day(drawn.date), tables=tables_out_in(drawn))
        for drawn in rounds
    ]
    lines.append(_("The season {label} would end without that.", label=season.label))
    store.doubt(Doubt("tables_out", f"{league.id} {season.id}", "\n".join(lines), _("End the season")))


def _games_in(games: list[Summary], league: League, season: Season) -> list[Summary]:
    return [game for game in games if game.league == league.ref and game.date and season.has(game.date)]


def _to_start_a_season(league: League) -> Remedy:
    year = clock.day_of_play().year
    start = Command("season start", league.name, year, date=f"{year}-01-01")
    return remedy("It has no seasons. Start one on its first day, also in the past: {command}", command=start)


@writing
@minding_ended_seasons
def end_season(
    store: Transaction, name: str, date: datetime.date | None, *, undo: bool
) -> tuple[str, list[SeasonLine]]:
    """End the season that the date is in. Without a date, `undo` means the latest that was ended."""
    games = _live_games(store)
    league = store.whole_roster().league(name)
    ended = [season.label for season in sorted(league.seasons, key=lambda season: season.since) if season.until]
    last_day = date or clock.day_of_play()
    label = next(reversed(ended), None) if undo and date is None else season_on(league, last_day)
    see = remedy("See: {command}", command=Command("season list", league.name))
    if not league.seasons:
        see = _to_start_a_season(league)
    if undo and label not in ended:
        raise YatzyError("nothing_to_undo", _("No season of {name} has an end to take back.", name=league.name), see)
    if label is None or (label in ended and not undo and date is None):
        raise YatzyError(
            "no_season", _("{name} has no season to end on {date}.", name=league.name, date=day(last_day)), see
        )
    if not undo and last_day <= clock.calendar_day():
        _doubt_tables_out(store, games, league, season_called(league.seasons, label)._replace(until=last_day))
    seasons = (
        season._replace(until=None if undo else last_day) if season.label == label else season
        for season in league.seasons
    )
    return _with_seasons(store, games, league, seasons)


class Recounted(NamedTuple):
    league: League
    first: Season | None  # This is the first season that is counted so, unless all are or it is not started yet.
    spares_the_past: bool


@writing
def set_counting(store: Transaction, name: str, counting: Counting, label: str | None) -> Recounted:
    """Count in that way from the season with that label on, or else from the first that has not ended."""
    games = _live_games(store) if label is not None else []
    league = store.whole_roster().league(name)
    if label is None:
        closed = closed_seasons(league.seasons, clock.day_of_play()) if counting.given else []
        store.roster.put(league.counted_after(closed, counting))
        coming = [season for season in as_they_run(league.seasons) if closed and season not in closed]
        return Recounted(store.roster.league(name), next(iter(coming), None), bool(closed))
    if not league.seasons:
        start = Command("season start", league.name, _("LABEL"))
        cause = _("{name} has no seasons.", name=league.name)
        raise YatzyError("unknown_season", cause, remedy("To start one: {command}", command=start))
    first = season_called(league.seasons, label)
    before = season_lines(store, games, league)
    recounted = league.counted_from(first, counting)
    store.roster.put(recounted)
    tell_of_new_champions(store, before, season_lines(store, games, recounted))
    return Recounted(recounted, first, spares_the_past=True)


def tell_of_new_champions(store: Transaction, before: list[SeasonLine], after: list[SeasonLine]) -> None:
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
    if label is None and not (label := next(reversed(ended_seasons(league.seasons, clock.day_of_play())), None)):
        end = remedy("First: {command}", command=Command("season end", league.name))
        cause = _("No season of {name} has ended.", name=league.name)
        raise YatzyError("no_season", cause, end if league.seasons else _to_start_a_season(league))
    season = season_called(league.seasons, label)
    chosen = select(store, games, Filter(league.name, season=season.label))
    if not chosen.games:
        raise YatzyError("no_results", _("{name} has no results yet.", name=f"{league.name} {season.label}"))
    if not chosen.is_final and (league.seasons or season.has(clock.day_of_play())):
        store.notices.append(_("{name} is not finished, so these are the leaders as it stands.", name=season.label))
    tell_of_tables_out(store, _games_in(games, league, season))
    return chosen, list(season_prizes(chosen, league_table(chosen), places))


@writing
@minding_ended_seasons
def adjust(
    store: Transaction, name: str, player: str, points: str | None, reason: str, date: datetime.date | None
) -> tuple[str, Adjustment]:
    if points is None or not reason.strip():
        command = Command("league adjust", name, player, points or -3, reason="…")
        raise UsageError(remedy("An adjustment needs its points and its reason: {command}", command=command))
    roster = store.whole_roster()
    league = roster.league(name)
    who = roster.player(player)
    order = 1 + max((adjustment.order for adjustment in league.adjustments), default=0)
    adjustment = Adjustment(
        new_id(),
        order,
        who.id,
        who.name,
        parse_points(points),
        clean_name(reason, MAX_REMARK),
        date or clock.day_of_play(),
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
    """Take back the player's latest adjustment, of those with the points and the date if they are given."""
    roster = store.whole_roster()
    league = roster.league(name)
    who = roster.player(player).ref
    wanted = points and parse_points(points)
    for adjustment in reversed(league.adjustments):
        if (
            roster.identify(adjustment.player) == who
            and wanted in (None, adjustment.points)
            and date in (None, adjustment.date)
        ):
            roster.put(league._replace(adjustments=tuple(other for other in league.adjustments if other != adjustment)))
            return league.name, adjustment.for_player(who)
    raise YatzyError("nothing_to_undo", _("{name} has no such adjustment to take back.", name=who.name))
