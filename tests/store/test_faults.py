"""The processes and files here are real. A fork stands in for a fresh start, which makes hundreds of them quick."""

import contextlib
import errno
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest
from helpers import DATA, STANDARD, Run, Yatzy, write

pytestmark = [pytest.mark.skipif(sys.platform == "win32", reason="needs fork and POSIX permissions")]

COMMANDS = {
    "score": "score house 66655",
    "record": "record Anna=700 New=600 --league Fresh",
    "import": "import {folder}/more.csv",
    "next": "tournament next Cup",
    "spooled": "import {folder}/more.csv --league L",
    "merge": "player merge Soren Søren",
}
NAMES_IN_A_STORE = {"lock", "club.json", "state.json", "games", "tournaments", "imports", "before-upgrade"}
NOBODY = 65534  # This is the id of the user who owns no files.
MORE_GAMES = """\
Date,Anna,Imported
2026-01-01,700,600
2026-01-02,650,660"""


@pytest.fixture(params=["today's format", "format 1"])
def club(request):
    """The store is where the tests that give up root can reach it. Any change upgrades format 1."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yatzy = Yatzy(Path(folder, "store"))
        write(Path(folder, "more.csv"), MORE_GAMES)
        if request.param == "format 1":
            shutil.copytree(DATA / "format-1" / "busy-store", yatzy.store)
        else:
            yatzy("record Anna=700 Soren=600 --league L")
            yatzy("record Anna=700 Søren=800 --league L --as-typed")
            yatzy("tournament new Cup Carl Dorte Erik Freja Gorm --seed 1")
            yatzy("new-game Anna Bo")
            yatzy("score chance 20")
        yield yatzy


@pytest.fixture(autouse=True)
def spooled(request, monkeypatch):
    """A large import writes its games before it takes the lock. This makes two games large."""
    case = getattr(request.node, "callspec", None)
    if case and case.params.get("name") == "spooled":
        monkeypatch.setattr("yatzy_cli.store.spool.IN_MEMORY", 0)


def line_of(club, name):
    return COMMANDS[name].format(folder=club.store.parent)


def start_in_a_child(work):
    """Do the work in a child. Return a function that waits for it and gives its result, or None if it was killed."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writing, json.dumps(work()).encode())
        finally:
            os._exit(0)
    os.close(writing)

    def finish():
        with os.fdopen(reading) as pipe:
            text = pipe.read()
        status = os.waitpid(child, 0)[1]
        assert text or os.WIFSIGNALED(status), "the child raised an exception"
        return json.loads(text) if text else None

    return finish


def is_a_change_to_the_disk(event, arguments):
    if event == "open":
        _path, _mode, flags = arguments
        return bool(flags & (os.O_WRONLY | os.O_RDWR))
    return event in ("os.rename", "os.mkdir", "os.rmdir", "os.remove")


def with_fault(club, line, step, fault):
    """Run a command, with a fault at its change to the disk of that number.

    Return the run, which is None if it was killed, and whether it got as far as the fault.
    """

    def work():
        steps = itertools.count(1)

        def hook(event, arguments):
            if is_a_change_to_the_disk(event, arguments) and next(steps) == step:
                fault(event)

        sys.addaudithook(hook)
        run = club.run(line)
        return run, next(steps) > step

    finish = start_in_a_child(work)
    result = finish()
    if result is None:
        return None, True
    run, reached = result
    return Run(*run), reached


def kill_this_process(_event):
    os.kill(os.getpid(), signal.SIGKILL)


def state(club):
    lines = ("games", "board", "player list", "league list", "tournament status Cup", "check")
    return {line: club.json(line) for line in lines}


def leftovers(club):
    return {path.name for path in club.store.iterdir()} - NAMES_IN_A_STORE


@contextlib.contextmanager
def restored(club):
    """Put the store back as it was when the block ends."""
    copy = club.store.with_name("copy")
    shutil.copytree(club.store, copy)
    yield
    shutil.rmtree(club.store)
    copy.rename(club.store)


def before_and_after(club, line):
    """Return what the store shows before and after a command that meets no fault. The store is left as before."""
    with restored(club):
        club(line)
        after = state(club)
    assert state(club) != after
    return state(club), after


def old_files_in(club):
    return {name: data for name, data in club.files().items() if b'{"version": 1}' in data}


# A change to an old store takes the steps of its rewriting, which are the same for every command.
AT_EACH_STEP = pytest.mark.parametrize(
    ("club", "name"),
    [("today's format", name) for name in COMMANDS] + [("format 1", "score"), ("format 1", "spooled")],
    indirect=["club"],
)


@AT_EACH_STEP
def test_a_command_that_is_killed_at_any_step_is_saved_whole_or_not_at_all(club, name):
    line = line_of(club, name)
    before, after = before_and_after(club, line)
    old_files = old_files_in(club)
    kept_files = {f"before-upgrade/{file}": data for file, data in old_files.items()}
    saved_at_each_step = []
    for step in itertools.count(1):
        with restored(club):
            _run, reached = with_fault(club, line, step, kill_this_process)
            found = state(club)
            assert found in (before, after)
            is_saved = found == after
            saved_at_each_step.append(is_saved)
            assert leftovers(club) == set()
            assert old_files_in(club) == (kept_files if is_saved else old_files)
            club("score yatzy 50")
            assert old_files_in(club) == kept_files
        if not reached:
            break
    # From one step on, the change is saved. The very last run was not killed, so the one before it is checked.
    assert saved_at_each_step == sorted(saved_at_each_step)
    assert saved_at_each_step[0] is False
    assert saved_at_each_step[-2] is True


