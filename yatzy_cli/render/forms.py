"""A report as text in a terminal, as CSV and as Markdown. Users' text stays text in each."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from yatzy_cli.base.spreadsheet import csv_text
from yatzy_cli.render.report import Heading, Lines, Report, SideBySide, Table
from yatzy_cli.render.text import width, wrap

_NARROWEST = 14  # A column of text does not wrap to fewer characters than this.


def _tables_and_lines(report: Report) -> Iterator[Table | Lines]:
    for section in report.shown():
        if isinstance(section, SideBySide):
            yield from section.tables
        elif isinstance(section, Table | Lines):
            yield section


def report_text(report: Report, columns: int) -> str:
    parts = [_prose([report.title, report.subtitle], columns)] if report.has_title_in_text else []
    for section in _tables_and_lines(report):
        if isinstance(section, Lines):
            parts.append(_prose(section.texts, columns))
        else:
            parts.append("\n".join(filter(None, [section.title, _table_text(section, columns)])))
    return "\n\n".join(filter(None, parts))


def _prose(lines: Sequence[str], columns: int) -> str:
    return "\n".join(part for line in lines if line for part in wrap(line, columns))


def _table_text(table: Table, columns: int) -> str:
    """Return the table as text.

    To fit, it drops its optional columns, then wraps long text, and then goes into further blocks.
    """
    sizes = [_width_of(heading, texts) for heading, *texts in zip(table.headings, *table.texts(), strict=True)]
    room = columns - 2 * (len(sizes) - 1)
    optional = [at for at, heading in enumerate(table.headings) if heading.is_optional]
    if optional and sum(sizes) > room:
        return _table_text(table.only([at for at in range(len(sizes)) if at != optional[-1]]), columns)
    wordy = [at for at, heading in enumerate(table.headings) if not heading.numeric]
    while sum(sizes) > room and any(sizes[at] > _NARROWEST for at in wordy):
        sizes[max(wordy, key=lambda at: sizes[at])] -= 1
    blocks = [list(range(table.keep))]
    for at in range(table.keep, len(sizes)):
        if len(blocks[-1]) > table.keep and sum(sizes[other] + 2 for other in blocks[-1]) + sizes[at] > columns:
            blocks.append(list(range(table.keep)))
        blocks[-1].append(at)
    return "\n\n".join(_drawn(table.only(block), [sizes[at] for at in block]) for block in blocks)


def _width_of(heading: Heading, texts: Iterable[str]) -> int:
    """Return a number's heading wraps rather than widening its column."""
    title = heading.title.split() if heading.numeric else [heading.title]
    return max(map(width, [*title, *texts]))


def _drawn(table: Table, sizes: list[int]) -> str:
    from tabulate import tabulate

    # Headings go in as rows, since tabulate pads real ones by two characters that 80 columns cannot spare.
    titles = [wrap(heading.title, size) for heading, size in zip(table.headings, sizes, strict=True)]
    depth = max(map(len, titles))
    rule = ["─" * size for size in sizes]
    titles = [[""] * (depth - len(title)) + title for title in titles]  # Each title then ends on the rule.
    rows: list[Sequence[str]] = [*zip(*titles, strict=True), rule]
    for number, texts in enumerate(table.texts(), 1):
        cells = ([text] if width(text) <= size else wrap(text, size) for text, size in zip(texts, sizes, strict=True))
        rows += zip_longest(*cells, fillvalue="")
        if number in table.lines_after:
            rows.append(rule)
    aligned = ["right" if heading.numeric else "left" for heading in table.headings]
    drawn = tabulate(rows, tablefmt="plain", disable_numparse=True, colalign=aligned)
    return "\n".join(line.rstrip() for line in drawn.split("\n"))


def report_csv(report: Report) -> str:
    table = report.data or next(section for section in report.sections if isinstance(section, Table))
    return csv_text([[heading.key or heading.title for heading in table.headings], *table.rows])


def report_markdown(report: Report) -> str:
    parts = [f"# {_markdown(report.title)}", _markdown(report.subtitle)]
    for section in _tables_and_lines(report):
        if isinstance(section, Lines):
            parts += map(_markdown, section.texts)
        else:
            parts += [section.title and f"## {_markdown(section.title)}", _markdown_table(section)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|~$])", r"\\\1", html.escape(text, quote=False))


def _markdown_table(table: Table) -> str:
    rows = [
        [_markdown(heading.title) for heading in table.headings],
        ["---:" if heading.numeric else ":---" for heading in table.headings],
        *(map(_markdown, texts) for texts in table.texts()),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
