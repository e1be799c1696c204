"""Random commands on two stores, with exports going both ways. YATZY_SEEDS=200 makes a long run."""

import contextlib
import json
import os
import random
import shlex
import shutil

import pytest
from helpers import DATA, Yatzy, reports, scratch

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.club.games.remote import Sender, send_result
from yatzy_cli.club.use_case import Club

NAMES = ["Anna", "Bo", "Carl", "Dorte", "Erik", "Freja", "Gorm", "Hanne"]
LEAGUES, CUPS = ["Fri", "Sat"], ["Cup", "Open"]


class Laptop:
    def __init__(self, folder, dice):
        self.yatzy, self.dice = Yatzy(folder), dice
        self.exports = []
        self.has_unimported = False
        self.own_exports = []  # those that hold nothing that it has taken back since

    def export(self):
        self.yatzy("export -o", file := self.yatzy.store.with_suffix(f".{len(self.exports)}.json"))
        self.exports.append(file)
        self.own_exports.append(file)
        return file

    def take_in(self, file, flags="--skip-invalid"):
        result = self.yatzy.json(f"import {flags}", file)
        assert self.yatzy.json("check")["ok"]
        files = self.yatzy.files()
        assert self.yatzy.json(f"import {flags}", file)["changes"] == 0
        assert self.yatzy.files() == files, "importing it twice changed something"
        return result

    def act(self):
        """One command of any kind. Many are refused, as they would be for a user."""
        pick, yatzy = self.dice.choice, self.yatzy
        games = yatzy.json("games")["games"] or [{"id": 1, "players": [{"name": "Anna"}]}]
        game = pick(games)
        at, seated, cup = f"--game {game['id']}", shlex.quote(pick(game["players"])["name"]), pick(CUPS)
        name, other, *more = self.dice.sample(NAMES, 7)
        league, undo, total = pick(LEAGUES), pick(["", "", "--undo"]), self.dice.randint(600, 603)
        lines = [
            f"new-game {name} {other} {pick(['', f'--league {league}'])}",
            f"record {name}={total} {other}=200,210,220 --league {league} --date 2026-01-0{pick('123')}",
            f"score {pick('123456chy')} {self.dice.randint(1, 6)}2345 {at}",
            f"record {seated}={total} {at}",
            f"undo {at}",
            f"join {name} {at} {undo}",
            f"leave {seated} {at} {undo}",
            f"edit {at} {pick(['--date 2026-02-01', '--date 2026-02-02', '--no-league', f'--league {league}'])}",
            f"delete {game['id']}",
            f"restore {self.dice.randint(1, len(games) + 2)}",
            f"player rename {name} {pick([other, name + 'x'])}",
            f"player merge {name} {other}",
            f"player unmerge {name}",
            f"player guest {name} {pick(['', f'--league {league}'])} {undo}",
            f"league set {league} {pick(['--min-games 1', '--min-games 2', '--rank-by total_sum'])}",
            f"league set {league} --best {pick('012')}",
            f"league adjust {league} {name} {undo or '-3 --reason late --date 2026-01-02'}",
            f"season start {league} {pick('AB')} --date 2026-01-0{pick('123')} {undo}",
            f"season end {league} --date 2026-01-0{pick('23')} {undo}",
            f"edit {at} --note {pick(['one', 'two', chr(34) * 2])}",
            f"player delete {name}",
            f"league rename {league} {pick([*LEAGUES, 'Old', 'Cup'])}",
            f"league delete {league} {undo}",
            f"tournament new {cup} {name} {' '.join(more)} --rounds 2 --final 2 --system rounds",
            f"tournament new {cup} {name} {' '.join(more)} --system knockout",
            *[f"tournament next {cup}"] * 3,
            f"tournament cancel {cup}",
            f"tournament join {cup} {name} {pick(['', '--table 2', '--undo'])}",
            f"tournament withdraw {cup} {name} {undo}",
            f"tournament no-show {cup} {name} {undo}",
            f"tournament penalty {cup} {name} {undo or '1 --reason late'}",
            f"tournament rolloff {cup} {undo or name}",
            f"tournament set {cup} {pick(['--rounds 1', '--rounds 3', '--final 0', '--table-size 3', '--best 1'])}",
            f"tournament entrant {cup} {name} {pick(['--club X', '--club Y', '--class U', '--fixed-table 2'])} {undo}",
            f"tournament entrant {cup} {name} --apart-from {other} {undo}",
            f"tournament check-in {cup} {name} {' '.join(more[1:])} {undo}",
            f"tournament next {cup} --checked-in --date 2026-03-0{pick('12')}",
            *[f"tournament swap {cup} {name} {other}"] * 2,
            f"tournament record {cup} {pick('12')} {total} 601 {pick(['-', '602'])} {pick(['', '--replace'])}",
            f"tournament confirm {cup} {pick('12')}",
            f"tournament finish {cup} {pick(['', '--undo'])}",
            f"tournament rename {cup} {pick([*CUPS, 'Fri'])}",
            f"tournament delete {cup} {undo}",
        ]
        if self.dice.random() < 0.1:
            for out in (game for game in games if game.get("tournament") == cup and not game["finished"]):
                results = (f"{p['name']}={self.dice.randint(600, 603)}" for p in out["players"] if not p["left"])
                yatzy(f"record --game {out['id']}", *results)
        elif self.dice.random() < 0.05:
            with contextlib.suppress(YatzyError):
                send_result(
                    Club(yatzy.store), game["id"], Sender(False, str(total)), [str(total)] * len(game["players"])
                )
        else:
            assert yatzy.run(pick(lines)).status in (0, 1)

    def entries(self):
        """Every entry that is in any of its games' files."""
        files = (json.loads(data) for name, data in self.yatzy.files().items() if name.startswith("games/"))
        return {json.dumps(entry) for file in files for entry in file["entries"].values()}

    def unimport(self):
        before = self.entries()
        if self.yatzy.run(f"unimport {self.dice.choice(['', '--force', '1 --force'])}").status == 0:
            self.own_exports.clear()
            self.has_unimported = True
        assert self.entries() >= before
        assert self.yatzy.json("check")["ok"]

    def check_backups(self):
        for file in self.dice.sample(self.own_exports, min(2, len(self.own_exports))):
            files = self.yatzy.files()
            self.yatzy("import", file)
            assert self.yatzy.files() == files, "an older export of its own changed something"
        with scratch() as empty:
            assert empty.json("import", self.export())["conflicts"] == []
            assert reports(empty) == reports(self.yatzy)
            assert empty.json("check")["ok"]


