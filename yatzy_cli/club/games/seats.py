"""Players who arrive late or leave early."""

from yatzy_cli.base import clock
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, day, listed
from yatzy_cli.base.messages import Command, remedy, warning
from yatzy_cli.club.games.access import add_entry, open_game, reader_for, refuse_second_table
from yatzy_cli.club.games.lifecycle import readable_game, refuse_crowd, refuse_in_tournament
from yatzy_cli.club.leagues.closing import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import enrol_each
from yatzy_cli.club.leagues.nights import game_at_table, rounds_being_played
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import BoxFilled, Joined, Left, Recorded, Returned, Swapped, Traded, Unseated
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.names import Ref
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.store.transaction import Transaction


def seat_player(store: Transaction, state: GameState, who: Ref) -> GameState:
    seated = next((player for player in state.by_seat if player.id == store.roster.identify(who).id), None)
    if seated in state.players and seated and not seated.left:
        raise YatzyError("duplicate_player", _("{name} is already in game {game}.", name=who.name, game=state.game.id))
    if seated:
        return add_entry(store, state, Returned(seat=seated.seat))
    refuse_crowd(len(state.by_seat) + 1)
    state = store.state_of(state.game._replace(seats=(*state.game.seats, who)))
    return add_entry(store, state, Joined(seat=len(state.by_seat) - 1))


def seat_instead_of(store: Transaction, state: GameState, who: Ref, former: Contestant) -> GameState:
    """Seat a newcomer in place of a player with no scores, at the same place in the order."""
    state = seat_player(store, state, who)
    seat = next(player.seat for player in state.players if player.id == store.roster.identify(who).id)
    state = add_entry(store, state, Swapped(seat=seat, other_seat=former.seat))
    return add_entry(store, state, Unseated(seat=former.seat))


def hand_card_over(store: Transaction, state: GameState, former: Contestant, who: Ref) -> GameState:
    """Give a card, with all that is on it, to someone who is not in the game. One undo takes it back."""
    refuse_second_table(store, state, who)
    seated = seat_player(store, state, who)
    *earlier, joining = seated.game.entries
    assert isinstance(joining, Joined | Returned)
    state = store.state_of(seated.game._replace(entries=(*earlier, joining._replace(with_next=True))))
    state = add_entry(store, state, Traded(seat=former.seat, other_seat=joining.seat, with_next=True))
    return add_entry(store, state, Unseated(seat=joining.seat))


def unseat_player(store: Transaction, state: GameState, name: str) -> GameState:
    player = reader_for(store, state).player(name)
    entries = state.game.standing_entries()
    scored = {entry.seat for entry in entries if isinstance(entry, BoxFilled)}
    scored |= {result.seat for entry in entries if isinstance(entry, Recorded) for result in entry.results}
    if player.seat in scored or len(state.players) == 1:
        raise YatzyError(
            "player_has_scores",
            _(
                "{name} has scored in game {game}, or is alone in it, and so stays on the board.",
                name=player.name,
                game=state.game.id,
            ),
            remedy("To mark that they left: {command}", command=Command("leave", player.name, game=state.game.id)),
        )
    return add_entry(store, state, Unseated(seat=player.seat))


@writing
@minding_ended_seasons
def join(store: Transaction, game_id: int | None, name: str, *, undo: bool, table: int | None = None) -> GameState:
    state = _game_meant(store, game_id, table, "join", name)
    refuse_in_tournament(state, "join")
    return unseat_player(store, state, name) if undo else seat_newcomer(store, state, name)


def seat_newcomer(store: Transaction, state: GameState, name: str) -> GameState:
    (who,) = enrol_each(store, [name], (player.name for player in state.players))
    refuse_second_table(store, state, who)
    joined = seat_player(store, state, who)
    if state.finished and not joined.finished:
        store.notices.append(
            _("Game {game} is open again, until {name} has a result.", game=state.game.id, name=who.name)
        )
    return joined


def _game_meant(store: Transaction, game_id: int | None, table: int | None, command: str, name: str) -> GameState:
    """Return the game, or refuse where the current one is hardly meant, as when a club's tables are out."""
    if table is not None:
        if game_id is not None:
            raise UsageError(_("Give either --game or --table."))
        return open_game(store, game_at_table(store, table))
    if game_id is not None:
        return open_game(store, game_id)
    today = clock.day_of_play()
    current = readable_game(store, store.bookmarks.current)
    if current and not current.finished and current.game.date == today:
        return current
    rounds = [drawn for drawn in rounds_being_played(store) if drawn.date == today or not current]
    games = [drawn.tables[number].id for drawn in rounds for number in drawn.out]
    if games and not (current and current.game.id in games):
        cause = _("Tonight's tables are game {games}.", games=listed(games))
        way_out = remedy("For one of those: {command}", command=Command(command, name, game=games[-1]))
        raise YatzyError("ambiguous_game" if current else "no_current_game", cause, way_out)
    if current and current.finished and current.game.date != today:
        cause = _("The current game is finished, and is from {date}.", date=day(current.game.date))
        way_out = remedy("If you mean that one: {command}", command=Command(command, name, game=current.game.id))
        raise YatzyError("ambiguous_game", cause, way_out)
    return open_game(store, None)


def mark_left(store: Transaction, state: GameState, name: str, *, undo: bool) -> GameState:
    player = reader_for(store, state).player(name)
    if not undo:
        refuse_if_left(state, player)
        if not player.playing:
            store.notices.append(
                warning(
                    _("{name} had a result of {total}, which no longer counts.", name=player.name, total=player.total)
                )
            )
    elif not player.left:
        raise YatzyError("nothing_to_undo", _("{name} has not left game {game}.", name=player.name, game=state.game.id))
    return add_entry(store, state, Returned(player.seat) if undo else Left(player.seat))


@writing
@minding_ended_seasons
def leave(store: Transaction, game_id: int | None, name: str, *, undo: bool, table: int | None = None) -> GameState:
    return mark_left(store, _game_meant(store, game_id, table, "leave", name), name, undo=undo)
