"""This module tells which rows are games, in a table with a row for each game and a column for each player.

The other rows of numbers are sums, averages, places and records. A *night* is the games under one date.
"""

import datetime
from collections.abc import Sequence
from itertools import islice

from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.game.contests import shared_places
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import find_date, month_alone
from yatzy_cli.exchange.cells import amount, is_sum_or_mean, whole_number
from yatzy_cli.exchange.grid import MAX_GAMES, Row
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.series import HIGHEST_BOX, has_scores

MOST_SUM_ROWS = 10_000  # More rows than this beyond the limit of games cannot all be sums.
_MOST_IN_A_MONTH = 300
_FOOTER_ROWS = 4  # So many of the last rows may hold the players' records.


def possible_game_rows(header: Header, rows: list[Row]) -> list[Row]:
    """Return the rows that have a date, or have scores and no label such as Total or Max."""

    def may_be_a_game(row: Row) -> bool:
        if find_date(row.at(header.date_column), bare_numbers=True):
            return True
        is_extreme = name_key(row.at(0)) in meanings("extremes")
        if not has_scores(row) or is_extreme:
            return False
        return not header.is_footer(row, range(len(row.cells)))

    game_rows = filter(may_be_a_game, rows)
    return list(islice(game_rows, MAX_GAMES + MOST_SUM_ROWS))


def without_sums(header: Header, rows: list[Row]) -> list[Row]:
    """Return the rows without those whose numbers show that they follow from the games."""
    return _without_last_sums(header, _without_subtotals(header, rows))


def _without_subtotals(header: Header, rows: list[Row]) -> list[Row]:
    """Return the rows without the sums, places and records that have no date, and the sums under a month's name."""
    kept: list[tuple[Row, str]] = []  # Each has the date that holds for it.
    night: list[Row] = []
    date = ""
    for row in rows:
        text = header.sheet.shown(row, header.date_column)
        if text and not find_date(text) and (month := month_alone(text)):
            recent = kept[-_MOST_IN_A_MONTH:]
            games_in_month = [game for game, its_date in recent if _is_in_month(its_date, month)]
            if _sums_up(header, row, games_in_month, fewest_means=1):
                continue
        elif date and not text:
            is_nights_sum = 1 < len(night) < _MOST_IN_A_MONTH and _sums_up(header, row, night)
            if is_nights_sum or _has_the_places(header, row, night[-1]):
                continue
            is_among_the_last = any(row is last for last in rows[-_FOOTER_ROWS:])
            if is_among_the_last and _has_the_records(header, row, [game for game, _date in kept]):
                continue
        if text and text != date:
            date = text
            night = []
        night.append(row)
        kept.append((row, date))
    return [row for row, _date in kept]


def _without_last_sums(header: Header, rows: list[Row]) -> list[Row]:
    """Return the rows without last ones that are sums and averages, with no label or one in another language."""
    last_row = rows[-1]
    is_numbered = any(whole_number(last_row.at(column)) for column in header.id_columns)
    date_text = header.sheet.shown(last_row, header.date_column)
    if is_numbered or find_date(date_text, bare_numbers=True):
        return rows
    for count in (2, 1):
        games = rows[:-count]
        if all(_sums_up(header, footer, games) for footer in rows[-count:]):
            return games
    return rows


def _sums_up(header: Header, row: Row, games: Sequence[Row], fewest_means: int = 3) -> bool:
    """Tell whether the row's scores are the sums or the means of those in the games."""
    columns = []
    for column, text in enumerate(row.cells):
        may_be_a_player = not header.meaning(column) and column != header.date_column
        if may_be_a_player and amount(text) > HIGHEST_BOX:
            columns.append(column)
    texts = [row.at(column) for column in columns]
    texts_above = ([game.at(column) for game in games] for column in columns)
    return is_sum_or_mean(texts, texts_above, fewest_sums=1, fewest_means=fewest_means)


def _number_columns(header: Header, row: Row) -> list[int]:
    """Return the columns in which the row has a whole number other than 0, and whose headings may be names."""
    return [column for column, text in enumerate(row.cells) if whole_number(text) and not header.meaning(column)]


def _has_the_places(header: Header, row: Row, game: Row) -> bool:
    """Tell whether the row's numbers are the players' places in the game."""
    columns = _number_columns(header, row)
    places = shared_places([amount(game.at(column)) for column in columns])
    return len(columns) > 1 and places == [whole_number(row.at(column)) for column in columns]


def _has_the_records(header: Header, row: Row, games: Sequence[Row]) -> bool:
    """Tell whether the row's numbers are each player's highest score in the games."""
    columns = _number_columns(header, row)
    if len(columns) < 2 or len(games) < 3:
        return False
    for column in columns:
        record = max(amount(game.at(column)) for game in games)
        if amount(row.at(column)) != record:
            return False
    # A game that equals an earlier one is not their records.
    return all(game.cells[1:] != row.cells[1:] for game in games)


def _is_in_month(text: str, month: datetime.date) -> bool:
    """Tell whether the text is a date in the month, whether its day or its month is read first."""
    date = find_date(text, bare_numbers=True)
    if date is None:
        return False
    return any(day is not None and day.replace(day=1) == month for day in (date.day_first, date.month_first))
