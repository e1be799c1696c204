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
    ("name", "changes", "mean"),
    [
        pytest.param("american", {}, 254.5877, id="american"),
        pytest.param("classic", {"order": "fixed"}, 122.5585, id="classic_in_a_fixed_order"),
    ],
)
def test_the_mean_of_perfect_play(name, changes, mean):
    rules = parse_rules(rules_document(load_rules(name)) | changes)
    assert Adviser(rules).expected_total(Scorecard(rules)) == pytest.approx(mean, abs=0.001)


def test_an_extra_yatzy_is_advised_as_the_card_allows(yatzy):
    yatzy("new-game Anna Bo --rules american")
    yatzy("score Anna yatzy 11111")
    yatzy("score Bo chance 12346")
    yatzy("score Anna sixes 66612")
    yatzy("score Bo ones 11234")
    # An extra Yatzy must go in its own number's box while that is empty. Otherwise it is a joker.
    options = yatzy.json("hint 22222 --throws-left 0")["options"]
    assert [option["field"] for option in options] == ["twos"]
    assert "Write 40 in Large straight" in yatzy("hint 66666").out
    assert "no chances of winning" in yatzy.refused("hint 66666 --aim win")
    assert "Forecast" in yatzy("board --forecast").out

    best = yatzy.json("hint 66666 --throws-left 0")["options"][0]
    yatzy("score large_straight 66666")
    american = load_rules("american")
    card = Scorecard(american)
    # The library takes the short names for Yatzy, Sixes and Large straight too.
    card = card.scored("y", dice=(1, 1, 1, 1, 1))
    card = card.scored("6", dice=(6, 6, 6, 1, 2))
    card = card.scored("hi", dice=(6, 6, 6, 6, 6))
    assert Adviser(american).expected_total(card) == pytest.approx(best["expected"], abs=0.001)
    extra_yatzy_bonus = 100
    assert yatzy.json("review")["players"][0]["total"] == 50 + 18 + 40 + extra_yatzy_bonus


def test_a_fixed_order_is_advised_for_the_box_that_is_due(yatzy):
    yatzy("new-game Anna --rules forced")
    assert yatzy.json("hint 11666")["options"][0]["keep"] == [1, 1]
    assert "Keep 1 1.\n" in yatzy("hint 11666").out, "the one box is certain, so there is no hope to name"


def test_the_shipped_table_is_what_the_solver_finds():
    key = cache.key_of("tables", STANDARD, any_columns=True)
    file = cache.shipped_file(key)
    (shipped,) = cache.load(file, key)
    throws = Throws(5)
    solved = column.solve(STANDARD, throws, column.score_table(STANDARD, throws), no_progress)
    assert np.array_equal(column.unpack_values(column.pack_values(solved)), solved)
    assert np.allclose(column.unpack_values(shipped), solved, rtol=0, atol=1e-3)
    assert file.stat().st_size < 5_000_000
