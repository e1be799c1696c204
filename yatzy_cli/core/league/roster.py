"""This module holds the club's players and leagues. Games refer to them by id, so a rename or a merge rewrites no game.

A `Counting` is how a league's table is counted, and its `given` are the settings in it that are not None.
A `Past` is what a season keeps, whatever is decided for later seasons.
A `Scale` is how a game's two contests, the highest total and the highest column, pay points.
"""

import datetime
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.core.game.summary import Summary, with_current_players
from yatzy_cli.core.history import NO_HISTORY, History
from yatzy_cli.core.league.scales import SHARE, Scale, Scales
from yatzy_cli.core.league.seasons import Adjustment, Counting, Past, Season, as_they_run
from yatzy_cli.core.names import Name, Ref, name_key, spellings_of, suggestion
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.stored import FromZero, Id, Stored

DEFAULT_ORDER = ("points", "average_total", "best_total", "best_column")
RANK_KEYS = (*DEFAULT_ORDER, "points_per_game", "total_wins", "column_wins", "total_sum")


class Player(Stored, frozen=True):
    id: Id
    name: Name
    guest: bool = False
    merged_into: str | None = None

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)


class League(Stored, frozen=True):
    id: Id
    name: Name
    rules: Rules
    rank_by: tuple[str, ...] = DEFAULT_ORDER
    min_games: FromZero = 0
    guests: tuple[str, ...] = ()
    deleted: bool = False  # It is kept, so that its games are known to be outside any league.
    best: FromZero = 0  # This is how many of a player's games give points; 0 for all.
    points: str = SHARE  # This is how the total's contest pays.
    column_points: str = SHARE
    seasons: tuple[Season, ...] = ()  # They have the ends that were given.
    adjustments: tuple[Adjustment, ...] = ()
    countings: tuple[tuple[str, Counting], ...] = ()  # This is what changes from a season on, by the season's id.
    pasts: tuple[tuple[str, Past], ...] = ()  # Each is with its season's id.

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    def changes_of_counting(self) -> list[tuple[Season, Counting]]:
        """Return each season from which some settings change, with those settings, the oldest first."""
        countings = dict(self.countings)
        return [(season, countings[season.id]) for season in as_they_run(self.seasons) if season.id in countings]

    def adjustments_in(self, has_date: Callable[[datetime.date], bool], roster: "Roster") -> list[Adjustment]:
        """Return the adjustments whose dates `has_date` accepts, with the players as the club knows them today."""
        in_period = (adjustment for adjustment in self.adjustments if has_date(adjustment.date))
        return [adjustment.for_player(roster.identify(adjustment.player)) for adjustment in in_period]

    def past_of(self, season: Season | None) -> Past:
        """Return what the season keeps. It is empty if the season keeps nothing, or if there is no season."""
        if season:
            for season_id, past in self.pasts:
                if season_id == season.id:
                    return past
        return Past()

    def with_past(self, season: Season, **changes: object) -> "League":
        """Return the league with these fields changed in what the season keeps."""
        pasts = dict(self.pasts)
        pasts[season.id] = self.past_of(season)._replace(**changes)
        return self._replace(pasts=tuple(pasts.items()))

    @property
    def counting(self) -> Counting:
        return Counting(self.rank_by, self.min_games, self.best, self.points, self.column_points)

    @property
    def scale(self) -> Scale:
        return Scale(self.points, self.column_points)

    def scales(self) -> Scales:
        """Return what each season's games pay. It must be asked of the league as it is stored, not as in a season."""
        by_season = [(season, self.as_in(season).scale) for season in as_they_run(self.seasons)]
        return Scales(otherwise=self.as_in(season=None).scale, by_season=by_season)

    def as_in(self, season: Season | None) -> "League":
        """Return the league with that season's way of counting. With no season, it has the latest."""
        league = self
        for first_season, counting in self.changes_of_counting():
            if season is None or first_season.since <= season.since:
                league = league._replace(**counting.given)
        if kept := self.past_of(season).counting:
            league = league._replace(**kept.given)
        return league

    def counted_from(self, first: Season, counting: Counting) -> "League":
        """Return the league with these settings in the season `first` and in all later ones."""
        seasons = [season for season in as_they_run(self.seasons) if season.since >= first.since]
        league = self._without_overrides(counting, seasons)
        countings = dict(league.countings)
        earlier_counting = countings.get(first.id, Counting())
        countings[first.id] = earlier_counting._replace(**counting.given)
        return league._replace(countings=tuple(countings.items()))

    def counted_after(self, closed: Sequence[Season], counting: Counting) -> "League":
        """Return the league with these settings in all but the closed seasons, also in those not started yet."""
        kept_countings = {season: self.as_in(season).counting for season in closed}
        league = self._without_overrides(counting, as_they_run(self.seasons))
        league = league._replace(**counting.given)
        for season, kept in kept_countings.items():
            league = league.with_past(season, counting=kept)
        return league

    def _without_overrides(self, counting: Counting, seasons: Sequence[Season]) -> "League":
        """Return the league with nothing in those seasons that overrides the settings given in `counting`.

        A season's own changes to those settings are dropped. If a season keeps a counting, they are written into it.
        """
        league = self
        countings = dict(self.countings)
        unset = dict.fromkeys(counting.given, None)
        for season in seasons:
            if season.id in countings:
                countings[season.id] = countings[season.id]._replace(**unset)
            if kept := self.past_of(season).counting:
                league = league.with_past(season, counting=kept._replace(**counting.given))
        remaining = [(season_id, changes) for season_id, changes in countings.items() if changes.given]
        return league._replace(countings=tuple(remaining))


