"""This module answers a request that is refused: with JSON under /api, and otherwise with a page.

A visitor is a reader who may not see everything. A doubt is a question to answer before a change is saved.
"""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from yatzy_cli.base.doubts import DoubtError
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import printable
from yatzy_cli.render.html.pages import LIVE, page

_STATUS_BY_CODE = {
    "bad_request": 400,
    "bad_host": 400,
    "wrong_key": 401,
    "organiser_only": 403,
    "advice_in_tournament": 403,
    "not_found": 404,
    "unknown_game": 404,
    "game_deleted": 404,
    "unknown_league": 404,
    "unknown_tournament": 404,
    "unknown_class": 404,
    "round_not_seated": 404,
    "unknown_season": 404,
    "method_not_allowed": 405,
    "game_changed": 409,
    "turn_taken": 409,
    "table_has_result": 409,
    "draw_is_gone": 409,
    "body_too_large": 413,
    "damaged_file": 500,
    "newer_format": 500,
    "store_locked": 503,
    "store_unavailable": 503,
    "too_many_streams": 503,
}
_REFUSED_BY_THE_RULES = 422
_ABOUT_FILES = ("damaged_file", "newer_format", "store_unavailable")  # Their messages can quote a folder or a name.


def refusal_response(request: Request, error: Exception, *, is_visitor: bool = False) -> Response:
    """Return the answer to a request that raised this error. A visitor is told nothing about the store's files."""
    if not isinstance(error, YatzyError):
        error = _no_such_page(error)
    status = _status_for(request, error)
    if is_visitor and error.code in _ABOUT_FILES:
        error = YatzyError(error.code, _("Something is wrong with the games' files. Tell the organiser."))
    if request.scope["path"].startswith("/api/") or error.code == "bad_host":
        return _json_refusal(request, error, status)
    return _page_refusal(request, error, status, is_visitor=is_visitor)


def _no_such_page(error: Exception) -> YatzyError:
    """Return the refusal for a path or a method that has no route."""
    if isinstance(error, HTTPException) and error.status_code == 405:
        return YatzyError("method_not_allowed", _("There is no such page."))
    return YatzyError("not_found", _("There is no such page."))


def _status_for(request: Request, error: YatzyError) -> int:
    if request.method == "GET" and error.code == "unknown_player":
        return 404
    return _STATUS_BY_CODE.get(error.code, _REFUSED_BY_THE_RULES)


def _json_refusal(request: Request, error: YatzyError, status: int) -> Response:
    """Return the error as JSON. For doubts, our own pages get the questions, and others a hint on how to go ahead."""
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    document = {"code": error.code, "message": printable(error.message), **error.details}
    if isinstance(error, DoubtError):
        if "page" in request.query_params:  # One of our own pages is asking, and it shows a dialog.
            document["doubts"] = _doubts_for_a_dialog(error)
        else:
            way_out = _('Nothing was saved. To save it as it is, send it again with "as_typed": true.')
            document["message"] = f"{error.message}\n{way_out}"
    return JSONResponse({"error": document}, status, headers)


def _doubts_for_a_dialog(error: DoubtError) -> list[dict[str, object]]:
    return [
        {
            "id": doubt.id,
            "code": doubt.code,
            "message": doubt.message,
            "answers": [answer._asdict() for answer in doubt.answers],
        }
        for doubt in error.doubts
    ]


def _page_refusal(request: Request, error: YatzyError, status: int, *, is_visitor: bool) -> Response:
    deleted_game = request.path_params.get("game") if error.code == "game_deleted" else None
    # The code on a printed sheet can be scanned before its round has begun.
    is_table_waiting = error.code == "round_not_seated" and "table" in request.path_params
    if is_table_waiting:
        title = _("Table {table}", table=request.path_params["table"])
    elif deleted_game:
        title = _("Game {game}", game=deleted_game)
    else:
        title = _("That did not work")
    lines = [printable(error.message)]
    if is_visitor and status == 404 and not is_table_waiting:
        lines.append(_("Without a key, you see only what is being played here."))
    html = page("refusal", LIVE, title=title, message="\n".join(lines), deleted=deleted_game)
    return HTMLResponse(html, status)
