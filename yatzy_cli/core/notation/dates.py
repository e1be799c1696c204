"""Dates as people write them: typed after --date, in a spreadsheet's cell, or in the name of a sheet."""

import contextlib
import datetime
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, language
from yatzy_cli.base.vocabulary import meanings

_DAY_NUMBER = re.compile(r"([2-6][0-9]{4})([.,][0-9]+)?")  # A spreadsheet keeps a date as such a number.
_DAYS_TO_1904 = 1462
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_PARTS = {
    "YEAR": "(?P<year>[0-9]{4})",
    "YYYY": "(?P<year>(?:19|20)[0-9]{2})",
    "ANY": "(?P<year>[0-9]{4}|[0-9]{2})",
    "YY": "(?P<year>[0-9]{2})",
    "MM": "(?P<month>[0-9]{2})",
    "DD": "(?P<day>[0-9]{2})",
    "MONTH": r"(?P<month>[^\W\d_]{3,9})",
    "DAY": "(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er|:e|:a)?",
    "FIRST": "(?P<first>[0-9]{1,2})",
    "SECOND": "(?P<second>[0-9]{1,2})",
}


# The surest first, since a name such as "Game 1-16-01-2026" has other numbers in it too.
_ANYWHERE = (
    r"YEAR(?P<mark>[-./])MM(?P=mark)DD",
    r"FIRST(?P<mark>[-./_]) ?SECOND(?:(?P<again>(?P=mark)) ?|[- ])YEAR",
    r"FIRST SECOND YYYY",
    r"YEAR(?P<mark>[-./_])(?P<month>[0-9]{1,2})(?P=mark)DAY",
    r"YYYY MM DD",
    # In "no. 3 May 2021" and "Game3 May 2021", the 3 is no day.
    r"(?<!#)(?<!n[ro] )(?<!n[ro]\. )(?:(?<![a-z])|(?![0-9]+ ))"
    r"DAY(?:\. ?|[-/_ ])?(?:of )?MONTH[-.,/_ ]*ANY",
    r"MONTH[-._ ]*DAY[-.,_ ]+YEAR",
    r"YYYYMMDD",
    r"(?P<first>[0-9]{2})(?P<second>[0-9]{2})YYYY",
    r"FIRST(?P<mark>[-./_]) ?SECOND(?:(?P<again>(?P=mark)) ?|-)YY",
)
# 202101 and 012021 are months. A spreadsheet drops the first 0 of 06032026.
_WHERE_EXPECTED = (
    r"(?!(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2]))DDMMYY",
    r"(?!(?:[12][0-9]|3[01])[1-9])(?P<day>[1-9])MMYYYY",
    r"(?<![0-9] )DD MM YY(?! [0-9])",
)
# A typed date has nothing else in it, and may leave its year out.
_TYPED = (
    r"YEAR(?P<mark>[-./])(?P<month>[0-9]{1,2})(?P=mark)DAY",
    r"FIRST(?P<mark>[-./])SECOND(?:\.|(?:(?P<again>(?P=mark))|[- ])ANY)?",
    r"DAY\.?[- ]?MONTH\.?(?:[- ]ANY)?",
    r"MONTH\.? ?DAY\.?(?: ANY)?",
)
_MONTHS = (r"YYYY[-./ ]MM", r"(?P<month>[0-9]{1,2})[-./ ]YYYY", r"MONTH[-.,/ ]*YYYY", r"MONTH[-. ]+YY")


class WrittenDate(NamedTuple):
    """The two readings differ only for a date of numbers alone, with the year last."""

    day_first: datetime.date | None
    month_first: datetime.date | None
    slashes: bool = False


@cache
def _pattern(form: str) -> re.Pattern[str]:
    spelled = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form)
    return re.compile(f"(?<![0-9]){spelled}(?![0-9]|:[0-9])")


def _whole(forms: Iterable[str], text: str) -> re.Match[str] | None:
    return next(filter(None, (_pattern(form).fullmatch(text) for form in forms)), None)


def _month(text: str) -> int:
    """Return the month that has this number, or whose name begins so, or else 0."""
    if text.isdigit():
        return int(text)
    return min((int(month) for name, month in meanings("months").items() if name.startswith(text)), default=0)


def _date(year: str | None, month: int, day: int, today: datetime.date = datetime.date.max) -> datetime.date | None:
    """Return the date, if there is one.

    With no year it is the latest such day, and a 29 February can be eight years back.
    """
    if year:
        century = 0 if len(year) == 4 else 2000 if int(year) < 70 else 1900
        with contextlib.suppress(ValueError):
            return datetime.date(century + int(year), month, day)
        return None
    dates = (_date(f"{today.year - back:04}", month, day) for back in range(9))
    return next((date for date in dates if date and date <= today), None)


