"""Random games, written in every layout and format, come back as they were.

A layout is a function that takes the games and their rules, and yields the rows of a table.
"""

import datetime
import itertools
import json
import os
import random
import re
from typing import NamedTuple

import pytest
from helpers import STANDARD, Yatzy
from spreadsheets import FORMATS, padded, save

from yatzy_cli import Scorecard, load_rules

CLASSIC = load_rules("classic")
NAMES = ["Anna", "Søren", "Kåre", "Åse Ærø", "Max", "Bo", "Mäki", "Jan"]
CHILD = "Ida"
MOST_PLAYERS = 4


class Played(NamedTuple):
    date: datetime.date
    cards: dict[str, Scorecard]

    @property
    def totals(self):
        return {name: card.total for name, card in self.cards.items()}


def random_card(rules, dice):
    """Return a full card, where each box has the best of 4 or of 20 throws."""

    def box(field):
        throws = dice.choice([4, 20])
        return max(field.score(dice.choices(range(1, 7), k=5)) for _throw in range(throws))

    def column():
        return [box(field) for field in rules.fields]

    return Scorecard(rules, [column() for _column in range(rules.columns)])


def random_games(rules, seed, count=None):
    dice = random.Random(seed)
    date = datetime.date(2026, 1, 1)
    games = []
    for _game in range(count or dice.randint(2, 5)):
        date += datetime.timedelta(days=dice.choice([0, 7, 40]))
        players = dice.randint(2, MOST_PLAYERS)
        names = sorted(dice.sample(NAMES, players), key=NAMES.index)
        games.append(Played(date, {name: random_card(rules, dice) for name in names}))
    return games


def seats(games):
    """Yield the date, the game's number, the name and the card for each player in each game."""
    for number, game in enumerate(games, 1):
        for name, card in game.cards.items():
            yield game.date, number, name, card


def everyone(games):
    """Return the names of all who play in any of the games."""
    playing = {name for _date, _number, name, _card in seats(games)}
    return [name for name in [*NAMES, CHILD] if name in playing]


def total(game, name, absent=""):
    return game.cards[name].total if name in game.cards else absent


def results(games, rules):
    """Each player has a row in each game."""
    yield ["Date", "Game", "Player", "Total"]
    for date, number, name, card in seats(games):
        yield [date, number, name, card.total]


def wide(games, rules):
    """Each game has a row and each player a column, and there are sums to the right and below."""
    names = everyone(games)
    yield ["Dato", *names, "Aftenens sum"]
    for game in games:
        totals = [total(game, name, absent="afbud") for name in names]
        yield [game.date, *totals, sum(game.totals.values())]
    sums = ["I alt"]
    for name in names:
        sums.append(sum(total(game, name, absent=0) for game in games))
    yield sums


def pairs(games, rules):
    """Each game has a row, where each name has its score beside it."""
    yield ["Date", "Player 1", "Score 1", "Player 2", "Score 2", "Player 3", "Score 3", "Player 4", "Score 4"]
    for game in games:
        row = [game.date]
        for name, card in game.cards.items():
            row += [name, card.total]
        yield row


def names_and_then_scores(games, rules):
    """Each game has a row, where all the names come before the scores."""
    yield ["Datum", "Spieler 1", "Spieler 2", "Spieler 3", "Spieler 4", "Punkte 1", "Punkte 2", "Punkte 3", "Punkte 4"]
    for game in games:
        names = padded(list(game.cards), MOST_PLAYERS)
        yield [game.date, *names, *game.totals.values()]


def across(games, rules):
    """Each player has a row and each game a column, and there are means to the right and sums below."""
    dates = [game.date for game in games]
    yield ["", *dates, "Snit"]
    for name in everyone(games):
        cells = [total(game, name) for game in games]
        totals = [cell for cell in cells if cell]
        yield [name, *cells, sum(totals) / len(totals)]
    sums = [sum(game.totals.values()) for game in games]
    yield ["Sum", *sums]


def numbered_across(games, rules):
    """Each player has a row, and each game a numbered column with its date under the number."""
    yield ["Spelare", *(f"Spel {number}" for number in range(1, len(games) + 1))]
    yield ["Datum", *(game.date for game in games)]
    for name in everyone(games):
        yield [name, *(total(game, name) for game in games)]


