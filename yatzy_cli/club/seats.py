"""Players who arrive late or leave early."""

from yatzy_cli.club.access import add_entry, open_board, reader_for
from yatzy_cli.club.enrolment import enrol
from yatzy_cli.club.games import refuse_crowd, refuse_in_tournament
from yatzy_cli.core.board import Board
from yatzy_cli.core.game import Entry
from yatzy_cli.core.names import Ref, quoted
from yatzy_cli.core.turns import refuse_if_left
from yatzy_cli.errors import YatzyError
from yatzy_cli.i18n import _
from yatzy_cli.store.ledger import Ledger, Store


def seat_player(ledger: Ledger, board: Board, who: Ref) -> Board:
    seated = next((player for player in board.by_seat if player.id == ledger.roster.identify(who).id), None)
    if seated in board.players and seated and not seated.left:
        raise YatzyError("duplicate_player", _("{name} is already in game {game}.", name=who.name, game=board.game.id))
    if seated:
        return add_entry(ledger, board, Entry("return", seat=seated.seat))
    refuse_crowd(len(board.by_seat) + 1)
    board = ledger.board_of(board.game._replace(seats=(*board.game.seats, who)))
    return add_entry(ledger, board, Entry("join", seat=len(board.by_seat) - 1))


def unseat_player(ledger: Ledger, board: Board, name: str) -> Board:
    player = reader_for(ledger, board).player(name)
    entries = board.game.standing_entries()
    scored = {entry.box.seat for entry in entries if entry.box} | {
        seat for entry in entries for seat, _totals in entry.results
    }
    if player.seat in scored or len(board.players) == 1:
        raise YatzyError(
            "player_has_scores",
            _(
                "{name} has scored in game {game}, or is alone in it, and so stays on the board.",
                name=player.name,
                game=board.game.id,
            ),
            _("To mark that they left: {command}", command=f"yatzy leave {quoted(player.name)} --game {board.game.id}"),
        )
    return add_entry(ledger, board, Entry("unseat", seat=player.seat))


def join(store: Store, game_id: int | None, name: str, *, undo: bool) -> Board:
    with store.open(writing=True) as ledger:
        board = open_board(ledger, game_id)
        refuse_in_tournament(board, "join")
        return unseat_player(ledger, board, name) if undo else seat_player(ledger, board, enrol(ledger, [name])[0])


def mark_left(ledger: Ledger, board: Board, name: str, *, undo: bool) -> Board:
    player = reader_for(ledger, board).player(name)
    if not undo:
        refuse_if_left(board, player)
        if not player.playing:
            ledger.notices.append(
                _("{name} had a result of {total}, which no longer counts.", name=player.name, total=player.total)
            )
    elif not player.left:
        raise YatzyError("nothing_to_undo", _("{name} has not left game {game}.", name=player.name, game=board.game.id))
    return add_entry(ledger, board, Entry("return" if undo else "leave", seat=player.seat))


def leave(store: Store, game_id: int | None, name: str, *, undo: bool) -> Board:
    with store.open(writing=True) as ledger:
        return mark_left(ledger, open_board(ledger, game_id), name, undo=undo)
