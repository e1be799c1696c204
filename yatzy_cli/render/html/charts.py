"""Lines for a page to draw."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import decimal

_WIDTH, _HEIGHT = 360, 170


class Chart(NamedTuple):
    lines: list[tuple[str, str]]  # each with its name, and its points as SVG has them
    high: str
    low: str
    ends: tuple[str, str]


def line_chart(
    series: Mapping[str, Sequence[float]], low: float, ends: tuple[str, str] = ("", ""), high: float = 0
) -> Chart | None:
    high = high or max((value for values in series.values() if len(values) > 1 for value in values), default=low)
    if high == low:
        return None

    def points(values: Sequence[float]) -> str:
        step = _WIDTH / (len(values) - 1)
        return " ".join(
            f"{at * step:.1f},{_HEIGHT * (high - value) / (high - low):.1f}" for at, value in enumerate(values)
        )

    return Chart([(name, points(values)) for name, values in series.items()], decimal(high, 0), decimal(low, 0), ends)
