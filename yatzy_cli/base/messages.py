"""This module defines messages that can suggest a command.

The shell and the prompt each spell the command in their own way, and a web page leaves it out.
"""

from collections.abc import Callable
from typing import NamedTuple

from yatzy_cli.base.i18n import translated


class Command:
    """A command by its name, such as "tournament next", with its arguments and options.

    An option that is True is a flag, one that is a list is repeated, and one that is None is left out.
    """

    def __init__(self, name: str, /, *arguments: object, **options: object) -> None:
        self.name = name
        self.arguments = arguments
        self.options = {key: value for key, value in options.items() if value is not None}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Command) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.name, self.arguments))

    def __repr__(self) -> str:
        return f"Command({self.name!r}, *{self.arguments!r}, **{self.options!r})"


class ResultOf(NamedTuple):
    """An argument that is a player's result, for the user to fill in."""

    player: str


Spelling = Callable[[Command], str]  # It writes a command as the reader would type it.


class Remedy(NamedTuple):
    """A translated sentence that suggests a command. Its placeholders are filled in when it is shown."""

    sentence: str
    values: tuple[tuple[str, object], ...]


class Message(NamedTuple):
    """Several texts, which are joined by the separator when they are shown."""

    parts: tuple["Text", ...]
    separator: str
    is_warning: bool = False


Text = str | Remedy | Message


def remedy(sentence: str, /, **values: object) -> Remedy:
    """Translate a sentence that has a Command among its values."""
    return Remedy(translated(sentence), tuple(values.items()))


def on_its_own_line(command: Command) -> Remedy:
    """Return a command on a line of its own."""
    return Remedy("  {command}", (("command", command),))


def paragraph(*parts: Text) -> Message:
    """Return a message with each part on a line of its own."""
    return Message(parts, "\n")


def sentences(*parts: Text) -> Message:
    """Return a message with all the parts on one line."""
    return Message(parts, " ")


def warning(*lines: Text) -> Message:
    """Return a notice that somebody may have to act on, which a page shows as a warning."""
    return Message(lines, "\n", is_warning=True)


def is_warning(text: Text) -> bool:
    return isinstance(text, Message) and text.is_warning


def spelled(text: Text, spelling: Spelling | None = None) -> str:
    """Return the text as it is shown.

    With no spelling, the remedies are left out, for a reader who cannot type commands.
    """
    if isinstance(text, Message):
        parts = [spelled(part, spelling) for part in text.parts]
        return text.separator.join(part for part in parts if part)
    if isinstance(text, str):
        return text
    if spelling is None:
        return ""
    values: dict[str, object] = {}
    for key, value in text.values:
        values[key] = spelling(value) if isinstance(value, Command) else value
    return text.sentence.format(**values)


def commands_in(text: Text) -> list[Command]:
    """Return every command that the text suggests, in order."""
    if isinstance(text, str):
        return []
    if isinstance(text, Remedy):
        return [value for _key, value in text.values if isinstance(value, Command)]
    commands = []
    for part in text.parts:
        commands += commands_in(part)
    return commands
