"""The American game, a fixed order, and points in place of marks."""

import csv
import re
from itertools import groupby

import pytest
from helpers import DATA, Yatzy, pdf_pages, reports, write

from yatzy_cli import Scorecard, load_rules
from yatzy_cli.base.errors import YatzyError

AMERICAN = load_rules("american")
RECORDED_TURNS = list(csv.DictReader((DATA / "american-games.csv").read_text().splitlines()))
RECORDED_GAMES = [list(turns) for _game, turns in groupby(RECORDED_TURNS, lambda turn: turn["game"])]


def annas_column(yatzy):
    return yatzy.json("board --game 1")["players"][0]["columns"][0]


def test_twenty_american_games_score_as_recorded_turn_by_turn(yatzy):
    assert len(RECORDED_GAMES) == 20
    for turns in RECORDED_GAMES:
        card = Scorecard(AMERICAN)
        yatzy("new-game Anna --rules american")
        for turn in turns:
            dice = tuple(map(int, turn["dice"]))
            empty = [field for field in AMERICAN.index if card.empty_columns(field)]
            allowed = empty if turn["allowed"] == "any" else turn["allowed"].split()
            choices = {choice.field: choice.points for choice in card.choices(dice)}
            assert set(choices) == set(allowed)
            assert choices[turn["field"]] == int(turn["points"])

            bonus_before = card.repeat_bonus
            card = card.scored(turn["field"], dice=dice)
            assert card.repeat_bonus - bonus_before == int(turn["repeat_bonus"])
            assert card.total == int(turn["total"])
            assert yatzy.json("score", turn["field"], turn["dice"])["players"][0]["total"] == card.total


@pytest.fixture
def extra_yatzy(yatzy):
    """Anna has filled Yatzy and Sixes, and has then put an extra Yatzy in Full house as a joker."""
    yatzy("new-game Anna --rules yahtzee")
    yatzy("score yahtzee 11111")
    yatzy("score 6 66612")
    assert "Full house: 25. Repeat bonus: +100" in yatzy("score kåk 66666").out
    return yatzy


def test_a_forbidden_box_is_refused_with_those_that_are_allowed(extra_yatzy):
    assert "It must go in Twos." in extra_yatzy.refused("score chance 22222")
    assert '"box_not_allowed"' in extra_yatzy.run("score aces 66666 --json").out
    assert "It must go in Threes." in extra_yatzy.refused("score yahtzee 33333")
    extra_yatzy("score ettor 3")


def test_a_score_tells_of_the_repeat_bonus(extra_yatzy):
    assert "To add it: yatzy score Anna repeat 200" in extra_yatzy("score fives 25").err
    assert "repeat bonus: 300 in all. It was 100." in extra_yatzy("score repeat 300").out
    assert "struck. It was 50. Repeat bonus: −300" in extra_yatzy("correct Anna y 0").out


def test_the_field_names_on_other_houses_cards_are_understood(extra_yatzy):
    extra_yatzy("score sm straight 12346")
    extra_yatzy("score lg straight 12345")
    extra_yatzy("score dreierpasch 33345")
    boxes = annas_column(extra_yatzy)["boxes"]
    assert boxes["small_straight"] == 30
    assert boxes["large_straight"] == 40
    assert boxes["three_of_a_kind"] == 18


@pytest.mark.parametrize(
    ("line", "full_house", "large_straight", "repeat_bonus"),
    [
        pytest.param("undo", None, None, 0, id="the_joker_is_taken_back"),
        pytest.param("correct Anna y 0", 25, None, 0, id="the_first_yatzy_is_struck"),
        pytest.param("correct Anna y 22222", 25, None, 100, id="the_first_yatzy_had_other_dice"),
        pytest.param("clear Anna y", 25, None, 0, id="the_first_yatzy_is_cleared"),
        pytest.param("correct Anna h 66655", 25, None, 0, id="the_joker_was_a_real_full_house"),
        pytest.param("correct Anna 6 66666", 25, None, 200, id="the_sixes_were_an_extra_yatzy_too"),
        pytest.param("move Anna h to hi", None, 40, 100, id="the_joker_moves_to_large_straight"),
    ],
)
def test_mending_a_card_works_out_the_repeat_bonus_anew(extra_yatzy, line, full_house, large_straight, repeat_bonus):
    extra_yatzy(line)
    column = annas_column(extra_yatzy)
    assert column["boxes"]["full_house"] == full_house
    assert column["boxes"]["large_straight"] == large_straight
    assert column["repeat_bonus"] == repeat_bonus
    assert extra_yatzy.json("check")["ok"]


