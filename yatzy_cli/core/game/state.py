"""A game as it stands: its entries played through."""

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
        if self.recorded:
            return self.recorded if len(self.recorded) == self.card.rules.columns else ()
        return tuple(column.total for column in self.card.columns)

    @property
    def best_column(self) -> int | None:
        return max(self.column_totals, default=None)

    @property
    def playing(self) -> bool:
        return not (self.left or self.recorded) and self.card.empty > 0


def _scores(game: Game) -> tuple[dict[Box, BoxFilled], dict[int, tuple[int, ...]]]:
    """Return the filled boxes, and each seat's result from paper. Only a file that was edited by hand is refused."""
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


def _seating(game: Game) -> tuple[list[int], dict[int, SeatChange]]:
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
    """`identify` gives a seat's player as the club knows them today, after renames and merges."""

    def __init__(
        self,
        game: Game,
        identify: Callable[[Ref], Ref] | None = None,
        league: str | None = None,
        *,
        needs_all_columns: bool = False,
    ) -> None:
        self.game = game
        self._needs_all_columns = needs_all_columns
        self.rules = game.rules
        self.league = league
        self.written, recorded = _scores(game)  # `written` has the entry that each filled box has its points from.
        order, presence = _seating(game)
        index = self.rules.index
        boxes: list[list[list[int | None]]] = [
            [[None] * len(index) for _column in range(self.rules.columns)] for _seat in game.seats
        ]
        for entry in self.written.values():
            boxes[entry.seat][entry.column - 1][index[entry.field]] = entry.points
        occupants = game.occupants()
        self.by_seat = [
            Contestant(
                seat,
                who.id,
                who.name,
                isinstance(presence.get(seat), Left),
                self._with_repeats(seat, Scorecard(self.rules, boxes[seat])),
                recorded.get(seat, ()),
            )
            for seat, who in enumerate(map(identify, occupants) if identify else occupants)
        ]
        self.players = [self.by_seat[seat] for seat in order if not isinstance(presence.get(seat), Unseated)]

    @cached_property
    def thrown(self) -> dict[Box, int]:
        """Return when each filled box was thrown, by the standing entries. A corrected or moved one keeps its place."""
        thrown: dict[Box, int] = {}
        for number, entry in enumerate(self.game.standing_entries()):
            first = thrown.pop(entry.emptied) if isinstance(entry, Cleared | Moved) else number
            if isinstance(entry, BoxFilled):
                thrown.setdefault(entry.box, first)
        return thrown

    @cached_property
    def _repeats(self) -> dict[int, list[tuple[int, int | None]]]:
        """Return by seat when each five alike was thrown, and when each repeat bonus was stated, with its points."""
        found: dict[int, list[tuple[int, int | None]]] = defaultdict(list)
        for box, entry in self.written.items():
            if entry.throws and len(set(entry.throws[-1])) == 1:
                found[box.seat].append((self.thrown[box], None))
        for number, stated in enumerate(self.game.standing_entries()):
            if isinstance(stated, RepeatStated):
                found[stated.seat].append((number, stated.points))
        return found

    def _with_repeats(self, seat: int, card: Scorecard) -> Scorecard:
        if not (self.rules.variant.repeat_bonus and card.points(YATZY, 1)):
            return card
        bonus = 0
        yatzy = self.thrown[Box(seat, YATZY, 1)]
        for when, stated in sorted(self._repeats[seat]):
            bonus = bonus + self.rules.variant.repeat_bonus * (when > yatzy) if stated is None else stated
        return Scorecard(self.rules, card.boxes, bonus)

    def card_before(self, seat: int, box: Box) -> Scorecard:
        """Return that seat's card as it now stands, without what was thrown from that box on."""
        card = Scorecard(self.rules)
        for later_box in (
            later_box for later_box, when in self.thrown.items() if later_box.seat == seat and when < self.thrown[box]
        ):
            card = card.with_box(self.rules.field(later_box.field), later_box.column, self.written[later_box].points)
        return card

    @cached_property
    def next_player(self) -> Contestant | None:
        playing = (player for player in self.players if player.playing)
        return max(playing, key=lambda player: player.card.empty, default=None)

    def coming_turns(self) -> list[int]:
        """Return the seat of each turn that is left, in the order that they are to be thrown."""
        playing = [player for player in self.players if player.playing]
        most_empty = max((player.card.empty for player in playing), default=0)
        return [player.seat for empty in range(most_empty, 0, -1) for player in playing if player.card.empty >= empty]

    @property
    def next_seat(self) -> int | None:
        return self.next_player and self.next_player.seat

    @property
    def turn(self) -> tuple[int, int]:
        """Return which turn the next player is about to have, and how many each has in all."""
        turns = self.rules.columns * len(self.rules.fields)
        return turns - self.next_player.card.empty + 1 if self.next_player else turns, turns

    @cached_property
    def leaders(self) -> tuple[set[int], set[int]]:
        """Return the seats that lead the contest for the total, and that for the column, as it stands."""
        total, column = ({seat for seat in winners_of(scores) if scores[seat]} for scores in self._scores_by_seat)
        return total, column

    @cached_property
    def _scores_by_seat(self) -> list[dict[int, int]]:
        """List the scores in the contest for the total, and in that for the column."""
        stayed = [player for player in self.players if not player.left]
        contests = contest_scores(
            [player.total for player in stayed],
            [player.column_totals for player in stayed],
            needs_all_columns=self._needs_all_columns,
        )
        return [{stayed[position].seat: score for position, score in scores.items()} for scores in contests]

    @property
    def rematch_order(self) -> list[str]:
        """Return the same players with the next one starting, or nobody if this game can have no rematch."""
        if not self.finished or self.game.table:
            return []
        return [player.name for player in (*self.players[1:], self.players[0]) if not player.left]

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
        return self.game.last_sent_in not in (None, self.game.confirmed) and self.finished

    @cached_property
    def places(self) -> tuple[dict[int, int], dict[int, int]]:
        """Return each seat's place in the contest for the total and in that for the column, once they are decided."""
        if not self.finished:
            return {}, {}
        by_total, by_column = (
            dict(zip(scores, shared_places(list(scores.values())), strict=True)) for scores in self._scores_by_seat
        )
        return by_total, by_column

    @property
    def winners(self) -> tuple[list[Contestant], list[Contestant]]:
        total, column = ([p for p in self.players if places.get(p.seat) == 1] for places in self.places)
        return total, column
