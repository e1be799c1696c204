"""These commands explain a rule set, and print blank sheets for it."""

from pathlib import Path
from typing import Annotated

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.delivery import PrintOptions, show_report
from yatzy_cli.cli.game_options import RulesOptions
from yatzy_cli.cli.options import Force, Game, Output, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games.blank_sheets import blank_sheet, rule_set, rules_of_game
from yatzy_cli.render.rules import rules_report, rules_toml


@command("rules", "Explain a rule set, or start a house's own.", "", "maxi", "standard --toml -o house.toml")
def rules(
    name: Annotated[
        str | None, argument("[NAME|FILE]", "standard, classic, six-dice, maxi, american, forced, or a rules file.")
    ] = None,
    *,
    rules_choice: RulesOptions,
    game: Game = None,
    toml: Annotated[bool, option("--toml", text="Print the rules as a commented file to edit.")] = False,
    output: Output = None,
    force: Force = False,
) -> None:
    if sum(choice is not None for choice in (name, rules_choice.name, game)) > 1:
        raise UsageError(_("Name one rule set or one game."))
    if game is None:
        named_choice = rules_choice._replace(name=name or rules_choice.name)
        chosen_rules = session.with_notices_shown(rule_set(named_choice))
    else:
        chosen_rules = session.run(rules_of_game, game, rules_choice)
    if output:
        session.answer_file(output, "toml", rules_toml(chosen_rules).encode(), force)
    elif toml:
        session.refuse_json("--toml")
        terminal.say_bytes(rules_toml(chosen_rules).encode())
    else:
        show_report(rules_report(chosen_rules))


@command(
    "sheet",
    "Make blank score sheets to print.",
    "",
    "Anna Søren Åse --copies 10 -o friday.pdf",
    "--rules maxi --players 6 --paper letter",
)
def sheet(
    names: Annotated[list[str] | None, argument("[PLAYER...]", "Names to print on the sheet.")] = None,
    players: Annotated[
        int | None, option("--players", value="N", text="How many players to make room for.", low=1)
    ] = None,
    *,
    rules_choice: RulesOptions,
    copies: Annotated[int, option("--copies", value="N", text="How many copies.", low=1, high=1000)] = 1,
    with_rules: Annotated[bool, option("--with-rules", text="Add a page with the rules.")] = False,
    output: Output = None,
    printer: PrintOptions,
) -> None:
    from yatzy_cli.render.pdf.sheet import blank_sheets

    blank = session.with_notices_shown(blank_sheet(names or (), players, copies, rules_choice))
    printer.print(
        lambda style: blank_sheets(style, blank.rules, blank.names, copies, with_rules),
        output or Path("yatzy-sheet.pdf"),
    )
