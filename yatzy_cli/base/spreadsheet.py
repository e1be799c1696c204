"""CSV that a spreadsheet opens as it was meant: names as text, numbers as numbers."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from yatzy_cli.base import windows
from yatzy_cli.base.i18n import decimal
from yatzy_cli.base.vocabulary import meanings

_MONTH_NAMES = {name[:letters] for name in meanings("months") for letters in (3, 4, len(name))}
_MONTH = f"(?:{'|'.join(sorted(_MONTH_NAMES))})"
# A spreadsheet would take these for a formula, a number, a date or a truth value. The first has the guard itself.
_PATTERNS = [
    r"[-=+@'].*",
    r"[0-9.,][-0-9.,:/ eE%+]*",
    r"[0-9][0-9:. ]*[ap]m?",
    rf"[0-9]+[-./ ]*{_MONTH}[-0-9.,/ ]*",
    rf"{_MONTH}[-./ ]*[0-9][-0-9.,/ ]*",
    *meanings("truths"),
]
_NOT_PLAIN_TEXT = re.compile("|".join(_PATTERNS), re.IGNORECASE)


def guarded(text: str) -> str:
    return f"'{text}" if _NOT_PLAIN_TEXT.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _NOT_PLAIN_TEXT.fullmatch(text[1:]) else text


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Return the rows as CSV. It has semicolons where numbers have decimal commas, as spreadsheets there expect."""
    between, point = windows.list_and_decimal_marks() or ((";", ",") if "," in decimal(0.5) else (",", "."))

    def cell(value: object) -> object:
        if isinstance(value, str):
            return guarded(value)
        if isinstance(value, bool):
            return int(value)
        if isinstance(value, float | Fraction):
            return str(round(float(value), 4)).replace(".", point)
        return value.isoformat() if isinstance(value, datetime.date) else value

    text = io.StringIO()
    csv.writer(text, delimiter=between).writerows([cell(value) for value in row] for row in rows)
    return text.getvalue()
