"""This module holds what all use cases have in common.

A use case takes a `Club` and values, and returns an `Outcome`: its finished result with its notices.
A notice is a message for the user that is no error.
A doubt is a question about a likely slip. `store.doubt` notes it for the user, and returns at once.
While one has no answer, the use case saves nothing and ends in a `DoubtError`. It is then run again with the answers.
"""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from yatzy_cli.base.doubts import Answers
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Text
from yatzy_cli.base.progress import Progress, no_progress
from yatzy_cli.core.league.view import View
from yatzy_cli.store.layout import is_stores_own
from yatzy_cli.store.transaction import Transaction, open_store, usual_folder

T = TypeVar("T")
P = ParamSpec("P")


class Club(NamedTuple):
    """Where a club's games are kept. It holds nothing open, so threads can share one."""

    folder: Path
    progress: Progress = no_progress
    # Each use case that changes the store runs inside the context that this returns.
    guard: Callable[[Transaction], contextlib.AbstractContextManager[object]] = contextlib.nullcontext
    answers: Answers = Answers()  # These settle the doubts that the user has been asked about.
    view: View | None = None  # A reader who may not see everything has one. It allows no change.

    @staticmethod
    def usual_folder() -> Path | None:
        """Return the folder of the user's own store, or None for a user with no home."""
        return usual_folder()

    def open(self, *, writing: bool = False) -> contextlib.AbstractContextManager[Transaction]:
        """Return a context in which the store is locked and open. With `writing`, it commits at its end."""
        return open_store(self.folder, self.progress, writing=writing, answers=self.answers, view=self.view)

    def refuse_own_file(self, path: Path) -> None:
        """Raise an error if writing to this path would overwrite a part of the store."""
        if is_stores_own(self.folder, path):
            raise YatzyError(
                "file_exists", _("{file} is one of the store's own files. Choose another name.", file=path)
            )


class Outcome(NamedTuple, Generic[T]):
    value: T
    notices: tuple[Text, ...] = ()
    saved: bool = False  # It tells whether the store was changed.
    unreadable: list[int] | None = None  # These are the ids of the games that a report had to leave out.


UseCase = Callable[Concatenate[Club, P], Outcome[T]]


def outcome_of(store: Transaction, value: T) -> Outcome[T]:
    """Return the value together with what the transaction has to tell. A repeated notice is given only once."""
    notices = tuple(dict.fromkeys(store.notices))
    unreadable = None if store.unreadable is None else sorted(store.unreadable)
    return Outcome(value, notices, store.saved, unreadable)


def reading(work: Callable[Concatenate[Transaction, P], T]) -> UseCase[P, T]:
    """Make a use case of a function that looks at the store."""
    return _use_case(work, writing=False)


def writing(work: Callable[Concatenate[Transaction, P], T]) -> UseCase[P, T]:
    """Make a use case of a function that changes the store. If it raises, nothing is changed."""
    return _use_case(work, writing=True)


def _use_case(work: Callable[Concatenate[Transaction, P], T], *, writing: bool) -> UseCase[P, T]:
    """Return a function that opens a club's store, calls `work` with it, and returns the result as an `Outcome`."""

    def use_case(club: Club, /, *arguments: P.args, **options: P.kwargs) -> Outcome[T]:
        with club.open(writing=writing) as store:
            guard = club.guard(store) if writing else contextlib.nullcontext()
            with guard:
                value = work(store, *arguments, **options)
        return outcome_of(store, value)

    use_case.__name__ = work.__name__
    use_case.__doc__ = work.__doc__
    return use_case
