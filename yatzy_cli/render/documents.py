"""A report as CSV or Markdown. Users' text stays text in each."""

import html
import re

from yatzy_cli.base.spreadsheet import csv_text
from yatzy_cli.render.report import Report, ReportTable


def report_csv(report: Report) -> str:
    return csv_text([[heading.key for heading in report.table.headings], *report.table.rows])


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|~$])", r"\\\1", html.escape(text, quote=False))


def _markdown_table(table: ReportTable) -> str:
    rows = [
        [_markdown(heading.title) for heading in table.headings],
        ["---:" if heading.numeric else ":---" for heading in table.headings],
        *(map(_markdown, texts) for texts in table.texts()),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def report_markdown(report: Report) -> str:
    parts = [
        f"# {_markdown(report.title)}",
        *map(_markdown, [report.subtitle, *report.intro]),
        _markdown_table(report.table),
        *map(_markdown, [*report.leaders, *report.notes]),
    ]
    return "\n\n".join(parts) + "\n"
