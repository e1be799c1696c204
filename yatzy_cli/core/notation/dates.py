"""This module reads dates as people write them: after --date, in a spreadsheet's cell, or in the name of a sheet.

A form is a regular expression in which words such as YEAR and DAY stand for the patterns in `_PARTS`.
"""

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
_DAYS_TO_1904 = 1462  # Some spreadsheets count their days from 1904, and not from 1900.
_LONGEST_SEARCHED = 200  # A date is looked for in only so many characters of a text.
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_PARTS = {
    "YEAR": "(?P<year>[0-9]{4})",
    "YYYY": "(?P<year>(?:19|20)[0-9]{2})",
    "ANY": "(?P<year>[0-9]{4}|[0-9]{2})",  # This is a year of either length.
    "YY": "(?P<year>[0-9]{2})",
    "MM": "(?P<month>[0-9]{2})",
    "DD": "(?P<day>[0-9]{2})",
    "MONTH": r"(?P<month>[^\W\d_]{3,9})",
    "DAY": "(?P<day>[0-9]{1,2})(?:st|nd|rd|th|er|:e|:a)?",
    # Either of these two may be the day, and the other is then the month.
    "FIRST": "(?P<first>[0-9]{1,2})",
    "SECOND": "(?P<second>[0-9]{1,2})",
}


# These are looked for in any text. The surest are first, since "Game 1-16-01-2026" has other numbers in it too.
_ANYWHERE = (
    r"YEAR(?P<mark>[-./])MM(?P=mark)DD",  # 2026-03-06
    r"FIRST(?P<mark>[-./_]) ?SECOND(?:(?P<again>(?P=mark)) ?|[- ])YEAR",  # 6.3.2026, 6/3-2026
    r"FIRST SECOND YYYY",
    r"YEAR(?P<mark>[-./_])(?P<month>[0-9]{1,2})(?P=mark)DAY",  # 2026.3.6
    r"YYYY MM DD",
    # In "no. 3 May 2021" and "Game3 May 2021", the 3 is no day.
    r"(?<!#)(?<!n[ro] )(?<!n[ro]\. )(?:(?<![a-z])|(?![0-9]+ ))"
    r"DAY(?:\. ?|[-/_ ])?(?:of )?MONTH[-.,/_ ]*ANY",
    r"MONTH[-._ ]*DAY[-.,_ ]+YEAR",
    r"YYYYMMDD",
    r"(?P<first>[0-9]{2})(?P<second>[0-9]{2})YYYY",  # 06032026
    r"FIRST(?P<mark>[-./_]) ?SECOND(?:(?P<again>(?P=mark)) ?|-)YY",  # 6.3.26, 6/3-26
)
# These are dates only where one is expected, since they could be any number.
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
    """A date read with the day first, and with the month first. A reading that is no date is None.

    The two differ only for a date of numbers alone, with the year last.
    """

    day_first: datetime.date | None
    month_first: datetime.date | None
    slashes: bool = False  # It is written as 6/3/2026 or 6/3, which may well have the month first.


@cache
def _compile_form(form: str) -> re.Pattern[str]:
    spelled = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], form)
    return re.compile(f"(?<![0-9]){spelled}(?![0-9]|:[0-9])")


def _match_whole(forms: Iterable[str], text: str) -> re.Match[str] | None:
    """Return the match of the first form that fits the whole text, or None."""
    for form in forms:
        if match := _compile_form(form).fullmatch(text):
            return match
    return None


def _month_number(text: str) -> int:
    """Return the month that has this number, or whose name begins so, or else 0."""
    if text.isdigit():
        return int(text)
    months = [int(month) for name, month in meanings("months").items() if name.startswith(text)]
    return min(months, default=0)


def _date(year: str | None, month: int, day: int, today: datetime.date = datetime.date.max) -> datetime.date | None:
    """Return the date, or None if there is no such day. With no year, it is the latest such day up to `today`."""
    if year:
        with contextlib.suppress(ValueError):
            return datetime.date(_full_year(year), month, day)
        return None
    for years_back in range(9):  # A 29 February can be eight years back.
        date = _date(f"{today.year - years_back:04}", month, day)
        if date and date <= today:
            return date
    return None


