"""This module reads the layout with players down and games across.

A *draft* is a game as it is read. A *series* is a column with its heading, or a row with its name.
A column is *mapped* if --map gives it a role. A game has one column of totals, or one for each column of the card.
A series' `highest` is its highest number, and one up to HIGHEST_BOX is too low to be taken for a game's total.
"""

import re
from itertools import pairwise, product
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.notation.dates import find_date, lacks_a_year, month_alone
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import Part, column_name
from yatzy_cli.exchange.accounting import (
    A_GAME,
    A_PLAYER,
    NAMES,
    Accountant,
    question_about,
    reason_to_leave_out,
    role_choice,
)
from yatzy_cli.exchange.cells import amount, is_absence, is_value, whole_number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Row, widest
from yatzy_cli.exchange.layouts.grouping import group_into_games, player_key_reader
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.questions import UnclearError
from yatzy_cli.exchange.series import HIGHEST_BOX, Series

_SUM_ROWS = 4  # So many of a table's last rows may sum up the others.
_FIRST_YEAR = 1900  # From here on, a number in a header is more likely a year than a game's number.
_TOO_LONG_FOR_A_DATE = 30


class Across(NamedTuple):
    """This is a table in this layout."""

    header: Header
    name_column: int
    game_columns: list[int]  # These are the columns that are headed as games.

    @property
    def is_dated(self) -> bool:
        return self.has_dates_in(self.header.row)

    def has_dates_in(self, row: Row) -> bool:
        """Tell whether the row has a date in one of the games' columns."""
        return any(_is_date(row.at(column)) for column in self.game_columns)

    @property
    def has_date_column(self) -> bool:
        """Tell whether the dates stand in a column of their own, so that each day has its own rows of players."""
        return self.header.date_column not in (None, self.name_column, *self.game_columns)


class _Day(NamedTuple):
    """These are rows of players who played together, with one game in each of the games' columns."""

    dated_draft: Draft | None  # It has only their date. It is None if the table has no column of dates.
    rows: list[Row]


def _is_date(text: str) -> bool:
    return len(text) < _TOO_LONG_FOR_A_DATE and bool(find_date(text, bare_numbers=True) or month_alone(text))


def _is_game_heading(text: str) -> bool:
    """Tell whether a heading is a date, or is like "Game 2" or "R2"."""
    return bool(
        _is_date(text) or words.is_numbered_game(text) or re.fullmatch("[GRS#] ?[0-9]+", text) or lacks_a_year(text)
    )


def _headed_as_games(header: Header) -> list[int]:
    """Return the columns that are headed as games. There are none if the row has numbers that do not count games."""
    columns = list(header.mapped_games)
    bare_numbers = {}
    for column in range(len(header.row.cells)):
        if column in header.mapped:
            continue
        text = header.sheet.shown(header.row, column)
        if _is_game_heading(text):
            columns.append(column)
        number = whole_number(text.rstrip("."))
        if number and not _is_date(text):
            bare_numbers[column] = number
    if bare_numbers and not _do_count_games(header, bare_numbers):
        return []
    return sorted([*columns, *bare_numbers])


def _do_count_games(header: Header, numbers: dict[int, int]) -> bool:
    """Tell whether the header's bare numbers, which are given by column, are those of games."""
    counts_up = all(after in (1, before + 1) for before, after in pairwise(numbers.values()))
    if len(numbers) < 2 or not counts_up:
        return False
    lowest = min(numbers.values())
    is_titled = any(meaning in header for meaning in ("player", "game", "round", "number"))
    starts_as_games_do = lowest == 1 or (lowest < _FIRST_YEAR and is_titled)
    return starts_as_games_do and list(numbers) != header.column_totals


def _may_be_a_player(across: Across, row: Row) -> bool:
    """Tell whether the row has something under the games, but no dates, and no label such as Total."""
    header = across.header
    meaning = header.labels.heading_meaning(row.at(across.name_column))
    if meaning not in (None, "player") or header.is_footer(row, [0]):
        return False
    return any(map(row.at, across.game_columns)) and not across.has_dates_in(row)


def _possible_name_columns(header: Header, first_game: int) -> list[Series]:
    """Return the unmapped columns of words before the games. If some have no known heading, return only those."""
    wordy = []
    for column in range(first_game):
        if header.sample[0].at(column) and header.column_kind(column) == "names" and column not in header.mapped:
            wordy.append(header.column(column))
    without_meaning = [series for series in wordy if not header.meaning(series.index)]
    return without_meaning or wordy


