"""The adviser's tables on disk. They lie outside the store, and are built again whenever they cannot be used."""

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


def _described(pattern: Pattern) -> tuple[object, ...]:
    """Return the pattern for a key. The shipped weights are saved under keys that know of no run."""
    return tuple(pattern if pattern.run or pattern.all_pips else pattern[:-2])


def key_of(kind: str, rules: Rules, *, any_columns: bool = False) -> str:
    """Return the key that is saved with some tables, so that those of other rules are never taken for these."""
    columns = 0 if any_columns else rules.columns
    patterns = [_described(field.pattern) for field in rules.fields]
    return str((VERSION, kind, rules.dice, columns, rules.bonus.points, rules.bonus.threshold, patterns))


def load(path: Path, key: str) -> list[Array] | None:
    # The file is a zip archive, whose checksums show any damage; numpy and zipfile report it in many ways.
    with contextlib.suppress(Exception), path.open("rb") as file, np.load(file) as arrays:
        if str(arrays["key"]) == key:
            return [arrays[f"arr_{at}"] for at in range(int(arrays["count"]))]
    return None


def save(path: Path, key: str, arrays: list[Array], *, compress: bool = False) -> None:
    file = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(file, *arrays, key=key, count=len(arrays))
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, file.getvalue())


def file_name(key: str) -> str:
    return f"adviser-{zlib.crc32(key.encode()):08x}.npz"


def shipped_file(key: str) -> Path:
    return shipped("data", "adviser", file_name(key))


def shipped_arrays(key: str) -> list[Array] | None:
    """Return the arrays that come with the program, for the built-in rules with five dice."""
    return load(shipped_file(key), key)


def cached(key: str, build: Callable[[], list[Array]]) -> list[Array]:
    folder = user_folder(cache=True)
    path = folder and folder / file_name(key)
    if path and (arrays := load(path, key)):
        return arrays
    arrays = build()
    if path:
        with contextlib.suppress(OSError):  # With nowhere to keep them, advice is only slower.
            save(path, key, arrays)
    return arrays
