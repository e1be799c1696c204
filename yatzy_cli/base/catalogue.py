"""A compiled catalogue, searched where it lies. gettext decodes every message first, which slows each `score`."""

import gettext
from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property


class Catalogue(gettext.NullTranslations):
    """The file has two tables of lengths and offsets: of the messages in order, and of their translations."""

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self._data = data
        self._count, self._messages, self._translations = map(self._number, (8, 12, 16))
        self._found: dict[str, list[str]] = {}

    def _number(self, at: int) -> int:
        return int.from_bytes(self._data[at : at + 4], "little")

    def _forms(self, table: int, index: int) -> list[str]:
        length, start = self._number(table + 8 * index), self._number(table + 8 * index + 4)
        return self._data[start : start + length].decode().split("\0")

    def _translated(self, message: str) -> list[str]:
        if message not in self._found:
            index = bisect_left(range(self._count), message, key=lambda each: self._forms(self._messages, each)[0])
            if index == self._count or self._forms(self._messages, index)[0] != message:
                return []
            self._found[message] = self._forms(self._translations, index)
        return self._found[message]

    @cached_property
    def _form_for(self) -> Callable[[int], int]:
        header = self._translated("")[0]
        return gettext.c2py(header.partition("plural=")[2].partition(";")[0])

    def gettext(self, message: str) -> str:
        return next(iter(self._translated(message)), message)

    def ngettext(self, one: str, many: str, count: int) -> str:
        forms = self._translated(one)
        return forms[self._form_for(count)] if len(forms) > 1 else super().ngettext(one, many, count)