def find_across(header: Header) -> Across | None:
    """Return the table under this header, or None if it is not in this layout."""
    if not header.sample:
        return None
    game_columns = _headed_as_games(header)
    if not game_columns or header.highest(game_columns) <= HIGHEST_BOX:
        return None
    name_column = header.first_column("player")
    if name_column is None:
        candidates = _possible_name_columns(header, game_columns[0])
        if not candidates:
            return None
        name_column = candidates[0].index
    elif header.column_kind(game_columns[0]) == "scores":
        return Across(header, name_column, game_columns)
    first_row = header.sample[0]
    if words.heading_meaning(first_row.at(name_column)):
        return None
    texts = [first_row.at(column) for column in game_columns]
    has_scores = all(is_absence(text) or is_value(text) or amount(text) for text in texts)
    return Across(header, name_column, game_columns) if has_scores else None


def _ask_where_the_names_are(across: Across) -> None:
    """Raise UnclearError if no heading says where the names are, and it is not plain from the columns."""
    header = across.header
    if "player" in header:
        return
    candidates = _possible_name_columns(header, across.game_columns[0])
    if len(candidates) > 1 or header.meaning(across.name_column) == "other":
        questions = [question_about(header.sheet, series, "", role_choice(series, NAMES)) for series in candidates]
        raise UnclearError(questions)


def read_across(across: Across, job: Job) -> list[Draft]:
    """Return the sheet's games. A second header, as for a new season, starts a new table."""
    sheet = across.header.sheet
    labels = across.header.labels
    start = across.header.position
    names_heading = across.header.row.at(across.name_column)
    drafts = []
    body: list[Row] = []
    for position, row in enumerate(sheet.rows[start:], start + 1):
        next_table = None
        if row.at(across.name_column) == names_heading:
            next_table = find_across(Header(sheet, labels, row, position))
        if next_table:
            drafts += _read_table(across, body, job)
            across = next_table
            body = []
        else:
            body.append(row)
    return drafts + _read_table(across, body, job.after_games(len(drafts)))


def _row_as_series(across: Across, row: Row) -> Series:
    texts = [row.at(column) for column in across.game_columns]
    return Series(row.at(across.name_column), texts, index=row.number)


def _player_rows(across: Across, body: list[Row]) -> list[Row]:
    """Return the players' rows. Raise UnclearError if it is in doubt whether a row is a player's."""
    accountant = Accountant(across.header.labels)
    rows_by_number = {row.number: row for row in body if _may_be_a_player(across, row)}
    players: list[Series] = []
    doubts: dict[Series, str] = {}
    for position, row in enumerate(rows_by_number.values()):
        series = _row_as_series(across, row)
        is_among_the_last = position >= len(rows_by_number) - _SUM_ROWS
        may_sum_up = players if is_among_the_last else []
        if not accountant.is_mapped_as_player(series) and reason_to_leave_out(series, may_sum_up):
            continue
        if series.label and (doubt := accountant.doubt_by_itself(series, may_sum_up)):
            doubts[series] = doubt
        else:
            players.append(series)
    doubts |= accountant.doubts_by_comparing(players)
    if doubts:
        questions = [
            question_about(across.header.sheet, series, doubt, role_choice(series, A_PLAYER))
            for series, doubt in doubts.items()
        ]
        raise UnclearError(questions)
    return [rows_by_number[player.index] for player in players]


def _columns_of_scores(across: Across, rows: list[Row], job: Job) -> list[int]:
    """Return the columns that hold games. Raise UnclearError if another can neither be used nor left out.

    A column that is left out gets its reason noted in the job's account, which tells the user how the file was read.
    """
    header = across.header
    games = [header.column(column, rows) for column in across.game_columns]
    placed = {*across.game_columns, across.name_column, header.date_column}
    questions = []
    for column in range(widest(rows)):
        if column in placed or header.meaning(column):
            continue
        series = header.column(column, rows)
        if not series.has_numbers:
            continue
        games_before = [game for game in games if game.index < column]
        if reason := reason_to_leave_out(series, games_before):
            job.account.leave_out(column, reason)
        elif games_before and not series.label and series.highest > HIGHEST_BOX:
            games.append(series)  # The heading to its left stands over it too.
        elif words.whose_scores(series.label) is None or not series.sums_up(games_before):
            questions.append(question_about(header.sheet, series, "", role_choice(series, A_GAME)))
    if header.mapped_games and (total := _total_that_may_be_a_game(header, rows)):
        reason = _("It is not the sum of the games.")
        questions.append(question_about(header.sheet, total, reason, role_choice(total, A_GAME)))
    if questions:
        raise UnclearError(questions)
    return sorted(game.index for game in games)


