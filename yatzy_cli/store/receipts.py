"""This module keeps the receipt of each import, which says what it added and changed so that it can be taken back."""

import contextlib
import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.files import read_bytes
from yatzy_cli.core.combining.receipts import ImportedCopy, Receipt
from yatzy_cli.store.damage import DamagedFileError, Stray, stray_file
from yatzy_cli.store.files import Files
from yatzy_cli.store.folder import MAX_FILE_MEGABYTES

_RECEIPT_FILE = re.compile(r"([1-9][0-9]{0,8})\.json")


class Receipts:
    def __init__(self, files: Files) -> None:
        self._files = files

    def numbers(self) -> list[int]:
        """Return the numbers of the imports that have a receipt, in order."""
        numbers = []
        for name in self._files.folder.listing("imports"):
            if match := _RECEIPT_FILE.fullmatch(name):
                numbers.append(int(match[1]))
        return sorted(numbers)

    def save(self, receipt: Receipt) -> None:
        self._files.save(f"imports/{receipt.head.number}.json", receipt)

    def load(self, number: int) -> Receipt | None:
        """Return the receipt, or None if there is none. The number in the file's name overrules the one inside it."""
        return self._files.load(f"imports/{number}.json", Receipt, lambda receipt: receipt.with_head(number=number))

    def standing(self, after: int = 0) -> Iterator[Receipt]:
        """Yield the receipts with a number above `after` that can be read, and have not been taken back."""
        for number in self.numbers():
            if number <= after:
                continue
            with contextlib.suppress(DamagedFileError):
                receipt = self.load(number)
                if receipt and not receipt.head.unimported:
                    yield receipt

    def imports_that_added(self, games: Collection[int]) -> list[int]:
        """Return the numbers of the imports that added any of these games, and have not been taken back."""
        return [
            receipt.head.number
            for receipt in self.standing()
            if any(brought.new and brought.game in games for brought in receipt.games)
        ]

    def identify_file_in_store(self, path: Path) -> ImportedCopy | None:
        """Return the file's name and checksum if it lies in this store, and otherwise None."""
        with contextlib.suppress(ValueError, OSError, YatzyError):
            name = path.resolve().relative_to(self._files.root.resolve()).as_posix()
            return ImportedCopy(name, zlib.crc32(read_bytes(path, MAX_FILE_MEGABYTES)))
        return None

    def strays(self, names: Sequence[str]) -> list[Stray]:
        """Describe these files, which the store does not count, and mark those that have been imported as they are."""
        if not names:
            return []
        root = self._files.root
        imported_copies: set[ImportedCopy] = set()
        for receipt in self.standing():
            imported_copies.update(receipt.copies)
        strays = []
        for name in names:
            is_imported = self.identify_file_in_store(root / name) in imported_copies
            strays.append(stray_file(root, name, imported=is_imported))
        return strays
