"""A game for scripts."""

from yatzy_cli.core.board import Board, Contestant
from yatzy_cli.core.shape import Document

_COLUMN_KEYS = ("boxes", "groundplay", "balance", "bonus", "bonus_status", "total")


def game_json(board: Board) -> Document:
    game, (places, column_places), (total, column) = board.game, board.places, board.winners
    return {
        "id": game.id,
        "date": game.date and game.date.isoformat(),
        "rules": game.rules.name,
        "league": board.league,
        "tournament": game.table and game.table.tournament.name,
        "deleted": game.deleted,
        "finished": board.finished,
        "next_player": board.next_player and board.next_player.name,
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
            for player in board.players
        ],
        "winners": {"total": [player.name for player in total], "column": [player.name for player in column]},
    }


def _columns(player: Contestant) -> list[Document]:
    if player.recorded:
        return [{**dict.fromkeys(_COLUMN_KEYS), "total": total} for total in player.column_totals]
    return [
        {**column._asdict(), "boxes": dict(zip(player.card.rules.index, column.boxes, strict=True))}
        for column in player.card.columns
    ]
