"""Make a game's page: its result, the cards to score on, and the whole board.

Links are "live" on the server. A published site has only the result and the board.
"""

from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.game.advice import obstacle_in_game
from yatzy_cli.core.game.authority import is_closed_to_its_table
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.html import cards
from yatzy_cli.render.html.board import players_boards
from yatzy_cli.render.html.pages import Links, page
from yatzy_cli.render.text import join_with_dots

_MOST_ON_A_LIVE_BOARD = 16


class ResultLine(NamedTuple):
    place: int | None
    name: str
    heading: str
    total: int | None
    columns: list[tuple[int, bool]]  # Each has its total, and whether that won.


def game_page(links: Links, state: GameState, leagues: Sequence[str] = (), *, opens_sheet: bool = False) -> str:
    """Return the page. `leagues` are those that the organiser can move the game to.

    With `opens_sheet` it begins with the form for a paper sheet, in place of the game.
    """
    game = state.game
    is_from_paper = scoreboard.is_from_paper(state)
    shown = _players_on_a_live_board(state) if links.is_live else state.players
    last_box = game.last_box if links.is_live else None
    title = _("Table {table}", table=game.table_number) if game.table_number else _("Game {game}", game=game.id)
    values = {
        "title": title,
        "subtitle": _subtitle(state),
        "state": state,
        "winners": scoreboard.winners(state),
        "results": _results(state) if state.finished or is_from_paper else [],
        "board": [] if is_from_paper else players_boards(state, shown, last_box),
        "heading": scoreboard.heading,
    }
    if not links.is_live:
        return page("game/published", links, **values)
    return page(
        "game/live",
        links,
        **values,
        script_state=cards.script_json(state),
        halves=cards.halves(state.rules),
        choices=cards.choices(state.rules),
        shown=shown,
        leagues=leagues,
        opens_sheet=opens_sheet,
        is_from_paper=is_from_paper,
        is_closed=is_closed_to_its_table(state),
        is_sheet_for_the_organiser=state.finished or state.has_totals_from_paper,
        has_adviser=not (is_from_paper or obstacle_in_game(state)),
    )


def _subtitle(state: GameState) -> str:
    game = state.game
    if game.table:
        return join_with_dots(game.table.tournament.name, scoreboard.round_name(game.table.round, game.table.final))
    round_name = scoreboard.round_name(game.drawn.round, final=False) if game.drawn else ""
    return join_with_dots(state.league, day(game.date), round_name)


def _players_on_a_live_board(state: GameState) -> list[Contestant]:
    """Return everyone, or of a crowd those around the next player."""
    position = state.players.index(state.next_player) if state.next_player else 0
    latest_first = len(state.players) - _MOST_ON_A_LIVE_BOARD
    first = max(0, min(position - 1, latest_first))
    return state.players[first : first + _MOST_ON_A_LIVE_BOARD]


def _results(state: GameState) -> list[ResultLine]:
    """Return a line for each player, by place. Those who have no place come last."""
    lines = [_result_line(state, player) for player in state.players]
    after_the_last_place = len(lines) + 1
    return sorted(lines, key=lambda line: line.place or after_the_last_place)


def _result_line(state: GameState, player: Contestant) -> ResultLine:
    places, column_places = state.places
    has_result = not (player.left or player.playing)
    columns = []
    if has_result and state.rules.columns > 1:
        won_column = column_places.get(player.seat) == 1
        columns = [(total, won_column and total == player.best_column) for total in player.column_totals]
    return ResultLine(
        place=places.get(player.seat),
        name=player.name,
        heading=scoreboard.heading(player),
        total=player.total if has_result else None,
        columns=columns,
    )
