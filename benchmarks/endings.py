"""This part of the benchmark holds the chances shown for positions of several kinds against long play-outs of each.

Cards are encoded as `yatzy_cli/adviser/cards.py` describes, and a table is an array of them by seat.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from strength import SEED
from timing import Row

from yatzy_cli import load_rules
from yatzy_cli.adviser import Adviser, matches
from yatzy_cli.adviser.cards import NEED, OPEN, POINTS, bits, empty_boxes, prizes
from yatzy_cli.adviser.endings.solving import Solution
from yatzy_cli.adviser.throws import Array

LAST_TURNS = 4
SOLVED_GAMES = 80
ESTIMATED_GAMES = 500
# Each has the players, the most empty boxes that a card has, and how many positions are drawn of each kind.
CASES = [(2, (4, 3, 4, 2), 8), (4, (4, 3, 2), 6), (8, (3, 2), 2), (2, (6, 9), 4), (4, (6, 9), 4)]
ALL_OR_NOTHING = ("small_straight", "large_straight", "yatzy")
Kind = Callable[[int], Array]


class Positions:
    """This draws tables of cards by lot. The method for each kind returns a card with so many empty boxes."""

    def __init__(self, adviser: Adviser, seed: int) -> None:
        self.tables = adviser._tables
        self.random = np.random.default_rng(seed)
        turns = self.tables.boxes_on_a_card
        played = list(matches.play(adviser._winning, 60, [0, 1] * turns, self.random))
        first_seats_turns = played[::2]
        self._cards_by_empty_boxes = {
            turns - number: turn.tables[:, 0] for number, turn in enumerate(first_seats_turns, 1)
        }

    def from_own_games(self, empty: int) -> Array:
        """Return a copy of a card from the games that the adviser has played against itself."""
        return np.array(self.random.choice(self._cards_by_empty_boxes[empty]))

    def careless(self, empty: int) -> Array:
        """Return a card with any boxes left, as someone leaves it who fills the boxes as they come."""
        fields = len(self.tables.scores)
        boxes = self.random.choice(self.tables.rules.columns * fields, empty, replace=False)
        return self._with_open([divmod(int(box), fields) for box in boxes])

    def all_or_nothing(self, empty: int) -> Array:
        rules = self.tables.rules
        boxes = [(column, rules.index[field]) for column in range(rules.columns) for field in ALL_OR_NOTHING]
        return self._with_open(self.random.choice(boxes, empty, replace=False).tolist())

    def bonus_in_the_balance(self, empty: int) -> Array:
        """Return a card with an upper box opened again, whose bonus needs about three of each face that is open."""
        card = self.from_own_games(max(1, empty - 1))
        column = int(np.argmin(card[:, OPEN] & self.tables.groundplay_bits))
        filled_fields = np.flatnonzero(bits(card[:, OPEN], 6)[column] == 0)
        card[column, OPEN] |= 1 << int(self.random.choice(filled_fields))
        open_faces = 1 + np.flatnonzero(bits(card[:, OPEN], 6)[column])
        card[column, NEED] = 3 * open_faces.sum() - self.random.integers(0, open_faces.min() + 1)
        return card

    def _with_open(self, boxes: list[tuple[int, int]]) -> Array:
        """Return a card with only these boxes empty, each a column and a field. Each column expects about 250."""
        card = np.zeros((self.tables.rules.columns, 3), np.int32)
        for column, field in boxes:
            card[column, OPEN] |= 1 << field
        card[:, POINTS] = self.random.normal(250, 25, len(card)) - self.tables.values[card[:, OPEN], 0]
        return card

    def table(self, kind: Kind, empties: list[int]) -> Array:
        """Return cards whose prospects are close, since a game that is decided is easy to call."""
        cards = np.array([kind(empty) for empty in empties])
        for card in cards:
            prospects = self.tables.prospects(card)
            strongest_first = np.argsort(-prospects)
            new_prospects = self.random.normal([295, 255, 230], 12)
            card[strongest_first, POINTS] += (new_prospects - prospects[strongest_first]).astype(np.int32)
        return cards

    def in_turn(self, seats: int, most: int) -> list[int]:
        """Return everyone's number of empty boxes at some moment of a round."""
        have_thrown = int(self.random.integers(seats))
        return [most - 1] * have_thrown + [most] * (seats - have_thrown)

    def unequal(self, seats: int, most: int) -> list[int]:
        """Return everyone's number of empty boxes, when one player is two to four turns behind the others."""
        others = self.random.integers(max(0, most - 4), most - 1, seats - 1)
        return list(self.random.permutation([most, *others]))


