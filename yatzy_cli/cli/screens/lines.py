"""Lines from a pipe, or from a terminal that cannot show a screen."""

import codecs
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from yatzy_cli.base.files import decode


def typed_lines(prompt: Callable[[], str]) -> Iterator[str]:
    while True:
        sys.stdout.write(prompt())
        sys.stdout.flush()
        if not (line := sys.stdin.buffer.readline()):
            return
        yield line.decode(sys.stdin.encoding, "replace")


def piped_lines() -> Iterator[str]:
    for data in sys.stdin.buffer:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data:
            data += sys.stdin.buffer.read()  # UTF-16 cannot be split at a newline's byte.
        yield from decode(data, Path("stdin")).removesuffix("\n").split("\n")
