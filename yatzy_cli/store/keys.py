"""The secret that the server's keys follow from, and where servers are running. No export holds either."""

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


class _KeysFile(Stored, frozen=True):
    secret: str  # It is in hexadecimal.
    resets: dict[str, int]  # They are counted by whom the key is for.
    hosts: tuple[str, ...] = ()  # Printed codes call this computer by these names.


class Keys:
    """Reading takes no lock, since the file is replaced whole. Changing it is for whoever holds the store's lock."""

    def __init__(self, root: Path) -> None:
        self._path = root / KEYS
        self._secret = b""
        self._resets: dict[str, int] = {}
        self.hosts: tuple[str, ...] = ()
        with contextlib.suppress(OSError, ValueError, YatzyError):  # Then every key is made anew.
            stored = from_json(retry_while_locked(self._path.read_bytes, self._path, changes=False), _KeysFile)
            self._secret = bytes.fromhex(stored.secret)
            self._resets = stored.resets
            self.hosts = stored.hosts

    @property
    def exist(self) -> bool:
        return len(self._secret) >= 32

    def make(self) -> None:
        if not self.exist:
            self._secret = os.urandom(32)
            self._save()

    def reset(self, holder: str) -> None:
        self._resets[holder] = int.from_bytes(os.urandom(6))
        self._save()

    def was_reset(self, holder: str) -> bool:
        return holder in self._resets

    def add_host(self, host: str) -> None:
        if host not in self.hosts:
            self.hosts += (host,)
            self._save()

    def _save(self) -> None:
        replace_file(self._path, to_json(_KeysFile(self._secret.hex(), self._resets, self.hosts)), private=True)

    def key_for(self, holder: str) -> str:
        """Return the holder's key, which is 120 bits in letters and digits."""
        digest = hmac.digest(
            self._secret, f"{holder} {self._resets.get(holder, 0)}".encode(errors="surrogatepass"), "sha256"
        )
        return base64.b32encode(digest[:15]).decode().lower()

    def opens(self, holder: str, key: str) -> bool:
        return self.exist and hmac.compare_digest(self.key_for(holder).encode(), key.encode(errors="replace"))


@contextlib.contextmanager
def announced(root: Path, url: str) -> Iterator[None]:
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
    urls = []
    for path in sorted((root / _SERVING).glob("http*")):
        try:
            if (free := lock.acquire(path, writing=False, wait=False)) is not None:
                os.close(free)
        except YatzyError:
            urls.append(unquote(path.name))
    return urls
