"""This module plays a game's entries through, to give the game as it stands.

A standing entry is one that no undo has taken back. A game has two contests: for the highest total, and for the highest
single column. A repeat bonus is what some rules pay for each Yatzy after the one in the Yatzy box.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.contests import contest_scores, shared_places, winners_of
from yatzy_cli.core.game.entries import (
    Box,
    BoxFilled,
    Cleared,
    Corrected,
    Left,
    Moved,
    Recorded,
    RepeatStated,
    SeatChange,
    Swapped,
    Traded,
    Unseated,
)
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.ruleset import YATZY


class Contestant(NamedTuple):
    seat: int
    id: str
    name: str
    left: bool
    card: Scorecard
    recorded: tuple[int, ...]  # These are column totals or a total alone, from paper. They hide the card.

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)

    @property
    def total(self) -> int:
        return sum(self.recorded) if self.recorded else self.card.total

    @property
    def column_totals(self) -> tuple[int, ...]:
        """Return each column's total. There are none if only the total was recorded."""
        if self.recorded:
            return self.recorded if len(self.recorded) == self.card.rules.columns else ()
        return tuple(column.total for column in self.card.columns)

    @property
    def best_column(self) -> int | None:
        """Return the highest column's total, or None if only the total was recorded."""
        return max(self.column_totals, default=None)

    @property
    def playing(self) -> bool:
        """Tell whether the player has turns left to throw."""
        return not (self.left or self.recorded) and self.card.empty > 0


class _RepeatEvent(NamedTuple):
    """A throw of all dice alike, or an entry that states the repeat bonus so far."""

    when: int  # This is its position among the standing entries.
    stated_points: int | None  # A throw has None.


def _replay_scores(game: Game) -> tuple[dict[Box, BoxFilled], dict[int, tuple[int, ...]]]:
    """Return the entry that filled each box, and each seat's result from paper.

    Raise a YatzyError if the entries contradict each other, as they can only in a file that was edited by hand.
    """
    written: dict[Box, BoxFilled] = {}
    recorded: dict[int, tuple[int, ...]] = {}
    for entry in game.standing_entries():
        if isinstance(entry, (Cleared, Moved)) and written.pop(entry.emptied, None) is None:
            raise YatzyError("invalid_data", _("an entry empties a box that is not filled"))
        if isinstance(entry, BoxFilled):
            box = entry.box
            if box in written and not isinstance(entry, Corrected):
                raise YatzyError("invalid_data", _("two entries fill the same box"))
            written[box] = entry
        elif isinstance(entry, Recorded):
            recorded |= {result.seat: result.totals for result in entry.results}
    return written, recorded


def _replay_seating(game: Game) -> tuple[list[int], dict[int, SeatChange]]:
    """Return the seats in the order that they throw, and each one's latest coming or going."""
    order = list(range(len(game.seats)))
    presence: dict[int, SeatChange] = {}
    for entry in game.entries:
        if isinstance(entry, Swapped):
            one = order.index(entry.seat)
            other = order.index(entry.other_seat)
            order[one], order[other] = order[other], order[one]
        elif isinstance(entry, SeatChange) and not isinstance(entry, Traded):
            presence[entry.seat] = entry
    return order, presence


