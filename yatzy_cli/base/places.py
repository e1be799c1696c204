"""This module says where the program's files are: those that ship with it, the store, and the cache."""

import os
import sys
from pathlib import Path
from typing import Literal


def shipped(folder: Literal["data", "templates"], *parts: str) -> Path:
    """Return the path of a file or folder that is installed with the program."""
    return Path(__file__).parent.parent.joinpath(folder, *parts)


def expand_home(path: str | Path) -> Path:
    """Return the path with a leading ~ spelled out, which Windows' shells leave to the program."""
    # Path.expanduser would raise for a name such as ~$games.xlsx.
    return Path(os.path.expanduser(path))


def user_folder(*, cache: bool = False) -> Path | None:
    """Return the folder for the store or the cache, or None for a user with no home."""
    folder = _cache_folder() if cache else _store_folder()
    return folder if folder.is_absolute() else None


def _store_folder() -> Path:
    if sys.platform == "win32":
        # The store is outside AppData, which the Microsoft Store's Python redirects.
        return expand_home("~/yatzy-store")
    return _unix_folder("XDG_DATA_HOME", on_mac="~/Library/Application Support", on_linux="~/.local/share")


def _cache_folder() -> Path:
    if sys.platform == "win32":
        return windows_app_data() / "yatzy-cache"
    return _unix_folder("XDG_CACHE_HOME", on_mac="~/Library/Caches", on_linux="~/.cache")


def _unix_folder(variable: str, *, on_mac: str, on_linux: str) -> Path:
    """Return yatzy's folder under the absolute path in the environment variable, or else under the usual one."""
    base = os.environ.get(variable, "")
    if not os.path.isabs(base):
        usual = on_mac if sys.platform == "darwin" else on_linux
        base = os.path.expanduser(usual)
    return Path(base, "yatzy")


def windows_app_data() -> Path:
    return expand_home(os.environ.get("LOCALAPPDATA") or "~/AppData/Local")
