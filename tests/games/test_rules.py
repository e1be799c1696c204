import csv
from collections import Counter
from itertools import combinations, combinations_with_replacement, permutations, product

import pytest
from helpers import DATA, PERFECT, STANDARD, write
from hypothesis import given
from hypothesis import strategies as st

from yatzy_cli import Scorecard, YatzyError, load_rules
from yatzy_cli.core.rules.patterns import Pattern, possible_points


def dice(text):
    return tuple(map(int, text))


def test_every_throw_of_five_dice_scores_as_the_table_says():
    checked = 0
    for row in csv.DictReader((DATA / "five-dice-scores.csv").read_text().splitlines()):
        throw = row.pop("dice")
        for field, points in row.items():
            assert STANDARD.score(field, dice(throw)) == int(points), (field, throw)
            checked += 1
    assert checked == 252 * 15  # There are 252 different throws and 15 fields.


@pytest.mark.parametrize(
    ("field", "throw", "points"),
    [
        ("fours", "44412", 12),
        pytest.param("1p", "66123", 12, id="one_pair"),
        pytest.param("2p", "66441", 20, id="two_pairs"),
        pytest.param("3k", "55521", 15, id="three_of_a_kind"),
        pytest.param("4k", "66662", 24, id="four_of_a_kind"),
        pytest.param("lo", "12345", 15, id="small_straight"),
        pytest.param("hi", "23456", 20, id="large_straight"),
        pytest.param("h", "66655", 28, id="full_house"),
        pytest.param("c", "66666", 30, id="chance"),
        pytest.param("y", "11111", 50, id="yatzy"),
        pytest.param("4e", "33333", 12, id="a_fifth_die_adds_nothing_to_four_of_a_kind"),
        pytest.param("2p", "44441", 0, id="four_alike_are_not_two_pairs"),
        pytest.param("h", "55555", 0, id="five_alike_are_no_full_house"),
    ],
)
def test_a_throw_is_scored_in_a_field_by_its_short_name(field, throw, points):
    assert STANDARD.score(field, dice(throw)) == points


@pytest.mark.parametrize(
    ("ones", "groundplay", "balance", "bonus", "status"),
    [
        pytest.param(3, 63, 0, 50, "won", id="three_of_each_face"),
        pytest.param(2, 62, -1, 0, "lost", id="one_point_short"),
    ],
)
def test_bonus_at_63_and_none_at_62(ones, groundplay, balance, bonus, status):
    card = Scorecard(STANDARD).scored("ones", column=1, points=ones)
    for face in range(2, 7):
        assert card.columns[0].bonus_status == "open"
        card = card.scored(str(face), column=1, points=3 * face)
    column = card.columns[0]
    assert column.groundplay == groundplay
    assert column.balance == balance
    assert column.bonus == bonus
    assert column.bonus_status == status
    assert column.total == groundplay + bonus
    assert column.repeat_bonus == 0
    # A script may unpack a column, so the order of its fields counts too.
    assert column[1:] == (groundplay, balance, bonus, status, groundplay + bonus, 0)


def test_a_perfect_column_scores_374():
    card = Scorecard(STANDARD)
    for field, throw in zip(STANDARD.fields, PERFECT, strict=True):
        card = card.scored(field.id, column=2, dice=dice(throw))
    assert card.total == 374
    assert card.best_column == 374


def test_a_card_is_immutable_and_refuses_a_filled_box():
    empty = Scorecard(STANDARD)
    card = empty.scored("fours", column=1, dice=(4, 4, 1, 2, 3))
    assert empty.total == 0
    assert card.total == 8
    assert card.best_column == 8
    with pytest.raises(YatzyError, match="already filled"):
        card.scored("fours", column=1, dice=(4, 4, 4, 2, 3))


any_box = st.tuples(st.sampled_from(list(STANDARD.index)), st.integers(1, 3))
any_die = st.integers(1, 6)
any_throw = st.tuples(any_die, any_die, any_die, any_die, any_die)