def agree(one, other):
    """Each takes in what the other had. What is refused is settled in the way that the refusal names."""
    files = one.export(), other.export()
    if one.take_in(files[1])["invalid"] + other.take_in(files[0])["invalid"]:
        one.take_in(other.export(), "--take-theirs")
        other.take_in(one.export(), "")
    if one.has_unimported or other.has_unimported:  # What has just been brought back was in no export.
        one.has_unimported = other.has_unimported = False
        agree(one, other)
    assert reports(one.yatzy) == reports(other.yatzy)


@pytest.mark.parametrize("seed", range(int(os.environ.get("YATZY_SEEDS", "4"))))
def test_two_stores(tmp_path, monkeypatch, seed):
    dice = random.Random(seed)
    monkeypatch.setattr("os.urandom", random.Random(seed).randbytes)
    monkeypatch.setattr("yatzy_cli.core.seating.swaps._WORK", 3000)
    laptops = [Laptop(tmp_path / name, dice) for name in "ab"]
    if seed % 3 == 0:
        for laptop in laptops:
            shutil.copytree(DATA / "format-1" / "store", laptop.yatzy.store)
            laptop.own_exports.append(DATA / "format-1" / "export.json")
    for _evening in range(3):
        for _step in range(40):
            one, other = dice.sample(laptops, 2)
            luck = dice.random()
            if luck < 0.08:
                one.export()
            elif luck < 0.16 and other.exports:
                one.take_in(dice.choice(other.exports))
            elif luck < 0.18:
                one.unimport()
            else:
                one.act()
        for laptop in laptops:
            laptop.check_backups()
        agree(*laptops)
        one, other = dice.sample(laptops, 2)
        for _step in range(10):
            one.act()
        alone = reports(one.yatzy)
        assert other.take_in(one.export(), "")["conflicts"] == []
        assert reports(other.yatzy) == alone, "what one store alone changed did not arrive"
