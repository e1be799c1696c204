"""This module reads the files that people give, and writes the ones that they ask for."""

import contextlib
import errno
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _

T = TypeVar("T")
MEGABYTE = 1024 * 1024
_PATIENCE = 4.0  # A locked file is retried for this many seconds.


class InUseError(OSError):
    """Another program has the file open."""


class TooLargeError(OSError):
    """A file is larger than any that yatzy writes."""


def retry_while_locked(action: Callable[[], T], path: Path | str, *, changes: bool = True) -> T:
    """Do the action on a file and return its result. Retry for a while if Windows denies access.

    A virus scanner may have the file open for a moment. If it stays locked, raise InUseError. `changes` says whether
    the action writes the file, or only reads it.
    """
    deadline = time.monotonic() + _PATIENCE
    pause = 0.005
    while True:
        try:
            return action()
        except PermissionError as error:
            if _is_denied_by_permissions(Path(path), changes):
                raise
            if time.monotonic() > deadline:
                raise InUseError(errno.EBUSY, "in use", str(path)) from error
        pause = min(2 * pause, 0.1)
        time.sleep(pause)


def _is_denied_by_permissions(path: Path, changes: bool) -> bool:
    """Tell whether the file's permissions deny access, so that waiting would not help."""
    if not changes:
        return os.path.isdir(path) or not os.access(path, os.R_OK)
    if not os.access(path.parent, os.W_OK):
        return True
    return os.path.exists(path) and not os.access(path, os.W_OK)


def replace(source: Path | str, target: Path | str) -> None:
    """Rename the source to the target, in place of any file there."""
    retry_while_locked(lambda: os.replace(source, target), target)


def cause(error: OSError) -> str:
    """Return why a file could not be used, as a clause in the user's language."""
    if isinstance(error, InUseError):
        return _("another program has {file} open", file=os.path.basename(error.filename))
    if isinstance(error, TooLargeError):
        return _("it is far too large")
    causes = {
        errno.ENOSPC: _("the disk is full"),
        errno.EDQUOT: _("the disk is full"),
        errno.EFBIG: _("the disk takes no file that large"),
        errno.EROFS: _("it is read-only"),
        errno.EACCES: _("it is read-only, or you have no permission"),
        errno.EPERM: _("it is read-only, or you have no permission"),
        errno.ENOENT: _("there is no such file or folder"),
        errno.EINVAL: _("a file cannot have that name"),
        errno.EISDIR: _("it is a folder, not a file"),
        errno.ENOTDIR: _("a file is where a folder should be"),
        errno.EEXIST: _("a file is where a folder should be"),
    }
    return causes.get(error.errno or 0, error.strerror or str(error))


def _failure(code: str, error: OSError, message: str) -> YatzyError:
    """Return an error with this code and message. A file that is in use gets a message of its own."""
    if isinstance(error, InUseError):
        message = _("Another program has {file} open. Close it there, and try again.", file=error.filename)
    return YatzyError(code, message)


def unreadable(path: Path | str, error: OSError) -> YatzyError:
    message = _("Cannot read {file}: {cause}. Check the file's name.", file=path, cause=cause(error))
    return _failure("unreadable_file", error, message)


def unwritable(path: Path, error: OSError) -> YatzyError:
    message = _("Cannot write {file}: {cause}. Choose another place.", file=path, cause=cause(error))
    return _failure("unwritable_file", error, message)


def too_large(path: Path, megabytes: int) -> YatzyError:
    return YatzyError(
        "file_too_large",
        _("{file} holds more than {limit} MB, which is the limit.", file=path, limit=megabytes),
        _("Check that it is the right file, or split it into smaller ones."),
    )


def _refuse_folder(path: Path) -> None:
    """Raise an error that names the cause if the path is a folder. Windows would only say that access is denied."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "a folder")


def read_bytes(path: Path, megabytes: int) -> bytes:
    """Return the file's content. Raise a YatzyError if it cannot be read, or is larger than `megabytes`."""
    limit = megabytes * MEGABYTE
    try:
        _refuse_folder(path)
        with retry_while_locked(lambda: path.open("rb"), path, changes=False) as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise too_large(path, megabytes)
            # A pipe has no size, so the read is limited as well.
            data = file.read(limit + 1)
            if len(data) > limit:
                raise too_large(path, megabytes)
    except OSError as error:
        raise unreadable(path, error) from error
    return data


def check_output(path: Path, *, force: bool) -> None:
    """Refuse a path that is a folder or lies in no folder, and without `force` a file that exists."""
    try:
        _refuse_folder(path)
        if path.is_file() and not force:
            message = _("{file} already exists. Choose another name, or add --force to replace it.", file=path)
            raise YatzyError("file_exists", message)
        path.absolute().parent.stat()  # This raises if the folder is missing.
    except OSError as error:
        raise unwritable(path, error) from error


def write_file(path: Path, data: bytes, *, force: bool) -> None:
    """Write all of a file or none of it. Raise a YatzyError if that fails, or without `force` if the file exists."""
    try:
        check_output(path, force=force)
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must be written to, not replaced.
        else:
            replace_file(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise unwritable(path, error) from error


def replace_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Write a draft beside the file, and rename it into place. Only its owner can read a `private` file."""
    draft = path.with_name(f".yatzy-{os.urandom(6).hex()}.tmp")
    try:
        draft.touch(0o600 if private else 0o666)
        write_durably(draft, data)
        replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_durably(path: Path, data: bytes) -> None:
    """Write the file, and wait until its data is on the disk."""
    with retry_while_locked(lambda: path.open("wb"), path) as file:
        file.write(data)
        file.flush()
        flush(file.fileno())


def flush(descriptor: int) -> None:
    """Get the file's data onto the disk. On macOS, fsync leaves it in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with contextlib.suppress(OSError):  # Some file systems, such as a network's, cannot do more than fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
