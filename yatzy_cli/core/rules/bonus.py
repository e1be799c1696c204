"""This module holds the bonus that a column's groundplay can earn. Nothing else knows when it is won.

The groundplay is the upper section of a column, Ones to Sixes. A parameter of that name is the sum of its points.
"""

from typing import Any, Literal, NamedTuple

BonusStatus = Literal["open", "won", "lost"]


class Bonus(NamedTuple):
    checkmark: int  # This is how many of a face are written as ✓.
    points: int
    threshold: int  # The groundplay must come to at least this.

    @property
    def at_stake(self) -> int:
        """Return the points that an empty column needs; 0 where there is no bonus to play for."""
        return self.threshold if self.points else 0

    def needed(self, groundplay: int) -> int:
        return max(0, self.threshold - groundplay)

    def is_won(self, groundplay: int) -> bool:
        return groundplay >= self.threshold

    def earned(self, groundplay: int) -> int:
        return self.points if self.is_won(groundplay) else 0

    def status(self, groundplay: int, within_reach: int) -> BonusStatus:
        """Return whether the bonus is won, lost or open. `within_reach` is the most that the empty boxes can add."""
        if self.is_won(groundplay):
            return "won"
        return "open" if self.is_won(groundplay + within_reach) else "lost"

    def paid_for(self, points: Any, needed: Any) -> Any:
        """Return the bonus if a groundplay box's points make up the points that were still needed, and else 0.

        The adviser gives it whole numpy arrays of both, so it uses `&` and `*` in place of `if`.
        """
        wins_the_bonus = (needed > 0) & (points >= needed)
        return self.points * wins_the_bonus
