"""A paper sheet whose lower section stands beside its upper."""

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import name_key
from yatzy_cli.exchange.cells import is_value
from yatzy_cli.exchange.grid import Row, Sheet, letters
from yatzy_cli.exchange.words import SUMS, Labels


def in_one_section(sheet: Sheet, labels: Labels, left: int) -> Sheet:
    """Return the sheet with each game's right half moved below its left.

    `left` is the column of the left half's labels.
    """

    def fields_in(column: int) -> set[str]:
        texts = (row.at(column) for row in sheet.rows[:60])
        return {field.id for text in texts if len(text) > 2 and (field := labels.field(text))}

    def is_label(text: str) -> bool:
        return bool(text and (labels.field(text) or labels.other(text) in SUMS))

    own = fields_in(left)
    width = max(len(row.cells) for row in sheet.rows[:60])
    halves = (
        at for at in range(left + 2, min(width, 200)) if len(found := fields_in(at)) > 2 and own.isdisjoint(found)
    )
    if (right := next(halves, None)) is None:
        return sheet
    rows = list[Row]()
    below = list[Row]()
    end = 0
    for row in sheet.rows:
        first = row._replace(cells=row.cells[:right])
        second = Row(row.number, row.cells[right - left :], right - left)
        if labels.field(row.at(left)) == labels.rules.fields[0]:
            rows[end:end] = below
            below = []
        rows += [first] * any(first.cells)
        if row.at(right) and (is_label(row.at(right)) or any(map(is_value, row.cells[right + 1 :]))):
            below.append(second._replace(cells=[""] * left + row.cells[right:]))
        elif any(
            name_key(text) not in ("", name_key(first.at(at))) for at, text in enumerate(second.cells) if at > left
        ):
            cause = _(
                "{place}: the section from column {column} on is not headed as the first is. "
                "Give both the same names, in the same order.",
                place=sheet.where(row),
                column=letters(right),
            )
            raise YatzyError("unknown_layout", cause)
        end = len(rows) if is_label(row.at(left)) or is_label(row.at(right)) else end
    rows[end:end] = below
    return sheet._replace(rows=rows)
