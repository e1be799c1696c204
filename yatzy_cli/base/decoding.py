"""This module turns bytes into text, for every reader of users' files."""

import codecs
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.files import MEGABYTE
from yatzy_cli.base.i18n import _

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16")
# Excel saves CSV in these on Windows, on a Mac and for MS-DOS. Given more to choose from, chardet misreads names.
_EXCEL = ("cp1252", "mac-roman", "cp850")


class Decoded(NamedTuple):
    text: str  # Every line ends in a plain newline.
    encoding: str | None  # This is None for UTF-8.


def detect_encoding(data: bytes, candidates: Sequence[str] = UNICODE + _EXCEL) -> str | None:
    """Return Python's name for the encoding, or None if the bytes are a text in none of the candidates."""
    import chardet  # It is slow to load, and most commands read no file.

    detected = chardet.detect(
        data, include_encodings=candidates, max_bytes=len(data) + 1, compat_names=False, no_match_encoding=None
    )
    return detected["encoding"]


def decode(data: bytes, path: Path, given_encoding: str | None = None, *, has_flag: bool = False) -> Decoded:
    """Return the file's text and its encoding, or raise a YatzyError if it is no text.

    `path` only names the file in an error. `has_flag` says that the command takes --encoding.
    """
    encoding = given_encoding or detect_encoding(data)
    if encoding is None:
        raise not_text(path, has_flag=has_flag)
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except LookupError as error:
        cause = _("--encoding does not know “{name}”. Try utf-8, cp1252, cp1250 or utf-16.", name=encoding[:40])
        raise UsageError(cause) from error
    except UnicodeError as error:
        raise not_text(path, given_encoding, has_flag=has_flag) from error
    if "\0" in text:
        raise not_text(path, given_encoding, has_flag=has_flag)
    name = codecs.lookup(encoding).name
    # Files that were pasted together can each have brought a byte order mark.
    text = text.replace("\ufeff", "")
    if name in ("ascii", "utf-8", "utf-8-sig"):
        return Decoded(text, encoding=None)
    return Decoded(text, name)


def not_text(path: Path, given_encoding: str | None = None, *, has_flag: bool) -> YatzyError:
    """Return the error for a file that is no text. `has_flag` says that the command takes --encoding."""
    if given_encoding:
        cause = _("{file} is not a text in {encoding}.", file=path, encoding=given_encoding)
    else:
        cause = _("{file} is not a text file. Save it as text, in UTF-8.", file=path)
    way_out = _("If it is a text, name its encoding, as in --encoding cp1250.") if has_flag else ""
    return YatzyError("not_text", cause, way_out)


def decoded_lines(pipe: BinaryIO) -> Iterator[str]:
    """Yield each line as soon as it comes. Refuse one that is too long, or is not in UTF-8."""
    number = 0
    while line := pipe.readline(MEGABYTE):
        number += 1
        if len(line) == MEGABYTE:
            cause = _("Line {line} is longer than 1 MB, which is the limit.", line=number)
            raise YatzyError("file_too_large", cause, _("Check that it is the right file."))
        try:
            text = line.decode("utf-8-sig")
        except UnicodeError as error:
            cause = _("Line {line} is not in UTF-8. Save the lines as UTF-8, and go on from that one.", line=number)
            raise YatzyError("not_text", cause) from error
        yield from text.splitlines()
