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

CASES = 40  # Each law is tried this many times for each seed.


def moment(laptop):
    """Return all that a laptop's store holds now, read into memory."""
    with open_store(laptop.yatzy.store) as store:
        snapshot = snapshot_of(store)
        snapshot.games = {uid: GameCopy.of(game.read()) for uid, game in snapshot.games.items()}
    return snapshot


@pytest.fixture(scope="module", params=range(int(os.environ.get("YATZY_SEEDS", "2"))))
def lives(request, tmp_path_factory):
    """Holds what each laptop had at one moment after another. They start as copies of one club."""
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
    """Return the plan for importing the sources into our store, one after another."""
    plan = Plan(ours)
    for source in sources:
        take_in(plan, Source("other", source, (), []), take_theirs=take_theirs)
    settle(plan)
    return plan


def game_as_shown(game, club):
    return {
        "seats": [club.identify(seat).name for seat in game.seats],
        "entries": game.entries,
        "date": game.date,
        "league": game.league and club.own_id(game.league.id),
        "deleted": game.deleted,
        "confirmed": game.confirmed,
        "note": game.note,
        "drawn": game.drawn,
        "table": game.table and game.table._replace(tournament=game.table.tournament.id),
    }


def shown(store):
    """Return all that a store holds, but for its own numbers and the rounds that are only planned."""
    found = {}
    for uid, copy in store.games.items():
        game = copy.read()
        if not game.unimported:
            found[uid] = game_as_shown(game, store.club)
    histories = {"club": store.club.history}
    for uid, tournament in store.tournaments.items():
        if not tournament.unimported:
            histories[uid] = tournament.history
    for owner, history in histories.items():
        for key, value in history.with_aliases(store.club.history.aliases).values.items():
            if key.kind not in ("plan", "same"):
                found[owner, key] = value
    return found


def differences(one_store, other_store):
    one = shown(one_store)
    other = shown(other_store)
    return {key: (one.get(key), other.get(key)) for key in one | other if one.get(key) != other.get(key)}


def gives_way(plan):
    return any(conflict.code == "gave_way" for conflict in plan.conflicts)


def have_traded_copies(one, other):
    """Tell whether each has given up its own copy of a game for the other's. Then both are told to choose again."""
    here = planned(one, other)
    there = planned(other, one)
    return gives_way(here) and gives_way(there)


def changes_nothing(plan):
    """An import that changes nothing leaves no receipt."""
    return receipt_of(plan, 1) is None


def cases(lives, count):
    """Yield the stores of that many different laptops, at most two moments apart."""
    dice = random.Random(count)
    for _case in range(CASES):
        latest = dice.randrange(2, len(lives[0]))
        yield [life[latest - dice.randrange(3)] for life in dice.sample(lives, count)]


def test_it_makes_no_difference_which_store_is_ours(lives):
    compared = 0
    for one, other in cases(lives, 2):
        here = planned(one, other)
        there = planned(other, one)
        assert bool(here.refused) == bool(there.refused)
        if not (here.refused or have_traded_copies(one, other)):
            assert differences(here.after, there.after) == {}
            compared += 1
    assert compared > CASES / 5


def test_the_order_of_three_stores_makes_no_difference(lives):
    compared = 0
    for first, second, third in cases(lives, 3):
        in_order = planned(first, second, third)
        sources_swapped = planned(first, third, second)
        backwards = planned(third, second, first)
        is_refused = in_order.refused or sources_swapped.refused or backwards.refused
        is_undecided = any(have_traded_copies(*pair) for pair in combinations((first, second, third), 2))
        if not (is_undecided or is_refused):
            assert differences(in_order.after, sources_swapped.after) == {}
            assert differences(in_order.after, backwards.after) == {}
            compared += 1
    assert compared > CASES / 10


@pytest.mark.parametrize("take_theirs", [False, True], ids=["plain_import", "take_theirs"])
def test_taking_a_source_a_second_time_changes_nothing(lives, take_theirs):
    for ours, theirs in cases(lives, 2):
        once = planned(ours, theirs, take_theirs=take_theirs).after
        assert changes_nothing(planned(once, theirs, take_theirs=take_theirs))


def test_a_laptops_old_backup_changes_nothing(lives):
    for life in lives:
        for backup, now in combinations(life, 2):
            plan = planned(now, backup)
            assert changes_nothing(plan)
            assert plan.refused == []


def totals_in(game):
    return sorted(player.total for player in GameState(game).players)


def has_ever_had(game, totals):
    """Tell whether the players had these totals at any moment of the game, looking from its end."""
    counts = range(len(game.entries), -1, -1)
    return any(totals_in(game.up_to(count)) == totals for count in counts)


def with_its_other_copies(game):
    """A copy whose own store has undone its scores since is kept in the game's history."""
    given_up = [copy for copy in given_up_in(game.history) if not copy.kept_as]
    others = [game._replace(seats=copy.seats, entries=copy.entries) for copy in given_up]
    return [game, *others]


def was_left_out(uid, ours, plan):
    """Tell whether the plan lacks the source's game, or still has our own entries for it."""
    kept = plan.after.games.get(uid)
    own = ours.games.get(uid)
    if not kept:
        return True
    return bool(own) and own.read().entries == kept.read().entries


@pytest.mark.parametrize("take_theirs", [False, True], ids=["plain_import", "take_theirs"])
def test_no_score_is_lost(lives, take_theirs):
    """It is in that game, or in a deleted one that was set apart from it, or its item was refused."""
    for ours, theirs in cases(lives, 2):
        plan = planned(ours, theirs, take_theirs=take_theirs)
        set_apart = [game.read() for game in plan.after.games.values() if game.summary.deleted]
        for store in (ours, theirs):
            for uid, copy in store.games.items():
                if store is theirs and plan.refused and was_left_out(uid, ours, plan):
                    continue
                totals = totals_in(copy.read())
                places = with_its_other_copies(plan.after.games[uid].read()) + set_apart
                assert any(has_ever_had(game, totals) for game in places)


def test_a_plan_leaves_its_stores_as_they_were_and_unimport_inverts_it(lives):
    for ours, theirs in cases(lives, 2):
        ours_before = shown(ours)
        theirs_before = shown(theirs)
        plan = planned(ours, theirs, take_theirs=True)
        assert shown(ours) == ours_before
        assert shown(theirs) == theirs_before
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
