"""An import in the making: the store's games as they will be, and what there is to tell."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from yatzy_cli.base.messages import Text, paragraph
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.history import Conflict, History
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.exchange.notes import Note
from yatzy_cli.exchange.rule_files import RulesChoice
from yatzy_cli.store.files import Content
from yatzy_cli.store.transaction import Transaction

T = TypeVar("T")


class Prepared(NamedTuple):
    """A game that is ready to be saved, without its entries in memory."""

    summary: Summary
    content: Content
    entries: int
    changes: tuple[str, ...]


class ImportCache:
    """The slow parts of an import, kept in case others change the store meanwhile and it has to start again."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}
        self.unchanged: set[Hashable] = set()

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self._results:
            self._results[key] = work()
        result: T = self._results[key]
        return result


class Addition(NamedTuple):
    """What a table has of a game that came in from it with less."""

    game: int
    date: datetime.date | None
    boxes: bool
    results: list[tuple[str, int]]  # if they were read otherwise


class TouchedTournament(NamedTuple):
    before: Tournament | None
    history: History
    game_ids: dict[str, int]
    is_wanted: bool = True  # Otherwise its import is taken back.


class PendingImport:
    def __init__(self, store: Transaction, memory: ImportCache) -> None:
        self.store = store
        self.memory = memory
        self.club_before = store.whole_roster().history
        found = store.summaries.survey(let_go=False, as_stored=True)
        for damaged in found.damaged:  # It may be one of the games to import, which would then be here twice.
            raise damaged
        self.games = {game.uid: game for game in found.games}
        self.saved: dict[int, Prepared] = {}
        self.before: dict[int, Game] = {}  # of those that were here already
        self.gave_way: dict[int, int] = {}  # for a game, the deleted one that has its earlier entries
        self.tournaments: dict[str, TouchedTournament] = {}
        self.arrivals: dict[int, None] = {}  # games that are new here, or have new entries
        self.duplicates = 0
        self.invalid = 0
        self.problems: list[Text] = []
        self.changes: list[str] = []
        self.conflicts: list[Conflict] = []
        self.unsettled: list[Conflict] = []
        self.unknown_labels: dict[str, str] = {}  # by their keys
        self.faults: list[Note] = []  # of games from tables
        self.warnings: list[Note] = []
        self.claimed: set[int] = set()  # the games that a table still has as they came in
        self.additions: list[Addition] = []

    def refuse(self, *problems: Text) -> None:
        self.invalid += 1
        self.problems += problems

    def leave_unsettled(self, code: str, *lines: Text) -> None:
        self.unsettled.append(Conflict(code, paragraph(*lines)))
        self.refuse(paragraph(*lines))

    def here(self, uid: str | None) -> Summary | None:
        """Unless its import has been taken back."""
        game = self.games.get(uid or "")
        return None if game is None or game.unimported else game

    def by_fingerprint(self, but_for: Container[str | None] = ()) -> dict[str, list[Summary]]:
        """The nth game of a file with one fingerprint is the store's nth game with it, if there is one."""
        found: dict[str, list[Summary]] = defaultdict(list)
        for game in self.games.values():
            if game.origin and not game.unimported and game.uid not in but_for:
                found[game.origin.fingerprint].append(game)
        return found

    def read(self, game_id: int) -> Game:
        state = self.store.game(game_id)
        assert state
        return state.game

    def prepare(self, state: GameState, again: Callable[[], Game] | None = None) -> Prepared:
        game = state.game
        return Prepared(
            summarise(state), self.store.prepare_game(game, again), len(game.entries), tuple(game.history.changes)
        )

    def add(self, games: Sequence[Prepared]) -> list[int]:
        ids = self.store.new_game_ids(len(games))
        for game_id, game in zip(ids, games, strict=True):
            self._put(game_id, game)
        return ids

    def replace(self, before: Game, after: Game) -> None:
        if before.id not in self.saved:
            self.before[before.id] = before
        if before.uid != after.uid:
            del self.games[before.uid]
        self._put(before.id, self.prepare(GameState(after)))

    def _put(self, game_id: int, game: Prepared) -> None:
        summary = game.summary._replace(id=game_id)
        self.games[summary.uid], self.saved[game_id] = summary, game._replace(summary=summary)
        self.store.put_game(game_id, game.content)

    def arrive(self, ids: Iterable[int]) -> None:
        self.arrivals.update(dict.fromkeys(game for game in ids if not self.saved[game].summary.deleted))

    def touch(self, tournament_id: str) -> TouchedTournament | None:
        """The tournament as it stands in this import, if the store has it."""
        if tournament_id not in self.tournaments and (own := self.store.tournaments.load(tournament_id)):
            self.tournaments[tournament_id] = TouchedTournament(
                own, own.history, self.store.tournaments.game_ids(own), not own.unimported
            )
        return self.tournaments.get(tournament_id)


class ImportOptions(NamedTuple):
    rules: RulesChoice = RulesChoice()
    league: str | None = None
    mapped: Sequence[str] = ()
    date_order: str | None = None
    groundplay: str | None = None
    skip_invalid: bool = False
    take_theirs: bool = False  # where no choice is safe
    dry_run: bool = False
    sheets: Sequence[str] = ()
    keep_copies: bool = False
