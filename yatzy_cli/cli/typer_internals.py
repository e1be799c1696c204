"""This module holds all that is used of typer's private parts.

typer carries its own copy of click and does not export it. Help pages in other languages, usage errors with a way
out, and commands that are imported on demand all need click's classes. A test fails if typer moves them.
"""

from typer._click import Command as ClickCommand
from typer._click import Context, HelpFormatter, Parameter
from typer._click.exceptions import BadOptionUsage, ClickException, MissingParameter, NoSuchOption

__all__ = [
    "BadOptionUsage",
    "ClickCommand",
    "ClickException",
    "Context",
    "HelpFormatter",
    "MissingParameter",
    "NoSuchOption",
    "Parameter",
    "shell_name",
]


def shell_name() -> str | None:
    """Return the name of the shell that started the program, or None if typer cannot tell."""
    from typer._completion_shared import _get_shell_name

    return _get_shell_name()
