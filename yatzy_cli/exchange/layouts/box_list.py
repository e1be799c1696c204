"""This module reads the layout with a row for each box, which names a player, a field, and dice or points.

A *draft* is a game as it is read. The *repeat* bonus is for extra Yatzys, and has a row of its own.
"""

import re
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.scorecard import Scorecard
from yatzy_cli.core.notation.values import parse_throws
from yatzy_cli.core.rules.ruleset import Field
from yatzy_cli.exchange.accounting import WHICH_GAME, question_about, role_choice
from yatzy_cli.exchange.cells import box_points, repeat_points, required_number, whole_number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import UNSAVED, Row
from yatzy_cli.exchange.layouts.grouping import group_into_games
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.questions import UnclearError

# This is what spreadsheets and people put among the dice, as in 12345.0, 1-2-3-4-5 and 12.345.
_NOT_DICE = re.compile(r"[.,]0+$|[-']|(?<=^[0-9]{2})\.(?=[0-9]{3}$)")


class _BoxList(NamedTuple):
    """This is the table's header, with the sheet's column for each thing that a row says, or None if it has none."""

    header: Header
    player: int | None
    field: int | None
    card_column: int | None
    dice: int | None
    points: int | None

    def is_repeat_bonus(self, row: Row) -> bool:
        labels = self.header.labels
        return bool(labels.rules.variant.repeat_bonus) and labels.row_kind(row.at(self.field)) == "repeat"

    def is_box(self, row: Row) -> bool:
        """Tell whether the row has dice or points, and is not a sum."""
        labels = self.header.labels
        label = row.at(self.field)
        looks_like_a_sum = labels.row_kind(label) or self.header.is_footer(row, range(len(row.cells)))
        if not (row.at(self.dice) or row.at(self.points)):
            return False
        return labels.field(label) is not None or self.is_repeat_bonus(row) or not looks_like_a_sum


def read_boxes(header: Header, job: Job) -> list[Draft]:
    """Return the table's games. Raise UnclearError if an unknown column may be what tells them apart."""
    table = _BoxList(
        header,
        player=header.first_column("player"),
        field=header.first_column("field"),
        card_column=header.first_column("column"),
        dice=header.first_column("dice"),
        points=header.first_column("points", "total"),
    )
    cards_by_game: dict[Draft, dict[int, Scorecard]] = {}  # These are the cards so far, by seat.
    used_rows = []
    for draft, row in group_into_games(header, filter(table.is_box, header.body), job, player_key=None):
        used_rows.append(row)
        cards = cards_by_game.setdefault(draft, {})
        with draft.checking(row):
            if table.is_repeat_bonus(row):
                _read_repeat_bonus(table, row, draft, cards)
            else:
                _read_box(table, row, draft, cards, job.as_marks)
    drafts = list(cards_by_game)
    _ask_what_tells_games_apart(header, drafts)
    roles = {table.field: "field", table.card_column: "column", table.dice: "dice", table.points: "points"}
    job.account_for(header, used_rows, header.roles | roles)
    return drafts


def _read_repeat_bonus(table: _BoxList, row: Row, draft: Draft, cards: dict[int, Scorecard]) -> None:
    """Give the draft the row's repeat bonus, and seat its player if they are new. Refuse an impossible bonus."""
    name = table.header.sheet.shown(row, table.player)
    seat = draft.take_seat(name, again=True)
    card = cards.get(seat) or Scorecard(draft.rules)
    points = repeat_points(draft.rules, row.at(table.points))
    draft.state_repeat_bonus(seat, card.with_repeat_bonus(points).repeat_bonus)


def _read_box(table: _BoxList, row: Row, draft: Draft, cards: dict[int, Scorecard], as_marks: bool | None) -> None:
    """Put the row's box on its player's card and in the draft. If its field is unknown, only note the label."""
    label = row.at(table.field)
    field = table.header.labels.field(label)
    if field is None:
        if not label:
            raise YatzyError("unknown_field", _("This row names no field. Put it in a column headed Field."))
        draft.unknown_labels.append(label)
        return
    name = table.header.sheet.shown(row, table.player)
    seat = draft.take_seat(name, again=True)
    card = cards.get(seat) or Scorecard(draft.rules)
    if column_text := row.at(table.card_column):
        card_column = required_number(column_text)
    else:
        empty_columns = card.empty_columns(field.id)
        card_column = empty_columns[0] if empty_columns else 1  # With none left, the card refuses the box.
    points, throws = _points_and_throws(card, field, row.at(table.dice), row.at(table.points), as_marks)
    last_throw = throws[-1] if throws else ""
    cards[seat] = card.with_box(field, card_column, points, last_throw)
    draft.add_score(seat, field.id, card_column, points, throws)


def _points_and_throws(
    card: Scorecard, field: Field, dice: str, points: str, as_marks: bool | None
) -> tuple[int, tuple[str, ...]]:
    """Return a box's points and its throws, from the texts of its dice and points. Refuse texts that disagree.

    `as_marks` says whether the upper section is written as marks, such as +4. If it is None, a sign or a tick tells.
    """
    rules = card.rules
    if not dice:
        return box_points(rules, field, points, as_marks=as_marks), ()
    throws = parse_throws(rules, _NOT_DICE.sub("", dice))
    scored = card.worth(field, throws[-1])
    if points in ("", UNSAVED):
        return scored, throws
    do_agree = whole_number(points) == scored or box_points(rules, field, points, as_marks=as_marks) == scored
    if not do_agree:
        message = _("The dice {dice} score {scored}, not {points}.", dice=throws[-1], scored=scored, points=points)
        raise YatzyError("impossible_points", message)
    return scored, throws


def _ask_what_tells_games_apart(header: Header, drafts: list[Draft]) -> None:
    """Ask about the unknown columns if a box is filled twice, since several games may have been read as one."""
    if not any(problem.kind == "box_filled" for draft in drafts for problem in draft.problems):
        return
    reason = _("Without it, some boxes are filled twice.")
    questions = []
    for series in header.unknown_columns("scores") + header.unknown_columns("names"):
        if all(series.texts):
            questions.append(question_about(header.sheet, series, reason, role_choice(series, WHICH_GAME)))
    if questions:
        raise UnclearError(questions)
