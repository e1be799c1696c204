"""Where the program's files are: those that ship with it, the store, and the cache."""

import contextlib
import os
import sys
from pathlib import Path
from typing import Literal

WINDOWS_STORE = "yatzy-store"


def shipped(folder: Literal["data", "templates"], *parts: str) -> Path:
    return Path(__file__).parent.parent.joinpath(folder, *parts)


def user_folder(*, cache: bool = False) -> Path | None:
    """For the store or the cache, or None for a user with no home."""
    if sys.platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local"))
        folder = local / "yatzy-cache" if cache else windows_store(Path(os.path.expanduser("~")), local)
    else:
        base = os.environ.get("XDG_CACHE_HOME" if cache else "XDG_DATA_HOME", "")
        if not os.path.isabs(base):
            mac = "~/Library/Caches" if cache else "~/Library/Application Support"
            linux = "~/.cache" if cache else "~/.local/share"
            base = os.path.expanduser(mac if sys.platform == "darwin" else linux)
        folder = Path(base, "yatzy")
    return folder if folder.is_absolute() else None


def _is_in_use(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        return bool(set(os.listdir(folder)) - {"lock"})
    return False


def windows_store(home: Path, local: Path) -> Path:
    """Outside AppData, which the Microsoft Store's Python redirects. The first release kept its store in there."""
    if _is_in_use(safe := home / WINDOWS_STORE):
        return safe
    if _is_in_use(local / "yatzy"):
        return Path(os.path.realpath(local / "yatzy"))  # which shows where it is redirected to
    redirected = sorted(local.glob("Packages/PythonSoftwareFoundation.*/LocalCache/Local/yatzy"))
    return next(filter(_is_in_use, redirected), safe)


def goes_with_python(store: Path) -> bool:
    """Whether uninstalling Python would delete it."""
    return "LocalCache" in store.parts and any(part.startswith("PythonSoftwareFoundation.") for part in store.parts)
