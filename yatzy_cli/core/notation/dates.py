"""Dates as people write them."""

import datetime
import re
from collections.abc import Iterator

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings


def date_or_none(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None


def month_of(word: str) -> int:
    """By any beginning of its name; 0 for none."""
    return min((int(month) for name, month in meanings("months").items() if name.startswith(word)), default=0)


def full_year(text: str) -> int:
    return int(text) + (0 if len(text) == 4 else 2000 if int(text) < 70 else 1900)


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
    dates = sorted(set(filter(None, _readings(" ".join(words if weekday is None else words[1:]), today))))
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
    """Also with an s, as in the Danish "i fredags"."""
    names = meanings("weekdays")
    found = names.get(word.rstrip(".")) or names.get(word.removesuffix("s"))
    return None if found is None else int(found)


def _readings(text: str, today: datetime.date) -> Iterator[datetime.date | None]:
    day, month, year = (
        r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?",
        r"(?P<month>[^\W\d]{3,})\.?",
        "(?P<year>[0-9]{4}|[0-9]{2})",
    )
    if found := re.fullmatch(r"([0-9]{4})([-./])([0-9]{1,2})\2([0-9]{1,2})", text):
        yield date_or_none(int(found[1]), int(found[3]), int(found[4]))
    elif found := re.fullmatch(rf"([0-9]{{1,2}})([-./])([0-9]{{1,2}})(?:\.|(\2|[- ]){year})?", text):
        yield _dated(found["year"], int(found[3]), int(found[1]), today)
        if found[2] == "/" and found[4] in (None, "/"):  # 18/12-26 is the Danish way, and never has the month first.
            yield _dated(found["year"], int(found[1]), int(found[3]), today)
    elif found := re.fullmatch(rf"{day}[- ]?{month}(?:[- ]{year})?", text) or re.fullmatch(
        rf"{month} ?{day}(?: {year})?", text
    ):
        yield _dated(found["year"], month_of(found["month"]), int(found["day"]), today)


def _dated(year: str | None, month: int, day: int, today: datetime.date) -> datetime.date | None:
    """With no year, the latest such day. A 29 February can be eight years back."""
    if year:
        return date_or_none(full_year(year), month, day)
    dates = (date_or_none(today.year - back, month, day) for back in range(9))
    return next((date for date in dates if date and date <= today), None)
