"""This module uses the standard streams, whatever is at their other end, and spells suggested commands for a shell.

A `Text` is a message that may suggest a command. A `Line` is a list of pieces, each with a style and a text.
"""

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

# Each stand-in is one character, so that columns still line up.
_ASCII_STAND_INS = dict(zip("◂▸←↑↓→✓−–×·│─┼“”…▁▂▃▄▅▆▇█ÆæØøŁł", '<><^v>v--x.|-+""~_.-:=+*#AaOoLl', strict=True))
_ESCAPE_CODES = {"bold": "1", "faint": "2"}
_PATIENCE = 0.3  # After so many seconds a progress bar appears.


def stand_in(character: str) -> str:
    """Return ASCII as wide as the character: a likeness if it has one, or else question marks."""
    plain = _ASCII_STAND_INS.get(character) or unaccented(character)
    if plain.isascii() and len(plain) == 1:
        return plain
    if unicodedata.combining(character):
        return ""
    return "?" * width(character)


def _replace_unencodable(error: UnicodeError) -> tuple[str, int]:
    """Return stand-ins for what could not be encoded, and the position from which the codec goes on."""
    assert isinstance(error, UnicodeEncodeError)
    unencodable = error.object[error.start : error.end]
    return "".join(stand_in(character) for character in unencodable), error.end


def prepare() -> None:
    """Make the standard streams safe to use. An ASCII or cp1252 console gets stand-ins for what it cannot show."""
    codecs.register_error("yatzy", _replace_unencodable)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # The program was started with it closed.
            setattr(sys, name, io.TextIOWrapper(io.BytesIO()))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="yatzy")


def columns() -> int:
    """Return the terminal's width in characters, which is taken to be at least 20."""
    return max(20, shutil.get_terminal_size(fallback=(80, 24)).columns)


def is_capable(stream: TextIO) -> bool:
    """Return whether the stream is a terminal that can do more than print lines."""
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _write(stream: TextIO, text: str) -> None:
    lines = printable(text).split("\n")
    if stream.isatty() or "COLUMNS" in os.environ:
        size = columns()
        lines = [part for line in lines for part in _fit_line(line, size)]
    stream.write("\n".join(lines) + "\n")
    stream.flush()


def _fit_line(line: str, size: int) -> list[str]:
    """Return the line wrapped to that width.

    A command gets a line of its own and is never broken, so that it can be copied.
    """
    if width(line) <= size:
        return [line]
    sentence, separator, command = line.partition(": yatzy ")
    if separator:
        return [*wrap(sentence + ":", size), f"  yatzy {command}"]
    is_command = line.startswith(("  yatzy ", "  --"))
    return [line] if is_command else wrap(line, size)


def say(*lines: Text) -> None:
    _write(sys.stdout, "\n".join(for_shell(line) for line in lines))


def warn(text: Text) -> None:
    _write(sys.stderr, for_shell(text))


def say_styled(lines: Iterable[Line]) -> None:
    """Print the lines, with their bold and faint pieces as such where the terminal allows it."""
    uses_styles = _can_show_styles()
    for line in lines:
        pieces = []
        for style, text in line:
            piece = printable(text)
            if uses_styles and style in _ESCAPE_CODES:
                piece = f"\x1b[{_ESCAPE_CODES[style]}m{piece}\x1b[0m"
            pieces.append(piece)
        sys.stdout.write("".join(pieces).rstrip() + "\n")
    sys.stdout.flush()


def _can_show_styles() -> bool:
    if not is_capable(sys.stdout) or os.environ.get("NO_COLOR"):
        return False
    return not windows.refuses_escape_codes(sys.stdout)


def say_json(document: object) -> None:
    """Print the document. For a program it is ASCII, which no shell garbles on the way."""
    is_utf8_terminal = sys.stdout.isatty() and codecs.lookup(sys.stdout.encoding).name == "utf-8"
    text = json.dumps(document, ensure_ascii=not is_utf8_terminal)
    sys.stdout.write(printable(text) + "\n")
    sys.stdout.flush()


def say_json_file(data: bytes) -> None:
    """Print a JSON file as ASCII, with its lines as they are."""

    def escape(non_ascii: re.Match[bytes]) -> bytes:
        json_string = json.dumps(non_ascii[0].decode())
        return json_string.strip('"').encode()

    say_bytes(re.sub(rb"[\x80-\xff]+", escape, data))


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
    """Yield the items. If they take long to get through, a terminal shows a progress bar for the rest."""
    done = 0
    seconds_without_bar = _PATIENCE if is_capable(sys.stderr) else float("inf")
    deadline = time.monotonic() + seconds_without_bar
    while done < len(items) and time.monotonic() < deadline:
        yield items[done]
        done += 1
    if done < len(items):
        steps = max(1, len(items) // 100)
        with typer.progressbar(items[done:], label=label, file=sys.stderr, width=0, update_min_steps=steps) as bar:
            yield from bar


def in_a_shell(command: Command) -> str:
    """Return the command as it is typed in a shell, beginning with "yatzy"."""
    options = _option_words(command)
    arguments = [typed_word(argument) for argument in command.arguments]
    looks_like_an_option = any(re.match(r"-[^0-9]", str(argument)) for argument in command.arguments)
    words = [*options, "--", *arguments] if looks_like_an_option else [*arguments, *options]
    return " ".join(word for word in ["yatzy", command.name, *words] if word)


def _option_words(command: Command) -> list[str]:
    """Return each option's flag and value. True is a flag alone, and a list repeats its flag."""
    words = []
    for name, value in command.options.items():
        flag = f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"
        items = value if isinstance(value, list) else [value]
        for item in items:
            words.append(flag)
            if item is not True:
                words.append(typed_word(item))
    return words


def typed_word(value: object) -> str:
    """Return an argument as it is typed, in quotes if it needs them. A result to fill in is shown as NAME=…."""
    if isinstance(value, ResultOf):
        return f"{quoted(value.player)}=…"
    return quoted(str(value))


def for_shell(text: Text) -> str:
    """Return the text, with any command that it suggests spelled for a shell."""
    return spelled(text, in_a_shell)
