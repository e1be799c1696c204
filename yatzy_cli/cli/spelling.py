"""How a remedy's command is typed in a shell."""

import re

from yatzy_cli.base.messages import Command, Text, spelled
from yatzy_cli.core.names import quoted

_FLAG = re.compile(r"--?[a-z][a-z-]*")
_TO_FILL_IN = "=…"


def in_a_shell(command: Command) -> str:
    return " ".join(filter(None, ["yatzy", command.name, *map(typed_word, command.words)]))


def typed_word(word: str) -> str:
    if word.endswith(_TO_FILL_IN):
        return quoted(word.removesuffix(_TO_FILL_IN)) + _TO_FILL_IN
    return word if _FLAG.fullmatch(word) else quoted(word)


def for_shell(text: Text) -> str:
    return spelled(text, in_a_shell)
