import shutil
from pathlib import Path

import pytest
from helpers import AWKWARD_NAMES, DATA, Yatzy, scratch, turns, write
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from yatzy_cli import load_rules

games = st.fixed_dictionaries(
    {
        "names": st.lists(
            st.sampled_from([*AWKWARD_NAMES, "Åse", "1.012", "Total", "#N/A"]), min_size=1, max_size=3, unique=True
        ),
        "rules": st.sampled_from(["standard", "classic", "six-dice"]),
        "turns": st.integers(0, 140),
        "ending": st.sampled_from(["", "leave", "record"]),
        "in_league": st.booleans(),
    }
)


def boards(yatzy):
    return [yatzy.json(f"board --game {game['id']}") for game in yatzy.json("games")["games"]]


@pytest.mark.parametrize("form", ["json", "csv", "xlsx"])
@settings(max_examples=12)
@given(played=st.lists(games, min_size=1, max_size=3), language=st.sampled_from(["en", "da"]))
def test_export_then_import(form, played, language):
    with scratch(as_typed=True) as first, scratch(as_typed=True) as second:
        for game in played:
            rules = game["rules"]
            names = game["names"]
            first(f"new-game --rules {rules}", *names, *(["--league", f"={rules}"] if game["in_league"] else []))
            first("play", stdin="\n".join(list(turns(len(names), game["turns"], load_rules(rules)))[: game["turns"]]))
            if game["ending"] == "leave":
                first("leave", names[0])
            elif game["ending"] == "record":
                first(f"record --game {first.json('board')['id']}", f"{names[-1]}=300")
        file = first.store.parent / f"out.{form}"
        first(f"export --lang {language} -o", file)
        assert second.json("import", file)["imported"] == len(played)
        assert boards(second) == boards(first)
        assert second.json("standings") == first.json("standings")
        assert [store.json("import", file)["duplicates"] for store in (first, second)] == [len(played)] * 2


def test_json_holds_everything(yatzy, tmp_path):
    shutil.copytree(DATA / "format-1" / "store", yatzy.store)
    other = Yatzy(tmp_path / "other")
    other("import", write("all.json", yatzy("export").out))
    assert boards(other) == boards(yatzy)
    lines = [
        "standings Friday",
        "standings Cup",
        "tournament seating Cup --all",
        "tournament status Cup",
        "log --game 1",
    ]
    for line in [*lines, "player list", "league list", "games --deleted", "check"]:
        assert other.json(line) == yatzy.json(line)
    other("unimport")
    assert other.json("games")["games"] == []
    assert other.json("tournament list")["tournaments"] == []
    other("import all.json")
    assert other.json("standings Cup") == yatzy.json("standings Cup")


def test_two_laptops_are_combined(yatzy, tmp_path):
    other = Yatzy(tmp_path / "other")
    other("record Carl=500 ANNA=600 --league friday")
    for store in (yatzy, other):
        store("import", DATA / "imports" / "results.csv")
    yatzy("new-game Anna Bo --league Friday")
    yatzy("score c 20")
    yatzy("tournament new Cup Anna Bo")

    def bring_over():
        yatzy("export -o out.json --force")
        result = other.json("import out.json --skip-invalid")
        return result["imported"], result["duplicates"], result["invalid"]

    assert bring_over() == (1, 3, 0)
    assert len(other.json("player list")["players"]) == 5
    assert other.json("board --game 5")["league"] == "friday"
    yatzy("score c 21")
    yatzy("tournament next Cup")
    assert bring_over() == (2, 3, 0)
    assert other.json("board --game 5")["players"][1]["total"] == 21
    assert other.json("tournament seating Cup")["rounds"][0]["tables"][0]["game"] == 6
    other("unimport")
    assert other.json("board --game 5")["players"][1]["total"] == 0
    assert other.json("tournament status Cup")["round"] == 0
    other("score y 50 --game 5")
    assert bring_over() == (1, 3, 1)


def test_the_workbook(yatzy):
    yatzy("record =1+1=251,230,262 Åse=700 --league L --date 2026-01-02")
    yatzy("record Other=700")
    yatzy("export --league L --format xlsx -o out.xlsx")
    book = load_workbook("out.xlsx")
    assert book.sheetnames == ["Standings", "Results", "Boxes"]
    date, _game, name, first_column, *_rest = book["Results"][2]
    assert date.is_date is True
    assert name.value == "=1+1"
    assert name.data_type == "s"
    assert first_column.value == 251
    assert book["Results"].max_row == 3
    yatzy("export -o out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbfdate,game,player")


def test_a_houses_rules_must_be_given_again_for_a_csv(yatzy, tmp_path):
    write("ours.toml", yatzy("rules --toml").out.replace("bonus = 50", "bonus = 35").replace('"house"', '"standard"'))
    yatzy("record A=700 --rules ours.toml")
    yatzy("export -o out.csv")
    other = Yatzy(tmp_path / "other")
    assert "--rules" in other.refused("import out.csv")
    other("import out.csv --rules ours.toml")
    assert other.json("rules --game 1")["bonus"] == 35


def test_a_tournament_that_does_not_match_its_games_is_refused(yatzy):
    text = (DATA / "format-1" / "export.json").read_text("utf-8").replace('"games":[7,8]', '"games":[7,1]')
    assert "Cup cannot come in whole" in yatzy.refused("import", write("edited.json", text))


def test_one_damaged_byte_does_not_garble_the_names_in_a_backup(yatzy, other):
    yatzy("record Søren=700 Åse=600")
    yatzy("export -o backup.json")
    Path("backup.json").write_bytes(Path("backup.json").read_bytes().replace(b"Chance", b"Ch\xffnce", 1))
    assert "is not a text file" in other.refused("import backup.json")
