"""Print one table of every measure beside its target: python benchmarks/run.py [PART...]"""

import importlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import bulk
import growth
import hall
import release
import speed
from timing import Row


def late(module: str, name: str) -> Callable[[Path], Iterator[Row]]:
    """These come last, since numpy would add to the memory that is counted for every child."""

    def part(folder: Path) -> Iterator[Row]:
        yield from getattr(importlib.import_module(module), name)(folder)

    part.__name__ = name
    return part


PARTS = (
    speed.score,
    speed.scale,
    bulk.standings,
    bulk.backup,
    bulk.migration,
    release.release,
    release.advice,
    speed.sheet,
    speed.seating,
    speed.desk,
    speed.days_sheets,
    speed.years,
    hall.server,
    speed.hint,
    speed.six_dice_hint,
    bulk.exchange,
    bulk.boxes,
    bulk.limits,
    growth.growth,
    late("houses", "houses"),
    late("strength", "strength"),
    late("strength", "six_dice"),
    late("prizes", "prizes"),
    late("prizes", "honesty"),
    late("prizes", "solved_endings"),
    late("endings", "endings"),
)


def main(wanted: list[str]) -> int:
    parts = {part.__name__: part for part in PARTS}
    if not parts.keys() >= set(wanted):
        raise SystemExit(f"The parts are: {' '.join(parts)}")
    missed = 0
    print(f"| {'Measure':<48} | {'Result':>7} | {'Target':>7} | Detail |\n| {'-' * 48} | ------: | ------: | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CACHE_HOME=f"{folder}/cache", YATZY_LANG="en")
        for row in (row for name in wanted or parts for row in parts[name](Path(folder))):
            target = "" if row.target is None else f"{'≥' if row.at_least else '≤'} {row.target:g}"
            detail = f"{row.detail} MISSED" if row.missed else row.detail
            places = 3 if row.what.startswith(("aim win", "chances")) else 2
            print(f"| {row.what:<48} | {row.measured:>7.{places}f} | {target:>7} | {detail} |", flush=True)
            missed += row.missed
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
