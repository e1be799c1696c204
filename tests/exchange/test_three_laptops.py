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
    files = one.export(), other.export()
    results = one.take_in(files[1]), other.take_in(files[0])
    # Two laptops that have each taken the other's copy of a game are told so, and must choose again.
    codes = {conflict["code"] for result in results for conflict in result["conflicts"]}
    if "gave_way" in codes or any(result["invalid"] for result in results):
        one.take_in(other.export(), "--take-theirs")
        other.take_in(one.export(), "")


def agree(laptops):
    """The second time round carries what the first settled, or brought back after an unimport."""
    for pair in [*combinations(laptops, 2)] * 2:
        exchange(*pair)
    first, *others = (reports(laptop.yatzy) for laptop in laptops)
    assert others == [first, first]
    for laptop in laptops:
        laptop.has_unimported = False


def play(folder, seed, done):
    dice = random.Random(seed)
    laptops = [Laptop(folder / name, dice, done) for name in "abc"]
    if seed % 3 == 0:
        for laptop in laptops:
            shutil.copytree(DATA / "format-1" / "store", laptop.yatzy.store)
            laptop.own_exports.append(DATA / "format-1" / "export.json")
    else:
        laptops[0].found_a_club()
        agree(laptops)
    for _evening in range(2):
        for _step in range(150):
            one, other = dice.sample(laptops, 2)
            luck = dice.random()
            if luck < 0.06:
                one.export()
            elif luck < 0.13 and other.exports:
                one.take_in(dice.choice(other.exports), dice.choice([*["--skip-invalid"] * 3, "--take-theirs"]))
            elif luck < 0.14:
                one.unimport()
            elif luck < 0.15:
                one.lose_and_restore_a_file()
            else:
                one.act()
        dice.choice(laptops).check_backups()
        agree(laptops)
    one, other = dice.sample(laptops, 2)
    for _step in range(10):
        one.act()
    alone = reports(one.yatzy)
    assert other.take_in(one.export(), "")["conflicts"] == []
    assert reports(other.yatzy) == alone, "what one store alone changed did not arrive"


def test_three_laptops_agree(tmp_path, monkeypatch):
    done = {}
    first = int(os.environ.get("YATZY_FIRST_SEED", "0"))
    for seed in range(first, first + SEEDS):
        make_repeatable(monkeypatch, seed)
        play(tmp_path / f"seed {seed}", seed, own := {})
        done |= {kind: has_worked or done.get(kind) for kind, has_worked in own.items()}
    assert ", ".join(kind for kind, has_worked in done.items() if not has_worked) == ""
    assert {"import --take-theirs", "unimport", "restored file", "phone result", "tournament confirm"} <= done.keys()