def card_filled_with(entries):
    card = Scorecard(STANDARD)
    for (field, column), throw in entries:
        card = card.scored(field, column, throw)
    return card


@given(st.dictionaries(any_box, any_throw), st.randoms())
def test_any_order_gives_the_same_card(throws_by_box, random):
    entries = list(throws_by_box.items())
    in_order = card_filled_with(entries)
    shuffled = card_filled_with(random.sample(entries, len(entries)))
    assert in_order == shuffled
    assert in_order.total == shuffled.total


GROUPS = {
    "one_pair": [2],
    "two_pairs": [2, 2],
    "three_pairs": [2, 2, 2],
    "three_of_a_kind": [3],
    "four_of_a_kind": [4],
    "five_of_a_kind": [5],
    "two_triples": [3, 3],
    "full_house": [2, 3],
    "tower": [2, 4],
}
FACE_FIELDS = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def score_by_brute_force(rules_name, field, throw):
    """Score six dice without the program's help."""
    if field in FACE_FIELDS:
        face = FACE_FIELDS.index(field) + 1
        return face * throw.count(face)
    if field in GROUPS:
        picks = combinations(throw, sum(GROUPS[field]))
        fitting = [pick for pick in picks if sorted(Counter(pick).values()) == GROUPS[field]]
        return max(map(sum, fitting), default=0)
    faces = set(throw)
    full_straight = 21 if rules_name == "maxi" else 30
    yatzy = 100 if rules_name == "maxi" else 50
    return {
        "small_straight": 15 if faces >= {1, 2, 3, 4, 5} else 0,
        "large_straight": 20 if faces >= {2, 3, 4, 5, 6} else 0,
        "full_straight": full_straight if len(faces) == 6 else 0,
        "chance": sum(throw),
        "yatzy": yatzy if len(faces) == 1 else 0,
    }[field]


@pytest.mark.parametrize(("name", "field_count"), [("six-dice", 18), ("maxi", 20)])
def test_every_throw_of_six_dice_scores_as_brute_force_does(name, field_count):
    rules = load_rules(name)
    assert len(rules.fields) == field_count
    for throw in combinations_with_replacement(range(1, 7), 6):
        for field in rules.index:
            assert rules.score(field, throw) == score_by_brute_force(name, field, throw), (field, throw)


def house_rules_file(dice=5, fields='"ones", "two_pairs", "full_house", "yatzy"', more=""):
    text = f"""\
dice = {dice}
columns = 2
checkmark = 1
bonus = 10
bonus_threshold = 1
fields = [{fields}]
"""
    return write("house.toml", text + more)


@pytest.mark.parametrize("dice_count", [5, 6, 8])
@pytest.mark.parametrize(
    "same_face",
    [pytest.param("true", id="groups_may_share_a_face"), pytest.param("false", id="each_group_has_its_own_face")],
)
def test_the_possible_points_are_those_that_some_throw_scores(yatzy, dice_count, same_face):
    fields = '"ones", "two_pairs", "full_house", "yatzy", "chance", "small_straight", "one_pair", "odd"'
    more = f"""\
[field.odd]
groups = [3, 1, 1]
same_face = {same_face}
[field.two_pairs]
same_face = {same_face}
[field.full_house]
same_face = {same_face}
"""
    rules = load_rules(house_rules_file(dice_count, fields, more))
    throws = list(combinations_with_replacement(range(1, 7), dice_count))
    for field in rules.fields:
        assert rules.possible(field) == {0} | {rules.score(field.id, throw) for throw in throws}


