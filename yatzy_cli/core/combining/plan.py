"""This module holds a snapshot of a store, and the plan that leads from one snapshot to another.

A game's id is its number in one store, and its uid is the same in every store.
A game or a tournament is "unimported" if the import that brought it has been taken back.
A fingerprint is a digest of the date, names and totals that an imported game came with.
"""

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

    summary: Summary  # It has the names as they are stored. Its id, table and origin override those of `stored`.
    stored: Callable[[], Game]

    @staticmethod
    def of(game: Game) -> "GameCopy":
        """Return the copy of a game that is in memory already."""
        return GameCopy(summarise(GameState(game)), lambda: game)

    def read(self) -> Game:
        """Return the whole game, with the id, table and origin that the summary has."""
        return self.stored()._replace(id=self.summary.id, table=self.summary.table, origin=self.summary.origin)

    def placed(self, **id_table_or_origin: object) -> "GameCopy":
        """Return the copy with another id, tournament table or origin. The game is not read for that."""
        return GameCopy(self.summary._replace(**id_table_or_origin), self.stored)

    def changed(self, change: Callable[[Game], Game]) -> "GameCopy":
        """Return a copy that applies `change` to the game each time that it is read.

        The changed game keeps its id, and gets a higher version.
        """

        def read_changed() -> Game:
            game = self.read()
            return change(game).in_place_of(game)

        summary = summarise(GameState(read_changed()))
        return GameCopy(summary, read_changed)


class TournamentCopy(NamedTuple):
    history: History
    game_ids: Mapping[str, int]  # It maps each game's uid to its id in the same store.
    unimported: bool = False


@dataclass
class Snapshot:
    club: Roster = field(default_factory=Roster)
    tournaments: dict[str, TournamentCopy] = field(default_factory=dict)
    games: dict[str, GameCopy] = field(default_factory=dict)  # It is by uid.
    next_id: int = 1

    def present_game(self, uid: str | None) -> GameCopy | None:
        """Return the game, unless it is unknown or its import has been taken back."""
        game = self.games.get(uid or "")
        return None if game is None or game.summary.unimported else game

    def by_id(self) -> dict[int, GameCopy]:
        return {game.summary.id: game for game in self.games.values()}

    def by_fingerprint(self, but_for: Container[str] = ()) -> dict[str, list[GameCopy]]:
        """Return the imported games under their fingerprints, without the unimported and the uids in `but_for`.

        The nth game of a file with one fingerprint is the store's nth game with it, if there is one.
        An unknown fingerprint gives an empty list.
        """
        games = defaultdict(list)
        for uid, game in self.games.items():
            origin = game.summary.origin
            if origin and not origin.unimported and uid not in but_for:
                games[origin.fingerprint].append(game)
        return games

    def by_tournament(self) -> dict[str, list[GameCopy]]:
        """Return the tournaments' games under their tournament's id. An unknown id gives an empty list."""
        games = defaultdict(list)
        for game in self.games.values():
            if table := game.summary.table:
                games[table.tournament.id].append(game)
        return games

    def add(self, game: GameCopy) -> int:
        """Add the game under the next free id, and return that id."""
        game_id = self.next_id
        self.put(game.placed(id=game_id))
        self.next_id += 1
        return game_id

    def put(self, game: GameCopy) -> None:
        """Put the game in under its uid, replacing any that has that uid. Its id stays as it is."""
        self.games[game.summary.uid] = game


class Source(NamedTuple):
    """Another store, or an export of one, that is being imported."""

    name: str  # This is what is typed after `import`.
    store: Snapshot
    lacks: Sequence[int]  # These are the ids of the games that the other store could not read itself.
    invalid: MutableSequence[int]  # These are the ids of the games that could not be read from it.


class Plan:
    """What this store is to become. The steps of an import change `after`, and never `before`."""

    def __init__(self, ours: Snapshot) -> None:
        self.before = ours
        self.after = replace(ours, tournaments=dict(ours.tournaments), games=dict(ours.games))
        self.conflicts: list[Conflict] = []  # These have been settled.
        self.refused: list[Conflict] = []  # These are left out. One with no code is no conflict, but a fault.
        self.notices: list[Text] = []
        self.duplicates = 0  # This counts the games that were here already.
        self.corrected: set[int] = set()  # These games have been changed in the spreadsheet that they came from.
        self.typed_twice: dict[int, int] = {}  # It maps both games of one sheet to the game that stays.
        self.rewritten: set[str] = set()  # These tournaments have the same changes as before, under other ids.
        self.gave_way: dict[int, int] = {}  # It maps a game to the deleted game that keeps its former entries.

    def refuse(self, code: str, *lines: Text) -> None:
        """Note that something is left out, and why."""
        self.refused.append(Conflict(code, paragraph(*lines)))

    def changed_games(self) -> list[tuple[GameCopy | None, GameCopy]]:
        """Return each changed game as it was (None if it is new) and as it will be, in the order of their ids."""
        games_before = self.before.by_id()
        changed = []
        for game_id, game in sorted(self.after.by_id().items()):
            before = games_before.get(game_id)
            if before is not game:
                changed.append((before, game))
        return changed

    def changed_tournaments(self) -> dict[str, TournamentCopy]:
        """Return the new and the changed tournaments as they will be, by id."""
        return {
            tournament_id: tournament
            for tournament_id, tournament in self.after.tournaments.items()
            if tournament != self.before.tournaments.get(tournament_id) or tournament_id in self.rewritten
        }
