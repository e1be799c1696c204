"""This module holds the base of every record that is kept in a file.

A record's declaration is its schema, its reader and its writer. The limits in a field's type are checked when a record
is read, and not when one is made.
"""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from msgspec import Meta, Struct, structs

MAX_NUMBER = 10**9

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{1,64}\Z")]  # It can become a file's name, so nothing else may be in it.
FromZero = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
FromOne = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]


class Stored(Struct, frozen=True):
    def _replace(self, **changes: Any) -> Self:
        """Return a changed copy, as a NamedTuple does."""
        return structs.replace(self, **changes)

    if TYPE_CHECKING:

        def __bool__(self) -> Literal[True]:
            """Say that a record is always true, so that mypy understands `league and league.name`."""
