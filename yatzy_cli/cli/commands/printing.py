"""The command that prints blank sheets, and what every PDF has in common."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, later, listed
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.options import Columns, Dice, Font, Force, Output, Paper, RuleSet, Template, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.games.sheets import blank_sheet

if TYPE_CHECKING:
    from yatzy_cli.render.pdf.pen import Printed
    from yatzy_cli.render.pdf.style import PageStyle


class Printer(NamedTuple):
    """The options that every PDF takes."""

    file: Path | None
    paper: str | None
    template: str | None
    font: Path | None
    force: bool

    def asked(self) -> bool:
        if self.file is None and (self.paper or self.template or self.font):
            raise UsageError(_("--paper, --template and --font shape a PDF. Add --pdf FILE."))
        return self.file is not None

    def print(self, draw: Callable[["PageStyle"], "Printed"]) -> None:
        from yatzy_cli.render.pdf.style import load_style

        assert self.file
        printed = draw(load_style(self.template, self.paper, self.font))
        session.answer_file(self.file, printed.data, self.force)
        if printed.missing:
            terminal.warn(
                _(
                    "The font lacks {characters}, which print as empty boxes. "
                    "Give a TrueType font that has them with --font FILE.",
                    characters=listed(printed.missing),
                )
            )


@command(
    "sheet",
    later("Make blank score sheets to print."),
    "",
    "Anna Søren Åse --copies 10 -o friday.pdf",
    "--rules maxi --players 6 --paper letter",
)
def sheet(
    names: Annotated[list[str] | None, argument("[PLAYER...]", later("Names to print on the sheet."))] = None,
    players: Annotated[
        int | None, option("--players", value="N", text=later("How many players to make room for."), low=1)
    ] = None,
    rules: RuleSet = None,
    dice: Dice = None,
    columns: Columns = None,
    copies: Annotated[int, option("--copies", value="N", text=later("How many copies."), low=1, high=1000)] = 1,
    with_rules: Annotated[bool, option("--with-rules", text=later("Add a page with the rules."))] = False,
    paper: Paper = None,
    template: Template = None,
    font: Font = None,
    output: Output = None,
    force: Force = False,
) -> None:
    from yatzy_cli.render.pdf.sheet import blank_sheets

    blank = session.told(blank_sheet(names or (), players, copies, Setup(rules, dice, columns)))
    printer = Printer(output or Path("yatzy-sheet.pdf"), paper, template, font, force)
    printer.print(lambda style: blank_sheets(style, blank.rules, blank.names, copies, with_rules))
