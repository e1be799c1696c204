"""This module keeps the language of all text for people, and writes lists, numbers and dates in it.

The language belongs to the request, so each thread or task has its own.
"""

import contextlib
import datetime
import gettext
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple, SupportsFloat

from yatzy_cli.base.places import shipped

# JSON must not depend on the language, so its lists are in this order in all of them.
_ALPHABET_FOR_SCRIPTS = "abcdefghijklmnopqrstuvwxyzæøå"


class _Speech(NamedTuple):
    code: str
    catalogue: gettext.NullTranslations
    for_scripts: bool


_ENGLISH = _Speech("en", gettext.NullTranslations(), for_scripts=False)
_speech = ContextVar("speech", default=_ENGLISH)


@cache
def languages() -> tuple[str, ...]:
    """Return the codes of the languages that the program speaks, English first."""
    return "en", *sorted(path.stem for path in shipped("templates", "locale").glob("*.mo"))


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return _ENGLISH.catalogue
    with shipped("templates", "locale", f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


@contextlib.contextmanager
def speaking(code: str, *, for_scripts: bool = False) -> Iterator[None]:
    """Use this language within the `with` block. A language that has no catalogue gets English.

    With `for_scripts`, names are sorted in one order whatever the language.
    """
    if code != "en" and code not in languages():
        code = "en"
    token = _speech.set(_Speech(code, _catalogue(code), for_scripts))
    try:
        yield
    finally:
        _speech.reset(token)


def language() -> str:
    """Return the code of the current language, such as "da"."""
    return _speech.get().code


def alphabet() -> str:
    """Return the letters in the order that names are sorted by."""
    if _speech.get().for_scripts:
        return _ALPHABET_FOR_SCRIPTS
    # Translators: the letters in their order. A letter that is left out sorts as its plain form.
    return _("abcdefghijklmnopqrstuvwxyz")


def translated(message: str) -> str:
    """Return the message in the current language, with its placeholders left as they are."""
    return _speech.get().catalogue.gettext(message)


def _(message: str, /, **values: object) -> str:
    """Return the message in the current language, with its placeholders filled in."""
    return translated(message).format(**values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Return the form of the message that fits the count, translated and with its placeholders filled in."""
    return _speech.get().catalogue.ngettext(one, many, count).format(count=count, **values)


def translatable(message: str) -> str:
    """Mark a message for the catalogue where it is defined; `_` translates it where it is shown."""
    return message


def listed(items: Iterable[object], most: int = 12) -> str:
    """Return the items as in "Anna, Bo and Carl". With over `most` of them, the list ends as in "and 3 more"."""
    words = [str(item) for item in items]
    if len(words) > most:
        shown = words[: most - 1]
        words = [*shown, _("{count} more", count=len(words) - most + 1)]
    if len(words) < 2:
        return "".join(words)
    separator = "; " if any(", " in word for word in words) else ", "
    return _("{first} and {last}", first=separator.join(words[:-1]), last=words[-1])


def either(items: Iterable[object]) -> str:
    """Return the items as in "Anna, Bo or Carl"."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return _("{first} or {last}", first=", ".join(words[:-1]), last=words[-1])


def decimal(number: SupportsFloat, places: int = 1) -> str:
    """Return the number rounded, with a true minus sign and the current language's decimal mark."""
    # The nudge rounds an exact half up, as people do; Python rounds 770.25 down to 770.2.
    nudged = float(number) + 1e-9
    text = f"{nudged:.{places}f}".replace("-", "−")
    whole, _point, decimals = text.partition(".")
    if not decimals:
        return whole
    return _("{whole}.{decimals}", whole=whole, decimals=decimals)


def day(date: datetime.date | None) -> str:
    """Return the date as the current language writes it, or "no date"."""
    if date is None:
        return _("no date")
    return _("{year}-{month}-{day}", year=f"{date.year:04}", month=f"{date.month:02}", day=f"{date.day:02}")
