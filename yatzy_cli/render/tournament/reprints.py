"""Say which sheets to print again, when the plan of who sits where has changed."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.base.messages import Command, Text, on_its_own_line
from yatzy_cli.core.documents import Document
from yatzy_cli.core.tournament.planned_sheets import ChangedSheets


def reprint_lines(name: str, changes: Sequence[ChangedSheets]) -> list[Text]:
    """Return the command that prints each round's changed sheets, and a line about the tables that are gone."""
    lines: list[Text] = []
    to_print = [change for change in changes if change.tables]
    if to_print:
        lines.append(_("If the sheets are printed, print these again:"))
    for change in to_print:
        tables = None if change.is_every_table else change.tables
        command = Command(
            "tournament sheets", name, round=change.round, table=tables, o=f"new{change.round}.pdf", force=True
        )
        lines.append(on_its_own_line(command))
    gone: set[int] = set()
    for change in changes:
        gone.update(change.gone)
    if gone:
        lines.append(
            plural(
                "Table {tables} is not used any more.",
                "Tables {tables} are not used any more.",
                len(gone),
                tables=listed(sorted(gone)),
            )
        )
    return lines


def reprint_json(changes: Sequence[ChangedSheets]) -> list[Document]:
    return [{"round": change.round, "table": table} for change in changes for table in change.tables]
