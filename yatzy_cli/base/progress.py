"""How slow work shows that it is getting on, without knowing of terminals."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    def __call__(self, items: Sequence[T], label: str, /) -> Iterable[T]: ...


def unseen(items: Sequence[T], label: str, /) -> Iterable[T]:
    return items
