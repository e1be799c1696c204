import csv
import itertools
from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest
from helpers import DATA, PERFECT, STANDARD, write
from hypothesis import given
from hypothesis import strategies as st

from yatzy_cli import Scorecard, YatzyError, load_rules
from yatzy_cli.core.rules.patterns import Pattern, possible_points


def dice(text):
    return tuple(map(int, text))


def test_every_five_dice_score():
    rows = list(csv.DictReader((DATA / "five-dice-scores.csv").read_text().splitlines()))
    scores = [(row["dice"], field, int(points)) for row in rows for field, points in row.items() if field != "dice"]
    assert len(scores) == 3780
    assert [score for score in scores if STANDARD.score(score[1], dice(score[0])) != score[2]] == []


@pytest.mark.parametrize(
    "example",
    [
        "fours 44412 12",
        "1p 66123 12",
        "2p 66441 20",
        "3k 55521 15",
        "4k 66662 24",
        "lo 12345 15",
        "hi 23456 20",
        "h 66655 28",
        "c 66666 30",
        "y 11111 50",
        "4e 33333 12",
        "2p 44441 0",
        "h 55555 0",
    ],
)
def test_examples(example):
    field, throw, points = example.split()
    assert STANDARD.score(field, dice(throw)) == int(points)


@pytest.mark.parametrize(("ones", "bonus", "status"), [(3, 50, "won"), (2, 0, "lost")])
def test_bonus_at_63_and_none_at_62(ones, bonus, status):
    card = Scorecard(STANDARD).scored("ones", 1, points=ones)
    for face in range(2, 7):
        assert card.columns[0].bonus_status == "open"
        card = card.scored(str(face), 1, points=3 * face)
    assert card.columns[0][1:] == (60 + ones, ones - 3, bonus, status, 60 + ones + bonus, 0)


def test_a_perfect_column():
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


boxes = st.tuples(st.sampled_from(list(STANDARD.index)), st.integers(1, 3))


@given(st.dictionaries(boxes, st.tuples(*[st.integers(1, 6)] * 5)), st.randoms())
def test_any_order_gives_the_same_card(entries, random):
    cards = []
    for order in (list(entries), random.sample(list(entries), len(entries))):
        card = Scorecard(STANDARD)
        for box in order:
            card = card.scored(*box, entries[box])
        cards.append((card, card.total))
    assert cards[0] == cards[1]


GROUPS = {"one_pair": [2], "two_pairs": [2, 2], "three_pairs": [2, 2, 2], "three_of_a_kind": [3], "four_of_a_kind": [4]}
GROUPS |= {"five_of_a_kind": [5], "two_triples": [3, 3], "full_house": [2, 3], "tower": [2, 4]}
FACE_FIELDS = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def brute_force(name, field, throw):
    if field in FACE_FIELDS:
        return sum(die for die in throw if die == FACE_FIELDS.index(field) + 1)
    if field in GROUPS:
        picks = combinations(throw, sum(GROUPS[field]))
        return max((sum(pick) for pick in picks if sorted(Counter(pick).values()) == GROUPS[field]), default=0)
    return {
        "small_straight": 15 * ({1, 2, 3, 4, 5} <= set(throw)),
        "large_straight": 20 * ({2, 3, 4, 5, 6} <= set(throw)),
        "full_straight": (21 if name == "maxi" else 30) * (len(set(throw)) == 6),
        "chance": sum(throw),
        "yatzy": (100 if name == "maxi" else 50) * (len(set(throw)) == 1),
    }[field]


@pytest.mark.parametrize(("name", "fields"), [("six-dice", 18), ("maxi", 20)])
def test_every_six_dice_throw(name, fields):
    rules = load_rules(name)
    assert len(rules.fields) == fields
    for throw in combinations_with_replacement(range(1, 7), 6):
        assert [rules.score(f, throw) for f in rules.index] == [brute_force(name, f, throw) for f in rules.index]


