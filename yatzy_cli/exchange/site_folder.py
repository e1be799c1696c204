"""This module writes a published site into a folder.

A list in the folder says what the site shows and which files are the site's, and no other file is touched.
"""

import contextlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes, replace_file, retry_while_locked, unwritable
from yatzy_cli.base.i18n import _

_LIST = ".yatzy-site"
_SITE_FILE_NAME = re.compile(r"([a-z]+/)?[a-z0-9-]+\.(html|css|svg)")


class SiteChoice(NamedTuple):
    """This is what a site shows. It is kept in the folder's list, which may be uploaded, so it has ids and no names."""

    events: frozenset[str] = frozenset()  # These are leagues and tournaments.
    every_tournament: bool = False
    games_in_no_league: bool = False
    notes: bool = False


_SWITCHES = ("every_tournament", "games_in_no_league", "notes")


def _read_list(folder: Path) -> list[str] | None:
    """Return the lines of the folder's list, or None if it has none that can be read."""
    with contextlib.suppress(YatzyError, UnicodeError):
        return read_bytes(folder / _LIST, megabytes=20).decode().split()
    return None


def _files_written_before(folder: Path) -> set[str] | None:
    """Return the names of the site's files in the folder's list, or None if it has no list."""
    lines = _read_list(folder)
    return None if lines is None else set(filter(_SITE_FILE_NAME.fullmatch, lines))


def remembered_choice(folder: Path) -> SiteChoice | None:
    """Return what the folder's list says that the site shows, or None if it says nothing."""
    lines = _read_list(folder) or []
    events = frozenset(line.removeprefix("event=") for line in lines if line.startswith("event="))
    switches = {switch: f"with={switch}" in lines for switch in _SWITCHES}
    choice = SiteChoice(events, **switches)
    return None if choice == SiteChoice() else choice


def check_folder(folder: Path, *, force: bool) -> None:
    """Refuse a folder that has files and is no site of yatzy's, unless `force`."""
    try:
        is_foreign = folder.exists() and any(folder.iterdir()) and _files_written_before(folder) is None
    except OSError as error:
        raise unwritable(folder, error) from error
    if is_foreign and not force:
        cause = _("{folder} is not empty, and is not a site that yatzy wrote.", folder=folder)
        raise YatzyError(
            "folder_not_empty", cause, _("Choose another folder, or add --force to write the site into it.")
        )


def _write_list(folder: Path, names: Iterable[str], choice: SiteChoice) -> None:
    events = [f"event={event}" for event in sorted(choice.events)]
    switches = [f"with={switch}" for switch in _SWITCHES if getattr(choice, switch)]
    lines = [*events, *switches, *sorted(names)]
    text = "".join(f"{line}\n" for line in lines)
    replace_file(folder / _LIST, text.encode())


def _remove(path: Path) -> None:
    retry_while_locked(lambda: path.unlink(missing_ok=True), path)


def _refuse_to_replace(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        if (folder / name).exists():
            raise YatzyError(
                "file_exists",
                _("{file} already exists. Choose another name, or add --force to replace it.", file=folder / name),
            )


def _has_content(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def write_site(folder: Path, files: Mapping[str, bytes], choice: SiteChoice, *, force: bool) -> None:
    """Write the site's files, and remove those that it has dropped. If this is cut short, the next time mends it.

    Unless `force`, refuse to replace a file that is not the site's.
    """
    old_names = _files_written_before(folder) or set()
    if not force:
        _refuse_to_replace(folder, files.keys() - old_names)
    try:
        for parent in {(folder / name).parent for name in files}:
            parent.mkdir(parents=True, exist_ok=True)
        _write_list(folder, old_names | files.keys(), choice)
        # What must not be shown any more goes first.
        for name in old_names - files.keys():
            _remove(folder / name)
        for name, data in files.items():
            path = folder / name
            # A page that is as it was keeps its time, so that a tool that copies the site can skip it.
            is_unchanged = name in old_names and _has_content(path, data)
            if not is_unchanged:
                _remove(path)
                path.write_bytes(data)
        _write_list(folder, files, choice)
    except OSError as error:
        raise unwritable(folder, error) from error
