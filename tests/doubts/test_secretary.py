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
CHANCE_OF_A_SLIP = 0.3
EVERY_DOUBT = {
    "near_name",
    "odd_name",
    "same_sheet",
    "unlikely_score",
    "unlikely_date",
    "no_season",
    "ended_season",
    "tables_out",
    "table_waiting",
    "changed_game",
}


def days_after(date, days):
    return datetime.date.fromisoformat(date) + datetime.timedelta(days)


class Secretary:
    """Types a year of the Friday league at a terminal. Two with the same seed have the same games to type in."""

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
        """Decide whether this slip is made now, and count it if it is."""
        assert kind in SLIPS
        happens = self.is_fallible and self.luck.random() < CHANCE_OF_A_SLIP
        if happens:
            self.slips[kind] += 1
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
        """Type a command that must be refused, or given up when it is asked about."""
        assert self.yatzy.run(line, *words, at_a_terminal=True).status != 0, line

    def spells(self, name):
        return MISSPELT[name] if name in MISSPELT and self.slips_on("a misspelt name") else name

    def league(self):
        return "Fridy" if self.slips_on("a misspelt league") else "Friday"

    def sheet(self, players, occasion):
        """Return each player's three columns, or for some only the total. The scores follow from the seed alone."""
        dice = random.Random(f"{self.seed} {occasion}")
        sheet = {}
        for name in sorted(players):
            sheet[name] = [dice.randint(180, 300) for _column in range(3)]
        for name, columns in sheet.items():
            has_only_a_total = dice.random() >= 0.8
            if has_only_a_total:
                sheet[name] = [sum(columns)]
        return sheet

    def results(self, sheet):
        """Return a sheet as it is typed, such as ["Anna=251,230,262", "Dorte=743"]."""
        return [f"{self.spells(name)}={','.join(map(str, numbers))}" for name, numbers in sheet.items()]

    def keeps_the_club(self):
        """Keep both seasons, and return what the club is shown in the end."""
        self.set_clock("2026-01-02 20:00")
        self.types("season start Friday Spring --date 2026-01-01")
        self.imports_the_first_night()
        self.hands_in(self.runs_a_night("2026-01-09"), "2026-01-09")
        last_sheet = self.runs_a_night("2026-01-16")
        self.ends_the_spring("2026-01-16", last_sheet)
        spring = self.reports_on("Spring")

        self.set_clock("2026-09-01 12:00")
        self.types(f"season start {self.league()} Autumn")
        self.types("league set Friday --best 1")
        self.types("player guest", spring["standings"]["champions"][0])
        if self.slips_on("points in last season"):
            in_last_place = spring["standings"]["rows"][-1]["player"]
            self.types_in_vain("league adjust Friday --reason host --date 2026-01-09", in_last_place, 99)
        self.hands_in(self.runs_a_night("2026-09-04"), "2026-09-04")
        self.types("season end Friday")
        assert self.reports_on("Spring") == spring
        return {
            "spring": spring,
            "autumn": self.reports_on("Autumn"),
            "players": self.yatzy.json("player list"),
            "leagues": self.yatzy.json("league list"),
        }

    def reports_on(self, season):
        return {
            "standings": self.yatzy.json(f"standings Friday --season {season}"),
            "prizes": self.yatzy.json(f"season prizes Friday --season {season}"),
        }

    def imports_the_first_night(self):
        def file(annas_total):
            text = f"""\
Date,Anna,Søren,Dorte,O'Brien,Freja,Gorm
2026-01-02,{annas_total},701,702,703,704,705
"""
            return write("first.csv", text)

        if self.slips_on("a wrong total in the file"):
            self.types("import --league Friday", file(annas_total=570))
        self.types("import --league Friday", file(annas_total=750))

    def runs_a_night(self, night):
        """Run two rounds at two tables, and return the night's last sheet, which is not handed in yet."""
        self.set_clock(f"{night} 19:00")
        first_sheet, second_sheet = self.draws(night, round_number=1)
        self.records(first_sheet, night)
        self.records(second_sheet, night)
        if self.slips_on("a round after midnight"):
            self.set_clock(f"{days_after(night, 1)} 00:15")
        else:
            self.set_clock(f"{night} 22:00")
        third_sheet, last_sheet = self.draws(night, round_number=2)
        self.records(third_sheet, night)
        return last_sheet

    def draws(self, night, round_number):
        """Draw a round, and return the sheets that its tables fill in."""
        names = [self.spells(name) for name in MEMBERS]
        if self.slips_on("a spoken list"):
            names = "{},{},{} {}, {} og {}".format(*names).split()
        self.types(f"draw {self.league()} --seed {self.seed}", *names)
        drawn = self.yatzy.json("draw Friday --show")
        assert drawn["date"] == night
        assert drawn["round"] == round_number
        first_game, second_game = (table["game"] for table in drawn["tables"])
        if self.slips_on("a wrong join"):
            moved = drawn["tables"][0]["players"][0]
            self.types(f"leave --game {first_game}", moved)
            self.types(f"join --game {second_game}", moved)
            self.types(f"undo --game {second_game}")
            self.types(f"undo --game {first_game}")
        if self.slips_on("two games at once"):
            self.types_in_vain(f"edit --game {first_game} --game {second_game} --no-league")
        return [self.sheet(table["players"], (night, round_number, table["table"])) for table in drawn["tables"]]

    def records(self, sheet, night):
        name = next(iter(sheet))
        if self.slips_on("a digit left out"):
            self.types_in_vain("record --league Friday", *self.results(sheet | {name: [251, 23, 262]}))
        if self.slips_on("one column for the total"):
            self.types_in_vain("record --league Friday", *self.results(sheet | {name: [251]}))
        league = "" if self.slips_on("a forgotten league") else f"--league {self.league()}"
        date = f"--date {night.replace('2026', '2027')}" if self.slips_on("next year's date") else ""
        self.types(f"record {league} {date}", *self.results(sheet))
        if self.slips_on("a sheet twice"):
            self.types_in_vain(f"record --league Friday --date {night}", *self.results(sheet))

    def hands_in(self, sheet, night):
        if self.slips_on("a late sheet"):
            self.set_clock(f"{days_after(night, 2)} 12:00")
        self.records(sheet, night)

    def ends_the_spring(self, night, last_sheet):
        extra = self.sheet(MEMBERS[:2], "a game after the last round")
        forgets_the_extra = self.slips_on("a game between the seasons")
        if not forgets_the_extra:
            self.types("record --league Friday", *self.results(extra))
        if self.slips_on("a season ended too soon"):
            self.types_in_vain("season end Friday")
        self.hands_in(last_sheet, night)
        self.types(f"season end Friday --date {night}")
        self.set_clock("2026-02-01 12:00")
        if forgets_the_extra:
            self.types_in_vain("record --league Friday", *self.results(extra))
            self.means_to_change_the_past = True
            self.types(f"record --league Friday --date {night}", *self.results(extra))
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
