"""What keeps the rooms apart, and lets a second door use them."""

import graphlib
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import grimp
import pytest
import typer
from helpers import ROOT

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import speaking
from yatzy_cli.base.messages import Command, commands_in
from yatzy_cli.club.games import scoring
from yatzy_cli.club.games.lifecycle import Setup, new_game
from yatzy_cli.club.tournaments import setup
from yatzy_cli.club.use_case import Club


def test_imports_point_one_way():
    check = "from importlinter.cli import lint_imports; raise SystemExit(lint_imports(no_cache=True))"
    done = subprocess.run([sys.executable, "-c", check], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout


def test_no_modules_import_each_other_in_a_ring():
    """Imports inside functions count, and so do those for type checking."""
    graph = grimp.build_graph("yatzy_cli", cache_dir=None)
    assert "yatzy_cli.store.tournaments" in graph.find_modules_directly_imported_by("yatzy_cli.store.transaction")
    graphlib.TopologicalSorter(
        {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    ).prepare()


def sources_with(text):
    files = (ROOT / "yatzy_cli").rglob("*.py")
    return sorted(file.relative_to(ROOT / "yatzy_cli").as_posix() for file in files if text in file.read_text("utf-8"))


def test_typers_private_parts_are_in_one_file():
    from typer.core import TyperCommand

    from yatzy_cli.cli import typer_internals

    assert sources_with("typer._") == ["cli/typer_internals.py"]
    assert issubclass(TyperCommand, typer_internals.ClickCommand)
    assert issubclass(typer.BadParameter, typer_internals.ClickException)


def test_dice_are_scored_in_one_place():
    assert sources_with("pattern.score") == ["core/rules/patterns.py", "core/rules/ruleset.py"]


def test_two_threads_each_get_their_own_language(yatzy):
    for _game in range(2):
        yatzy("new-game Anna")
    club = Club(yatzy.store)
    in_step = threading.Barrier(2, timeout=60)

    def play(language, game):
        said = []
        with speaking(language):
            for field in ("lo", "hi", "y"):
                in_step.wait()
                said += scoring.score(club, game, [f"{field}.1", "11223"]).notices
            in_step.wait()
            with pytest.raises(YatzyError) as refusal:
                scoring.score(club, game, ["y.1", "50"])
        return said, refusal.value.message

    with ThreadPoolExecutor() as threads:
        (english, refused), (danish, afvist) = threads.map(play, ("en", "da"), (1, 2))
    assert english == [
        f"11223 does not fit {f}, so it scores 0." for f in ("Small straight", "Large straight", "Yatzy")
    ]
    assert danish == [
        f"11223 passer ikke i {f} og giver derfor 0." for f in ("Lille Straight", "Stor Straight", "Yatzy")
    ]
    assert "already holds 0" in refused
    assert "har allerede 0" in afvist
    assert [len(yatzy.json(f"log --game {game}")["entries"]) for game in (1, 2)] == [3, 3]


def test_a_remedy_is_data_that_the_door_spells_out(game):
    game("score Anna hus.1 28")
    with pytest.raises(YatzyError) as refusal:
        scoring.score(Club(game.store), 1, ["Anna hus.1 27"])
    assert "correct" not in refusal.value.message
    assert commands_in(refusal.value.text) == [Command("correct", "Anna", "h.1", "27", game=1)]
    assert game.refused("score Anna hus.1 27 --game 1").endswith("To change it: yatzy correct Anna h.1 27 --game 1\n")
    assert game.refused("play", stdin="Anna hus.1 27").endswith("To change it: correct Anna h.1 27\n")


@pytest.mark.parametrize(
    ("system", "wanted"),
    [("rounds", {"rounds": 0}), ("rounds", {"rounds": 101}), ("rounds", {"final": -1}), ("swiss", {})],
)
def test_a_use_case_keeps_its_limits_without_the_command_line(yatzy, system, wanted):
    with pytest.raises(YatzyError):
        setup.create(Club(yatzy.store), "Cup", setup.Entries(["A", "B"]), Setup(), system, setup.Format(**wanted), None)
    with pytest.raises(YatzyError):
        new_game(Club(yatzy.store), [], Setup())
    assert yatzy.files() == {}


def test_a_remedy_can_be_typed_whatever_the_name(yatzy):
    said = yatzy("tournament new -- -cup A B").out
    assert yatzy.json(said.split("yatzy ")[-1])["name"] == "-cup"
