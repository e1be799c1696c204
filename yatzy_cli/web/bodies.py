"""This module reads what a request brings: its body, which is read within limits, and the values in its query.

A doubt is a question about a likely slip. The change is not saved until its request is sent again with the answer.
A body's `version` is that of the game as the sender last saw it.
"""

import asyncio
import datetime
import json
from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from starlette.requests import ClientDisconnect, Request

from yatzy_cli.base.doubts import Answers
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Text, is_warning, spelled
from yatzy_cli.club.use_case import Club, Outcome
from yatzy_cli.core.codec import from_document
from yatzy_cli.core.documents import DocumentError
from yatzy_cli.core.names import printable
from yatzy_cli.core.notation.seen import SeenCard

B = TypeVar("B", bound=Struct)
MOST_BYTES = 64 * 1024
_BODY_WAIT = 15  # It is in seconds.
_MOST_DIGITS = 9


RequestId = Annotated[str, Meta(min_length=1)]  # It is the same when a request is sent again.


class Answering(Struct, kw_only=True):
    """A body that can carry the user's answers to doubts."""

    as_typed: bool = False  # With this, it is saved as it is, whatever the doubts.
    answers: dict[str, str] = {}  # Each answer's value is under its doubt's id.

    def answering(self, club: Club) -> Club:
        """Return the club with this body's answers to doubts."""
        return club._replace(answers=Answers(self.as_typed, self.answers))


class EntryBody(Answering):
    request: RequestId
    text: str
    version: int


class BoxBody(Answering):
    request: RequestId
    seat: int
    field: str
    column: int
    value: str
    version: int | None = None
    seen: SeenCard | None = None  # With this, the tap is taken as long as it fits, whatever else has happened.


class TakeBackBody(Answering):
    request: RequestId
    takes_back: RequestId
    version: int | None = None


class ResultBody(Answering):
    request: RequestId
    scores: list[str]
    version: int | None = None
    replace: bool | None = None


class ConfirmBody(Struct):
    version: int


class StartBody(Answering):
    request: RequestId
    players: list[str]
    rules: str | None = None
    league: str | None = None
    date: datetime.date | None = None
    on_paper: bool = False


def _bad_request(cause: str) -> YatzyError:
    return YatzyError("bad_request", cause)


async def _read_content(request: Request) -> bytes:
    """Return the bytes of the body. Refuse one that is too large, or does not arrive in time."""
    data = bytearray()
    try:
        async with asyncio.timeout(_BODY_WAIT):
            async for chunk in request.stream():
                data += chunk
                if len(data) > MOST_BYTES:
                    raise YatzyError(
                        "body_too_large", _("A request holds at most {limit} KB.", limit=MOST_BYTES // 1024)
                    )
    except (TimeoutError, ClientDisconnect) as error:
        raise _bad_request(_("The request did not arrive whole. Send it again.")) from error
    return bytes(data)


async def read_body(request: Request, kind: type[B]) -> B:
    """Return the request's JSON body as that kind of struct, or refuse it as a bad request."""
    try:
        body = json.loads(await _read_content(request))
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        keys = [key for key in kind.__struct_fields__ if key not in Answering.__struct_fields__]
        raise _bad_request(_("The body must be a JSON object with {keys}.", keys=listed(keys)))
    try:
        return from_document(body, kind)
    except DocumentError as error:
        outermost_key = error.key.partition(".")[0]
        raise bad_key(outermost_key) from error
    except UnicodeEncodeError as error:  # JSON can hold half a character, where a date or a number should be.
        raise _bad_request(_("The body holds something that is not text.")) from error


def bad_key(key: str) -> YatzyError:
    return _bad_request(_("“{key}” is missing from the body, or is of the wrong kind.", key=key))


def notices_of(outcome: Outcome[Any]) -> dict[str, list[str]]:
    """Return the texts of all the notices under "notices", and of those that are warnings under "warnings"."""
    warnings = filter(is_warning, outcome.notices)
    return {"notices": _without_commands(outcome.notices), "warnings": _without_commands(warnings)}


def _without_commands(notices: Iterable[Text]) -> list[str]:
    """Return the notices as texts without their commands, which a phone cannot run. An empty one is left out."""
    texts = (spelled(notice) for notice in notices)
    return [printable(text) for text in texts if text]


def number_in(request: Request, name: str) -> int | None:
    """Return the whole number with that name in the query, or None if it is missing or is anything else."""
    text = request.query_params.get(name, "")
    is_number = text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS
    return int(text) if is_number else None


def date_in(request: Request) -> datetime.date | None:
    """Return the query's date, or None if it has none. One that is badly written is refused."""
    text = request.query_params.get("date")
    try:
        return datetime.date.fromisoformat(text) if text else None
    except ValueError as error:
        raise _bad_request(_("The date must be written as 2026-12-24.")) from error
