"""Print one table of every measure beside its target: python benchmarks/run.py [PART...]"""

import os
import sys
import tempfile
from pathlib import Path

import bulk
import endings
import growth
import hall
import houses
import prizes
import release
import speed
import strength
from timing import Row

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
    houses.houses,
    strength.strength,
    strength.six_dice,
    prizes.prizes,
    prizes.honesty,
    prizes.solved_endings,
    endings.endings,
)


def table_line(row: Row) -> str:
    target = ""
    if row.target is not None:
        sign = "≥" if row.at_least else "≤"
        target = f"{sign} {row.target:g}"
    detail = f"{row.detail} MISSED" if row.is_missed else row.detail
    places = 3 if row.what.startswith(("aim win", "chances")) else 2
    return f"| {row.what:<48} | {row.measured:>7.{places}f} | {target:>7} | {detail} |"


def main(names: list[str]) -> int:
    """Run the named parts, or else all of them. Return the exit status, which is 1 if a target is missed."""
    parts = {part.__name__: part for part in PARTS}
    if any(name not in parts for name in names):
        raise SystemExit(f"The parts are: {' '.join(parts)}")
    status = 0
    print(f"| {'Measure':<48} | {'Result':>7} | {'Target':>7} | Detail |\n| {'-' * 48} | ------: | ------: | --- |")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CACHE_HOME=f"{folder}/cache", YATZY_LANG="en")
        for name in names or parts:
            for row in parts[name](Path(folder)):
                print(table_line(row), flush=True)
                if row.is_missed:
                    status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
