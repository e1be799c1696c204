"""The laws of combining, tried on the plan itself. The stores are moments in the lives of three laptops."""

import os
import random
from itertools import combinations

import pytest
from laptops import Laptop, make_repeatable

from yatzy_cli.club.exchange.applying import snapshot_of
from yatzy_cli.core.combining.plan import GameCopy, Plan, Source
from yatzy_cli.core.combining.settling import settle
from yatzy_cli.core.combining.summing_up import receipt_of
from yatzy_cli.core.combining.taking_in import take_in
from yatzy_cli.core.combining.unimporting import unimport
from yatzy_cli.core.game.copies import given_up_in
from yatzy_cli.core.game.state import GameState
from yatzy_cli.store.transaction import open_store

CASES = 40  # for each law, in each world


def moment(laptop):
    with open_store(laptop.yatzy.store) as store:
        snapshot = snapshot_of(store)
        snapshot.games = {uid: GameCopy.of(game.read()) for uid, game in snapshot.games.items()}
    return snapshot


@pytest.fixture(scope="module", params=range(int(os.environ.get("YATZY_SEEDS", "2"))))
def lives(request, tmp_path_factory):
    """For each laptop, what it held at one moment after another. They start as copies of one club."""
    dice = random.Random(request.param)
    folder = tmp_path_factory.mktemp("laptops")
    laptops = [Laptop(folder / name, dice, {}) for name in "abc"]
    found = [[], [], []]
    with pytest.MonkeyPatch.context() as patch:
        make_repeatable(patch, request.param)
        laptops[0].found_a_club()
        for laptop in laptops[1:]:
            laptop.take_in(laptops[0].export())
        for _moment in range(15):
            for laptop, life in zip(laptops, found, strict=True):
                for _step in range(4):
                    laptop.act()
                if dice.random() < 0.4:
                    laptop.yatzy("import --take-theirs", dice.choice(laptops).export())
                life.append(moment(laptop))
        yield found


def planned(ours, *sources, take_theirs=False):
    plan = Plan(ours)
    for source in sources:
        take_in(plan, Source("other", source, (), []), take_theirs=take_theirs)
    settle(plan)
    return plan


def shown(store):
    """All that a store holds, but for its own numbers and the rounds that are only planned."""
    club = store.club
    games = {}
    for uid, copy in store.games.items():
        game = copy.read()
        seats = [club.identify(seat).name for seat in game.seats]
        league = game.league and club.own_id(game.league.id)
        table = game.table and game.table._replace(tournament=game.table.tournament.id)
        if not game.unimported:
            games[uid] = (
                seats,
                game.entries,
                game.date,
                league,
                game.deleted,
                game.confirmed,
                game.note,
                game.drawn,
                table,
            )
    histories = {key: each.history for key, each in store.tournaments.items() if not each.unimported}
    values = {
        (name, key): value
        for name, history in {"club": club.history, **histories}.items()
        for key, value in history.under(club.history.aliases).values.items()
        if key.kind not in ("plan", "same")
    }
    return games | values


def differences(*stores):
    one, other = map(shown, stores)
    return {key: (one.get(key), other.get(key)) for key in one | other if one.get(key) != other.get(key)}


def have_traded_copies(one, other):
    """Tell whether each has given up its own copy of a game for the other's. Then both are told to choose again."""
    plans = planned(one, other), planned(other, one)
    return all(any(conflict.code == "gave_way" for conflict in plan.conflicts) for plan in plans)


def cases(lives, count):
    dice = random.Random(count)
    for _case in range(CASES):
        at = dice.randrange(2, len(lives[0]))
        yield [life[at - dice.randrange(3)] for life in dice.sample(lives, count)]


def test_it_makes_no_difference_which_store_is_ours(lives):
    whole = 0
    for one, other in cases(lives, 2):
        here = planned(one, other)
        there = planned(other, one)
        assert bool(here.refused) == bool(there.refused)
        if not (here.refused or have_traded_copies(one, other)):
            assert differences(here.after, there.after) == {}
            whole += 1
    assert whole > CASES / 5


def test_nor_does_the_order_of_three(lives):
    whole = 0
    for a, b, c in cases(lives, 3):
        plans = [planned(a, b, c), planned(a, c, b), planned(c, b, a)]
        is_undecided = any(have_traded_copies(*pair) for pair in combinations((a, b, c), 2))
        if not (is_undecided or any(plan.refused for plan in plans)):
            assert [differences(plans[0].after, plan.after) for plan in plans[1:]] == [{}, {}]
            whole += 1
    assert whole > CASES / 10


@pytest.mark.parametrize("take_theirs", [False, True])
def test_nor_taking_a_source_twice(lives, take_theirs):
    for ours, theirs in cases(lives, 2):
        once = planned(ours, theirs, take_theirs=take_theirs).after
        assert receipt_of(planned(once, theirs, take_theirs=take_theirs), 1) is None


def test_nor_an_old_backup(lives):
    for life in lives:
        for backup, now in combinations(life, 2):
            plan = planned(now, backup)
            assert (receipt_of(plan, 1), plan.refused) == (None, [])


def boards(game):
    """Each player's boxes and total, at every moment of the game."""
    states = (GameState(game.up_to(count)) for count in range(len(game.entries), -1, -1))
    return (sorted(player.total for player in state.players) for state in states)


def with_its_other_copies(game):
    """A copy whose own store has undone its scores since is kept in the game's history."""
    others = (each for each in given_up_in(game.history) if not each.kept_as)
    return [game, *(game._replace(seats=each.seats, entries=each.entries) for each in others)]


@pytest.mark.parametrize("take_theirs", [False, True])
def test_no_score_is_lost(lives, take_theirs):
    """It is in that game, or in a deleted one that was set apart from it, or its item was refused."""
    for ours, theirs in cases(lives, 2):
        plan = planned(ours, theirs, take_theirs=take_theirs)
        set_apart = [game.read() for game in plan.after.games.values() if game.summary.deleted]
        for store in (ours, theirs):
            for uid, copy in store.games.items():
                kept = plan.after.games.get(uid)
                wanted = next(boards(copy.read()))
                own = ours.games.get(uid)
                if (
                    store is theirs
                    and plan.refused
                    and (not kept or (own and own.read().entries == kept.read().entries))
                ):
                    continue
                assert any(wanted in boards(game) for game in (*with_its_other_copies(kept.read()), *set_apart))


def test_a_plan_leaves_its_stores_as_they_were_and_unimport_inverts_it(lives):
    for ours, theirs in cases(lives, 2):
        before = shown(ours), shown(theirs)
        plan = planned(ours, theirs, take_theirs=True)
        assert (shown(ours), shown(theirs)) == before
        if receipt := receipt_of(plan, 1):
            back = Plan(plan.after)
            assert unimport(back, receipt) == []
            settle(back)
            assert differences(back.after, ours) == {}
            assert back.after.club.history.aliases == ours.club.history.aliases


def test_two_people_whom_a_store_knows_apart_stay_apart(lives):
    """Only a merge, which somebody has asked for, makes them one."""
    for stores in cases(lives, 3):
        club = planned(*stores, take_theirs=True).after.club
        for store in stores:
            people = [player for player in store.club.players.values() if not player.merged_into]
            assert len({club.own_id(player.id) for player in people}) == len(people)
