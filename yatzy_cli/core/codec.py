"""Between records and JSON. A record that cannot be read is named by its place, as in entries.3.points."""

import re
from typing import Any, TypeVar

import msgspec

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import WRONG_KIND, DocumentError
from yatzy_cli.core.rules.rulebook import rules_document, stored_rules
from yatzy_cli.core.rules.ruleset import Rules

T = TypeVar("T")
Json = bytes | str | memoryview | msgspec.Raw
_KINDS: dict[str, type] = {"int": int, "str": str, "bool": bool, "array": list, "object": dict}


def to_json(record: object) -> bytes:
    return msgspec.json.encode(record, enc_hook=rules_document)  # Rules are all that msgspec cannot write by itself.


def to_document(record: object) -> Any:
    """Return the record as dicts, lists and plain values, as JSON gives them back."""
    return msgspec.json.decode(to_json(record))


def from_json(data: Json, kind: type[T], place: str = "") -> T:
    try:
        return msgspec.json.decode(data, type=kind, dec_hook=_rules)
    except msgspec.ValidationError as error:
        raise _named(error, place) from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise YatzyError("invalid_data", _("it is not whole JSON") if data else _("it is empty")) from error


def from_document(document: object, kind: type[T], place: str = "") -> T:
    try:
        return msgspec.convert(document, kind, dec_hook=_rules)
    except msgspec.ValidationError as error:
        raise _named(error, place) from error


def _rules(_kind: type, document: object) -> Rules:
    return stored_rules(document)


def _named(error: msgspec.ValidationError, place: str) -> DocumentError:
    """msgspec says, in English, "Expected `int`, got `str` - at `$.entries[2].points`". Documents count from 1."""
    said, _at, path = str(error).partition(" - at `$")
    steps = [place, *(str(int(step) + 1) if step.isdigit() else step for step in re.findall(r"\w+", path))]
    if missing := re.fullmatch("Object missing required field `(.*)`", said):
        steps.append(missing[1])
    problem = _("is missing, and must be given") if missing else _problem(said)
    return DocumentError(".".join(filter(None, steps)) or "…", problem)


def _problem(said: str) -> str:
    if (expected := re.match(r"Expected `(\w+)[^`]*`, got", said)) and expected[1] in _KINDS:
        return _(WRONG_KIND[_KINDS[expected[1]]])
    if limit := re.fullmatch("Expected `int` >= (.*)", said):
        return _("must be at least {limit}", limit=limit[1])
    if limit := re.fullmatch("Expected `int` <= (.*)", said):
        return _("must be at most {limit}", limit=limit[1])
    if limit := re.fullmatch("Expected `str` of length <= (.*)", said):
        return _("must have at most {limit} characters", limit=limit[1])
    if said.startswith(("Invalid RFC3339", "Expected `date")):
        return _("must be a date, as in 2026-12-24")
    return _("cannot have that value")
