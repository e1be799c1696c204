"""What every use case has in common: it takes the club and values, and returns a finished result with its notices."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from yatzy_cli.base.doubts import Answers
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Text
from yatzy_cli.base.progress import Progress, unseen
from yatzy_cli.core.league.view import View
from yatzy_cli.store.layout import is_stores_own
from yatzy_cli.store.transaction import Transaction, open_store, usual_folder

T = TypeVar("T")
P = ParamSpec("P")


class Club(NamedTuple):
    """Where a club's games are kept. It holds nothing open, so threads can share one."""

    folder: Path
    progress: Progress = unseen
    # It stands around each change.
    guard: Callable[[Transaction], contextlib.AbstractContextManager[object]] = contextlib.nullcontext
    answers: Answers = Answers()  # These settle the doubts that the user has been asked about.
    view: View | None = None  # A reader who may not see everything has one. It allows no change.

    @staticmethod
    def usual_folder() -> Path | None:
        return usual_folder()

    def open(self, *, writing: bool = False) -> contextlib.AbstractContextManager[Transaction]:
        return open_store(self.folder, self.progress, writing=writing, answers=self.answers, view=self.view)

    def refuse_own_file(self, path: Path) -> None:
        if is_stores_own(self.folder, path):
            raise YatzyError(
                "file_exists", _("{file} is one of the store's own files. Choose another name.", file=path)
            )


class Outcome(NamedTuple, Generic[T]):
    value: T
    notices: tuple[Text, ...] = ()
    saved: bool = False  # It tells whether the store was changed.
    unreadable: list[int] | None = None  # A report on several games had to leave these out.


UseCase = Callable[Concatenate[Club, P], Outcome[T]]


def outcome_of(store: Transaction, value: T) -> Outcome[T]:
    unreadable = None if store.unreadable is None else sorted(store.unreadable)
    return Outcome(value, tuple(dict.fromkeys(store.notices)), store.saved, unreadable)


def reading(work: Callable[Concatenate[Transaction, P], T]) -> UseCase[P, T]:
    """Make a use case of a function that looks at the store."""
    return _use_case(work, writing=False)


def writing(work: Callable[Concatenate[Transaction, P], T]) -> UseCase[P, T]:
    """Make a use case of a function that changes the store. If it raises, nothing is changed."""
    return _use_case(work, writing=True)


def _use_case(work: Callable[Concatenate[Transaction, P], T], *, writing: bool) -> UseCase[P, T]:
    def use_case(club: Club, /, *arguments: P.args, **options: P.kwargs) -> Outcome[T]:
        with club.open(writing=writing) as store, club.guard(store) if writing else contextlib.nullcontext():
            value = work(store, *arguments, **options)
        return outcome_of(store, value)

    use_case.__name__ = work.__name__
    use_case.__doc__ = work.__doc__
    return use_case