def test_five_alike_before_the_yatzy_are_no_extra(yatzy):
    yatzy("new-game Anna --rules american")
    yatzy("score 6 66612")
    yatzy("score h 66655")
    yatzy("score y 11111")
    yatzy("correct Anna h 66666")
    column = annas_column(yatzy)
    assert column["boxes"]["full_house"] == 0
    assert column["repeat_bonus"] == 0


def test_a_repeat_bonus_is_stated_and_every_export_keeps_it(yatzy, tmp_path):
    yatzy("new-game Anna Bo --rules american")
    assert "takes a Yatzy box" in yatzy.refused("score Anna repeat 100")
    yatzy("score y 50")
    assert "cannot be 150" in yatzy.refused("score repeat 150")
    assert "Anna has 250" in yatzy("score yahtzee bonus 200").out
    yatzy("score Anna 2 22222")
    assert annas_column(yatzy)["repeat_bonus"] == 300
    for form in ("json", "csv", "xlsx"):
        yatzy(f"export -o all.{form}")
        other = Yatzy(tmp_path / form)
        other(f"import all.{form}")
        assert reports(other)["games"] == reports(yatzy)["games"]


def test_a_card_with_a_row_of_repeat_bonuses_is_imported_and_printed(yatzy):
    file = DATA / "imports" / "doubtful" / "american-card.csv"
    assert yatzy.json("import --rules american", file)["notes"] == []
    assert yatzy.totals()[0]["totals"] == {"Tilde": 424, "Urban": 141}
    yatzy("board --game 1 --pdf card.pdf")
    (page,) = pdf_pages("card.pdf")
    assert "D Repeat bonus" in page
    assert "A + B + C + D" in page
    assert "424" in page
    assert "✓" not in page
    yatzy("record Anna=1012 Bo=230 --rules american")  # Only repeat bonuses make so high a total possible.


def test_a_fixed_order_holds_turns_but_not_mending(yatzy):
    assert "yatzy score 1 " in yatzy("new-game Anna --rules forced").out
    assert "It must go in Ones." in yatzy.refused("score 2 4")
    assert "Ones: 3\nUpper boxes: sum 3. The bonus needs 39 more." in yatzy("score 1 +1").out
    assert "Next: Anna (Threes)" in yatzy("score 2 22345").out
    yatzy("move Anna 2 to chance")
    assert "It must go in Twos." in yatzy.refused("score 3 9")


def house_rules(*lines):
    """Load a rules file for five dice and no bonus, which goes on with these lines."""
    text = "\n".join(["dice = 5", "checkmark = 3", "bonus = 0", *lines])
    return load_rules(write("house.toml", text))


def test_rule_sets_differ_only_where_the_play_differs(yatzy):
    chance_first = 'columns = 1\nfields = ["chance", "yatzy"]'
    yatzy_first = 'columns = 1\nfields = ["yatzy", "chance"]'
    assert house_rules(chance_first) == house_rules(yatzy_first, "marks = false")
    assert house_rules(chance_first, 'order = "fixed"') != house_rules(yatzy_first, 'order = "fixed"')
    assert house_rules(chance_first) != house_rules(chance_first, 'joker = "free"')


def test_the_american_and_forced_rules_read_back_from_a_file(yatzy):
    for name in ("american", "forced"):
        yatzy(f"rules {name} --toml -o {name}.toml")
        assert load_rules(f"{name}.toml") == load_rules(name)


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param(["columns = 2", 'fields = ["yatzy"]', "repeat_bonus = 100"], id="a_repeat_bonus_in_two_columns"),
        pytest.param(["columns = 1", 'fields = ["chance"]', 'joker = "free"'], id="a_joker_without_a_yatzy_box"),
        pytest.param(
            ["columns = 1", 'fields = ["yatzy"]', 'joker = "forced"', 'order = "fixed"'],
            id="a_forced_joker_in_a_fixed_order",
        ),
    ],
)
def test_rules_that_do_not_go_together_are_refused(yatzy, lines):
    with pytest.raises(YatzyError, match=r"joker|repeat_bonus"):
        house_rules(*lines)


def test_the_american_game_has_only_one_column(yatzy):
    assert "only one column" in yatzy.refused("new-game Anna --rules american --columns 3")


def test_the_prompts_examples_work_with_one_column(yatzy):
    yatzy("new-game Mor --rules american")
    (examples,) = re.findall("A turn: 66655 · (.*)", yatzy("play", stdin="help").out)
    yatzy("play", stdin=examples.replace(" · ", "\n"))
    for command in ("correct", "clear"):
        refusal = yatzy.refused("play", stdin=command)
        example = refusal.split(": ")[-1]
        yatzy("play", stdin=example)
    assert "yatzy review --game 1" in yatzy.refused("play", stdin="review")
    assert "For an extra Yatzy" in yatzy.refused("score y 50")
