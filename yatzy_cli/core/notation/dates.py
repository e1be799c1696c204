"""Dates as people write them."""

import datetime
import re

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings


def date_or_none(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None


def parse_date(text: str, today: datetime.date) -> datetime.date:
    text = " ".join(text.lower().split())
    if days := meanings("days_ago").get(text):
        return today - datetime.timedelta(days=int(days))
    readings: set[datetime.date | None] = set()
    if found := re.fullmatch(r"([0-9]{4})([-./])([0-9]{1,2})\2([0-9]{1,2})", text):
        readings.add(date_or_none(int(found[1]), int(found[3]), int(found[4])))
    elif found := re.fullmatch(r"([0-9]{1,2})([-./])([0-9]{1,2})\2([0-9]{4})", text):
        readings.add(date_or_none(int(found[4]), int(found[3]), int(found[1])))
        if found[2] == "/":
            readings.add(date_or_none(int(found[4]), int(found[1]), int(found[3])))
    dates = sorted(filter(None, readings))
    if len(dates) > 1:
        message = _(
            "{text} can be {first} or {second}. Type the one you mean.", text=text, first=dates[0], second=dates[1]
        )
        raise YatzyError("ambiguous_date", message)
    if not dates:
        raise YatzyError(
            "invalid_date",
            _("“{text}” is not a date.", text=text[:40]),
            _("Write 2026-12-24, 24-12-2026, 24.12.2026, today or yesterday."),
        )
    return dates[0]
