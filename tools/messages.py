"""Bring the catalogues in yatzy_cli/templates/locale up to date with the code, and compile them.

python tools/messages.py        updates every language
python tools/messages.py sv     starts Swedish as well
"""

import ast
import io
import sys
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from jinja2 import Environment
from jinja2.ext import extract_from_ast

ROOT = Path(__file__).parent.parent
LOCALE = ROOT / "yatzy_cli" / "templates" / "locale"
# This says which arguments of each function are messages, by their place or their name.
MESSAGES: dict[str, tuple[int | str, ...]] = {
    "_": (0,),
    "translatable": (0,),
    "remedy": (0,),
    "plural": (0, 1),
    "command": (1, "details"),
    "option": ("text",),
    "argument": (1,),
    "Wording": (0, 1),
}


def _texts_in_call(call: ast.Call, function: str) -> list[str]:
    """Return those of the call's arguments that are messages, and are written out in it."""
    arguments: dict[object, ast.expr] = dict(enumerate(call.args))
    arguments |= {keyword.arg: keyword.value for keyword in call.keywords}
    nodes = [arguments.get(place) for place in MESSAGES.get(function, ())]
    return [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node.value]


def _add_from_python(catalogue: Catalog, source: str) -> None:
    """Add a module's messages. Babel's own extractor misses a call inside another's arguments, or in an f-string."""
    lines = source.splitlines()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = call.func.id if isinstance(call.func, ast.Name) else ""
        texts = _texts_in_call(call, function)
        line_above = lines[call.lineno - 2]
        _code, _marker, note = line_above.partition("# Translators: ")
        comments = [note] if note else []
        if function == "plural":
            catalogue.add(tuple(texts), auto_comments=comments)
        else:
            for text in texts:
                catalogue.add(text, auto_comments=comments)


def _add_from_template(catalogue: Catalog, source: str) -> None:
    template = Environment().parse(source)
    for _line, _function, arguments in extract_from_ast(template, ["_"]):
        text = arguments[0] if isinstance(arguments, tuple) else arguments
        catalogue.add(str(text))


def messages_in_code() -> Catalog:
    """Return a catalogue of every message in the modules and in the pages' templates."""
    catalogue = Catalog()
    for file in sorted((ROOT / "yatzy_cli").rglob("*.py")):
        _add_from_python(catalogue, file.read_text(encoding="utf-8"))
    for file in sorted((ROOT / "yatzy_cli" / "templates" / "pages").rglob("*.html")):
        _add_from_template(catalogue, file.read_text(encoding="utf-8"))
    return catalogue


def read(code: str) -> Catalog:
    """Return a language's catalogue, or an empty one for a new language."""
    path = LOCALE / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="yatzy", version="1", last_translator="", msgid_bugs_address="", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file, code)


def compiled(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def main(new_codes: list[str]) -> None:
    existing_codes = [path.stem for path in LOCALE.glob("*.po")]
    for code in sorted({*new_codes, *existing_codes}):
        catalogue = read(code)
        catalogue.update(messages_in_code(), no_fuzzy_matching=True, update_creation_date=False)
        with (LOCALE / f"{code}.po").open("wb") as file:
            pofile.write_po(file, catalogue, width=120, no_location=True, ignore_obsolete=True)
        (LOCALE / f"{code}.mo").write_bytes(compiled(read(code)))
        missing = sum(not any(message.string or ()) for message in catalogue)
        print(f"{code}: {len(catalogue)} messages, {missing} not translated")


if __name__ == "__main__":
    main(sys.argv[1:])
