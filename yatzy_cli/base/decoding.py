"""Bytes into text, for every reader of users' files.

Besides Unicode, it knows the code pages of Excel's CSV for Windows, for a Mac and for MS-DOS. General detectors
misread short tables of Nordic names, which is why that is written out here.
"""

import codecs
import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _

_CODE_PAGES = ("cp1252", "mac-roman", "cp850")  # the likeliest first
_WORD = re.compile(r"[a-zæøåäöüéš]+")
_PUNCTUATION = re.compile("[‘’“”–—…\xa0]")


def decode(data: bytes, path: Path) -> str:
    """Text as editors and spreadsheets save it, with every line ending as a plain newline."""
    try:
        text = _guess_encoding(data)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise YatzyError("not_text", _("{file} is not a text file. Save it as text, in UTF-8.", file=path))
    if "├" in text or "╗┐" in text[:3]:
        text = _without_powershells_garbling(text)
    # Old Windows programs end a file with Ctrl-Z.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def decoded_lines(pipe: BinaryIO) -> Iterator[str]:
    """Each line as soon as it comes."""
    for data in pipe:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data:
            data += pipe.read()  # UTF-16 cannot be split at a newline's byte.
        yield from decode(data, Path("stdin")).removesuffix("\n").split("\n")


def _guess_encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _from_code_page(data)


def _likeness(word: str) -> int:
    """How much like a Nordic name or word it looks."""
    parts = _PUNCTUATION.split(word)
    if not all(
        _WORD.fullmatch(part.lower()) and part in (part.lower(), part.title(), part.upper()) for part in parts if part
    ):
        return 0
    return 1 if len(parts) > 1 else 2 + word.istitle()


def _from_code_page(data: bytes) -> str:
    """Lines from two programs may be pasted into one file, so each is tried as UTF-8 first."""
    lines, legacy = data.splitlines(keepends=True), []
    for at, line in enumerate(lines):
        try:
            line.decode("utf-8")
        except UnicodeDecodeError:
            legacy.append(at)
    sample = b" ".join(lines[at][:1000] for at in legacy[:1000])
    words = {word for word in re.findall(rb"[A-Za-z\x80-\xff]+", sample) if not word.isascii()}
    code_page = max(_CODE_PAGES, key=lambda page: sum(_likeness(word.decode(page, "replace")) for word in words))
    for at in legacy:
        lines[at] = lines[at].decode(code_page).encode()
    return b"".join(lines).decode()


def _without_powershells_garbling(text: str) -> str:
    """PowerShell 5.1 takes the UTF-8 that a program prints for MS-DOS text, and saves Søren as S├©ren."""
    for code_page in ("cp850", "cp437", "cp865"):
        with contextlib.suppress(UnicodeError):
            return text.removeprefix("\ufeff").encode(code_page).decode("utf-8")
    return text
