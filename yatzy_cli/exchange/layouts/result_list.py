"""This module reads the layout with a row for each player in each game, which has their total or column totals.

A *draft* is a game as it is read. A *series* is a column with its heading. --map gives a column a role by hand.
A series' `highest` is its highest number, and one up to HIGHEST_BOX is too low to be taken for a game's total.
"""

from collections.abc import Iterator
from itertools import combinations

from yatzy_cli.base.i18n import _
from yatzy_cli.exchange.accounting import A_GAME, TOTALS, question_about, role_choice
from yatzy_cli.exchange.cells import is_absence
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Row
from yatzy_cli.exchange.layouts.grouping import group_into_games, is_date_line, player_key_reader
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.questions import Question, UnclearError
from yatzy_cli.exchange.series import HIGHEST_BOX, Series

_MOST_PARTS = 30  # No more columns than this are tried as parts of the total.


def read_results(header: Header, job: Job) -> list[Draft]:
    """Return the table's games. Raise UnclearError if it is not clear which column has a game's totals."""
    questions = _questions_about_rival_totals(header) or _questions_about_parts_of_total(header)
    if questions:
        raise UnclearError(questions)
    player_column = header.first_column("player")
    score_columns = (header.total_column, *header.column_totals)
    row_numbers_by_game: dict[Draft, list[int]] = {}
    used_rows = []
    rows_without_scores = []
    for draft, row in group_into_games(header, _result_rows(header), job, player_key_reader(header)):
        used_rows.append(row)
        texts = list(map(row.at, score_columns))
        if all(map(is_absence, texts)) and job.note_if_absent(texts):
            if not any(texts):
                rows_without_scores.append(row)
            continue
        row_numbers_by_game.setdefault(draft, []).append(row.number)
        with draft.checking(row):
            seat = draft.take_seat(row.at(player_column))
            draft.record(seat, row, header.column_totals, header.total_column)
    drafts = list(row_numbers_by_game)
    if drafts:
        for row in rows_without_scores:  # The first game carries these, since their own may have no players.
            drafts[0].warn_of_no_score(row, row.at(player_column))
    _warn_of_lone_rows(drafts)
    if not header.id_columns:
        _warn_of_gaps(row_numbers_by_game, {row.number for row in header.sheet.rows})
    job.account.use_rows(row for row in header.body if is_date_line(header, row))
    roles = header.roles
    roles.update(dict.fromkeys(header.column_totals, "column_totals"))
    roles[header.total_column] = "total"
    job.account_for(header, used_rows, roles)
    return drafts


def _result_rows(header: Header) -> Iterator[Row]:
    """Yield the rows that have a score, a date alone, or a name and something more, unless they are sums."""
    player_column = header.first_column("player")
    score_columns = (header.total_column, *header.column_totals)
    label_columns = (player_column, header.date_column, header.first_column("game"))
    for row in header.body:
        has_content = (
            any(map(row.at, score_columns))
            or is_date_line(header, row)
            or (row.at(player_column) and row.count_filled() > 1)
        )
        if has_content and not header.is_footer(row, label_columns):
            yield row


def _questions_about_rival_totals(header: Header) -> list[Question]:
    """Return a question about each column that is headed as the total, if there are several that could be it."""
    rivals = [series for series in header.headed_as_scores() if series.highest > HIGHEST_BOX]
    if header.mapped_as("total") or all(series.amounts == rivals[0].amounts for series in rivals):
        return []
    reason = _("Several columns are headed as the total.")
    return [question_about(header.sheet, series, reason, role_choice(series, TOTALS)) for series in rivals]


def _questions_about_parts_of_total(header: Header) -> list[Question]:
    """Return a question about each column that may be a game, since it adds up to the total with its neighbours."""
    if header.total_column is None or header.column_totals or header.mapped_as("total"):
        return []
    total = header.column(header.total_column)
    candidates = [series for series in header.unknown_columns("scores") if series.highest > HIGHEST_BOX]
    parts = _neighbours_adding_up_to(total, candidates[:_MOST_PARTS])
    if len(parts) == header.labels.rules.columns and header.could_be_one_column(part.index for part in parts):
        return []  # They are the columns of one game.
    reason = _("It adds up to the total with others, so the total may be of several games.")
    return [question_about(header.sheet, part, reason, role_choice(part, A_GAME)) for part in parts]


def _neighbours_adding_up_to(total: Series, candidates: list[Series]) -> list[Series]:
    """Return the first run of two or more candidates that mostly adds up to the total, or an empty list."""
    for first, last in combinations(range(len(candidates)), 2):
        run = candidates[first : last + 1]
        if total.mostly_adds_up(run):
            return run
    return []


def _warn_of_lone_rows(drafts: list[Draft]) -> None:
    """Warn of each game that has one player, unless all of them have."""
    lone_games = [draft for draft in drafts if len(draft.names) == 1]
    if len(lone_games) < len(drafts):
        for draft in lone_games:
            draft.warn("alone", draft.where, _("this row is a game by itself. Check its date and game."))


def _warn_of_gaps(row_numbers_by_game: dict[Draft, list[int]], filled_rows: set[int]) -> None:
    """Warn of each game that has an empty row in it, with two or more of its rows on each side."""
    for draft, numbers in row_numbers_by_game.items():
        if any(number + 1 not in filled_rows and number - 1 in numbers for number in numbers[1:-2]):
            warning = _("this is one game, though it has an empty row in it. If it is two, add a column headed Game.")
            draft.warn("gap", draft.where, warning)
