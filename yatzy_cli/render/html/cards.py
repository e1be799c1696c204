"""Gather what a scorer's page needs in order to go on without the network: every card, and whose turns are to come.

A "card" is one player's part of the sheet. The "groundplay" is its upper section.
"""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.entries import Recorded, Scored, SeatChange, dice_of
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.game.undoing import just_taken_back, latest_change
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.core.notation.turns import REPEAT_BONUS
from yatzy_cli.core.notation.values import Value, box_text, parse_throw, unmistakable
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.game.turn import change_lines

_ROWS_IN_VIEW = 10
_MOST_TURNS_AHEAD = 1000


class CardRow(NamedTuple):
    key: str  # This is a field's id, or the kind of a sum.
    label: str
    is_tappable: bool
    is_a_turn: bool  # Filling a box uses up a turn, but stating the repeat bonus does not.


class BoxChoice(NamedTuple):
    """A score that a box can hold."""

    text: str  # This is how it is written on the card.
    value: str  # This is how the server takes it.
    hint: str


def _row_key(row: scoreboard.Row) -> str:
    """Return what the page's script calls the row: a field's id, the repeat bonus's, or "=" and the kind of a sum."""
    if row.field:
        return row.field.id
    return REPEAT_BONUS if row.kind == "repeat" else f"={row.kind}"


def _is_upper(row: scoreboard.Row) -> bool:
    """Tell whether the row goes in the groundplay's half. The columns' totals do too."""
    if row.field:
        return bool(row.field.pattern.face)
    return row.kind in ("balance", "bonus", "columns")


def _card_rows(rules: Rules) -> list[scoreboard.Row]:
    return [row for row in scoreboard.sheet_rows(rules) if row.kind not in ("total", "best")]


def halves(rules: Rules) -> list[list[CardRow]]:
    """Return the groundplay, and the lower boxes to go beside it. If those are many more, they begin under it."""
    upper: list[CardRow] = []
    lower: list[CardRow] = []
    for row in _card_rows(rules):
        half = upper if _is_upper(row) else lower
        is_tappable = row.kind in ("box", "repeat")
        half.append(CardRow(_row_key(row), row.label, is_tappable, is_a_turn=row.kind == "box"))
    if len(lower) <= _ROWS_IN_VIEW:
        return [upper, lower]
    surplus = max(0, len(lower) - len(upper))
    moved = (surplus + 1) // 2
    return [upper + lower[:moved], lower[moved:]]


def script_json(state: GameState) -> Document:
    """Return the JSON that the page's script draws the game from."""
    rows = _card_rows(state.rules)
    last_box = state.game.last_box
    return {
        "version": state.game.version,
        "entries": len(state.game.entries),
        "rematch": state.game.local.rematch,
        "news": _news(state),
        "undo": _what_undo_takes_back(state),
        "last": [last_box.seat, last_box.field, last_box.column] if last_box else None,
        "turns": state.coming_turns()[:_MOST_TURNS_AHEAD],
        "cards": [_card_json(state, player, rows) for player in state.players],
    }


def _card_json(state: GameState, player: Contestant, rows: Sequence[scoreboard.Row]) -> Document:
    """Return who the player is, and by row the text in each column. Rows that are empty are left out."""
    texts_by_row = {_row_key(row): scoreboard.cells(state, player, row).texts for row in rows}
    return {
        "seat": player.seat,
        "player": player.id,
        "name": player.name,
        "heading": scoreboard.heading(player),
        "texts": {key: texts for key, texts in texts_by_row.items() if any(texts)},
    }


def _news(state: GameState) -> str:
    """Return the latest entry in words, for the other phones. A result from paper gives "", as the page shows it."""
    if undone := just_taken_back(state.game):
        return _("Taken back: {entry}", entry=describe(state, undone))
    entries = state.game.entries
    is_on_the_page = not entries or isinstance(entries[-1], Recorded)
    return "" if is_on_the_page else describe(state, entries[-1])


def _what_undo_takes_back(state: GameState) -> Document | None:
    """Return the entry that an undo would take back, in words and with the box that it would empty, or None."""
    positions = latest_change(state.game)
    if not positions:
        return None
    entry = state.game.entries[positions[0]]
    emptied = None
    if isinstance(entry, Scored):
        emptied = {"seat": entry.seat, "field": entry.field, "column": entry.column, "text": ""}
    return {"about": describe(state, entry), "box": emptied}


def choices(rules: Rules) -> dict[str, list[BoxChoice]]:
    """Return what can be chosen, from the lowest, by the id of each field and of the repeat bonus."""
    by_field = {}
    for field in rules.fields:
        by_field[field.id] = [_box_choice(rules, field, points) for points in sorted(rules.possible(field))]
    by_field[REPEAT_BONUS] = [BoxChoice(str(points), str(points), hint="") for points in rules.repeat_bonuses]
    return by_field


def _box_choice(rules: Rules, field: Field, points: int) -> BoxChoice:
    text = box_text(rules, field, points)
    face = field.pattern.face
    if text == "×":
        hint = _("strike")
    elif face:
        hint = f"{points // face} × {face}"
    else:
        hint = ""
    return BoxChoice(text, unmistakable(rules, Value(points)), hint)


def whose_card(state: GameState, seat: int | None) -> Contestant:
    """Return the player in this seat, or else whoever is next, or else the first."""
    for player in state.players:
        if player.seat == seat:
            return player
    return state.next_player or state.players[0]


def previews(state: GameState, seat: int | None, dice: str) -> Document:
    """Return what dice give in each field of a card, the columns that they may go in, and else why they may not."""
    card = whose_card(state, seat).card
    throw = dice_of(parse_throw(state.rules, dice))
    fields = {}
    for field in card.rules.fields:
        points = card.worth(field, throw)
        columns = card.open_columns(field, throw)
        preview: Document = {"points": points, "shown": box_text(card.rules, field, points), "columns": columns}
        has_a_closed_box = columns != card.empty_columns(field.id)
        if has_a_closed_box or card.is_extra_for_its_own_box(field, throw):
            preview["refusal"] = card.not_allowed(field, throw).message
        fields[field.id] = preview
    return {"fields": fields}


def change_line(before: GameState | None, after: GameState) -> str:
    """Return in one line what a request did to a box, or "" if it did nothing to one."""
    if before is None or len(after.game.entries) <= len(before.game.entries):
        return ""
    if isinstance(after.game.entries[-1], SeatChange | Recorded):
        return ""
    return change_lines(before, after)[0]
