"""Fold a table to fit a narrow screen: each row keeps its first cells, and the rest go on a line under them."""

from yatzy_cli.render.report import Table

_MOST_ON_A_PHONE = 5
_MOST_ON_A_TABLET = 12


def table_class(table: Table) -> str:
    """Return the table's CSS classes, which say on which screens it is folded. A narrow one has none."""
    if len(table.headings) > _MOST_ON_A_TABLET:
        return "folded"
    if len(table.headings) > _MOST_ON_A_PHONE:
        return "folded fits-a-tablet"
    return ""


def column_classes(table: Table) -> list[str]:
    """Return each column's classes. The first columns say who a row is about, and the next has its result."""
    kinds = ["number" if heading.numeric else "words" for heading in table.headings]
    if not table_class(table):
        return kinds
    return [f"{kind} minor" if position > table.keep else kind for position, kind in enumerate(kinds)]
