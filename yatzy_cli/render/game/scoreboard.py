"""The score sheet, laid out once for the terminal, the prompt and the PDF to draw."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from yatzy_cli.base.i18n import _, day, listed
from yatzy_cli.core.game.scorecard import Column
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.notation.values import mark, written
from yatzy_cli.core.rules.ruleset import Field, Rules

Kind = Literal["box", "balance", "groundplay", "bonus", "lower", "repeat", "columns", "total", "best", "contests"]


class Row(NamedTuple):
    kind: Kind
    label: str
    field: Field | None = None
    how: str = ""  # On paper, this says how to work it out.


class Cells(NamedTuple):
    """A player's part of a row: a text for each column, or one across them. An empty text is not yet known."""

    texts: Sequence[str]
    winning: Sequence[bool] = ()


def sheet_rows(rules: Rules) -> list[Row]:
    rows = [Row("box", field.name, field) for field in rules.groundplay]
    if rules.groundplay:
        rows.append(Row("balance", _("Balance") if rules.variant.marks else _("Sum")))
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
    """
    rows = [Row("box", field.name, field) for field in rules.groundplay]
    letters = iter("ABCD")
    parts = []

    def part(kind: Kind, label: str, how: str) -> Row:
        parts.append(next(letters))
        return Row(kind, f"{parts[-1]}  {label}", how=how)

    if rules.groundplay and not rules.variant.marks:
        rows.append(part("groundplay", _("Sum"), _("add the boxes above")))
    elif rules.groundplay:
        rows.append(Row("balance", _("Balance"), how=_("add the marks; ✓ is 0")))
        rows.append(
            part(
                "groundplay",
                _("{par} + balance", par=sum(map(rules.par, rules.groundplay))),
                _("what the marks are worth"),
            )
        )
    if rules.bonus.points:
        rows.append(
            part(
                "bonus",
                _("Bonus"),
                _("{points} if A is {threshold} or more", points=rules.bonus.points, threshold=rules.bonus.threshold),
            )
        )
    rows += [Row("box", field.name, field) for field in rules.lower]
    if rules.groundplay and rules.lower:
        rows.append(
            part(
                "lower",
                _("Lower boxes"),
                _("all boxes from {first} to {last}", first=rules.lower[0].name, last=rules.lower[-1].name),
            )
        )
    if repeat := rules.variant.repeat_bonus:
        rows.append(part("repeat", _("Repeat bonus"), _("{points} for each extra Yatzy", points=repeat)))
    how = " + ".join(parts) or _("add the boxes")
    if rules.columns == 1:
        return [*rows, Row("total", _("Total"), how=how)]
    return [
        *rows,
        Row("columns", _("Column total"), how=how),
        Row("total", _("Total"), how=_("add your {count} column totals", count=rules.columns)),
        Row("best", _("Best column"), how=_("your highest column total")),
    ]


def section(row: Row) -> str:
    """A heavier line goes between rows of different sections."""
    return {"box": "boxes", "balance": "bonus", "bonus": "bonus", "repeat": "bonus"}.get(row.kind, "sums")


def cells(state: GameState, player: Contestant, row: Row, *, for_pencil: bool = False) -> Cells:
    """`for_pencil` leaves out the sums that can still change, so that they can be written in later."""
    rules = state.rules
    (places, column_places) = state.places
    won_total = places.get(player.seat) == 1
    won_column = column_places.get(player.seat) == 1
    unsettled = for_pencil and player.playing
    if row.kind == "total":
        return Cells(["" if unsettled else str(player.total)], [won_total])
    if row.kind == "best":
        return Cells(["" if unsettled or player.best_column is None else str(player.best_column)], [won_column])
    if row.kind == "columns" and player.column_totals:
        texts = [
            "" if unsettled and None in boxes else str(total)
            for total, boxes in zip(player.column_totals, player.card.boxes, strict=True)
        ]
        return Cells(texts, [won_column and total == player.best_column for total in player.column_totals])
    if player.recorded:
        return Cells([""] * rules.columns)
    if row.kind == "repeat":
        return Cells(["" if unsettled or not (player.card.repeat_bonus or row.how) else str(player.card.repeat_bonus)])
    return Cells([_column_cell(rules, column, row, unsettled) for column in player.card.columns])


def _column_cell(rules: Rules, column: Column, row: Row, unsettled: bool) -> str:
    if row.field:
        points = column.boxes[rules.index[row.field.id]]
        return "" if points is None else written(rules, row.field, points)
    if row.kind == "bonus":
        return {"won": str(column.bonus), "lost": "0" if row.how else "×", "open": ""}[column.bonus_status]
    summed = column.boxes[len(rules.groundplay) :] if row.kind == "lower" else column.boxes[: len(rules.groundplay)]
    empty = summed.count(None)
    if empty == len(summed) or (unsettled and empty):
        return ""
    if row.kind == "balance" and rules.variant.marks:
        return mark(column.balance) if column.balance or not row.how else "0"  # On paper it is a number to add.
    return str(sum(filter(None, summed)))


def heading(player: Contestant) -> str:
    if not player.left:
        return player.name
    return f"{player.name} ({absence(player.total > 0)})"


def absence(has_scored: bool) -> str:
    """Return the word for someone who takes no place. Whoever has not scored at all is a no-show."""
    return _("left") if has_scored else _("no-show")


def title(state: GameState) -> str:
    game = state.game
    # A table that is only planned has no number or date yet.
    started = [_("Game {game}", game=game.id), day(game.date)] if game.id else []
    parts = [*started, game.rules.name, state.league]
    if table := game.table:
        parts += [table.tournament.name, round_name(table.round, table.final), _("Table {table}", table=table.number)]
    elif drawn := game.drawn:
        parts += [round_name(drawn.round, False), _("Table {table}", table=drawn.number)]
    return " · ".join(filter(None, [*parts, game.note]))


def round_name(number: int, final: bool) -> str:
    return _("Final") if final else _("Round {round}", round=number)


def winners(state: GameState) -> tuple[str, str]:
    """Return who won the total and who the column, each with the score; nothing for a contest that is not held."""
    total, column = state.winners
    return (
        f"{listed(player.name for player in total)}, {total[0].total}" if total else "",
        f"{listed(player.name for player in column)}, {column[0].best_column}" if column else "",
    )


def is_from_paper(state: GameState) -> bool:
    """Tell whether it has results, and no boxes to show."""
    return any(p.recorded for p in state.players) and all(p.recorded or not p.card.filled for p in state.players)


def next_turn(player: Contestant) -> str:
    line = _("Next: {name}", name=player.name)
    return f"{line} ({player.card.open_boxes(None)})" if player.card.rules.variant.is_fixed else line


def outcome(state: GameState) -> list[str]:
    if state.next_player and is_from_paper(state):
        return [_("No result yet: {names}", names=listed(player.name for player in state.players if player.playing))]
    if state.next_player:
        return [next_turn(state.next_player)]
    total, column = winners(state)
    lines = [
        total and _("Highest total: {winners}", winners=total),
        column and _("Highest column: {winners}", winners=column),
    ]
    return list(filter(None, lines)) or [_("The game is finished.")]


def table_line(state: GameState) -> str:
    totals = (f"{player.name} {absence(player.total > 0) if player.left else player.total}" for player in state.players)
    return f"{_('Table {table}', table=state.game.table_number)}: {', '.join(totals)}"
