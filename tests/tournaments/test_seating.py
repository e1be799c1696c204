"""Seating plans. A plan is a list of rounds, a round is a list of tables, and a table is a list of players' numbers."""

import math
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yatzy_cli.core.seating.plans import count_repeats, plan


def fresh_plan(players, size, rounds, seed):
    return plan(players, size, rounds, history=[], earlier_plan=[], seed=str(seed))


def recounted_repeats(schedule):
    """Count the meetings of players who have met before, without the program's help."""
    meetings = Counter()
    for tables in schedule:
        for table in tables:
            meetings.update(combinations(sorted(table), 2))
    return sum(count - 1 for count in meetings.values())


def everyone_at(tables):
    return sorted(player for table in tables for player in table)


def field(players, *, table_size, rounds):
    return pytest.param(
        players, table_size, rounds, id=f"{players}_players_at_tables_of_{table_size}_for_{rounds}_rounds"
    )


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [
        field(15, table_size=3, rounds=7),
        field(16, table_size=4, rounds=5),
        field(18, table_size=4, rounds=4),
        field(20, table_size=4, rounds=5),
        field(21, table_size=4, rounds=5),
        field(23, table_size=4, rounds=6),
        field(24, table_size=4, rounds=6),
        field(24, table_size=4, rounds=7),
        field(28, table_size=4, rounds=6),
        field(28, table_size=4, rounds=9),
        field(29, table_size=4, rounds=7),
        field(32, table_size=4, rounds=7),
        field(32, table_size=4, rounds=9),
        field(32, table_size=4, rounds=10),
        field(37, table_size=4, rounds=6),
        field(40, table_size=4, rounds=6),
        field(40, table_size=4, rounds=13),
        field(46, table_size=4, rounds=7),
        field(90, table_size=4, rounds=6),
        field(100, table_size=4, rounds=6),
        field(500, table_size=4, rounds=6),
    ],
)
def test_nobody_meets_the_same_opponent_twice(players, size, rounds):
    for seed in range(3):
        assert recounted_repeats(fresh_plan(players, size, rounds, seed)) == 0, seed


@given(players=st.integers(4, 60), size=st.integers(3, 6), rounds=st.integers(1, 7), seed=st.integers())
def test_every_plan_is_fair(players, size, rounds, seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("yatzy_cli.core.seating.swaps._WORK", 60_000)  # A short search keeps the test quick.
        schedule = fresh_plan(players, size, rounds, seed)
    assert len(schedule) == rounds
    assert count_repeats(schedule) == recounted_repeats(schedule)

    short_tables = Counter(dict.fromkeys(range(players), 0))
    first_throws = Counter(dict.fromkeys(range(players), 0))
    for tables in schedule:
        sizes = [len(table) for table in tables]
        assert everyone_at(tables) == list(range(players))
        assert len(tables) == math.ceil(players / size)
        assert max(sizes) - min(sizes) <= 1
        for table in tables:
            first_throws[table[0]] += 1
            if len(table) < max(sizes):
                short_tables.update(table)
        is_fair_so_far = max(short_tables.values()) - min(short_tables.values()) <= 1
        assert is_fair_so_far or not count_repeats(schedule), "short tables give way only to a schedule with no repeats"
    assert max(first_throws.values()) - min(first_throws.values()) <= 1


@pytest.mark.parametrize(
    ("fewest", "rounds"),
    [pytest.param(20, 5, id="five_rounds_from_20_players"), pytest.param(28, 7, id="seven_rounds_from_28_players")],
)
def test_every_field_up_to_120_is_without_repeats_even_if_the_search_finds_nothing(monkeypatch, fewest, rounds):
    monkeypatch.setattr("yatzy_cli.core.seating.swaps._WORK", 0)
    monkeypatch.setattr("yatzy_cli.core.seating.plans._RELABELLINGS", 0)
    for players in range(fewest, 121):
        schedule = fresh_plan(players, size=4, rounds=rounds, seed=players)
        assert recounted_repeats(schedule) == 0, players
        assert len(schedule) == rounds
        for tables in schedule:
            assert {len(table) for table in tables} <= {3, 4}
            assert everyone_at(tables) == list(range(players))
