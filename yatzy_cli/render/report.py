"""A report as tables of plain values, and its form in a terminal."""

import datetime
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from yatzy_cli.base.i18n import day, decimal
from yatzy_cli.render.text import width, wrap

Value = str | int | float | Fraction | datetime.date | None


class Heading(NamedTuple):
    title: str
    numeric: bool = True
    decimals: int = 1
    key: str = ""  # names the column in files for programs
    is_optional: bool = False  # left out where a terminal has no room for it


class ReportTable(NamedTuple):
    headings: Sequence[Heading]
    rows: Sequence[Sequence[Value]]
    keep: int = 1  # how many of the first columns are repeated when the table has to be split
    lines_after: Collection[int] = ()  # how many rows stand above each line that is drawn across it

    def texts(self) -> list[list[str]]:
        return [[shown(value, heading) for value, heading in zip(row, self.headings, strict=True)] for row in self.rows]


class Report(NamedTuple):
    title: str
    subtitle: str
    table: ReportTable
    leaders: Sequence[str]
    notes: Sequence[str]
    intro: Sequence[str] = ()  # before the table
    more: Sequence[tuple[str, ReportTable]] = ()  # further tables, each with its title

    def with_one_table(self) -> "Report":
        """For files that programs read the table of. The further ones become lines."""
        lines = []
        for title, table in self.more:
            labels = [heading.title.lower() for heading in table.headings[2:]]
            figures = ((name, map(" ".join, zip(labels, rest, strict=True))) for _place, name, *rest in table.texts())
            lines.append(f"{title}: " + "; ".join(f"{name} ({', '.join(each)})" for name, each in figures))
        return self._replace(notes=[*self.notes, *lines], more=())


def words(title: str, key: str = "") -> Heading:
    return Heading(title, numeric=False, key=key)


def shown(value: Value, heading: Heading) -> str:
    if isinstance(value, float | Fraction):
        return decimal(value, heading.decimals)
    if isinstance(value, datetime.date):
        return day(value)
    if isinstance(value, int):
        return str(value).replace("-", "−")
    return "–" if value is None else value


def table_text(table: ReportTable, columns: int) -> str:
    """Long text wraps in its cell, and columns that still do not fit go into further blocks."""
    from tabulate import tabulate

    texts, count = table.texts(), len(table.headings)
    cells = [max((width(row[at]) for row in texts), default=0) for at in range(count)]
    # A number's heading wraps rather than widening its column.
    heads = [max(map(width, h.title.split() or [""])) if h.numeric else width(h.title) for h in table.headings]
    sizes = [max(pair) for pair in zip(cells, heads, strict=True)]
    wordy = [at for at, heading in enumerate(table.headings) if not heading.numeric]
    optional = [at for at, heading in enumerate(table.headings) if heading.is_optional]
    if optional and sum(sizes) + 2 * (count - 1) > columns:
        kept = [at for at in range(count) if at != optional[-1]]
        narrower = table._replace(
            headings=[table.headings[at] for at in kept], rows=[[row[at] for at in kept] for row in table.rows]
        )
        return table_text(narrower, columns)
    while wordy and sum(sizes) + 2 * (count - 1) > columns and sizes[widest := max(wordy, key=sizes.__getitem__)] > 14:
        sizes[widest] -= 1
    blocks = [list(range(table.keep))]
    for at in range(table.keep, count):
        if len(blocks[-1]) > table.keep and sum(sizes[other] + 2 for other in blocks[-1]) + sizes[at] > columns:
            blocks.append(list(range(table.keep)))
        blocks[-1].append(at)

    def draw(block: list[int]) -> str:
        titles = [wrap(table.headings[at].title, sizes[at]) for at in block]
        depth = max(map(len, titles))
        # Headings go in as rows, since tabulate pads real ones by two characters that 80 columns cannot spare.
        head = [
            ["".join(title[line - depth :][:1]) if depth - line <= len(title) else "" for title in titles]
            for line in range(depth)
        ]
        body = []
        for number, row in enumerate(texts, 1):
            body += _wrapped([row[at] for at in block], [sizes[at] for at in block])
            body += [["─" * sizes[at] for at in block]] if number in table.lines_after else []
        drawn = tabulate(
            [*head, ["─" * sizes[at] for at in block], *body],
            tablefmt="plain",
            disable_numparse=True,
            colalign=["right" if table.headings[at].numeric else "left" for at in block],
        )
        return "\n".join(line.rstrip() for line in drawn.split("\n"))

    return "\n\n".join(map(draw, blocks))


def _wrapped(row: list[str], sizes: list[int]) -> list[list[str]]:
    cells = [[text] if width(text) <= size else wrap(text, size) for text, size in zip(row, sizes, strict=True)]
    return [["".join(cell[line : line + 1]) for cell in cells] for line in range(max(map(len, cells)))]


def prose(lines: Sequence[str], columns: int) -> str:
    return "\n".join(part for line in lines if line for part in wrap(line, columns))


def report_text(report: Report, columns: int) -> str:
    table = table_text(report.table, columns) if report.table.rows else ""
    parts = [
        prose([report.title, report.subtitle], columns),
        prose(report.intro, columns),
        table,
        *(f"{title}\n{table_text(each, columns)}" for title, each in report.more),
        prose(report.leaders, columns),
        prose(report.notes, columns),
    ]
    return "\n\n".join(filter(None, parts))
