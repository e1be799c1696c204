"""This module finds the keys that come with a request: one in its Authorization header, or a browser's in a cookie.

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


def _cookie_name(request: Request) -> str:
    """Return a name with the port in it. A browser shares cookies between ports, and each may serve another store."""
    return f"yatzy-{request.url.port}"


def _key_in_header(request: Request) -> list[str]:
    """Return a list with the key in the Authorization header, or an empty one."""
    scheme, _space, key = request.headers.get("authorization", "").partition(" ")
    return [key.strip()] if scheme.lower() == "bearer" and key.strip() else []


def keys_for_reading(request: Request) -> list[str]:
    """Return the key in the header, and then those in the cookie."""
    cookie = request.cookies.get(_cookie_name(request), "")
    keys_in_cookie = _KEY.findall(cookie)
    return _key_in_header(request) + keys_in_cookie[:_MOST_KEYS]


def keys_for_changing(request: Request) -> list[str]:
    """Return the keys that may make a change. Those in the cookie count only if one of our own pages is asking."""
    if OWN_PAGE_HEADER in request.headers:
        return keys_for_reading(request)
    return _key_in_header(request)


def keep_keys(request: Request, response: Response, keys: list[str]) -> None:
    """Have the browser keep the first of these keys, as many as it has room for."""
    well_formed = [key for key in keys if _KEY.fullmatch(key)]
    without_repeats = list(dict.fromkeys(well_formed))
    cookie = ".".join(without_repeats[:_MOST_KEYS])
    response.set_cookie(_cookie_name(request), cookie, max_age=_SECONDS_KEPT, httponly=True, samesite="strict")