def cards(games, rules):
    """Each card has a row, with the boxes of one column after those of another."""
    headings = []
    for column in range(1, rules.columns + 1):
        headings += [f"{field.name} {column}" for field in rules.fields]
    yield ["Date", "Game", "Name", *headings, "Total"]
    for date, number, name, card in seats(games):
        points = itertools.chain.from_iterable(card.boxes)
        yield [date, number, name, *points, card.total]


def cards_under_two_rows(games, rules):
    """Each card has a row. Each field's name stands over its columns, which are numbered in a second row."""
    headings = []
    for field in rules.fields:
        headings += padded([field.names["da"]], rules.columns)
    yield ["Dato", "Spil", "Navn", *headings]
    if rules.columns > 1:
        column_numbers = [1, 2, 3] * len(rules.fields)
        yield ["", "", "", *column_numbers]
    for date, number, name, card in seats(games):
        row = [date, number, name]
        for points_in_one_field in zip(*card.boxes, strict=True):
            row += points_in_one_field
        yield row


def stacked_cards(games, rules):
    """Each column of a card has a row, and only the first of them says whose it is."""
    yield ["Date", "Game", "Player", *(field.name for field in rules.fields), "Bonus", "Total"]
    for date, number, name, card in seats(games):
        whose = [date, number, name]
        for points, column in zip(card.boxes, card.columns, strict=True):
            yield [*whose, *points, column.bonus, column.total]
            whose = ["", "", ""]


def boxes(games, rules):
    """Each box has a row."""
    yield ["Date", "Game", "Player", "Column", "Field", "Points"]
    for date, number, name, card in seats(games):
        for column_number, column in enumerate(card.boxes, 1):
            for field, points in zip(rules.fields, column, strict=True):
                yield [date, number, name, column_number, field.name, points]


def paper(games, rules):
    """Each game is laid out like the paper sheet, one below another."""
    for game in games:
        names = []
        columns = []
        column_totals = []
        for name, card in game.cards.items():
            names += padded([name], rules.columns)
            columns += card.boxes
            column_totals += [column.total for column in card.columns]
        yield [game.date, *names]
        for field, *points in zip(rules.fields, *columns, strict=True):
            yield [field.name, *points]
        yield ["Total", *column_totals]


WITH_TOTALS = [results, wide, pairs, names_and_then_scores, across, numbered_across]
WITH_BOXES = [cards, cards_under_two_rows, stacked_cards, boxes, paper]


@pytest.mark.parametrize("layout", WITH_TOTALS + WITH_BOXES)
def test_every_layout_is_read_in_every_format(yatzy, tmp_path, layout):
    for seed, (form, save_in_that_form) in enumerate(FORMATS.items()):
        rules = CLASSIC if seed % 3 == 1 else STANDARD
        store = Yatzy(tmp_path / f"store-{seed}")
        games = random_games(rules, f"{layout.__name__} {seed}")
        file = save_in_that_form(list(layout(games, rules)))
        # A few Nordic names can be too little to tell MS-DOS from a Mac.
        encoding = "--encoding cp850" if form == "MS-DOS" else ""
        answer = store.json(f"import --rules {rules.name} {encoding}", file)

        assert store.totals() == [{"date": str(game.date), "totals": game.totals} for game in games], form
        assert answer["notes"] == [], form
        if layout in WITH_BOXES:
            last_card = list(games[-1].cards.values())[-1]
            last_player = store.json(f"board --game {len(games)}")["players"][-1]
            written = [list(column) for column in last_card.boxes]
            read = [list(column["boxes"].values()) for column in last_player["columns"]]
            assert read == written, form


def sum_of_numbers(row):
    return sum(cell for cell in row if isinstance(cell, int))


def counter_with_gaps(dice, count):
    steps = dice.choices([1, 1, 2, 5], k=count)
    start = dice.choice([1, 3000])
    return [start + so_far for so_far in itertools.accumulate(steps)]


