"""This module reads the layout with a row for each game and a column for each player.

A *draft* is a game as it is read. A *seat* is a player's name, with the columns of their scores in one game.
"""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.notation.dates import find_date
from yatzy_cli.exchange import words
from yatzy_cli.exchange.accounting import reason_to_leave_out
from yatzy_cli.exchange.cells import is_value
from yatzy_cli.exchange.drafts import Draft, unnamed_scores_error
from yatzy_cli.exchange.grid import Row
from yatzy_cli.exchange.layouts.grouping import with_dates
from yatzy_cli.exchange.layouts.header import Header, header_over, with_header_above
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.layouts.wide_players import Player, find_players, names_over, unplaced_columns
from yatzy_cli.exchange.layouts.wide_rows import MOST_SUM_ROWS, possible_game_rows, without_sums
from yatzy_cli.exchange.series import HIGHEST_BOX, has_scores


class _Seat(NamedTuple):
    name: str
    columns: list[int]


def find_header(headers: list[Header]) -> Header | None:
    """Return the header that has the players' names, or None if the sheet is not in this layout.

    It is the last row above the first scores, since a title can have a cell over a column too.
    """
    for above, header in with_header_above(headers):
        if has_scores(header.row) or "player" in header:
            continue
        if not (header.sample and has_scores(header.sample[0])):
            continue
        if above:
            header = _with_names_from(above, header)
        columns = unplaced_columns(header, possible_game_rows(header, header.sample))
        would_be_players = [
            column for column in columns if column.index in header.mapped or not reason_to_leave_out(column)
        ]
        names = [name for name in names_over(header, would_be_players) if name]
        if names:
            return header if _can_be_players(header, names) else None
    return None


def _can_be_players(header: Header, names: list[str]) -> bool:
    """Tell whether the header's names are not those of games, boxes or dates."""
    are_games = all(map(words.is_numbered_game, names))
    field_headings = [text for text in header.row.cells if len(text) > 2 and header.labels.field(text)]
    are_boxes = len(field_headings) > 2
    return not (are_games or are_boxes or any(map(find_date, names)))


def _with_names_from(above: Header, header: Header) -> Header:
    """Return the header, with the names from the row above put in where it has only 1, 2, 3 or "Score"."""
    cells = header.row.cells
    under_names = [column for column, text in enumerate(cells) if is_value(text)]
    first_texts = [cells[column] for column in under_names[:2]]
    if first_texts != ["1", "2"]:
        under_names = [column for column, text in enumerate(cells) if words.whose_scores(text) == ""]
    if len(under_names) < 2:
        return header
    joined = list(cells)
    for column in under_names:
        joined[column] = above.row.at(column)
    return Header(header.sheet, header.labels, above.row._replace(cells=joined), header.position)


def read_wide(header: Header, job: Job) -> list[Draft]:
    """Return the sheet's games. A second header, as for a new season, starts a new table."""
    date_heading = header.row.at(header.date_column)
    rows = header.sheet.rows
    if date_heading and header.row.cells.count(date_heading) > 1:
        cause = _("{place}: there are several tables side by side.", place=header.sheet.where(header.row))
        raise YatzyError("unknown_layout", cause, _("Put them below each other, or on sheets of their own."))
    starts = [header.position]  # This is the index of each table's first row under its header.
    if date_heading:
        for index in range(header.position, len(rows)):
            if rows[index].at(header.date_column) == date_heading:
                starts.append(index + 1)
    drafts: list[Draft] = []
    for start, next_start in pairwise([*starts, len(rows) + 1]):
        table_header = header if start == header.position else header_over(header.sheet, header.labels, start)
        job.account.use_rows(rows[start - 1 : start])
        body = rows[start : next_start - 1]
        drafts += _read_table(table_header, body, job.after_games(len(drafts)))
    return drafts


def _columns_of_names(header: Header, players: list[Player]) -> dict[str, int]:
    """Return the columns in which each row names a player, by the heading of that player's scores.

    For the heading "Guest score", that is the column headed "Guest".
    """
    name_columns = {}
    for player in players:
        whose = words.whose_scores(player.name) or ""
        for column, heading in enumerate(header.row.cells):
            # Many languages give the word an ending, as in "Gæstens point" beside "Gæst".
            if heading and whose.startswith(heading) and header.column_kind(column) == "names":
                name_columns[player.name] = column
    return name_columns


