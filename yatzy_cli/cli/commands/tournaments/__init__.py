"""The commands under `yatzy tournament`."""

from yatzy_cli.cli.commands.tournaments import entrants, results, rounds, sanctions, setup

__all__ = ["entrants", "results", "rounds", "sanctions", "setup"]
