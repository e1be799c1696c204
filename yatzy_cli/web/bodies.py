"""Reading a request's body, within limits."""

import asyncio
import json

from starlette.requests import ClientDisconnect, Request

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.documents import Document

MOST_BYTES = 64 * 1024
_PATIENCE = 15  # seconds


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


async def read_body(request: Request, /, **shape: type | tuple[type, None]) -> Document:
    """A key that has None beside its kind may be left out. A list is one of texts."""
    try:
        body = json.loads(await _content(request))
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise _bad(_("The body must be a JSON object with {keys}.", keys=listed(shape)))
    for key, wanted in shape.items():
        kind, value = wanted[0] if isinstance(wanted, tuple) else wanted, body.setdefault(key, None)
        fits = type(value) is kind and (not isinstance(value, list) or all(type(item) is str for item in value))
        if not (fits or (value is None and isinstance(wanted, tuple))) or (key, value) == ("request", ""):
            raise _bad(_("“{key}” is missing from the body, or is of the wrong kind.", key=key))
    return body
