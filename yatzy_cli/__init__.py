"""This package is a scoresheet and tournament manager for three-column Yatzy."""

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.core.game.scorecard import Choice, Scorecard
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange.rule_files import load_rules

__all__ = ["Choice", "Rules", "Scorecard", "YatzyError", "load_rules"]
__version__ = "2.0.0"
