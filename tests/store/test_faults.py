"""Real processes and real files. A fork stands in for a fresh start, which makes hundreds of them quick."""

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
from pathlib import Path

import pytest
from helpers import DATA, STANDARD, Run, Yatzy, write

pytestmark = [pytest.mark.skipif(sys.platform == "win32", reason="needs fork and POSIX permissions")]

COMMANDS = {
    "score": "score hus 66655",
    "record": "record Anna=700 New=600 --league Fresh",
    "import": "import {folder}/more.csv",
    "next": "tournament next Cup",
    "spooled": "import {folder}/more.csv --league L",
    "merge": "player merge Soren Søren",
}


@pytest.fixture(params=["today's format", "format 1"])
def club(request):
    """In a folder that another user can reach, for the tests that give up root. Each command upgrades format 1."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yatzy = Yatzy(Path(folder, "store"))
        write(Path(folder, "more.csv"), "Date,Anna,Imported\n2026-01-01,700,600\n2026-01-02,650,660")
        if request.param == "format 1":
            shutil.copytree(DATA / "format-1" / "busy-store", yatzy.store)
        else:
            yatzy("record Anna=700 Soren=600 --league L")
            yatzy("record Anna=700 Søren=800 --league L --as-typed")
            yatzy("tournament new Cup A B C D E --seed 1")
            yatzy("new-game Anna Bo")
            yatzy("score c 20")
        yield yatzy


@pytest.fixture(autouse=True)
def spooled(request, monkeypatch):
    """A large import writes its games before it takes the lock. This makes two games large."""
    if getattr(request.node, "callspec", None) and request.node.callspec.params.get("name") == "spooled":
        monkeypatch.setattr("yatzy_cli.store.spool.IN_MEMORY", 0)


def line_of(club, name):
    return COMMANDS[name].format(folder=club.store.parent)


def start(work):
    """Returns a function that waits for the child and gives its result, or None if it was killed."""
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


def with_fault(club, line, step, fault):
    """Run a command, with a fault at its nth change to the disk. Also tells whether it got that far."""

    def work():
        steps = itertools.count(1)

        def hook(event, arguments):
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if (writes or event in ("os.rename", "os.mkdir", "os.rmdir", "os.remove")) and next(steps) == step:
                fault(event)

        sys.addaudithook(hook)
        return club.run(line), next(steps) > step

    result = start(work)()
    return (Run(*result[0]), result[1]) if result else (None, True)


def state(club):
    return [
        club.json(line) for line in ("games", "board", "player list", "league list", "tournament status Cup", "check")
    ]


def leftovers(club):
    return {path.name for path in club.store.iterdir()} - {
        "lock",
        "club.json",
        "state.json",
        "games",
        "tournaments",
        "imports",
        "before-upgrade",
    }


@contextlib.contextmanager
def restored(club):
    shutil.copytree(club.store, copy := club.store.with_name("copy"))
    yield
    shutil.rmtree(club.store)
    copy.rename(club.store)


def before_and_after(club, line):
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
    [*(("today's format", name) for name in COMMANDS), ("format 1", "score"), ("format 1", "spooled")],
    indirect=["club"],
)


@AT_EACH_STEP
def test_killed_at_each_write_and_rename(club, name):
    line = line_of(club, name)
    outcomes = []
    before, after = before_and_after(club, line)
    old_files = old_files_in(club)
    kept_files = {f"before-upgrade/{name}": data for name, data in old_files.items()}
    for step in itertools.count(1):
        with restored(club):
            _run, reached = with_fault(club, line, step, lambda _event: os.kill(os.getpid(), signal.SIGKILL))
            outcomes.append([before, after].index(state(club)))
            assert leftovers(club) == set()
            assert old_files_in(club) == (kept_files if outcomes[-1] else old_files)
            club("score y 50")
            assert old_files_in(club) == kept_files
        if not reached:
            break
    assert outcomes == sorted(outcomes)
    assert outcomes[0] == 0
    assert outcomes[-2] == 1


@AT_EACH_STEP
def test_a_full_disk_at_each_step(club, name):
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
def test_a_write_that_the_system_cuts_short(club, name):
    import resource

    files = club.files()
    run = club.process(line_of(club, name), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)))
    assert run.status == 1
    assert "Nothing was changed" in run.err
    assert club.files() == files


def as_read_only(club, line):
    def work():
        if os.getuid() == 0:
            os.setuid(65534)
        return club.run(line)

    subprocess.run(["chmod", "-R", "a-w,a+rX", club.store], check=True)
    try:
        return Run(*start(work)())
    finally:
        subprocess.run(["chmod", "-R", "u+w", club.store], check=True)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_read_only_store(club, name):
    line = line_of(club, name)
    files = club.files()
    before_and_after(club, line)  # This also imports what the other user may not be able to read.
    run = as_read_only(club, line if name != "import" else f"{line} --league L")
    assert run.status == 1
    assert "read-only" in run.err
    assert club.files() == files
    assert as_read_only(club, "standings L") == club("standings L")


def test_a_commit_that_cannot_be_finished_is_still_read_whole(club):
    def stop_in_commit(_event):
        if (club.store / "commit").exists():
            os.kill(os.getpid(), signal.SIGKILL)

    _before, after = before_and_after(club, COMMANDS["record"])
    for step in itertools.count(1):
        with restored(club):
            if with_fault(club, COMMANDS["record"], step, stop_in_commit)[0] is None:
                assert json.loads(as_read_only(club, "games --json").out) == after[0]
                break


@pytest.mark.parametrize("name", COMMANDS)
def test_a_store_path_that_is_a_file(club, name):
    file = Yatzy(Path(write(club.store.with_name("file"), "mine")))
    assert "a file is where a folder should be" in file.refused(line_of(club, name))
    assert file.store.read_text() == "mine"


def at_once(works):
    return [finish() for finish in [start(work) for work in works]]


def test_eight_writers_lose_nothing_and_readers_see_no_half(club):
    club("new-game", *(f"P{n}" for n in range(8)))

    def writer(number):
        for field in STANDARD.index:
            club(f"score P{number} {field} 0")
        return [club.json(f"record New{number}=700 Anna=600 --as-typed")["id"] for _game in range(3)]

    def reader():
        return [club.run(line).err for _time in range(15) for line in ("standings", "board", "check")]

    *ids, warnings = at_once([*(lambda n=n: writer(n) for n in range(8)), reader])
    assert sorted(itertools.chain(*ids)) == list(range(5, 29))
    assert set(warnings) == {""}
    assert len(club.json("log")["entries"]) == 8 * 15
    assert len(club.rows()) == 8 + 3


@pytest.mark.parametrize("name", ["score", "next", "merge", "import", "spooled"])
def test_of_eight_alike_exactly_one_wins(club, name):
    line = "score Bo hus.1 28" if name == "score" else line_of(club, name)
    _before, after = before_and_after(club, line)
    runs = at_once([lambda: club.run(line)] * 8)
    assert sum(status == 0 and "Imported 0" not in out for status, out, _err in runs) == 1
    assert state(club) == after


def test_eight_writers_make_a_new_store(yatzy):
    lines = ["new-game Anna", "score c 99"] * 4
    at_once([lambda line=line: yatzy.run(line) for line in lines])
    assert len(yatzy.totals()) == 4
    assert len(yatzy.json("player list")["players"]) == 1


@pytest.mark.parametrize("name", COMMANDS)
def test_a_lock_held_too_long(club, monkeypatch, name):
    import fcntl

    monkeypatch.setenv("YATZY_LOCK_WAIT", "0.05")
    with (club.store / "lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "Another yatzy command" in club.refused(line_of(club, name))
