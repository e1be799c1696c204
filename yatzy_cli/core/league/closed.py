"""This module finds out whether a change would alter the places or prizes of a season that has ended.

If it would, it makes a doubt: a question that the caller must have the user answer before the change is saved.
"""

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

_MOST_PRIZES_SPELLED_OUT = 3
_FIRST_PLACE = 1
Holders = dict[int | str, frozenset[str]]  # It maps each place, and each prize's kind, to its players' ids.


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
            is_reopened = not is_gone and season.id not in still_closed
            if is_reopened:
                continue
            old_holders = _holders(before, league, season, after.roster)
            new_holders = {} if is_gone else _holders(after, later_league, still_closed[season.id], after.roster)
            if _FIRST_PLACE in old_holders and old_holders != new_holders:
                names = _names_by_id(before.roster) | _names_by_id(after.roster)
                yield _doubt(league, season, old_holders, new_holders, names)


def _names_by_id(roster: Roster) -> dict[str, str]:
    return {roster.own_id(player.id): player.name for player in roster.players.values()}


def _holders(club: ClubState, league: League, season: Season, later_roster: Roster) -> Holders:
    """Return who has each place and prize in the season, by their ids in `later_roster`. With no games it is empty."""
    selection = _select_season(club, league, season)
    if selection is None:
        return {}
    rows = league_table(selection)

    def later_id(name: str) -> str:
        """Return the player's id after the change. The name has to do for someone whom the club does not know."""
        player = club.roster.named(name)
        return later_roster.own_id(player.id) if player else name

    holders: Holders = {}
    for place in sorted({row.place for row in rows if row.place}):
        holders[place] = frozenset(later_id(row.player) for row in rows if row.place == place)
    for prize in season_prizes(selection, rows, places=0):
        holders[prize.kind] = frozenset(later_id(name) for name in prize.players)
    return holders


def _select_season(club: ClubState, league: League, season: Season) -> Selection | None:
    """Return the season's finished games with its way of counting, or None if it has no games."""
    roster = club.roster
    period = Period(season.since, season.until)
    finished = [roster.as_today(game) for game in period.select(club.games) if game.finished and not game.deleted]
    games = [game for game in finished if game.league == league.ref and game.rules == league.rules and game.stayed]
    if not games:
        return None
    league_in_season = league.as_in(season)
    return Selection(
        league=league.name,
        player=None,
        period=period,
        rules=league.rules,
        games=games,
        left_out=0,
        guests=Guests(roster, league),
        order=league_in_season.rank_by,
        min_games=league_in_season.min_games,
        best=league_in_season.best,
        scales=league.scales(),
        adjustments=league.adjustments_in(period.has, roster),
    )


def _doubt(league: League, season: Season, old_holders: Holders, new_holders: Holders, names: dict[str, str]) -> Doubt:
    """Return the doubt that tells which places and prizes would change hands. `names` has the players' names by id."""

    def names_of(holders: Holders, prize: int | str) -> list[str]:
        return sorted(names.get(player, player) for player in holders.get(prize, ()))

    changed = [prize for prize in old_holders | new_holders if old_holders.get(prize) != new_holders.get(prize)]
    lines = [_("This changes the season {label} of {league}, which has ended.", label=season.label, league=league.name)]
    for prize in changed[:_MOST_PRIZES_SPELLED_OUT]:
        new = listed(names_of(new_holders, prize)) or _("nobody")
        old = listed(names_of(old_holders, prize)) or _("nobody")
        lines.append(_("{prize}: {new}, and no longer {old}.", prize=_title(prize), new=new, old=old))
    if rest := changed[_MOST_PRIZES_SPELLED_OUT:]:
        titles = [_title(prize) for prize in rest]
        lines.append(_("These change too: {prizes}.", prizes=listed(titles, most=6)))
    # A new player has another id each time that the use case is run, so the outcome goes by names.
    outcome = {str(prize): names_of(new_holders, prize) for prize in changed}
    return Doubt("ended_season", id_from(league.id, season.id, outcome), "\n".join(lines), _("Change the season"))


def _title(prize: int | str) -> str:
    if isinstance(prize, str):
        return _(PRIZE_NAMES[prize])
    return _("Champion") if prize == 1 else _("Place {place}", place=prize)
