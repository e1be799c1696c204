"""This module holds the rules in which other houses differ. The defaults are this house's game.

The groundplay is the upper section, and a mark is a box's distance from par, such as −4, ✓ or +4. An extra Yatzy is one
thrown with the Yatzy box filled. As a joker, it can score a straight's or a full house's fixed points.
"""

from typing import Literal, NamedTuple

Order = Literal["free", "fixed"]
Joker = Literal["none", "free", "forced"]


class Variant(NamedTuple):
    """The house rules. The fields are named as the keys of a rules file."""

    marks: bool = True  # It tells whether the groundplay is written as marks, and not as points.
    order: Order = "free"
    repeat_bonus: int = 0  # It is paid for each extra Yatzy, unless the Yatzy box is struck.
    joker: Joker = "none"

    @property
    def is_fixed(self) -> bool:
        """Tell whether the boxes must be filled from the top down."""
        return self.order == "fixed"

    @property
    def has_extras(self) -> bool:
        """Tell whether an extra Yatzy earns a repeat bonus or is a joker."""
        return bool(self.repeat_bonus) or self.joker != "none"


USUAL = Variant()