@AT_EACH_STEP
def test_a_disk_that_fills_at_any_step_leaves_the_change_whole_or_not_made(club, name):
    def full(event):
        if event not in ("os.rmdir", "os.remove"):
            raise OSError(errno.ENOSPC, "No space left on device")

    line = line_of(club, name)
    files = club.files()
    refusals = 0
    _before, after = before_and_after(club, line)
    for step in itertools.count(1):
        with restored(club):
            run, reached = with_fault(club, line, step, full)
            if run.status:
                refusals += 1
                assert "the disk is full" in run.err
                assert club.files() == files
            else:
                assert state(club) == after
        if not reached:
            break
    assert refusals >= 3


@pytest.mark.parametrize("name", COMMANDS)
def test_a_write_that_the_system_cuts_short_changes_nothing(club, name):
    import resource

    def limit_files_to_200_bytes():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    files = club.files()
    run = club.process(line_of(club, name), preexec_fn=limit_files_to_200_bytes)
    assert run.status == 1
    assert "Nothing was changed" in run.err
    assert club.files() == files


def as_read_only(club, line):
    """Run a command that may not write to the store. Root may write anywhere, so the child gives root up."""

    def work():
        if os.getuid() == 0:
            os.setuid(NOBODY)
        return club.run(line)

    subprocess.run(["chmod", "-R", "a-w,a+rX", club.store], check=True)
    try:
        finish = start_in_a_child(work)
        return Run(*finish())
    finally:
        subprocess.run(["chmod", "-R", "u+w", club.store], check=True)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_read_only_store_refuses_changes_and_can_still_be_read(club, name):
    line = line_of(club, name)
    files = club.files()
    before_and_after(club, line)  # This also imports what the other user may not be able to read.
    if name == "import":
        line += " --league L"
    run = as_read_only(club, line)
    assert run.status == 1
    assert "read-only" in run.err
    assert club.files() == files
    assert as_read_only(club, "standings L") == club("standings L")


def test_a_commit_that_cannot_be_finished_is_still_read_whole(club):
    def stop_in_commit(event):
        if (club.store / "commit").exists():
            kill_this_process(event)

    _before, after = before_and_after(club, COMMANDS["record"])
    for step in itertools.count(1):
        with restored(club):
            run, _reached = with_fault(club, COMMANDS["record"], step, stop_in_commit)
            was_killed = run is None
            if was_killed:
                assert json.loads(as_read_only(club, "games --json").out) == after["games"]
                break


@pytest.mark.parametrize("name", COMMANDS)
def test_a_store_path_that_is_a_file_is_refused(club, name):
    file = write(club.store.with_name("file"), "mine")
    assert "a file is where a folder should be" in Yatzy(file).refused(line_of(club, name))
    assert file.read_text() == "mine"


def at_once(works):
    """Start each piece of work in a child of its own, and then wait for all their results."""
    started = [start_in_a_child(work) for work in works]
    return [finish() for finish in started]


def test_eight_writers_lose_nothing_and_readers_see_no_half(club):
    club("new-game P0 P1 P2 P3 P4 P5 P6 P7")

    def writer(number):
        """Strike out one player's first column, record three games, and return their ids."""
        for field in STANDARD.index:
            club(f"score P{number} {field} 0")
        return [club.json(f"record New{number}=700 Anna=600 --as-typed")["id"] for _game in range(3)]

    def reader():
        warnings = []
        for _time in range(15):
            warnings += [club.run(line).err for line in ("standings", "board", "check")]
        return warnings

    writers = [partial(writer, number) for number in range(8)]
    *ids_of_each_writer, warnings = at_once([*writers, reader])
    first_new_id = 5
    assert sorted(itertools.chain(*ids_of_each_writer)) == list(range(first_new_id, first_new_id + 8 * 3))
    assert set(warnings) == {""}
    boxes_in_a_column = 15
    assert len(club.json("log")["entries"]) == 8 * boxes_in_a_column
    players_with_earlier_results = 3
    assert len(club.rows()) == 8 + players_with_earlier_results


@pytest.mark.parametrize("name", ["score", "next", "merge", "import", "spooled"])
def test_of_eight_alike_commands_at_once_exactly_one_makes_the_change(club, name):
    """The score names its player and column, so that it can be entered only once."""
    line = "score Bo house.1 28" if name == "score" else line_of(club, name)
    _before, after = before_and_after(club, line)
    runs = [Run(*result) for result in at_once([partial(club.run, line)] * 8)]
    winners = [run for run in runs if run.status == 0 and "Imported 0" not in run.out]
    assert len(winners) == 1
    assert state(club) == after


def test_eight_writers_make_a_new_store(yatzy):
    lines = ["new-game Anna", "score chance 99"] * 4
    at_once([partial(yatzy.run, line) for line in lines])
    assert len(yatzy.totals()) == 4
    assert len(yatzy.json("player list")["players"]) == 1


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_gives_up_when_the_lock_is_held_too_long(club, monkeypatch, name):
    import fcntl

    monkeypatch.setenv("YATZY_LOCK_WAIT", "0.05")
    with (club.store / "lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "Another yatzy command" in club.refused(line_of(club, name))
