"""The requests from phones that have been carried out, other than entries, which hold their own."""

from yatzy_cli.store.files import Files
from yatzy_cli.store.records import Done, RequestFile


def carried_out(files: Files, digest: str) -> Done | None:
    return files.load(f"requests/{digest}.json", RequestFile, lambda file: file.request[0])


def note_as_done(files: Files, digest: str, done: Done) -> None:
    files.save(f"requests/{digest}.json", RequestFile((done,)))