class Member(NamedTuple):
    """A player as the club's list has them."""

    name: str
    games: int
    guest: bool
    guest_in: list[str]
    merged: list[str]


class Roster:
    """The club's players and leagues, each by id, with the history that they were read from."""

    def __init__(
        self, players: Iterable[Player] = (), leagues: Iterable[League] = (), history: History = NO_HISTORY
    ) -> None:
        self.players = {player.id: player for player in players}
        self.leagues = {league.id: league for league in leagues}
        self.history = history  # It is as it was read; what is put here since is added when it is saved.
        self._ids_by_name = {name_key(player.name): player.id for player in self.players.values()}
        self._seasons_with_all_columns: dict[str, list[Season]] = {}  # It is a cache by league id, as every game asks.
        self.changed = False

    def own_id(self, any_id: str) -> str:
        """Return the id that stands for this one.

        Two stores that each made a player or a league of one name have two ids for it.
        """
        return self.history.aliases.get(any_id, any_id)

    def put(self, item: Player | League) -> None:
        """Add the player or the league, or replace the one that has its id."""
        self.changed = True
        if isinstance(item, League):
            self.leagues[item.id] = item
            self._seasons_with_all_columns.pop(item.id, None)
            return
        if item.id in self.players:
            old_name = name_key(self.players[item.id].name)
            if self._ids_by_name.get(old_name) == item.id:
                del self._ids_by_name[old_name]
        self.players[item.id] = item
        self._ids_by_name[name_key(item.name)] = item.id

    def remove(self, players: Iterable[str]) -> None:
        """Remove the players with these ids."""
        for player_id in players:
            player = self.players.pop(player_id)
            del self._ids_by_name[name_key(player.name)]
            self.changed = True

    def kept(self, player: Player) -> Player:
        """Return the player whom this one is merged into in the end, or this one if they are not merged."""
        while player.merged_into:
            player = self.players[player.merged_into]
        return player

    def named(self, name: str) -> Player | None:
        """Return the player with this very name, merged or not."""
        player_id = self._ids_by_name.get(name_key(name), "")
        return self.players.get(player_id)

    def meant_by(self, typed: str) -> Player | None:
        """Return the player whom a typed name means, merged or not. Its apostrophes and a final comma do not matter."""
        for spelling in spellings_of(typed):
            if player := self.named(spelling):
                return player
        return None

    def names(self) -> list[str]:
        return [player.name for player in self.players.values() if not player.merged_into]

    def player(self, name: str) -> Player:
        """Return the player whom a typed name means, or refuse it. A merged player's name means the one who is kept."""
        if player := self.meant_by(name):
            return self.kept(player)
        message = _("There is no player called “{name}”.", name=name[:60])
        way_out = remedy("To see the players: {command}", command=Command("player list"))
        raise YatzyError("unknown_player", message, suggestion(name, self.names()) or way_out)

    def identify(self, seat: Ref) -> Ref:
        """Return the player in a seat as the club knows them today, or the seat itself if the club does not."""
        # A club file restored from an older backup lacks newer ids, and then the name has to do.
        player = self.players.get(self.own_id(seat.id)) or self.named(seat.name)
        return self.kept(player).ref if player else seat

    def live_leagues(self) -> list[League]:
        return [league for league in self.leagues.values() if not league.deleted]

    def find_league(self, name: str) -> League | None:
        """Return the league that a typed name means, or None. A deleted league is not found."""
        leagues_by_name = {name_key(league.name): league for league in self.live_leagues()}
        for spelling in spellings_of(name):
            if league := leagues_by_name.get(name_key(spelling)):
                return league
        return None

    def league(self, name: str) -> League:
        """Return the league that a typed name means, or refuse it."""
        if league := self.find_league(name):
            return league
        message = _("There is no league called “{name}”.", name=name[:60])
        names = [league.name for league in self.live_leagues()]
        way_out = remedy("To see the leagues: {command}", command=Command("league list"))
        raise YatzyError("unknown_league", message, suggestion(name, names) or way_out)

    def league_of(self, ref: Ref | None) -> Ref | None:
        """Return a game's league as the club knows it today, or None if it is deleted. An unknown one is unchanged."""
        if ref is None:
            return None
        league = self.leagues.get(self.own_id(ref.id)) or self.find_league(ref.name)
        if league is None:
            return ref
        return None if league.deleted else league.ref

    def needs_all_columns(self, league_ref: Ref | None, date: datetime.date | None) -> bool:
        """Tell whether, in that league on that day, the column is a contest only if everyone's columns are known."""
        league = self.leagues.get(league_ref.id) if league_ref else None
        if not (league and league.pasts and date):
            return False
        if league.id not in self._seasons_with_all_columns:
            seasons = [season for season in as_they_run(league.seasons) if league.past_of(season).needs_all_columns]
            self._seasons_with_all_columns[league.id] = seasons
        return any(season.has(date) for season in self._seasons_with_all_columns[league.id])

    def as_today(self, game: Summary) -> Summary:
        """Return the game with its players and its league as the club knows them today."""
        league = self.league_of(game.league)
        needs_all_columns = self.needs_all_columns(league, game.date)
        return with_current_players(game, self.identify)._replace(league=league, needs_all_columns=needs_all_columns)
