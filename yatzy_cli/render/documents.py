"""A report as CSV, Markdown or a web page. Users' text stays text in each."""

import html
import re
from collections.abc import Iterable
from string import Template

from yatzy_cli.base.i18n import language
from yatzy_cli.base.resources import shipped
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


def report_html(report: Report) -> str:
    def row(tag: str, cells: Iterable[str], has_line: bool = False) -> str:
        kinds = ("number" if heading.numeric else "words" for heading in report.table.headings)
        return (
            ('<tr class="line">' if has_line else "<tr>")
            + "".join(
                f'<{tag} class="{kind}">{html.escape(text)}</{tag}>' for kind, text in zip(kinds, cells, strict=True)
            )
            + "</tr>"
        )

    def paragraphs(lines: Iterable[str]) -> str:
        return "\n".join(f"<p>{html.escape(line)}</p>" for line in lines)

    return Template(shipped("templates", "report.html").read_text(encoding="utf-8")).substitute(
        language=language(),
        title=html.escape(report.title),
        subtitle=html.escape(report.subtitle),
        head=row("th", (heading.title for heading in report.table.headings)),
        body="\n".join(
            row("td", texts, number in report.table.lines_after) for number, texts in enumerate(report.table.texts(), 1)
        ),
        leaders=paragraphs(report.leaders),
        notes=paragraphs(report.notes),
    )
