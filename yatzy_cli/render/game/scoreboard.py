"""Lay the score sheet out once, for the terminal, the prompt, the pages and the PDF to draw.

The "groundplay" is the upper section. A score there is written as a "mark": ✓ for the usual number of dice (its "par"),
and else the points over or under. The "balance" is the marks' sum.
A player is "recorded" if only their totals were entered, from paper.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from yatzy_cli.base.i18n import _, day, listed
from yatzy_cli.core.game.scorecard import Column
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.notation.values import box_text, mark
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.render.text import join_with_dots

Kind = Literal["box", "balance", "groundplay", "bonus", "lower", "repeat", "columns", "total", "best", "contests"]


class Row(NamedTuple):
    kind: Kind
    label: str
    field: Field | None = None  # Only a row of boxes has one.
    how: str = ""  # This says how to work a sum out. Only the sums of a printed sheet have it.


class Cells(NamedTuple):
    """A player's part of a row: a text for each column, or one across them. An empty text is not yet known."""

    texts: Sequence[str]
    winning: Sequence[bool] = ()


def sheet_rows(rules: Rules) -> list[Row]:
    """Return the rows of a sheet on a screen."""
    rows = [Row("box", field.name, field) for field in rules.groundplay]
    if rules.groundplay:
        label = _("Balance") if rules.variant.marks else _("Sum")
        rows.append(Row("balance", label))
    if rules.bonus.points:
        rows.append(Row("bonus", _("Bonus")))
    rows += [Row("box", field.name, field) for field in rules.lower]
    if rules.variant.repeat_bonus:
        rows.append(Row("repeat", _("Repeat bonus")))
    if rules.columns == 1:
        return [*rows, Row("total", _("Total"))]
    return [*rows, Row("columns", _("Column total")), Row("total", _("Total")), Row("best", _("Best column"))]


def paper_rows(rules: Rules) -> list[Row]:
    """Return a printed sheet's rows.

    They have every step from the marks back to points, so that it adds up by its own labels.
    The sums that make up a column's total are lettered from A.
    """
    rows = [Row("box", field.name, field) for field in rules.groundplay]
    letters: list[str] = []

    def add_lettered_row(kind: Kind, label: str, how: str) -> None:
        letter = "ABCD"[len(letters)]
        letters.append(letter)
        rows.append(Row(kind, f"{letter}  {label}", how=how))

    if rules.groundplay and rules.variant.marks:
        rows.append(Row("balance", _("Balance"), how=_("add the marks; ✓ is 0")))
        par = sum(rules.par(field) for field in rules.groundplay)
        add_lettered_row("groundplay", _("{par} + balance", par=par), _("what the marks are worth"))
    elif rules.groundplay:
        add_lettered_row("groundplay", _("Sum"), _("add the boxes above"))
    if rules.bonus.points:
        how = _("{points} if A is {threshold} or more", points=rules.bonus.points, threshold=rules.bonus.threshold)
        add_lettered_row("bonus", _("Bonus"), how)
    rows += [Row("box", field.name, field) for field in rules.lower]
    if rules.groundplay and rules.lower:
        how = _("all boxes from {first} to {last}", first=rules.lower[0].name, last=rules.lower[-1].name)
        add_lettered_row("lower", _("Lower boxes"), how)
    if repeat_bonus := rules.variant.repeat_bonus:
        add_lettered_row("repeat", _("Repeat bonus"), _("{points} for each extra Yatzy", points=repeat_bonus))

    how_to_add_up = " + ".join(letters) or _("add the boxes")
    if rules.columns == 1:
        return [*rows, Row("total", _("Total"), how=how_to_add_up)]
    return [
        *rows,
        Row("columns", _("Column total"), how=how_to_add_up),
        Row("total", _("Total"), how=_("add your {count} column totals", count=rules.columns)),
        Row("best", _("Best column"), how=_("your highest column total")),
    ]


def section(row: Row) -> str:
    """Return "boxes", "bonus" or "sums". A heavier line goes between rows of different sections."""
    if row.kind == "box":
        return "boxes"
    if row.kind in ("balance", "bonus", "repeat"):
        return "bonus"
    return "sums"


def cells(state: GameState, player: Contestant, row: Row, *, for_pencil: bool = False) -> Cells:
    """Return what a player has in a row.

    `for_pencil` leaves out the sums that can still change, so that they can be written in later.
    """
    rules = state.rules
    places, column_places = state.places
    won_total = places.get(player.seat) == 1
    won_column = column_places.get(player.seat) == 1
    hides_open_sums = for_pencil and player.playing
    if row.kind == "total":
        text = "" if hides_open_sums else str(player.total)
        return Cells([text], [won_total])
    if row.kind == "best":
        text = "" if hides_open_sums or player.best_column is None else str(player.best_column)
        return Cells([text], [won_column])
    if row.kind == "columns" and player.column_totals:
        texts = []
        for total, boxes in zip(player.column_totals, player.card.boxes, strict=True):
            is_hidden = hides_open_sums and None in boxes
            texts.append("" if is_hidden else str(total))
        winning = [won_column and total == player.best_column for total in player.column_totals]
        return Cells(texts, winning)
    if player.recorded:
        return Cells([""] * rules.columns)
    if row.kind == "repeat":
        is_worth_writing = player.card.repeat_bonus != 0 or _is_printed(row)
        text = str(player.card.repeat_bonus) if is_worth_writing and not hides_open_sums else ""
        return Cells([text])
    return Cells([_column_cell(rules, column, row, hides_open_sums) for column in player.card.columns])


