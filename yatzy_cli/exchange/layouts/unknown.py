"""A sheet whose layout cannot be told: what it lacks, and the questions that would give its columns their roles."""

from collections.abc import Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import column_name, quoted
from yatzy_cli.exchange.accounting import A_GAME, A_PLAYER, NAMES, TOTALS, WHICH_GAME, choice, question_about
from yatzy_cli.exchange.cells import amount, is_absence, is_value, summands
from yatzy_cli.exchange.grid import Row, Sheet, letters
from yatzy_cli.exchange.layouts.header import HEADER_WITHIN, Header, headers
from yatzy_cli.exchange.questions import Question, UnclearError
from yatzy_cli.exchange.series import HIGHEST_BOX, Series
from yatzy_cli.exchange.words import Labels

_SHEETS_LOOKED_AT = 20
_MOST_QUESTIONS = 30


def _likeliest_header(sheet: Sheet, labels: Labels) -> Header | None:
    """Return a header that names the totals, or else the row over the first scores, which may be no row at all."""
    for header in headers(sheet, labels):
        if header.total is not None and len(header.row.cells) > 1 and header.sample:
            return header
    for position, row in enumerate(sheet.rows[:HEADER_WITHIN]):
        has_a_total = max(map(amount, row.cells)) > HIGHEST_BOX
        if len(row.cells) > 1 and has_a_total and not any(map(words.heading, row.cells)):
            above = sheet.rows[position - 1] if position else Row(0, [])
            return Header(sheet, labels, above, position)
    return None


def _totals_that_are_no_numbers(header: Header) -> str | None:
    column = header.total
    if column is None:
        candidates = [series.at for series in header.unknown("scores") if series.highest > HIGHEST_BOX]
        if len(candidates) != 1:
            return None
        column = candidates[0]
    rows = [row for row in header.sample if not (is_absence(row.at(column)) or is_value(summands(row.at(column))[0]))]
    if not rows:
        return None
    return plural(
        "{cells} is not a whole number: {texts}. Give each player's total a cell of its own, with only the number.",
        "{cells} are not whole numbers: {texts}. Give each player's total a cell of its own, with only the number.",
        len(rows),
        cells=listed((f"{letters(column)}{row.number}" for row in rows), 6),
        texts=listed((quoted(row.at(column)) for row in rows), 3),
    )


def _what_is_missing(header: Header) -> list[str]:
    missing = []
    if "player" not in header:
        missing.append(_("No column is known to hold the players' names."))
    if header.total is None:
        missing.append(_("No column is known to hold the totals."))
    elif not header.has_totals:
        missing.append(_("There are no totals under {column}.", column=column_name(header.row, header.total)))
    return missing


def questions_for_a_list(header: Header, *, may_be_wide: bool = False) -> list[Question]:
    """Return a question about each column that may hold a list's names, totals or games."""
    has_names = "player" in header
    wordy = [] if has_names else header.unknown("names")

    def about_numbers(series: Series) -> Question:
        may_be_totals = series.highest > HIGHEST_BOX and not header.has_totals
        roles = [TOTALS, A_GAME] if may_be_totals else [WHICH_GAME]
        if not (has_names or wordy):
            roles.append(NAMES)
        elif may_be_wide and series.label:
            roles.append(A_PLAYER)
        return question_about(header.sheet, series, "", *(choice(series, role) for role in roles))

    about_words = [
        question_about(header.sheet, series, "", choice(series, NAMES), choice(series, WHICH_GAME)) for series in wordy
    ]
    numeric = [series for series in header.unknown("scores") if series.has_numbers and not series.numbers_the_rows]
    return [*about_words, *map(about_numbers, numeric)][:_MOST_QUESTIONS]


def why_unknown(sheets: Sequence[Sheet], labels: Labels) -> YatzyError:
    cause = _("{file} has no table of games that yatzy can read.", file=sheets[0].file)
    needs = _(
        "It needs a header such as date, game, player, total; or date and a column for each player; "
        "or fields down and players across."
    )
    for sheet in sheets[:_SHEETS_LOOKED_AT]:
        header = _likeliest_header(sheet, labels)
        if header is None:
            continue
        if fault := _totals_that_are_no_numbers(header):
            return YatzyError("unknown_layout", cause, fault)
        if missing := _what_is_missing(header):
            questions = questions_for_a_list(header)
            return (
                UnclearError(questions, *missing) if questions else YatzyError("unknown_layout", cause, *missing, needs)
            )
    return YatzyError("unknown_layout", cause, needs)


def has_results(sheet: Sheet, labels: Labels) -> bool:
    """Tell whether there is more in the sheet than a form that is ready to be filled in."""
    header = _likeliest_header(sheet, labels)
    if header is None:
        return False
    if header.total is not None and header.column(header.total).kind == "names":
        return True
    columns = [header.column(at) for at in header.columns if header.meaning(at) in (None, "total", "points")]
    return any(series.values and not series.numbers_the_rows for series in columns if series.at != header.date)
