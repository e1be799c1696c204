"""Reading the TOML files that people edit: rules and templates."""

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
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read_toml(path: Path) -> dict[str, Any]:
    text = decode(read_bytes(path, megabytes=1), path).text.replace("\xa0", " ")
    if len(text) > _MOST_CHARACTERS or max(map(len, text.split("\n"))) > _LONGEST_LINE:
        cause = _("{file} is too long. The limit is 50,000 characters, and 2,000 in a line.", file=path)
        raise YatzyError("file_too_large", cause, _("Check that it is the right file."))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines = text.rstrip().split("\n")
        found = re.search(r"at line (\d+)", str(error))
        number = min(int(found[1]), len(lines)) if found else len(lines)
        raise YatzyError(
            "invalid_toml",
            _("{file}, line {line}, is not valid TOML: {text}", file=path, line=number, text=lines[number - 1][:80]),
            _('Write each key once, as key = value, with straight quotes around text: name = "Ours"'),
        ) from error
