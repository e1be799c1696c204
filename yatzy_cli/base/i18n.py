"""The language of all text for people. A process speaks one, chosen at its start."""

import datetime
import gettext
from collections.abc import Iterable
from typing import SupportsFloat

from yatzy_cli.base.resources import shipped

_language = "en"
_catalogue = gettext.NullTranslations()
_for_scripts = False


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in shipped("templates", "locale").glob("*.mo"))]


def speak(code: str) -> bool:
    """Switch to a language. If there is no catalogue for it, switch to English and return False."""
    global _language, _catalogue
    _language, _catalogue = "en", gettext.NullTranslations()
    if code != "en" and code in languages():
        with shipped("templates", "locale", f"{code}.mo").open("rb") as file:
            _language, _catalogue = code, gettext.GNUTranslations(file)
    return _language == code


def language() -> str:
    return _language


def sort_for_scripts(wanted: bool) -> None:
    """JSON must not depend on the language, so its lists are in one order in all of them."""
    global _for_scripts
    _for_scripts = wanted


def alphabet() -> str:
    if _for_scripts:
        return "abcdefghijklmnopqrstuvwxyzæøå"
    # Translators: the letters in their order. A letter that is left out sorts as its plain form.
    return _("abcdefghijklmnopqrstuvwxyz")


def _(message: str, /, **values: object) -> str:
    return _catalogue.gettext(message).format(**values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    return _catalogue.ngettext(one, many, count).format(count=count, **values)


def later(message: str) -> str:
    """Mark a message for the catalogue where it is defined; `_` translates it where it is shown."""
    return message


def listed(items: Iterable[object], most: int = 12) -> str:
    """Anna, Bo and Carl."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [_("{count} more", count=len(words) - most + 1)]
    if len(words) < 2:
        return "".join(words)
    return _("{first} and {last}", first=", ".join(words[:-1]), last=words[-1])


def either(items: Iterable[object]) -> str:
    """Anna, Bo or Carl."""
    *first, last = map(str, items)
    return _("{first} or {last}", first=", ".join(first), last=last) if first else last


def decimal(number: SupportsFloat, places: int = 1) -> str:
    # The nudge rounds an exact half up, as people do; Python rounds 770.25 down to 770.2.
    whole, _point, decimals = f"{float(number) + 1e-9:.{places}f}".replace("-", "−").partition(".")
    return _("{whole}.{decimals}", whole=whole, decimals=decimals) if decimals else whole


def day(date: datetime.date | None) -> str:
    if date is None:
        return _("no date")
    return _("{year}-{month}-{day}", year=f"{date.year:04}", month=f"{date.month:02}", day=f"{date.day:02}")
