"""A game for scripts."""

from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.scorecard import Column
from yatzy_cli.core.game.state import Contestant, GameState


def game_json(state: GameState) -> Document:
    game = state.game
    (places, column_places) = state.places
    (total, column) = state.winners
    return {
        "id": game.id,
        "date": game.date and game.date.isoformat(),
        "rules": game.rules.name,
        "league": state.league,
        "tournament": game.table and game.table.tournament.name,
        "deleted": game.deleted,
        "note": game.note,
        "finished": state.finished,
        "next_player": state.next_player and state.next_player.name,
        "players": [
            {
                "name": player.name,
                "left": player.left,
                "total": player.total,
                "best_column": player.best_column,
                "place": places.get(player.seat),
                "column_place": column_places.get(player.seat),
                "columns": _columns(player),
            }
            for player in state.players
        ],
        "winners": {"total": [player.name for player in total], "column": [player.name for player in column]},
    }


def _columns(player: Contestant) -> list[Document]:
    if player.recorded:
        return [{**dict.fromkeys(Column._fields), "total": total} for total in player.column_totals]
    card = player.card
    return [
        column._asdict() | {"boxes": dict(zip(card.rules.index, column.boxes, strict=True))} for column in card.columns
    ]
