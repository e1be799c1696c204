"""Random games, written in every layout and format, come back as they were."""

import datetime
import itertools
import json
import os
import random
import re
from typing import NamedTuple

import pytest
from helpers import STANDARD, Yatzy
from spreadsheets import FORMATS, save

from yatzy_cli import Scorecard, load_rules

NAMES = ["Anna", "Søren", "Kåre", "Åse Ærø", "Max", "Bo", "Mäki", "Jan"]


class Played(NamedTuple):
    date: datetime.date
    cards: dict[str, Scorecard]


def random_games(rules, seed, count=None):
    dice = random.Random(seed)
    date = datetime.date(2026, 1, 1)
    games = []

    def box(field):
        return max(field.score(dice.choices(range(1, 7), k=5)) for _throw in range(dice.choice([4, 20])))

    for _game in range(count or dice.randint(2, 5)):
        date += datetime.timedelta(dice.choice([0, 7, 40]))
        names = sorted(dice.sample(NAMES, dice.randint(2, 4)), key=NAMES.index)
        cards = [Scorecard(rules, [list(map(box, rules.fields)) for _ in range(rules.columns)]) for _name in names]
        games.append(Played(date, dict(zip(names, cards, strict=True))))
    return games


def seats(games):
    return [(game.date, number, *seat) for number, game in enumerate(games, 1) for seat in game.cards.items()]


def everyone(games):
    return [name for name in [*NAMES, "Ida"] if any(name in game.cards for game in games)]


def total(game, name):
    return game.cards[name].total if name in game.cards else ""


def results(games, rules):
    yield ["Date", "Game", "Player", "Total"]
    yield from ([date, number, name, card.total] for date, number, name, card in seats(games))


def wide(games, rules):
    yield ["Dato", *everyone(games), "Aftenens sum"]
    for game in games:
        totals = [total(game, name) for name in everyone(games)]
        yield [game.date, *(each or "afbud" for each in totals), sum(filter(None, totals))]
    yield ["I alt", *(sum(total(game, name) or 0 for game in games) for name in everyone(games))]


def pairs(games, rules):
    yield ["Date", *(f"{what} {seat}" for seat in range(1, 5) for what in ("Player", "Score"))]
    for game in games:
        yield [game.date, *(cell for name, card in game.cards.items() for cell in (name, card.total))]


def names_and_then_scores(games, rules):
    yield ["Datum", *(f"{what} {seat}" for what in ("Spieler", "Punkte") for seat in range(1, 5))]
    for game in games:
        yield [game.date, *[*game.cards, "", ""][:4], *(card.total for card in game.cards.values())]


def across(games, rules):
    yield ["", *(game.date for game in games), "Snit"]
    for name in everyone(games):
        totals = [total(game, name) for game in games]
        yield [name, *totals, sum(filter(None, totals)) / len(list(filter(None, totals)))]
    yield ["Sum", *(sum(card.total for card in game.cards.values()) for game in games)]


def numbered_across(games, rules):
    yield ["Spelare", *(f"Spel {number}" for number in range(1, len(games) + 1))]
    yield ["Datum", *(game.date for game in games)]
    yield from ([name, *(total(game, name) for game in games)] for name in everyone(games))


def cards(games, rules):
    columns = range(1, rules.columns + 1)
    yield ["Date", "Game", "Name", *(f"{field.name} {at}" for at in columns for field in rules.fields), "Total"]
    for date, number, name, card in seats(games):
        yield [date, number, name, *(points for column in card.boxes for points in column), card.total]


def cards_under_two_rows(games, rules):
    yield ["Dato", "Spil", "Navn", *(cell for f in rules.fields for cell in [f.names["da"], "", ""][: rules.columns])]
    if rules.columns > 1:
        yield ["", "", "", *[1, 2, 3] * len(rules.fields)]
    for date, number, name, card in seats(games):
        yield [date, number, name, *(points for field in zip(*card.boxes, strict=True) for points in field)]


def stacked_cards(games, rules):
    yield ["Date", "Game", "Player", *(field.name for field in rules.fields), "Bonus", "Total"]
    for date, number, name, card in seats(games):
        for at, (boxes, column) in enumerate(zip(card.boxes, card.columns, strict=True)):
            yield [*(["", "", ""] if at else [date, number, name]), *boxes, column.bonus, column.total]


def boxes(games, rules):
    yield ["Date", "Game", "Player", "Column", "Field", "Points"]
    for date, number, name, card in seats(games):
        for at, column in enumerate(card.boxes, 1):
            yield from (
                [date, number, name, at, f.name, points] for f, points in zip(rules.fields, column, strict=True)
            )


def paper(games, rules):
    for game in games:
        columns = [column for card in game.cards.values() for column in card.boxes]
        yield [game.date, *(cell for name in game.cards for cell in [name, "", ""][: rules.columns])]
        yield from ([field.name, *points] for field, *points in zip(rules.fields, *columns, strict=True))
        yield ["Total", *(column.total for card in game.cards.values() for column in card.columns)]


WITH_BOXES = [cards, cards_under_two_rows, stacked_cards, boxes, paper]


