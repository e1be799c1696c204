"""These parts of the benchmark time commands. Each takes a scratch folder, and yields rows of the table.

Most times are given as a ratio, often to BASELINE, which only imports the program's libraries.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from timing import BASELINE, Command, Row, medians, python, ratio, run, yatzy

from yatzy_cli import load_rules

PLAYERS = ["Anna", "Søren", "Åse", "Bo"]
TURNS = [f"{field} 66655" for _column in range(3) for field in load_rules().index for _player in PLAYERS]
LINEAR = 1.25  # Each game may cost so much more when there are ten times as many.


def half_played(store: Path, *options: str | Path, dice: str = "66655") -> Callable[[], object]:
    """Start a game and play half of it. Return a function that puts the store back to that moment."""
    script = store.with_suffix(".txt")
    script.write_text("\n".join(TURNS[:90]).replace("66655", dice))
    run(yatzy(store, "play", *PLAYERS, *options), script)
    newest = max((store / "games").iterdir(), key=lambda file: int(file.stem))
    saved = {file: file.read_bytes() for file in (newest, store / "state.json")}

    def reset() -> None:
        next_game = newest.with_stem(str(int(newest.stem) + 1))
        next_game.unlink(missing_ok=True)
        for file, data in saved.items():
            file.write_bytes(data)

    return reset


def _all_of(resets: list[Callable[[], object]]) -> Callable[[], None]:
    def reset_all() -> None:
        for reset in resets:
            reset()

    return reset_all


def filled_store(folder: Path, games: int) -> Path:
    """Return a store of so many full games. It is made only once, and shared between the parts."""
    store = folder / f"games{games}"
    if not store.exists():
        subprocess.run([sys.executable, Path(__file__).with_name("stores.py"), store, str(games)], check=True)
    return store


def score(folder: Path) -> Iterator[Row]:
    twelve_dice = folder / "twelve.toml"
    run(yatzy(folder, "rules", "--toml", "-o", twelve_dice))
    twelve_dice.write_text(twelve_dice.read_text("utf-8").replace("dice = 5", "dice = 12"), "utf-8")
    reset_five = half_played(folder / "five")
    reset_twelve = half_played(folder / "twelve", "--rules", twelve_dice, dice="666551234512")
    commands = {
        "score": yatzy(folder / "five", "score", "h", "66655"),
        "score in Danish": yatzy(folder / "five", "score", "h", "66655", "--lang", "da"),
        "score with 12 dice": yatzy(folder / "twelve", "score", "h", "666551234512"),
    }
    baseline, *times = medians([BASELINE, *commands.values()], reset=_all_of([reset_five, reset_twelve]))
    for name, seconds in zip(commands, times, strict=True):
        yield ratio(f"{name} / import", seconds, baseline, 1.6)
    entry, process = _entry_on_screen(folder / "play", commands["score"], reset_five)
    yield ratio("an entry in play, with the redraw / score", entry, process, 0.2)


def _entry_on_screen(store: Path, other: Command, reset: Callable[[], object]) -> tuple[float, float]:
    """Return the median seconds of an entry in `play` and of the other command, which take turns."""
    import pexpect

    program, *arguments = map(str, yatzy(store, "play", *PLAYERS))
    environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(program, arguments, dimensions=(24, 80), env=environment)
    child.delaybeforesend = child.delayafterread = None
    child.expect("Anna>")
    times = []
    others = []
    for line in TURNS[:-1]:
        reset()
        others.append(run(other).seconds)
        child.expect([r"(?s).+", pexpect.TIMEOUT], timeout=0)
        start = time.perf_counter()
        child.send(f"{line}\r")
        child.expect("▸".encode())  # The mark moves to the next player.
        times.append(time.perf_counter() - start)
    child.close()
    return statistics.median(times), statistics.median(others)


def scale(folder: Path) -> Iterator[Row]:
    stores = [shutil.copytree(filled_store(folder, games), folder / f"copy{games}") for games in (10_000, 10)]
    resets = [half_played(store) for store in stores]
    os.sync()
    for arguments in (["new-game", *PLAYERS], ["score", "h", "66655"], ["undo"], ["board"]):
        large, small = medians([yatzy(store, *arguments) for store in stores], reset=_all_of(resets))
        yield ratio(f"{arguments[0]}, 10,000 games / 10", large, small, 1.15)
    crowd = folder / "crowd"
    run(yatzy(crowd, "new-game", *(f"P{number}" for number in range(1000))))
    for arguments in (["score", "h", "66655"], ["board"]):
        baseline, seconds = medians([BASELINE, yatzy(crowd, *arguments)], runs=7)
        yield ratio(f"{arguments[0]}, 1,000 players / import", seconds, baseline, None)


def sheet(folder: Path) -> Iterator[Row]:
    pdf = folder / "sheet.pdf"
    empty = (
        f"import typer; from reportlab.pdfgen.canvas import Canvas; c = Canvas({str(pdf)!r}); c.showPage(); c.save()"
    )
    one = yatzy(folder, "sheet", "-o", pdf, "--force")
    baseline, single, hundred = medians([python(empty), one, [*one, "--copies", "100"]], runs=15)
    yield ratio("sheet / an empty page", single, baseline, 2)
    yield ratio("100 sheets / one", hundred, single, 2)


class _Cup(NamedTuple):
    store: Path
    seconds: float  # This is the time that `new` and the first `next` took.
    repeats: int  # This is how often its plan lets two players meet again.


def _seat_cup(folder: Path, players: int, size: int, rounds: int, seed: int) -> _Cup:
    """Make a tournament called Cup in a store of its own, and seat its first round."""
    store = folder / f"cup-{players}-{size}-{rounds}-{seed}"
    names = [f"P{number}" for number in range(players)]
    options = ["--table-size", str(size), "--rounds", str(rounds), "--seed", str(seed)]
    seconds = run(yatzy(store, "tournament", "new", "Cup", *names, *options)).seconds
    start = time.perf_counter()
    seated = subprocess.check_output(yatzy(store, "tournament", "next", "Cup", "--json"))
    return _Cup(store, seconds + time.perf_counter() - start, json.loads(seated)["repeats"])


def seating(folder: Path) -> Iterator[Row]:
    # Each case is the players, the size of the tables, and the rounds.
    others = "15/3/7 16/4/5 18/4/5 23/4/6 24/4/7 28/4/9 32/4/10 40/4/13 90/4/6 250/4/7 499/4/7 500/4/6"
    sweeps: dict[str, list[tuple[int, ...]]] = {
        "20 to 120 players, 5 rounds": [(players, 4, 5) for players in range(20, 121)],
        "28 to 120 players, 7 rounds": [(players, 4, 7) for players in range(28, 121)],
        "other fields": [tuple(map(int, case.split("/"))) for case in others.split()],
    }
    for name, cases in sweeps.items():
        cups = []
        baselines = []
        for players, size, rounds in cases:
            cups += [_seat_cup(folder, players, size, rounds, seed) for seed in range(3)]
            baselines.append(run(BASELINE).seconds)
        yield Row(f"{name}: repeats in three seeds", sum(cup.repeats for cup in cups), 0)
        slowest = max(cup.seconds for cup in cups)
        yield ratio(f"{name}: slowest new + next", slowest, statistics.median(baselines), 20)


def days_sheets(folder: Path) -> Iterator[Row]:
    seconds = {}
    for players in (100, 500):
        store = _seat_cup(folder, players, size=4, rounds=6, seed=8).store
        printing = ["tournament", "sheets", "Cup", "--all", "--address", "192.168.1.20", "--force"]
        seconds[players] = run(yatzy(store, *printing, "-o", str(folder / "day.pdf"))).seconds
    yield ratio("all six rounds' sheets, 500 players / 100", seconds[500], seconds[100], 5)


def desk(folder: Path) -> Iterator[Row]:
    store = _seat_cup(folder, players=500, size=4, rounds=6, seed=9).store
    sheet = ["251,230,262=743"] * 4
    for _round in range(5):
        lines = "\n".join(f"{table} {' '.join(sheet)}" for table in range(1, 126))
        subprocess.run(yatzy(store, "tournament", "desk", "Cup"), input=lines.encode(), capture_output=True, check=True)
        run(yatzy(store, "tournament", "next", "Cup"))
    record_times = []
    baseline_times = []
    for table in range(1, 22):
        record_times.append(run(yatzy(store, "tournament", "record", "Cup", str(table), *sheet)).seconds)
        baseline_times.append(run(BASELINE).seconds)
    record = statistics.median(record_times)
    baseline = statistics.median(baseline_times)
    yield ratio("tournament record, 500 players, round 6 / import", record, baseline, 3)


def plain_read(store: Path) -> Command:
    """Return a command that only reads and parses the store's games, to compare others with."""
    files = str(store / "games" / "*.json")
    return python(f"import glob, json\nfor name in glob.glob({files!r}): json.load(open(name, 'rb'))")


