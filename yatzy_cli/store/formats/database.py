"""This module reads and writes one file of the store, which is a TinyDB database with a format version.

The record that declares a file has a field for each table.
To stage a file is to hand its bytes to the transaction, which writes them when it commits.
"""

import codecs
import json
from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

import msgspec
from tinydb import Storage, TinyDB
from tinydb.middlewares import CachingMiddleware

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.codec import from_document, from_json, to_document
from yatzy_cli.core.documents import Document, DocumentError
from yatzy_cli.core.stored import FromOne, Stored

FORMAT = 4

Tables = dict[str, list[Document]]  # Each table's documents are in the order of their numbers.
Fetch = Callable[[], bytes | None]  # It returns None if there is no such file.
Stage = Callable[[bytes], object]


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


class Contents(NamedTuple):
    version: int
    tables: Tables


class _Format(Stored, frozen=True):
    version: FromOne


class _AnyFile(Stored, frozen=True):
    format: tuple[_Format]


class StagedStorage(Storage):
    """TinyDB's way to a file. Its own storage rewrites a file in place, and this one stages it for the commit."""

    def __init__(self, fetch: Fetch, stage: Stage | None = None) -> None:
        self._fetch = fetch
        self._stage = stage

    def read(self) -> dict[str, Document] | None:
        data = self._fetch()
        if data is None:
            return None
        return from_json(data.removeprefix(codecs.BOM_UTF8), Document)

    def write(self, data: dict[str, Document]) -> None:
        assert self._stage, "the file was opened for reading"
        tables = []
        for name, table in data.items():
            quoted_name = msgspec.json.encode(name)
            tables.append(b"%s: {%s\n}" % (quoted_name, _documents_on_lines(table)))
        self._stage(b"{\n" + b",\n".join(tables) + b"\n}\n")


def _documents_on_lines(table: Document) -> bytes:
    """Give each document a line, which keeps the file easy to read, compare and mend by hand."""
    lines = []
    for number, document in table.items():
        text = msgspec.json.format(msgspec.json.encode(document), indent=0)
        lines.append(b'\n  "%s": %s' % (number.encode(), text))
    return b",".join(lines)


def _open(fetch: Fetch, stage: Stage | None = None) -> TinyDB:
    # The middleware reads the file once, and writes it once, when the database is closed.
    return TinyDB(fetch, stage, storage=CachingMiddleware(StagedStorage))  # type: ignore[no-untyped-call]


def write(record: Stored, stage: Stage) -> None:
    """Stage a whole new file that holds the record."""
    with _open(lambda: None, stage) as database:
        database.table("format").insert({"version": FORMAT})
        for name, documents in to_document(record).items():
            database.table(name).insert_multiple(documents)


def read(fetch: Fetch, shown_as: object) -> Contents | None:
    """Return what the file holds, or None if there is no such file.

    A file from a newer release is refused, and the refusal calls it `shown_as`.
    """
    with _open(fetch) as database:
        if database.storage.read() is None:
            return None
        return _read_contents(database, shown_as)


def rewrite(data: bytes, shown_as: object, migrate: Callable[[Contents], Tables], stage: Stage) -> None:
    """Stage the file in today's format, with the tables that `migrate` returns. Those that it leaves out are dropped.

    A table for which it returns the very same list is not touched.
    """
    with _open(lambda: data, stage) as database:
        old = _read_contents(database, shown_as)
        tables = migrate(old)
        for name in old.tables.keys() - tables.keys():
            database.drop_table(name)
        for name, documents in tables.items():
            if documents is not old.tables.get(name):
                database.table(name).truncate()
                database.table(name).insert_multiple(map(dict, documents))
        database.table("format").update({"version": FORMAT})


def _read_contents(database: TinyDB, shown_as: object) -> Contents:
    """Return the format version and the other tables. The version is checked before the rest is read."""
    names = sorted(database.tables())
    head = {}
    if "format" in names:
        head["format"] = _read_table(database, "format")
    version = from_document(head, _AnyFile).format[0].version
    if version > FORMAT:
        raise NewerFormatError(shown_as, version)
    tables = {name: _read_table(database, name) for name in names if name != "format"}
    return Contents(version, tables)


def _read_table(database: TinyDB, table: str) -> list[Document]:
    """Return the table's documents in the order of their numbers. Refuse anything that is not such a table."""
    try:
        return sorted(database.table(table), key=attrgetter("doc_id"))
    except (AttributeError, TypeError, ValueError) as error:
        raise DocumentError(table, _("must be a table of numbered documents")) from error


def refuse_repeated_numbers(data: bytes) -> None:
    """Refuse a file in which a line that was copied by hand hides the one with the same number."""
    tables = json.loads(data, object_pairs_hook=list)  # As a list of pairs, an object keeps a key that stands twice.
    _refuse_repeated_keys(tables)
    for _name, documents in tables:
        _refuse_repeated_keys(documents)


def _refuse_repeated_keys(pairs: list[tuple[str, object]]) -> None:
    counts = Counter(key for key, _value in pairs)
    if len(counts) < len(pairs):
        repeated_key, _count = counts.most_common(1)[0]
        raise DocumentError(repeated_key, _("is there twice"))