def _readings(match: re.Match[str], today: datetime.date = datetime.date.max) -> WrittenDate:
    found = match.groupdict()
    if "first" not in found:
        date = _date(found["year"], _month(found["month"]), int(found["day"]), today)
        return WrittenDate(date, date)
    first = int(found["first"])
    second = int(found["second"])
    # 6/3-2026 is the Danish way, and never has the month first.
    slashes = found.get("again" if found["year"] else "mark") == "/"
    return WrittenDate(_date(found["year"], second, first, today), _date(found["year"], first, second, today), slashes)


def _first_date(forms: Iterable[str], text: str) -> WrittenDate | None:
    dates = (_readings(match) for form in forms for match in _pattern(form).finditer(text[:200].lower()))
    return next((date for date in dates if date.day_first or date.month_first), None)


@lru_cache(maxsize=4096)
def find_date(text: str, *, bare_numbers: bool = False) -> WrittenDate | None:
    """Return the date anywhere in a text, such as "Fredag 6. marts 2026". `bare_numbers` is for a date column."""
    if len(text) < (8 if text.isdigit() and not bare_numbers else 5):
        return None
    if bare_numbers and (found := _DAY_NUMBER.fullmatch(text)):
        date = _EXCEL_EPOCH + datetime.timedelta(days=int(found[1]))
        return WrittenDate(date, date)
    return _first_date(_ANYWHERE + _WHERE_EXPECTED if bare_numbers else _ANYWHERE, text)


def counted_from_1900(text: str) -> str:
    """Return the usual number for a day that is counted from 1904. Any other text comes back as it is."""
    found = _DAY_NUMBER.fullmatch(text)
    return str(int(found[1]) + _DAYS_TO_1904) if found else text


@lru_cache(maxsize=256)
def date_in_name(name: str) -> WrittenDate | None:
    return _first_date(_ANYWHERE + _WHERE_EXPECTED, name)


def month_alone(text: str) -> datetime.date | None:
    """Return the first day of a month that is written without one."""
    found = _whole(_MONTHS, text.lower())
    return _date(found["year"], _month(found["month"]), 1) if found else None


def lacks_a_year(text: str) -> bool:
    """Tell whether the text is a date with no year, as 15/1 and "15. jan" are."""
    found = re.fullmatch(r"([0-9]{1,2})(?:[-/]|\.? ?(?=[^\W\d]))([0-9]{1,2}|[^\W\d_]{3,9})\.?", text.lower())
    return bool(found and _date(None, _month(found[2]), int(found[1])))


def parse_date(text: str, today: datetime.date) -> datetime.date:
    text = " ".join(text.lower().split())
    if days := meanings("days_ago").get(text):
        return today - datetime.timedelta(days=int(days))
    words = [
        word for word in text.replace(",", " ").split() if meanings("date_words").get(word.rstrip(".")) != "filler"
    ]
    is_last = len(words) == 2 and meanings("date_words").get(words[0]) == "last"
    weekday = _weekday(words[is_last]) if words else None
    if weekday is not None and len(words) == 1 + is_last:
        days_back = (today.weekday() - weekday) % 7
        return today - datetime.timedelta(days=days_back or 7 * is_last)
    dates = _typed_dates(" ".join(words if weekday is None else words[1:]), today)
    if weekday is not None and dates and not (dates := [date for date in dates if date.weekday() == weekday]):
        raise YatzyError("invalid_date", _("“{text}”: that date is another day of the week. Check it.", text=text[:40]))
    if len(dates) > 1:
        message = _(
            "{text} can be {first} or {second}. Type the one you mean.", text=text, first=dates[0], second=dates[1]
        )
        raise YatzyError("ambiguous_date", message)
    if not dates:
        raise YatzyError(
            "invalid_date",
            _("“{text}” is not a date.", text=text[:40]),
            _("Write 2026-12-24, 24.12.2026, 24/12, 24 Dec 2026, Friday, today or yesterday."),
        )
    return dates[0]


def _weekday(word: str) -> int | None:
    """Return the weekday's number, or None. The word may end in an s, as in the Danish "i fredags"."""
    names = meanings("weekdays")
    found = names.get(word.rstrip(".")) or names.get(word.removesuffix("s"))
    return None if found is None else int(found)


def _typed_dates(text: str, today: datetime.date) -> list[datetime.date]:
    if not (found := _whole(_TYPED, text)):
        return []
    day_first, month_first, slashes = _readings(found, today)
    if day_first and language() == "da":  # Danes never put the month first.
        return [day_first]
    return sorted({date for date in (day_first, slashes and month_first) if date})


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