def years(folder: Path) -> Iterator[Row]:
    seconds = {}
    for games in (1000, 10_000):
        store = folder / f"years{games}"
        shutil.copytree(filled_store(folder, games), store)
        for year in range(2016, 2017 + games // 1100):
            run(yatzy(store, "season", "start", "Friday", str(year), "--date", f"{year}-01-01"))
        seconds[games] = run(yatzy(store, "publish", folder / f"site{games}")).seconds
    yield ratio("publish, 10,000 games / plain read", seconds[10_000], run(plain_read(store)).seconds, 15)
    yield Row("publish: time per game, 10,000 / 1,000", seconds[10_000] / seconds[1000] / 10, LINEAR)
    commands = [BASELINE, yatzy(store, "evening", "Friday"), yatzy(store, "standings", "Friday", "--season", "2020")]
    baseline, evening, season = medians(commands, runs=7)
    yield ratio("evening, 10,000 games / import", evening, baseline, 10)
    yield ratio("a season's standings, 10,000 games / import", season, baseline, 10)
    draw = yatzy(store, "draw", "Friday", "--date", "2025-02-01", *(f"Player {number}" for number in range(100)))
    undo = yatzy(store, "draw", "Friday", "--undo")
    baseline, drawing, _undoing = medians([BASELINE, draw, undo], runs=7)
    yield ratio("draw for 100 players, 10,000 games / import", drawing, baseline, 15)


def hint(folder: Path) -> Iterator[Row]:
    store = folder / "advised"
    half_played(store)
    shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)
    first = run(yatzy(store, "hint", "13356")).seconds
    commands = [
        python("import typer, tinydb, numpy"),
        *(yatzy(store, "hint", "13356", "--aim", aim) for aim in ("total", "column", "win")),
    ]
    baseline, total, column, win = medians(commands)
    yield ratio("the first hint / a later one", first, total, 4)
    yield ratio("hint / import with numpy", total, baseline, 2)
    yield ratio("hint --aim column / import with numpy", column, baseline, 2)
    yield ratio("hint --aim win / import with numpy", win, baseline, 2)
    for rules in ("classic", "american", "forced"):
        run(yatzy(store, "new-game", "Anna", "Bo", "--rules", rules))
        shutil.rmtree(os.environ["XDG_CACHE_HOME"], ignore_errors=True)
        aim = "win" if rules == "classic" else "total"
        command = yatzy(store, "hint", "13356", "--aim", aim)
        first = run(command).seconds
        (later,) = medians([command], runs=7)
        yield ratio(f"the first hint under {rules} / a later one", first, later, 4)


def six_dice_hint(folder: Path) -> Iterator[Row]:
    store = folder / "six"
    run(yatzy(store, "new-game", "Anna", "--rules", "six-dice", "--columns", "1"))
    seconds, megabytes, _processor = run(yatzy(store, "hint", "133566"))
    yield Row("the first hint for six dice, MB", megabytes, 2000, f"{seconds:.0f} s")
