"""This module rearranges a paper sheet whose lower section stands beside its upper.

On a *paper sheet*, a column of labels names the fields and sums, and the players stand across.
"""

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import name_key
from yatzy_cli.exchange.cells import is_value
from yatzy_cli.exchange.grid import Row, Sheet, column_letters, widest
from yatzy_cli.exchange.words import SUMS, Labels

# The right half is looked for among so many rows and columns.
_ROWS_LOOKED_AT = 60
_COLUMNS_LOOKED_AT = 200


def in_one_section(sheet: Sheet, labels: Labels, left: int) -> Sheet:
    """Return the sheet with each game's right half moved below its left, or as it is if it has no right half.

    `left` is the column of the left half's labels.
    """
    right = _find_right_labels(sheet, labels, left)
    if right is None:
        return sheet
    rows: list[Row] = []
    right_half: list[Row] = []  # These are the present game's rows that wait to be moved.
    game_end = 0  # This is where in `rows` they go.
    for row in sheet.rows:
        starts_game = labels.field(row.at(left)) == labels.rules.fields[0]
        if starts_game:
            rows[game_end:game_end] = right_half
            right_half = []
        left_cells = row.cells[:right]
        if any(left_cells):
            rows.append(row._replace(cells=left_cells))
        right_label = row.at(right)
        if right_label and (_is_label(labels, right_label) or any(map(is_value, row.cells[right + 1 :]))):
            moved_cells = [""] * left + row.cells[right:]
            right_half.append(Row(row.number, moved_cells, moved=right - left))
        else:
            _check_same_headings(sheet, row, left, right)
        if _is_label(labels, row.at(left)) or _is_label(labels, right_label):
            game_end = len(rows)
    rows[game_end:game_end] = right_half
    return sheet._replace(rows=rows)


def _find_right_labels(sheet: Sheet, labels: Labels, left: int) -> int | None:
    """Return the first column further right that names three or more fields, none of them in `left`, or None."""
    top_rows = sheet.rows[:_ROWS_LOOKED_AT]
    left_fields = _field_ids_in(top_rows, labels, left)
    width = min(widest(top_rows), _COLUMNS_LOOKED_AT)
    for column in range(left + 2, width):
        fields = _field_ids_in(top_rows, labels, column)
        if len(fields) > 2 and left_fields.isdisjoint(fields):
            return column
    return None


def _field_ids_in(rows: list[Row], labels: Labels, column: int) -> set[str]:
    ids = set()
    for row in rows:
        text = row.at(column)
        if len(text) > 2 and (field := labels.field(text)):
            ids.add(field.id)
    return ids


def _is_label(labels: Labels, text: str) -> bool:
    """Tell whether the text names a field or a sum."""
    if not text:
        return False
    return labels.field(text) is not None or labels.row_kind(text) in SUMS


def _check_same_headings(sheet: Sheet, row: Row, left: int, right: int) -> None:
    """Refuse a row whose right half has a heading, such as a name, that its left half lacks in the same place."""
    left_half = row._replace(cells=row.cells[:right])
    for offset, text in enumerate(row.cells[right + 1 :], 1):
        left_text = left_half.at(left + offset)
        if name_key(text) not in ("", name_key(left_text)):
            cause = _(
                "{place}: the section from column {column} on is not headed as the first is. "
                "Give both the same names, in the same order.",
                place=sheet.where(row),
                column=column_letters(right),
            )
            raise YatzyError("unknown_layout", cause)
