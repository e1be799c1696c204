"""Nobody waits for a reader or an import. Commands are run inside their slow parts, where a held lock would refuse."""

from pathlib import Path

import pytest
from helpers import write

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.club.exchange import exporting, importing
from yatzy_cli.club.exchange.importing import ImportOptions
from yatzy_cli.club.standings import StandingsRequest, find_standings
from yatzy_cli.club.use_case import Club


@pytest.fixture
def large(yatzy, monkeypatch):
    yatzy("import", write("many.csv", "A,B\n" + "".join(f"{700 + game},600\n" for game in range(250))))
    yatzy("new-game A B")
    monkeypatch.setenv("YATZY_LOCK_WAIT", "0")
    return yatzy


def meanwhile(yatzy, label, lines):
    """The club, with a command run each time that a long piece of work with this label is half done."""
    lines = list(lines)

    def progress(items, name):
        for at, item in enumerate(items):
            if name == label and at == 125 and lines:
                yatzy(lines.pop(0))
            yield item

    return Club(yatzy.store, progress)


def test_an_export_holds_nobody_up_and_is_of_one_moment(large, other):
    club = meanwhile(large, "Exporting games", ["record --game 1 B=800"])
    Path("all.json").write_bytes(exporting.export(club, "json", None).value.data)
    other("import all.json")
    assert other.totals() == large.totals()
    assert other.totals()[0]["totals"]["B"] == 800


def test_a_report_holds_nobody_up(large):
    (large.store / "summaries.cache").unlink(missing_ok=True)
    found = find_standings(meanwhile(large, "Reading games", ["record A=600 New=700"]), StandingsRequest()).value
    assert [row.games for row in found.rows if row.player == "New"] == [1]


@pytest.mark.parametrize("lines", [["score c 20"], ["record C=700 E=600"], ["new-game C", "new-game D"]])
def test_an_import_holds_nobody_up_and_loses_nothing_of_theirs(large, lines):
    file = Path(write("more.csv", "C,D\n" + "".join(f"{700 + game},600\n" for game in range(200))))
    report = import_file(meanwhile(large, "Importing games", lines), file)
    others = sum(not line.startswith("score") for line in lines)
    assert [game.id for game in report.arrivals] == list(range(252 + others, 452 + others))
    assert len(large.totals()) == 451 + others
    assert large.json("board --game 251")["players"][0]["total"] == (0 if others else 20)
    assert large.rows()["D"]["games"] == 200
    assert large.json("check")["ok"]
    assert not (large.store / "incoming").exists()


def test_a_game_that_is_scored_during_its_import_is_not_overwritten(large, other):
    large.copy_to(other)
    other("score c 30")
    other("export -o b.json")
    with pytest.raises(YatzyError, match="scored differently"):
        import_file(Club(large.store, scoring_at_the_end(large)), Path("b.json"))
    assert large.box(0, "chance") == 20


def import_file(club, file):
    files = importing.read_files(club, [file], ImportOptions(), print)
    return importing.import_files(club, files, ImportOptions()).value


def scoring_at_the_end(yatzy):
    def progress(items, label):
        yield from items
        if label == "Importing games" and yatzy.box(0, "chance") is None:
            yatzy("score c 20")

    return progress
