"""The keys that come with a request: one in its Authorization header, or a browser's in a cookie.

No script can read the cookie, and no other site's page can use it. A browser does not send it from another site. A
page on another port of this computer counts as the same site, so a change also takes a header that only our own pages
can add.
"""

import re

from starlette.requests import Request
from starlette.responses import Response

OWN_PAGE_HEADER = "x-yatzy-page"
_KEY = re.compile("[a-z2-7]{24}")
_MOST_KEYS = 12
_SECONDS_KEPT = 365 * 24 * 60 * 60


def _name(request: Request) -> str:
    """A browser shares its cookies between ports, and each port may serve another store."""
    return f"yatzy-{request.url.port}"


def _key_in_header(request: Request) -> list[str]:
    scheme, _space, key = request.headers.get("authorization", "").partition(" ")
    return [key.strip()] if scheme.lower() == "bearer" and key.strip() else []


def keys_for_reading(request: Request) -> list[str]:
    kept = _KEY.findall(request.cookies.get(_name(request), ""))
    return [*_key_in_header(request), *kept[:_MOST_KEYS]]


def keys_for_changing(request: Request) -> list[str]:
    return keys_for_reading(request) if OWN_PAGE_HEADER in request.headers else _key_in_header(request)


def keep(request: Request, response: Response, keys: list[str]) -> None:
    """Have the browser keep the first of these keys, as many as it has room for."""
    kept = list(dict.fromkeys(filter(_KEY.fullmatch, keys)))[:_MOST_KEYS]
    response.set_cookie(_name(request), ".".join(kept), _SECONDS_KEPT, httponly=True, samesite="strict")
