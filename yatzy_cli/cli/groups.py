"""Options that several commands share, and that reach a command as one value.

A group is a function whose parameters are the options. A command takes it as `Annotated[Value, Group(function)]`.
"""

import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, get_args

from yatzy_cli.base.places import with_home


class Group(NamedTuple):
    make: Callable[..., Any]


def _group_of(parameter: inspect.Parameter) -> Group | None:
    return next((argument for argument in get_args(parameter.annotation) if isinstance(argument, Group)), None)


def _options(function: Callable[..., Any]) -> Iterator[inspect.Parameter]:
    for parameter in inspect.signature(function).parameters.values():
        if group := _group_of(parameter):
            yield from _options(group.make)
        else:
            yield parameter.replace(kind=parameter.KEYWORD_ONLY)


def _call(function: Callable[..., Any], given: dict[str, Any]) -> Any:
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        group = _group_of(parameter)
        arguments[name] = _call(group.make, given) if group else given[name]
    return function(**arguments)


def _with_home_in_paths(value: object) -> object:
    if isinstance(value, list):
        return [_with_home_in_paths(item) for item in value]
    return with_home(value) if isinstance(value, Path) else value


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Return the command as typer needs it, with a parameter for each option."""

    def flat(**given: Any) -> None:
        _call(command, {name: _with_home_in_paths(value) for name, value in given.items()})

    options = list(_options(command))
    flat.__signature__ = inspect.Signature(options)  # type: ignore[attr-defined]
    flat.__annotations__ = {option.name: option.annotation for option in options}
    return flat
