"""Print one table of every measure beside its target: python benchmarks/run.py [PART...]"""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import bulk
import hall
import speed
from timing import Row


def strength(folder: Path) -> Iterator[Row]:
    import strength  # It comes last, since numpy would add to the memory that is counted for every child.

    return strength.strength(folder)


PARTS = (
    speed.score,
    speed.scale,
    bulk.standings,
    bulk.backup,
    speed.sheet,
    speed.seating,
    speed.desk,
    speed.years,
    hall.server,
    speed.hint,
    bulk.exchange,
    strength,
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
            print(f"| {row.what:<48} | {row.measured:>7.2f} | {target:>7} | {detail} |", flush=True)
            missed += row.missed
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
