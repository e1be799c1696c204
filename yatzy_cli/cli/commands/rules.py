"""The command that explains a rule set."""

from typing import Annotated

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, translatable
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.options import Columns, Dice, Force, Game, Output, RuleSet, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.games.sheets import rule_set, rules_of_game
from yatzy_cli.render.report import report_text
from yatzy_cli.render.rules import rules_json, rules_report, rules_toml


@command(
    "rules", translatable("Explain a rule set, or start a house's own."), "", "maxi", "standard --toml -o house.toml"
)
def rules(
    name: Annotated[
        str | None, argument("[NAME|FILE]", translatable("standard, classic, six-dice, maxi, or a rules file."))
    ] = None,
    rules: RuleSet = None,
    dice: Dice = None,
    columns: Columns = None,
    game: Game = None,
    toml: Annotated[bool, option("--toml", text=translatable("Print the rules as a commented file to edit."))] = False,
    output: Output = None,
    force: Force = False,
) -> None:
    if sum(choice is not None for choice in (name, rules, game)) > 1:
        raise UsageError(_("Name one rule set or one game."))
    if game is None:
        chosen = session.told(rule_set(Setup(name or rules, dice, columns)))
    else:
        chosen = session.run(rules_of_game, game, dice, columns)
    if output:
        session.answer_file(output, rules_toml(chosen).encode(), force)
    elif toml:
        session.refuse_json("--toml")
        terminal.say_bytes(rules_toml(chosen).encode())
    else:
        session.answer_lazily(lambda: rules_json(chosen), lambda width: report_text(rules_report(chosen), width))
