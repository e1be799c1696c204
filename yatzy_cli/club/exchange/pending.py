"""One import in the making: the games that it adds, and those that it finds the store has already."""

import datetime
from typing import NamedTuple

from yatzy_cli.core.game.facts import Game, Origin
from yatzy_cli.core.game.state import GameState
from yatzy_cli.store.receipts import Receipt
from yatzy_cli.store.transaction import Transaction, new_id


class Arrival(NamedTuple):
    id: int
    date: datetime.date | None
    totals: list[tuple[str, int]]
    finished: bool


class PendingImport:
    def __init__(self, store: Transaction) -> None:
        self.store = store
        found = store.summaries.survey()
        for damaged in found.damaged:  # It may be one of the games to import, which would then be here twice.
            raise damaged
        kept = [game for game in found.games if not (game.origin and game.origin.taken_back)]
        self.ids = {game.uid: game.id for game in kept}
        self._freed = {game.uid: game.id for game in found.games if game.uid not in self.ids}
        self._fingerprints: dict[str, list[int]] = {}
        for game in kept:
            if game.origin:
                self._fingerprints.setdefault(game.origin.fingerprint, []).append(game.id)
        self._before: dict[str, list[int]] = {}
        self.unfinished = {
            (game.date, frozenset(result.player for result in game.results)): game.id
            for game in kept
            if game.origin and not (game.finished or game.deleted)
        }
        self.receipt = Receipt(max(store.receipts.numbers(), default=0) + 1, [], [], [], [], [])
        self.arrivals: list[Arrival] = []
        self.duplicates = 0
        self.invalid = 0
        self.problems: list[str] = []
        self.unknown_labels: dict[str, None] = {}

    def start_file(self) -> None:
        self._before = {fingerprint: games.copy() for fingerprint, games in self._fingerprints.items()}

    def same_game(self, fingerprint: str) -> int | None:
        """The nth game of a file with one fingerprint is the store's nth game with it, if there is one."""
        games = self._before.get(fingerprint)
        return games.pop(0) if games else None

    def refuse(self, *problems: str) -> None:
        self.invalid += 1
        self.problems += problems

    def add(self, game: Game, fingerprint: str, state: GameState) -> None:
        """`board` is the game as it was read."""
        uid = game.uid or new_id(16)
        game = game._replace(
            id=self._freed.pop(uid, 0) or self.store.new_game_id(), uid=uid, origin=Origin(fingerprint)
        )
        self.ids[uid] = game.id
        self._fingerprints.setdefault(fingerprint, []).append(game.id)
        self.receipt.games.append(game.id)
        self.save(game, state)

    def save(self, game: Game, state: GameState) -> None:
        self.store.save_game(game)
        if not game.deleted:
            totals = [
                (self.store.roster.identify(game.seats[player.seat]).name, player.total) for player in state.players
            ]
            self.arrivals.append(Arrival(game.id, game.date, totals, state.finished))
