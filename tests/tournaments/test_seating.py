from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yatzy_cli.core.seating.plans import count_repeats, plan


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
        "32/4/10",
        "21/4/5",
        "29/4/7",
        "46/4/7",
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
    is_fair = True
    for tables in schedule:
        sizes = list(map(len, tables))
        assert sorted(player for table in tables for player in table) == list(range(players))
        assert len(tables) == -(-players // size)
        assert max(sizes) - min(sizes) <= 1
        shorts.update(player for table in tables if len(table) < max(sizes) for player in table)
        is_fair = is_fair and max(shorts.values()) - min(shorts.values()) <= 1
    assert is_fair or not count_repeats(schedule), "short tables give way only to a schedule with no repeats"
    starts = Counter(table[0] for tables in schedule for table in tables)
    assert max(starts.values()) - min(starts[player] for player in range(players)) <= 1
    assert count_repeats(schedule) == counted_repeats(schedule)


@pytest.mark.parametrize(("fewest", "rounds"), [(20, 5), (28, 7)])
def test_every_field_up_to_120_is_without_repeats_even_if_the_search_finds_nothing(monkeypatch, fewest, rounds):
    monkeypatch.setattr("yatzy_cli.core.seating.swaps._WORK", 0)
    monkeypatch.setattr("yatzy_cli.core.seating.plans._RELABELLINGS", 0)
    for players in range(fewest, 121):
        schedule = plan(players, 4, rounds, [], [], str(players))
        assert counted_repeats(schedule) == 0, players
        assert {len(table) for tables in schedule for table in tables} <= {3, 4}
        assert [sorted(player for table in tables for player in table) for tables in schedule] == [
            [*range(players)]
        ] * rounds
