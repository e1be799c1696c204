"""Reading the files that people give, and writing the ones that they ask for."""

import codecs
import contextlib
import errno
import os
import stat
import sys
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _

MEGABYTE = 1024 * 1024


def cause(error: OSError) -> str:
    causes = {
        errno.ENOSPC: _("the disk is full"),
        errno.EDQUOT: _("the disk is full"),
        errno.EFBIG: _("the disk takes no file that large"),
        errno.EROFS: _("it is read-only"),
        errno.EACCES: _("it is read-only, or you have no permission"),
        errno.EPERM: _("it is read-only, or you have no permission"),
        errno.ENOENT: _("there is no such file or folder"),
        errno.EISDIR: _("it is a folder, not a file"),
        errno.ENOTDIR: _("a file is where a folder should be"),
        errno.EEXIST: _("a file is where a folder should be"),
    }
    return causes.get(error.errno or 0, error.strerror or str(error))


def too_large(path: Path, megabytes: int) -> YatzyError:
    return YatzyError(
        "file_too_large",
        _("{file} holds more than {limit} MB, which is the limit.", file=path, limit=megabytes),
        _("Check that it is the right file, or split it into smaller ones."),
    )


def read_bytes(path: Path, megabytes: int) -> bytes:
    limit = megabytes * MEGABYTE
    try:
        with path.open("rb") as file:
            # A pipe has no size, so the read is limited as well.
            if os.fstat(file.fileno()).st_size > limit or len(data := file.read(limit + 1)) > limit:
                raise too_large(path, megabytes)
    except OSError as error:
        message = _("Cannot read {file}: {cause}. Check the file's name.", file=path, cause=cause(error))
        raise YatzyError("unreadable_file", message) from error
    return data


def decode(data: bytes, path: Path) -> str:
    """Text as editors and spreadsheets save it, with every line ending as a plain newline."""
    try:
        text = _guess_encoding(data)
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise YatzyError("not_text", _("{file} is not a text file. Save it as text, in UTF-8.", file=path))
    # Old Windows programs end a file with Ctrl-Z.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _guess_encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        from yatzy_cli.base.code_pages import decode_legacy

        return decode_legacy(data)


def write_file(path: Path, data: bytes, *, force: bool) -> None:
    """Write all of a file or none of it."""
    try:
        if path.exists() and not stat.S_ISREG(path.stat().st_mode):
            path.write_bytes(data)  # A device or a pipe must be written to, not replaced.
        elif path.exists() and not force:
            message = _("{file} already exists. Choose another name, or add --force to replace it.", file=path)
            raise YatzyError("file_exists", message)
        else:
            replace_file(Path(os.path.realpath(path)), data)
    except OSError as error:
        message = _("Cannot write {file}: {cause}. Choose another place.", file=path, cause=cause(error))
        raise YatzyError("unwritable_file", message) from error


def replace_file(path: Path, data: bytes, *, private: bool = False) -> None:
    draft = path.with_name(f".yatzy-{os.urandom(6).hex()}.tmp")
    try:
        draft.touch(0o600 if private else 0o666)
        write_durably(draft, data)
        os.replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_durably(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def user_folder(*, cache: bool = False) -> Path | None:
    """The platform's folder for this program's data or cache, or None for a user with no home."""
    # platformdirs knows the same places, but its import would slow every `score` by a tenth.
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
        folder = Path(base, "yatzy-cache" if cache else "yatzy")
    else:
        base = os.environ.get("XDG_CACHE_HOME" if cache else "XDG_DATA_HOME", "")
        if not os.path.isabs(base):
            mac = "~/Library/Caches" if cache else "~/Library/Application Support"
            linux = "~/.cache" if cache else "~/.local/share"
            base = os.path.expanduser(mac if sys.platform == "darwin" else linux)
        folder = Path(base, "yatzy")
    return folder if folder.is_absolute() else None
