"""This module keeps the secret that the server's keys follow from, and notes where servers are running.

No export holds either. A key's holder is a text that names whom or what the key is for.
"""

import base64
import contextlib
import hmac
import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import replace_file, retry_while_locked
from yatzy_cli.core.codec import from_json, to_json
from yatzy_cli.core.stored import Stored
from yatzy_cli.store import lock

KEYS = "keys"
_SERVING = "serving"
_SECRET_BYTES = 32
_KEY_BYTES = 15


class _KeysFile(Stored, frozen=True):
    secret: str  # It is in hexadecimal.
    resets: dict[str, int]  # A holder whose key has been reset has a random number here, which goes into the key.
    hosts: tuple[str, ...] = ()  # Printed codes call this computer by these names.


class Keys:
    """The keys of one store.

    Reading them takes no lock, since the file is replaced whole. Changing them is for whoever holds the store's lock.
    """

    def __init__(self, root: Path) -> None:
        self._path = root / KEYS
        self._secret = b""
        self._resets: dict[str, int] = {}
        self.hosts: tuple[str, ...] = ()
        with contextlib.suppress(OSError, ValueError, YatzyError):  # Then every key is made anew.
            data = retry_while_locked(self._path.read_bytes, self._path, changes=False)
            stored = from_json(data, _KeysFile)
            self._secret = bytes.fromhex(stored.secret)
            self._resets = stored.resets
            self.hosts = stored.hosts

    @property
    def exist(self) -> bool:
        """Tell whether the store has a secret yet."""
        return len(self._secret) >= _SECRET_BYTES

    def make(self) -> None:
        """Make and save the secret, unless there is one. Keys that have been handed out stay as they are."""
        if not self.exist:
            self._secret = os.urandom(_SECRET_BYTES)
            self._save()

    def reset(self, holder: str) -> None:
        """Give the holder a new key, so that the old one opens nothing."""
        self._resets[holder] = int.from_bytes(os.urandom(6))
        self._save()

    def was_reset(self, holder: str) -> bool:
        return holder in self._resets

    def add_host(self, host: str) -> None:
        if host not in self.hosts:
            self.hosts += (host,)
            self._save()

    def _save(self) -> None:
        file = _KeysFile(self._secret.hex(), self._resets, self.hosts)
        replace_file(self._path, to_json(file), private=True)

    def key_for(self, holder: str) -> str:
        """Return the holder's key, which is 120 bits in letters and digits. It opens nothing if there is no secret."""
        reset_number = self._resets.get(holder, 0)
        message = f"{holder} {reset_number}".encode(errors="surrogatepass")
        digest = hmac.digest(self._secret, message, "sha256")
        return base64.b32encode(digest[:_KEY_BYTES]).decode().lower()

    def opens(self, holder: str, key: str) -> bool:
        """Tell whether this is the holder's key."""
        if not self.exist:
            return False
        right_key = self.key_for(holder)
        return hmac.compare_digest(right_key.encode(), key.encode(errors="replace"))


@contextlib.contextmanager
def announcing_server(root: Path, url: str) -> Iterator[None]:
    """Keep a file that is named after the address, and is locked for as long as the server lives."""
    path = root / _SERVING / quote(url, safe="")
    held = lock.acquire(path, writing=True)
    try:
        yield
    finally:
        os.close(held or 0)
        with contextlib.suppress(OSError):
            path.unlink()
            path.parent.rmdir()


def running_servers(root: Path) -> list[str]:
    """Return the addresses of the servers that are serving this store."""
    urls = []
    for path in sorted((root / _SERVING).glob("http*")):
        try:
            descriptor = lock.acquire(path, writing=False, wait=False)
        except YatzyError:  # The file is locked, so its server is alive.
            urls.append(unquote(path.name))
            continue
        if descriptor is not None:
            os.close(descriptor)
    return urls
