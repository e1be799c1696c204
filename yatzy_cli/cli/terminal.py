"""Standard output and standard error, whatever is at their other end, and how a suggested command is typed there."""

import codecs
import io
import json
import os
import re
import shutil
import sys
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TextIO, TypeVar

import typer

from yatzy_cli.base import windows
from yatzy_cli.base.decoding import decoded_lines
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, ResultOf, Text, spelled
from yatzy_cli.core.names import printable, quoted, unaccented
from yatzy_cli.render.text import Line, width, wrap

T = TypeVar("T")

# One character for each, so that columns still line up.
_ASCII = dict(zip("◂▸←↑↓→✓−–×·│─┼“”…▁▂▃▄▅▆▇█ÆæØøŁł", '<><^v>v--x.|-+""~_.-:=+*#AaOoLl', strict=True))
_STYLES = {"bold": "1", "faint": "2"}
_PATIENCE = 0.3  # After so many seconds a progress bar appears.


def stand_in(character: str) -> str:
    plain = _ASCII.get(character) or unaccented(character)
    if plain.isascii() and len(plain) == 1:
        return plain
    return "" if unicodedata.combining(character) else "?" * width(character)


def _fall_back(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(stand_in, error.object[error.start : error.end])), error.end


def prepare() -> None:
    """An ASCII or cp1252 console gets stand-ins for what it cannot show."""
    codecs.register_error("yatzy", _fall_back)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # The program was started with it closed.
            setattr(sys, name, io.TextIOWrapper(io.BytesIO()))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="yatzy")


def columns() -> int:
    return max(20, shutil.get_terminal_size((80, 24)).columns)


def is_capable(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _write(stream: TextIO, text: str) -> None:
    lines = printable(text).split("\n")
    if stream.isatty() or "COLUMNS" in os.environ:
        size = columns()
        lines = [part for line in lines for part in _fit(line, size)]
    stream.write("\n".join(lines) + "\n")
    stream.flush()


def _fit(line: str, size: int) -> list[str]:
    if width(line) <= size:
        return [line]
    # A command gets a line of its own and is never broken, so that it can be copied.
    sentence, colon, command = line.partition(": yatzy ")
    if colon:
        return [*wrap(sentence + ":", size), f"  yatzy {command}"]
    return [line] if line.startswith(("  yatzy ", "  --")) else wrap(line, size)


def say(*lines: Text) -> None:
    _write(sys.stdout, "\n".join(map(for_shell, lines)))


def warn(text: Text) -> None:
    _write(sys.stderr, for_shell(text))


def say_styled(lines: Iterable[Line]) -> None:
    colour = is_capable(sys.stdout) and not (os.environ.get("NO_COLOR") or windows.refuses_escape_codes(sys.stdout))
    for line in lines:
        pieces = ((_STYLES.get(style) if colour else None, printable(text)) for style, text in line)
        sys.stdout.write(
            "".join(f"\x1b[{code}m{text}\x1b[0m" if code else text for code, text in pieces).rstrip() + "\n"
        )
    sys.stdout.flush()


def say_json(document: object) -> None:
    """Print the document. For a program it is ASCII, which no shell garbles on the way."""
    is_readable = sys.stdout.isatty() and codecs.lookup(sys.stdout.encoding).name == "utf-8"
    sys.stdout.write(printable(json.dumps(document, ensure_ascii=not is_readable)) + "\n")
    sys.stdout.flush()


def say_json_file(data: bytes) -> None:
    """Print a JSON file as ASCII, with its lines as they are."""

    def escaped(letters: re.Match[bytes]) -> bytes:
        return json.dumps(letters[0].decode()).strip('"').encode()

    say_bytes(re.sub(rb"[\x80-\xff]+", escaped, data))


def say_bytes(data: bytes) -> None:
    """Print a file's content, which keeps its own encoding whatever the console's is."""
    if windows.may_garble(sys.stdout) and not data.isascii():
        warn(_("PowerShell's > can garble this output. To save it, add --output FILE."))
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def input_lines(prompt: Callable[[], str]) -> Iterator[str]:
    """Yield the lines of a pipe, or those typed after the prompt at a terminal that cannot show a full screen."""
    if not sys.stdin.isatty():
        yield from decoded_lines(sys.stdin.buffer)
        return
    while True:
        sys.stdout.write(prompt())
        sys.stdout.flush()
        if not (line := sys.stdin.buffer.readline()):
            return
        yield line.decode(sys.stdin.encoding, "replace")


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    done = 0
    deadline = time.monotonic() + (_PATIENCE if is_capable(sys.stderr) else float("inf"))
    while done < len(items) and time.monotonic() < deadline:
        yield items[done]
        done += 1
    if done < len(items):
        steps = max(1, len(items) // 100)
        with typer.progressbar(items[done:], label=label, file=sys.stderr, width=0, update_min_steps=steps) as bar:
            yield from bar


def in_a_shell(command: Command) -> str:
    options = []
    for key, value in command.options.items():
        flag = f"-{key}" if len(key) == 1 else f"--{key.replace('_', '-')}"
        for item in value if isinstance(value, list) else [value]:
            options += [flag] if item is True else [flag, typed_word(item)]
    arguments = list(map(typed_word, command.arguments))
    looks_like_an_option = any(re.match(r"-[^0-9]", str(argument)) for argument in command.arguments)
    words = [*options, "--", *arguments] if looks_like_an_option else [*arguments, *options]
    return " ".join(filter(None, ["yatzy", command.name, *words]))


def typed_word(value: object) -> str:
    return f"{quoted(value.player)}=…" if isinstance(value, ResultOf) else quoted(str(value))


def for_shell(text: Text) -> str:
    return spelled(text, in_a_shell)