def _is_printed(row: Row) -> bool:
    """Tell whether a sum is on a printed sheet. There it is a number to add, so a zero is written as 0."""
    return bool(row.how)


def _column_cell(rules: Rules, column: Column, row: Row, hides_open_sums: bool) -> str:
    """Return the text of a box, a bonus or a section's sum in one column, or "" if it is not yet known."""
    if row.field:
        points = column.boxes[rules.index[row.field.id]]
        return "" if points is None else box_text(rules, row.field, points)
    if row.kind == "bonus":
        if column.bonus_status == "won":
            return str(column.bonus)
        if column.bonus_status == "lost":
            return "0" if _is_printed(row) else "×"
        return ""
    first_lower = len(rules.groundplay)
    boxes = column.boxes[first_lower:] if row.kind == "lower" else column.boxes[:first_lower]
    filled = [points for points in boxes if points is not None]
    is_open = len(filled) < len(boxes)
    if not filled or (hides_open_sums and is_open):
        return ""
    if row.kind == "balance" and rules.variant.marks:
        if is_open and _is_printed(row):
            return ""  # The next row says to add it to the whole section's par, which fits only if all is filled.
        if column.balance == 0 and _is_printed(row):
            return "0"
        return mark(column.balance)
    return str(sum(filled))


def heading(player: Contestant) -> str:
    """Return the player's name, with a remark if they have left."""
    if not player.left:
        return player.name
    return f"{player.name} ({absence(has_scored=player.total > 0)})"


def absence(has_scored: bool) -> str:
    """Return the word for someone who takes no place. Whoever has not scored at all is a no-show."""
    return _("left") if has_scored else _("no-show")


def title(state: GameState) -> str:
    """Return one line with the game's number, day, rules, league or tournament, round, table and note."""
    game = state.game
    parts: list[str | None] = []
    if game.id:  # A table that is only planned has no number or date yet.
        parts += [_("Game {game}", game=game.id), day(game.date)]
    parts += [game.rules.name, state.league]
    if table := game.table:
        parts += [table.tournament.name, round_name(table.round, table.final), _("Table {table}", table=table.number)]
    elif drawn := game.drawn:
        parts += [round_name(drawn.round, final=False), _("Table {table}", table=drawn.number)]
    return join_with_dots(*parts, game.note)


def round_name(number: int, final: bool) -> str:
    return _("Final") if final else _("Round {round}", round=number)


def winners(state: GameState) -> tuple[str, str]:
    """Return who won the total and who the column, as in "Anna, 812". The text is empty where nobody has won."""
    total_winners, column_winners = state.winners
    total = ""
    column = ""
    if total_winners:
        total = f"{listed(player.name for player in total_winners)}, {total_winners[0].total}"
    if column_winners:
        column = f"{listed(player.name for player in column_winners)}, {column_winners[0].best_column}"
    return total, column


def is_from_paper(state: GameState) -> bool:
    """Tell whether the game has results, and no boxes to show."""
    if not any(player.recorded for player in state.players):
        return False
    return all(player.recorded or not player.card.filled for player in state.players)


def next_turn(player: Contestant) -> str:
    """Say that this player is next, and in which box if the rules fix the order."""
    line = _("Next: {name}", name=player.name)
    if player.card.rules.variant.is_fixed:
        return f"{line} ({player.card.open_boxes(None)})"
    return line


def outcome(state: GameState) -> list[str]:
    """Return the lines under a board: whose result is missing, who is next, or who won."""
    if state.next_player and is_from_paper(state):
        return [_("No result yet: {names}", names=listed(player.name for player in state.players if player.playing))]
    if state.next_player:
        return [next_turn(state.next_player)]
    total, column = winners(state)
    lines = []
    if total:
        lines.append(_("Highest total: {winners}", winners=total))
    if column:
        lines.append(_("Highest column: {winners}", winners=column))
    return lines or [_("The game is finished.")]


def table_line(state: GameState) -> str:
    """Return a line such as "Table 3: Anna 812, Bo no-show"."""
    results = []
    for player in state.players:
        result = absence(has_scored=player.total > 0) if player.left else str(player.total)
        results.append(f"{player.name} {result}")
    table = _("Table {table}", table=state.game.table_number)
    return f"{table}: {', '.join(results)}"
