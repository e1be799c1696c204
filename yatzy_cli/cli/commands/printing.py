"""The command that prints blank sheets."""

from pathlib import Path
from typing import Annotated

from yatzy_cli.base.i18n import translatable
from yatzy_cli.cli import session
from yatzy_cli.cli.delivery import Printer
from yatzy_cli.cli.options import Columns, Dice, Font, Force, Open, Output, Paper, RuleSet, Template, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.games.sheets import blank_sheet


@command(
    "sheet",
    translatable("Make blank score sheets to print."),
    "",
    "Anna Søren Åse --copies 10 -o friday.pdf",
    "--rules maxi --players 6 --paper letter",
)
def sheet(
    names: Annotated[list[str] | None, argument("[PLAYER...]", translatable("Names to print on the sheet."))] = None,
    players: Annotated[
        int | None, option("--players", value="N", text=translatable("How many players to make room for."), low=1)
    ] = None,
    rules: RuleSet = None,
    dice: Dice = None,
    columns: Columns = None,
    copies: Annotated[int, option("--copies", value="N", text=translatable("How many copies."), low=1, high=1000)] = 1,
    with_rules: Annotated[bool, option("--with-rules", text=translatable("Add a page with the rules."))] = False,
    paper: Paper = None,
    template: Template = None,
    font: Font = None,
    output: Output = None,
    force: Force = False,
    show: Open = False,
) -> None:
    from yatzy_cli.render.pdf.sheet import blank_sheets

    blank = session.told(blank_sheet(names or (), players, copies, Setup(rules, dice, columns)))
    printer = Printer(output or Path("yatzy-sheet.pdf"), paper, template, font, force, show)
    printer.print(lambda style: blank_sheets(style, blank.rules, blank.names, copies, with_rules))
