"""One file of the store: a TinyDB database with a format version. Its record has a field for each table."""

import json
from collections import Counter
from typing import Annotated

import msgspec
from msgspec import Meta
from tinydb import TinyDB
from tinydb.storages import MemoryStorage

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.codec import Json, from_json, to_document, to_json
from yatzy_cli.core.documents import Document, DocumentError
from yatzy_cli.core.stored import FromOne, Stored

FORMAT = 3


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


class _Format(Stored, frozen=True):
    version: FromOne


class _AnyFile(Stored, frozen=True):
    format: Annotated[dict[int, _Format], Meta(min_length=1, max_length=1)]


def encode(file: Stored) -> bytes:
    """In memory, for the folder's commit: TinyDB's own storage rewrites a file in place, with no lock."""
    database = TinyDB(storage=MemoryStorage)
    for name, documents in {"format": [{"version": FORMAT}], **to_document(file)}.items():
        database.table(name).insert_multiple(documents)
    tables = (f'"{name}": {{{_on_lines(table)}\n}}' for name, table in (database.storage.read() or {}).items())
    return ("{\n" + ",\n".join(tables) + "\n}\n").encode()


def _on_lines(table: Document) -> str:
    """A line for each document keeps the file easy to read, compare and mend by hand."""
    lines = (msgspec.json.format(msgspec.json.encode(document), indent=0).decode() for document in table.values())
    return ",".join(f'\n  "{number}": {line}' for number, line in zip(table, lines, strict=True))


def decode(data: bytes, file: object) -> tuple[Json, int]:
    """The file with each table as a list of its documents, in the order of their ids; and its format."""
    try:
        text = data.decode(json.detect_encoding(data))  # An editor may have saved it as UTF-16.
    except UnicodeError as error:
        raise YatzyError("invalid_data", _("it is not whole JSON")) from error
    (version,) = (each.version for each in from_json(text, _AnyFile).format.values())
    if version > FORMAT:
        raise NewerFormatError(file, version)
    tables = from_json(text, dict[str, msgspec.Raw])
    lists = to_json({name: _documents(name, table) for name, table in tables.items()})
    # A line that is copied by hand silently replaces the one with the same number. Python's own parser can name it,
    # but is slow. So it is asked only if the lists have fewer objects than the file had, besides its tables.
    if lists.count(b"{") < text.count("{") - len(tables):
        json.loads(text, object_pairs_hook=_refuse_repeats)
    return lists, version


def _documents(name: str, table: msgspec.Raw) -> list[msgspec.Raw]:
    try:
        documents = msgspec.json.decode(table, type=dict[str, msgspec.Raw])
        return [documents[number] for number in sorted(documents, key=int)]
    except (ValueError, msgspec.ValidationError) as error:
        raise DocumentError(name, _("must be a table of numbered documents")) from error


def _refuse_repeats(pairs: list[tuple[str, object]]) -> None:
    for key, count in Counter(key for key, _value in pairs).items():
        if count > 1:
            raise DocumentError(key, _("is there twice"))
