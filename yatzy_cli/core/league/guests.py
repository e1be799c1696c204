"""Who is a guest: an opponent with no row and no record. A season that has ended keeps the guests that it had."""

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
    return "guest" if league and player.id in league.guests else "member"


def statuses_in(player: Player, league: League, seasons: Sequence[Season]) -> dict[str, GuestStatus]:
    return {season.id: status_in(player, league, season) for season in seasons}


def keeping_statuses(league: League, player: Player, kept: Mapping[str, GuestStatus]) -> League:
    """Return the league with the player's status as `kept` has it, and as it is today in all other seasons."""
    todays = status_in(player, league, None)
    for season in league.seasons:
        guests = {key: status for key, status in league.past_of(season).guests.items() if key != player.id}
        if kept.get(season.id, todays) != todays:
            guests[player.id] = kept[season.id]
        league = league.with_past(season, guests=guests)
    return league


class Guests:
    """Those whom a report leaves out. Unless it is a league's, they are only those who are guests everywhere."""

    def __init__(self, roster: Roster, league: League | None) -> None:
        self._roster = roster
        self._league = league
        self._possible = {player.id for player in roster.players.values() if player.guest}
        for any_league in roster.leagues.values():
            self._possible.update(any_league.guests, *(past.guests for _season, past in any_league.pasts))
        self._possible &= roster.players.keys()

    def in_game(self, player: Ref, game: Summary) -> bool:
        if player.id not in self._possible:
            return False
        played_in = self._roster.leagues.get(game.league.id) if game.league else None
        return self._is_guest(player, played_in, game.date)

    def on(self, player: Ref, date: datetime.date) -> bool:
        return player.id in self._possible and self._is_guest(player, self._league, date)

    def _is_guest(self, player: Ref, league: League | None, date: datetime.date | None) -> bool:
        season = _season_that_decides(league, date or datetime.date.min) if league and league.pasts else None
        status = status_in(self._roster.players[player.id], league, season)
        return status == "everywhere" or (status == "guest" and self._league is not None)


def _season_that_decides(league: League, date: datetime.date) -> Season | None:
    """Return the day's season. Between two it is the earlier, before the first it is that, and after the last none."""
    seasons = as_they_run(league.seasons)
    if not seasons or date > (seasons[-1].until or date):
        return None
    return latest_begun(seasons, date) or seasons[0]
