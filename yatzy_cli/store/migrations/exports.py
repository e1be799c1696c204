"""This module brings an old export to today's format. Its games are the same in every format."""

import contextlib
import re
from collections.abc import Callable

from msgspec import Raw

from yatzy_cli.core.codec import from_json, to_json
from yatzy_cli.core.documents import Document
from yatzy_cli.store.formats.database import FORMAT, Contents, Tables
from yatzy_cli.store.migrations.steps import migrated
from yatzy_cli.store.migrations.surroundings import Surroundings

# Since format 4, an export that is piped is ASCII, which cannot be garbled.
_MAY_BE_GARBLED = re.compile(rb'\s*\{\s*"yatzy_export": ?[123],')
_CLUB_TABLES = ("players", "leagues", "changes")
_GARBLED_LETTER = "├".encode()


def without_garbling(text: bytes) -> bytes:
    """Return the text, mended if it is an old export that went through PowerShell 5.1, which saved Søren as S├©ren."""
    if _MAY_BE_GARBLED.match(text) and _GARBLED_LETTER in text:
        for code_page in ("cp850", "cp437", "cp865"):
            with contextlib.suppress(UnicodeError):
                original = text.decode().encode(code_page)
                original.decode()  # It fails unless this code page gives UTF-8 back.
                return original
    return text


def migrated_export(text: bytes, version: int, uid_of: Callable[[int], str | None]) -> bytes:
    """Return the export with its club and its tournaments in today's format. `uid_of` gives a game's uid for its id."""
    if version == FORMAT:
        return text
    around = Surroundings(uid_of)
    parts = from_json(text, dict[str, Raw])
    club = {name: from_json(parts[name], list[Document], name) for name in _CLUB_TABLES if name in parts}
    tournaments = from_json(parts.get("tournaments", b"[]"), list[Tables], "tournaments")
    todays = {
        "yatzy_export": FORMAT,
        **migrated("club", Contents(version, club), around),
        "tournaments": [migrated("tournaments", Contents(version, tables), around) for tables in tournaments],
    }
    return to_json({**parts, **todays})
