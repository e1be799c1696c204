"""Where the program's files are: those that ship with it, the store, and the cache."""

import os
import sys
from pathlib import Path
from typing import Literal


def shipped(folder: Literal["data", "templates"], *parts: str) -> Path:
    return Path(__file__).parent.parent.joinpath(folder, *parts)


def with_home(path: str | Path) -> Path:
    """Return the path with a leading ~ spelled out, which Windows' shells leave to the program."""
    # Path.expanduser would raise for a name such as ~$games.xlsx.
    return Path(os.path.expanduser(path))


def user_folder(*, cache: bool = False) -> Path | None:
    """Return the folder for the store or the cache, or None for a user with no home."""
    if sys.platform == "win32":
        # The store is outside AppData, which the Microsoft Store's Python redirects.
        folder = windows_app_data() / "yatzy-cache" if cache else with_home("~/yatzy-store")
    else:
        base = os.environ.get("XDG_CACHE_HOME" if cache else "XDG_DATA_HOME", "")
        if not os.path.isabs(base):
            mac = "~/Library/Caches" if cache else "~/Library/Application Support"
            linux = "~/.cache" if cache else "~/.local/share"
            base = os.path.expanduser(mac if sys.platform == "darwin" else linux)
        folder = Path(base, "yatzy")
    return folder if folder.is_absolute() else None


def windows_app_data() -> Path:
    return with_home(os.environ.get("LOCALAPPDATA") or "~/AppData/Local")