def ending_played_out(adviser: Adviser, start: Array, random: np.random.Generator) -> Array:
    """Return each game's shares of the prizes, when everyone follows the advice, which is worked out for every turn.

    What each turn's dice did beyond the expected is taken out. That is nothing on average, and leaves far less noise.
    """
    tables = adviser._tables
    solutions: dict[bytes, Solution] = {}
    results = []
    for _game in range(SOLVED_GAMES):
        cards = start.copy()
        luck = np.zeros((len(cards), 2))
        while (empty := empty_boxes(cards)).any():
            if cards.tobytes() not in solutions:
                solutions[cards.tobytes()] = adviser._table_chances.solve(cards, contests=2)
            solution = solutions[cards.tobytes()]
            move = random.choice(len(solution.move_chances), size=1, p=solution.move_chances)
            luck += solution.after_moves[move[0]] - solution.chances
            outcome = solution.outcomes[move]
            seat = [int(empty.argmax())]
            field = tables.outcome_fields[outcome]
            cards[seat] = tables.filled(cards[seat], solution.columns[move], field, tables.outcome_points[outcome])
        results.append(prizes(cards[None])[0] - luck)
    return np.array(results)


def played_by_the_estimate(adviser: Adviser, start: Array, random: np.random.Generator) -> Array:
    """Return each game's shares of the prizes from an earlier position, with the luck taken out.

    These games go by the estimate to their end, which is far quicker.
    """
    empty = empty_boxes(start)
    order = []
    for rounds_left in range(empty.max(), 0, -1):
        order += [seat for seat in range(len(start)) if empty[seat] >= rounds_left]
    turns = list(matches.play(adviser._winning, ESTIMATED_GAMES, order, random, start=start))
    luck = sum(matches.luck(turns, adviser._winning.chances(start[None])))
    results: Array = prizes(turns[-1].tables) - luck
    return results


def _errors(adviser: Adviser, what: str, tables: list[Array], random: np.random.Generator) -> Row:
    """Return a row with the largest error in the chances that are shown for these tables, in percentage points."""
    is_an_ending = max(empty_boxes(table).max() for table in tables) <= LAST_TURNS
    play = ending_played_out if is_an_ending else played_by_the_estimate
    errors = []
    noise = []
    for table in tables:
        results = play(adviser, table, random)
        shown = adviser._table_chances.through(table[None], contests=2).chances[0]
        errors.append(100 * abs(shown - results.mean(axis=0)).max())
        noise.append(100 * results.std(axis=0).max() / len(results) ** 0.5)
    target = 3 if is_an_ending and len(tables[0]) <= 4 else None
    return Row(what, max(errors), target, f"points at worst; mean {np.mean(errors):.1f}; noise ± {max(noise):.1f}")


def endings(_folder: Path) -> Iterator[Row]:
    adviser = Adviser(load_rules("standard"))
    draw = Positions(adviser, SEED)
    kinds = {
        "own games": (draw.from_own_games, draw.in_turn),
        "careless": (draw.careless, draw.in_turn),
        "all or nothing": (draw.all_or_nothing, draw.in_turn),
        "bonus at stake": (draw.bonus_in_the_balance, draw.in_turn),
        "unequal": (draw.careless, draw.unequal),
    }
    for seats, boxes, count in CASES:
        for name, (kind, empties) in kinds.items():
            tables = [draw.table(kind, empties(seats, boxes[number % len(boxes)])) for number in range(count)]
            yield _errors(adviser, f"{name}, {seats} players, {min(boxes)} to {max(boxes)} boxes", tables, draw.random)
