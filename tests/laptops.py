"""A laptop does random things here. The order of the random draws decides what each seed tries."""

import contextlib
import itertools
import json
import random
import shlex
from typing import NamedTuple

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
    readings = itertools.count()

    def now():
        minutes, second = divmod(next(readings) // 2, 60)
        hours, minute = divmod(minutes, 60)
        return f"2026-01-01T{20 + hours}:{minute:02}:{second:02}+01:00"

    patch.setattr("os.urandom", random.Random(seed).randbytes)
    patch.setattr("yatzy_cli.club.games.access.now", now)
    patch.setattr("yatzy_cli.core.seating.swaps._WORK", 3000)  # A short search for a seating is enough here.


def kind_of(line):
    """Return a line's command, such as "tournament penalty --round", with only the flags that make it another kind."""
    words = line.split()
    command = words[:2] if words[0] in GROUPS else words[:1]
    flags = [word for word in words if word in ("--from-season", "--round")]
    return " ".join(command + flags)


class Picks(NamedTuple):
    """These are the random choices that all the candidates for a laptop's next command share."""

    game_id: int
    seated: str  # This player is in that game.
    cup: str
    name: str
    other: str
    five_more: list[str]
    league: str
    undo: str  # This is "--undo" or nothing.
    total: int


class Laptop:
    def __init__(self, folder, dice, has_worked):
        self.yatzy = Yatzy(folder, as_typed=True)
        self.dice = dice
        self.has_worked = has_worked  # This tells for each kind of action whether it has ever changed a store.
        self.exports = []
        self.has_unimported = False
        self.own_exports = []  # These hold nothing that the laptop has taken back since.

    @contextlib.contextmanager
    def trying(self, kind):
        """Note whether an action of this kind changes the store."""
        before = self.yatzy.files()
        yield
        self.has_worked[kind] = self.has_worked.get(kind) or self.yatzy.files() != before

    def export(self):
        file = self.yatzy.store.with_suffix(f".{len(self.exports)}.json")
        self.yatzy("export -o", file)
        self.exports.append(file)
        self.own_exports.append(file)
        return file

    def take_in(self, file, flags="--skip-invalid"):
        """Import a file. The store must be sound afterwards, and importing the file again must change nothing."""
        kind = f"import {flags}".replace("--skip-invalid", "").strip()
        with self.trying(kind):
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
            "tournament record Tied 2 602 601 601 601",  # The tie for second place calls for a roll-off.
        ):
            self.yatzy(line)

    def act(self):
        """Do one thing of any kind. Many commands are refused, as they would be for a user."""
        stand_in_game = {"id": 1, "players": [{"name": "Anna"}]}
        games = self.yatzy.json("games")["games"] or [stand_in_game]
        picks = self.pick_at_random(games)
        lines = [*self.game_lines(picks, len(games)), *self.club_lines(picks), *self.tournament_lines(picks)]
        if self.dice.random() < 0.1:
            self.finish_the_tables(picks.cup, games)
        elif self.dice.random() < 0.15:
            tournament_games = [game for game in games if game.get("tournament")]
            self.send_from_a_phone(self.dice.choice(tournament_games or games), picks.total)
        else:
            self.run_one_of(lines)

    def pick_at_random(self, games):
        game = self.dice.choice(games)
        seated = shlex.quote(self.dice.choice(game["players"])["name"])
        cup = self.dice.choice(CUPS)
        name, other, *five_more = self.dice.sample(NAMES, 7)
        league = self.dice.choice(LEAGUES)
        undo = self.dice.choice(["", "", "--undo"])
        total = self.dice.randint(600, 603)
        return Picks(game["id"], seated, cup, name, other, five_more, league, undo, total)

    def game_lines(self, picks, game_count):
        pick = self.dice.choice
        game_id, seated, _cup, name, other, _five_more, league, undo, total = picks
        edits = ["--date 2026-02-01", "--date 2026-02-02", "--no-league", f"--league {league}"]
        return [
            f"new-game {name} {other} {pick(['', f'--league {league}'])}",
            f"record {name}={total} {other}=200,210,220 --league {league} --date 2026-01-0{pick('123')}",
            f"score {pick('123456chy')} {self.dice.randint(1, 6)}2345 --game {game_id}",
            f"record {seated}={total} --game {game_id}",
            f"undo --game {game_id}",
            f"join {name} --game {game_id} {undo}",
            f"leave {seated} --game {game_id} {undo}",
            f"edit --game {game_id} {pick(edits)}",
            f"delete {game_id}",
            f"restore {self.dice.randint(1, game_count + 2)}",
        ]

    def club_lines(self, picks):
        """A line that stands here more than once is picked more often."""
        pick = self.dice.choice
        game_id, _seated, _cup, name, other, five_more, league, undo, total = picks
        notes = ["one", "two", '""']
        return [
            f"player rename {name} {pick([other, name + 'x'])}",
            f"player merge {name} {other}",
            f"player unmerge {pick(self.merged_names() or [name])}",
            f"player guest {name} {pick(['', f'--league {league}'])} {undo}",
            f"league set {league} {pick(['--min-games 1', '--min-games 2', '--rank-by total_sum'])}",
            f"player guest {name} --league {league} --from-season {pick('AB')} {undo}",
            f"league set {league} --best {pick('012')}",
            f"league set {league} {pick(['--points', '--column-points'])} {pick(['share', '3,2,1', '0'])}",
            f"league set {league} --points {pick(['share', '2,1'])} --from-season {pick('AB')}",
            f"league adjust {league} {name} {undo or '-3 --reason late --date 2026-01-02'}",
            f"season start {league} {pick('AB')} --date 2026-01-0{pick('123')} {undo}",
            f"season end {league} --date 2026-01-0{pick('23')} {undo}",
            f"edit --game {game_id} --note {pick(notes)}",
            f"player delete {name}",
            "player delete Idle",
            "player delete Idle",
            f"league set {league} --min-games {pick('03')} --from-season {pick('AB')}",
            f"draw {league} {name} {other} {' '.join(five_more)} --date 2026-01-0{pick('12')} --seed {total}",
            f"draw {league} --undo",
            f"league rename {league} {pick([*LEAGUES, 'Old', 'Cup'])}",
            f"league delete {league} {undo}",
        ]

    def tournament_lines(self, picks):
        """A line that stands here more than once is picked more often."""
        pick = self.dice.choice
        _game_id, _seated, cup, name, other, five_more, _league, undo, total = picks
        return [
            f"tournament new {cup} {name} {' '.join(five_more)} --rounds 2 --final 2 --system rounds",
            f"tournament new {cup} {name} {' '.join(five_more)} --system knockout",
            f"tournament next {cup}",
            f"tournament next {cup}",
            f"tournament next {cup}",
            f"tournament cancel {pick([cup, 'Spare'])}",
            f"tournament join {cup} {name} {pick(['', '--table 2', '--club X', '--undo'])}",
            f"tournament join {cup} Late{total} --class U",
            f"tournament withdraw {cup} {name} {undo}",
            f"tournament no-show {cup} {name} {undo}",
            f"tournament penalty {cup} {name} {undo or '1 --reason late'}",
            f"tournament penalty {cup} {name} 2 --reason noise --round {pick('123')}",
            f"tournament disqualify {cup} {name} {undo or '--reason cheating'}",
            f"tournament entrants {cup} --players-file {self.entry_list([name, *five_more])}",
            f"tournament rolloff {pick([cup, 'Tied'])} {undo or name}",
            f"tournament set {cup} {pick(['--rounds 1', '--rounds 3', '--final 0', '--table-size 3', '--best 1'])}",
            f"tournament entrant {cup} {name} {pick(['--club X', '--club Y', '--class U', '--fixed-table 2'])} {undo}",
            f"tournament entrant {cup} {name} --apart-from {other} {undo}",
            f"tournament check-in {cup} {name} {' '.join(five_more[1:])} {undo}",
            f"tournament check-in {cup} 1 {undo}",
            f"tournament next {cup} --checked-in --date 2026-03-0{pick('12')}",
            f"tournament swap {cup} {name} {other}",
            f"tournament swap {cup} {name} {other}",
            f"tournament record {cup} {pick('12')} {total} 601 {pick(['-', '602'])} {pick(['', '--replace'])}",
            f"tournament confirm {cup} {pick('12')}",
            f"tournament finish {cup} {pick(['', '--undo'])}",
            f"tournament rename {cup} {pick([*CUPS, 'Fri'])}",
            f"tournament delete {pick([cup, 'Spare'])} {undo}",
        ]

    def run_one_of(self, lines):
        """What seldom works is tried more often, until it has worked."""
        fruitless = [line for line in lines if not self.has_worked.get(kind_of(line))]
        candidates = self.dice.choice([lines, fruitless or lines])
        line = self.dice.choice(candidates)
        with self.trying(kind_of(line)):
            assert self.yatzy.run(line).status in (0, 1)

    def finish_the_tables(self, cup, games):
        for game in games:
            if game.get("tournament") == cup and not game["finished"]:
                names = [player["name"] for player in game["players"] if not player["left"]]
                results = [f"{name}={self.dice.randint(600, 603)}" for name in names]
                self.yatzy(f"record --game {game['id']}", *results)

    def entry_list(self, names):
        """Write a file of entrants with random clubs, and return its name as it is typed."""
        lines = [f"{number},{name},{self.dice.choice('XY')}" for number, name in enumerate(names, 1)]
        file = self.yatzy.store.with_suffix(".csv")
        file.write_text("\n".join(["No,Name,Club", *lines]), "utf-8")
        return shlex.quote(str(file))

    def merged_names(self):
        names = []
        for player in self.yatzy.json("player list")["players"]:
            names += [shlex.quote(name) for name in player["merged"]]
        return names

    def send_from_a_phone(self, game, total):
        """Requests have few names, so some come twice."""
        club = Club(self.yatzy.store)
        sender = Sender(is_organiser=False, request=f"request {self.dice.randint(1, 9)}")
        requests = {
            "phone result": lambda: remote.send_result(club, game["id"], sender, [str(total)] * len(game["players"])),
            "phone entry": lambda: remote.send_entry(club, game["id"], sender, self.dice.choice(["c 12346", "undo"])),
            "phone start": lambda: remote.start_game(club, sender.request, ["Anna", "Bo"], Setup(), on_paper=False),
        }
        kind = self.dice.choice([*requests, "phone result"])
        self.yatzy("link --organiser")
        with self.trying(kind), contextlib.suppress(YatzyError):
            requests[kind]()
        if game.get("tournament") and not self.has_worked.get("tournament confirm"):
            with self.trying("tournament confirm"):
                for table in "12":
                    self.yatzy.run("tournament confirm", game["tournament"], table)

    def lose_and_restore_a_file(self):
        """Damage a file, and then do as `check` advises: set it aside, and import a backup."""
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
        """Return every entry that is in any of the games' files."""
        found = set()
        for name, data in self.yatzy.files().items():
            if name.startswith("games/"):
                entries = json.loads(data)["entries"].values()
                found.update(json.dumps(entry, sort_keys=True) for entry in entries)
        return found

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
        """The laptop's old exports must change nothing in it, and a new one must fill an empty store with it all."""
        for file in self.dice.sample(self.own_exports, min(2, len(self.own_exports))):
            files = self.yatzy.files()
            said = self.yatzy("import", file)
            assert self.yatzy.files() == files, f"its own {file} changed something: {said}"
        with scratch() as empty:
            assert empty.json("import", self.export())["conflicts"] == []
            assert reports(empty) == reports(self.yatzy)
            assert empty.json("check")["ok"]
