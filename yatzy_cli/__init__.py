"""A scoresheet and tournament manager for three-column Yatzy."""

from yatzy_cli.core.rules import Rules
from yatzy_cli.core.scorecard import Scorecard
from yatzy_cli.errors import YatzyError
from yatzy_cli.rulesets import load_rules

__all__ = ["Rules", "Scorecard", "YatzyError", "load_rules"]
__version__ = "1.0.0"
