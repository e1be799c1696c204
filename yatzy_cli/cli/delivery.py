"""Giving a report in the form that was asked for: on the screen, in a file, or as a PDF."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.cli import session, terminal
from yatzy_cli.core.documents import Document
from yatzy_cli.render.report import Report, report_text

if TYPE_CHECKING:
    from yatzy_cli.render.pdf.pen import Printed
    from yatzy_cli.render.pdf.style import PageStyle

_BY_SUFFIX = {".csv": "csv", ".md": "markdown", ".html": "html", ".htm": "html"}


class Printer(NamedTuple):
    """The options that every PDF takes."""

    file: Path | None
    paper: str | None
    template: str | None
    font: Path | None
    force: bool
    show: bool

    def asked(self, output: Path | None = None) -> bool:
        if self.file is None and (self.paper or self.template or self.font):
            raise UsageError(_("--paper, --template and --font shape a PDF. Add --pdf FILE."))
        if self.show and not (self.file or output):
            raise UsageError(_("--open shows a file. Add --pdf FILE."))
        return self.file is not None

    def print(self, draw: Callable[["PageStyle"], "Printed"]) -> None:
        from yatzy_cli.render.pdf.style import load_style

        assert self.file
        printed = draw(load_style(self.template, self.paper, self.font))
        session.answer_file(self.file, printed.data, self.force, self.show)
        if printed.unshaped:
            terminal.warn(
                _(
                    "A PDF cannot join letters or set them from right to left, so this prints wrongly: {texts}. "
                    "Write it in Latin letters.",
                    texts=listed(printed.unshaped, 5),
                )
            )
        if printed.missing:
            terminal.warn(
                _(
                    "The font lacks {characters}, which print as empty boxes. "
                    "Give a TrueType font that has them with --font FILE.",
                    characters=listed(printed.missing),
                )
            )


class Delivery(NamedTuple):
    form: str  # text, csv, markdown, html or pdf
    output: Path | None
    printer: Printer

    @classmethod
    def chosen(cls, form: str | None, output: Path | None, printer: Printer) -> "Delivery":
        if form:
            session.refuse_json(f"--format {form}")
        if output and not (printer.file or form) and output.suffix.lower() == ".pdf":
            printer, output = printer._replace(file=output), None
        if printer.file and (output or form):
            raise UsageError(_("--pdf does not go with --output or --format. Make one file at a time."))
        by_suffix = _BY_SUFFIX.get(output.suffix.lower(), "text") if output else "text"
        return cls("pdf" if printer.asked(output) else form or by_suffix, output, printer)

    def give(self, report: Report, document: Document, draw: Callable[["PageStyle"], "Printed"] | None = None) -> None:
        """`draw` is for a PDF with more in it than the report."""
        if self.form == "pdf":
            from yatzy_cli.render.pdf.standings import standings_pdf

            self.printer.print(draw or (lambda style: standings_pdf(style, report)))
        elif self.form == "text" and not self.output:
            session.answer_lazily(lambda: document, lambda width: report_text(report, width))
        else:
            from yatzy_cli.render.documents import report_csv, report_markdown
            from yatzy_cli.render.html.pages import report_html

            forms = {"csv": report_csv, "markdown": report_markdown, "html": report_html}
            self.write(
                forms[self.form](report.with_one_table()) if self.form in forms else report_text(report, 80) + "\n"
            )

    def write(self, text: str) -> None:
        if self.output:
            # Excel needs the byte order mark to read a file as UTF-8.
            data = text.encode("utf-8-sig" if self.form == "csv" else "utf-8")
            session.answer_file(self.output, data, self.printer.force, self.printer.show)
        else:
            terminal.say_bytes(text.encode())
