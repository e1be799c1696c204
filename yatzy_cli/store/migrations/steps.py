"""This module chains the steps that lead from any format to a later one."""

from yatzy_cli.store.formats.database import FORMAT, Contents, Tables
from yatzy_cli.store.migrations import format_1, format_2, format_3
from yatzy_cli.store.migrations.surroundings import Surroundings

# The steps that lead on from each format. A kind of file that has none is the same in the next.
_STEPS = {1: format_1.STEPS, 2: format_2.STEPS, 3: format_3.STEPS}


def migrated(kind: str, contents: Contents, around: Surroundings, target: int = FORMAT) -> Tables:
    """Return the tables in the target format. `kind` is as `layout.kind_of` gives it."""
    tables = contents.tables
    for version in range(contents.version, target):
        if step := _STEPS[version].get(kind):
            tables = step(tables, around)
    return tables


def kind_held(tables: Tables) -> str | None:
    """Return the kind of a loose file in any format, or None if it has nothing for another store."""
    if "game" in tables:
        return "games"
    if "tournament" in tables:
        return "tournaments"
    if "import" in tables:
        return None
    return "club" if "changes" in tables or "players" in tables else None
