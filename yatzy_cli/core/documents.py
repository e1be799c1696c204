"""Checking data that was read from TOML or JSON, so that a mistake is named by its key."""

import datetime
import re
from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either, listed, translatable
from yatzy_cli.core.names import MAX_NAME, Ref, clean_name, suggestion

T = TypeVar("T")
Document = dict[str, Any]

MAX_NUMBER = 10**9

_ID = re.compile("[0-9a-f]{1,64}")
_KINDS: dict[type, str] = {
    int: translatable("must be a whole number"),
    float: translatable("must be a number"),
    str: translatable("must be text, in quotes"),
    bool: translatable("must be true or false"),
    list: translatable("must be a list, in square brackets"),
    dict: translatable("must be a table of keys and values"),
}


class DocumentError(YatzyError):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__("invalid_data", f"{key}: {problem}")


def of_kind(value: object, kind: type[T], key: str) -> T:
    # Not isinstance: to Python, true is a whole number.
    if type(value) is not kind:
        raise DocumentError(key, _(_KINDS[kind]))
    return value


class Section:
    """One table of a document. `path` leads to it, as in "field.yatzy"."""

    def __init__(self, document: object, path: str = "") -> None:
        self.document: Document = of_kind(document, dict, path or "…")
        self.path = path

    def __contains__(self, key: str) -> bool:
        return self.document.get(key) is not None

    def where(self, key: str) -> str:
        return f"{self.path}.{key}" if self.path else key

    def error(self, key: str, problem: str) -> DocumentError:
        return DocumentError(self.where(key), problem)

    def only(self, keys: Collection[str]) -> None:
        for key in self.document:
            if key not in keys:
                way_out = suggestion(key, keys) or _("The keys are {keys}.", keys=listed(keys, most=30))
                raise self.error(key[:60], _("is not a known key.") + " " + way_out)

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self.document.get(key)
        if type(value) is kind:
            return value
        if value is not None:
            return of_kind(value, kind, self.where(key))
        if default is None:
            raise self.error(key, _("is missing, and must be given"))
        return default

    def number(self, key: str, low: int, high: int = MAX_NUMBER, default: int | None = None) -> int:
        value = self.get(key, int, default)
        if not low <= value <= high:
            raise self.error(key, _("must be from {low} to {high}", low=low, high=high))
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.get(key, str, default)
        if value not in choices:
            raise self.error(key, _("must be {choices}", choices=either(choices)))
        return value

    def name(self, key: str, limit: int = MAX_NAME) -> str:
        text = self.get(key, str)
        try:
            return clean_name(text, limit)
        except YatzyError as error:
            raise self.error(key, error.message) from error

    def each(self, key: str, kind: type[T], default: list[T] | None = None) -> tuple[T, ...]:
        return tuple(of_kind(item, kind, self.where(key) + "[…]") for item in self.get(key, list, default))

    def table(self, key: str) -> "Section":
        return Section(self.get(key, dict), self.where(key))

    def tables(self, key: str) -> Iterator["Section"]:
        for number, document in enumerate(self.get(key, list), 1):
            yield Section(document, f"{self.where(key)}.{number}")

    def members(self, key: str) -> Iterator[tuple[str, "Section"]]:
        """The tables under a key that are known by their ids, if there are any."""
        table = Section(self.get(key, dict, {}), self.where(key))
        for member in table.document:
            yield Section({key: member}, self.path).id(key), table.table(member)

    def id(self, key: str = "id") -> str:
        # An id can become a file's name, so nothing else may be in it.
        if not _ID.fullmatch(text := self.get(key, str)):
            raise self.error(key, _("is not an id"))
        return text

    def ref(self) -> Ref:
        return Ref(self.id(), self.name("name"))

    def date(self, key: str = "date") -> datetime.date | None:
        try:
            return datetime.date.fromisoformat(self.get(key, str)) if key in self else None
        except ValueError as error:
            raise self.error(key, _("must be a date, as in 2026-12-24")) from error
