"""Text that is not UTF-8: Excel's CSV for Windows, for a Mac and for MS-DOS."""

import contextlib
import re

_CODE_PAGES = ("cp1252", "mac-roman", "cp850")  # the likeliest first
_WORD = re.compile(r"[a-zæøåäöüéš]+")
_PUNCTUATION = re.compile("[‘’“”–—…\xa0]")


def _likeness(word: str) -> int:
    """How much like a Nordic name or word it looks. A general detector cannot tell from a name or two."""
    parts = _PUNCTUATION.split(word)
    if not all(
        _WORD.fullmatch(part.lower()) and part in (part.lower(), part.title(), part.upper()) for part in parts if part
    ):
        return 0
    return 1 if len(parts) > 1 else 2 + word.istitle()


def decode_legacy(data: bytes) -> str:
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


def without_powershells_garbling(text: str) -> str:
    """PowerShell 5.1 takes the UTF-8 that a program prints for MS-DOS text, and saves Søren as S├©ren."""
    for code_page in ("cp850", "cp437", "cp865"):
        with contextlib.suppress(UnicodeError):
            return text.removeprefix("\ufeff").encode(code_page).decode("utf-8")
    return text
