"""What other houses do otherwise. The defaults are this house's game."""

from typing import Literal, NamedTuple

Joker = Literal["none", "free", "forced"]


class Variant(NamedTuple):
    """The fields are named as the keys of a rules file. An extra Yatzy is one thrown with the Yatzy box filled."""

    marks: bool = True  # It tells whether the groundplay is written as marks, and not as points.
    order: Literal["free", "fixed"] = "free"
    repeat_bonus: int = 0  # It is paid for each extra Yatzy, unless the Yatzy box is struck.
    joker: Joker = "none"

    @property
    def is_fixed(self) -> bool:
        return self.order == "fixed"

    @property
    def has_extras(self) -> bool:
        """Tell whether an extra Yatzy is more than any other throw."""
        return bool(self.repeat_bonus) or self.joker != "none"


USUAL = Variant()
