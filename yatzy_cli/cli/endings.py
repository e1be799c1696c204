"""What the ending of a file's name says that it holds."""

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
_NO_PLAIN_TEXT = ("xlsx", "pdf")
_SPREADSHEETS = (".xls", ".xlsm", ".ods", ".numbers", ".tsv")
_DOCUMENTS = (".doc", ".docx", ".odt", ".rtf", ".pages", ".xml", ".yaml", ".yml", ".zip")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg")


def form_named_by(path: Path, forms: tuple[str, ...]) -> str:
    """Return the one of these forms that the ending names. An ending that names no format gives the first."""
    for form in forms:
        if path.suffix.lower() in _ENDINGS[form]:
            return form
    refuse_misleading_ending(path, *forms)
    return forms[0]


def refuse_misleading_ending(path: Path, *forms: str) -> None:
    """Refuse a name whose ending is that of another format than these."""
    ending = path.suffix.lower()
    fitting = [own for form in forms for own in _ENDINGS[form]]
    if forms[0] not in _NO_PLAIN_TEXT:
        fitting += _ENDINGS["text"]
    known = [*(own for endings in _ENDINGS.values() for own in endings), *_SPREADSHEETS, *_DOCUMENTS, *_PICTURES]
    if ending in known and ending not in fitting:
        endings = either(_ENDINGS[form][0] for form in forms)
        raise UsageError(
            _("This cannot be written as {ending}. End the name in {endings}.", ending=ending, endings=endings)
        )