def house(dice=5, fields='"ones", "two_pairs", "full_house", "yatzy"', more=""):
    head = f"dice = {dice}\ncolumns = 2\ncheckmark = 1\nbonus = 10\nbonus_threshold = 1\nfields = [{fields}]\n"
    return write("house.toml", head + more)


@pytest.mark.parametrize("count", [5, 6, 8])
@pytest.mark.parametrize("same_face", ["true", "false"])
def test_the_possible_points_are_those_that_some_throw_scores(yatzy, count, same_face):
    fields = '"ones", "two_pairs", "full_house", "yatzy", "chance", "small_straight", "one_pair", "odd"'
    more = f"[field.odd]\ngroups = [3, 1, 1]\nsame_face = {same_face}\n"
    more += "".join(f"[field.{field}]\nsame_face = {same_face}\n" for field in ("two_pairs", "full_house"))
    rules = load_rules(house(count, fields, more))
    throws = list(combinations_with_replacement(range(1, 7), count))
    for field in rules.fields:
        assert rules.possible(field) == {0} | {rules.score(field.id, throw) for throw in throws}


def test_what_houses_differ_on(yatzy):
    more = "[field.yatzy]\nadd_pips = true\n[field.two_pairs]\nsame_face = true\n[field.full_house]\nsame_face = true\n"
    more += (
        '[field.low]\nnames = { en = "Low run", da = "Lav række" }\nshort = ["lr"]\nstraight = [1, 2, 3]\npoints = 9\n'
    )
    yatzy("new-game Anna --rules", house(fields='"ones", "two_pairs", "full_house", "yatzy", "low"', more=more))
    yatzy("play", stdin="y 66666\n2p 44441\nhus 55555\nlav række 12366\n1 11234")
    write("house.toml", "edited since")
    column = yatzy.json("board")["players"][0]["columns"][0]
    assert column["boxes"] == {"ones": 2, "two_pairs": 16, "full_house": 25, "yatzy": 80, "low": 9}
    assert column["total"] == 142


@pytest.mark.parametrize("name", ["standard", "classic", "six-dice", "maxi"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_printed_rule_set_reads_back(yatzy, name, encoding):
    text = yatzy(f"rules {name} --toml").out
    assert load_rules(write("ours.toml", text.replace("\n", "\r\n"), encoding)) == load_rules(name)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"more": "bonsu = 3"}, "bonsu: is not a known key. Did you mean bonus?"),
        ({"fields": '"ones", "tower"'}, "field.tower.groups: needs 6 dice"),
        ({"more": '[field.yatzy]\nshort = ["hus"]'}, "field.yatzy: “hus” is also a name of full_house"),
        ({"fields": '"yatzy"'}, "bonus_threshold: the bonus cannot be reached"),
        ({"fields": '"ones", "yatsy"'}, "Did you mean yatzy?"),
        ({"dice": '"5"'}, "dice: must be a whole number"),
        ({"dice": 13}, "dice: must be from 1 to 12"),
        ({"more": "name = Ours"}, "line 7"),
    ],
)
def test_a_mistake_in_a_rules_file_is_named(yatzy, options, named):
    assert named in yatzy.refused("new-game Anna --rules", house(**options))


def test_dice_and_columns(yatzy):
    game = yatzy.json("new-game Anna --dice 6 --columns 9")
    assert game["rules"] == "six-dice"
    assert len(game["players"][0]["columns"]) == 9
    assert "1 to 9" in yatzy.refused("new-game Anna --columns 10")
    assert "1 to 12" in yatzy.refused("new-game Anna --dice 13")
    assert "yatzy rules --toml" in yatzy.refused("new-game Anna --dice 7")
    yatzy("new-game Anna --dice 12 --rules", house(12))
    assert yatzy.json("score y 666666666666")["players"][0]["total"] == 50


