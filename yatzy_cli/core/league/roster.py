"""The club's players and leagues. Games refer to them by id, so a rename or a merge rewrites no game."""

from collections.abc import Iterable
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.core.history import NO_HISTORY, History
from yatzy_cli.core.league.seasons import Adjustment, Counting, Season, as_they_run
from yatzy_cli.core.names import Name, Ref, name_key, suggestion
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
    deleted: bool = False  # kept, so that its games are known to be outside any league
    best: FromZero = 0  # how many of a player's games give points; 0 for all
    seasons: tuple[Season, ...] = ()  # with the ends that were given
    adjustments: tuple[Adjustment, ...] = ()
    countings: tuple[tuple[str, Counting], ...] = ()  # what changes from a season on, by the season's id

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    def changes_of_counting(self) -> list[tuple[Season, Counting]]:
        countings = dict(self.countings)
        return [(season, countings[season.id]) for season in as_they_run(self.seasons) if season.id in countings]

    def as_in(self, season: Season | None) -> "League":
        """With that season's order, minimum and best N; by default the latest's."""
        league = self
        for first, counting in self.changes_of_counting():
            if season is None or first.since <= season.since:
                league = league._replace(**counting.given)
        return league

    def counted(self, counting: Counting, first: Season | None) -> "League":
        """From that season on; by default in every season."""
        countings = {
            season.id: own if first and season.since < first.since else own._replace(**dict.fromkeys(counting.given))
            for season, own in self.changes_of_counting()
        }
        if first:
            countings[first.id] = countings.get(first.id, Counting())._replace(**counting.given)
        league = self if first else self._replace(**counting.given)
        return league._replace(countings=tuple(pair for pair in countings.items() if pair[1].given))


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
        self.history = history  # as it was read; what is put here since is added when it is saved
        self._ids = {name_key(player.name): player.id for player in self.players.values()}
        self.changed = False

    def own_id(self, any_id: str) -> str:
        """Two stores that each made a player or a league of one name have two ids for it."""
        return self.history.aliases.get(any_id, any_id)

    def put(self, item: Player | League) -> None:
        self.changed = True
        if isinstance(item, League):
            self.leagues[item.id] = item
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
        """The player with this very name, merged or not."""
        return self.players.get(self._ids.get(name_key(name), ""))

    def names(self) -> list[str]:
        return [player.name for player in self.players.values() if not player.merged_into]

    def player(self, name: str) -> Player:
        """A merged player's name goes on meaning the player who was kept."""
        if player := self.named(name):
            return self.kept(player)
        raise YatzyError(
            "unknown_player",
            _("There is no player called “{name}”.", name=name[:60]),
            suggestion(name, self.names()) or remedy("To see the players: {command}", command=Command("player list")),
        )

    def identify(self, seat: Ref) -> Ref:
        """The player in a seat, as the club knows them today."""
        # A club file restored from an older backup lacks newer ids, and then the name has to do.
        player = self.players.get(self.own_id(seat.id)) or self.named(seat.name)
        return self.kept(player).ref if player else seat

    def live_leagues(self) -> list[League]:
        return [league for league in self.leagues.values() if not league.deleted]

    def find_league(self, name: str) -> League | None:
        return next((league for league in self.live_leagues() if name_key(league.name) == name_key(name)), None)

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

    def guests(self, league: League | None) -> set[str]:
        in_league = (self.players[guest] for guest in league.guests if guest in self.players) if league else ()
        everywhere = {player.id for player in self.players.values() if player.guest}
        return everywhere | {player.id for player in in_league}