def _games_in_a_row(players: list[Player]) -> list[list[_Seat]]:
    """Return the seats of each of a row's games. Under "Anna 1", "Anna 2", "Bo 1" and "Bo 2" there are two."""
    seats = [_Seat(player.name, [column.index for column in player.columns]) for player in players]
    seats_by_number = defaultdict(list)
    for seat in seats:
        name = words.unnumbered(seat.name)
        number = seat.name.replace(name, "", 1)
        seats_by_number[number].append(_Seat(name, seat.columns))
    games = list(seats_by_number.values())
    if len(games) < 2 or "" in seats_by_number:
        return [seats]
    in_both_first_games = {seat.name for seat in games[0]} & {seat.name for seat in games[1]}
    return games if len(in_both_first_games) > 1 else [seats]


def _read_table(header: Header, body: list[Row], job: Job) -> list[Draft]:
    """Return the games in the rows under one header, and note what each column was taken for."""
    rows = possible_game_rows(header, body)
    if not rows:
        return []
    job.check_game_count(len(rows) - MOST_SUM_ROWS + 1)
    rows = without_sums(header, rows)
    job.check_game_count(len(rows))
    players = find_players(header, rows, job.account)
    games = _games_in_a_row(players)
    job.check_game_count(len(rows) * len(games))
    name_columns = _columns_of_names(header, players)
    drafts = []
    used_rows = []
    for row, date_row in with_dates(header, body, rows, job):
        for seats in games:
            present = _present_seats(row, seats, job)
            if present:
                drafts.append(_read_game(header, row, date_row, present, name_columns))
                if date_row is not row:
                    used_rows.append(date_row)
                used_rows.append(row)
    all_seats = [seat for seats in games for seat in seats]
    _account_for(header, used_rows, all_seats, name_columns, job)
    return drafts


def _present_seats(row: Row, seats: list[_Seat], job: Job) -> list[_Seat]:
    """Return the seats of those who played in this row. How the others' absence is written is noted."""
    present = []
    for seat in seats:
        texts = list(map(row.at, seat.columns))
        if not job.note_if_absent(texts):
            present.append(seat)
    return present


def _account_for(header: Header, rows: list[Row], seats: list[_Seat], name_columns: dict[str, int], job: Job) -> None:
    """Note who the players are, and what each column was taken for."""
    job.account.take_players(seat.name for seat in seats if seat.name and seat.name not in name_columns)
    roles: dict[int | None, str] = {}
    for column, role in header.mapped_as("game", "total").items():
        roles[column] = role
    for seat in seats:
        for column in seat.columns:
            roles[column] = ""  # It is told of by its player's name.
    for column in name_columns.values():
        roles[column] = "player"
    roles[header.date_column] = "date"
    job.account_for(header, rows, roles)


def _read_game(header: Header, row: Row, date_row: Row, seats: list[_Seat], name_columns: dict[str, int]) -> Draft:
    """Return the game of these seats in the row. What cannot be read becomes one of the draft's problems.

    A seat that is in `name_columns` takes its player's name from that column of the row.
    """
    rules = header.labels.rules
    draft = Draft(header.sheet, header.sheet.where(row), rules)
    draft.read_date(date_row, header.date_column)
    for heading, columns in seats:
        with draft.checking(row, columns[0]):
            has_a_stray_column = len(columns) == 2 and rules.columns != 2
            if not heading or has_a_stray_column:
                raise unnamed_scores_error()
            name = row.at(name_columns[heading]) if heading in name_columns else heading
            draft.record_side_by_side(draft.take_seat(name), row, columns)
    has_no_date_of_its_own = date_row is not row
    if has_no_date_of_its_own and draft.valid and all(sum(result.totals) <= HIGHEST_BOX for result in draft.results):
        problem = _("These numbers are too low for totals. Remove the row, or give it a date if it is a game.")
        draft.refuse(row, None, YatzyError("invalid_value", problem))
    return draft
