"""What a scorer's page needs in order to go on without the network: every card, and whose turns are to come."""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.entries import Recorded, Scored, SeatChange, dice_of
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.game.undoing import just_taken_back, latest_change
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.core.notation.turns import REPEAT_BONUS
from yatzy_cli.core.notation.values import Value, parse_throw, unmistakable, written
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.game.turn import change_lines

_ROWS_IN_VIEW = 10
_MOST_TURNS_AHEAD = 1000


class CardRow(NamedTuple):
    key: str  # This is a field's id, or the kind of a sum.
    label: str
    is_tappable: bool
    is_a_turn: bool


def _key(row: scoreboard.Row) -> str:
    if row.field:
        return row.field.id
    return REPEAT_BONUS if row.kind == "repeat" else f"={row.kind}"


def _is_upper(row: scoreboard.Row) -> bool:
    return bool(row.field.pattern.face) if row.field else row.kind in ("balance", "bonus", "columns")


def _card_rows(rules: Rules) -> list[scoreboard.Row]:
    return [row for row in scoreboard.sheet_rows(rules) if row.kind not in ("total", "best")]


def halves(rules: Rules) -> list[list[CardRow]]:
    """Return the groundplay, and the lower boxes to go beside it. If those are many more, they begin under it."""
    upper: list[CardRow] = []
    lower: list[CardRow] = []
    for row in _card_rows(rules):
        half = upper if _is_upper(row) else lower
        half.append(CardRow(_key(row), row.label, row.kind in ("box", "repeat"), row.kind == "box"))
    moved = max(0, len(lower) - len(upper) + 1) // 2 if len(lower) > _ROWS_IN_VIEW else 0
    return [upper + lower[:moved], lower[moved:]]


def for_the_script(state: GameState) -> Document:
    rows = _card_rows(state.rules)
    last_box = state.game.last_box
    return {
        "version": state.game.version,
        "entries": len(state.game.entries),
        "rematch": state.game.local.rematch,
        "news": _news(state),
        "undo": _what_undo_takes_back(state),
        "last": last_box and [last_box.seat, last_box.field, last_box.column],
        "turns": state.coming_turns()[:_MOST_TURNS_AHEAD],
        "cards": [_card(state, player, rows) for player in state.players],
    }


def _card(state: GameState, player: Contestant, rows: Sequence[scoreboard.Row]) -> Document:
    texts = {_key(row): scoreboard.cells(state, player, row).texts for row in rows}
    return {
        "seat": player.seat,
        "player": player.id,
        "name": player.name,
        "heading": scoreboard.heading(player),
        "texts": {key: own for key, own in texts.items() if any(own)},
    }


def _news(state: GameState) -> str:
    """Return the latest entry in words, for the phones that did not make it."""
    if undone := just_taken_back(state.game):
        return _("Taken back: {entry}", entry=describe(state, undone))
    entries = state.game.entries
    is_on_the_page = not entries or isinstance(entries[-1], Recorded)
    return "" if is_on_the_page else describe(state, entries[-1])


def _what_undo_takes_back(state: GameState) -> Document | None:
    positions = latest_change(state.game)
    if not positions:
        return None
    entry = state.game.entries[positions[0]]
    emptied = None
    if isinstance(entry, Scored):
        emptied = {"seat": entry.seat, "field": entry.field, "column": entry.column, "text": ""}
    return {"about": describe(state, entry), "box": emptied}


def choices(rules: Rules) -> dict[str, list[tuple[str, str, str]]]:
    """Return what can be chosen for each field: how it is written, how the server takes it, and a hint."""
    found = {
        field.id: [_choice(rules, field, points) for points in sorted(rules.possible(field))] for field in rules.fields
    }
    found[REPEAT_BONUS] = [(str(points), str(points), "") for points in rules.repeat_bonuses]
    return found


def _choice(rules: Rules, field: Field, points: int) -> tuple[str, str, str]:
    text = written(rules, field, points)
    face = field.pattern.face
    hint = f"{points // face} × {face}" if face else ""
    return text, unmistakable(rules, Value(points)), _("strike") if text == "×" else hint


def whose_card(state: GameState, seat: int | None) -> Contestant:
    return next((player for player in state.players if player.seat == seat), state.next_player or state.players[0])


def previews(state: GameState, seat: int | None, dice: str) -> Document:
    """Return what dice give in each field of a card, the columns that they may go in, and else why they may not."""
    card = whose_card(state, seat).card
    throw = dice_of(parse_throw(state.rules, dice))

    def preview(field: Field) -> Document:
        points = card.worth(field, throw)
        columns = card.open_columns(field, throw)
        found: Document = {"points": points, "shown": written(card.rules, field, points), "columns": columns}
        is_closed = columns != card.empty_columns(field.id)
        if is_closed or card.is_extra_for_its_own_box(field, throw):
            found["refusal"] = card.not_allowed(field, throw).message
        return found

    return {"fields": {field.id: preview(field) for field in card.rules.fields}}


def said(before: GameState | None, after: GameState) -> str:
    """Return what a request did, if it was to a box."""
    if before is None or len(after.game.entries) <= len(before.game.entries):
        return ""
    return "" if isinstance(after.game.entries[-1], SeatChange | Recorded) else change_lines(before, after)[0]
