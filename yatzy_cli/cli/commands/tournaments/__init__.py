"""The commands under `yatzy tournament`."""

from yatzy_cli.cli.commands.tournaments import entrants, prizes, results, rounds, setup

__all__ = ["entrants", "prizes", "results", "rounds", "setup"]