@pytest.mark.parametrize("layout", [results, wide, pairs, names_and_then_scores, across, numbered_across, *WITH_BOXES])
def test_every_layout_in_every_format(yatzy, tmp_path, layout):
    for seed, (form, saved) in enumerate(FORMATS.items()):
        rules = (STANDARD, load_rules("classic"))[seed % 3 == 1]
        store = Yatzy(tmp_path / f"store-{seed}")
        games = random_games(rules, f"{layout.__name__} {seed}")
        # A few Nordic names can be too little to tell MS-DOS from a Mac.
        encoding = "--encoding cp850" if form == "MS-DOS" else ""
        answer = store.json(f"import --rules {rules.name} {encoding}", saved(list(layout(games, rules))))
        expected = [
            {"date": str(date), "totals": {n: card.total for n, card in cards.items()}} for date, cards in games
        ]
        assert store.totals() == expected, form
        assert answer["notes"] == [], form
        if layout in WITH_BOXES:
            read = [
                list(column["boxes"].values())
                for column in store.json(f"board --game {len(games)}")["players"][-1]["columns"]
            ]
            assert read == list(map(list, [*games[-1].cards.values()][-1].boxes)), form


def unknown_columns(dice, rows):
    """Return columns that are no players, by their headings. `rows` are the table's, without its header."""
    count = len(rows)
    start = dice.choice([0, 1, 100, 240, 700, 5000])
    year = dice.randint(2019, 2026)
    scores = [[cell for cell in row if isinstance(cell, int)] for row in rows]
    columns = {
        "Ref": [start + at for at in range(count)],
        "Left": [start + count - at for at in range(count)],
        "Lfd": list(itertools.accumulate(dice.choices([1, 1, 2, 5], k=count), initial=dice.choice([1, 3000])))[1:],
        "Vuosi": [year + at // 200 for at in range(count)],
        "Token": dice.sample(range(10_000, 99_999), count),
        "MatchId": dice.sample(range(100, 999), count),
        "Paid": dice.choices([0, 1], k=count),
        "Tasoitus": dice.choices(range(5, 60, 5), k=count),
        "Sija": dice.choices([1, 2, 3, 4], k=count),
        "Yhteensä": list(map(sum, scores)),
        "Done": dice.choices(["x", "ja", "nej", ""], k=count),
        "Story": dice.choices(["close one", "new dice", "", "at the summer house"], k=count),
    }
    if count < 3 and 100 <= start < 1000:  # Two such numbers are as good as any player's.
        del columns["Ref"], columns["Left"]
    chosen = dict(dice.sample(sorted(columns.items()), dice.randint(1, 3)))
    return chosen | dice.choice([{}, {"": list(range(count))}])


def plain_wide(games, rules):
    yield ["Date", *everyone(games)]
    yield from ([game.date, *(total(game, name) for name in everyone(games))] for game in games)


def plain_across(games, rules):
    yield ["", *(game.date for game in games)]
    yield from ([name, *(total(game, name) for game in games)] for name in everyone(games))


def with_unknown_columns(rows, dice):
    extra = unknown_columns(dice, rows[1:])
    width = max(map(len, rows))
    rows = [[*row, *[""] * (width - len(row))] for row in rows]
    for heading, cells in extra.items():
        at = dice.choice([0, width]) if heading else 0
        rows = [[*row[:at], cell, *row[at:]] for row, cell in zip(rows, [heading, *cells], strict=True)]
        width += 1
    return rows, list(extra)


def with_a_weak_player(games, rules, dice):
    """Return the games with a small child, who fills Chance and strikes all the rest."""

    def card():
        columns = range(rules.columns)
        boxes = [[dice.randint(8, 28) if field.id == "chance" else 0 for field in rules.fields] for _column in columns]
        return Scorecard(rules, boxes)

    return [Played(game.date, {**dict(list(game.cards.items())[:3]), "Ida": card()}) for game in games]


def games_after_true_answers(yatzy, command, rows, no_players):
    """Return the games of a dry run whose questions are answered truly. Each refusal must name an odd column."""
    flags = []
    for _round in range(4):
        run = yatzy.run(f"{command} --json --dry-run", save(rows), *flags)
        answer = json.loads(run.out)
        if run.status == 0:
            return [{player["name"]: player["total"] for player in game["players"]} for game in answer["preview"]]
        asked = re.findall(r'--map "?([^="]+)=skip', answer["error"]["message"])
        assert set(asked) & {*no_players, "Ida"}, (rows[:4], answer)
        for label in asked:
            flags += ["--map", f"{label}={'skip' if label in no_players else 'player'}"]
    pytest.fail(f"It goes on asking: {rows[:4]}")


@pytest.mark.parametrize("layout", [plain_wide, results, pairs, plain_across, cards])
@pytest.mark.parametrize("count", [2, 3, 4, 9, 40, 500])
def test_no_player_is_made_up_or_dropped(yatzy, layout, count):
    for rules in (STANDARD, load_rules("classic"))[count > 40 :]:
        usual_games = random_games(rules, count, count if layout is plain_wide else min(count, 125))
        for seed in range(int(os.environ.get("YATZY_SEEDS", "6")) // (1 + count // 100)):
            dice = random.Random(f"{seed} {count}")
            games = with_a_weak_player(usual_games, rules, dice) if seed % 3 == 1 else usual_games
            rows, no_players = with_unknown_columns(list(layout(games, rules)), dice)
            command = f"import --rules {rules.name} --groundplay points"
            expected = [{name: card.total for name, card in game.cards.items()} for game in games]
            assert games_after_true_answers(yatzy, command, rows, no_players) == expected, rows[:4]
