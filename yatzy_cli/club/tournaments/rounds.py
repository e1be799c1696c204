"""Making a tournament, and seating its rounds."""

import datetime
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.games.lifecycle import Setup, blank_game, refuse_crowd
from yatzy_cli.club.leagues.enrolment import enrol, refuse_taken_name
from yatzy_cli.club.tournaments.access import find_tournament, load_event, warn_of_upsets
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.game.facts import TournamentTable
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import clean_name
from yatzy_cli.core.seating.plans import table_sizes
from yatzy_cli.core.tournament.facts import MAX_ENTRANTS, Entrant, Round, Seating, Tournament
from yatzy_cli.core.tournament.progress import next_seating, roll_off_won_by, way_to_cancel
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.core.tournament.systems import SYSTEMS
from yatzy_cli.store.transaction import Transaction, new_id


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
    if not tournament.system.has_fixed_rounds and (wanted.rounds, wanted.final) != (None, None):
        message = _(
            "A knockout goes on until one table is left, and that is its final. Leave out --rounds and --final."
        )
        raise YatzyError("invalid_format", message)
    tournament = tournament._replace(**{key: value for key, value in wanted._asdict().items() if value is not None})
    refuse_crowd(max(tournament.table_size, tournament.final))
    if len(tournament.active) < 2:
        raise YatzyError("seated_alone", _("A tournament takes at least two players, so that nobody has to sit alone."))
    table_sizes(len(tournament.active), tournament.table_size)
    tournament.system.check_format(tournament)
    return tournament


def replanned(store: Transaction, tournament: Tournament, earlier: Sequence[Seating] | None = None) -> TournamentState:
    """Plan the rounds to come for the players as they now are, and save."""
    event, plan = load_event(store, tournament, whole=True), tournament.plan[:0]
    try:
        if tournament.open_rounds:
            plan = event.planned(
                tournament.active, tournament.open_rounds, tournament.plan if earlier is None else earlier
            )
    except YatzyError as error:  # Another entry or withdrawal may yet put it right; `next` is what refuses.
        store.notices.append(error.text)
    event.tournament = tournament._replace(plan=plan)
    store.tournaments.save(event.tournament)
    return event


@writing
def create(
    store: Transaction,
    name: str,
    players: Sequence[str],
    players_file: Path | None,
    setup: Setup,
    system: str,
    wanted: Format,
    seed: int | None,
) -> TournamentState:
    if players_file:
        from yatzy_cli.exchange.name_list import read_names

        players = [*players, *read_names(players_file, store.notices.append)]
    refuse_field(len(players))
    refuse_taken_name(store, name)
    tournament = Tournament(
        new_id(16),
        clean_name(name),
        setup.rules_in(store),
        setup.date or datetime.date.today(),
        SYSTEMS[system],
        rounds=3,
        table_size=4,
        final=4,
        seed=int.from_bytes(os.urandom(3)) if seed is None else seed,
        entrants=tuple(map(Entrant, enrol(store, players))),
    )
    return replanned(store, _with_format(tournament, wanted))


@writing
def change_format(store: Transaction, name: str, wanted: Format) -> TournamentState:
    tournament = find_tournament(store, name)
    if tournament.follows_cut(len(tournament.seated)) or any(seated.final for seated in tournament.seated):
        raise past_the_cut(tournament)
    return replanned(store, _with_format(tournament, wanted))


def past_the_cut(tournament: Tournament) -> YatzyError:
    return YatzyError(
        "too_late",
        _("It is too late for that: {name} has no round for everybody left to seat.", name=tournament.name),
        way_to_cancel(tournament),
    )


@writing
def seat_next(store: Transaction, name: str) -> TournamentState:
    tournament = find_tournament(store, name)
    event = load_event(store, tournament, whole=True)
    tables, final = next_seating(event)
    entered = {
        entrant.player.id: entrant.player._replace(name=event.name(entrant.player.id))
        for entrant in tournament.entrants
    }
    games = []
    for number, table in enumerate(tables, 1):
        game = blank_game(store, [entered[player] for player in table], tournament.rules, tournament.date)
        store.save_game(game._replace(table=TournamentTable(tournament.ref, len(tournament.seated) + 1, number, final)))
        games.append(game.id)
    out = tuple(entrant.player.id for entrant in tournament.entrants if entrant.withdrawn)
    tournament = tournament._replace(
        seated=(*tournament.seated, Round(final, tuple(games), out)), plan=tournament.plan[1:]
    )
    store.tournaments.save(tournament)
    warn_of_upsets(store, event := load_event(store, tournament))
    return event


def round_games(store: Transaction, tournament: Tournament, number: int | None) -> list[GameState]:
    """The games of a seated round; by default the latest."""
    number = len(tournament.seated) if number is None else number
    if not 1 <= number <= len(tournament.seated):
        raise not_seated(tournament, max(1, number))
    return [state for game in tournament.seated[number - 1].games if (state := store.game(game))]


def not_seated(tournament: Tournament, number: int) -> YatzyError:
    return YatzyError(
        "round_not_seated",
        _("Round {round} of {name} is not seated.", round=number, name=tournament.name),
        remedy("To seat the next round: {command}", command=Command("tournament next", tournament.name)),
    )


@reading
def sheets(store: Transaction, name: str, number: int | None) -> list[GameState]:
    return round_games(store, find_tournament(store, name), number)


@reading
def seating(
    store: Transaction, name: str, number: int | None, *, every_round: bool
) -> tuple[TournamentState, Sequence[int]]:
    """With the numbers of the rounds to show, seated or planned; by default the latest that is seated."""
    tournament = find_tournament(store, name)
    known = range(1, len(tournament.seated) + len(tournament.plan) + 1)
    number = number or len(tournament.seated)
    if not (known if every_round else number in known):
        raise not_seated(tournament, max(1, number))
    return load_event(store, tournament), known if every_round else [number]


@writing
def cancel_round(store: Transaction, name: str) -> TournamentState:
    tournament = find_tournament(store, name)
    states = round_games(store, tournament, None)
    for state in states:
        if state.game.standing_entries():
            raise YatzyError(
                "round_has_results",
                _("Round {round} has results, so it cannot be cancelled.", round=len(tournament.seated)),
                remedy("To take them back: {command}", command=Command("undo", "--game", state.game.id)),
            )
        store.save_game(state.game._replace(deleted=True))
    event = load_event(store, tournament)
    cancelled = tuple(tuple(event.seats(game)) for game in event.games[-1])
    return replanned(store, tournament._replace(seated=tournament.seated[:-1]), (cancelled, *tournament.plan))


@writing
def delete(store: Transaction, name: str) -> str:
    tournament = find_tournament(store, name)
    if tournament.seated:
        raise YatzyError(
            "round_seated",
            _("{name} has a seated round, so it cannot be deleted.", name=tournament.name),
            way_to_cancel(tournament),
        )
    store.tournaments.save(tournament._replace(deleted=True))
    return tournament.name


@writing
def record_roll_off(store: Transaction, name: str, winners: Sequence[str]) -> TournamentState:
    """With no winners, the latest roll-off is taken back."""
    tournament = find_tournament(store, name)
    event = load_event(store, tournament, whole=True)
    if winners:
        roll_offs = (*tournament.roll_offs, roll_off_won_by(event, winners))
    elif tournament.roll_offs:
        roll_offs = tournament.roll_offs[:-1]
    else:
        raise YatzyError("nothing_to_undo", _("There is no roll-off to take back."))
    event.tournament = tournament._replace(roll_offs=roll_offs)
    store.tournaments.save(event.tournament)
    warn_of_upsets(store, event)
    return event
