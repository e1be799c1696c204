"""Write a report as text in a terminal, as CSV and as Markdown. Users' text stays text in each."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from yatzy_cli.base.spreadsheet import csv_text
from yatzy_cli.render.report import Heading, Lines, Report, SideBySide, Table
from yatzy_cli.render.text import join_paragraphs, width, without_empty, wrap

_NARROWEST = 14  # A column of text does not wrap to fewer characters than this.
_GAP = 2  # So many spaces stand between two columns.


def _tables_and_lines(report: Report) -> Iterator[Table | Lines]:
    """Yield the sections that text can show, which leaves out charts and brackets."""
    for section in report.shown():
        if isinstance(section, SideBySide):
            yield from section.tables
        elif isinstance(section, Table | Lines):
            yield section


def report_text(report: Report, columns: int) -> str:
    """Return the report for a terminal that is `columns` characters wide."""
    paragraphs = []
    if report.has_title_in_text:
        paragraphs.append(_wrap_lines([report.title, report.subtitle], columns))
    for section in _tables_and_lines(report):
        if isinstance(section, Lines):
            paragraphs.append(_wrap_lines(section.texts, columns))
        else:
            paragraphs.append(without_empty([section.title, _table_text(section, columns)]))
    return join_paragraphs(paragraphs)


def _wrap_lines(lines: Sequence[str], terminal_width: int) -> list[str]:
    wrapped = []
    for line in without_empty(lines):
        wrapped += wrap(line, terminal_width)
    return wrapped


def _table_text(table: Table, terminal_width: int) -> str:
    """Return the table as text.

    To fit, it drops its optional columns, then wraps long text, and then goes into further blocks.
    """
    sizes = [_column_width(heading, texts) for heading, *texts in zip(table.headings, *table.texts(), strict=True)]
    room = terminal_width - _GAP * (len(sizes) - 1)

    optional = [column for column, heading in enumerate(table.headings) if heading.is_optional]
    if optional and sum(sizes) > room:
        all_but_the_last_optional = [column for column in range(len(sizes)) if column != optional[-1]]
        return _table_text(table.only(all_but_the_last_optional), terminal_width)

    wordy = [column for column, heading in enumerate(table.headings) if not heading.numeric]
    while sum(sizes) > room and any(sizes[column] > _NARROWEST for column in wordy):
        widest = max(wordy, key=lambda column: sizes[column])
        sizes[widest] -= 1

    texts = []
    for block in _split_into_blocks(sizes, table.keep, terminal_width):
        block_sizes = [sizes[column] for column in block]
        texts.append(_block_text(table.only(block), block_sizes))
    return "\n\n".join(texts)


def _column_width(heading: Heading, texts: Iterable[str]) -> int:
    """Return the width that a column would like. A heading over numbers wraps rather than widening its column."""
    title_parts = heading.title.split() if heading.numeric else [heading.title]
    return max(map(width, [*title_parts, *texts]))


def _split_into_blocks(sizes: Sequence[int], repeated: int, terminal_width: int) -> list[list[int]]:
    """Return the positions of the columns in each block. Every block begins with the first `repeated` columns."""
    block = list(range(repeated))
    blocks = [block]
    for column in range(repeated, len(sizes)):
        has_a_column_of_its_own = len(block) > repeated
        used = sum(sizes[earlier] + _GAP for earlier in block)
        if has_a_column_of_its_own and used + sizes[column] > terminal_width:
            block = list(range(repeated))
            blocks.append(block)
        block.append(column)
    return blocks


def _block_text(table: Table, sizes: list[int]) -> str:
    """Return all the table's columns side by side, each wrapped to its size."""
    from tabulate import tabulate

    rule = ["─" * size for size in sizes]
    # Headings go in as rows, since tabulate pads real ones by two characters that 80 columns cannot spare.
    rows = [*_heading_rows(table.headings, sizes), rule]
    for number, texts in enumerate(table.texts(), 1):
        cells = [_cell_lines(text, size) for text, size in zip(texts, sizes, strict=True)]
        rows += zip_longest(*cells, fillvalue="")
        if number in table.lines_after:
            rows.append(rule)
    alignments = ["right" if heading.numeric else "left" for heading in table.headings]
    drawn = tabulate(rows, tablefmt="plain", disable_numparse=True, colalign=alignments)
    return "\n".join(line.rstrip() for line in drawn.split("\n"))


def _heading_rows(headings: Sequence[Heading], sizes: Sequence[int]) -> list[Sequence[str]]:
    """Return the wrapped titles as rows of cells. Every title ends in the last row, just above the rule."""
    titles = [wrap(heading.title, size) for heading, size in zip(headings, sizes, strict=True)]
    depth = max(len(lines) for lines in titles)
    padded = [[""] * (depth - len(lines)) + lines for lines in titles]
    return list(zip(*padded, strict=True))


def _cell_lines(text: str, size: int) -> list[str]:
    return [text] if width(text) <= size else wrap(text, size)


def report_csv(report: Report) -> str:
    """Return the report's table for programs, or else its first table."""
    table = report.data or next(section for section in report.sections if isinstance(section, Table))
    keys = [heading.key or heading.title for heading in table.headings]
    return csv_text([keys, *table.rows])


def report_markdown(report: Report) -> str:
    parts = [f"# {_escape_markdown(report.title)}", _escape_markdown(report.subtitle)]
    for section in _tables_and_lines(report):
        if isinstance(section, Lines):
            parts += [_escape_markdown(text) for text in section.texts]
        else:
            if section.title:
                parts.append(f"## {_escape_markdown(section.title)}")
            parts.append(_markdown_table(section))
    return "\n\n".join(without_empty(parts)) + "\n"


def _escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|~$])", r"\\\1", html.escape(text, quote=False))


def _markdown_table(table: Table) -> str:
    titles = [_escape_markdown(heading.title) for heading in table.headings]
    alignments = ["---:" if heading.numeric else ":---" for heading in table.headings]
    rows = [titles, alignments]
    for texts in table.texts():
        rows.append([_escape_markdown(text) for text in texts])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
