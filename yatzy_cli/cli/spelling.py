"""How a remedy's command is typed in a shell."""

import re

from yatzy_cli.base.messages import Command, ResultOf, Text, spelled
from yatzy_cli.core.names import quoted


def in_a_shell(command: Command) -> str:
    options = []
    for key, value in command.options.items():
        options.append(f"-{key}" if len(key) == 1 else f"--{key.replace('_', '-')}")
        if value is not True:
            options.append(typed_word(value))
    arguments = list(map(typed_word, command.arguments))
    looks_like_an_option = any(re.match(r"-[^0-9]", str(argument)) for argument in command.arguments)
    words = [*options, "--", *arguments] if looks_like_an_option else [*arguments, *options]
    return " ".join(filter(None, ["yatzy", command.name, *words]))


def typed_word(value: object) -> str:
    return f"{quoted(value.player)}=…" if isinstance(value, ResultOf) else quoted(str(value))


def for_shell(text: Text) -> str:
    return spelled(text, in_a_shell)
