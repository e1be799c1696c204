"""A fallible secretary keeps two seasons. If each question is answered truthfully, the slips change nothing."""

import datetime
import random
from collections import Counter

import pytest
from helpers import Yatzy, write

from yatzy_cli.base.doubts import AS_TYPED, not_saved
from yatzy_cli.cli import asking

MEMBERS = ["Anna", "Søren", "Dorte", "O'Brien", "Freja", "Gorm"]
MISSPELT = {"Søren": "Soren", "Dorte": "Drote", "O'Brien": "O’Brien"}
SEASONS = {"Spring": ["2026-01-09", "2026-01-16"], "Autumn": ["2026-09-04"]}
SLIPS = {
    "a misspelt name",
    "a misspelt league",
    "a spoken list",
    "a round after midnight",
    "a sheet twice",
    "a digit left out",
    "one column for the total",
    "next year's date",
    "a forgotten league",
    "a late sheet",
    "a wrong join",
    "two games at once",
    "a season ended too soon",
    "a game between the seasons",
    "points in last season",
    "a wrong total in the file",
}
EVERY_DOUBT = {"near_name", "odd_name", "same_sheet", "unlikely_score", "unlikely_date", "no_season"}
EVERY_DOUBT |= {"ended_season", "tables_out", "table_waiting", "changed_game"}


