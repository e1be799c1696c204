from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yatzy_cli.core.seating.plans import plan, repeats


def counted_repeats(schedule):
    meetings = Counter(pair for tables in schedule for table in tables for pair in combinations(sorted(table), 2))
    return sum(meetings.values()) - len(meetings)


@pytest.mark.parametrize(
    "case",
    [
        "15/3/7",
        "16/4/5",
        "20/4/5",
        "24/4/6",
        "28/4/6",
        "32/4/7",
        "40/4/6",
        "100/4/6",
        "500/4/6",
        "18/4/4",
        "23/4/6",
        "37/4/6",
        "90/4/6",
        "24/4/7",
        "28/4/9",
        "32/4/9",
        "40/4/13",
    ],
)
def test_no_repeated_opponents(case):
    players, size, rounds = map(int, case.split("/"))
    assert [counted_repeats(plan(players, size, rounds, [], [], str(seed))) for seed in range(3)] == [0, 0, 0]


@given(st.integers(4, 60), st.integers(3, 6), st.integers(1, 7), st.integers())
def test_every_plan_is_fair(players, size, rounds, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("yatzy_cli.core.seating.swaps._WORK", 60_000)
        schedule = plan(players, size, rounds, [], [], str(seed))
    shorts = Counter(dict.fromkeys(range(players), 0))
    assert len(schedule) == rounds
    for tables in schedule:
        sizes = list(map(len, tables))
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert len(tables) == -(-players // size)
        assert max(sizes) - min(sizes) <= 1
        shorts.update(player for table in tables if len(table) < max(sizes) for player in table)
        assert max(shorts.values()) - min(shorts.values()) <= 1
    starts = Counter(table[0] for tables in schedule for table in tables)
    assert max(starts.values()) - min(starts[player] for player in range(players)) <= 1
    assert repeats(schedule) == counted_repeats(schedule)