def _full_year(digits: str) -> int:
    """Return the year that four or two digits stand for. Two stand for one from 1970 to 2069."""
    year = int(digits)
    if len(digits) == 4:
        return year
    return 2000 + year if year < 70 else 1900 + year


def _written_date(match: re.Match[str], today: datetime.date = datetime.date.max) -> WrittenDate:
    """Return both readings of the date that a form has matched."""
    parts = match.groupdict()
    year = parts["year"]
    if "first" not in parts:
        date = _date(year, _month_number(parts["month"]), int(parts["day"]), today)
        return WrittenDate(date, date)
    first = int(parts["first"])
    second = int(parts["second"])
    # With a year, the slash must come twice: 6/3-2026 is the Danish way, and never has the month first.
    separator = parts.get("again") if year else parts.get("mark")
    return WrittenDate(
        day_first=_date(year, month=second, day=first, today=today),
        month_first=_date(year, month=first, day=second, today=today),
        slashes=separator == "/",
    )


def _first_date(forms: Iterable[str], text: str) -> WrittenDate | None:
    """Return the first real date that the forms, tried in their order, find anywhere in the text."""
    text = text[:_LONGEST_SEARCHED].lower()
    for form in forms:
        for match in _compile_form(form).finditer(text):
            date = _written_date(match)
            if date.day_first or date.month_first:
                return date
    return None


@lru_cache(maxsize=4096)
def find_date(text: str, *, bare_numbers: bool = False) -> WrittenDate | None:
    """Return the date anywhere in a text, such as "Fredag 6. marts 2026", or None.

    `bare_numbers` is for a date column, where 060326 and a spreadsheet's day number are dates too.
    """
    shortest_date = 8 if text.isdigit() and not bare_numbers else 5
    if len(text) < shortest_date:
        return None
    if not bare_numbers:
        return _first_date(_ANYWHERE, text)
    if match := _DAY_NUMBER.fullmatch(text):
        date = _EXCEL_EPOCH + datetime.timedelta(days=int(match[1]))
        return WrittenDate(date, date)
    return _first_date(_ANYWHERE + _WHERE_EXPECTED, text)


def counted_from_1900(text: str) -> str:
    """Turn a spreadsheet's day number that counts from 1904 into one from 1900. Other text comes back as it is."""
    match = _DAY_NUMBER.fullmatch(text)
    return str(int(match[1]) + _DAYS_TO_1904) if match else text


@lru_cache(maxsize=256)
def date_in_name(name: str) -> WrittenDate | None:
    """Return the date in a name, such as that of a sheet, or None."""
    return _first_date(_ANYWHERE + _WHERE_EXPECTED, name)


def month_alone(text: str) -> datetime.date | None:
    """Return the first day of the month if the text is only a month and a year, as "March 2026" is, or else None."""
    match = _match_whole(_MONTHS, text.lower())
    if not match:
        return None
    return _date(match["year"], _month_number(match["month"]), day=1)


def lacks_a_year(text: str) -> bool:
    """Tell whether the text is a date with no year, as 15/1 and "15. jan" are."""
    match = re.fullmatch(r"([0-9]{1,2})(?:[-/]|\.? ?(?=[^\W\d]))([0-9]{1,2}|[^\W\d_]{3,9})\.?", text.lower())
    if not match:
        return False
    day, month = match.groups()
    return _date(year=None, month=_month_number(month), day=int(day)) is not None