def unknown_columns(dice, rows):
    """Return a few columns that are no players, by their headings. `rows` are the table's, without its header."""
    count = len(rows)
    start = dice.choice([0, 1, 100, 240, 700, 5000])
    year = dice.randint(2019, 2026)
    columns = {
        "Ref": [start + row for row in range(count)],
        "Left": [start + count - row for row in range(count)],
        "Lfd": counter_with_gaps(dice, count),
        "Vuosi": [year + row // 200 for row in range(count)],  # This is Finnish for "year".
        "Token": dice.sample(range(10_000, 99_999), count),
        "MatchId": dice.sample(range(100, 999), count),
        "Paid": dice.choices([0, 1], k=count),
        "Tasoitus": dice.choices(range(5, 60, 5), k=count),  # This is Finnish for "handicap".
        "Sija": dice.choices([1, 2, 3, 4], k=count),  # This is Finnish for "place".
        "Yhteensä": [sum_of_numbers(row) for row in rows],  # This is Finnish for "in all".
        "Done": dice.choices(["x", "ja", "nej", ""], k=count),
        "Story": dice.choices(["close one", "new dice", "", "at the summer house"], k=count),
    }
    if count < 3 and 100 <= start < 1000:  # Two such numbers are as good as any player's.
        del columns["Ref"], columns["Left"]
    how_many = dice.randint(1, 3)
    chosen = dict(dice.sample(sorted(columns.items()), how_many))
    has_row_numbers_with_no_heading = dice.choice([False, True])
    if has_row_numbers_with_no_heading:
        chosen[""] = list(range(count))
    return chosen


def plain_wide(games, rules):
    """Each game has a row and each player a column."""
    names = everyone(games)
    yield ["Date", *names]
    for game in games:
        yield [game.date, *(total(game, name) for name in names)]


def plain_across(games, rules):
    """Each player has a row and each game a column."""
    yield ["", *(game.date for game in games)]
    for name in everyone(games):
        yield [name, *(total(game, name) for game in games)]


def with_unknown_columns(rows, dice):
    """Return the rows with unknown columns put first or last, and the headings of those columns."""
    unknown = unknown_columns(dice, rows[1:])
    width = max(map(len, rows))
    rows = [padded(row, width) for row in rows]
    for heading, cells in unknown.items():
        position = dice.choice([0, len(rows[0])]) if heading else 0
        for row, cell in zip(rows, [heading, *cells], strict=True):
            row.insert(position, cell)
    return rows, list(unknown)


def with_a_weak_player(games, rules, dice):
    """Return the games with a small child in the last seat, who fills Chance and strikes all the rest."""

    def childs_column():
        return [dice.randint(8, 28) if field.id == "chance" else 0 for field in rules.fields]

    with_the_child = []
    for game in games:
        players = dict(itertools.islice(game.cards.items(), MOST_PLAYERS - 1))
        players[CHILD] = Scorecard(rules, [childs_column() for _column in range(rules.columns)])
        with_the_child.append(Played(game.date, players))
    return with_the_child


def previewed_totals(game):
    return {player["name"]: player["total"] for player in game["players"]}


def games_after_true_answers(yatzy, command, rows, no_players):
    """Return the games of a dry run whose questions are answered truly. Each refusal must name an odd column."""
    flags = []
    for _round in range(4):
        run = yatzy.run(f"{command} --json --dry-run", save(rows), *flags)
        answer = json.loads(run.out)
        if run.status == 0:
            return [previewed_totals(game) for game in answer["preview"]]
        asked = re.findall(r'--map "?([^="]+)=skip', answer["error"]["message"])
        assert set(asked) & {*no_players, CHILD}, (rows[:4], answer)
        for label in asked:
            role = "skip" if label in no_players else "player"
            flags += ["--map", f"{label}={role}"]
    pytest.fail(f"It goes on asking: {rows[:4]}")


@pytest.mark.parametrize("layout", [plain_wide, results, pairs, plain_across, cards])
@pytest.mark.parametrize("count", [2, 3, 4, 9, 40, 500], ids="{}_games".format)
def test_no_player_is_made_up_or_dropped(yatzy, layout, count):
    # A long history is slow to read, so it gets fewer rules and seeds, and in most layouts it is cut short.
    all_rules = [STANDARD, CLASSIC] if count <= 40 else [CLASSIC]
    seeds = int(os.environ.get("YATZY_SEEDS", "6")) // (1 + count // 100)
    length = count if layout is plain_wide else min(count, 125)

    for rules in all_rules:
        usual_games = random_games(rules, seed=count, count=length)
        for seed in range(seeds):
            dice = random.Random(f"{seed} {count}")
            games = with_a_weak_player(usual_games, rules, dice) if seed % 3 == 1 else usual_games
            rows, no_players = with_unknown_columns(list(layout(games, rules)), dice)
            command = f"import --rules {rules.name} --groundplay points"
            expected = [game.totals for game in games]
            assert games_after_true_answers(yatzy, command, rows, no_players) == expected, rows[:4]
