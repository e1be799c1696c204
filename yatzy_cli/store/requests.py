"""The requests from phones that have been carried out, other than entries, which hold their own."""

from yatzy_cli.core.stored import FromOne, Stored
from yatzy_cli.store.files import Files


class Done(Stored, frozen=True):
    game: FromOne | None  # that it was about, or that it started


class _RequestFile(Stored, frozen=True):
    request: tuple[Done]


def carried_out(files: Files, digest: str) -> Done | None:
    return files.load(f"requests/{digest}.json", _RequestFile, lambda file: file.request[0])


def note_as_done(files: Files, digest: str, done: Done) -> None:
    files.save(f"requests/{digest}.json", _RequestFile((done,)))
