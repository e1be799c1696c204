"""This module lets slow work show that it is getting on, without knowing of terminals."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    """A function that hands back the items to work on, and may show how many of them have been taken."""

    def __call__(self, items: Sequence[T], label: str, /) -> Iterable[T]: ...


def no_progress(items: Sequence[T], label: str, /) -> Iterable[T]:
    """Return the items as they are. This is the `Progress` that shows nothing."""
    return items


class StoppedError(Exception):
    """Nobody waits for the work any longer."""


class WatchedProgress:
    """The progress of work in another thread, which can be looked at and stopped."""

    def __init__(self) -> None:
        self.label = ""
        self.share = 0.0
        self.is_stopped = False

    def __call__(self, items: Sequence[T], label: str, /) -> Iterable[T]:
        """Yield the items, and note the share of them that is done. Raise StoppedError once `is_stopped` is set."""
        for done, item in enumerate(items):
            if self.is_stopped:
                raise StoppedError
            self.label = label
            self.share = done / len(items)
            yield item
