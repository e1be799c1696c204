"""Markdown: each table is a sheet, named by the heading over it."""

import html
import re
from pathlib import Path

from yatzy_cli.core.names import tidy
from yatzy_cli.exchange.grid import Sheet, rows_of

_RULE = re.compile(r"^(?=.*\|)(?=.*-)[ \t|:-]+$", re.MULTILINE)
_EMPHASIS = re.compile(r"(?<![\\\w])(\*{1,3}|_{1,3}|`)(?=\S)(.{1,200}?)(?<=[^\s\\])\1(?!\w)")


def is_markdown(text: str) -> bool:
    start = text[:100_000]
    return bool(_RULE.search(start)) or len(re.findall(r"^ *\|.*\| *$", start, re.MULTILINE)) > 1


def _plain(cell: str) -> str:
    if cell.strip().isalnum():
        return cell
    cell = re.sub(r"\[([^][]*)\]\([^()]*\)", r"\1", re.sub(r"<br ?/?>", " ", cell))
    return html.unescape(re.sub(r"\\([^\w\s]|_)", r"\1", _EMPHASIS.sub(r"\2", cell)))


def read_markdown(path: Path, text: str) -> list[Sheet]:
    parts: list[tuple[str, list[tuple[int, list[str]]]]] = [("", [])]
    lines = ["", *map(str.strip, text.split("\n")), ""]
    has_table = False

    def is_rule(number: int) -> bool:
        """Further down a table, single dashes are strikes."""
        return bool(_RULE.match(lines[number])) and ("--" in lines[number] or "|" not in lines[number - 2])

    for number, line in enumerate(lines[1:-1], 1):
        heading = re.match("#{1,6} +(.*)", line) if "|" not in line else None
        if has_table and (heading or (is_rule(number + 1) and "|" not in lines[number - 1])):
            parts.append((parts[-1][0], []))
            has_table = False
        if heading:
            parts[-1] = tidy(_plain(heading[1])), parts[-1][1]
        elif not (is_rule(number) or line.startswith("```")):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            parts[-1][1].append((number, list(map(_plain, cells))))
            has_table |= "|" in line
    return [Sheet(path, name, rows_of(rows), is_text=True) for name, rows in parts]
