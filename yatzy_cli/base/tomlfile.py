"""This module reads the TOML files that people edit: rules and templates."""

import re
import tomllib
from pathlib import Path
from typing import Any

from yatzy_cli.base.decoding import decode
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.base.i18n import _

# The memory that tomllib takes grows with the square of a key's length.
_MOST_CHARACTERS = 50_000
_LONGEST_LINE = 2_000


def read_shipped_toml(path: Path) -> dict[str, Any]:
    """Return the content of one of the program's own files, which needs no checks."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read_toml(path: Path) -> dict[str, Any]:
    """Return the content of a user's file. Raise a YatzyError if it is too long, or is not valid TOML."""
    data = read_bytes(path, megabytes=1)
    text = decode(data, path).text.replace("\N{NO-BREAK SPACE}", " ")
    if len(text) > _MOST_CHARACTERS or any(len(line) > _LONGEST_LINE for line in text.split("\n")):
        cause = _("{file} is too long. The limit is 50,000 characters, and 2,000 in a line.", file=path)
        raise YatzyError("file_too_large", cause, _("Check that it is the right file."))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _invalid_toml(path, text, error) from error


def _invalid_toml(path: Path, text: str, error: Exception) -> YatzyError:
    """Return an error that quotes the line that tomllib names, or else the last line."""
    lines = text.rstrip().split("\n")
    number = len(lines)
    if match := re.search(r"at line (\d+)", str(error)):
        number = min(int(match[1]), len(lines))
    return YatzyError(
        "invalid_toml",
        _("{file}, line {line}, is not valid TOML: {text}", file=path, line=number, text=lines[number - 1][:80]),
        _('Write each key once, as key = value, with straight quotes around text: name = "Ours"'),
    )
