"""Picking a box for dice with the arrow keys. The boxes come in the sheet's order: this is no advice."""

from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.facts import Box, Entry
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.prompt import Thrown
from yatzy_cli.core.notation.values import Value, unmistakable
from yatzy_cli.render.game.turn import describe


class Picker:
    def __init__(self, thrown: Thrown, line: str) -> None:
        self.thrown = thrown
        self.line = line  # Typing on leaves the picker.
        card = thrown.player.card
        self._rules = card.rules
        self._rows = [(field, empty) for field in card.rules.fields if (empty := card.empty_columns(field.id))]
        self._row, self._column = 0, self._rows[0][1][0]
        self.has_chosen = sum(len(empty) for _field, empty in self._rows) == 1  # Else Enter twice would write in Ones.

    @property
    def box(self) -> Box:
        return Box(self.thrown.player.seat, self._rows[self._row][0].id, self._column)

    def move(self, rows: int, columns: int) -> None:
        """Both ways wrap round, so the last field is one key from the first."""
        rows, columns = (rows, columns) if self.has_chosen else (min(0, rows), 0)
        self.has_chosen = True
        self._row = (self._row + rows) % len(self._rows)
        empty = self._rows[self._row][1]
        nearest = min(empty, key=lambda column: abs(column - self._column))
        self._column = empty[(empty.index(nearest) + columns) % len(empty)]

    def entry(self) -> str:
        """As it would have been typed."""
        name = self.thrown.player.name if self.thrown.is_named else ""
        return f"{name} {self.box.field}.{self.box.column} {unmistakable(self._rules, Value(0, self.thrown.throws))}"

    def lines(self, state: GameState) -> list[str]:
        if not self.has_chosen:
            return [_("Which box?"), _("↓ begins at the top and ↑ at the bottom. Esc goes back.")]
        points = self._rows[self._row][0].score(self.thrown.throws[-1])
        return [
            describe(state, Entry("score", self.box, points)) + "?",
            _("Arrow keys pick a box. Enter writes it, and Esc goes back."),
        ]
