"""This module tells a file's format by its content, and hands it to the reader of that format."""

from pathlib import Path

from yatzy_cli.base.decoding import decode
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import MEGABYTE, too_large
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress, no_progress
from yatzy_cli.exchange.formats.delimited import read_delimited
from yatzy_cli.exchange.formats.markdown import is_markdown, read_markdown
from yatzy_cli.exchange.grid import MAX_CELLS, MAX_ROWS, Sheet, beyond_limit, not_a_table

_TEXT_MEGABYTES = 100  # It takes five times that in memory.
_OTHER_FORMATS = {
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF8": "GIF",
    b"RIFF": "WebP",
    b"{\\rtf": "RTF",
}


def is_workbook(data: bytes) -> bool:
    """Tell whether the bytes begin as a zip archive (.xlsx and .ods) or an old Office file (.xls) does."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheets(path: Path, data: bytes, progress: Progress = no_progress, encoding: str | None = None) -> list[Sheet]:
    """Return the file's sheets. Refuse a file that is no table, is too large, or is empty."""
    for magic, kind in _OTHER_FORMATS.items():
        if data.startswith(magic):
            raise not_a_table(path, _("{file} is a {kind} file, not a table.", file=path, kind=kind))
    if is_workbook(data):
        from yatzy_cli.exchange.formats.books import read_book

        sheets = read_book(path, data, progress)
    else:
        _check_size(path, data)
        text, other_encoding = decode(data, path, encoding, has_flag=True)
        sheets = read_markdown(path, text) if is_markdown(text) else [read_delimited(path, text, progress)]
        sheets = [sheet._replace(encoding=other_encoding) for sheet in sheets]
    if not any(sheet.rows for sheet in sheets):
        raise YatzyError("not_a_table", _("{file} is empty. Check that it is the right file.", file=path))
    return sheets


def _check_size(path: Path, data: bytes) -> None:
    """Refuse a text file that has too many bytes, lines or cells."""
    if len(data) > _TEXT_MEGABYTES * MEGABYTE:
        raise too_large(path, _TEXT_MEGABYTES)
    lines = max(data.count(b"\r"), data.count(b"\n"))
    if lines > MAX_ROWS:
        cause = _("{file} has more than 2.5 million lines. That is the limit, as is 100,000 games.", file=path)
        raise beyond_limit(cause)
    cells = max(data.count(separator) for separator in (b",", b";", b"\t", b"|"))
    if cells > MAX_CELLS:
        cause = _("{file} has more than 25 million cells. That is the limit, as is 100,000 games.", file=path)
        raise beyond_limit(cause)
