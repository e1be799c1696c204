"""This part of the benchmark times every command at the usual size and at ten times that.

Each script runs in order, in a store of its own.
"""

import shlex
import shutil
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from speed import filled_store
from timing import Row, run, yatzy

from yatzy_cli import load_rules
from yatzy_cli.cli.registry import COMMANDS, MODULES
from yatzy_cli.club.games.table_sheets import TableSheet, record_sheet
from yatzy_cli.club.tournaments.access import find_tournament
from yatzy_cli.club.tournaments.rounds import round_games
from yatzy_cli.store.transaction import open_store

MOST_SLOWDOWN = 12
NOT_MEASURED = {"rules", "serve"}  # The server has a part of its own.

# In a script, "b:" runs a line in a second store, "!" expects a refusal, and "<" gives it what is typed.
FIELD = """
tournament new Cup --players-file {folder}/names.txt --rounds 3 --final 4
tournament check-in Cup {numbers}
tournament entrant Cup 1 --club North --fixed-table 2
tournament entrants Cup
tournament entrants Cup --players-file {folder}/names.txt
tournament sheets Cup --all --address 192.168.1.20 -o {folder}/day.pdf
tournament join Cup Latecomer
tournament withdraw Cup Latecomer
tournament set Cup --rounds 2
tournament slips Cup -o {folder}/slips.pdf
tournament next Cup
tournament cancel Cup
tournament next Cup
tournament swap Cup 3 4
tournament seating Cup --all
tournament sheets Cup -o {folder}/sheets.pdf
tournament no-show Cup 5
tournament no-show Cup 5 --undo
tournament record Cup 1 700 701 702 703
! tournament confirm Cup 1
tournament desk Cup < sheet.txt
the other tables
tournament penalty Cup 6 10 --reason late
tournament disqualify Cup 7 --reason cheating
tournament status Cup
tournament results Cup
! tournament rolloff Cup 1
standings Cup --clubs
tournament finish Cup
tournament prizes Cup
tournament diplomas Cup -o {folder}/diplomas.pdf
tournament rename Cup Open
! tournament delete Open
tournament list
publish {folder}/site
export -o {folder}/all.json
b: tournament new Other --players-file {folder}/names.txt
b: import {folder}/all.json
b: unimport
tournament new Final --from Open
draw Friday {names}
"""
GAME = """
new-game {players}
b: import {folder}/a
play < turns.txt
b: play --game 1 < other-turns.txt
! import {folder}/b
undo
score y 66666
correct P0 c 66654 --column 1
clear P0 y --column 1
move P0 c.1 to y.1
join Late
leave Late
board --forecast
board --pdf {folder}/board.pdf
log
link --game 1
edit --note Long
import {folder}/b --take-theirs
unimport
delete 1
restore 1
resume 1
record {totals}
sheet --players {count} -o {folder}/sheet.pdf
new-game {players} --columns 1
play < one-column.txt
hint 12346
review
"""
STORE = """
standings Friday
games
stats "Player 1"
highscores
evening Friday
season start Friday First --date 2016-01-01
season end Friday --date 2030-01-01
season list Friday
season prizes Friday --season First
season diplomas Friday --season First -o {folder}/diplomas.pdf
draw Friday "Player 1" "Player 2"
desk Friday < sheet.txt
league set Friday --best 5
league adjust Friday "Player 1" -3 --reason late --date 2016-01-02
league list
record New=700 Newer=650 --league Spare
player list
player rename New Newest
player guest Newest
player merge Newest "Player 2"
player unmerge Newest
! player delete "Player 3"
league rename Friday Saturday
check
publish {folder}/site --league Saturday
export -o {folder}/all.json
export -o {folder}/all.csv
export -o {folder}/all.xlsx
b: import {folder}/all.csv
b: import {folder}/all.json
b: unimport
league delete Saturday
"""


def _typed_turns(players: int, dice: str, columns: int = 3) -> str:
    """Return the lines that fill every player's card with the same dice."""
    fields = list(load_rules().index) * columns
    return "\n".join(f"{field} {dice}" for field in fields for _player in range(players))