def test_a_game_keeps_the_house_rules_that_it_began_with(yatzy):
    fields = '"ones", "two_pairs", "full_house", "yatzy", "low"'
    more = """\
[field.yatzy]
add_pips = true
[field.two_pairs]
same_face = true
[field.full_house]
same_face = true
[field.low]
names = { en = "Low run", da = "Lav række" }
short = ["lr"]
straight = [1, 2, 3]
points = 9
"""
    yatzy("new-game Anna --rules", house_rules_file(fields=fields, more=more))
    yatzy("play", stdin="y 66666\n2p 44441\nhus 55555\nlav række 12366\n1 11234")
    write("house.toml", "edited since")
    column = yatzy.json("board")["players"][0]["columns"][0]
    assert column["boxes"] == {"ones": 2, "two_pairs": 16, "full_house": 25, "yatzy": 80, "low": 9}
    assert column["total"] == 2 + 16 + 25 + 80 + 9 + 10  # The last 10 are the bonus.


@pytest.mark.parametrize("name", ["standard", "classic", "six-dice", "maxi"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_printed_rule_set_reads_back(yatzy, name, encoding):
    text = yatzy(f"rules {name} --toml").out
    assert load_rules(write("ours.toml", text.replace("\n", "\r\n"), encoding)) == load_rules(name)


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        pytest.param({"more": "bonsu = 3"}, "bonsu: is not a known key. Did you mean bonus?", id="a_misspelt_key"),
        pytest.param({"fields": '"ones", "tower"'}, "field.tower.groups: needs 6 dice", id="too_few_dice_for_a_field"),
        pytest.param(
            {"more": '[field.yatzy]\nshort = ["hus"]'},
            "field.yatzy: “hus” is also a name of full_house",
            id="one_name_for_two_fields",
        ),
        pytest.param(
            {"fields": '"yatzy"'}, "bonus_threshold: the bonus cannot be reached", id="a_bonus_without_groundplay"
        ),
        pytest.param({"fields": '"ones", "yatsy"'}, "Did you mean yatzy?", id="a_misspelt_field"),
        pytest.param({"dice": '"5"'}, "dice: must be a whole number", id="a_number_in_quotes"),
        pytest.param({"dice": 13}, "dice: must be from 1 to 12", id="too_many_dice"),
        pytest.param({"more": "name = Ours"}, "line 7", id="a_text_without_quotes"),
    ],
)
def test_a_mistake_in_a_rules_file_is_named(yatzy, mistake, said):
    assert said in yatzy.refused("new-game Anna --rules", house_rules_file(**mistake))


def test_the_numbers_of_dice_and_columns_can_be_chosen_within_limits(yatzy):
    game = yatzy.json("new-game Anna --dice 6 --columns 9")
    assert game["rules"] == "six-dice"
    assert len(game["players"][0]["columns"]) == 9
    assert "1 to 9" in yatzy.refused("new-game Anna --columns 10")
    assert "1 to 12" in yatzy.refused("new-game Anna --dice 13")
    assert "yatzy rules --toml" in yatzy.refused("new-game Anna --dice 7")
    yatzy("new-game Anna --dice 12 --rules", house_rules_file(dice=12))
    assert yatzy.json("score y 666666666666")["players"][0]["total"] == 50


def test_with_two_dice_points_and_dice_can_be_confused(yatzy):
    yatzy("new-game Anna --rules", house_rules_file(dice=2, fields='"ones", "chance"'))
    cause, as_dice, as_points = yatzy.refused("score chance 12").splitlines()
    assert "more than one way" in cause
    assert yatzy.json(f"score {as_dice}")["players"][0]["total"] == 1 + 2
    yatzy("undo")
    assert yatzy.json(f"score {as_points}")["players"][0]["total"] == 12
    yatzy("undo")


def test_rules_with_no_groundplay_show_no_balance(yatzy):
    rules = """\
dice = 5
columns = 1
bonus = 0
fields = ["chance"]"""
    yatzy("new-game Anna --rules", write("bare.toml", rules))
    assert "Balance" not in yatzy("score c 20").out


def test_only_maxi_saves_throws(yatzy):
    four_throws = "score c 123456/123456/123456/123456"
    yatzy("new-game Anna --dice 6")
    assert "at most three" in yatzy.refused(four_throws)
    yatzy("new-game Anna --rules maxi")
    assert yatzy.json(four_throws)["players"][0]["total"] == 21


