"""A game's page: everyone's standing, one player's card to score on, and the whole board."""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.advice import obstacle_in_game
from yatzy_cli.core.game.authority import is_closed_to_its_table
from yatzy_cli.core.game.entries import Box, Recorded, SeatChange, dice_of
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.game.undoing import just_taken_back, latest_change
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.core.notation.turns import REPEAT_BONUS
from yatzy_cli.core.notation.values import Value, parse_throw, unmistakable, written
from yatzy_cli.core.rules.ruleset import Field, Rules
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.game.turn import change_lines
from yatzy_cli.render.html.board import board_rows
from yatzy_cli.render.html.pages import Links, page

_MOST_ON_THE_BOARD = 16
_ROWS_IN_VIEW = 10


class ValueButton(NamedTuple):
    shown: str
    value: str  # as the server takes it
    hint: str


def _button(rules: Rules, field: Field, points: int) -> ValueButton:
    face = field.pattern.face
    return ValueButton(
        written(rules, field, points), unmistakable(rules, Value(points)), f"{points // face} × {face}" if face else ""
    )


def whose_card(state: GameState, seat: int | None) -> Contestant:
    return next((each for each in state.players if each.seat == seat), state.next_player or state.players[0])


def game_page(links: Links, state: GameState, seat: int | None = None) -> str:
    rules, game = state.rules, state.game
    chosen = whose_card(state, seat)
    rows = scoreboard.sheet_rows(rules)
    undoable = latest_change(game)
    first = max(0, min(state.players.index(chosen) - 1, len(state.players) - _MOST_ON_THE_BOARD))
    shown = state.players[first : first + _MOST_ON_THE_BOARD] if links.is_live else state.players
    table, is_from_paper = game.table, scoreboard.is_from_paper(state)
    last_box = game.last_box if links.is_live else None
    return page(
        "game",
        links,
        title=_("Table {table}", table=game.table_number) if game.table_number else _("Game {game}", game=game.id),
        subtitle=" · ".join(
            filter(
                None,
                [table.tournament.name, scoreboard.round_name(table.round, table.final)]
                if table
                else [state.league, day(game.date)],
            )
        ),
        state=state,
        chosen=chosen,
        shown=shown,
        board=list(board_rows(state, shown, last_box)),
        halves=_halves(rows),
        follows_the_turn=seat is None,
        has_sheet=bool(game.table_number or is_from_paper or not state.written),
        news=_news(state),
        is_closed=is_closed_to_its_table(state),
        has_adviser=not (is_from_paper or obstacle_in_game(state)),
        cells=lambda player, row: scoreboard.cells(state, player, row),
        heading=scoreboard.heading,
        winners=scoreboard.winners(state),
        last=describe(state, game.entries[undoable[0]]) if undoable else "",
        is_last=lambda player, row, column: row.field and last_box == Box(player.seat, row.field.id, column),
        choices={
            field.id: [_button(rules, field, points) for points in sorted(rules.possible(field))]
            for field in rules.fields
            if links.is_live
        }
        | {REPEAT_BONUS: [ValueButton(str(points), str(points), "") for points in rules.repeat_bonuses]},
    )


def _news(state: GameState) -> str:
    """The latest entry, for the phones that did not make it."""
    entries = state.game.entries
    if undone := just_taken_back(state.game):
        return _("Taken back: {entry}", entry=describe(state, undone))
    return describe(state, entries[-1]) if entries else ""


def _halves(rows: Sequence[scoreboard.Row]) -> list[list[scoreboard.Row]]:
    """The groundplay beside the lower boxes. If those are many more, they begin under it."""
    upper, lower = (
        [row for row in rows if _is_upper(row)],
        [row for row in rows if row.kind in ("box", "repeat") and not _is_upper(row)],
    )
    moved = max(0, len(lower) - len(upper) + 1) // 2 if len(lower) > _ROWS_IN_VIEW else 0
    return [upper + lower[:moved], lower[moved:]]


def _is_upper(row: scoreboard.Row) -> bool:
    return bool(row.field.pattern.face) if row.field else row.kind in ("balance", "bonus", "columns")


def previews(state: GameState, seat: int | None, dice: str) -> Document:
    """What dice give in each field of a player's card, and the columns that they may go in."""
    card, throw = whose_card(state, seat).card, dice_of(parse_throw(state.rules, dice))

    def preview(field: Field) -> Document:
        points = card.worth(field, throw)
        return {
            "points": points,
            "shown": written(card.rules, field, points),
            "columns": card.open_columns(field, throw),
        }

    return {"fields": {field.id: preview(field) for field in card.rules.fields}}


def said(before: GameState | None, after: GameState) -> str:
    """What a request did, if it was to a box."""
    if before is None or len(after.game.entries) <= len(before.game.entries):
        return ""
    return "" if isinstance(after.game.entries[-1], SeatChange | Recorded) else change_lines(before, after)[0]


def qr_image(url: str) -> str:
    import segno

    return segno.make(url, error="m").svg_data_uri(scale=8, light="#fff")
