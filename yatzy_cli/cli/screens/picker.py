"""This module lets the arrow keys pick a box for dice. The boxes come in the sheet's order: this is no advice."""

from itertools import groupby

from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.entries import Box, Scored
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.core.notation.prompt import Thrown
from yatzy_cli.core.notation.values import Value, mark, unmistakable


class Picker:
    """A cursor among the boxes that the dice may go in, with a row for each field."""

    def __init__(self, thrown: Thrown, line: str) -> None:
        self.thrown = thrown
        self.line = line  # This is the typed line with the dice. Changing it leaves the picker.
        choices = thrown.choices
        self._rows = [list(row) for _field, row in groupby(choices, key=lambda choice: choice.field)]
        self._row_index = 0
        self._choice = choices[0]
        # Among several boxes none is chosen at first, since Enter twice would otherwise write in Ones.
        self.has_chosen = len(choices) == 1

    @property
    def box(self) -> Box:
        return Box(self.thrown.player.seat, self._choice.field, self._choice.column)

    def move(self, down: int, right: int) -> None:
        """Move the cursor. Both ways wrap round, so the last field is one key from the first."""
        if not self.has_chosen:  # The up arrow begins at the bottom, and any other at the top.
            down = min(0, down)
            right = 0
        self.has_chosen = True
        self._row_index = (self._row_index + down) % len(self._rows)
        row = self._rows[self._row_index]
        nearest = min(row, key=lambda choice: abs(choice.column - self._choice.column))
        self._choice = row[(row.index(nearest) + right) % len(row)]

    def entry(self) -> str:
        """Return the entry as it would have been typed."""
        name = self.thrown.player.name if self.thrown.is_named else ""
        dice = unmistakable(self.thrown.player.card.rules, Value(0, self.thrown.throws))
        return f"{name} {self.box.field}.{self.box.column} {dice}"

    def lines(self, state: GameState) -> list[str]:
        """Return two lines: the question that the picker asks, and the keys that answer it."""
        if not self.has_chosen:
            return [_("Which box?"), _("↓ begins at the top and ↑ at the bottom. Esc goes back.")]
        player = self.thrown.player
        repeat_bonus = player.card.repeat_for(self.thrown.throws[-1])
        question = describe(state, Scored(player.seat, *self._choice)) + "?"
        if repeat_bonus:
            question += " " + _("Repeat bonus: {points}", points=mark(repeat_bonus))
        keys = _("Enter writes it, and Esc goes back.")
        if len(self.thrown.choices) > 1:
            keys = _("Arrow keys pick a box.") + " " + keys
        return [question, keys]
