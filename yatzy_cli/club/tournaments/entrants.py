"""Changes on the day: late entries, withdrawals, no-shows and penalties, and taking each back."""

from collections.abc import Callable
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.club.games.seats import mark_left, seat_player, unseat_player
from yatzy_cli.club.leagues.enrolment import enrol
from yatzy_cli.club.tournaments.access import find_tournament, load_event, warn_of_upsets
from yatzy_cli.club.tournaments.rounds import past_the_cut, refuse_field, replanned, round_games
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import Ref, clean_name, quoted, suggestion
from yatzy_cli.core.tournament.facts import Entrant, Penalty, Tournament
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.formats.tournament import MAX_REASON, save_tournament
from yatzy_cli.store.transaction import Store, Transaction


class Changed(NamedTuple):
    event: TournamentState
    player: str


def _entrant_of(ledger: Transaction, tournament: Tournament, who: Ref) -> Entrant | None:
    return next((entrant for entrant in tournament.entrants if ledger.roster.identify(entrant.player) == who), None)


def _find(ledger: Transaction, name: str, player: str) -> tuple[Tournament, Entrant, Ref]:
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


def _latest_games(ledger: Transaction, tournament: Tournament) -> list[GameState]:
    return round_games(ledger, tournament, None) if tournament.seated else []


def _seat_of(states: list[GameState], who: Ref) -> GameState | None:
    return next((state for state in states if any(player.id == who.id for player in state.players)), None)


def _command(tournament: Tournament, action: str, who: Ref) -> str:
    return f"yatzy tournament {action} {quoted(tournament.name)} {quoted(who.name)}"


def join(store: Store, name: str, player: str, table: int | None) -> Changed:
    with store.open(writing=True) as ledger:
        tournament, (who,) = find_tournament(ledger, name), enrol(ledger, [player])
        entrant, states = _entrant_of(ledger, tournament, who), _latest_games(ledger, tournament)
        is_open = not tournament.follows_cut(len(tournament.seated)) and not _seat_of(states, who)
        free = {
            state.game.table.number: state
            for state in states
            if is_open and state.game.table and len(state.players) < tournament.table_size and not _has_result(state)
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


def _has_result(state: GameState) -> bool:
    return state.finished or any(player.recorded for player in state.players)


def take_entry_back(store: Store, name: str, player: str) -> Changed:
    with store.open(writing=True) as ledger:
        tournament, entrant, who = _find(ledger, name, player)
        event, state = (load_event(ledger, tournament, whole=True), _seat_of(_latest_games(ledger, tournament), who))
        games = [game for games in event.games for game in games if entrant.player.id in event.seats(game)]
        if games:
            seat = next(player for player in state.players if player.id == who.id) if state else None
            came_late = state and seat and any(e.kind == "join" and e.seat == seat.seat for e in state.game.entries)
            if len(games) > 1 or not (state and came_late):
                cause = _("{name} has been seated, and so keeps a row.", name=who.name)
                raise YatzyError(
                    "already_seated",
                    cause,
                    _("To withdraw them: {command}", command=_command(tournament, "withdraw", who)),
                )
            unseat_player(ledger, state, who.name)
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
        state = _seat_of(_latest_games(ledger, tournament), who)
        if not undo and state and any(seat.id == who.id and seat.playing for seat in state.players):
            command = _command(tournament, "no-show", who)
            ledger.notices.append(
                _(
                    "{name} still has a seat in game {game}. If they will not play it: {command}",
                    name=who.name,
                    game=state.game.id,
                    command=command,
                )
            )
        return Changed(
            replanned(ledger, _replaced(tournament, entrant, entrant._replace(withdrawn=not undo))), who.name
        )


def no_show(store: Store, name: str, player: str, number: int | None, *, undo: bool) -> Changed:
    with store.open(writing=True) as ledger:
        tournament, _entrant, who = _find(ledger, name, player)
        if not (state := _seat_of(round_games(ledger, tournament, number), who)):
            command = f"yatzy tournament seating {quoted(tournament.name)} --all"
            raise YatzyError(
                "not_at_table", _("{name} has no seat in that round. See: {command}", name=who.name, command=command)
            )
        mark_left(ledger, state, who.name, undo=undo)
        return Changed(load_event(ledger, tournament), who.name)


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
        warn_of_upsets(ledger, event := load_event(ledger, tournament))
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
