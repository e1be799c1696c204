"""Changes on the day: late entries, withdrawals, no-shows and penalties, and taking each back."""

from collections.abc import Callable
from typing import NamedTuple

from yatzy_cli.club.enrolment import enrol
from yatzy_cli.club.events import event_of, find_tournament, warn_of_upsets
from yatzy_cli.club.rounds import past_the_cut, refuse_field, replanned, round_boards
from yatzy_cli.club.seats import mark_left, seat_player, unseat_player
from yatzy_cli.core.board import Board
from yatzy_cli.core.event import Event
from yatzy_cli.core.names import Ref, clean_name, quoted, suggestion
from yatzy_cli.core.tournament import Entrant, Penalty, Tournament
from yatzy_cli.errors import YatzyError
from yatzy_cli.i18n import _, either
from yatzy_cli.store.ledger import Ledger, Store
from yatzy_cli.store.tournament_format import MAX_REASON, save_tournament


class Changed(NamedTuple):
    event: Event
    player: str


def _entrant_of(ledger: Ledger, tournament: Tournament, who: Ref) -> Entrant | None:
    return next((entrant for entrant in tournament.entrants if ledger.roster.identify(entrant.player) == who), None)


def _find(ledger: Ledger, name: str, player: str) -> tuple[Tournament, Entrant, Ref]:
    tournament, known = find_tournament(ledger, name), ledger.whole_roster().named(player)
    who = known and ledger.roster.kept(known).ref
    if not who or not (entrant := _entrant_of(ledger, tournament, who)):
        raise YatzyError(
            "unknown_player",
            _("Nobody called “{player}” is entered in {name}.", player=player[:60], name=tournament.name),
            suggestion(player, (ledger.roster.identify(entrant.player).name for entrant in tournament.entrants))
            or _("See: {command}", command=f"yatzy standings {quoted(tournament.name)}"),
        )
    return tournament, entrant, who


def _replaced(tournament: Tournament, old: Entrant, *new: Entrant) -> Tournament:
    at = tournament.entrants.index(old)
    return tournament._replace(entrants=(*tournament.entrants[:at], *new, *tournament.entrants[at + 1 :]))


def _latest_boards(ledger: Ledger, tournament: Tournament) -> list[Board]:
    return round_boards(ledger, tournament, None) if tournament.seated else []


def _seat_of(boards: list[Board], who: Ref) -> Board | None:
    return next((board for board in boards if any(player.id == who.id for player in board.players)), None)


def _command(tournament: Tournament, action: str, who: Ref) -> str:
    return f"yatzy tournament {action} {quoted(tournament.name)} {quoted(who.name)}"


def join(store: Store, name: str, player: str, table: int | None) -> Changed:
    with store.open(writing=True) as ledger:
        tournament, (who,) = find_tournament(ledger, name), enrol(ledger, [player])
        entrant, boards = _entrant_of(ledger, tournament, who), _latest_boards(ledger, tournament)
        is_open = not tournament.follows_cut(len(tournament.seated)) and not _seat_of(boards, who)
        free = {
            board.game.table.number: board
            for board in boards
            if is_open and board.game.table and len(board.players) < tournament.table_size and not _has_result(board)
        }
        if table is not None and table not in free:
            raise YatzyError(
                "no_free_seat",
                _(
                    "Table {table} has no free seat for {name}. That takes a short table with no result.",
                    table=table,
                    name=who.name,
                ),
                _("Choose table {tables}.", tables=either(free))
                if free
                else _("Leave out --table to join from the next round."),
            )
        if entrant and not entrant.withdrawn and table is None:
            raise YatzyError(
                "duplicate_player", _("{player} is already entered in {name}.", player=who.name, name=tournament.name)
            )
        if tournament.follows_cut(len(tournament.seated)):
            raise past_the_cut(tournament)
        if not entrant and not tournament.open_rounds and table is None:
            if not free:
                raise past_the_cut(tournament)
            table = next(iter(free))  # With no round left to join, the free seat is all that can be meant.
        refuse_field(len(tournament.entrants) + (not entrant))
        if table is not None:
            seat_player(ledger, free[table], entrant.player if entrant else who)
        elif free:
            command = f"{_command(tournament, 'join', who)} --table {next(iter(free))}"
            ledger.notices.append(_("There is a free seat in this round. To take it: {command}", command=command))
        if entrant:
            tournament = _replaced(tournament, entrant, entrant._replace(withdrawn=False))
        else:
            tournament = tournament._replace(entrants=(*tournament.entrants, Entrant(who)))
        return Changed(replanned(ledger, tournament), who.name)


