"""This module notes which requests from phones have been carried out, so that one that is sent again is not redone.

A request is known by its digest. A request that makes an entry is not noted here, since the entry holds it.
"""

import contextlib
import datetime
import os

from yatzy_cli.base import clock
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.files import Files
from yatzy_cli.store.layout import DATABASE_FILE
from yatzy_cli.store.records import Done, RequestFile

_KEPT_FOR = datetime.timedelta(days=30)  # No phone goes on sending a request for so long.


def _request_files(files: Files) -> list[str]:
    names = [f"requests/{name}" for name in files.folder.listing("requests")]
    return sorted(name for name in names if DATABASE_FILE.fullmatch(name))


def _load(files: Files, name: str) -> Done | None:
    return files.load(name, RequestFile, lambda file: file.request[0])


def find_done_request(files: Files, digest: str) -> Done | None:
    """Return the note of the request, or None if it has not been carried out."""
    return _load(files, f"requests/{digest}.json")


def note_as_done(files: Files, digest: str, done: Done) -> None:
    """Save the request's note for the commit. Notes that are over 30 days old are deleted at once."""
    _forget_old_requests(files)
    files.save(f"requests/{digest}.json", RequestFile((done,)))


def _forget_old_requests(files: Files) -> None:
    oldest_kept = (clock.now() - _KEPT_FOR).timestamp()
    for name in _request_files(files):
        with contextlib.suppress(OSError):
            if os.stat(files.root / name).st_mtime < oldest_kept:
                os.remove(files.root / name)


def damaged_requests(files: Files) -> list[DamagedFileError]:
    damaged = []
    for name in _request_files(files):
        try:
            _load(files, name)
        except DamagedFileError as error:
            damaged.append(error)
    return damaged
