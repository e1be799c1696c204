"""Nobody waits for a reader or an import. Commands are run inside their slow parts, where a held lock would refuse."""

from pathlib import Path

import pytest
from helpers import write

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.club.exchange import exporting, importing
from yatzy_cli.club.exchange.importing import ImportOptions
from yatzy_cli.club.standings import StandingsRequest, find_standings
from yatzy_cli.club.use_case import Club

OLD_GAMES = 250
CURRENT_GAME = OLD_GAMES + 1


def write_results(file, heading, count):
    """Write a CSV of that many games between two players, with no two games alike."""
    rows = [f"{700 + game},600\n" for game in range(count)]
    return Path(write(file, f"{heading}\n" + "".join(rows)))


def import_file(club, file):
    files = importing.read_files(club, [file], ImportOptions(), print)
    return importing.import_files(club, files, ImportOptions()).value


@pytest.fixture
def large(yatzy, monkeypatch):
    """Holds many old games and one that has just begun. A command that finds the store locked is refused at once."""
    yatzy("import", write_results("many.csv", "Anna,Bo", OLD_GAMES))
    yatzy("new-game Anna Bo")
    monkeypatch.setenv("YATZY_LOCK_WAIT", "0")
    return yatzy


def meanwhile(yatzy, label, lines):
    """Return the club. It runs the next line each time that a long piece of work with this label is half done."""
    lines = list(lines)

    def progress(items, name):
        for done, item in enumerate(items):
            if name == label and done == OLD_GAMES // 2 and lines:
                yatzy(lines.pop(0))
            yield item

    return Club(yatzy.store, progress)


def test_an_export_holds_nobody_up_and_is_of_one_moment(large, other):
    club = meanwhile(large, "Exporting games", ["record --game 1 Bo=800"])
    Path("all.json").write_bytes(exporting.export(club, "json", None).value.data)
    other("import all.json")
    assert other.totals() == large.totals()
    assert other.totals()[0]["totals"]["Bo"] == 800


def test_a_report_holds_nobody_up(large):
    (large.store / "summaries.cache").unlink(missing_ok=True)
    club = meanwhile(large, "Reading games", ["record Anna=600 Carl=700"])
    standings = find_standings(club, StandingsRequest()).value
    assert [row.games for row in standings.rows if row.player == "Carl"] == [1]


@pytest.mark.parametrize(
    ("lines", "games_added", "annas_total"),
    [
        pytest.param(["score chance 20"], 0, 20, id="a_box_is_scored"),
        pytest.param(["record Carl=700 Erik=600"], 1, 0, id="a_game_is_recorded"),
        pytest.param(["new-game Carl", "new-game Dorte"], 2, 0, id="two_games_are_begun"),
    ],
)
def test_an_import_holds_nobody_up_and_loses_nothing_of_theirs(large, lines, games_added, annas_total):
    file = write_results("more.csv", "Carl,Dorte", 200)
    report = import_file(meanwhile(large, "Importing games", lines), file)
    first_id = CURRENT_GAME + games_added + 1
    assert [game.id for game in report.arrivals] == list(range(first_id, first_id + 200))
    assert len(large.totals()) == CURRENT_GAME + games_added + 200
    assert large.json(f"board --game {CURRENT_GAME}")["players"][0]["total"] == annas_total
    assert large.rows()["Dorte"]["games"] == 200
    assert large.json("check")["ok"]
    assert not (large.store / "incoming").exists()


def test_a_game_that_is_scored_during_its_import_is_not_overwritten(large, other):
    def score_when_the_games_have_been_read(items, label):
        yield from items
        if label == "Importing games" and large.box(0, "chance") is None:
            large("score chance 20")

    large.copy_to(other)
    other("score chance 30")
    other("export -o other.json")
    club = Club(large.store, score_when_the_games_have_been_read)
    with pytest.raises(YatzyError, match="scored differently"):
        import_file(club, Path("other.json"))
    assert large.box(0, "chance") == 20
