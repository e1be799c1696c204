"""The receipt of each import: what it added and changed, so that it can be taken back."""

import contextlib
import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.core.combining.receipts import ImportedCopy, Receipt
from yatzy_cli.store.damage import DamagedFileError, Stray, stray
from yatzy_cli.store.files import Files
from yatzy_cli.store.folder import MAX_FILE_MEGABYTES

_FILE = re.compile(r"([1-9][0-9]{0,8})\.json")


class Receipts:
    def __init__(self, files: Files) -> None:
        self._files = files

    def numbers(self) -> list[int]:
        return sorted(
            int(found[1]) for name in self._files.folder.listing("imports") if (found := _FILE.fullmatch(name))
        )

    def save(self, receipt: Receipt) -> None:
        self._files.save(f"imports/{receipt.head.number}.json", receipt)

    def load(self, number: int) -> Receipt | None:
        return self._files.load(f"imports/{number}.json", Receipt, lambda receipt: receipt.with_head(number=number))

    def standing(self, after: int = 0) -> Iterator[Receipt]:
        """Yield those that can be read, and have not been taken back."""
        for number in filter(lambda number: number > after, self.numbers()):
            with contextlib.suppress(DamagedFileError):
                if (receipt := self.load(number)) and not receipt.head.unimported:
                    yield receipt

    def that_brought(self, games: Collection[int]) -> list[int]:
        return [
            receipt.head.number
            for receipt in self.standing()
            if any(brought.new and brought.game in games for brought in receipt.games)
        ]

    def as_a_copy(self, path: Path) -> ImportedCopy | None:
        """Return the file's name and checksum if it lies in this store, and otherwise None."""
        with contextlib.suppress(ValueError, OSError, YatzyError):
            name = path.resolve().relative_to(self._files.root.resolve()).as_posix()
            return ImportedCopy(name, zlib.crc32(read_bytes(path, MAX_FILE_MEGABYTES)))
        return None

    def strays(self, names: Sequence[str]) -> list[Stray]:
        if not names:
            return []
        root = self._files.root
        imported = {copy for receipt in self.standing() for copy in receipt.copies}
        return [stray(root, name)._replace(imported=self.as_a_copy(root / name) in imported) for name in names]
