"""The requests from phones that have been carried out, other than entries, which hold their own."""

import contextlib
import datetime
import os

from yatzy_cli.base import clock
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.files import Files
from yatzy_cli.store.layout import DATABASE_FILE
from yatzy_cli.store.records import Done, RequestFile

_KEPT = datetime.timedelta(days=30)  # No phone goes on sending a request for so long.


def _names(files: Files) -> list[str]:
    names = (f"requests/{name}" for name in files.folder.listing("requests"))
    return sorted(filter(DATABASE_FILE.fullmatch, names))


def _load(files: Files, name: str) -> Done | None:
    return files.load(name, RequestFile, lambda file: file.request[0])


def carried_out(files: Files, digest: str) -> Done | None:
    return _load(files, f"requests/{digest}.json")


def note_as_done(files: Files, digest: str, done: Done) -> None:
    _forget_old(files)
    files.save(f"requests/{digest}.json", RequestFile((done,)))


def _forget_old(files: Files) -> None:
    oldest_kept = (clock.now() - _KEPT).timestamp()
    for name in _names(files):
        with contextlib.suppress(OSError):
            if os.stat(files.root / name).st_mtime < oldest_kept:
                os.remove(files.root / name)


def damaged_requests(files: Files) -> list[DamagedFileError]:
    damaged = []
    for name in _names(files):
        try:
            _load(files, name)
        except DamagedFileError as error:
            damaged.append(error)
    return damaged
