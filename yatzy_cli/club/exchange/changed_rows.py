"""Rows that look like a game that came in earlier, before the file was changed."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Set

from yatzy_cli.base.doubts import Answer, Doubt
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.club.games.access import stamped
from yatzy_cli.core.combining.plan import GameCopy, Plan
from yatzy_cli.core.game.correcting import corrections
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import Ref
from yatzy_cli.store.transaction import Transaction

_Result = tuple[datetime.date | None, Ref, int]


class LeftTheFile:
    """The games that came in from a table, and that no row has claimed."""

    def __init__(self, plan: Plan, store: Transaction, claimed: set[int]) -> None:
        self._plan = plan
        self._store = store
        self._claimed = claimed
        self._games: dict[int, GameCopy] = {}
        self._totals: dict[int, dict[Ref, int]] = {}
        self._by_result: dict[_Result, list[int]] = defaultdict(list)
        self._unfinished: dict[tuple[datetime.date | None, Set[Ref]], int] = {}
        for copy in plan.before.games.values():
            game = copy.summary
            if game.origin and game.trace.began_in_a_table and not game.deleted and game.id not in claimed:
                self._add(copy)

    def _add(self, copy: GameCopy) -> None:
        game = copy.summary
        totals = {self._store.roster.identify(result.player): result.total for result in game.results}
        self._games[game.id] = copy
        self._totals[game.id] = totals
        for player, total in totals.items():
            self._by_result[game.date, player, total].append(game.id)
        if not game.finished:
            self._unfinished[game.date, frozenset(totals)] = game.id

    def takes(self, row: GameCopy, where: str) -> bool:
        """Tell whether the row is one of these games, which is then corrected in the plan if it differs."""
        totals = {result.player: result.total for result in row.summary.results}
        game_id = self._look_alike(row.summary, totals)
        if game_id is None:
            return False
        if self._totals[game_id] == totals:
            self._plan.duplicates += 1
        elif self._store.doubt(self._doubt(game_id, row.summary, totals, where)):
            self._correct(self._games[game_id], row)
        else:
            return False
        self._claimed.add(game_id)
        return True

    def _look_alike(self, row: Summary, totals: dict[Ref, int]) -> int | None:
        """Return the game that has two of the row's results, or its players and all but one of its totals."""
        shared = Counter(game for result in totals.items() for game in self._by_result.get((row.date, *result), ()))
        for game_id, count in shared.most_common():
            has_the_players = self._totals[game_id].keys() == totals.keys()
            is_all_but_one = has_the_players and count >= len(totals) - 1
            # With no date to go by, one equal total is too little.
            is_alike = (count > 1 or is_all_but_one) if row.date else (is_all_but_one and count > 1)
            if is_alike and game_id not in self._claimed:
                return game_id
        unfinished = self._unfinished.get((row.date, frozenset(totals)))
        return None if unfinished in self._claimed else unfinished

    def _doubt(self, game_id: int, row: Summary, totals: dict[Ref, int], where: str) -> Doubt:
        game = self._games[game_id].summary
        stored = self._totals[game_id]

        def only_in(one: dict[Ref, int], other: dict[Ref, int]) -> str:
            results = (f"{player.name} {total}" for player, total in one.items() if other.get(player) != total)
            return listed(results) or _("nothing")

        message = _(
            "{place} looks like game {game}, which has left the file. The row has {new}, where the game has {old}.",
            place=where,
            game=game_id,
            new=only_in(totals, stored),
            old=only_in(stored, totals),
        )
        has_same_boxes = game.rules == row.rules and game.rules.index.keys() == row.rules.index.keys()
        can_correct = stored.keys() == totals.keys() and has_same_boxes and (row.finished or not game.finished)
        correct = [Answer("correct", _("Correct game {game}", game=game_id))] if can_correct else []
        subject = f"{game.uid} {sorted(totals.values())}"
        return Doubt("changed_game", subject, message, _("It is another game"), correct, is_first_certain=can_correct)

    def _correct(self, stored: GameCopy, row: GameCopy) -> None:
        before = stored.read()
        wanted = {player.ref: player for player in GameState(row.read()).players}
        players = GameState(before, self._store.roster.identify).players
        entries = [stamped(entry) for player in players for entry in corrections(player, wanted[player.ref])]
        self._plan.corrected.add(before.id)
        self._plan.after.put(GameCopy.of(before._replace(entries=(*before.entries, *entries))))
