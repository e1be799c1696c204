"""This module reads Markdown. Each table is a sheet, named by the heading over it.

A *rule* is the line of dashes and bars under a table's header.
"""

import html
import re
from pathlib import Path

from yatzy_cli.core.names import tidy
from yatzy_cli.exchange.grid import Sheet, make_rows

_RULE = re.compile(r"^(?=.*\|)(?=.*-)[ \t|:-]+$", re.MULTILINE)
_EMPHASIS = re.compile(r"(?<![\\\w])(\*{1,3}|_{1,3}|`)(?=\S)(.{1,200}?)(?<=[^\s\\])\1(?!\w)")


def is_markdown(text: str) -> bool:
    """Tell whether the text's beginning has a table's rule, or several lines that have a bar at each end."""
    start = text[:100_000]
    if _RULE.search(start):
        return True
    barred_lines = re.findall(r"^ *\|.*\| *$", start, re.MULTILINE)
    return len(barred_lines) > 1


def _without_markup(text: str) -> str:
    """Return the text without line breaks, links, emphasis, backslash escapes and HTML entities."""
    if text.strip().isalnum():
        return text
    text = re.sub(r"<br ?/?>", " ", text)
    text = re.sub(r"\[([^][]*)\]\([^()]*\)", r"\1", text)
    text = _EMPHASIS.sub(r"\2", text)
    text = re.sub(r"\\([^\w\s]|_)", r"\1", text)
    return html.unescape(text)


def _is_rule(lines: list[str], number: int) -> bool:
    """Tell whether this line is the rule under a table's header. Further down a table, single dashes are scores."""
    if not _RULE.match(lines[number]):
        return False
    return "--" in lines[number] or "|" not in lines[number - 2]


def _starts_table(lines: list[str], number: int) -> bool:
    """Tell whether this line is a table's header: it has a rule under it, and no row over it."""
    return _is_rule(lines, number + 1) and "|" not in lines[number - 1]


def read_markdown(path: Path, text: str) -> list[Sheet]:
    """Return a sheet for each table. The plain lines around a table are rows of its sheet too."""
    # With an empty line at each end, a line's index is its number, and every line has two neighbours.
    lines = ["", *map(str.strip, text.split("\n")), ""]
    sheets = []
    name = ""
    rows: list[tuple[int, list[str]]] = []
    has_table = False
    for number, line in enumerate(lines[1:-1], 1):
        heading = re.match("#{1,6} +(.*)", line) if "|" not in line else None
        if has_table and (heading or _starts_table(lines, number)):
            sheets.append(Sheet(path, name, make_rows(rows), is_text=True))
            rows = []
            has_table = False
        if heading:
            name = tidy(_without_markup(heading[1]))
        elif not (_is_rule(lines, number) or line.startswith("```")):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            rows.append((number, [_without_markup(cell) for cell in cells]))
            if "|" in line:
                has_table = True
    sheets.append(Sheet(path, name, make_rows(rows), is_text=True))
    return sheets
