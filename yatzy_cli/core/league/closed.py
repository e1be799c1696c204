"""Whether a change would alter the places or prizes of a season that has ended."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yatzy_cli.base.doubts import Doubt
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import id_from
from yatzy_cli.core.league.guests import Guests
from yatzy_cli.core.league.league_table import league_table
from yatzy_cli.core.league.prizes import PRIZE_NAMES, season_prizes
from yatzy_cli.core.league.roster import League, Roster
from yatzy_cli.core.league.seasons import Season, closed_seasons
from yatzy_cli.core.league.selection import Period, Selection

_MOST_TOLD = 3
Holders = dict[int | str, frozenset[str]]  # The ids of the players are under each place, and under each prize's kind.


class ClubState(NamedTuple):
    roster: Roster
    games: Sequence[Summary]  # They have the names that they were stored with.


def changed_seasons(before: ClubState, after: ClubState, today: datetime.date) -> Iterator[Doubt]:
    """Yield a doubt for each ended season that has a champion, and that would get other places or prizes."""
    for league in before.roster.live_leagues():
        later_league = after.roster.leagues.get(after.roster.own_id(league.id))
        if later_league is None or later_league.deleted:
            continue
        still_closed = {season.id: season for season in closed_seasons(later_league.seasons, today)}
        for season in closed_seasons(league.seasons, today):
            is_gone = all(later.id != season.id for later in later_league.seasons)
            if not (is_gone or season.id in still_closed):
                continue  # It is opened again.
            was = _holders(before, league, season, after.roster)
            will_be = {} if is_gone else _holders(after, later_league, still_closed[season.id], after.roster)
            if 1 in was and was != will_be:
                yield _doubt(league, season, was, will_be, before.roster, after.roster)


def _holders(club: ClubState, league: League, season: Season, later_roster: Roster) -> Holders:
    roster = club.roster
    period = Period(season.since, season.until)
    games = [roster.as_today(game) for game in period.select(club.games) if game.finished and not game.deleted]
    games = [game for game in games if game.league == league.ref and game.rules == league.rules and game.stayed]
    if not games:
        return {}
    counted = league.as_in(season)
    chosen = Selection(
        league=league.name,
        player=None,
        period=period,
        rules=league.rules,
        games=games,
        left_out=0,
        guests=Guests(roster, league),
        order=counted.rank_by,
        min_games=counted.min_games,
        best=counted.best,
        scales=league.scales(),
        adjustments=league.adjustments_in(period.has, roster),
    )
    rows = league_table(chosen)

    def ids_of(names: list[str]) -> frozenset[str]:
        players = ((name, roster.named(name)) for name in names)
        return frozenset(later_roster.own_id(player.id) if player else name for name, player in players)

    places = sorted({row.place for row in rows if row.place})
    holders: Holders = {place: ids_of([row.player for row in rows if row.place == place]) for place in places}
    return holders | {prize.kind: ids_of(prize.players) for prize in season_prizes(chosen, rows, places=0)}


def _doubt(league: League, season: Season, was: Holders, will_be: Holders, *rosters: Roster) -> Doubt:
    names = {roster.own_id(player.id): player.name for roster in rosters for player in roster.players.values()}

    def named(holders: Holders, prize: int | str) -> str:
        return listed(sorted(names.get(player, player) for player in holders.get(prize, ()))) or _("nobody")

    changed = [prize for prize in was | will_be if was.get(prize) != will_be.get(prize)]
    lines = [_("This changes the season {label} of {league}, which has ended.", label=season.label, league=league.name)]
    for prize in changed[:_MOST_TOLD]:
        lines.append(
            _(
                "{prize}: {new}, and no longer {old}.",
                prize=_title(prize),
                new=named(will_be, prize),
                old=named(was, prize),
            )
        )
    if rest := changed[_MOST_TOLD:]:
        lines.append(_("These change too: {prizes}.", prizes=listed(map(_title, rest), most=6)))
    # A new player has another id each time that the use case is run, so the outcome goes by names.
    outcome = {str(prize): sorted(names.get(player, player) for player in will_be.get(prize, ())) for prize in changed}
    return Doubt("ended_season", id_from(league.id, season.id, outcome), "\n".join(lines), _("Change the season"))


def _title(prize: int | str) -> str:
    if isinstance(prize, str):
        return _(PRIZE_NAMES[prize])
    return _("Champion") if prize == 1 else _("Place {place}", place=prize)
