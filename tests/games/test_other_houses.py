"""The American game, a fixed order, and points in place of marks."""

import csv
import re
from itertools import groupby

import pytest
from helpers import DATA, Yatzy, pdf_pages, reports, write

from yatzy_cli import Scorecard, load_rules
from yatzy_cli.base.errors import YatzyError

AMERICAN = load_rules("american")
ROWS = list(csv.DictReader((DATA / "american-games.csv").read_text().splitlines()))
GAMES = [list(turns) for _game, turns in groupby(ROWS, lambda row: row["game"])]


def column(yatzy, player=0):
    return yatzy.json("board --game 1")["players"][player]["columns"][0]


def test_twenty_games_turn_by_turn(yatzy):
    assert len(GAMES) == 20
    for turns in GAMES:
        card = Scorecard(AMERICAN)
        yatzy("new-game Anna --rules american")
        for turn in turns:
            dice = tuple(map(int, turn["dice"]))
            empty = [field for field in AMERICAN.index if card.empty_columns(field)]
            choices = {choice.field: choice.points for choice in card.choices(dice)}
            assert set(choices) == set(empty if turn["allowed"] == "any" else turn["allowed"].split())
            assert choices[turn["field"]] == int(turn["points"])
            before = card
            card = card.scored(turn["field"], dice=dice)
            assert (card.repeat_bonus - before.repeat_bonus, card.total) == (
                int(turn["repeat_bonus"]),
                int(turn["total"]),
            )
            assert yatzy.json("score", turn["field"], turn["dice"])["players"][0]["total"] == card.total


@pytest.fixture
def extra(yatzy):
    """With a Yatzy, the Sixes filled, and a joker in the house."""
    yatzy("new-game Anna --rules yahtzee")
    for turn in ("yahtzee 11111", "6 66612"):
        yatzy(f"score {turn}")
    assert "Full house: 25. Repeat bonus: +100" in yatzy("score kåk 66666").out
    return yatzy


def test_a_forbidden_box_is_refused_with_those_that_are_allowed(extra):
    assert "It must go in Twos." in extra.refused("score chance 22222")
    assert '"box_not_allowed"' in extra.run("score aces 66666 --json").out
    assert "It must go in Threes." in extra.refused("score yahtzee 33333")
    extra("score ettor 3")


def test_what_is_said_of_the_repeat_bonus(extra):
    assert "To add it: yatzy score Anna repeat 200" in extra("score fives 25").err
    assert "repeat bonus: 300 in all. It was 100." in extra("score repeat 300").out
    assert "struck. It was 50. Repeat bonus: −300" in extra("correct Anna y 0").out


def test_the_names_on_other_houses_cards(extra):
    for turn in ("sm straight 12346", "lg straight 12345", "dreierpasch 33345"):
        extra(f"score {turn}")
    assert [column(extra)["boxes"][field] for field in ("small_straight", "large_straight", "three_of_a_kind")] == [
        30,
        40,
        18,
    ]


@pytest.mark.parametrize(
    ("line", "house", "repeat_bonus"),
    [
        ("undo", None, 0),
        ("correct Anna y 0", 25, 0),
        ("correct Anna y 22222", 25, 100),
        ("clear Anna y", 25, 0),
        ("correct Anna h 66655", 25, 0),
        ("correct Anna 6 66666", 25, 200),
        ("move Anna h to hi", None, 100),
    ],
)
def test_mending_around_an_extra_yatzy(extra, line, house, repeat_bonus):
    extra(line)
    assert (column(extra)["boxes"]["full_house"], column(extra)["repeat_bonus"]) == (house, repeat_bonus)
    assert column(extra)["boxes"]["large_straight"] == (40 if "move" in line else None)
    assert extra.json("check")["ok"]


def test_five_alike_before_the_yatzy_are_no_extra(yatzy):
    yatzy("new-game Anna --rules american")
    for line in ("score 6 66612", "score h 66655", "score y 11111", "correct Anna h 66666"):
        yatzy(line)
    assert (column(yatzy)["boxes"]["full_house"], column(yatzy)["repeat_bonus"]) == (0, 0)


