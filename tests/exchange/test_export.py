"""What is exported can be imported on another laptop, and comes back as it was."""

import shutil
from pathlib import Path

import pytest
from helpers import AWKWARD_NAMES, DATA, scratch, turns, write
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from yatzy_cli import load_rules

random_game = st.fixed_dictionaries(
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


def play(yatzy, game):
    """Play one of the random games. Its number of turns is also the seed of its dice."""
    rules = game["rules"]
    names = game["names"]
    # The league's name begins with "=", which a spreadsheet would take for a formula.
    league = ["--league", f"={rules}"] if game["in_league"] else []
    yatzy(f"new-game --rules {rules}", *names, *league)
    whole_game = list(turns(len(names), seed=game["turns"], rules=load_rules(rules)))
    yatzy("play", stdin="\n".join(whole_game[: game["turns"]]))
    if game["ending"] == "leave":
        yatzy("leave", names[0])
    elif game["ending"] == "record":
        game_id = yatzy.json("board")["id"]
        yatzy(f"record --game {game_id}", f"{names[-1]}=300")


@pytest.mark.parametrize("form", ["json", "csv", "xlsx"])
@settings(max_examples=12)
@given(played=st.lists(random_game, min_size=1, max_size=3), language=st.sampled_from(["en", "da"]))
def test_exported_games_are_imported_as_they_were_and_only_once(form, played, language):
    with scratch(as_typed=True) as first, scratch(as_typed=True) as second:
        for game in played:
            play(first, game)
        file = first.store.parent / f"out.{form}"
        first(f"export --lang {language} -o", file)

        assert second.json("import", file)["imported"] == len(played)
        assert boards(second) == boards(first)
        assert second.json("standings") == first.json("standings")

        assert first.json("import", file)["duplicates"] == len(played)
        assert second.json("import", file)["duplicates"] == len(played)


def test_a_json_export_holds_everything(yatzy, other):
    shutil.copytree(DATA / "format-1" / "store", yatzy.store)
    other("import", write("all.json", yatzy("export").out))
    assert boards(other) == boards(yatzy)
    for command in [
        "standings Friday",
        "standings Cup",
        "tournament seating Cup --all",
        "tournament status Cup",
        "log --game 1",
        "player list",
        "league list",
        "games --deleted",
        "check",
    ]:
        assert other.json(command) == yatzy.json(command)

    other("unimport")
    assert other.json("games")["games"] == []
    assert other.json("tournament list")["tournaments"] == []

    other("import all.json")
    assert other.json("standings Cup") == yatzy.json("standings Cup")


def test_two_laptops_are_combined(yatzy, other):
    def bring_over():
        yatzy("export -o out.json --force")
        result = other.json("import out.json --skip-invalid")
        return {count: result[count] for count in ("imported", "duplicates", "invalid")}

    def bos_total_on_the_other_laptop():
        _anna, bo = other.json("board --game 5")["players"]
        return bo["total"]

    # Both laptops have the three games of the same file, and one game of their own.
    other("record Carl=500 ANNA=600 --league friday")
    yatzy("import", DATA / "imports" / "results.csv")
    other("import", DATA / "imports" / "results.csv")
    yatzy("new-game Anna Bo --league Friday")
    yatzy("score chance 20")
    yatzy("tournament new Cup Anna Bo")
    assert bring_over() == {"imported": 1, "duplicates": 3, "invalid": 0}
    assert len(other.json("player list")["players"]) == 5
    assert other.json("board --game 5")["league"] == "friday"

    # The game goes on, and the tournament begins.
    yatzy("score chance 21")
    yatzy("tournament next Cup")
    assert bring_over() == {"imported": 2, "duplicates": 3, "invalid": 0}
    assert bos_total_on_the_other_laptop() == 21
    assert other.json("tournament seating Cup")["rounds"][0]["tables"][0]["game"] == 6

    other("unimport")
    assert bos_total_on_the_other_laptop() == 0
    assert other.json("tournament status Cup")["round"] == 0

    # Bo's turn is now scored differently on the two laptops.
    other("score yatzy 50 --game 5")
    assert bring_over() == {"imported": 1, "duplicates": 3, "invalid": 1}


def test_a_leagues_workbook_has_real_dates_and_numbers_and_no_name_as_a_formula(yatzy):
    yatzy("record =1+1=251,230,262 Åse=700 --league Friday --date 2026-01-02")
    yatzy("record Other=700")
    yatzy("export --league Friday --format xlsx -o out.xlsx")
    book = load_workbook("out.xlsx")
    assert book.sheetnames == ["Standings", "Results", "Boxes"]
    date, _game, name, first_column, *_rest = book["Results"][2]
    assert date.is_date is True
    assert name.value == "=1+1"
    assert name.data_type == "s"
    assert first_column.value == 251
    assert book["Results"].max_row == 3  # These are the header and the league's two players.


def test_a_csv_file_begins_with_a_byte_order_mark(yatzy):
    yatzy("record =1+1=251,230,262 Åse=700 --league Friday --date 2026-01-02")
    yatzy("export -o out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbfdate,game,player")


def test_a_houses_rules_must_be_given_again_for_a_csv(yatzy, other):
    rules = yatzy("rules --toml").out
    rules = rules.replace("bonus = 50", "bonus = 35")
    rules = rules.replace('"house"', '"standard"')
    write("ours.toml", rules)
    yatzy("record Anna=700 --rules ours.toml")
    yatzy("export -o out.csv")
    assert "--rules" in other.refused("import out.csv")
    other("import out.csv --rules ours.toml")
    assert other.json("rules --game 1")["bonus"] == 35


def test_a_tournament_that_does_not_match_its_games_is_refused(yatzy):
    export = (DATA / "format-1" / "export.json").read_text("utf-8")
    write("edited.json", export.replace('"games":[7,8]', '"games":[7,1]'))
    assert "Cup cannot come in whole" in yatzy.refused("import edited.json")


def test_one_damaged_byte_does_not_garble_the_names_in_a_backup(yatzy, other):
    yatzy("record Søren=700 Åse=600")
    yatzy("export -o backup.json")
    backup = Path("backup.json")
    backup.write_bytes(backup.read_bytes().replace(b"Chance", b"Ch\xffnce", 1))
    assert "is not a text file" in other.refused("import backup.json")
