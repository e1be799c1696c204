"""This module lets options that several commands share reach a command as one value.

A group is a function whose parameters are the options. A command takes it as `Annotated[Value, Group(function)]`.
"""

import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, get_args

from yatzy_cli.base.places import expand_home


class Group(NamedTuple):
    make: Callable[..., Any]


def _find_group(parameter: inspect.Parameter) -> Group | None:
    """Return the group in the parameter's annotation, or None for an ordinary parameter."""
    for argument in get_args(parameter.annotation):
        if isinstance(argument, Group):
            return argument
    return None


def _flat_parameters(function: Callable[..., Any]) -> Iterator[inspect.Parameter]:
    """Yield the function's parameters as keyword-only ones, with each group replaced by its own parameters."""
    for parameter in inspect.signature(function).parameters.values():
        if group := _find_group(parameter):
            yield from _flat_parameters(group.make)
        else:
            yield parameter.replace(kind=parameter.KEYWORD_ONLY)


def _call_with_flat_values(function: Callable[..., Any], values: dict[str, Any]) -> Any:
    """Call the function with the values that it takes. Each of its groups is first made from them in the same way."""
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if group := _find_group(parameter):
            arguments[name] = _call_with_flat_values(group.make, values)
        else:
            arguments[name] = values[name]
    return function(**arguments)


def _expand_home(value: object) -> object:
    """Return a path, or a list of them, with ~ as the home folder. Any other value is returned as it is."""
    if isinstance(value, list):
        return [_expand_home(item) for item in value]
    return expand_home(value) if isinstance(value, Path) else value


def flatten_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Return the command as typer needs it, with a parameter for each option."""

    def flat_command(**values: Any) -> None:
        expanded = {name: _expand_home(value) for name, value in values.items()}
        _call_with_flat_values(command, expanded)

    parameters = list(_flat_parameters(command))
    flat_command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    flat_command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return flat_command
