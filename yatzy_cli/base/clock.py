"""This module tells the time, and the day that a game belongs to."""

import datetime

_DAY_OF_PLAY_ENDS = datetime.timedelta(hours=5)


def now() -> datetime.datetime:
    return datetime.datetime.now().astimezone()


def calendar_day() -> datetime.date:
    return now().date()


def day_of_play() -> datetime.date:
    """Return the date that is meant when none is given. Until 05:00, that is the evening before."""
    return (now() - _DAY_OF_PLAY_ENDS).date()
