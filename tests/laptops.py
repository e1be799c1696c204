"""A laptop on which random things are done."""

import contextlib
import itertools
import json
import random
import shlex

from helpers import Yatzy, reports, scratch

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.cli.registry import GROUPS
from yatzy_cli.club.games import remote
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.games.remote import Sender
from yatzy_cli.club.use_case import Club

NAMES = ["Anna", "Bo", "Carl", "Dorte", "Erik", "Freja", "Gorm", "Hanne"]
LEAGUES = ["Fri", "Sat"]
CUPS = ["Cup", "Open"]


def make_repeatable(patch, seed):
    """Ids come from the seed, and the clock moves a second for every other entry."""
    times = (f"2026-01-01T{20 + n // 7200}:{n // 120 % 60:02}:{n // 2 % 60:02}+01:00" for n in itertools.count())
    patch.setattr("os.urandom", random.Random(seed).randbytes)
    patch.setattr("yatzy_cli.club.games.access.now", lambda: next(times))
    patch.setattr("yatzy_cli.core.seating.swaps._WORK", 3000)


def kind_of(line):
    words = line.split()
    return " ".join(
        [*words[: 1 + (words[0] in GROUPS)], *(word for word in words if word in ("--from-season", "--round"))]
    )


class Laptop:
    def __init__(self, folder, dice, done):
        self.yatzy = Yatzy(folder, as_typed=True)
        self.dice = dice
        self.done = done  # for each kind of action, whether it has ever changed a store
        self.exports = []
        self.has_unimported = False
        self.own_exports = []  # those that hold nothing that it has taken back since

    @contextlib.contextmanager
    def trying(self, kind):
        before = self.yatzy.files()
        yield
        self.done[kind] = self.done.get(kind) or self.yatzy.files() != before

    def export(self):
        self.yatzy("export -o", file := self.yatzy.store.with_suffix(f".{len(self.exports)}.json"))
        self.exports.append(file)
        self.own_exports.append(file)
        return file

    def take_in(self, file, flags="--skip-invalid"):
        with self.trying(f"import {flags}".replace("--skip-invalid", "").strip()):
            result = self.yatzy.json(f"import {flags}", file)
        assert self.yatzy.json("check")["ok"]
        files = self.yatzy.files()
        again = self.yatzy(f"import {flags}", file)
        assert self.yatzy.files() == files, f"importing {file} twice changed {self.yatzy.store}: {again}"
        return result

    def found_a_club(self):
        for line in (
            "new-game Anna Bo --league Fri",
            "record Carl=600 Dorte=601 --league Sat",
            "season start Sat A --date 2026-01-01",
            "tournament new Cup Anna Bo Carl Dorte Erik Freja --rounds 2 --final 2",
            "tournament next Cup",
            "tournament new Spare Anna Bo Carl",
            "tournament new Gone Anna Idle",
            "tournament delete Gone",
            "tournament next Spare",
            "tournament new Tied Anna Bo Carl Dorte Erik Freja Gorm Hanne --rounds 1 --final 2",
            "tournament next Tied",
            "tournament record Tied 1 601 601 601 601",
            "tournament record Tied 2 602 601 601 601",  # for a roll-off
        ):
            self.yatzy(line)

    def act(self):
        """One command of any kind. Many are refused, as they would be for a user."""
        pick = self.dice.choice
        yatzy = self.yatzy
        games = yatzy.json("games")["games"] or [{"id": 1, "players": [{"name": "Anna"}]}]
        game = pick(games)
        at = f"--game {game['id']}"
        seated = shlex.quote(pick(game["players"])["name"])
        cup = pick(CUPS)
        name, other, *more = self.dice.sample(NAMES, 7)
        league = pick(LEAGUES)
        undo = pick(["", "", "--undo"])
        total = self.dice.randint(600, 603)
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
            f"player unmerge {pick(self.merged() or [name])}",
            f"player guest {name} {pick(['', f'--league {league}'])} {undo}",
            f"league set {league} {pick(['--min-games 1', '--min-games 2', '--rank-by total_sum'])}",
            f"player guest {name} --league {league} --from-season {pick('AB')} {undo}",
            f"league set {league} --best {pick('012')}",
            f"league set {league} {pick(['--points', '--column-points'])} {pick(['share', '3,2,1', '0'])}",
            f"league set {league} --points {pick(['share', '2,1'])} --from-season {pick('AB')}",
            f"league adjust {league} {name} {undo or '-3 --reason late --date 2026-01-02'}",
            f"season start {league} {pick('AB')} --date 2026-01-0{pick('123')} {undo}",
            f"season end {league} --date 2026-01-0{pick('23')} {undo}",
            f"edit {at} --note {pick(['one', 'two', chr(34) * 2])}",
            f"player delete {name}",
            *["player delete Idle"] * 2,
            f"league set {league} --min-games {pick('03')} --from-season {pick('AB')}",
            f"draw {league} {name} {other} {' '.join(more)} --date 2026-01-0{pick('12')} --seed {total}",
            f"draw {league} --undo",
            f"league rename {league} {pick([*LEAGUES, 'Old', 'Cup'])}",
            f"league delete {league} {undo}",
            f"tournament new {cup} {name} {' '.join(more)} --rounds 2 --final 2 --system rounds",
            f"tournament new {cup} {name} {' '.join(more)} --system knockout",
            *[f"tournament next {cup}"] * 3,
            f"tournament cancel {pick([cup, 'Spare'])}",
            f"tournament join {cup} {name} {pick(['', '--table 2', '--club X', '--undo'])}",
            f"tournament join {cup} Late{total} --class U",
            f"tournament withdraw {cup} {name} {undo}",
            f"tournament no-show {cup} {name} {undo}",
            f"tournament penalty {cup} {name} {undo or '1 --reason late'}",
            f"tournament penalty {cup} {name} 2 --reason noise --round {pick('123')}",
            f"tournament disqualify {cup} {name} {undo or '--reason cheating'}",
            f"tournament entrants {cup} --players-file {self.entry_list([name, *more])}",
            f"tournament rolloff {pick([cup, 'Tied'])} {undo or name}",
            f"tournament set {cup} {pick(['--rounds 1', '--rounds 3', '--final 0', '--table-size 3', '--best 1'])}",
            f"tournament entrant {cup} {name} {pick(['--club X', '--club Y', '--class U', '--fixed-table 2'])} {undo}",
            f"tournament entrant {cup} {name} --apart-from {other} {undo}",
            f"tournament check-in {cup} {name} {' '.join(more[1:])} {undo}",
            f"tournament check-in {cup} 1 {undo}",
            f"tournament next {cup} --checked-in --date 2026-03-0{pick('12')}",
            *[f"tournament swap {cup} {name} {other}"] * 2,
            f"tournament record {cup} {pick('12')} {total} 601 {pick(['-', '602'])} {pick(['', '--replace'])}",
            f"tournament confirm {cup} {pick('12')}",
            f"tournament finish {cup} {pick(['', '--undo'])}",
            f"tournament rename {cup} {pick([*CUPS, 'Fri'])}",
            f"tournament delete {pick([cup, 'Spare'])} {undo}",
        ]
        if self.dice.random() < 0.1:
            for out in (game for game in games if game.get("tournament") == cup and not game["finished"]):
                results = (f"{p['name']}={self.dice.randint(600, 603)}" for p in out["players"] if not p["left"])
                yatzy(f"record --game {out['id']}", *results)
        elif self.dice.random() < 0.15:
            self.send_from_a_phone(pick([each for each in games if each.get("tournament")] or games), total)
        else:
            # What seldom works is tried more often, until it has.
            fruitless = [line for line in lines if not self.done.get(kind_of(line))]
            with self.trying(kind_of(line := pick(pick([lines, fruitless or lines])))):
                assert yatzy.run(line).status in (0, 1)

    def entry_list(self, names):
        lines = [f"{number},{name},{self.dice.choice('XY')}" for number, name in enumerate(names, 1)]
        file = self.yatzy.store.with_suffix(".csv")
        file.write_text("\n".join(["No,Name,Club", *lines]), "utf-8")
        return shlex.quote(str(file))

    def merged(self):
        return [shlex.quote(name) for player in self.yatzy.json("player list")["players"] for name in player["merged"]]

    def send_from_a_phone(self, game, total):
        """Requests have few names, so some come twice."""
        club = Club(self.yatzy.store)
        sender = Sender(False, f"request {self.dice.randint(1, 9)}")
        requests = {
            "phone result": lambda: remote.send_result(club, game["id"], sender, [str(total)] * len(game["players"])),
            "phone entry": lambda: remote.send_entry(club, game["id"], sender, self.dice.choice(["c 12346", "undo"])),
            "phone start": lambda: remote.start_game(club, sender.request, ["Anna", "Bo"], Setup(), on_paper=False),
        }
        kind = self.dice.choice([*requests, "phone result"])
        self.yatzy("link --organiser")
        with self.trying(kind), contextlib.suppress(YatzyError):
            requests[kind]()
        if game.get("tournament") and not self.done.get("tournament confirm"):
            with self.trying("tournament confirm"):
                for table in "12":
                    self.yatzy.run("tournament confirm", game["tournament"], table)

    def lose_and_restore_a_file(self):
        """As `check` advises: set it aside, and import a backup."""
        names = [name for name in self.yatzy.files() if name.startswith(("games/", "tournaments/"))]
        if names and not self.has_unimported:
            before = reports(self.yatzy)
            backup = self.export()
            name = self.dice.choice(sorted(names))
            with self.trying("restored file"):
                (self.yatzy.store / name).write_bytes(b"\0" * 50)
                self.yatzy.run("check --set-aside", name)
                self.take_in(backup)
            assert reports(self.yatzy) == before

    def entries(self):
        """Every entry that is in any of its games' files."""
        files = (json.loads(data) for name, data in self.yatzy.files().items() if name.startswith("games/"))
        return {json.dumps(entry, sort_keys=True) for file in files for entry in file["entries"].values()}

    def unimport(self):
        before = self.entries()
        with self.trying("unimport"):
            status = self.yatzy.run(f"unimport {self.dice.choice(['', '--force', '1 --force'])}").status
        if status == 0:
            self.own_exports.clear()
            self.has_unimported = True
        assert self.entries() >= before
        assert self.yatzy.json("check")["ok"]

    def check_backups(self):
        for file in self.dice.sample(self.own_exports, min(2, len(self.own_exports))):
            files = self.yatzy.files()
            said = self.yatzy("import", file)
            assert self.yatzy.files() == files, f"its own {file} changed something: {said}"
        with scratch() as empty:
            assert empty.json("import", self.export())["conflicts"] == []
            assert reports(empty) == reports(self.yatzy)
            assert empty.json("check")["ok"]
