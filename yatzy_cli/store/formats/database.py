"""One file of the store: a TinyDB database with a format version."""

import json
from typing import Any

from tinydb import Storage, TinyDB

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document, DocumentError, Section

FORMAT = 1
Tables = dict[str, list[Document]]

_as_json = json.JSONEncoder(ensure_ascii=False).encode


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
    blocks = (
        f'"{name}": {{' + ",".join(f'\n  "{key}": {_as_json(document)}' for key, document in table.items()) + "\n}"
        for name, table in (database.storage.read() or {}).items()
    )
    return ("{\n" + ",\n".join(blocks) + "\n}\n").encode()


def decode(data: bytes, file: object) -> Section:
    """Each table as a list of its documents, in the order of their ids."""
    try:
        content = json.loads(data, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise YatzyError("invalid_data", _("it is not whole JSON") if data else _("it is empty")) from error
    section = Section(content)
    version = section.table("format").table("1").number("version", 1, 10**9)
    if version > FORMAT:
        raise NewerFormatError(file, version)
    database = TinyDB(content, storage=_HeldStorage)
    tables: Tables = {}
    for name in database.tables():
        try:
            documents = sorted(database.table(name), key=lambda document: document.doc_id)
        except (ValueError, TypeError, AttributeError) as error:
            raise DocumentError(name, _("must be a table of numbered documents")) from error
        tables[name] = list(map(dict, documents))
    return Section(tables)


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
