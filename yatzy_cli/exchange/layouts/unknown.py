"""This module says what a sheet lacks if its layout cannot be told, and asks what its columns hold.

A *list* is a table with a row for each player in each game. A *series* is a column with its heading.
Its `values` are its numbers other than 0. A number up to HIGHEST_BOX is too low to be taken for a game's total.
"""

from collections.abc import Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import column_name, quoted
from yatzy_cli.exchange.accounting import A_GAME, A_PLAYER, NAMES, TOTALS, WHICH_GAME, Role, question_about, role_choice
from yatzy_cli.exchange.cells import amount, is_absence, is_value, summands
from yatzy_cli.exchange.grid import Sheet, column_letters
from yatzy_cli.exchange.layouts.header import HEADER_WITHIN, Header, header_over, possible_headers
from yatzy_cli.exchange.questions import Question, UnclearError
from yatzy_cli.exchange.series import HIGHEST_BOX, Series
from yatzy_cli.exchange.words import Labels

_SHEETS_LOOKED_AT = 20
_MOST_QUESTIONS = 30


def _likeliest_header(sheet: Sheet, labels: Labels) -> Header | None:
    """Return a header that names the totals, or else the row over the first scores, which may be an empty one.

    Return None if the sheet has neither.
    """
    for header in possible_headers(sheet, labels):
        if header.total_column is not None and len(header.row.cells) > 1 and header.sample:
            return header
    for position, row in enumerate(sheet.rows[:HEADER_WITHIN]):
        has_a_total = max(map(amount, row.cells)) > HIGHEST_BOX
        if len(row.cells) > 1 and has_a_total and not any(map(words.heading_meaning, row.cells)):
            return header_over(sheet, labels, position)
    return None


def _can_be_read_as_total(text: str) -> bool:
    return is_absence(text) or is_value(summands(text)[0])


def _describe_unreadable_totals(header: Header) -> str | None:
    """Return a message that names the totals that are not whole numbers, or None if there are none."""
    column = header.total_column
    if column is None:
        candidates = [series.index for series in header.unknown_columns("scores") if series.highest > HIGHEST_BOX]
        if len(candidates) != 1:
            return None
        column = candidates[0]
    rows = [row for row in header.sample if not _can_be_read_as_total(row.at(column))]
    if not rows:
        return None
    addresses = [f"{column_letters(column)}{row.number}" for row in rows]
    texts = [quoted(row.at(column)) for row in rows]
    return plural(
        "{cells} is not a whole number: {texts}. Give each player's total a cell of its own, with only the number.",
        "{cells} are not whole numbers: {texts}. Give each player's total a cell of its own, with only the number.",
        len(rows),
        cells=listed(addresses, 6),
        texts=listed(texts, 3),
    )


def _what_is_missing(header: Header) -> list[str]:
    """Return a sentence for each thing that a list needs and this table lacks: names, and totals."""
    missing = []
    if "player" not in header:
        missing.append(_("No column is known to hold the players' names."))
    if header.total_column is None:
        missing.append(_("No column is known to hold the totals."))
    elif not header.has_totals:
        missing.append(_("There are no totals under {column}.", column=column_name(header.row, header.total_column)))
    return missing


def questions_for_a_list(header: Header, *, may_be_wide: bool = False) -> list[Question]:
    """Return a question about each column that may hold a list's names, totals or games.

    With `may_be_wide`, the table may instead have a column for each player, and that is one of the answers.
    """

    def ask_about(series: Series, roles: list[Role]) -> Question:
        choices = [role_choice(series, role) for role in roles]
        return question_about(header.sheet, series, "", *choices)

    has_names = "player" in header
    wordy_columns = [] if has_names else header.unknown_columns("names")
    questions = [ask_about(series, [NAMES, WHICH_GAME]) for series in wordy_columns]
    for series in header.unknown_columns("scores"):
        if not series.has_numbers or series.numbers_the_rows:
            continue
        may_be_totals = series.highest > HIGHEST_BOX and not header.has_totals
        roles = [TOTALS, A_GAME] if may_be_totals else [WHICH_GAME]
        if not (has_names or wordy_columns):
            roles.append(NAMES)  # The players may be known by numbers.
        elif may_be_wide and series.label:
            roles.append(A_PLAYER)
        questions.append(ask_about(series, roles))
    return questions[:_MOST_QUESTIONS]


def why_unknown(sheets: Sequence[Sheet], labels: Labels) -> YatzyError:
    """Return the error for sheets that cannot be read. It is an UnclearError if answers could make one readable."""
    cause = _("{file} has no table of games that yatzy can read.", file=sheets[0].file)
    needs = _(
        "It needs a header such as date, game, player, total; or date and a column for each player; "
        "or fields down and players across."
    )
    for sheet in sheets[:_SHEETS_LOOKED_AT]:
        header = _likeliest_header(sheet, labels)
        if header is None:
            continue
        if fault := _describe_unreadable_totals(header):
            return YatzyError("unknown_layout", cause, fault)
        if missing := _what_is_missing(header):
            if questions := questions_for_a_list(header):
                return UnclearError(questions, *missing)
            return YatzyError("unknown_layout", cause, *missing, needs)
    return YatzyError("unknown_layout", cause, needs)


def has_results(sheet: Sheet, labels: Labels) -> bool:
    """Tell whether somebody has written results in the sheet, so that it is more than a blank form.

    Numbers in a column that may hold scores are results, unless they only count the rows. Text in the column of
    totals counts too, since it was typed in where a result goes.
    """
    header = _likeliest_header(sheet, labels)
    if header is None:
        return False
    if header.total_column is not None and header.column_kind(header.total_column) == "names":
        return True
    for column in header.columns:
        may_hold_scores = header.meaning(column) in (None, "total", "points") and column != header.date_column
        if may_hold_scores:
            series = header.column(column)
            if series.values and not series.numbers_the_rows:
                return True
    return False
