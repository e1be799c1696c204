"""Describe a game as JSON, for scripts."""

from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.scorecard import Column
from yatzy_cli.core.game.state import Contestant, GameState


def game_json(state: GameState) -> Document:
    game = state.game
    total_winners, column_winners = state.winners
    return {
        "id": game.id,
        "date": game.date.isoformat() if game.date else None,
        "rules": game.rules.name,
        "league": state.league,
        "tournament": game.table.tournament.name if game.table else None,
        "deleted": game.deleted,
        "note": game.note,
        "finished": state.finished,
        "next_player": state.next_player.name if state.next_player else None,
        "players": [_player_json(state, player) for player in state.players],
        "winners": {
            "total": [player.name for player in total_winners],
            "column": [player.name for player in column_winners],
        },
    }


def _player_json(state: GameState, player: Contestant) -> Document:
    places, column_places = state.places
    return {
        "name": player.name,
        "left": player.left,
        "total": player.total,
        "best_column": player.best_column,
        "place": places.get(player.seat),
        "column_place": column_places.get(player.seat),
        "columns": _columns_json(player),
    }


def _columns_json(player: Contestant) -> list[Document]:
    """Return each column's figures, with its boxes by field. Of a result from paper, all but the total are None."""
    if player.recorded:
        unknown = dict.fromkeys(Column._fields)
        return [{**unknown, "total": total} for total in player.column_totals]
    columns = []
    for column in player.card.columns:
        boxes_by_field = dict(zip(player.card.rules.index, column.boxes, strict=True))
        columns.append({**column._asdict(), "boxes": boxes_by_field})
    return columns
