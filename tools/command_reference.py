"""Write docs/reference/commands.md from what each command's --help prints."""

import contextlib
import io
import os
from pathlib import Path
from unittest import mock

from yatzy_cli.cli.main import main
from yatzy_cli.cli.registry import COMMANDS, GROUPS, JOBS

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "commands.md"
INTRODUCTION = """# Commands

This page is made from `--help`, by `make reference`. [What you can type](typing.md) has the flags that go
with every command, and says how entries, names and dates are read.
"""


def help_of(command: str) -> str:
    """Return a command's help, without the flags that every command has."""
    printed = io.StringIO()
    with mock.patch.dict(os.environ, COLUMNS="100"), contextlib.redirect_stdout(printed):
        main(["--lang", "en", *command.split(), "--help"])
    return printed.getvalue().partition("With every command:")[0].strip()


def commands_under(name: str) -> list[str]:
    """Return the full names of a group's commands, or just the name if it is that of a command."""
    if name not in GROUPS:
        return [name]
    help_of(name)  # A group's commands are registered when it is first used.
    return sorted(command for command in COMMANDS if command.startswith(f"{name} "))


def reference() -> str:
    parts = [INTRODUCTION]
    for job, names in JOBS.items():
        parts.append(f"## {job}\n")
        for name in names:
            for command in commands_under(name):
                parts.append(f"### {command}\n\n```text\n{help_of(command)}\n```\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