class Secretary:
    def __init__(self, yatzy, set_clock, seed, *, is_fallible):
        self.yatzy = yatzy
        self.set_clock = set_clock
        self.seed = seed
        self.is_fallible = is_fallible
        self.luck = random.Random(f"slips {seed}")
        self.slips = Counter()
        self.asked = Counter()
        self.means_to_change_the_past = False

    def slips_on(self, kind):
        assert kind in SLIPS
        happens = self.is_fallible and self.luck.random() < 0.3
        self.slips[kind] += happens
        return happens

    def answer(self, doubts, answers):
        """Pick what was meant where it is offered, and otherwise give up, to type it again."""
        doubt = doubts[0]
        self.asked[doubt.code] += 1
        if doubt.code == "ended_season" and self.means_to_change_the_past:
            assert doubt.answers[-1].value == AS_TYPED
            return answers.including(doubt, doubt.answers[-1])
        if not doubt.alternatives:
            raise not_saved()
        return answers.including(doubt, doubt.alternatives[0])

    def types(self, line, *words):
        run = self.yatzy.run(line, *words, at_a_terminal=True)
        assert run.status == 0, run.err

    def types_in_vain(self, line, *words):
        assert self.yatzy.run(line, *words, at_a_terminal=True).status != 0, line

    def spells(self, name):
        return MISSPELT[name] if name in MISSPELT and self.slips_on("a misspelt name") else name

    def league(self):
        return "Fridy" if self.slips_on("a misspelt league") else "Friday"

    def sheet(self, players, occasion):
        """The scores follow from the seed alone, and some players have only a total."""
        dice = random.Random(f"{self.seed} {occasion}")
        scores = {name: [dice.randint(180, 300) for _column in range(3)] for name in sorted(players)}
        return {name: columns if dice.random() < 0.8 else [sum(columns)] for name, columns in scores.items()}

    def words(self, sheet):
        return [f"{self.spells(name)}={','.join(map(str, numbers))}" for name, numbers in sheet.items()]

    def keeps_the_club(self):
        self.set_clock("2026-01-02 20:00")
        self.types("season start Friday Spring --date 2026-01-01")
        self.imports_the_first_night()
        for night in SEASONS["Spring"]:
            last_sheet = self.runs_a_night(night)
        self.ends_the_spring(night, last_sheet)
        spring = self.shown("Spring")
        self.set_clock("2026-09-01 12:00")
        self.types(f"season start {self.league()} Autumn")
        self.types("league set Friday --best 1")
        self.types("player guest", spring[0]["champions"][0])
        if self.slips_on("points in last season"):
            self.types_in_vain(
                "league adjust Friday --reason host --date 2026-01-09", spring[0]["rows"][-1]["player"], 99
            )
        for night in SEASONS["Autumn"]:
            self.hands_in(self.runs_a_night(night), night)
        self.types("season end Friday")
        assert self.shown("Spring") == spring
        return spring, self.shown("Autumn"), self.yatzy.json("player list"), self.yatzy.json("league list")

    def shown(self, season):
        return [self.yatzy.json(f"{report} Friday --season {season}") for report in ("standings", "season prizes")]

    def imports_the_first_night(self):
        def file(first_total):
            totals = [first_total, *range(701, 700 + len(MEMBERS))]
            return write("first.csv", f"Date,{','.join(MEMBERS)}\n2026-01-02,{','.join(map(str, totals))}")

        if self.slips_on("a wrong total in the file"):
            self.types("import --league Friday", file(570))
        self.types("import --league Friday", file(750))

    def runs_a_night(self, night):
        """Return the night's last sheet, which is not handed in yet."""
        self.set_clock(f"{night} 19:00")
        first, second = self.draws(night, 1)
        self.records(first, night)
        self.records(second, night)
        next_day = datetime.date.fromisoformat(night) + datetime.timedelta(1)
        self.set_clock(f"{next_day} 00:15" if self.slips_on("a round after midnight") else f"{night} 22:00")
        first, second = self.draws(night, 2)
        self.records(first, night)
        if night != SEASONS["Spring"][0]:
            return second
        self.hands_in(second, night)
        return None

    def draws(self, night, number):
        names = [self.spells(name) for name in MEMBERS]
        if self.slips_on("a spoken list"):
            names = [",".join(names[:3]), f"{names[3]},", names[4], "og", names[5]]
        self.types(f"draw {self.league()} --seed {self.seed}", *names)
        drawn = self.yatzy.json("draw Friday --show")
        assert (drawn["date"], drawn["round"]) == (night, number)
        games = [table["game"] for table in drawn["tables"]]
        if self.slips_on("a wrong join"):
            absent = drawn["tables"][0]["players"][0]
            self.types(f"leave --game {games[0]}", absent)
            self.types(f"join --game {games[1]}", absent)
            self.types(f"undo --game {games[1]}")
            self.types(f"undo --game {games[0]}")
        if self.slips_on("two games at once"):
            self.types_in_vain(f"edit --game {games[0]} --game {games[1]} --no-league")
        return [self.sheet(table["players"], (night, number, table["table"])) for table in drawn["tables"]]

    def records(self, sheet, night):
        name = next(iter(sheet))
        if self.slips_on("a digit left out"):
            self.types_in_vain("record --league Friday", *self.words(sheet | {name: [251, 23, 262]}))
        if self.slips_on("one column for the total"):
            self.types_in_vain("record --league Friday", *self.words(sheet | {name: [251]}))
        league = "" if self.slips_on("a forgotten league") else f"--league {self.league()}"
        date = f"--date 2027{night[4:]}" if self.slips_on("next year's date") else ""
        self.types(f"record {league} {date}", *self.words(sheet))
        if self.slips_on("a sheet twice"):
            self.types_in_vain(f"record --league Friday --date {night}", *self.words(sheet))

    def hands_in(self, sheet, night):
        if self.slips_on("a late sheet"):
            self.set_clock(f"{datetime.date.fromisoformat(night) + datetime.timedelta(2)} 12:00")
        self.records(sheet, night)

    def ends_the_spring(self, night, last_sheet):
        extra = self.sheet(MEMBERS[:2], "a game after the last round")
        forgets_the_extra = self.slips_on("a game between the seasons")
        if not forgets_the_extra:
            self.types("record --league Friday", *self.words(extra))
        if self.slips_on("a season ended too soon"):
            self.types_in_vain("season end Friday")
        self.hands_in(last_sheet, night)
        self.types(f"season end Friday --date {night}")
        self.set_clock("2026-02-01 12:00")
        if forgets_the_extra:
            self.types_in_vain("record --league Friday", *self.words(extra))
            self.means_to_change_the_past = True
            self.types(f"record --league Friday --date {night}", *self.words(extra))
            self.means_to_change_the_past = False


@pytest.mark.parametrize("first_seed", [0, 25])
def test_slips_that_are_answered_truthfully_change_nothing(tmp_path, monkeypatch, set_clock, first_seed):
    monkeypatch.chdir(tmp_path)
    slips = Counter()
    asked = Counter()
    monkeypatch.setattr(asking, "confirm", lambda _question: True)
    for seed in range(first_seed, first_seed + 25):
        careful = Secretary(Yatzy(tmp_path / f"careful {seed}"), set_clock, seed, is_fallible=False)
        monkeypatch.setattr(asking, "ask", careful.answer)
        right = careful.keeps_the_club()
        assert not careful.asked, f"seed {seed}"

        fallible = Secretary(Yatzy(tmp_path / f"fallible {seed}"), set_clock, seed, is_fallible=True)
        monkeypatch.setattr(asking, "ask", fallible.answer)
        assert fallible.keeps_the_club() == right, f"seed {seed}"
        slips += fallible.slips
        asked += fallible.asked
    assert set(slips) == SLIPS
    assert set(asked) == EVERY_DOUBT
