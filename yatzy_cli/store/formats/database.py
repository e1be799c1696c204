"""One file of the store: a TinyDB database with a format version."""

import json
import re
from functools import lru_cache
from typing import Any

from tinydb import Storage, TinyDB

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document, DocumentError, Section

FORMAT = 2
Tables = dict[str, list[Document]]

_BETWEEN_DOCUMENTS = re.compile(r'\}, (?="[0-9]+": \{)')
_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class NewerFormatError(YatzyError):
    def __init__(self, file: object, version: int) -> None:
        super().__init__(
            "newer_format",
            _(
                "{file} was written by a newer yatzy (format {version}), and is left untouched.",
                file=file,
                version=version,
            ),
            _("Upgrade yatzy to open it."),
        )


class _HeldStorage(Storage):
    """Holds the tables for the folder's commit. TinyDB's own storage rewrites a file in place, with no lock."""

    def __init__(self, tables: dict[str, dict[str, Any]]) -> None:
        self.tables = tables

    def read(self) -> dict[str, dict[str, Any]]:
        return self.tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self.tables = data


def encode(tables: Tables) -> bytes:
    database = TinyDB({}, storage=_HeldStorage)
    for name, documents in {"format": [{"version": FORMAT}], **tables}.items():
        database.table(name).insert_multiple(documents)
    # A line for each document keeps the file easy to read, compare and mend by hand.
    blocks = (f'"{name}": {{{_on_lines(table)}\n}}' for name, table in (database.storage.read() or {}).items())
    return ("{\n" + ",\n".join(blocks) + "\n}\n").encode()


def _on_lines(table: dict[str, Any]) -> str:
    return "\n  " + _BETWEEN_DOCUMENTS.sub("},\n  ", _as_json(table)[1:-1]) if table else ""


def decode(data: bytes, file: object) -> tuple[Section, int]:
    """Each table as a list of its documents, in the order of their ids; and the file's format."""
    content = _parsed(data)
    version = Section(content).table("format").table("1").number("version", 1)
    if version > FORMAT:
        raise NewerFormatError(file, version)
    if _is_as_written(content, data):
        return Section({name: list(table.values()) for name, table in content.items()}), version
    database = TinyDB(_parsed(data, object_pairs_hook=_without_repeats), storage=_HeldStorage)
    tables: Tables = {}
    for name in database.tables():
        try:
            documents = sorted(database.table(name), key=lambda document: document.doc_id)
        except (ValueError, TypeError, AttributeError) as error:
            raise DocumentError(name, _("must be a table of numbered documents")) from error
        tables[name] = list(map(dict, documents))
    return Section(tables), version


def _parsed(data: bytes, **options: Any) -> Any:
    try:
        return json.loads(data, **options)
    except (ValueError, RecursionError) as error:
        raise YatzyError("invalid_data", _("it is not whole JSON") if data else _("it is empty")) from error


@lru_cache(maxsize=512)
def _ids(documents: int) -> list[str]:
    return [str(number) for number in range(1, documents + 1)]


def _is_as_written(content: Document, data: bytes) -> bool:
    """A line for each document, numbered in order. Then none is there twice, and the slow look is not needed."""
    tables = content.values()
    in_order = all(type(table) is dict and list(table) == _ids(len(table)) for table in tables)
    return in_order and data.count(b"\n") == 2 + sum(2 + len(table) for table in tables)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Document:
    # A line that was copied by hand would otherwise replace the one with the same number, unnoticed.
    document = dict(pairs)
    if len(document) < len(pairs):
        keys = [key for key, _value in pairs]
        raise DocumentError(next(key for key in document if keys.count(key) > 1), _("is there twice"))
    return document


def only_document(tables: Section, name: str) -> Section:
    documents = list(tables.tables(name))
    if len(documents) != 1:
        raise tables.error(name, _("must hold exactly one document"))
    return documents[0]
