"""This module keeps the adviser's tables on disk: those that come with the program, and those in the user's cache.

They lie outside the store, and are built again whenever they cannot be used.
"""

import contextlib
import io
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from yatzy_cli.adviser.throws import Array
from yatzy_cli.base.files import replace_file
from yatzy_cli.base.places import shipped, user_folder
from yatzy_cli.core.rules.patterns import Pattern
from yatzy_cli.core.rules.ruleset import Rules

VERSION = 1  # Raise it when the tables' layout or the features change, and fit the shipped weights again.


def _pattern_key(pattern: Pattern) -> tuple[object, ...]:
    """Return the pattern's part of a key.

    Its last two members, `run` and `all_pips`, are left out if neither is set. The shipped files' keys lack them.
    """
    if pattern.run or pattern.all_pips:
        return tuple(pattern)
    return tuple(pattern[:-2])


def key_of(kind: str, rules: Rules, *, any_columns: bool = False) -> str:
    """Return the key that is saved with some tables, so that those of other rules are never taken for these.

    With `any_columns`, rules that differ only in their number of columns get the same key.
    """
    columns = 0 if any_columns else rules.columns
    patterns = [_pattern_key(field.pattern) for field in rules.fields]
    return str((VERSION, kind, rules.dice, columns, rules.bonus.points, rules.bonus.threshold, patterns))


def load(path: Path, key: str) -> list[Array] | None:
    """Return the arrays in a file, or None if it is missing, damaged, or saved with another key."""
    # The file is a zip archive, whose checksums show any damage; numpy and zipfile report it in many ways.
    with contextlib.suppress(Exception), path.open("rb") as file, np.load(file) as arrays:
        if str(arrays["key"]) == key:
            count = int(arrays["count"])
            return [arrays[f"arr_{number}"] for number in range(count)]
    return None


def save(path: Path, key: str, arrays: list[Array], *, compress: bool = False) -> None:
    file = io.BytesIO()
    write_archive = np.savez_compressed if compress else np.savez
    write_archive(file, *arrays, key=key, count=len(arrays))
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, file.getvalue())


def file_name(key: str) -> str:
    return f"adviser-{zlib.crc32(key.encode()):08x}.npz"


def shipped_file(key: str) -> Path:
    return shipped("data", "adviser", file_name(key))


def shipped_arrays(key: str) -> list[Array] | None:
    """Return the arrays that come with the program, or None. There are some for the built-in rules with five dice."""
    return load(shipped_file(key), key)


def cached(key: str, build: Callable[[], list[Array]]) -> list[Array]:
    """Return the arrays from the user's cache. If they are not there, build them and try to save them."""
    folder = user_folder(cache=True)
    if folder is None:
        return build()
    path = folder / file_name(key)
    if arrays := load(path, key):
        return arrays
    arrays = build()
    with contextlib.suppress(OSError):  # With nowhere to keep them, advice is only slower.
        save(path, key, arrays)
    return arrays
