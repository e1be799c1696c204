"""This module holds the questions that a file leaves open.

Each answer is a flag, so a terminal can ask for it and a script can give it.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _


class Flag(NamedTuple):
    name: str
    value: str

    def __str__(self) -> str:
        """Return the flag as it is typed. Every shell takes double quotes."""
        if re.fullmatch(r"[\w=.-]+", self.value):
            return f"{self.name} {self.value}"
        safe = re.sub(r'["$`\\!%]', "", self.value)
        return f'{self.name} "{safe}"'


def map_flag(label: str, role: str) -> Flag:
    return Flag("--map", f"{label}={role}")


def flags_as_typed(flags: Iterable[Flag]) -> str:
    """Return the flags as they are typed on a command line."""
    return " ".join(map(str, flags))


class Choice(NamedTuple):
    label: str
    flags: tuple[Flag, ...]


class Question(NamedTuple):
    text: str
    choices: tuple[Choice, ...]
    comes_first: bool = False  # Its answer may do away with the other questions.

    def lines(self) -> list[str]:
        """Return the question, and under it a line for each choice, with the flags that give that answer."""
        width = max(len(flags_as_typed(choice.flags)) for choice in self.choices)
        choice_lines = [f"  {flags_as_typed(choice.flags):<{width}}  {choice.label}" for choice in self.choices]
        return [self.text, *choice_lines]


class UnclearError(YatzyError):
    """A table cannot be read until these questions have answers."""

    def __init__(self, questions: Sequence[Question], *cause: str) -> None:
        self.questions = questions
        self.cause = cause
        lines = [line for question in questions for line in question.lines()]
        way_out = _("Nothing was imported. Add a flag for each, or type the command in a terminal, which asks.")
        super().__init__("unknown_layout", *cause, *lines, way_out)
