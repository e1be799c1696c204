"""What to keep and where to write it. The only importer of numpy."""

from yatzy_cli.adviser.advice import Adviser
from yatzy_cli.core.game.advice import Option

__all__ = ["Adviser", "Option"]
