"""A report as CSV or Markdown. Users' text stays text in each."""

import html
import re
from collections.abc import Iterable

from yatzy_cli.base.spreadsheet import csv_text
from yatzy_cli.render.report import Report


def report_csv(report: Report) -> str:
    return csv_text([[heading.key for heading in report.table.headings], *report.table.rows])


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]|~$])", r"\\\1", html.escape(text, quote=False))


def report_markdown(report: Report) -> str:
    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    headings = report.table.headings
    table = [
        row(_markdown(heading.title) for heading in headings),
        row("---:" if heading.numeric else ":---" for heading in headings),
        *(row(map(_markdown, texts)) for texts in report.table.texts()),
    ]
    after = map(_markdown, [*report.leaders, *report.notes])
    return "\n\n".join([f"# {_markdown(report.title)}", _markdown(report.subtitle), "\n".join(table), *after]) + "\n"
