"""The club's players and leagues. Games refer to them by id, so a rename or a merge rewrites no game."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.core.game.summary import Summary, as_today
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
        countings = dict(self.countings)
        return [(season, countings[season.id]) for season in as_they_run(self.seasons) if season.id in countings]

    def adjustments_in(self, has_date: Callable[[datetime.date], bool], roster: "Roster") -> list[Adjustment]:
        """Return those of a period, with the players as the club knows them today."""
        in_period = (adjustment for adjustment in self.adjustments if has_date(adjustment.date))
        return [adjustment.for_player(roster.identify(adjustment.player)) for adjustment in in_period]

    def past_of(self, season: Season | None) -> Past:
        return next((past for season_id, past in self.pasts if season and season_id == season.id), Past())

    def with_past(self, season: Season, **changes: object) -> "League":
        pasts = dict(self.pasts) | {season.id: self.past_of(season)._replace(**changes)}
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
        return Scales(self.as_in(None).scale, by_season)

    def as_in(self, season: Season | None) -> "League":
        """Return it with that season's way of counting. With no season, it has the latest."""
        league = self
        for first, counting in self.changes_of_counting():
            if season is None or first.since <= season.since:
                league = league._replace(**counting.given)
        kept = self.past_of(season).counting
        return league._replace(**kept.given) if kept else league

    def counted_from(self, first: Season, counting: Counting) -> "League":
        """Return it counted in that way in that season and in all later ones."""
        later = [season for season in as_they_run(self.seasons) if season.since >= first.since]
        league = self._no_longer_overriding(counting, later)
        countings = dict(league.countings)
        countings[first.id] = countings.get(first.id, Counting())._replace(**counting.given)
        return league._replace(countings=tuple(countings.items()))

    def counted_after(self, closed: Sequence[Season], counting: Counting) -> "League":
        """Return it counted in that way in all but the closed seasons, also in those that are not started yet."""
        seasons = as_they_run(self.seasons)
        kept = {season: self.as_in(season).counting for season in closed}
        league = self._no_longer_overriding(counting, seasons)._replace(**counting.given)
        for season, own in kept.items():
            league = league.with_past(season, counting=own)
        return league

    def _no_longer_overriding(self, counting: Counting, seasons: Sequence[Season]) -> "League":
        """Return it with nothing in those seasons that goes against this way of counting."""
        league = self
        countings = dict(self.countings)
        for season in seasons:
            if season.id in countings:
                countings[season.id] = countings[season.id]._replace(**dict.fromkeys(counting.given))
            if kept := self.past_of(season).counting:
                league = league.with_past(season, counting=kept._replace(**counting.given))
        return league._replace(countings=tuple((key, own) for key, own in countings.items() if own.given))


class Member(NamedTuple):
    """A player as the club's list has them."""

    name: str
    games: int
    guest: bool
    guest_in: list[str]
    merged: list[str]


class Roster:
    def __init__(
        self, players: Iterable[Player] = (), leagues: Iterable[League] = (), history: History = NO_HISTORY
    ) -> None:
        self.players = {player.id: player for player in players}
        self.leagues = {league.id: league for league in leagues}
        self.history = history  # It is as it was read; what is put here since is added when it is saved.
        self._ids = {name_key(player.name): player.id for player in self.players.values()}
        self._seasons_with_all_columns: dict[str, list[Season]] = {}  # It is asked for once for every game.
        self.changed = False

    def own_id(self, any_id: str) -> str:
        """Return the id that stands for this one.

        Two stores that each made a player or a league of one name have two ids for it.
        """
        return self.history.aliases.get(any_id, any_id)

    def put(self, item: Player | League) -> None:
        self.changed = True
        if isinstance(item, League):
            self.leagues[item.id] = item
            self._seasons_with_all_columns.pop(item.id, None)
            return
        if item.id in self.players and self._ids.get(old := name_key(self.players[item.id].name)) == item.id:
            del self._ids[old]
        self.players[item.id] = item
        self._ids[name_key(item.name)] = item.id

    def remove(self, players: Iterable[str]) -> None:
        for player in players:
            del self._ids[name_key(self.players.pop(player).name)]
            self.changed = True

    def kept(self, player: Player) -> Player:
        while player.merged_into:
            player = self.players[player.merged_into]
        return player

    def named(self, name: str) -> Player | None:
        """Return the player with this very name, merged or not."""
        return self.players.get(self._ids.get(name_key(name), ""))

    def meant_by(self, typed: str) -> Player | None:
        """Return the player whom a typed name means, merged or not. Its apostrophes and a final comma do not matter."""
        return next(filter(None, map(self.named, spellings_of(typed))), None)

    def names(self) -> list[str]:
        return [player.name for player in self.players.values() if not player.merged_into]

    def player(self, name: str) -> Player:
        """A merged player's name goes on meaning the player who was kept."""
        if player := self.meant_by(name):
            return self.kept(player)
        raise YatzyError(
            "unknown_player",
            _("There is no player called “{name}”.", name=name[:60]),
            suggestion(name, self.names()) or remedy("To see the players: {command}", command=Command("player list")),
        )

    def identify(self, seat: Ref) -> Ref:
        """Return the player in a seat, as the club knows them today."""
        # A club file restored from an older backup lacks newer ids, and then the name has to do.
        player = self.players.get(self.own_id(seat.id)) or self.named(seat.name)
        return self.kept(player).ref if player else seat

    def live_leagues(self) -> list[League]:
        return [league for league in self.leagues.values() if not league.deleted]

    def find_league(self, name: str) -> League | None:
        by_key = {name_key(league.name): league for league in self.live_leagues()}
        return next((by_key[key] for key in map(name_key, spellings_of(name)) if key in by_key), None)

    def league(self, name: str) -> League:
        if league := self.find_league(name):
            return league
        raise YatzyError(
            "unknown_league",
            _("There is no league called “{name}”.", name=name[:60]),
            suggestion(name, (league.name for league in self.live_leagues()))
            or remedy("To see the leagues: {command}", command=Command("league list")),
        )

    def league_of(self, ref: Ref | None) -> Ref | None:
        league = ref and (self.leagues.get(self.own_id(ref.id)) or self.find_league(ref.name))
        if league:
            return None if league.deleted else league.ref
        return ref

    def needs_all_columns(self, league_ref: Ref | None, date: datetime.date | None) -> bool:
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
        return as_today(game, self.identify)._replace(league=league, needs_all_columns=needs_all_columns)
