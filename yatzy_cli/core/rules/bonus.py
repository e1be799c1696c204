"""The bonus that a column's groundplay can earn. Nothing else knows when it is won."""

from typing import Any, Literal, NamedTuple

BonusStatus = Literal["open", "won", "lost"]


class Bonus(NamedTuple):
    checkmark: int  # This is how many of a face are written as ✓.
    points: int
    threshold: int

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
        """`within_reach` is the most that the empty boxes can add."""
        if self.is_won(groundplay):
            return "won"
        return "open" if self.is_won(groundplay + within_reach) else "lost"

    def paid_for(self, points: Any, needed: Any) -> Any:
        """Return what a groundplay box earns on top of its points. The adviser gives it whole arrays of both."""
        return self.points * ((needed > 0) & (points >= needed))
