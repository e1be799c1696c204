"""This module turns records into JSON and back.

A document is JSON that has been parsed into dicts, lists and plain values. A value that cannot be read is named by its
place, as in entries.3.points.
"""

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
    """Return the JSON as a record of that kind, or raise a YatzyError. `place` is where it is in its file."""
    try:
        return msgspec.json.decode(data, type=kind, dec_hook=_decode_rules)
    except msgspec.ValidationError as error:
        raise _document_error(error, place) from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        cause = _("it is not whole JSON") if data else _("it is empty")
        raise YatzyError("invalid_data", cause) from error


def from_document(document: object, kind: type[T], place: str = "") -> T:
    """Return the document as a record of that kind, or raise a DocumentError. `place` is where it is in its file."""
    try:
        return msgspec.convert(document, kind, dec_hook=_decode_rules)
    except msgspec.ValidationError as error:
        raise _document_error(error, place) from error


def _decode_rules(_kind: type, document: object) -> Rules:
    """Read a value that msgspec cannot read by itself, which is always a rule set."""
    return stored_rules(document)


def _document_error(error: msgspec.ValidationError, place: str) -> DocumentError:
    """Return msgspec's error as one that names the value's place and says what is wrong with it.

    msgspec says, in English, "Expected `int`, got `str` - at `$.entries[2].points`".
    """
    complaint, _at, path = str(error).partition(" - at `$")
    steps = [place] if place else []
    for step in re.findall(r"\w+", path):
        if step.isdigit():
            step = str(int(step) + 1)  # msgspec counts from 0, and our places from 1.
        steps.append(step)
    if missing := re.fullmatch("Object missing required field `(.+)`", complaint):
        steps.append(missing[1])
        problem = _("is missing, and must be given")
    else:
        problem = _problem_in_words(complaint)
    return DocumentError(".".join(steps) or "…", problem)


def _problem_in_words(complaint: str) -> str:
    """Return msgspec's complaint in plain words, in the user's language."""
    expected = re.match(r"Expected `(\w+)[^`]*`, got", complaint)
    if expected and expected[1] in _KINDS:
        kind = _KINDS[expected[1]]
        return _(WRONG_KIND[kind])
    if limit := re.fullmatch("Expected `int` >= (.*)", complaint):
        return _("must be at least {limit}", limit=limit[1])
    if limit := re.fullmatch("Expected `int` <= (.*)", complaint):
        return _("must be at most {limit}", limit=limit[1])
    if limit := re.fullmatch("Expected `str` of length <= (.*)", complaint):
        return _("must have at most {limit} characters", limit=limit[1])
    if complaint.startswith(("Invalid RFC3339", "Expected `date")):
        return _("must be a date, as in 2026-12-24")
    return _("cannot have that value")
