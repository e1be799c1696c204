"""This module has the names of the files in a store."""

import re
from pathlib import Path

CLUB = "club.json"
STATE = "state.json"
SUBFOLDERS = ("games", "tournaments", "imports", "requests")
OLD_FILES = "before-upgrade"  # This folder keeps the files as they were. A second one gets a number after its name.
TOURNAMENT_FILE = re.compile(r"([0-9a-f]+)\.json")
GAME_FILE = re.compile(r"([1-9][0-9]{0,8})\.json")
DATABASE_FILE = re.compile(rf"(club|state|({'|'.join(SUBFOLDERS)})/[0-9a-f]+)\.json")
COMMITTED_FILE = re.compile(rf"({OLD_FILES}(-[0-9]+)?/)?{DATABASE_FILE.pattern}")
_LASTING_NAMES = (CLUB, STATE, *SUBFOLDERS, OLD_FILES, "keys", "set-aside")
_TEMPORARY_NAMES = ("summaries.cache", "lock", "staging", "commit", "incoming", "incoming.lock", "serving")


def game_file(game_id: int) -> str:
    return f"games/{game_id}.json"


def tournament_file(tournament_id: str) -> str:
    return f"tournaments/{tournament_id}.json"


def kind_of(name: str) -> str:
    """Return "club", "state", or the subfolder that the file is in."""
    return name.partition("/")[0].removesuffix(".json")


def is_stores_own(root: Path, path: Path) -> bool:
    """Tell whether the path is the store's folder, a name that the store uses, or inside a folder that it uses."""
    try:
        parts = path.resolve().relative_to(root.resolve()).parts
    except ValueError:
        return False
    if not parts:
        return True
    top_name = parts[0].lower()
    return top_name in _LASTING_NAMES or top_name in _TEMPORARY_NAMES or top_name.startswith(f"{OLD_FILES}-")
