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
# Which arguments of each function are messages, by their place or their name.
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


def messages_in_code() -> Catalog:
    """Babel's own extractor misses a call inside another call's arguments, or inside an f-string."""
    catalogue = Catalog()
    for file in sorted((ROOT / "yatzy_cli").rglob("*.py")):
        source = file.read_text(encoding="utf-8")
        calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            function = getattr(call.func, "id", "")
            arguments: dict[object, ast.expr] = dict(enumerate(call.args))
            arguments |= {keyword.arg: keyword.value for keyword in call.keywords}
            nodes = (arguments.get(place) for place in MESSAGES.get(function, ()))
            texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node.value]
            note = source.splitlines()[call.lineno - 2].partition("# Translators: ")[2]
            for message in [tuple(texts)] if function == "plural" else texts:
                catalogue.add(message, auto_comments=[note] if note else [])
    for file in sorted((ROOT / "yatzy_cli" / "templates" / "pages").rglob("*.html")):
        for _line, _function, text in extract_from_ast(Environment().parse(file.read_text(encoding="utf-8")), ["_"]):
            catalogue.add(str(text[0] if isinstance(text, tuple) else text))
    return catalogue


def read(code: str) -> Catalog:
    if not (path := LOCALE / f"{code}.po").exists():
        return Catalog(code, project="yatzy", version="1", last_translator="", msgid_bugs_address="", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file, code)


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(file := io.BytesIO(), catalogue)
    return file.getvalue()


def main(new: list[str]) -> None:
    for code in sorted({*new, *(path.stem for path in LOCALE.glob("*.po"))}):
        catalogue = read(code)
        catalogue.update(messages_in_code(), no_fuzzy_matching=True, update_creation_date=False)
        with (LOCALE / f"{code}.po").open("wb") as file:
            pofile.write_po(file, catalogue, width=120, no_location=True, ignore_obsolete=True)
        (LOCALE / f"{code}.mo").write_bytes(compiled(read(code)))
        missing = sum(not any(message.string or ()) for message in catalogue)
        print(f"{code}: {len(catalogue)} messages, {missing} not translated")


if __name__ == "__main__":
    main(sys.argv[1:])
