"""A store at one moment, and a plan that leads from it to another."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, MutableSequence, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from yatzy_cli.base.messages import Text, paragraph
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.history import Conflict, History
from yatzy_cli.core.league.roster import Roster


class GameCopy(NamedTuple):
    """A game whose entries are read only when they are needed, since years of them do not fit in memory."""

    summary: Summary  # It has the names as they are stored. Its id, table and origin go before those of `stored`.
    stored: Callable[[], Game]

    @staticmethod
    def of(game: Game) -> "GameCopy":
        return GameCopy(summarise(GameState(game)), lambda: game)

    def read(self) -> Game:
        return self.stored()._replace(id=self.summary.id, table=self.summary.table, origin=self.summary.origin)

    def placed(self, **id_table_or_origin: object) -> "GameCopy":
        return GameCopy(self.summary._replace(**id_table_or_origin), self.stored)

    def changed(self, change: Callable[[Game], Game]) -> "GameCopy":
        def read() -> Game:
            game = self.read()
            return change(game).in_place_of(game)

        return GameCopy(summarise(GameState(read())), read)


class TournamentCopy(NamedTuple):
    history: History
    game_ids: Mapping[str, int]  # It is by uid, in the same store.
    unimported: bool = False


@dataclass
class Snapshot:
    club: Roster = field(default_factory=Roster)
    tournaments: dict[str, TournamentCopy] = field(default_factory=dict)
    games: dict[str, GameCopy] = field(default_factory=dict)  # It is by uid.
    next_id: int = 1

    def here(self, uid: str | None) -> GameCopy | None:
        """Return the game, unless it is unknown or its import has been taken back."""
        game = self.games.get(uid or "")
        return None if game is None or game.summary.unimported else game

    def by_id(self) -> dict[int, GameCopy]:
        return {game.summary.id: game for game in self.games.values()}

    def by_fingerprint(self, but_for: Container[str] = ()) -> dict[str, list[GameCopy]]:
        """The nth game of a file with one fingerprint is the store's nth game with it, if there is one."""
        found = defaultdict(list)
        for uid, game in self.games.items():
            if (origin := game.summary.origin) and not origin.unimported and uid not in but_for:
                found[origin.fingerprint].append(game)
        return found

    def by_tournament(self) -> dict[str, list[GameCopy]]:
        found = defaultdict(list)
        for game in self.games.values():
            if table := game.summary.table:
                found[table.tournament.id].append(game)
        return found

    def add(self, game: GameCopy) -> int:
        """Add the game, and return its id here."""
        self.put(game.placed(id=self.next_id))
        self.next_id += 1
        return self.next_id - 1

    def put(self, game: GameCopy) -> None:
        self.games[game.summary.uid] = game


class Source(NamedTuple):
    name: str  # It is as it is typed after `import`.
    store: Snapshot
    lacks: Sequence[int]  # These are the ids of the games that it could not read.
    invalid: MutableSequence[int]  # These are the ids of the games that could not be read from it.


class Plan:
    """`before` is never changed."""

    def __init__(self, ours: Snapshot) -> None:
        self.before = ours
        self.after = replace(ours, tournaments=dict(ours.tournaments), games=dict(ours.games))
        self.conflicts: list[Conflict] = []  # These are settled.
        self.refused: list[Conflict] = []  # These are left out. One with no code is no conflict, but a fault.
        self.notices: list[Text] = []
        self.duplicates = 0
        self.corrected: set[int] = set()  # These games have been changed in the table that they came from.
        self.typed_twice: dict[int, int] = {}  # For both copies of a sheet, it has the game that stays.
        self.rewritten: set[str] = set()  # These tournaments have the same changes as before, under other ids.
        self.gave_way: dict[int, int] = {}  # This is for a game, the deleted one that has the entries that it had.

    def refuse(self, code: str, *lines: Text) -> None:
        self.refused.append(Conflict(code, paragraph(*lines)))

    def changed_games(self) -> list[tuple[GameCopy | None, GameCopy]]:
        """Return each changed game as it was, if it was here, and as it will be."""
        before = self.before.by_id()
        return [
            (before.get(key), game) for key, game in sorted(self.after.by_id().items()) if before.get(key) is not game
        ]

    def changed_tournaments(self) -> dict[str, TournamentCopy]:
        return {
            key: tournament
            for key, tournament in self.after.tournaments.items()
            if tournament != self.before.tournaments.get(key) or key in self.rewritten
        }
