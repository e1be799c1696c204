"""This module migrates format 2 to format 3, which gave each game a table for what it has in one store alone."""

from yatzy_cli.store.formats.database import Tables
from yatzy_cli.store.migrations.surroundings import Step, Surroundings


def _migrate_game(tables: Tables, _around: Surroundings) -> Tables:
    return {"local": [{"versions_before": 0, "rematch": 0}], **tables}


STEPS: dict[str, Step] = {"games": _migrate_game}
