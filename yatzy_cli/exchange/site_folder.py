"""A folder for a published site. A list in it says which files are the site's, and no other is touched."""

import contextlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes, replace_file, retry_while_locked, unwritable
from yatzy_cli.base.i18n import _

_LIST = ".yatzy-site"
_OWN_NAME = re.compile(r"([a-z]+/)?[a-z0-9-]+\.(html|css|svg)")


class SiteChoice(NamedTuple):
    """What a site shows. It is kept in the folder's list, which may be uploaded, so it holds ids and no names."""

    events: frozenset[str] = frozenset()  # These are leagues and tournaments.
    every_tournament: bool = False
    games_in_no_league: bool = False
    notes: bool = False


_SWITCHES = ("every_tournament", "games_in_no_league", "notes")


def _listed(folder: Path) -> list[str] | None:
    with contextlib.suppress(YatzyError, UnicodeError):
        return read_bytes(folder / _LIST, megabytes=20).decode().split()
    return None


def _written_before(folder: Path) -> set[str] | None:
    lines = _listed(folder)
    return None if lines is None else set(filter(_OWN_NAME.fullmatch, lines))


def remembered_choice(folder: Path) -> SiteChoice | None:
    lines = _listed(folder) or []
    events = frozenset(line.removeprefix("event=") for line in lines if line.startswith("event="))
    choice = SiteChoice(events, *(f"with={switch}" in lines for switch in _SWITCHES))
    return choice if any(choice) else None


def check_folder(folder: Path, *, force: bool) -> None:
    try:
        is_foreign = folder.exists() and any(folder.iterdir()) and _written_before(folder) is None
    except OSError as error:
        raise unwritable(folder, error) from error
    if is_foreign and not force:
        cause = _("{folder} is not empty, and is not a site that yatzy wrote.", folder=folder)
        raise YatzyError(
            "folder_not_empty", cause, _("Choose another folder, or add --force to write the site into it.")
        )


def _note(folder: Path, names: Iterable[str], choice: SiteChoice) -> None:
    events = [f"event={event}" for event in sorted(choice.events)]
    switches = [f"with={switch}" for switch in _SWITCHES if getattr(choice, switch)]
    replace_file(folder / _LIST, "".join(f"{line}\n" for line in [*events, *switches, *sorted(names)]).encode())


def _remove(path: Path) -> None:
    retry_while_locked(lambda: path.unlink(missing_ok=True), path)


def write_site(folder: Path, files: Mapping[str, bytes], choice: SiteChoice, *, force: bool) -> None:
    """If it is cut short, the next time mends it."""
    before = _written_before(folder) or set()
    if not force and (taken := next((name for name in files.keys() - before if (folder / name).exists()), None)):
        raise YatzyError(
            "file_exists",
            _("{file} already exists. Choose another name, or add --force to replace it.", file=folder / taken),
        )
    try:
        for parent in {(folder / name).parent for name in files}:
            parent.mkdir(parents=True, exist_ok=True)
        _note(folder, before | files.keys(), choice)
        # What is no longer to be shown goes first.
        for name in before - files.keys():
            _remove(folder / name)
        for name, data in files.items():
            path = folder / name
            # A page that is as it was keeps its time, so that a tool that copies the site can skip it.
            is_as_long = name in before and path.is_file() and path.stat().st_size == len(data)
            if not (is_as_long and path.read_bytes() == data):
                _remove(path)
                path.write_bytes(data)
        _note(folder, files, choice)
    except OSError as error:
        raise unwritable(folder, error) from error
