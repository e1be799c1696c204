"""Numbers and dates as spreadsheets and people write them."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import date_or_none, full_year, month_of
from yatzy_cli.core.notation.values import CHECKMARKS, MINUS_SIGNS, STRIKES
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.exchange.grid import UNSAVED

_EXCEL_EPOCH = datetime.date(1899, 12, 30)


@lru_cache(maxsize=4096)
def number(text: str) -> int | None:
    """743, 743.0, 743,00, 7.43E+02, 1.012 and 1 012; None for anything else."""
    text = name_key(text).translate(MINUS_SIGNS)
    if re.fullmatch(r"-?[0-9]([.,][0-9]{1,20})?e[-+]?0{0,2}[0-8]", text):
        text = f"{float(text.replace(',', '.')):.12g}"
    if found := re.fullmatch(r"([0-9])[., ']([0-9]{3})([.,]0+)?", text):
        return int(found[1] + found[2])
    found = re.fullmatch(r"([-+]? ?[0-9]{1,9})([.,]0+)?", text)
    return int(found[1].replace(" ", "")) if found else None


def summands(text: str) -> list[str]:
    """The parts of 251+230+262."""
    return [part.strip() for part in text.split("+")] if re.fullmatch(r"[0-9 ]+(\+[0-9 ]+)+", text) else [text]


def is_strike(text: str) -> bool:
    return text.lower().translate(MINUS_SIGNS) in (*STRIKES, "--", "/", "÷")


def is_value(text: str) -> bool:
    return number(text) is not None or is_strike(text) or text.lower() in CHECKMARKS or text == UNSAVED


def required_number(text: str) -> int:
    if text == UNSAVED:
        raise YatzyError(
            "unsaved_formula",
            _("This formula has no saved value. Open the file in a spreadsheet program, and save it."),
        )
    if (found := number(text)) is None:
        raise YatzyError("invalid_value", _("“{text}” is not a whole number.", text=text[:40]))
    return found


def box_points(rules: Rules, field: Field, text: str, *, as_marks: bool | None = None) -> int:
    """Unless `as_marks` says which, a groundplay box is a mark if it has a sign, as at the prompt."""
    if is_strike(text):
        return 0
    if field.pattern.face and as_marks is not False:
        checked = text.lower() in CHECKMARKS
        if checked or as_marks or text.translate(MINUS_SIGNS)[:1] in "+-":
            points = rules.par(field) + (0 if checked else required_number(text))
            if points not in rules.possible(field):
                raise YatzyError(
                    "impossible_mark", _("{text} is not a possible mark in {field}.", text=text, field=field.name)
                )
            return points
    if field.pattern.face and text.startswith("+"):
        raise YatzyError("impossible_points", _("{text} is a mark, not points.", text=text))
    return rules.checked_points(field, required_number(text))


class WrittenDate(NamedTuple):
    """The two readings differ only for a date of numbers alone, with the year last."""

    day_first: datetime.date | None
    month_first: datetime.date | None
    slashes: bool = False


@lru_cache(maxsize=4096)
def find_date(text: str, *, bare_numbers: bool = False) -> WrittenDate | None:
    """The date anywhere in a text, such as "Fredag 6. marts 2026". `bare_numbers` is for a date column."""
    text, year, date = text[:200].lower(), r"([0-9]{4}|[0-9]{2})(?![0-9:])", None
    if found := re.search(r"(?<![0-9])([0-9]{4})([-./_ ])([0-9]{1,2})\2([0-9]{1,2})(?![0-9])", text):
        date = date_or_none(int(found[1]), int(found[3]), int(found[4]))
    elif found := re.search(
        rf"(?<![0-9])([0-9]{{1,2}})([-./_]) ?([0-9]{{1,2}})(\2 ?|(?<=[0-9])[- ](?=[0-9]{{4}})|-){year}", text
    ):
        first, second, number_ = int(found[1]), int(found[3]), full_year(found[5])
        # 6/3-2026 is the Danish way, and never has the month first.
        written = WrittenDate(
            date_or_none(number_, second, first), date_or_none(number_, first, second), found[4].strip() == "/"
        )
        return written if written.day_first or written.month_first else None
    elif found := re.search(
        rf"(?<![0-9])([0-9]{{1,2}})(?:st|nd|rd|th)?[-./ ]*(?:of )?([a-zä]{{3,9}})[-.,/ ]*{year}", text
    ):
        date = date_or_none(full_year(found[3]), month_of(found[2]), int(found[1]))
    if not date and (found := re.search(r"([a-z]{3,9})[-. ]*([0-9]{1,2})(?:st|nd|rd|th)?[-., ]+([0-9]{4})", text)):
        date = date_or_none(int(found[3]), month_of(found[1]), int(found[2]))
    if not date and (found := re.search(r"(?<![0-9])((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})(?![0-9])", text)):
        date = date_or_none(*map(int, found.groups()))
    if not date and bare_numbers and (found := re.fullmatch(r"([2-6][0-9]{4})([.,][0-9]+)?", text)):
        date = _EXCEL_EPOCH + datetime.timedelta(days=int(found[1]))
    return WrittenDate(date, date) if date else None


class DateOrder:
    """Which way a file's dates run: as --date-order says, or else as the file's unambiguous dates show."""

    def __init__(self, dates: Iterable[WrittenDate], given: str | None) -> None:
        one_way = [date for date in dates if not (date.day_first and date.month_first)]
        self._given = given
        self._shown = {"dmy" if date.day_first else "mdy" for date in one_way}

    def read(self, date: WrittenDate) -> datetime.date:
        readings = {"dmy": date.day_first, "mdy": date.month_first}
        if self._given:
            order = self._given
        elif date.day_first == date.month_first or None in readings.values():
            order = "dmy" if date.day_first else "mdy"
        elif len(self._shown) == 1 or not (self._shown or date.slashes):
            order = next(iter(self._shown), "dmy")
        else:
            message = _(
                "The date can be {first} or {second}. Add --date-order dmy for the first, or mdy for the second.",
                first=date.day_first,
                second=date.month_first,
            )
            raise YatzyError("ambiguous_date", message)
        if (found := readings[order]) is None:
            raise YatzyError("invalid_date", _("The date cannot be read with --date-order {order}.", order=order))
        return found