def test_with_two_dice_points_and_dice_can_be_confused(yatzy):
    yatzy("new-game Anna --rules", house(2, '"ones", "chance"'))
    cause, *readings = yatzy.refused("score chance 12").splitlines()
    assert "more than one way" in cause
    for reading, total in zip(readings, (3, 12), strict=True):
        assert yatzy.json(f"score {reading}")["players"][0]["total"] == total
        yatzy("undo")


def test_rules_with_no_groundplay(yatzy):
    yatzy("new-game Anna --rules", write("bare.toml", 'dice = 5\ncolumns = 1\nbonus = 0\nfields = ["chance"]'))
    assert "Balance" not in yatzy("score c 20").out


def test_only_maxi_saves_throws(yatzy):
    turn = "score c " + "/".join(["123456"] * 4)
    yatzy("new-game Anna --dice 6")
    assert "at most three" in yatzy.refused(turn)
    yatzy("new-game Anna --rules maxi")
    assert yatzy.json(turn)["players"][0]["total"] == 21


@pytest.mark.parametrize("name", ["classic", "six-dice", "maxi"])
def test_every_rule_set_works_everywhere(yatzy, name):
    yatzy(f"new-game Anna Bo --rules {name} --league L")
    yatzy.play_out(2, rules=load_rules(name))
    total = yatzy.json("board")["players"][0]["total"]
    assert yatzy.rows("L")["Anna"]["total_sum"] == yatzy.json("stats Anna")["best_total"] == total
    for line in ["stats Anna", "highscores", "board --pdf b.pdf", f"sheet --rules {name}", "standings --pdf s.pdf"]:
        yatzy(line)
    yatzy(f"tournament new Cup A B C --rules {name}")
    yatzy("tournament next Cup")
    assert yatzy.json("board --game 2")["rules"] == name


def test_rules_explains_each_field(yatzy):
    lines = yatzy("rules").out.splitlines()
    assert max(map(len, lines)) <= 80
    assert any(
        line.split() == ["Full", "house", "Hus", "h", "3+2", "alike:", "their", "sum", "66655", "=", "28"]
        for line in lines
    )


@pytest.mark.parametrize("same_face", [True, False])
@pytest.mark.parametrize("groups", [(2,), (3, 2), (2, 2, 1), (3, 2, 1, 1), (2, 1, 1, 1, 1, 1)])
def test_many_groups_score_as_a_plain_search_does(groups, same_face):
    pattern = Pattern(groups=groups, same_face=same_face)
    scores = {0}
    choices = (
        itertools.product(range(1, 7), repeat=len(groups))
        if same_face
        else itertools.permutations(range(1, 7), len(groups))
    )
    fits = sorted(
        {tuple(sorted(f for f, size in zip(faces, groups, strict=True) for _ in range(size))) for faces in choices},
        key=sum,
    )
    needs = [(sum(fit), Counter(fit)) for fit in reversed(fits)]
    for throw in combinations_with_replacement(range(1, 7), 8):
        thrown = Counter(throw)
        scores.add(best := next((pips for pips, needed in needs if needed <= thrown), 0))
        assert pattern.score(throw) == best
    assert possible_points(pattern, 8) == scores
    assert pattern.score(pattern.best_throw(8)) == max(scores)


def test_a_card_says_which_boxes_the_dice_may_go_in():
    card = Scorecard(load_rules().with_columns(2)).scored("sixes", 1, (6, 6, 1, 2, 3))
    choices = card.choices((6, 6, 6, 5, 5))
    assert len(choices) == 29
    assert [choice for choice in choices if choice.field == "sixes"] == [("sixes", 2, 18)]
    for field, column, points in choices:
        assert card.scored(field, column, (6, 6, 6, 5, 5)).points(field, column) == points
    with pytest.raises(YatzyError):
        card.choices((6, 6, 6))


def test_a_built_in_name_goes_before_a_file_of_that_name(yatzy):
    yatzy("rules maxi --toml -o american")
    assert yatzy.json("rules american")["dice"] == 5
    assert yatzy.json("rules ./american")["dice"] == 6
