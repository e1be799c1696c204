"""This module defines doubts: questions about input that is allowed, but is more likely a slip.

A use case hands each doubt to `store.doubt`, which notes it and returns at once. A doubt is open until it is answered,
and the transaction does not commit while one is open. The use case's caller then asks the user, with the lock let go,
and runs the use case again with the answers. If the user declines, nothing is saved.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Text, remedy

AS_TYPED = ""  # This is the value of the answer that every doubt has.


class Answer(NamedTuple):
    value: str  # The use case gets this back.
    label: str


class Doubt(NamedTuple):
    code: str
    subject: str  # It tells this doubt from others with its code, and is the same in every language.
    message: str
    as_typed: str  # This is the label of the answer that saves what was typed.
    alternatives: Sequence[Answer] = ()
    is_first_certain: bool = False  # Then Enter gives the first alternative.

    @property
    def id(self) -> str:
        return f"{self.code} {self.subject}"

    @property
    def answers(self) -> list[Answer]:
        return [*self.alternatives, Answer(AS_TYPED, self.as_typed)]


class Answers(NamedTuple):
    """The answers that the user has given so far."""

    as_typed: bool = False  # With it, a doubt that has no answer in `chosen` is answered with AS_TYPED.
    chosen: Mapping[str, str] = {}  # Each answer's value is under its doubt's id.

    def value_for(self, doubt: Doubt) -> str | None:
        """Return the value of the answer, or None while the doubt is open."""
        value = self.chosen.get(doubt.id)
        if any(answer.value == value for answer in doubt.answers):
            return value
        return AS_TYPED if self.as_typed else None

    def including(self, doubt: Doubt, answer: Answer) -> "Answers":
        """Return a copy that also has this answer to the doubt."""
        return self._replace(chosen={**self.chosen, doubt.id: answer.value})


class DoubtError(YatzyError):
    def __init__(self, doubts: Sequence[Doubt], *lines: Text) -> None:
        """Make the error for doubts that are open. Any `lines` take the place of the usual text."""
        self.doubts = doubts
        if not lines:
            messages = [doubt.message for doubt in doubts]
            way_out = remedy("Nothing was saved. To save it as it is, add --as-typed.")
            lines = (*messages, way_out)
        super().__init__("doubt", *lines)

    @property
    def details(self) -> dict[str, object]:
        return {"doubts": [{"code": doubt.code, "message": doubt.message} for doubt in self.doubts]}


def not_saved() -> YatzyError:
    """Return the error for a user who chose not to save."""
    return YatzyError("not_saved", _("Nothing was saved."))
