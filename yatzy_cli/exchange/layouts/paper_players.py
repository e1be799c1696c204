"""This module finds the players of a game on a paper sheet, and the columns that each of them has.

A `Paper` is one game on a sheet with fields down and players across. Its *head* is the rows over its table, its *body*.
A *hint* is a column that is printed on the sheet, with each field's highest score, or its *par*: what the bonus takes.
"""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from yatzy_cli.core.names import name_key
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import is_strike, is_value, whole_number
from yatzy_cli.exchange.grid import Row
from yatzy_cli.exchange.layouts.paper_parts import Paper

# So many numbers, all as they would be printed, show that a column is a hint.
_SURE_NAMED_HINT = 7
_SURE_UNNAMED_HINT = 3


class Player(NamedTuple):
    name: str  # It is empty for scores that have no name over them.
    columns: list[int]


class _Block(NamedTuple):
    """This is the part of the table that one player has."""

    span: range  # These are all its columns, with any that are there for space.
    columns: list[int]  # These are those that hold the scores.


def find_players(paper: Paper, rows: list[Row]) -> list[Player]:
    """Return the players who have something other than zeros and dashes in these rows.

    Any such columns that are nobody's come last, as one player with no name.
    """
    used_columns = _columns_with_scores(paper, rows)
    names = paper.names_in(paper.names_row) if paper.names_row else {}
    blocks = _blocks_by_numbering(paper)
    # With a different name over each number, the numbers are seats.
    if not blocks or any(_has_different_names(block, names) for block in blocks):
        names = _without_column_numbers(names, paper.rules)
        blocks = _blocks_by_names(paper, names, used_columns, rows)
    candidates = []
    for block in blocks:
        names_over = _names_over(block, names)
        player = Player(names_over[0] if names_over else "", block.columns)
        if used_columns.intersection(player.columns) and not _is_hint(paper, player):
            candidates.append(player)
    players = [player for player in candidates if _is_somebody(paper, player)]
    spans = [block.span for block in blocks]
    stray_columns = sorted(used_columns.difference(*spans, names))
    if not players:  # A column that is headed as a sum has nothing to sum up.
        for player in candidates:
            if not paper.labels.mapped_role(player.name):
                stray_columns += player.columns
    unnamed_columns = [column for column in stray_columns if not _is_hint(paper, Player("", [column]))]
    if unnamed_columns:
        players.append(Player("", unnamed_columns))
    return players


def _columns_with_scores(paper: Paper, rows: Iterable[Row]) -> set[int]:
    """Return the columns that have a value other than a zero or a dash in these rows."""
    columns = set()
    for row in rows:
        for column, text in paper.texts_beside_label(row).items():
            if is_value(text) and whole_number(text) != 0 and not is_strike(text):
                columns.add(column)
    return columns


def _blocks_by_numbering(paper: Paper) -> list[_Block]:
    """Return a block for each run in the nearest row such as 1 2 3 1 2 3 over the table, or none if there is none."""
    for row in reversed(paper.head):
        if numbers := paper.numbering(row):
            runs: list[list[int]] = []
            for column, number in numbers.items():
                if number == 1:  # A numbering always begins so.
                    runs.append([])
                runs[-1].append(column)
            return [_Block(range(run[0], run[-1] + 1), run) for run in runs]
    return []


def _names_over(block: _Block, names: dict[int, str]) -> list[str]:
    return [names[column] for column in block.span if column in names]


def _has_different_names(block: _Block, names: dict[int, str]) -> bool:
    """Tell whether the names over the block differ by more than a number at their end."""
    stems = {name_key(name).rstrip("123456789 ") for name in _names_over(block, names)}
    return len(stems) > 1


def _without_column_numbers(names: dict[int, str], rules: Rules) -> dict[int, str]:
    """Return the names without their numbers if they are as "Anna 1", "Anna 2" and "Anna 3", and else as they are."""
    are_all_numbered = all(re.search(" [1-9]$", name) for name in names.values())
    some_are_neighbours = any(column + 1 in names for column in names)
    if rules.columns > 1 and are_all_numbered and some_are_neighbours:
        return {column: name[:-2] for column, name in names.items()}
    return names


def _blocks_by_names(paper: Paper, names: dict[int, str], used_columns: set[int], rows: list[Row]) -> list[_Block]:
    """Return a block for each player. A name stands over its player's first column, or over each of them."""
    count = paper.rules.columns
    starts = []
    for column, name in names.items():
        name_to_the_left = names.get(column - 1, "")
        if count == 1 or name_key(name) != name_key(name_to_the_left):
            starts.append(column)
    last_end = max([*starts, *used_columns], default=0) + count
    spans = [range(start, end) for start, end in pairwise([*starts, last_end])]
    filled_columns = {column for row in paper.body for column in paper.texts_beside_label(row)}
    if len(spans) == 1 and len(filled_columns) == 1 and all(row.at(starts[0]) for row in rows):
        return [_Block(spans[0], starts)]  # One full column and nothing else is a one-column game.
    blocks = []
    for span in spans:
        # An empty column is a spacer if the player has enough without it.
        filled_in_span = sorted(filled_columns.intersection(span))
        columns = filled_in_span if len(filled_in_span) >= count else list(span)
        extra_columns = [column for column in columns[count:] if column in used_columns]
        blocks.append(_Block(span, columns[:count] + extra_columns))
    return blocks


def _is_somebody(paper: Paper, player: Player) -> bool:
    """Tell whether --map calls the name a player, or says nothing of it and it is no heading such as Total."""
    if role := paper.labels.mapped_role(player.name):
        return role == "player"
    return not words.heading_meaning(player.name)


def _is_hint(paper: Paper, player: Player) -> bool:
    """Tell whether the would-be player is a printed column that gives each field's highest score, or its par."""
    if len(player.columns) > 1 or paper.labels.mapped_role(player.name):
        return False
    column = player.columns[0]
    printed = []
    for row in paper.body:
        if field := paper.field(row):
            printed.append((field, whole_number(row.at(column))))
    if player.name:
        return len(printed) >= _SURE_NAMED_HINT and all(
            points == paper.rules.highest(field) for field, points in printed
        )
    if column != paper.label_column + 1 or paper.names_row is None:
        return False
    matches = [points in _hints_for(paper.rules, field) for field, points in printed if points]
    return len(matches) >= _SURE_UNNAMED_HINT and all(matches)


def _hints_for(rules: Rules, field: Field) -> list[int]:
    """Return the numbers that a sheet may print beside a field: its highest score, and any par."""
    highest = rules.highest(field)
    return [highest, rules.par(field)] if field.pattern.face else [highest]
