"""These parts of the benchmark work on all of 10,000 games. Each takes a scratch folder, and yields rows."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from speed import LINEAR, filled_store, half_played, plain_read
from timing import BASELINE, Command, Row, Usage, medians, ratio, run, yatzy

from yatzy_cli import load_rules


def standings(folder: Path) -> Iterator[Row]:
    small, large = (filled_store(folder, games) for games in (1_000, 10_000))

    def forget_summaries() -> None:
        for store in (small, large):
            (store / "summaries.cache").unlink(missing_ok=True)

    plain, few, first = medians(
        [plain_read(large), yatzy(small, "standings"), yatzy(large, "standings")], runs=3, reset=forget_summaries
    )
    yield ratio("first standings, 10,000 games / plain read", first, plain, 4)
    yield Row("first standings, per game, 10,000 / 1,000", first / few / 10, LINEAR)
    baseline, again = medians([BASELINE, yatzy(large, "standings")], runs=11)
    yield ratio("standings again, 10,000 games / import", again, baseline, 10)
    yield Row("standings again, in MB", run(yatzy(large, "standings")).megabytes, 200)


def backup(folder: Path) -> Iterator[Row]:
    store = filled_store(folder, 10_000)
    file = folder / "backup.json"
    copy = folder / "restored"
    commands = [plain_read(store), yatzy(store, "export", "-o", file, "--force"), yatzy(copy, "import", file)]
    plain, export, import_ = medians(commands, runs=3, reset=lambda: shutil.rmtree(copy, ignore_errors=True))
    yield ratio("JSON export, 10,000 games / plain read", export, plain, 5)
    yield ratio("JSON import, 10,000 games / plain read", import_, plain, 10)
    shutil.rmtree(copy)
    yield Row("JSON import, in MB", run(commands[2]).megabytes, 400)
    half_played(copy)
    yield _slowest_meanwhile(
        "export", yatzy(copy, "export", "-o", folder / "again.json"), copy, ["score", "h", "66655"], ["undo"]
    )
    busy = folder / "busy"
    half_played(busy)
    yield _slowest_meanwhile(
        "import", yatzy(busy, "import", file), busy, ["score", "h", "66655"], ["undo", "--game", "1"]
    )
    busier = folder / "busier"
    half_played(busier)
    yield _slowest_meanwhile("import", yatzy(busier, "import", file), busier, ["new-game", "Anna", "Bo"])


def migration(folder: Path) -> Iterator[Row]:
    old = in_format_3(filled_store(folder, 10_000), folder / "old")
    export = folder / "old.json"
    run(yatzy(old, "export", "-o", export))
    migrated = folder / "migrated"
    imported = folder / "imported"

    def reset() -> None:
        for store in (migrated, imported):
            shutil.rmtree(store, ignore_errors=True)
        shutil.copytree(old, migrated)
        os.sync()

    commands = [yatzy(migrated, "new-game", "Anna"), yatzy(imported, "import", export)]
    migrating, importing = medians(commands, runs=3, reset=reset)
    yield ratio("migrating 10,000 games / importing their export", migrating, importing, 1)
    for store in (old, migrated, imported):
        shutil.rmtree(store, ignore_errors=True)


def in_format_3(store: Path, copy: Path) -> Path:
    """Return a copy of the store in format 3. For games such as these, only the number differs."""
    (copy / "games").mkdir(parents=True)
    for file in store.rglob("*.json"):
        old = file.read_bytes().replace(b'{"version": 4}', b'{"version": 3}', 1)
        (copy / file.relative_to(store)).write_bytes(old)
    return copy


def _slowest_meanwhile(name: str, long: Command, store: Path, *short: list[str]) -> Row:
    """Run the short commands again and again for as long as the long one runs, and return a row for the slowest."""
    seconds = []
    with subprocess.Popen(long, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        while child.poll() is None:
            seconds += [run(yatzy(store, *arguments)).seconds for arguments in short]
    if child.returncode:
        raise SystemExit(f"The {name} failed.")
    return Row(f"slowest {short[0][0]} during that {name}, in s", max(seconds), 2, f"of {len(seconds)}")


def _export_and_import(folder: Path, games: int, form: str) -> dict[str, Usage]:
    """Return what the "export" of so many games uses, and what the "import" of that file uses."""
    store = filled_store(folder, games)
    file = folder / f"{games}.{form}"
    copy = folder / "imported"
    run(yatzy(store, "games"))
    exporting = run(yatzy(store, "export", "-o", file))
    importing = run(yatzy(copy, "import", file))
    shutil.rmtree(copy)
    return {"export": exporting, "import": importing}


def exchange(folder: Path) -> Iterator[Row]:
    import_seconds = {}
    for form in ("json", "csv", "xlsx"):
        for_large = _export_and_import(folder, 10_000, form)
        for_small = _export_and_import(folder, 1_000, form)
        import_seconds[form] = for_large["import"].seconds
        for name, large in for_large.items():
            small = for_small[name]
            yield Row(
                f"{name} {form}, time per game, 10,000 / 1,000",
                large.seconds / small.seconds / 10,
                LINEAR,
                f"{large.seconds:.0f} s",
            )
            yield Row(
                f"{name} {form}, memory per game, 10,000 / 1,000",
                large.megabytes / small.megabytes / 10,
                LINEAR,
                f"{large.megabytes:,.0f} MB",
            )
    yield ratio("import of 10,000 games, xlsx / CSV", import_seconds["xlsx"], import_seconds["csv"], 2)


def boxes(folder: Path) -> Iterator[Row]:
    fields = list(load_rules().index)
    file = folder / "boxes.csv"
    with file.open("w", encoding="utf-8") as text:
        print("date,game,player,column,field,dice", file=text)
        for game, column, field, seat in product(range(10_000), "123", fields, range(4)):
            print(f"2026-01-16,{game},Player {seat},{column},{field},{66_611 + game % 6 + 10 * seat}", file=text)
    seconds, megabytes, _processor = run(yatzy(folder / "boxes", "import", file))
    detail = f"{file.stat().st_size / 2**20:.0f} MB in {seconds:.0f} s"
    yield Row("import of 10,000 games, a row for each box, in MB", megabytes, 1000, detail)


def limits(folder: Path) -> Iterator[Row]:
    """Time the refusal of files that are past the limit of size, or of games and just within the other limits."""
    boxes = ",".join(["10"] * 45)
    header_with_boxes = "date,game,player,total,rules,uid," + ",".join(f"box{at}.1" for at in range(45))
    # Each has its header, a line with {0} for the game and {1} for the seat, the lines of a game, and the games.
    files = {
        "190 MB of results": ("date,game,player,total", "2026-01-16,{0},Player {1},743", 4, 1_600_000),
        "95 MB with notes": ("game,player,total,note", "{0},Søren {1},743,{0}{1} " + "x" * 68, 4, 260_000),
        "2.4 million short lines": ("game,player,total", "{0},P{1},743", 4, 600_000),
        "100,001 of four": ("date,player,total", "2026-01-16,Player {1},743", 4, 100_001),
        "100,001 of ten": ("date,game,player,total", "2026-01-16,{0},Player {1},743", 10, 100_001),
        "100,001 in a row each": ("game,Anna,Bo,Carl,Dag", "{0},743,700,701,702", 1, 100_001),
        "100,001 with boxes": (header_with_boxes, "2026-01-16,{0},Player {1},743,standard,{0}," + boxes, 4, 100_001),
    }
    file = folder / "large.csv"
    for name, (header, line, players, games) in files.items():
        with file.open("w", encoding="utf-8") as text:
            print(header, file=text)
            text.writelines(line.format(game, seat) + "\n" for game in range(games) for seat in range(players))
        seconds, megabytes, _processor = run(yatzy(folder / "refusing", "import", file), status=1)
        yield Row(f"refusing {name}, in s", seconds, 10, f"{file.stat().st_size / 2**20:.0f} MB")
        yield Row(f"refusing {name}, in MB", megabytes, 1000)
