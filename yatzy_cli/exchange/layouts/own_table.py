"""This module writes and reads the table of an export: a row for each player in each game, and a column for each box.

A *draft* is a game as it is read. A *house* is a club that plays by rules of its own.
"""

import datetime
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.scorecard import Boxes, Scorecard
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, summarise
from yatzy_cli.core.names import clean_name
from yatzy_cli.core.rules.ruleset import YATZY, Rules
from yatzy_cli.exchange.cells import box_points, required_number, whole_number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Row
from yatzy_cli.exchange.layouts.grouping import group_into_games, player_key_reader
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.rule_files import BUILT_IN, load_rules
from yatzy_cli.exchange.words import label_key

Cell = str | int | datetime.date | None
_LoadedRules = dict[tuple[str, int], Rules]  # These are rule sets by their name and their number of columns.
_REPEAT = "repeat_bonus.1"  # This heads the bonus for extra Yatzys.
_FACTS = ("left", "finished", "league", "tournament", "rules", "columns", "uid")


def _built_in(name: str, columns: int, loaded: _LoadedRules) -> Rules | None:
    """Return the rules with this name and so many columns, or None if they are neither built in nor in `loaded`.

    `loaded` is a cache, to which a built-in set is added.
    """
    if name in BUILT_IN and (name, columns) not in loaded:
        rules = load_rules(name)
        loaded[name, columns] = rules if rules.variant.has_extras else rules.with_columns(columns)
    return loaded.get((name, columns))


class WrittenGame(NamedTuple):
    """This is what a game's rows need of it, which is far less than its entries."""

    summary: Summary
    boxes: list[tuple[Boxes, ...] | None]  # Each player has these, or None for a recorded result.
    repeat_bonuses: list[int]


def written_game(state: GameState) -> WrittenGame:
    boxes = [None if player.recorded else player.card.boxes for player in state.players]
    return WrittenGame(summarise(state), boxes, [player.card.repeat_bonus for player in state.players])


class OwnTable:
    """This makes the rows of an export, with room for the games of all these rule sets."""

    def __init__(self, rule_sets: Sequence[Rules]) -> None:
        self.columns = max((rules.columns for rules in rule_sets), default=1)
        column_headings = [f"column {number}" for number in range(1, self.columns + 1)]
        # The header is `results` and then `boxes`.
        self.results = ["date", "game", "player", *column_headings, "total", *_FACTS]
        self.boxes = _box_headings(rule_sets)
        self._loaded: _LoadedRules = {}

    def rows(self, written: WrittenGame) -> Iterator[list[Cell]]:
        """Yield a row for each of the game's players."""
        game = written.summary
        rules = game.rules
        league = game.league.name if game.league else None
        tournament = game.table.tournament.name if game.table else None  # This table is one that players sit at.
        facts: list[Cell] = [league, tournament, self._rules_label(rules), rules.columns, f"yatzy-{game.uid}"]
        for result, card, repeat_bonus in zip(game.results, written.boxes, written.repeat_bonuses, strict=True):
            points = _points_by_heading(rules, card, repeat_bonus) if card else {}
            has_scored = card is None or bool(points)
            column_totals: list[Cell] = list(result.columns[: self.columns]) if has_scored else []
            column_totals += [None] * (self.columns - len(column_totals))
            total = result.total if has_scored else None
            start = [game.date, game.id, result.player.name, *column_totals, total]
            yield [*start, int(result.left), int(game.finished), *facts, *map(points.get, self.boxes)]

    def _rules_label(self, rules: Rules) -> str:
        """Return the rules' name, with a star if a house has kept a built-in set's name for other rules.

        Those must not be read back as the built-in set.
        """
        built_in = _built_in(rules.name, rules.columns, self._loaded)
        if built_in is None or built_in == rules:
            return rules.name
        return f"{rules.name}*"


def _box_headings(rule_sets: Sequence[Rules]) -> list[str]:
    """Return a heading such as "ones.2" for each box that any of the rule sets has."""
    headings: list[str] = []
    for rules in rule_sets:
        for column in range(1, rules.columns + 1):
            headings += (f"{field_id}.{column}" for field_id in rules.index)
    headings = list(dict.fromkeys(headings))
    if any(rules.variant.repeat_bonus for rules in rule_sets):
        headings.append(_REPEAT)
    return headings


