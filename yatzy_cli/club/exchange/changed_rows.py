"""Recognise the rows of a spreadsheet that are games which were imported earlier, before the file was changed.

A row claims the stored game that it turns out to be. The plan is what the import is going to do.
`store.doubt` notes a question for the user, and returns the answer's value at once: `AS_TYPED` if there is none yet.
Nothing is saved while a question is open, and the import is then run again with the answers.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Set

from yatzy_cli.base.doubts import AS_TYPED, Answer, Doubt
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.club.games.access import stamped
from yatzy_cli.core.combining.plan import GameCopy, Plan
from yatzy_cli.core.game.correcting import corrections
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import Ref
from yatzy_cli.store.transaction import Transaction

_Result = tuple[datetime.date | None, Ref, int]  # This is a game's date, one of its players, and that player's total.


class UnclaimedGames:
    """The games that came in from a spreadsheet, and that no row has claimed. They seem to have left the file."""

    def __init__(self, plan: Plan, store: Transaction, claimed: set[int]) -> None:
        self._plan = plan
        self._store = store
        self._claimed = claimed  # These ids are shared with the caller, and grow as rows claim games.
        self._games: dict[int, GameCopy] = {}
        self._totals: dict[int, dict[Ref, int]] = {}  # Each game's id leads to its players' totals.
        self._by_result: dict[_Result, list[int]] = defaultdict(list)
        # A date and a set of players lead to the id of their unfinished game.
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

    def claim_for(self, row: GameCopy, where: str) -> bool:
        """Let the row claim the game that it looks like, and return whether it did. `where` is its place in the file.

        With equal totals, the plan counts the row as a duplicate.
        Otherwise the user is asked, and the game is either corrected in the plan or left unclaimed.
        """
        totals = {result.player: result.total for result in row.summary.results}
        game_id = self._find_look_alike(row.summary, totals)
        if game_id is None:
            return False
        if self._totals[game_id] == totals:
            self._plan.duplicates += 1
        else:
            answer = self._store.doubt(self._changed_game_question(game_id, row.summary, totals, where))
            if answer == AS_TYPED:
                return False
            self._correct(self._games[game_id], row)
        self._claimed.add(game_id)
        return True

    def _find_look_alike(self, row: Summary, totals: dict[Ref, int]) -> int | None:
        """Return the id of an unclaimed game that has the row's date and looks like the row, or None.

        A game looks like it if (a) two players have the same totals in both, or (b) the players are the same, and some
        totals agree and at most one differs. An undated row needs both (a) and (b).
        Failing that, an unfinished game with the same players will do.
        """
        ids_with_a_shared_result: list[int] = []
        for player, total in totals.items():
            ids_with_a_shared_result += self._by_result.get((row.date, player, total), ())
        for game_id, shared_results in Counter(ids_with_a_shared_result).most_common():
            has_the_players = self._totals[game_id].keys() == totals.keys()
            shares_all_but_one = has_the_players and shared_results >= len(totals) - 1
            shares_several = shared_results > 1
            # With no date to go by, one equal total is too little.
            is_alike = (shares_several or shares_all_but_one) if row.date else (shares_several and shares_all_but_one)
            if is_alike and game_id not in self._claimed:
                return game_id
        unfinished_id = self._unfinished.get((row.date, frozenset(totals)))
        return None if unfinished_id in self._claimed else unfinished_id

    def _changed_game_question(self, game_id: int, row: Summary, totals: dict[Ref, int], where: str) -> Doubt:
        """Return the question of whether the row is another game. Correcting the stored one is offered if possible."""
        game = self._games[game_id].summary
        stored_totals = self._totals[game_id]
        message = _(
            "{place} looks like game {game}, which has left the file. The row has {new}, where the game has {old}.",
            place=where,
            game=game_id,
            new=_describe_differing(totals, stored_totals),
            old=_describe_differing(stored_totals, totals),
        )
        has_same_players = stored_totals.keys() == totals.keys()
        has_same_boxes = game.rules == row.rules and game.rules.index.keys() == row.rules.index.keys()
        would_reopen = game.finished and not row.finished
        can_correct = has_same_players and has_same_boxes and not would_reopen
        answers = [Answer("correct", _("Correct game {game}", game=game_id))] if can_correct else []
        subject = f"{game.uid} {sorted(totals.values())}"
        return Doubt("changed_game", subject, message, _("It is another game"), answers, is_first_certain=can_correct)

    def _correct(self, stored: GameCopy, row: GameCopy) -> None:
        """Put the stored game in the plan, with the entries added that give it the row's scores."""
        before = stored.read()
        in_the_row = {player.ref: player for player in GameState(row.read()).players}
        entries = list(before.entries)
        for player in GameState(before, self._store.roster.identify).players:
            entries += [stamped(entry) for entry in corrections(player, in_the_row[player.ref])]
        corrected = before._replace(entries=tuple(entries))
        self._plan.corrected.add(before.id)
        self._plan.after.put(GameCopy.of(corrected))


def _describe_differing(totals: dict[Ref, int], other_totals: dict[Ref, int]) -> str:
    """Return, in words, the results in `totals` that `other_totals` does not have."""
    results = (f"{player.name} {total}" for player, total in totals.items() if other_totals.get(player) != total)
    return listed(results) or _("nothing")
