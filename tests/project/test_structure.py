"""The program's layers stay apart, so that its use cases work without the command line."""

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
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    graphlib.TopologicalSorter(imports).prepare()  # This raises CycleError if there is a ring.


def sources_with(text):
    package = ROOT / "yatzy_cli"
    files = [file for file in package.rglob("*.py") if text in file.read_text("utf-8")]
    return sorted(file.relative_to(package).as_posix() for file in files)


def test_typers_private_parts_are_in_one_file():
    from typer.core import TyperCommand

    from yatzy_cli.cli import typer_internals

    assert sources_with("typer._") == ["cli/typer_internals.py"]
    assert issubclass(TyperCommand, typer_internals.ClickCommand)
    assert issubclass(typer.BadParameter, typer_internals.ClickException)


def test_dice_are_scored_in_one_place():
    assert sources_with("pattern.score") == ["core/rules/patterns.py", "core/rules/ruleset.py"]


def test_two_threads_each_get_their_own_language(yatzy):
    yatzy("new-game Anna")
    yatzy("new-game Anna")
    club = Club(yatzy.store)
    in_step = threading.Barrier(2, timeout=60)

    def play(language, game):
        notices = []
        with speaking(language):
            for box in ("lo.1", "hi.1", "y.1"):
                in_step.wait()
                notices += scoring.score(club, game, [box, "11223"]).notices
            in_step.wait()
            with pytest.raises(YatzyError) as refusal:
                scoring.score(club, game, ["y.1", "50"])
        return notices, refusal.value.message

    with ThreadPoolExecutor() as threads:
        english = threads.submit(play, "en", game=1)
        danish = threads.submit(play, "da", game=2)

    notices, refusal = english.result()
    assert notices == [
        "11223 does not fit Small straight, so it scores 0.",
        "11223 does not fit Large straight, so it scores 0.",
        "11223 does not fit Yatzy, so it scores 0.",
    ]
    assert "already holds 0" in refusal
    assert len(yatzy.json("log --game 1")["entries"]) == 3

    notices, refusal = danish.result()
    assert notices == [
        "11223 passer ikke i Lille Straight og giver derfor 0.",
        "11223 passer ikke i Stor Straight og giver derfor 0.",
        "11223 passer ikke i Yatzy og giver derfor 0.",
    ]
    assert "har allerede 0" in refusal
    assert len(yatzy.json("log --game 2")["entries"]) == 3


def test_a_remedy_is_data_that_the_command_line_and_the_prompt_each_spell_out(game):
    game("score Anna hus.1 28")
    with pytest.raises(YatzyError) as refusal:
        scoring.score(Club(game.store), 1, ["Anna hus.1 27"])
    assert "correct" not in refusal.value.message
    assert commands_in(refusal.value.text) == [Command("correct", "Anna", "h.1", "27", game=1)]
    assert game.refused("score Anna hus.1 27 --game 1").endswith("To change it: yatzy correct Anna h.1 27 --game 1\n")
    assert game.refused("play", stdin="Anna hus.1 27").endswith("To change it: correct Anna h.1 27\n")


@pytest.mark.parametrize(
    ("system", "wanted"),
    [
        pytest.param("rounds", {"rounds": 0}, id="no_rounds"),
        pytest.param("rounds", {"rounds": 101}, id="too_many_rounds"),
        pytest.param("rounds", {"final": -1}, id="a_final_of_negative_size"),
        pytest.param("swiss", {}, id="an_unknown_system"),
    ],
)
def test_a_tournament_keeps_its_limits_without_the_command_line(yatzy, system, wanted):
    entries = setup.Entries(["Anna", "Bo"])
    with pytest.raises(YatzyError):
        setup.create(Club(yatzy.store), "Cup", entries, Setup(), system, setup.Format(**wanted), seed=None)
    assert yatzy.files() == {}

    setup.create(Club(yatzy.store), "Cup", entries, Setup(), "rounds", setup.Format(), seed=None)
    assert yatzy.json("tournament status Cup")["players"] == ["Anna", "Bo"]


def test_a_game_needs_players_without_the_command_line_too(yatzy):
    with pytest.raises(YatzyError):
        new_game(Club(yatzy.store), [], Setup())
    assert yatzy.files() == {}


def test_a_remedy_can_be_typed_whatever_the_name(yatzy):
    said = yatzy("tournament new -- -cup A B").out
    suggested_command = said.split("yatzy ")[-1]
    assert yatzy.json(suggested_command)["name"] == "-cup"