def _total_that_may_be_a_game(header: Header, rows: list[Row]) -> Series | None:
    """Return the column that is headed as the total, if it may be a game like those that --map has named, or None."""
    if header.total_column is None or header.total_column in header.mapped:
        return None
    total = header.column(header.total_column, rows)
    mapped_scores = [
        header.column(column, rows) for column in header.mapped if header.column(column).highest > HIGHEST_BOX
    ]
    games = [header.column(column, rows) for column in _headed_as_games(header)]
    is_a_sum = total.mostly_adds_up(games) or total.mostly_adds_up(mapped_scores)
    return None if is_a_sum or total.highest <= HIGHEST_BOX else total


def _split_into_games(header: Header, columns: list[int]) -> list[list[int]]:
    """Return each game's columns: one for each column of the card if the table looks so, and else a single one."""
    count = header.labels.rules.columns
    groups = [columns[start : start + count] for start in range(0, len(columns), count)]
    are_cards = all(len(group) == count and _is_headed_as_one_game(header, group) for group in groups)
    if are_cards and header.could_be_one_column(columns):
        return groups
    return [[column] for column in columns]


def _is_headed_as_one_game(header: Header, columns: list[int]) -> bool:
    """Tell whether each column has no heading, that of the first, or its number among them."""
    first_heading = header.row.at(columns[0])
    return all(header.row.at(column) in ("", first_heading, str(number)) for number, column in enumerate(columns, 1))


def _find_row_of_dates(across: Across, body: list[Row]) -> Row | None:
    """Return the row that has the games' dates, or None. It is the header, or is near it or the table's end."""
    header = across.header
    just_above = header.sheet.rows[max(0, header.position - 2) : header.position]
    for row in [header.row, *just_above, *body[:1], *body[-3:]]:
        if across.has_dates_in(row):
            return row
    return None


def _split_into_days(across: Across, rows: list[Row], job: Job) -> list[_Day]:
    """Return the rows of each day. With no column of dates, all the rows belong together."""
    if not across.has_date_column:
        return [_Day(None, rows)] if rows else []
    rows_by_day: dict[Draft, list[Row]] = {}
    for dated_draft, row in group_into_games(across.header, rows, job, player_key_reader(across.header)):
        rows_by_day.setdefault(dated_draft, []).append(row)
    return [_Day(dated_draft, day_rows) for dated_draft, day_rows in rows_by_day.items()]


def _read_table(across: Across, body: list[Row], job: Job) -> list[Draft]:
    """Return the games in the rows under one header, and note what each column was taken for."""
    _ask_where_the_names_are(across)
    rows = _player_rows(across, body)
    games = _split_into_games(across.header, _columns_of_scores(across, rows, job))
    date_row = _find_row_of_dates(across, body)
    days = _split_into_days(across, rows, job)
    played_count = 0
    for day, columns in product(days, games):
        if any(row.at(columns[0]) for row in day.rows):
            played_count += 1
    job.check_game_count(played_count)
    drafts = []
    for day, columns in job.with_progress(list(product(days, games))):
        draft = _start_draft(across.header, day, columns[0], date_row)
        for row in day.rows:
            texts = list(map(row.at, columns))
            if not job.note_if_absent(texts):
                with draft.checking(row, columns[0]):
                    seat = draft.take_seat(row.at(across.name_column))
                    draft.record_side_by_side(seat, row, columns)
        if draft.names or draft.problems:
            drafts.append(draft)
    _account_for(across, rows, games, job)
    if date_row:
        job.account.use_rows([date_row])
    return drafts


def _start_draft(header: Header, day: _Day, column: int, date_row: Row | None) -> Draft:
    """Return the day's game that begins in this column, with its date but no players."""
    sheet = header.sheet
    first_row = day.rows[0] if day.dated_draft else header.row
    draft = Draft(sheet, sheet.where(first_row, column), header.labels.rules)
    if day.dated_draft:
        draft.written_date = day.dated_draft.written_date
        draft.month = day.dated_draft.month
        draft.problems = list(day.dated_draft.problems)
    elif date_row is None:
        draft.read_date(header.row, column=None)
    elif _is_date(sheet.shown(date_row, column)):
        draft.read_date(date_row, column)
    if not draft.written_date and lacks_a_year(header.row.at(column)):
        draft.warn("no_year", draft.where, _("the date has no year, so the game comes in undated."))
    return draft


def _account_for(across: Across, rows: list[Row], games: list[list[int]], job: Job) -> None:
    """Note what each column was taken for. `games` has each game's columns."""
    header = across.header
    roles: dict[int | None, str] = {}
    for column, role in header.mapped_as("game", "total").items():
        roles[column] = role
    for columns in games:
        job.account.take("game", Part.worded(column_name, header.row, columns[0]))
        for column in columns:
            roles[column] = ""  # It is told of by its game's first column.
    roles[across.name_column] = "player"
    if across.has_date_column:
        roles[header.date_column] = "date"
    job.account_for(header, rows, roles)
