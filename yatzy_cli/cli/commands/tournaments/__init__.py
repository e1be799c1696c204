"""These modules hold the commands under `yatzy tournament`. Importing them registers the commands."""

from yatzy_cli.cli.commands.tournaments import entrants, results, rounds, sanctions, setup

__all__ = ["entrants", "results", "rounds", "sanctions", "setup"]