def _without_marks(line: str) -> str:
    return line.removeprefix("b: ").removeprefix("! ")


def _record_other_tables(root: Path) -> None:
    with open_store(root, writing=True) as store:
        for state in round_games(store, find_tournament(store, "Cup"), None):
            if not state.has_result:
                scores = [str(600 + (state.game.id + 50 * player.seat) % 200) for player in state.players]
                record_sheet(store, state, TableSheet(scores))


def _times(script: str, folder: Path, files: dict[str, str], **words: object) -> dict[str, float]:
    """Write the files, run the script with `words` filled in, and return the processor seconds of each line."""
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    seconds = {}
    for line in script.strip().splitlines():
        if line == "the other tables":
            _record_other_tables(folder / "a")
            continue
        command, _sign, typed = _without_marks(line).partition(" < ")
        arguments = shlex.split(command.format(folder=shlex.quote(str(folder)), **words))
        store_name = "b" if line.startswith("b:") else "a"
        stdin = folder / typed if typed else None
        status = 1 if line.startswith("!") else 0
        usage = run(yatzy(folder / store_name, *arguments), stdin, status)
        # Each line that is typed is saved by itself, as a command is.
        saves = len(files[typed].splitlines()) if typed else 1
        seconds[line] = usage.processor_seconds / saves
    return seconds


def _time_tournament(folder: Path, size: int) -> dict[str, float]:
    files = {"names.txt": "\n".join(f"Player {number}" for number in range(size)), "sheet.txt": "2 600 601 602 603"}
    return _times(
        FIELD,
        folder / f"field{size}",
        files,
        numbers=" ".join(map(str, range(1, size + 1))),
        names=" ".join(f"P{number}" for number in range(size)),
    )


def _time_game(folder: Path, size: int) -> dict[str, float]:
    names = [f"P{number}" for number in range(size)]
    files = {"turns.txt": _typed_turns(size, "66655"), "other-turns.txt": _typed_turns(size, "12345")}
    all_but_the_last_turn = _typed_turns(size, "66655", columns=1).splitlines()[:-1]
    files["one-column.txt"] = "\n".join(all_but_the_last_turn)
    totals = " ".join(f"{name}=700" for name in names)
    return _times(GAME, folder / f"game{size}", files, players=" ".join(names), totals=totals, count=size)


def _time_store(folder: Path, size: int) -> dict[str, float]:
    shutil.copytree(filled_store(folder, size), folder / f"store{size}" / "a")
    return _times(STORE, folder / f"store{size}", {"sheet.txt": "1 700 701"})


def _commands_left_out() -> list[str]:
    """Return the names of the commands that no script runs, though it should."""
    for module in set(MODULES.values()):
        import_module(f"yatzy_cli.cli.commands.{module}")
    lines = [_without_marks(line) + " " for line in (FIELD + GAME + STORE).splitlines()]
    return [name for name in COMMANDS.keys() - NOT_MEASURED if not any(line.startswith(f"{name} ") for line in lines)]


def growth(folder: Path) -> Iterator[Row]:
    _time_game(folder, 2)  # It makes the adviser's table, which is then there for both sizes.
    for what, measure, usual in (
        ("entrants", _time_tournament, 496),
        ("players", _time_game, 4),
        ("games", _time_store, 200),
    ):
        small = measure(folder, usual)
        large = measure(folder, 10 * usual)
        ratios = sorted(((large[line] / small[line], line) for line in small), reverse=True)
        for rank, (ratio, line) in enumerate(ratios):
            if rank < 3 or ratio > MOST_SLOWDOWN:
                name = " ".join(word for word in line.split() if "{" not in word)[:28]
                detail = f"{large[line]:.1f} s; number {rank + 1} of {len(ratios)} commands"
                yield Row(f"{name}: 10 × {usual} {what}", ratio, MOST_SLOWDOWN, detail)
    left_out = _commands_left_out()
    yield Row("commands that are not measured so", len(left_out), 0, ", ".join(left_out))