def _has_result(board: Board) -> bool:
    return board.finished or any(player.recorded for player in board.players)


def take_entry_back(store: Store, name: str, player: str) -> Changed:
    with store.open(writing=True) as ledger:
        tournament, entrant, who = _find(ledger, name, player)
        event, board = (event_of(ledger, tournament, whole=True), _seat_of(_latest_boards(ledger, tournament), who))
        games = [game for games in event.games for game in games if entrant.player.id in event.seats(game)]
        if games:
            seat = next(player for player in board.players if player.id == who.id) if board else None
            came_late = board and seat and any(e.kind == "join" and e.seat == seat.seat for e in board.game.entries)
            if len(games) > 1 or not (board and came_late):
                cause = _("{name} has been seated, and so keeps a row.", name=who.name)
                raise YatzyError(
                    "already_seated",
                    cause,
                    _("To withdraw them: {command}", command=_command(tournament, "withdraw", who)),
                )
            unseat_player(ledger, board, who.name)
        penalties = tuple(penalty for penalty in tournament.penalties if penalty.player != entrant.player.id)
        roll_offs = tuple(roll_off for roll_off in tournament.roll_offs if entrant.player.id not in roll_off.tied)
        return Changed(
            replanned(ledger, _replaced(tournament, entrant)._replace(penalties=penalties, roll_offs=roll_offs)),
            who.name,
        )


def withdraw(store: Store, name: str, player: str, *, undo: bool) -> Changed:
    with store.open(writing=True) as ledger:
        tournament, entrant, who = _find(ledger, name, player)
        if entrant.withdrawn != undo:
            message = (
                _("{name} is not withdrawn.", name=who.name)
                if undo
                else _("{name} is already withdrawn.", name=who.name)
            )
            raise YatzyError("nothing_to_change", message)
        board = _seat_of(_latest_boards(ledger, tournament), who)
        if not undo and board and any(seat.id == who.id and seat.playing for seat in board.players):
            command = _command(tournament, "no-show", who)
            ledger.notices.append(
                _(
                    "{name} still has a seat in game {game}. If they will not play it: {command}",
                    name=who.name,
                    game=board.game.id,
                    command=command,
                )
            )
        return Changed(
            replanned(ledger, _replaced(tournament, entrant, entrant._replace(withdrawn=not undo))), who.name
        )


def no_show(store: Store, name: str, player: str, number: int | None, *, undo: bool) -> Changed:
    with store.open(writing=True) as ledger:
        tournament, _entrant, who = _find(ledger, name, player)
        if not (board := _seat_of(round_boards(ledger, tournament, number), who)):
            command = f"yatzy tournament seating {quoted(tournament.name)} --all"
            raise YatzyError(
                "not_at_table", _("{name} has no seat in that round. See: {command}", name=who.name, command=command)
            )
        mark_left(ledger, board, who.name, undo=undo)
        return Changed(event_of(ledger, tournament), who.name)


def _change_penalties(
    store: Store, name: str, player: str, change: Callable[[list[Penalty], Entrant], None]
) -> Changed:
    with store.open(writing=True) as ledger:
        tournament, entrant, who = _find(ledger, name, player)
        change(penalties := list(tournament.penalties), entrant)
        save_tournament(ledger, tournament := tournament._replace(penalties=tuple(penalties)))
        if tournament.knockout:
            ledger.notices.append(
                _("In a knockout a penalty shows in the standings, but the totals alone decide who goes on.")
            )
        warn_of_upsets(ledger, event := event_of(ledger, tournament))
        return Changed(event, who.name)


def penalise(store: Store, name: str, player: str, points: int, reason: str) -> Changed:
    def add(penalties: list[Penalty], entrant: Entrant) -> None:
        penalties.append(Penalty(entrant.player.id, points, clean_name(reason, MAX_REASON)))

    return _change_penalties(store, name, player, add)


def take_penalty_back(store: Store, name: str, player: str) -> Changed:
    def remove_latest(penalties: list[Penalty], entrant: Entrant) -> None:
        own = [at for at, penalty in enumerate(penalties) if penalty.player == entrant.player.id]
        if not own:
            raise YatzyError("nothing_to_undo", _("{name} has no penalty to take back.", name=entrant.player.name))
        del penalties[own[-1]]

    return _change_penalties(store, name, player, remove_latest)
