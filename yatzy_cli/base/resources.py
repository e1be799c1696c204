"""Where the files that ship with the program are."""

from importlib import import_module
from pathlib import Path
from typing import Literal


def shipped(package: Literal["data", "templates"], *parts: str) -> Path:
    # importlib.resources would do, but its import would slow every `score`.
    return Path(import_module(f"yatzy_cli.{package}").__path__[0], *parts)
