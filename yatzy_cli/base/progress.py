"""How slow work shows that it is getting on, without knowing of terminals."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, items: Sequence[T], label: str, /) -> Iterable[T]: ...


def unseen(items: Sequence[T], label: str, /) -> Iterable[T]:
    return items


class StoppedError(Exception):
    """Nobody waits for the work any longer."""


class Watched:
    """The progress of work in another thread, which can be looked at and stopped."""

    def __init__(self) -> None:
        self.label = ""
        self.share = 0.0
        self.is_stopped = False

    def __call__(self, items: Sequence[T], label: str, /) -> Iterable[T]:
        for done, item in enumerate(items):
            if self.is_stopped:
                raise StoppedError
            self.label = label
            self.share = done / len(items)
            yield item