def test_a_repeat_bonus_is_stated_and_every_export_keeps_it(yatzy, tmp_path):
    yatzy("new-game Anna Bo --rules american")
    assert "takes a Yatzy box" in yatzy.refused("score Anna repeat 100")
    yatzy("score y 50")
    assert "cannot be 150" in yatzy.refused("score repeat 150")
    assert "Anna has 250" in yatzy("score yahtzee bonus 200").out
    yatzy("score Anna 2 22222")
    assert column(yatzy)["repeat_bonus"] == 300
    for form in ("json", "csv", "xlsx"):
        yatzy(f"export -o all.{form}")
        (other := Yatzy(tmp_path / form))(f"import all.{form}")
        assert reports(other)["games"] == reports(yatzy)["games"]


def test_a_card_with_its_row_of_repeat_bonuses(yatzy):
    file = DATA / "imports" / "doubtful" / "american-card.csv"
    assert yatzy.json("import --rules american", file)["notes"] == []
    assert yatzy.totals()[0]["totals"] == {"Tilde": 424, "Urban": 141}
    yatzy("board --game 1 --pdf card.pdf")
    (page,) = pdf_pages("card.pdf")
    assert all(text in page for text in ("D Repeat bonus", "A + B + C + D", "424"))
    assert "✓" not in page
    yatzy("record Anna=1012 Bo=230 --rules american")


def test_a_fixed_order_holds_turns_but_not_mending(yatzy):
    assert "yatzy score 1 " in yatzy("new-game Anna --rules forced").out
    assert "It must go in Ones." in yatzy.refused("score 2 4")
    assert "Ones: 3\nUpper boxes: sum 3. The bonus needs 39 more." in yatzy("score 1 +1").out
    assert "Next: Anna (Threes)" in yatzy("score 2 22345").out
    yatzy("move Anna 2 to chance")
    assert "It must go in Twos." in yatzy.refused("score 3 9")


def house(**keys):
    lines = ["dice = 5", "checkmark = 3", "bonus = 0", *(f"{key} = {value!r}" for key, value in keys.items())]
    return load_rules(write("house.toml", "\n".join(lines).replace("False", "false")))


def test_what_makes_two_rule_sets_differ(yatzy):
    one = {"columns": 1, "fields": ["chance", "yatzy"]}
    other = {"columns": 1, "fields": ["yatzy", "chance"]}
    assert house(**one) == house(**other, marks=False)
    assert house(**one, order="fixed") != house(**other, order="fixed")
    assert house(**one) != house(**one, joker="free")
    for name in ("american", "forced"):
        yatzy(f"rules {name} --toml -o {name}.toml")
        assert load_rules(f"{name}.toml") == load_rules(name)


@pytest.mark.parametrize(
    "keys",
    [
        {"columns": 2, "fields": ["yatzy"], "repeat_bonus": 100},
        {"columns": 1, "fields": ["chance"], "joker": "free"},
        {"columns": 1, "fields": ["yatzy"], "joker": "forced", "order": "fixed"},
    ],
)
def test_rules_that_do_not_go_together(yatzy, keys):
    with pytest.raises(YatzyError, match=r"joker|repeat_bonus"):
        house(**keys)
    assert "only one column" in yatzy.refused("new-game Anna --rules american --columns 3")


def test_the_prompts_examples_work_with_one_column(yatzy):
    yatzy("new-game Mor --rules american")
    (examples,) = re.findall("A turn: 66655 · (.*)", yatzy("play", stdin="help").out)
    yatzy("play", stdin=examples.replace(" · ", "\n"))
    for command in ("correct", "clear"):
        yatzy("play", stdin=yatzy.refused("play", stdin=command).split(": ")[-1])
    assert "yatzy review --game 1" in yatzy.refused("play", stdin="review")
    assert "For an extra Yatzy" in yatzy.refused("score y 50")
