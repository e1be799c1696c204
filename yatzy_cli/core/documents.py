"""This module checks what people write in a TOML file, so that a mistake is named by its key."""

from collections.abc import Collection
from typing import Any, TypeVar

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either, listed, translatable
from yatzy_cli.core.names import MAX_NAME, clean_name, suggestion
from yatzy_cli.core.stored import MAX_NUMBER

T = TypeVar("T")
Document = dict[str, Any]

WRONG_KIND: dict[type, str] = {
    int: translatable("must be a whole number"),
    float: translatable("must be a number"),
    str: translatable("must be text, in quotes"),
    bool: translatable("must be true or false"),
    list: translatable("must be a list, in square brackets"),
    dict: translatable("must be a table of keys and values"),
}


class DocumentError(YatzyError):
    def __init__(self, key: str, problem: str) -> None:
        self.key = key
        self.problem = problem
        super().__init__("invalid_data", f"{key}: {problem}")


def of_kind(value: object, kind: type[T], key: str) -> T:
    """Return the value if it has exactly that type. Otherwise raise a DocumentError that names the key."""
    # isinstance would not do, since to Python true is a whole number.
    if type(value) is not kind:
        raise DocumentError(key, _(WRONG_KIND[kind]))
    return value


class Section:
    """One table of a document. `path` leads to it, as in "field.yatzy".

    Its methods return a key's value, or raise a DocumentError if it is wrong. A key must be there unless it has a
    default.
    """

    def __init__(self, document: object, path: str = "") -> None:
        self.document: Document = of_kind(document, dict, path or "…")
        self.path = path

    def __contains__(self, key: str) -> bool:
        return self.document.get(key) is not None

    def where(self, key: str) -> str:
        """Return the key's whole path, as in "field.yatzy.points"."""
        return f"{self.path}.{key}" if self.path else key

    def error(self, key: str, problem: str) -> DocumentError:
        return DocumentError(self.where(key), problem)

    def refuse_other_keys(self, keys: Collection[str]) -> None:
        """Refuse any key that is not among these."""
        for key in self.document:
            if key not in keys:
                way_out = suggestion(key, keys) or _("The keys are {keys}.", keys=listed(keys, most=30))
                raise self.error(key[:60], _("is not a known key.") + " " + way_out)

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """Return the key's value, which must have exactly that type. With no `default`, the key must be there."""
        value = self.document.get(key)
        if type(value) is kind:
            return value
        if value is not None:
            return of_kind(value, kind, self.where(key))
        if default is None:
            raise self.error(key, _("is missing, and must be given"))
        return default

    def number(self, key: str, low: int, high: int = MAX_NUMBER, default: int | None = None) -> int:
        """Return the key's whole number, which must be from `low` to `high`."""
        value = self.get(key, int, default)
        if not low <= value <= high:
            raise self.error(key, _("must be from {low} to {high}", low=low, high=high))
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        """Return the key's text, which must be one of the choices."""
        value = self.get(key, str, default)
        if value not in choices:
            raise self.error(key, _("must be {choices}", choices=either(choices)))
        return value

    def name(self, key: str, limit: int = MAX_NAME) -> str:
        """Return the key's text as a tidy name of at most `limit` characters."""
        text = self.get(key, str)
        try:
            return clean_name(text, limit)
        except YatzyError as error:
            raise self.error(key, error.message) from error

    def each(self, key: str, kind: type[T], default: list[T] | None = None) -> tuple[T, ...]:
        """Return the items of the key's list, which must all be of that kind."""
        items = self.get(key, list, default)
        place = self.where(key) + "[…]"
        return tuple(of_kind(item, kind, place) for item in items)

    def table(self, key: str) -> "Section":
        return Section(self.get(key, dict), self.where(key))
