import compileall
import datetime
import os
import sys
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # The program sets this too. It must come before numpy is imported.

import pytest
from helpers import Yatzy
from hypothesis import HealthCheck, Phase, settings

import yatzy_cli
from yatzy_cli.base import clock

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("fuzz", settings.get_profile("quick"), max_examples=3000, derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_configure(config):
    """Compile the program once. Where Python is told to write no bytecode, every process would compile it anew."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(yatzy_cli.__file__).parent, quiet=2)


def pytest_collection_modifyitems(items):
    """Start with the longest tests, so that no worker is left alone with one at the end."""
    longest = ("test_three_laptops.py", "test_secretary.py", "test_layout.py")
    items.sort(key=lambda item: item.path.name not in longest)


def pytest_xdist_auto_num_workers():
    """The tests in a browser or a terminal spend much of their time waiting, so one more worker has room."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    """No test may see the developer's store, cache, language or terminal."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("YATZY_STORE", "YATZY_LANG", "LC_ALL", "LC_MESSAGES", "COLUMNS", "LINES", "NO_COLOR"):
            patch.delenv(name, raising=False)
        patch.setenv("LANG", "C.UTF-8")
        patch.setenv("WAKEPY_FAKE_SUCCESS", "yes")  # No test may talk to the developer's desktop.
        if sys.platform == "win32":
            patch.setenv("PYTHONIOENCODING", "utf-8")
            patch.setattr("yatzy_cli.base.windows.list_and_decimal_marks", lambda: None)
        for name in ("HOME", "USERPROFILE", "LOCALAPPDATA", "XDG_CACHE_HOME", "XDG_DATA_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture
def yatzy(tmp_path, monkeypatch):
    """Runs commands on an empty store. The files that a test names are in a folder of its own."""
    monkeypatch.chdir(tmp_path)
    return Yatzy(tmp_path / "store")


@pytest.fixture
def other(yatzy, tmp_path):
    """Runs commands on a second laptop, which has a store of its own."""
    return Yatzy(tmp_path / "other")


@pytest.fixture
def game(yatzy):
    """Runs commands on a store where Anna, Søren and Åse have just begun a game."""
    yatzy("new-game Anna Søren Åse")
    return yatzy


@pytest.fixture
def as_typed(yatzy):
    """Lets a test use names, scores and dates that would raise doubts."""
    yatzy.as_typed = True


@pytest.fixture
def set_clock(monkeypatch):
    """Sets the time, as in "2026-01-09 23:15", for the commands that run in this process."""

    def set_to(time):
        monkeypatch.setattr(clock, "now", lambda: datetime.datetime.fromisoformat(time).astimezone())

    return set_to