class GameState:
    """A game with its entries played through.

    `by_seat` has everyone who has had a seat. `players` has those who are on the board, in the order that they throw.
    """

    def __init__(
        self,
        game: Game,
        identify: Callable[[Ref], Ref] | None = None,
        league: str | None = None,
        *,
        needs_all_columns: bool = False,
    ) -> None:
        """Play the game through. `identify` gives a player as the club knows them today, after renames and merges.

        `league` is the name of the game's league, which is only kept for those who show the game.
        With `needs_all_columns`, the column's contest is held only if everyone's columns are known.
        """
        self.game = game
        self._needs_all_columns = needs_all_columns
        self.rules = game.rules
        self.league = league
        self.written, recorded = _replay_scores(game)  # `written` has the entry that gave each filled box its points.
        order, presence = _replay_seating(game)
        cards = self._cards()
        self.by_seat: list[Contestant] = []
        for seat, occupant in enumerate(game.occupants()):
            player = identify(occupant) if identify else occupant
            has_left = isinstance(presence.get(seat), Left)
            card = self._with_repeat_bonus(seat, cards[seat])
            self.by_seat.append(Contestant(seat, player.id, player.name, has_left, card, recorded.get(seat, ())))
        self.players = [self.by_seat[seat] for seat in order if not isinstance(presence.get(seat), Unseated)]

    def _cards(self) -> list[Scorecard]:
        """Return each seat's card, without any repeat bonus."""
        index = self.rules.index
        boxes_by_seat: list[list[list[int | None]]] = []
        for _seat in self.game.seats:
            boxes_by_seat.append([[None] * len(index) for _column in range(self.rules.columns)])
        for entry in self.written.values():
            boxes_by_seat[entry.seat][entry.column - 1][index[entry.field]] = entry.points
        return [Scorecard(self.rules, boxes) for boxes in boxes_by_seat]

    @cached_property
    def thrown(self) -> dict[Box, int]:
        """Return when each filled box was thrown, as a position among the standing entries.

        A box that is corrected or moved keeps the position that it had.
        """
        thrown: dict[Box, int] = {}
        for position, entry in enumerate(self.game.standing_entries()):
            when = position
            if isinstance(entry, Cleared | Moved):
                when = thrown.pop(entry.emptied)
            if isinstance(entry, BoxFilled):
                thrown.setdefault(entry.box, when)
        return thrown

    @cached_property
    def _repeat_events(self) -> dict[int, list[_RepeatEvent]]:
        """Return what bears on each seat's repeat bonus, in no particular order."""
        events: dict[int, list[_RepeatEvent]] = defaultdict(list)
        for box, filling in self.written.items():
            if filling.throws and len(set(filling.throws[-1])) == 1:
                events[box.seat].append(_RepeatEvent(self.thrown[box], stated_points=None))
        for position, entry in enumerate(self.game.standing_entries()):
            if isinstance(entry, RepeatStated):
                events[entry.seat].append(_RepeatEvent(position, entry.points))
        return events

    def _with_repeat_bonus(self, seat: int, card: Scorecard) -> Scorecard:
        """Return the seat's card with its repeat bonus. A stated bonus replaces all that was earned before it."""
        if not (self.rules.variant.repeat_bonus and card.points(YATZY, 1)):
            return card
        bonus = 0
        yatzy_thrown = self.thrown[Box(seat, YATZY, 1)]
        for event in sorted(self._repeat_events[seat]):
            if event.stated_points is not None:
                bonus = event.stated_points
            elif event.when > yatzy_thrown:
                bonus += self.rules.variant.repeat_bonus
        return Scorecard(self.rules, card.boxes, bonus)

    def card_before(self, seat: int, box: Box) -> Scorecard:
        """Return the seat's card with only the boxes that were thrown before that box, which may be another seat's."""
        card = Scorecard(self.rules)
        for other_box, when in self.thrown.items():
            if other_box.seat == seat and when < self.thrown[box]:
                field = self.rules.field(other_box.field)
                card = card.with_box(field, other_box.column, self.written[other_box].points)
        return card

    @cached_property
    def next_player(self) -> Contestant | None:
        """Return whose turn it is: the first of those with the most empty boxes. It is None once all have finished."""
        playing = (player for player in self.players if player.playing)
        return max(playing, key=lambda player: player.card.empty, default=None)

    def coming_turns(self) -> list[int]:
        """Return the seat of each turn that is left, in the order that they are to be thrown."""
        playing = [player for player in self.players if player.playing]
        most_empty = max((player.card.empty for player in playing), default=0)
        seats = []
        for empty in range(most_empty, 0, -1):
            seats += [player.seat for player in playing if player.card.empty >= empty]
        return seats

    @property
    def next_seat(self) -> int | None:
        return self.next_player.seat if self.next_player else None

    @property
    def turn(self) -> tuple[int, int]:
        """Return which turn the next player is about to have, and how many each has in all.

        In a finished game, it is the last turn.
        """
        turns = self.rules.columns * len(self.rules.fields)
        if self.next_player is None:
            return turns, turns
        return self.next_player.card.filled + 1, turns

    @cached_property
    def leaders(self) -> tuple[set[int], set[int]]:
        """Return the seats that lead the contest for the total, and that for the column. Nobody leads with 0."""
        total_scores, column_scores = self._scores_by_seat
        return _leading_seats(total_scores), _leading_seats(column_scores)

    @cached_property
    def _scores_by_seat(self) -> tuple[dict[int, int], dict[int, int]]:
        """Return each seat's score in the contest for the total, and in that for the column."""
        stayed = [player for player in self.players if not player.left]
        total_scores, column_scores = contest_scores(
            [player.total for player in stayed],
            [player.column_totals for player in stayed],
            needs_all_columns=self._needs_all_columns,
        )
        return (
            {stayed[position].seat: score for position, score in total_scores.items()},
            {stayed[position].seat: score for position, score in column_scores.items()},
        )

    @property
    def rematch_order(self) -> list[str]:
        """Return the players' names with the first moved last, or no names if this game can have no rematch."""
        if not self.finished or self.game.table:
            return []
        rotated = [*self.players[1:], self.players[0]]
        return [player.name for player in rotated if not player.left]

    @property
    def finished(self) -> bool:
        return self.next_player is None

    @property
    def has_result(self) -> bool:
        """Tell whether the game has a result, or a part of one."""
        return self.finished or bool(self.game.standing_entries())

    def has_room_for_one_more(self, table_size: int) -> bool:
        """Tell whether a latecomer could still sit down. Nobody comes late to a final."""
        is_final = bool(self.game.table and self.game.table.final)
        return len(self.players) < table_size and not (is_final or self.finished)

    @property
    def has_totals_from_paper(self) -> bool:
        return any(player.recorded for player in self.players)

    @property
    def unconfirmed(self) -> bool:
        """Tell whether a finished tournament game has entries from a phone that the organiser has yet to confirm."""
        return self.game.last_sent_in not in (None, self.game.confirmed) and self.finished

    @cached_property
    def places(self) -> tuple[dict[int, int], dict[int, int]]:
        """Return each seat's place in the contest for the total and in that for the column, once they are decided."""
        if not self.finished:
            return {}, {}
        total_scores, column_scores = self._scores_by_seat
        return _places_by_seat(total_scores), _places_by_seat(column_scores)

    @property
    def winners(self) -> tuple[list[Contestant], list[Contestant]]:
        """Return those who won the total, and those who won the column. Nobody has until the game is finished."""
        total_places, column_places = self.places
        total_winners = [player for player in self.players if total_places.get(player.seat) == 1]
        column_winners = [player for player in self.players if column_places.get(player.seat) == 1]
        return total_winners, column_winners


def _leading_seats(scores: dict[int, int]) -> set[int]:
    return {seat for seat in winners_of(scores) if scores[seat] != 0}


def _places_by_seat(scores: dict[int, int]) -> dict[int, int]:
    places = shared_places(list(scores.values()))
    return dict(zip(scores, places, strict=True))
