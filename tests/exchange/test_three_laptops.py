"""Random commands on three stores, with exports going every way. YATZY_SEEDS=100 makes a long run."""

import os
import random
import shutil
from itertools import combinations

from helpers import DATA, reports
from laptops import Laptop, make_repeatable

SEEDS = int(os.environ.get("YATZY_SEEDS", "3"))


def exchange(one, other):
    """Each takes in what the other had. What is refused is settled in the way that the refusal names."""
    from_one = one.export()
    from_other = other.export()
    imports = [one.take_in(from_other), other.take_in(from_one)]
    if any(needs_a_choice(imported) for imported in imports):
        one.take_in(other.export(), "--take-theirs")
        other.take_in(one.export(), flags="")


def needs_a_choice(imported):
    """Two laptops that have each taken the other's copy of a game are told so, and must choose again."""
    codes = [conflict["code"] for conflict in imported["conflicts"]]
    return "gave_way" in codes or imported["invalid"] > 0


def exchange_until_all_agree(laptops):
    """The second time round carries what the first settled, or brought back after an unimport."""
    for _time_round in range(2):
        for one, other in combinations(laptops, 2):
            exchange(one, other)
    first, second, third = (reports(laptop.yatzy) for laptop in laptops)
    assert second == first
    assert third == first
    for laptop in laptops:
        laptop.has_unimported = False


def take_a_random_step(laptops, dice):
    one, other = dice.sample(laptops, 2)
    luck = dice.random()
    if luck < 0.06:
        one.export()
    elif luck < 0.13 and other.exports:
        file = dice.choice(other.exports)
        flag = dice.choice(["--skip-invalid", "--skip-invalid", "--skip-invalid", "--take-theirs"])
        one.take_in(file, flag)
    elif luck < 0.14:
        one.unimport()
    elif luck < 0.15:
        one.lose_and_restore_a_file()
    else:
        one.act()


def assert_that_changes_on_one_laptop_arrive(one, other):
    for _step in range(10):
        one.act()
    alone = reports(one.yatzy)
    assert other.take_in(one.export(), flags="")["conflicts"] == []
    assert reports(other.yatzy) == alone, "what one store alone changed did not arrive"


def play_two_evenings(folder, seed):
    """Return whether each kind of action that was tried ever changed a store. Every third seed starts in format 1."""
    dice = random.Random(seed)
    has_worked = {}
    laptops = [Laptop(folder / name, dice, has_worked) for name in "abc"]
    if seed % 3 == 0:
        for laptop in laptops:
            shutil.copytree(DATA / "format-1" / "store", laptop.yatzy.store)
            laptop.own_exports.append(DATA / "format-1" / "export.json")
    else:
        laptops[0].found_a_club()
        exchange_until_all_agree(laptops)
    for _evening in range(2):
        for _step in range(150):
            take_a_random_step(laptops, dice)
        dice.choice(laptops).check_backups()
        exchange_until_all_agree(laptops)
    one, other = dice.sample(laptops, 2)
    assert_that_changes_on_one_laptop_arrive(one, other)
    return has_worked


def test_three_laptops_agree(tmp_path, monkeypatch):
    tried = set()
    worked = set()
    first_seed = int(os.environ.get("YATZY_FIRST_SEED", "0"))
    for seed in range(first_seed, first_seed + SEEDS):
        make_repeatable(monkeypatch, seed)
        has_worked = play_two_evenings(tmp_path / f"seed {seed}", seed)
        tried.update(has_worked)
        worked.update(kind for kind in has_worked if has_worked[kind])
    assert tried - worked == set()
    assert {"import --take-theirs", "unimport", "restored file", "phone result", "tournament confirm"} <= tried
