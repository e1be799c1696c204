"""This package advises on which dice to keep and where to write them. Only it imports numpy."""

from yatzy_cli.adviser.advice import Adviser
from yatzy_cli.core.game.advice import Option

__all__ = ["Adviser", "Option"]
