"""This module moves a store out of AppData, where the first release kept it on Windows."""

import contextlib
import os
from pathlib import Path


def move_old_store(folder: Path, app_data: Path) -> Path:
    """Move an old store to `folder` if that is unused, and return `folder`. If the move fails, return the old place.

    The Microsoft Store's Python redirects AppData to a place that is deleted when Python is uninstalled.
    """
    if _is_in_use(folder):
        return folder
    redirected = sorted(app_data.glob("Packages/PythonSoftwareFoundation.*/LocalCache/Local/yatzy"))
    in_use = [place for place in (app_data / "yatzy", *redirected) if _is_in_use(place)]
    if not in_use:
        return folder
    old = Path(os.path.realpath(in_use[0]))
    try:
        if folder.exists():
            (folder / "lock").unlink(missing_ok=True)
            folder.rmdir()
        old.rename(folder)
    except OSError:
        # Another program has it open, or has just moved it. The next command tries again.
        return old if old.exists() else folder
    return folder


def _is_in_use(folder: Path) -> bool:
    """Tell whether the folder holds anything but a lock."""
    with contextlib.suppress(OSError):
        return any(name != "lock" for name in os.listdir(folder))
    return False
