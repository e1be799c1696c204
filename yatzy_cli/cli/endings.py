"""This module tells a file's form, such as csv or pdf, from the ending of its name."""

from collections.abc import Iterable
from pathlib import Path

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, either

_ENDINGS = {
    "text": (".txt",),
    "csv": (".csv",),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm"),
    "json": (".json",),
    "toml": (".toml",),
    "xlsx": (".xlsx",),
    "pdf": (".pdf",),
}
_BINARY_FORMS = ("xlsx", "pdf")

# These are the endings of formats that are never written.
_SPREADSHEETS = (".xls", ".xlsm", ".ods", ".numbers", ".tsv")
_DOCUMENTS = (".doc", ".docx", ".odt", ".rtf", ".pages", ".xml", ".yaml", ".yml", ".zip")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg")


def form_named_by(path: Path, forms: tuple[str, ...]) -> str:
    """Return the one of these forms that the ending names.

    An ending that names another format is refused, and one that names none gives the first form.
    """
    for form in forms:
        if path.suffix.lower() in _ENDINGS[form]:
            return form
    refuse_misleading_ending(path, *forms)
    return forms[0]


def refuse_misleading_ending(path: Path, *forms: str) -> None:
    """Refuse a name whose ending is that of another format than these. A .txt fits, unless the first form is binary."""
    ending = path.suffix.lower()
    fitting = _endings_of_forms(forms)
    if forms[0] not in _BINARY_FORMS:
        fitting += _ENDINGS["text"]
    known = [*_endings_of_forms(_ENDINGS), *_SPREADSHEETS, *_DOCUMENTS, *_PICTURES]
    if ending in known and ending not in fitting:
        endings = either(_ENDINGS[form][0] for form in forms)
        raise UsageError(
            _("This cannot be written as {ending}. End the name in {endings}.", ending=ending, endings=endings)
        )


def _endings_of_forms(forms: Iterable[str]) -> list[str]:
    return [ending for form in forms for ending in _ENDINGS[form]]
