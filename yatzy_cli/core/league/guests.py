"""This module tells who is a guest, which is an opponent with no row in the standings and no record.

A player's status is "member", "guest" in one league alone, or a guest "everywhere".
A season that has ended keeps the guests that it had. They are in the league's "past" of that season.
"""

import datetime
from collections.abc import Mapping, Sequence

from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.roster import League, Player, Roster
from yatzy_cli.core.league.seasons import GuestStatus, Season, as_they_run, latest_begun
from yatzy_cli.core.names import Ref


def status_in(player: Player, league: League | None, season: Season | None) -> GuestStatus:
    """Return what the player is in that season. With no season, it is what they are today."""
    if league and (kept := league.past_of(season).guests.get(player.id)):
        return kept
    if player.guest:
        return "everywhere"
    if league and player.id in league.guests:
        return "guest"
    return "member"


def statuses_in(player: Player, league: League, seasons: Sequence[Season]) -> dict[str, GuestStatus]:
    """Return what the player is in each of the seasons, by the season's id."""
    return {season.id: status_in(player, league, season) for season in seasons}


def keeping_statuses(league: League, player: Player, kept: Mapping[str, GuestStatus]) -> League:
    """Return the league with the player's status set in each season.

    `kept` has the statuses by season id. In a season that it lacks, the player gets the status that they have today.
    """
    status_today = status_in(player, league, season=None)
    for season in league.seasons:
        statuses = dict(league.past_of(season).guests)
        statuses.pop(player.id, None)
        status = kept.get(season.id, status_today)
        if status != status_today:
            statuses[player.id] = status
        league = league.with_past(season, guests=statuses)
    return league


class Guests:
    """It tells whom a report leaves out. Unless the report is a league's, they are only the guests everywhere."""

    def __init__(self, roster: Roster, league: League | None) -> None:
        self._roster = roster
        self._league = league
        # These players may be guests somewhere, in some season. All others are ruled out quickly.
        self._possible_ids = {player.id for player in roster.players.values() if player.guest}
        for any_league in roster.leagues.values():
            self._possible_ids.update(any_league.guests)
            for _season_id, past in any_league.pasts:
                self._possible_ids.update(past.guests)
        self._possible_ids &= roster.players.keys()

    def in_game(self, player: Ref, game: Summary) -> bool:
        """Tell whether the player is a guest in this game, going by the game's league and date."""
        if player.id not in self._possible_ids:
            return False
        played_in = self._roster.leagues.get(game.league.id) if game.league else None
        return self._is_guest(player, played_in, game.date)

    def on(self, player: Ref, date: datetime.date) -> bool:
        """Tell whether the player is a guest in the report's league on that day."""
        return player.id in self._possible_ids and self._is_guest(player, self._league, date)

    def _is_guest(self, player: Ref, league: League | None, date: datetime.date | None) -> bool:
        season = None
        if league and league.pasts:
            season = _season_that_decides(league, date or datetime.date.min)
        status = status_in(self._roster.players[player.id], league, season)
        if status == "guest":
            return self._league is not None
        return status == "everywhere"


def _season_that_decides(league: League, date: datetime.date) -> Season | None:
    """Return the season whose guests hold on that day, or None if the last season has ended by then.

    Between two seasons it is the earlier one, and before the first it is the first.
    """
    seasons = as_they_run(league.seasons)
    if not seasons:
        return None
    last_day = seasons[-1].until
    if last_day and date > last_day:
        return None
    return latest_begun(seasons, date) or seasons[0]
