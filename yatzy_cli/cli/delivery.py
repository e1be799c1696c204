"""This module gives a report in the form that was asked for: on the screen, in a file, or as a PDF.

A `Group` gathers several options into one value, which a command takes as one parameter.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.endings import form_named_by
from yatzy_cli.cli.groups import Group
from yatzy_cli.cli.options import Force, Open, Output, option
from yatzy_cli.core.documents import Document
from yatzy_cli.render.forms import report_csv, report_markdown, report_text
from yatzy_cli.render.report import Report

if TYPE_CHECKING:
    from yatzy_cli.render.pdf.pen import Printed
    from yatzy_cli.render.pdf.style import PageStyle

_REPORT_FORMS = ("text", "csv", "markdown", "html", "pdf")
_TEXT_FILE_WIDTH = 80

Pdf = Annotated[Path | None, option("--pdf", value="FILE", text="Write it as a PDF to print.")]
OutputAsPdf = Annotated[Path | None, option("--output", "-o", value="FILE", text="The same as --pdf.")]
Paper = Annotated[
    Literal["a4", "letter"] | None, option("--paper", value="a4|letter", text="The paper size, if not the template's.")
]
Template = Annotated[
    str | None, option("--template", value="NAME|FILE", text="The look of the PDF: default, large-print, or a file.")
]
Font = Annotated[
    Path | None, option("--font", value="FILE", text="A TrueType font for characters that the PDF's font lacks.")
]


Format = Annotated[
    Literal["text", "csv", "markdown", "html"] | None,
    option("--format", value="FORMAT", text="text, csv, markdown or html."),
]


class Printer(NamedTuple):
    """The options that every PDF takes."""

    paper: str | None
    template: str | None
    font: Path | None
    force: bool
    show: bool  # This is --open.
    file: Path | None = None  # This is the PDF to write, if --pdf named one.

    def wants_pdf(self, output: Path | None = None) -> bool:
        """Return whether a PDF was asked for, and refuse the options that make no sense without one.

        `output` is a file of another form, which --open can show as well.
        """
        if self.file is None and (self.paper or self.template or self.font):
            raise UsageError(_("--paper, --template and --font shape a PDF. Add --pdf FILE."))
        if self.show and not (self.file or output):
            raise UsageError(_("--open shows a file. Add --pdf FILE."))
        return self.file is not None

    def check_beforehand(self) -> None:
        """Refuse a style or a file that `print` would refuse, and write nothing."""
        from yatzy_cli.render.pdf.style import load_style

        assert self.file
        load_style(self.template, self.paper, self.font)
        session.check_output_file(self.file, "pdf", self.force)

    def print(
        self, draw: Callable[["PageStyle"], "Printed"], file: Path | None = None, about: Document | None = None
    ) -> None:
        """Draw a PDF in the chosen style, write it, say so, and warn of any text that prints wrongly.

        It goes to `file`, or else to the one that --pdf named. `about` is what --json says besides the file's name.
        """
        from yatzy_cli.render.pdf.style import load_style

        file = file or self.file
        assert file
        printed = draw(load_style(self.template, self.paper, self.font))
        session.answer_file(file, "pdf", printed.data, self.force, self.show, about)
        _warn_of_misprints(printed)


def _warn_of_misprints(printed: "Printed") -> None:
    if printed.unshaped:
        terminal.warn(
            _(
                "A PDF cannot join letters or set them from right to left, so this prints wrongly: {texts}. "
                "Write it in Latin letters.",
                texts=listed(printed.unshaped, most=5),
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
    """The form that a report is given in, and where it goes."""

    form: str  # It is text, csv, markdown, html or pdf.
    output: Path | None  # It is None for the screen, and for a PDF, whose file the printer has.
    printer: Printer

    @classmethod
    def from_options(cls, form: str | None, output: Path | None, printer: Printer) -> "Delivery":
        """Settle the form from --format, --output and --pdf, and refuse options that do not go together."""
        if form:
            session.refuse_json(f"--format {form}")
        output_names_pdf = output is not None and output.suffix.lower() == ".pdf"
        if output_names_pdf and not printer.file and not form:
            printer = printer._replace(file=output)
            output = None
        if printer.file and (output or form):
            raise UsageError(_("--pdf does not go with --output or --format. Make one file at a time."))
        if printer.wants_pdf(output):
            return cls("pdf", output, printer)
        if not form:
            form = form_named_by(output, _REPORT_FORMS) if output else "text"
        return cls(form, output, printer)

    def give(self, report: Report, *shorter: Report) -> None:
        """Print or write the report. A PDF takes one of its `shorter` versions if that saves a second page."""
        if self.form == "pdf":
            from yatzy_cli.render.pdf.report import report_pdf

            self.printer.print(lambda style: report_pdf(style, report, *shorter))
        elif self.output:
            # Excel needs the byte order mark to read a file as UTF-8.
            encoding = "utf-8-sig" if self.form == "csv" else "utf-8"
            data = self._render(report).encode(encoding)
            session.answer_file(self.output, self.form, data, self.printer.force, self.printer.show)
        elif self.form == "text":
            show_report(report)
        else:
            terminal.say_bytes(self._render(report).encode())

    def _render(self, report: Report) -> str:
        if self.form == "html":
            from yatzy_cli.render.html.pages import report_html

            return report_html(report)
        if self.form == "text":
            return report_text(report, _TEXT_FILE_WIDTH) + "\n"
        if self.form == "csv":
            return report_csv(report)
        return report_markdown(report)


def show_report(report: Report) -> None:
    """Show the report on the screen, or as JSON."""
    if session.as_json:
        session.answer(report.document)
    else:
        session.answer(report.document, report_text(report, terminal.columns()))


def _print_options(
    paper: Paper = None, template: Template = None, font: Font = None, force: Force = False, show: Open = False
) -> Printer:
    return Printer(paper, template, font, force, show)


PrintOptions = Annotated[Printer, Group(_print_options)]


def _pdf_beside_output(*, pdf: Pdf = None, printer: PrintOptions) -> Printer:
    return printer._replace(file=pdf)


PdfBesideOutput = Annotated[Printer, Group(_pdf_beside_output)]  # This is for a command whose --output has more forms.


def _pdf_options(*, pdf: Pdf = None, output: OutputAsPdf = None, printer: PrintOptions) -> Printer:
    if pdf and output:
        raise UsageError(_("Give either --pdf or --output."))
    return printer._replace(file=pdf or output)


PdfOptions = Annotated[Printer, Group(_pdf_options)]


def _report_options(*, format_: Format = None, output: Output = None, printer: PdfBesideOutput) -> Delivery:
    return Delivery.from_options(format_, output, printer)


ReportOptions = Annotated[Delivery, Group(_report_options)]
