"""Making a tournament, and seating its rounds."""

import datetime
import os
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.club.games.lifecycle import Setup, blank_game, refuse_crowd
from yatzy_cli.club.leagues.enrolment import enrol, refuse_taken_name
from yatzy_cli.club.tournaments.access import find_tournament, load_event, warn_of_upsets
from yatzy_cli.core.game.facts import TournamentTable
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import clean_name, name_key, quoted
from yatzy_cli.core.seating.plans import table_sizes
from yatzy_cli.core.tournament.cuts import cut_after, is_finished, tie_lines
from yatzy_cli.core.tournament.facts import MAX_ENTRANTS, Entrant, RollOff, Round, Seating, Tournament
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.formats.tournament import save_tournament
from yatzy_cli.store.transaction import Store, Transaction, new_id

_KNOCKOUT_TABLE = 4


class Format(NamedTuple):
    """None leaves a setting as it is."""

    rounds: int | None = None
    table_size: int | None = None
    final: int | None = None


def refuse_field(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        message = _(
            "A tournament takes at most {limit} players, not {count}. Split it in two.",
            limit=MAX_ENTRANTS,
            count=entrants,
        )
        raise YatzyError("too_many_players", message)


def _with_format(tournament: Tournament, wanted: Format) -> Tournament:
    if tournament.knockout and (wanted.rounds, wanted.final) != (None, None):
        message = _(
            "A knockout goes on until one table is left, and that is its final. Leave out --rounds and --final."
        )
        raise YatzyError("invalid_format", message)
    tournament = tournament._replace(**{key: value for key, value in wanted._asdict().items() if value is not None})
    refuse_crowd(max(tournament.table_size, tournament.final))
    if len(tournament.active) < 2:
        raise YatzyError("seated_alone", _("A tournament takes at least two players, so that nobody has to sit alone."))
    table_sizes(len(tournament.active), tournament.table_size)
    if tournament.final == 1:
        raise YatzyError("invalid_format", _("A final takes at least two players. For none, give --final 0."))
    if tournament.knockout and tournament.table_size < _KNOCKOUT_TABLE:
        raise YatzyError(
            "invalid_format", _("Two go on from each table in a knockout, so give a --table-size of 4 or more.")
        )
    if not tournament.knockout and tournament.rounds < len(tournament.seated):
        message = _(
            "Round {round} is already seated. Cancel it first, or keep more rounds.", round=len(tournament.seated)
        )
        raise YatzyError("invalid_format", message)
    return tournament


def replanned(ledger: Transaction, tournament: Tournament, earlier: Sequence[Seating] | None = None) -> TournamentState:
    """Plan the rounds to come for the players as they now are, and save."""
    event, plan = load_event(ledger, tournament, whole=True), tournament.plan[:0]
    try:
        if tournament.open_rounds:
            plan = event.planned(
                tournament.active, tournament.open_rounds, tournament.plan if earlier is None else earlier
            )
    except YatzyError as error:  # Another entry or withdrawal may yet put it right; `next` is what refuses.
        ledger.notices.append(error.message)
    event.tournament = tournament._replace(plan=plan)
    save_tournament(ledger, event.tournament)
    return event


def create(
    store: Store, name: str, players: Sequence[str], setup: Setup, system: str, wanted: Format, seed: int | None
) -> TournamentState:
    refuse_field(len(players))
    with store.open(writing=True) as ledger:
        refuse_taken_name(ledger, name)
        tournament = Tournament(
            new_id(16),
            clean_name(name),
            setup.rules_in(ledger),
            setup.date or datetime.date.today(),
            system,
            rounds=3,
            table_size=4,
            final=4,
            seed=int.from_bytes(os.urandom(3)) if seed is None else seed,
            entrants=tuple(map(Entrant, enrol(ledger, players))),
        )
        return replanned(ledger, _with_format(tournament, wanted))


def change_format(store: Store, name: str, wanted: Format) -> TournamentState:
    with store.open(writing=True) as ledger:
        tournament = find_tournament(ledger, name)
        if tournament.follows_cut(len(tournament.seated)) or any(seated.final for seated in tournament.seated):
            raise past_the_cut(tournament)
        return replanned(ledger, _with_format(tournament, wanted))


def past_the_cut(tournament: Tournament) -> YatzyError:
    return YatzyError(
        "too_late",
        _("It is too late for that: {name} has no round for everybody left to seat.", name=tournament.name),
        _(
            "A round with no results can be cancelled: {command}",
            command=f"yatzy tournament cancel {quoted(tournament.name)}",
        ),
    )


def _refuse_tables_out(event: TournamentState) -> None:
    out = [game for games in event.games for game in games if not game.finished and game.table]
    if out:
        raise YatzyError(
            "tables_out",
            plural(
                "{count} table has no result yet: {tables}.",
                "{count} tables have no result yet: {tables}.",
                len(out),
                tables=listed(
                    _("table {table} (game {game})", table=game.table.number, game=game.id)
                    for game in out
                    if game.table
                ),
            ),
            _("See: {command}", command=f"yatzy tournament status {quoted(event.tournament.name)}"),
        )


def _next_seating(event: TournamentState) -> tuple[Seating, bool]:
    """The tables, and whether they are the final."""
    tournament = event.tournament
    if tournament.open_rounds:
        tables = (tournament.plan or event.planned(tournament.active, 1))[0]
        return tables, tournament.knockout and len(tables) == 1
    if is_finished(event):
        command = f"yatzy standings {quoted(tournament.name)}"
        raise YatzyError(
            "tournament_finished", _("{name} is finished.", name=tournament.name), _("See: {command}", command=command)
        )
    cut = cut_after(event, len(tournament.seated))
    if cut.ties:
        raise YatzyError("tie_at_cut", *tie_lines(event, cut.ties))
    if not tournament.knockout or len(cut.through) <= tournament.table_size:
        return (tuple(cut.through),), True
    return event.planned(cut.through, 1)[0], False


def seat_next(store: Store, name: str) -> TournamentState:
    with store.open(writing=True) as ledger:
        tournament = find_tournament(ledger, name)
        event = load_event(ledger, tournament, whole=True)
        _refuse_tables_out(event)
        tables, final = _next_seating(event)
        entered = {
            entrant.player.id: entrant.player._replace(name=event.name(entrant.player.id))
            for entrant in tournament.entrants
        }
        games = []
        for number, table in enumerate(tables, 1):
            game = blank_game(ledger, [entered[player] for player in table], tournament.rules, tournament.date)
            ledger.save_game(
                game._replace(table=TournamentTable(tournament.ref, len(tournament.seated) + 1, number, final))
            )
            games.append(game.id)
        out = tuple(entrant.player.id for entrant in tournament.entrants if entrant.withdrawn)
        tournament = tournament._replace(
            seated=(*tournament.seated, Round(final, tuple(games), out)), plan=tournament.plan[1:]
        )
        save_tournament(ledger, tournament)
        warn_of_upsets(ledger, event := load_event(ledger, tournament))
        return event


def round_games(ledger: Transaction, tournament: Tournament, number: int | None) -> list[GameState]:
    """The games of a seated round; by default the latest."""
    number = len(tournament.seated) if number is None else number
    if not 1 <= number <= len(tournament.seated):
        raise not_seated(tournament, max(1, number))
    return [state for game in tournament.seated[number - 1].games if (state := ledger.game(game))]


def not_seated(tournament: Tournament, number: int) -> YatzyError:
    return YatzyError(
        "round_not_seated",
        _("Round {round} of {name} is not seated.", round=number, name=tournament.name),
        _("To seat the next round: {command}", command=f"yatzy tournament next {quoted(tournament.name)}"),
    )


def sheets(store: Store, name: str, number: int | None) -> list[GameState]:
    with store.open() as ledger:
        return round_games(ledger, find_tournament(ledger, name), number)


def cancel_round(store: Store, name: str) -> TournamentState:
    with store.open(writing=True) as ledger:
        tournament = find_tournament(ledger, name)
        states = round_games(ledger, tournament, None)
        for state in states:
            if state.game.standing_entries():
                raise YatzyError(
                    "round_has_results",
                    _("Round {round} has results, so it cannot be cancelled.", round=len(tournament.seated)),
                    _("To take them back: {command}", command=f"yatzy undo --game {state.game.id}"),
                )
            ledger.save_game(state.game._replace(deleted=True))
        event = load_event(ledger, tournament)
        cancelled = tuple(tuple(event.seats(game)) for game in event.games[-1])
        return replanned(ledger, tournament._replace(seated=tournament.seated[:-1]), (cancelled, *tournament.plan))


def delete(store: Store, name: str) -> str:
    with store.open(writing=True) as ledger:
        tournament = find_tournament(ledger, name)
        if tournament.seated:
            raise YatzyError(
                "round_seated",
                _("{name} has a seated round, so it cannot be deleted.", name=tournament.name),
                _(
                    "A round with no results can be cancelled: {command}",
                    command=f"yatzy tournament cancel {quoted(tournament.name)}",
                ),
            )
        save_tournament(ledger, tournament._replace(deleted=True))
        return tournament.name


def record_roll_off(store: Store, name: str, winners: Sequence[str]) -> TournamentState:
    """With no winners, the latest roll-off is taken back."""
    with store.open(writing=True) as ledger:
        tournament = find_tournament(ledger, name)
        event = load_event(ledger, tournament, whole=True)
        if winners:
            roll_offs = (*tournament.roll_offs, _roll_off(event, winners))
        elif tournament.roll_offs:
            roll_offs = tournament.roll_offs[:-1]
        else:
            raise YatzyError("nothing_to_undo", _("There is no roll-off to take back."))
        event.tournament = tournament._replace(roll_offs=roll_offs)
        save_tournament(ledger, event.tournament)
        warn_of_upsets(ledger, event)
        return event


def _roll_off(event: TournamentState, winners: Sequence[str]) -> RollOff:
    tournament, keys = event.tournament, set(map(name_key, winners))
    # A correction can make a tie at a cut that has been passed.
    cuts = [
        number
        for number, seated in enumerate(tournament.seated, 1)
        if tournament.follows_cut(number + 1) and not seated.final and all(map(event.is_complete, range(1, number + 1)))
    ]
    ties = [(number, tie) for number in cuts for tie in cut_after(event, number).ties]
    if not ties:
        _refuse_tables_out(event)
        message = _("Nobody is tied across a cut in {name}, so there is nothing to roll off.", name=tournament.name)
        raise YatzyError("no_tie", message)
    for number, tie in ties:
        chosen = tuple(player for player in tie.players if name_key(event.name(player)) in keys)
        if len(chosen) == len(winners) == tie.seats:
            return RollOff(number, tie.players, chosen)
    lines = tie_lines(event, [tie for _number, tie in ties])
    raise YatzyError("not_in_tie", _("Name the winners of one tie, one for each seat."), *lines)