@pytest.mark.parametrize("name", ["classic", "six-dice", "maxi"])
def test_every_rule_set_works_everywhere(yatzy, name):
    yatzy(f"new-game Anna Bo --rules {name} --league Friday")
    yatzy.play_out(players=2, rules=load_rules(name))
    total = yatzy.json("board")["players"][0]["total"]
    assert yatzy.rows("Friday")["Anna"]["total_sum"] == total
    assert yatzy.json("stats Anna")["best_total"] == total

    yatzy("stats Anna")
    yatzy("highscores")
    yatzy("board --pdf board.pdf")
    yatzy(f"sheet --rules {name}")
    yatzy("standings --pdf standings.pdf")

    yatzy(f"tournament new Cup Carl Dorte Erik --rules {name}")
    yatzy("tournament next Cup")
    assert yatzy.json("board --game 2")["rules"] == name


def test_rules_explains_each_field(yatzy):
    lines = yatzy("rules").out.splitlines()
    assert max(map(len, lines)) <= 80
    single_spaced = [" ".join(line.split()) for line in lines]
    assert "Full house Hus h 3+2 alike: their sum 66655 = 28" in single_spaced


def ways_to_fill(groups, same_face):
    """Return each set of dice that makes these groups, as its sum and its count of each face. The best is first."""
    faces = range(1, 7)
    choices = product(faces, repeat=len(groups)) if same_face else permutations(faces, len(groups))
    ways = set()
    for chosen_faces in choices:
        way = []
        for face, size in zip(chosen_faces, groups, strict=True):
            way += [face] * size
        ways.add(tuple(sorted(way)))
    return [(sum(way), Counter(way)) for way in sorted(ways, key=sum, reverse=True)]


@pytest.mark.parametrize(
    "same_face",
    [pytest.param(True, id="groups_may_share_a_face"), pytest.param(False, id="each_group_has_its_own_face")],
)
@pytest.mark.parametrize(
    "groups",
    [
        pytest.param((2,), id="a_pair"),
        pytest.param((3, 2), id="a_full_house"),
        pytest.param((2, 2, 1), id="two_pairs_and_a_single"),
        pytest.param((3, 2, 1, 1), id="a_full_house_and_two_singles"),
        pytest.param((2, 1, 1, 1, 1, 1), id="a_pair_and_five_singles"),
    ],
)
def test_many_groups_score_as_a_plain_search_does(groups, same_face):
    dice_count = 8
    pattern = Pattern(groups=groups, same_face=same_face)
    ways = ways_to_fill(groups, same_face)
    scores = {0}
    for throw in combinations_with_replacement(range(1, 7), dice_count):
        thrown = Counter(throw)
        best = next((points for points, needed in ways if needed <= thrown), 0)
        assert pattern.score(throw) == best
        scores.add(best)
    assert possible_points(pattern, dice_count) == scores
    assert pattern.score(pattern.best_throw(dice_count)) == max(scores)


def test_a_card_says_which_boxes_the_dice_may_go_in():
    card = Scorecard(load_rules().with_columns(2)).scored("sixes", 1, (6, 6, 1, 2, 3))
    choices = card.choices((6, 6, 6, 5, 5))
    assert len(choices) == 2 * 15 - 1  # One box is filled in the two columns of 15.
    assert [choice for choice in choices if choice.field == "sixes"] == [("sixes", 2, 18)]
    for field, column, points in choices:
        assert card.scored(field, column, (6, 6, 6, 5, 5)).points(field, column) == points
    with pytest.raises(YatzyError):
        card.choices((6, 6, 6))


def test_a_built_in_name_goes_before_a_file_of_that_name(yatzy):
    yatzy("rules maxi --toml -o american")
    assert yatzy.json("rules american")["dice"] == 5
    assert yatzy.json("rules ./american")["dice"] == 6