def parse_date(text: str, today: datetime.date) -> datetime.date:
    """Return the date that was typed, such as 24/12, "yesterday", "last Friday" or "Friday 6 March".

    Raise a YatzyError if it is no date, if it can be two dates, or if its weekday is wrong.
    """
    text = " ".join(text.lower().split())
    if days := meanings("days_ago").get(text):
        return today - datetime.timedelta(days=int(days))
    words = [word for word in text.replace(",", " ").split() if not _is_filler(word)]
    if date := _date_of_weekday(words, today):
        return date
    weekday = _weekday(words[0]) if words else None
    if weekday is not None:
        words = words[1:]
    dates = _typed_dates(" ".join(words), today)
    if not dates:
        raise YatzyError(
            "invalid_date",
            _("“{text}” is not a date.", text=text[:40]),
            _("Write 2026-12-24, 24.12.2026, 24/12, 24 Dec 2026, Friday, today or yesterday."),
        )
    if weekday is not None:
        dates = [date for date in dates if date.weekday() == weekday]
    if not dates:
        raise YatzyError("invalid_date", _("“{text}”: that date is another day of the week. Check it.", text=text[:40]))
    if len(dates) > 1:
        message = _(
            "{text} can be {first} or {second}. Type the one you mean.", text=text, first=dates[0], second=dates[1]
        )
        raise YatzyError("ambiguous_date", message)
    return dates[0]


def _is_filler(word: str) -> bool:
    """Tell whether the word is one such as "the", which adds nothing to a date."""
    return meanings("date_words").get(word.rstrip(".")) == "filler"


def _date_of_weekday(words: list[str], today: datetime.date) -> datetime.date | None:
    """Return the latest such day for "friday" or "last friday", and None for other words. "Last" is never today."""
    says_last = len(words) == 2 and meanings("date_words").get(words[0]) == "last"
    if not (len(words) == 1 or says_last):
        return None
    weekday = _weekday(words[-1])
    if weekday is None:
        return None
    days_back = (today.weekday() - weekday) % 7
    if says_last and days_back == 0:
        days_back = 7
    return today - datetime.timedelta(days=days_back)


def _weekday(word: str) -> int | None:
    """Return the weekday's number, from Monday's 0, or None. The word may end in an s, as in the Danish "i fredags"."""
    names = meanings("weekdays")
    number = names.get(word.rstrip(".")) or names.get(word.removesuffix("s"))
    return None if number is None else int(number)


def _typed_dates(text: str, today: datetime.date) -> list[datetime.date]:
    """Return the dates that a typed text can mean, the earliest first. Only with slashes can the month be first."""
    match = _match_whole(_TYPED, text)
    if not match:
        return []
    written = _written_date(match, today)
    if written.day_first and language() == "da":  # Danes never put the month first.
        return [written.day_first]
    dates = set()
    if written.day_first:
        dates.add(written.day_first)
    if written.slashes and written.month_first:
        dates.add(written.month_first)
    return sorted(dates)


class DateOrder:
    """Which way a file's dates run: as --date-order says, or else as the file's unambiguous dates show."""

    def __init__(self, dates: Iterable[WrittenDate], given: str | None) -> None:
        """`dates` are all those in the file. `given` is the value of --date-order: "dmy", "mdy" or None."""
        unambiguous = [date for date in dates if not (date.day_first and date.month_first)]
        self._given_order = given
        self._orders_shown = {"dmy" if date.day_first else "mdy" for date in unambiguous}

    def read(self, date: WrittenDate) -> datetime.date:
        """Return the date in the file's order. Raise a YatzyError if that is unclear, or gives no date."""
        order = self._given_order or self._infer_order(date)
        readings = {"dmy": date.day_first, "mdy": date.month_first}
        reading = readings[order]
        if reading is None:
            raise YatzyError("invalid_date", _("The date cannot be read with --date-order {order}.", order=order))
        return reading

    def _infer_order(self, date: WrittenDate) -> str:
        """Return "dmy" or "mdy", as the date itself shows, or else as the file's other dates do.

        If none shows it, a date without slashes has the day first. Any other date is refused with a YatzyError.
        """
        if date.day_first is None:
            return "mdy"
        if date.month_first is None or date.month_first == date.day_first:
            return "dmy"
        if len(self._orders_shown) == 1:
            (order,) = self._orders_shown
            return order
        if not self._orders_shown and not date.slashes:
            return "dmy"
        message = _(
            "The date can be {first} or {second}. Add --date-order dmy for the first, or mdy for the second.",
            first=date.day_first,
            second=date.month_first,
        )
        raise YatzyError("ambiguous_date", message)
