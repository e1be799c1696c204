"""Bytes into text, for every reader of users' files.

Besides Unicode, it knows the code pages of Excel's CSV for Windows, for a Mac and for MS-DOS. General detectors
misread short tables of Nordic names, which is why that is written out here.
"""

import codecs
import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _

CODE_PAGES = ("cp1252", "mac-roman", "cp850")  # the likeliest first
_WORD = re.compile(r"[a-zæøåäöüéš]+")
_PUNCTUATION = re.compile("[‘’“”–—…\xa0]")


class Decoded(NamedTuple):
    text: str  # with every line ending as a plain newline
    encoding: str | None  # None for UTF-8


def decode(data: bytes, path: Path, encoding: str | None = None, *, has_flag: bool = False) -> Decoded:
    """`has_flag` says that the command takes --encoding."""
    try:
        text, taken = (data.decode(encoding), codecs.lookup(encoding).name) if encoding else _guess_encoding(data)
    except LookupError as error:
        cause = _("--encoding does not know “{name}”. Try utf-8, cp1252, cp1250 or utf-16.", name=str(encoding)[:40])
        raise UsageError(cause) from error
    except UnicodeError:
        text, taken = "\0", ""
    if "\0" in text:
        cause = _("{file} is not a text file. Save it as text, in UTF-8.", file=path)
        if encoding:
            cause = _("{file} is not a text in {encoding}.", file=path, encoding=encoding)
        way_out = _("If it is a text, name its encoding, as in --encoding cp1250.")
        raise YatzyError("not_text", cause, *[way_out] * has_flag)
    if not encoding and ("├" in text or "╗┐" in text[:3]):
        text = _without_powershells_garbling(text)
    # Old Windows programs end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    return Decoded(text, None if taken.startswith("utf-8") else taken)


def decoded_lines(pipe: BinaryIO) -> Iterator[str]:
    """Each line as soon as it comes."""
    for data in pipe:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data:
            data += pipe.read()  # UTF-16 cannot be split at a newline's byte.
        yield from decode(data, Path("stdin")).text.removesuffix("\n").split("\n")


def _guess_encoding(data: bytes) -> tuple[str, str]:
    even, odd, encoding = data[:400:2].count(0), data[1:400:2].count(0), "utf-8"
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif max(even, odd) > len(data[:400]) // 4:
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise
        return _from_code_page(data)


def _likeness(word: str) -> int:
    """How much like a Nordic name or word it looks."""
    parts = _PUNCTUATION.split(word)
    if not all(
        _WORD.fullmatch(part.lower()) and part in (part.lower(), part.title(), part.upper()) for part in parts if part
    ):
        return 0
    return 1 if len(parts) > 1 else 2 + word.istitle()


def _from_code_page(data: bytes) -> tuple[str, str]:
    """Lines from two programs may be pasted into one file, so each is tried as UTF-8 first."""
    lines, legacy = data.splitlines(keepends=True), []
    for at, line in enumerate(lines):
        try:
            line.decode("utf-8")
        except UnicodeDecodeError:
            legacy.append(at)
    sample = b" ".join(lines[at][:1000] for at in legacy[:1000])
    words = {word for word in re.findall(rb"[A-Za-z\x80-\xff]+", sample) if not word.isascii()}
    code_page = max(CODE_PAGES, key=lambda page: sum(_likeness(word.decode(page, "replace")) for word in words))
    for at in legacy:
        lines[at] = lines[at].decode(code_page).encode()
    return b"".join(lines).decode(), code_page


def _without_powershells_garbling(text: str) -> str:
    """PowerShell 5.1 takes the UTF-8 that a program prints for MS-DOS text, and saves Søren as S├©ren."""
    for code_page in ("cp850", "cp437", "cp865"):
        with contextlib.suppress(UnicodeError):
            return text.removeprefix("\ufeff").encode(code_page).decode("utf-8")
    return text
