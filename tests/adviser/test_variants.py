"""Advice under other houses' rules, and the table that is shipped."""

import numpy as np
import pytest
from helpers import STANDARD

from yatzy_cli import Scorecard, load_rules
from yatzy_cli.adviser import Adviser, cache, column
from yatzy_cli.adviser.throws import Throws
from yatzy_cli.base.progress import no_progress
from yatzy_cli.core.rules.rulebook import parse_rules, rules_document


@pytest.mark.parametrize(
    ("name", "changes", "mean"), [("american", {}, 254.5877), ("classic", {"order": "fixed"}, 122.5585)]
)
def test_the_mean_of_perfect_play(name, changes, mean):
    rules = parse_rules(rules_document(load_rules(name)) | changes)
    assert Adviser(rules).expected_total(Scorecard(rules)) == pytest.approx(mean, abs=0.001)


def test_an_extra_yatzy_is_advised_as_the_card_allows(yatzy):
    yatzy("new-game Anna Bo --rules american")
    for turn in ("y 11111", "c 12346", "6 66612", "1 11234"):
        yatzy(f"score {turn}")
    assert [option["field"] for option in yatzy.json("hint 22222 --throws-left 0")["options"]] == ["twos"]
    assert "Write 40 in Large straight" in yatzy("hint 66666").out
    assert "no chances of winning" in yatzy.refused("hint 66666 --aim win")
    assert "Forecast" in yatzy("board --forecast").out
    best = yatzy.json("hint 66666 --throws-left 0")["options"][0]
    yatzy("score hi 66666")
    card = Scorecard(rules := load_rules("american"))
    for field, dice in (("y", "11111"), ("6", "66612"), ("hi", "66666")):
        card = card.scored(field, dice=tuple(map(int, dice)))
    assert Adviser(rules).expected_total(card) == pytest.approx(best["expected"], abs=0.001)
    assert yatzy.json("review")["players"][0]["total"] == 208


def test_a_fixed_order_is_advised_for_the_box_that_is_due(yatzy):
    yatzy("new-game Anna --rules forced")
    assert yatzy.json("hint 11666")["options"][0]["keep"] == [1, 1]
    assert "Keep 1 1.\n" in yatzy("hint 11666").out, "the one box is certain, so there is no hope to name"


def test_the_shipped_table_is_the_solvers():
    file = cache.shipped_file(cache.key_of("tables", STANDARD, any_columns=True))
    throws = Throws(5)
    (planes,) = cache.load(file, cache.key_of("tables", STANDARD, any_columns=True))
    solved = column.solve(STANDARD, throws, column.score_table(STANDARD, throws), no_progress)
    assert np.array_equal(column.unpack_values(column.pack_values(solved)), solved)
    assert np.allclose(column.unpack_values(planes), solved, rtol=0, atol=1e-3)
    assert file.stat().st_size < 5_000_000
