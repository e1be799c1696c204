"""Picking a box for dice with the arrow keys. The boxes come in the sheet's order: this is no advice."""

from itertools import groupby

from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.entries import Box, Scored
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.core.notation.prompt import Thrown
from yatzy_cli.core.notation.values import Value, mark, unmistakable


class Picker:
    def __init__(self, thrown: Thrown, line: str) -> None:
        self.thrown = thrown
        self.line = line  # Typing on leaves the picker.
        choices = thrown.choices
        self._rows = [list(row) for _field, row in groupby(choices, lambda choice: choice.field)]
        self._row = 0
        self._choice = choices[0]
        self.has_chosen = len(choices) == 1  # Else Enter twice would write in Ones.

    @property
    def box(self) -> Box:
        return Box(self.thrown.player.seat, self._choice.field, self._choice.column)

    def move(self, rows: int, columns: int) -> None:
        """Both ways wrap round, so the last field is one key from the first."""
        rows, columns = (rows, columns) if self.has_chosen else (min(0, rows), 0)
        self.has_chosen = True
        self._row = (self._row + rows) % len(self._rows)
        row = self._rows[self._row]
        nearest = min(row, key=lambda choice: abs(choice.column - self._choice.column))
        self._choice = row[(row.index(nearest) + columns) % len(row)]

    def entry(self) -> str:
        """Return the entry as it would have been typed."""
        name = self.thrown.player.name if self.thrown.is_named else ""
        dice = unmistakable(self.thrown.player.card.rules, Value(0, self.thrown.throws))
        return f"{name} {self.box.field}.{self.box.column} {dice}"

    def lines(self, state: GameState) -> list[str]:
        if not self.has_chosen:
            return [_("Which box?"), _("↓ begins at the top and ↑ at the bottom. Esc goes back.")]
        player = self.thrown.player
        keys = _("Enter writes it, and Esc goes back.")
        repeat = player.card.repeat_for(self.thrown.throws[-1])
        return [
            describe(state, Scored(player.seat, *self._choice))
            + "?"
            + f" {_('Repeat bonus: {points}', points=mark(repeat))}" * bool(repeat),
            f"{_('Arrow keys pick a box.')} {keys}" if len(self.thrown.choices) > 1 else keys,
        ]
