"""These parts of the benchmark hold this program against the last release, taken from the repository's history."""

import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from bulk import in_format_3
from speed import filled_store, half_played
from timing import Command, Row, medians, ratio, run, yatzy

from yatzy_cli import load_rules

RELEASE = "2004b2d"
TURNS = 45
ROOT = Path(__file__).parent.parent


def _install_release(folder: Path) -> Path:
    """Return the release's program, which has the same libraries as this one."""
    target = folder / "release"
    install = ["-m", "pip", "install", "--quiet", "--no-deps", "--target", str(target)]
    subprocess.run([sys.executable, *install, f"git+{ROOT.as_uri()}@{RELEASE}"], check=True, capture_output=True)
    # Python looks first in the folder of the script that it runs.
    return Path(shutil.move(target / "bin" / "yatzy", target / "yatzy"))


def _compare(
    what: str, target: float, commands: list[Command], runs: int, reset: Callable[[], object] = lambda: None
) -> Row:
    """Time two commands, this program's and then the release's, and return the row for their ratio."""
    now, then = medians(commands, runs, reset)
    return ratio(f"{what} / the release's", now, then, target)


def release(folder: Path) -> Iterator[Row]:
    program = _install_release(folder)

    def both(stores: tuple[Path, Path], *arguments: str | Path) -> list[Command]:
        own_store, release_store = stores
        return [yatzy(own_store, *arguments), [program, "--store", release_store, *arguments]]

    reset_game = half_played(folder / "turn")
    small = folder / "turn", folder / "turn-in-release"

    def reset_turn() -> None:
        reset_game()
        shutil.rmtree(small[1], ignore_errors=True)
        in_format_3(*small)

    yield _compare("score", 1.1, both(small, "score", "h", "66655"), 61, reset_turn)

    filled = filled_store(folder, 10_000)
    large = filled, in_format_3(filled, folder / "large-in-release")
    empty = folder / "empty", folder / "empty-in-release"

    def forget_summaries() -> None:
        for store in large:
            (store / "summaries.cache").unlink(missing_ok=True)

    def remove_imported() -> None:
        for store in empty:
            shutil.rmtree(store, ignore_errors=True)

    yield _compare("first standings", 1.2, both(large, "standings"), 3, forget_summaries)
    for command in both(large, "standings"):
        run(command)
    yield _compare("standings again", 1.2, both(large, "standings"), 11)
    export = folder / "by-release.json"  # The release writes it last, and both can import its format.
    yield _compare("export", 1.2, both(large, "export", "--force", "-o", export), 3)
    yield _compare("import", 1.2, both(empty, "import", export), 3, remove_imported)
    remove_imported()
    shutil.rmtree(large[1])


def advice(folder: Path) -> Iterator[Row]:
    """Time a hint and a forecast at a table of four, whose boxes are filled in any order."""
    program = _install_release(folder / "for-advice")
    random = Random(1)
    rules = load_rules("standard")
    fields_by_player = [random.sample(list(rules.index) * rules.columns, TURNS) for _player in range(4)]
    throws = []
    for turn in range(TURNS):
        for fields in fields_by_player:
            dice = "".join(random.choices("123456", k=5))
            throws.append(f"{fields[turn]} {dice}")
    # At 4.5, two players have five boxes left, which is the slowest moment.
    for empty, target in ((22, 1.1), (4.5, 2), (4, 2), (2, 2)):
        store = folder / f"advice-{empty}"
        lines = folder / "turns.txt"
        lines.write_text("\n".join(throws[: int(4 * (TURNS - empty))]))
        run(yatzy(store, "play", "Anna", "Bo", "Carl", "Dorte"), stdin=lines)
        old_store = in_format_3(store, folder / f"advice-{empty}-in-release")
        for arguments in (["hint", "13356", "--aim", "win"], ["board", "--forecast"]):
            commands: list[Command] = [yatzy(store, *arguments), [program, "--store", old_store, *arguments]]
            yield _compare(f"{arguments[0]}, {empty} boxes left", target, commands, 11)