def _points_by_heading(rules: Rules, card: tuple[Boxes, ...], repeat_bonus: int) -> dict[str, int]:
    """Return the points of the boxes that are filled, and of any repeat bonus."""
    points_by_heading = {}
    for column, boxes in enumerate(card, 1):
        for field_id, points in zip(rules.index, boxes, strict=True):
            if points is not None:
                points_by_heading[f"{field_id}.{column}"] = points
    if repeat_bonus:
        points_by_heading[_REPEAT] = repeat_bonus
    return points_by_heading


def read_own(header: Header, job: Job) -> list[Draft]:
    """Return the games of a table that an export has written."""
    reader = _RowReader(header)
    drafts: dict[Draft, None] = {}  # This is a set that keeps its order.
    for draft, row in group_into_games(header, header.body, job, player_key_reader(header)):
        drafts[draft] = None
        with draft.checking(row):
            reader.read_row(draft, row)
    used_columns = [header.total_column, *header.roles]
    for column, heading in enumerate(header.row.cells):
        if heading.lower() in _FACTS or re.search("[. ][1-9]$", heading):
            used_columns.append(column)
    job.account.take_table(header.row, header.body, dict.fromkeys(used_columns, ""))
    return list(drafts)


class _RowReader:
    """This reads the rows of an export, each of which is one player in one game."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._columns = {label_key(heading): column for column, heading in enumerate(header.row.cells)}
        self._player_column = header.first_column("player")
        self._total_column = header.first_column("total")
        self._loaded: _LoadedRules = {}

    def _text(self, row: Row, heading: str) -> str:
        """Return the row's text under a heading, which is empty if there is no such column."""
        return row.at(self._columns.get(label_key(heading)))

    def read_row(self, draft: Draft, row: Row) -> None:
        """Add the row's player to the draft, with their boxes, or with their totals if the row has no boxes."""
        rules = self._find_rules(row)
        if not draft.names:
            draft.rules = rules
        uid = row.at(self._columns["uid"]).lower().removeprefix("yatzy-")
        draft.uid = uid if re.fullmatch("[0-9a-f]{32}", uid) else None
        league = self._text(row, "league")
        draft.league = clean_name(league) if league else None
        seat = draft.take_seat(row.at(self._player_column))
        scores_before = len(draft.scores)
        self._read_boxes(draft, seat, row)
        self._read_repeat_bonus(draft, seat, row)
        has_boxes = len(draft.scores) > scores_before
        if not has_boxes and row.at(self._total_column):
            self._read_totals(draft, seat, row)
        has_left = required_number(self._text(row, "left") or "0")
        if has_left:
            draft.left.append(seat)

    def _find_rules(self, row: Row) -> Rules:
        """Return the rules that the row names. Refuse those that are neither built in nor given to --rules."""
        given_rules = self._header.labels.rules
        name = self._text(row, "rules")
        columns = whole_number(self._text(row, "columns")) or given_rules.columns
        if rules := _built_in(name, columns, self._loaded):
            return rules
        has_the_name = given_rules.name == name.removesuffix("*")
        if not has_the_name or given_rules == _built_in(given_rules.name, given_rules.columns, loaded={}):
            raise YatzyError(
                "unknown_rules",
                _("The rules “{name}” are not built in. Give their file to --rules.", name=name[:41]),
            )
        self._loaded[name, columns] = given_rules.with_columns(columns)
        return self._loaded[name, columns]

    def _read_boxes(self, draft: Draft, seat: int, row: Row) -> None:
        rules = draft.rules
        for card_column in range(1, rules.columns + 1):
            for field in rules.fields:
                key = label_key(f"{field.id}.{card_column}")
                if text := row.at(self._columns.get(key)):
                    draft.add_score(seat, field.id, card_column, box_points(rules, field, text))

    def _read_repeat_bonus(self, draft: Draft, seat: int, row: Row) -> None:
        text = self._text(row, _REPEAT)
        if not text:
            return
        # A card that has only the Yatzy box is enough to check that the bonus is possible.
        rules = draft.rules
        yatzy_points = whole_number(self._text(row, f"{YATZY}.1")) or 0
        card = Scorecard(rules).with_box(rules.field(YATZY), 1, yatzy_points)
        card = card.with_repeat_bonus(required_number(text))
        draft.state_repeat_bonus(seat, card.repeat_bonus)

    def _read_totals(self, draft: Draft, seat: int, row: Row) -> None:
        first_box = label_key(f"{draft.rules.fields[0].id}.1")
        if self._text(row, "finished") == "0" and first_box not in self._columns:
            raise YatzyError("invalid_value", _("The game is not finished, so it needs its boxes."))
        draft.record(seat, row, self._header.column_totals, self._header.total_column)
