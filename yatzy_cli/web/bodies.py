"""What a request brings: its body, which is read within limits, and the numbers in its address."""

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
_PATIENCE = 15  # It is in seconds.


RequestId = Annotated[str, Meta(min_length=1)]  # It is the same when a request is sent again.


class Answering(Struct, kw_only=True):
    """Any body that a doubt can be raised about."""

    as_typed: bool = False
    answers: dict[str, str] = {}  # Each answer's value is under its doubt's id.

    def answering(self, club: Club) -> Club:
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


def _bad(cause: str) -> YatzyError:
    return YatzyError("bad_request", cause)


async def _content(request: Request) -> bytes:
    data = bytearray()
    try:
        async with asyncio.timeout(_PATIENCE):
            async for chunk in request.stream():
                data += chunk
                if len(data) > MOST_BYTES:
                    raise YatzyError(
                        "body_too_large", _("A request holds at most {limit} KB.", limit=MOST_BYTES // 1024)
                    )
    except (TimeoutError, ClientDisconnect) as error:
        raise _bad(_("The request did not arrive whole. Send it again.")) from error
    return bytes(data)


async def read_body(request: Request, kind: type[B]) -> B:
    try:
        body = json.loads(await _content(request))
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        keys = [key for key in kind.__struct_fields__ if key not in Answering.__struct_fields__]
        raise _bad(_("The body must be a JSON object with {keys}.", keys=listed(keys)))
    try:
        return from_document(body, kind)
    except DocumentError as error:
        raise bad_key(error.key.partition(".")[0]) from error
    except UnicodeEncodeError as error:  # JSON can hold half a character, where a date or a number should be.
        raise _bad(_("The body holds something that is not text.")) from error


def bad_key(key: str) -> YatzyError:
    return _bad(_("“{key}” is missing from the body, or is of the wrong kind.", key=key))


def notices_of(outcome: Outcome[Any]) -> dict[str, list[str]]:
    """Return all the notices, and those of them that are warnings."""
    warnings = filter(is_warning, outcome.notices)
    return {"notices": _without_commands(outcome.notices), "warnings": _without_commands(warnings)}


def _without_commands(notices: Iterable[Text]) -> list[str]:
    return [printable(text) for text in map(spelled, notices) if text]


def number_in(request: Request, name: str) -> int | None:
    text = request.query_params.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def date_in(request: Request) -> datetime.date | None:
    text = request.query_params.get("date")
    try:
        return datetime.date.fromisoformat(text) if text else None
    except ValueError as error:
        raise _bad(_("The date must be written as 2026-12-24.")) from error
