"""Dates in cells, and in the names of sheets."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.notation.dates import date_or_none, full_year, month_of
from yatzy_cli.exchange.words import heading

_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_PARTS = {
    "YEAR": "(?P<year>[0-9]{4})",
    "YYYY": "(?P<year>(?:19|20)[0-9]{2})",
    "YY": "(?P<year>[0-9]{2})",
    "MM": "(?P<month>[0-9]{2})",
    "DD": "(?P<day>[0-9]{2})",
    "MONTH": r"(?P<month>[^\W\d_]{3,9})",
    "DAY": "(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er|:e|:a)?",
    "FIRST": "(?P<first>[0-9]{1,2})",
    "SECOND": "(?P<second>[0-9]{1,2})",
}


def _patterns(*forms: str) -> list[re.Pattern[str]]:
    spelled = (re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form) for form in forms)
    return [re.compile(f"(?<![0-9]){form}(?![0-9]|:[0-9])") for form in spelled]


# The surest first, since a name such as "Game 1-16-01-2026" has other numbers in it too.
_ANYWHERE = _patterns(
    r"YEAR(?P<mark>[-./])MM(?P=mark)DD",
    r"FIRST(?P<mark>[-./_]) ?SECOND(?:(?P<again>(?P=mark)) ?|[- ])YEAR",
    r"FIRST SECOND YYYY",
    r"YEAR(?P<mark>[-./_])(?P<month>[0-9]{1,2})(?P=mark)DAY",
    r"YYYY MM DD",
    # In "no. 3 May 2021" and "Game3 May 2021", the 3 is no day.
    r"(?<!#)(?<!n[ro] )(?<!n[ro]\. )(?:(?<![a-z])|(?![0-9]+ ))"
    r"DAY(?:\. ?|[-/_ ])?(?:of )?MONTH[-.,/_ ]*(?P<year>[0-9]{4}|[0-9]{2})",
    r"MONTH[-._ ]*DAY[-.,_ ]+YEAR",
    r"YYYYMMDD",
    r"(?P<first>[0-9]{2})(?P<second>[0-9]{2})YYYY",
    r"FIRST(?P<mark>[-./_]) ?SECOND(?:(?P<again>(?P=mark)) ?|-)YY",
)
# 202101 and 012021 are months. A spreadsheet drops the first 0 of 06032026.
_WHERE_EXPECTED = _patterns(
    r"(?!(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2]))DDMMYY",
    r"(?!(?:[12][0-9]|3[01])[1-9])(?P<day>[1-9])MMYYYY",
    r"(?<![0-9] )DD MM YY(?! [0-9])",
)
_MONTHS = _patterns(r"YYYY[-./ ]MM", r"(?P<month>[0-9]{1,2})[-./ ]YYYY", r"MONTH[-.,/ ]*YYYY", r"MONTH[-. ]+YY")


class WrittenDate(NamedTuple):
    """The two readings differ only for a date of numbers alone, with the year last."""

    day_first: datetime.date | None
    month_first: datetime.date | None
    slashes: bool = False


def _month(text: str) -> int:
    return int(text) if text.isdigit() else month_of(text)


def _first_date(patterns: Iterable[re.Pattern[str]], text: str) -> WrittenDate | None:
    for found in (found.groupdict() for pattern in patterns for found in pattern.finditer(text[:200].lower())):
        year = full_year(found["year"])
        if "first" in found:
            first, second = int(found["first"]), int(found["second"])
            # 6/3-2026 is the Danish way, and never has the month first.
            date = WrittenDate(
                date_or_none(year, second, first), date_or_none(year, first, second), found.get("again") == "/"
            )
        else:
            date = WrittenDate(only := date_or_none(year, _month(found["month"]), int(found["day"])), only)
        if date.day_first or date.month_first:
            return date
    return None


@lru_cache(maxsize=4096)
def find_date(text: str, *, bare_numbers: bool = False) -> WrittenDate | None:
    """The date anywhere in a text, such as "Fredag 6. marts 2026". `bare_numbers` is for a date column."""
    if len(text) < (8 if text.isdigit() and not bare_numbers else 5):
        return None
    if bare_numbers and (found := re.fullmatch(r"([2-6][0-9]{4})([.,][0-9]+)?", text)):
        return WrittenDate(date := _EXCEL_EPOCH + datetime.timedelta(days=int(found[1])), date)
    return _first_date(_ANYWHERE + _WHERE_EXPECTED * bare_numbers, text)


@lru_cache(maxsize=256)
def date_in_name(name: str) -> WrittenDate | None:
    return _first_date(_ANYWHERE + _WHERE_EXPECTED, name)


def month_alone(text: str) -> datetime.date | None:
    """The first day of a month that is written without one."""
    found = text and next(filter(None, (pattern.fullmatch(text.lower()) for pattern in _MONTHS)), None)
    return date_or_none(full_year(found["year"]), _month(found["month"]), 1) if found else None


def lacks_a_year(text: str) -> bool:
    """As 15/1 and "15. jan" do."""
    found = re.fullmatch(r"([0-9]{1,2})(?:[-/]|\.? ?(?=[^\W\d]))([0-9]{1,2}|[^\W\d_]{3,9})\.?", text.lower())
    return bool(found and date_or_none(2000, _month(found[2]), int(found[1])))


def may_be_a_number(name: str) -> bool:
    """Whether the day in a name such as "Game 4 May 2024" could as well count the games."""
    found = re.match(r"([^\W\d]+) [0-9] [^\W\d]", name)
    return bool(found and heading(found[1]) in ("game", "round"))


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
