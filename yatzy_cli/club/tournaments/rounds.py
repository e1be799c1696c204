"""Making a tournament, and seating its rounds."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, either
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.games.lifecycle import Setup, blank_game, refuse_crowd
from yatzy_cli.club.leagues.enrolment import enrol, refuse_taken_name
from yatzy_cli.club.tournaments.access import find_tournament, load_event, with_warnings
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.documents import MAX_NUMBER
from yatzy_cli.core.game.facts import TournamentTable
from yatzy_cli.core.game.history import edited
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.names import clean_name, name_key, refuse_repeats
from yatzy_cli.core.seating.plans import table_sizes
from yatzy_cli.core.tournament.facts import MAX_ENTRANTS, MAX_ROUNDS, Entrant, Round, Seating, Tournament
from yatzy_cli.core.tournament.next_round import next_seating, roll_off_won_by, way_to_cancel
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.core.tournament.systems import SYSTEMS
from yatzy_cli.store.transaction import Transaction, new_id

_LIMITS = {"rounds": (1, MAX_ROUNDS), "final": (0, MAX_NUMBER)}


class Format(NamedTuple):
    """None leaves a setting as it is."""

    rounds: int | None = None
    table_size: int | None = None
    final: int | None = None


def refuse_too_many_entrants(entrants: int) -> None:
    if entrants > MAX_ENTRANTS:
        message = _(
            "A tournament takes at most {limit} players, not {count}. Split it in two.",
            limit=MAX_ENTRANTS,
            count=entrants,
        )
        raise YatzyError("too_many_players", message)


def _with_format(tournament: Tournament, wanted: Format) -> Tournament:
    tournament.system.check_settings(rounds=wanted.rounds, final=wanted.final)
    for key, (low, high) in _LIMITS.items():
        if (value := getattr(wanted, key)) is not None and not low <= value <= high:
            raise UsageError(
                _("{option} must be a whole number from {low} to {high}.", option=f"--{key}", low=low, high=high)
            )
    tournament = tournament._replace(**{key: value for key, value in wanted._asdict().items() if value is not None})
    refuse_crowd(max(tournament.table_size, tournament.final))
    if len(tournament.active) < 2:
        raise YatzyError("seated_alone", _("A tournament takes at least two players, so that nobody has to sit alone."))
    table_sizes(len(tournament.active), tournament.table_size)
    tournament.system.check_format(tournament)
    return tournament


def replan_and_save(
    store: Transaction, tournament: Tournament, earlier: Sequence[Seating] | None = None
) -> TournamentState:
    """Plan the rounds to come for the players as they now are, and save."""
    event = load_event(store, tournament, whole=True)
    try:
        plan = event.replanned(tournament.plan if earlier is None else earlier)
    except YatzyError as error:  # Another entry or withdrawal may yet put it right; `next` is what refuses.
        store.notices.append(error.text)
        plan = ()
    return event.with_tournament(store.tournaments.save(tournament._replace(plan=plan)))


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
    refuse_too_many_entrants(len(players))
    refuse_taken_name(store, name)
    if system not in SYSTEMS:
        raise UsageError(_("{option} must be {choices}.", option="--system", choices=either(SYSTEMS)))
    tournament = Tournament(
        new_id(16),
        clean_name(name),
        setup.rules_in(store),
        setup.date_in(store),
        SYSTEMS[system],
        rounds=3,
        table_size=4,
        final=4,
        seed=int.from_bytes(os.urandom(3)) if seed is None else seed,
        entrants=tuple(Entrant(player, number) for number, player in enumerate(enrol(store, players), 1)),
    )
    return replan_and_save(store, _with_format(tournament, wanted))


@writing
def change_format(store: Transaction, name: str, wanted: Format) -> TournamentState:
    tournament = find_tournament(store, name)
    if tournament.follows_cut(len(tournament.seated)) or any(seated.final for seated in tournament.seated):
        raise past_the_cut(tournament)
    return replan_and_save(store, _with_format(tournament, wanted))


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
        games.append(game)
    out = tuple(entrant.player.id for entrant in tournament.entrants if entrant.withdrawn)
    seated = Round(final, tuple(game.uid for game in games), tuple(game.id for game in games), out)
    tournament = tournament._replace(seated=(*tournament.seated, seated), plan=tournament.plan[1:])
    store.tournaments.save(tournament)
    return with_warnings(store, load_event(store, tournament))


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
    wanted = [each for each in known if every_round or each == number]
    if not wanted:
        raise not_seated(tournament, max(1, number))
    return load_event(store, tournament), wanted


@writing
def cancel_round(store: Transaction, name: str) -> TournamentState:
    tournament = find_tournament(store, name)
    states = round_games(store, tournament, None)
    for state in states:
        if state.game.standing_entries():
            raise YatzyError(
                "round_has_results",
                _("Round {round} has results, so it cannot be cancelled.", round=len(tournament.seated)),
                remedy("To take them back: {command}", command=Command("undo", game=state.game.id)),
            )
        store.save_game(edited(state.game, deleted=True))
    event = load_event(store, tournament)
    cancelled = tuple(tuple(event.seats(game)) for game in event.games[-1])
    return replan_and_save(store, tournament._replace(seated=tournament.seated[:-1]), (cancelled, *tournament.plan))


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
def restore(store: Transaction, name: str) -> str:
    """The latest of that name."""
    deleted = [
        each
        for each in store.tournaments.survey().tournaments
        if each.deleted and not each.taken_back and name_key(each.name) == name_key(name)
    ]
    if not deleted:
        raise YatzyError("nothing_to_undo", _("Nothing called “{name}” has been deleted.", name=name[:60]))
    refuse_taken_name(store, name)
    tournament = max(deleted, key=lambda each: str(each.date))
    entrants = [store.roster.identify(entrant.player) for entrant in tournament.entrants]
    refuse_repeats(entrants)
    return store.tournaments.save(tournament._replace(deleted=False)).name


@writing
def record_roll_off(store: Transaction, name: str, winners: Sequence[str]) -> TournamentState:
    """With no winners, the latest roll-off is taken back."""
    tournament = find_tournament(store, name)
    event = load_event(store, tournament, whole=True)
    if winners:
        roll_offs = (*tournament.roll_offs, roll_off_won_by(event, winners)._replace(id=new_id()))
    elif tournament.roll_offs:
        roll_offs = tournament.roll_offs[:-1]
    else:
        raise YatzyError("nothing_to_undo", _("There is no roll-off to take back."))
    return with_warnings(store, event.with_tournament(store.tournaments.save(tournament._replace(roll_offs=roll_offs))))
