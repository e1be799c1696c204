"""This module writes CSV that a spreadsheet opens as it was meant: names as text, and numbers as numbers.

The guard is an apostrophe in front of a cell, which makes a spreadsheet take the cell for text.
"""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from yatzy_cli.base import windows
from yatzy_cli.base.i18n import decimal
from yatzy_cli.base.vocabulary import meanings


def _month_pattern() -> str:
    """Return a pattern for a month's name in any language, whole or cut to three or four letters."""
    names: set[str] = set()
    for name in meanings("months"):
        names.update((name, name[:3], name[:4]))
    alternatives = "|".join(sorted(names))
    return f"(?:{alternatives})"


_MONTH = _month_pattern()
# A spreadsheet would take these for a formula, a number, a date or a truth value.
_PATTERNS = [
    r"[-=+@'].*",  # This is a formula, or a text that begins with the guard itself.
    r"[0-9.,][-0-9.,:/ eE%+]*",  # 12, 1.5e3, 50%, 6/3
    r"[0-9][0-9:. ]*[ap]m?",  # 7 pm
    rf"[0-9]+[-./ ]*{_MONTH}[-0-9.,/ ]*",  # 6 mar
    rf"{_MONTH}[-./ ]*[0-9][-0-9.,/ ]*",  # mar 6
    *meanings("truths"),
]
_NOT_PLAIN_TEXT = re.compile("|".join(_PATTERNS), re.IGNORECASE)


def guarded(text: str) -> str:
    """Return the text, with the guard in front if a spreadsheet would take it for anything else."""
    return f"'{text}" if _NOT_PLAIN_TEXT.fullmatch(text) else text


def unguarded(text: str) -> str:
    """Return the text without the guard that `guarded` gave it. Any other apostrophe stays."""
    if text.startswith("'") and _NOT_PLAIN_TEXT.fullmatch(text[1:]):
        return text[1:]
    return text


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Return the rows as CSV. It has semicolons where numbers have decimal commas, as spreadsheets there expect."""
    delimiter, decimal_mark = _delimiter_and_decimal_mark()
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    for row in rows:
        writer.writerow([_csv_cell(value, decimal_mark) for value in row])
    return text.getvalue()


def _delimiter_and_decimal_mark() -> tuple[str, str]:
    """Return the two marks that Windows' regional settings give, or else those of the current language."""
    if marks := windows.list_and_decimal_marks():
        return marks
    has_decimal_comma = "," in decimal(0.5)
    return (";", ",") if has_decimal_comma else (",", ".")


def _csv_cell(value: object, decimal_mark: str) -> object:
    """Return the value as it is to be written: text guarded, a truth value as 1 or 0, and at most four decimals."""
    if isinstance(value, str):
        return guarded(value)
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, float | Fraction):
        rounded = round(float(value), 4)
        return str(rounded).replace(".", decimal_mark)
    if isinstance(value, datetime.date):
        return value.isoformat()
    return value
