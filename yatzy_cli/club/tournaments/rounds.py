"""This module seats a tournament's rounds, cancels them, and records roll-offs.

A round is seated once its games have been made. The plan has the tables of the rounds that are still to come.
An event is a tournament together with its games' results, a `TournamentState`.
A cut lets only the best go on to a later round, and a roll-off settles a tie across it.
"""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy, sentences
from yatzy_cli.club.games.lifecycle import blank_game, date_meant
from yatzy_cli.club.tournaments.access import find_tournament, load_event, with_warnings
from yatzy_cli.club.tournaments.lookup import entrants_named
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.game.detail_keys import edited
from yatzy_cli.core.game.facts import TournamentTable
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.tournament.facts import Round, Seating, Tournament
from yatzy_cli.core.tournament.next_round import (
    next_seating,
    not_checked_in,
    refuse_if_ended,
    roll_off_won_by,
    way_to_cancel,
)
from yatzy_cli.core.tournament.planned_sheets import ChangedSheets, changed_sheets, plan_by_round
from yatzy_cli.core.tournament.planning import Planner, Reseated, reseated, undone_swaps, unmet_wishes
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction


class Changed(NamedTuple):
    """A tournament after a change, and what the change did to its plan."""

    event: TournamentState
    players: Sequence[str] = ()  # These are the names of those whom the change was about.
    moved: Sequence[Reseated] = ()  # These have another table in a planned round.
    sheets: Sequence[ChangedSheets] = ()  # These are out of date if they were printed from the plan.


def changed(before: Tournament, event: TournamentState, *players: str) -> Changed:
    """Return the event with how its plan differs from that of `before`."""
    after = event.tournament
    moved = list(reseated(before, after))
    sheets = changed_sheets(plan_by_round(before), plan_by_round(after))
    return Changed(event, players, moved, sheets)


def replan_and_save(
    store: Transaction, tournament: Tournament, earlier: Sequence[Seating] | None = None, *, undoing: bool = False
) -> TournamentState:
    """Plan the rounds to come for the players as they now are, save the tournament, and return its event.

    `earlier` is the plan to start from, by default the tournament's own.
    With `undoing`, the plan that these very players last had is brought back if that can be done.
    If no plan can be made, the tournament is saved with none, and a notice says why.
    """
    event = load_event(store, tournament, whole=True)
    planner = Planner(event)
    earlier = tournament.plan if earlier is None else earlier
    try:
        plan = planner.restored(earlier) if undoing else planner.replanned(earlier)
    except YatzyError as error:  # Another entry or withdrawal may yet put it right; `next` is what refuses.
        store.notices.append(error.text)
        plan = ()
    store.notices += [*unmet_wishes(event, plan), *undone_swaps(event, plan)]
    saved = store.tournaments.save(tournament._replace(plan=plan))
    return event.with_tournament(saved)


def past_the_cut(tournament: Tournament) -> YatzyError:
    """Return the refusal of a change that comes when no round for all the entrants is left to seat."""
    return YatzyError(
        "too_late",
        _("It is too late for that: {name} has no round for everybody left to seat.", name=tournament.name),
        way_to_cancel(tournament.name),
    )


def check_in_is_over(tournament: Tournament) -> Text:
    withdraw = Command("tournament withdraw", tournament.name, _("PLAYER"))
    return sentences(
        _("Check-in is for the first round alone, so it leaves nobody out now."),
        remedy("For someone who has gone: {command}", command=withdraw),
    )


def _withdraw_the_absent(store: Transaction, tournament: Tournament, *, may_withdraw: bool) -> Tournament:
    """Withdraw those who have not checked in for the first round, and return the tournament as it then is.

    Without `may_withdraw`, refuse instead if anyone is absent. With it, refuse if nobody has checked in.
    """
    if may_withdraw and tournament.seated:
        store.notices.append(check_in_is_over(tournament))
        return tournament
    missing = not_checked_in(tournament)
    if not missing:
        if may_withdraw and not any(entrant.checked_in for entrant in tournament.entrants):
            way_out = remedy(
                "Leave out --checked-in, or first: {command}",
                command=Command("tournament check-in", tournament.name, _("PLAYER")),
            )
            raise YatzyError("not_checked_in", _("Nobody has checked in."), way_out)
        return tournament
    labels = (f"{store.roster.identify(entrant.player).name} ({entrant.number})" for entrant in missing)
    names = listed(labels, most=30)
    if not may_withdraw:
        cause = plural(
            "{count} player has not checked in: {names}.",
            "{count} players have not checked in: {names}.",
            len(missing),
            names=names,
        )
        command = Command("tournament next", tournament.name, checked_in=True)
        raise YatzyError("not_checked_in", cause, remedy("To withdraw them and begin: {command}", command=command))
    store.notices.append(_("Withdrawn: {names}", names=names))
    after = tournament.with_entrants(entrant._replace(withdrawn=True) for entrant in missing)
    return replan_and_save(store, after).tournament


@writing
def seat_next(store: Transaction, name: str, date: datetime.date | None = None, *, checked_in: bool = False) -> Changed:
    """Make the games of the next round. Without a date, the round has that of the one before it.

    With `checked_in`, those who have not checked in are withdrawn first.
    """
    before = find_tournament(store, name)
    tournament = _withdraw_the_absent(store, before, may_withdraw=checked_in)
    event = load_event(store, tournament, whole=True)
    tables, is_final = next_seating(event)
    change = changed(before, event)
    if not is_final:
        store.notices += unmet_wishes(event, [tables])
    _tell_of_unconfirmed_results(store, event)
    date = _date_of_next_round(store, event, date)
    seated = _make_games(store, event, tables, date, is_final=is_final)
    tournament = tournament._replace(seated=(*tournament.seated, seated), plan=tournament.plan[1:])
    store.tournaments.save(tournament)
    event = with_warnings(store, load_event(store, tournament))
    return change._replace(event=event)


def _tell_of_unconfirmed_results(store: Transaction, event: TournamentState) -> None:
    if game_ids := [game.id for game in event.unconfirmed]:
        store.notices.append(
            _("Results that tables sent in count, though they are not confirmed: game {games}.", games=listed(game_ids))
        )


def _date_of_next_round(
    store: Transaction, event: TournamentState, typed: datetime.date | None
) -> datetime.date | None:
    """Return the date that was typed, or else that of the latest round, or else the tournament's."""
    if typed:
        return date_meant(store, typed)
    if event.games:
        return event.date_of(len(event.games))
    return event.tournament.date


def _make_games(
    store: Transaction,
    event: TournamentState,
    tables: Sequence[Sequence[str]],
    date: datetime.date | None,
    *,
    is_final: bool,
) -> Round:
    """Save a new game for each table of player ids, and return the round that they make up."""
    tournament = event.tournament
    round_number = len(tournament.seated) + 1
    players_by_id = {
        entrant.player.id: entrant.player._replace(name=event.name(entrant.player.id))
        for entrant in tournament.entrants
    }
    games = []
    for table_number, player_ids in enumerate(tables, 1):
        players = [players_by_id[player_id] for player_id in player_ids]
        game = blank_game(store, players, tournament.rules, date)
        table = TournamentTable(tournament.ref, round_number, table_number, is_final)
        store.save_game(game._replace(table=table))
        games.append(game)
    uids = tuple(game.uid for game in games)
    game_ids = tuple(game.id for game in games)
    passed_over = tuple(entrant.player.id for entrant in tournament.entrants if not entrant.is_active)
    return Round(is_final, uids, game_ids, passed_over)


def seated_round(tournament: Tournament, number: int | None) -> Round:
    """Return the round with that number, or by default the latest. Refuse if it is not seated."""
    if number is None:
        number = len(tournament.seated)
    if not 1 <= number <= len(tournament.seated):
        raise not_seated(tournament, max(1, number))
    return tournament.seated[number - 1]


def round_games(store: Transaction, tournament: Tournament, number: int | None) -> list[GameState]:
    """Return the games of a seated round, which by default is the latest. A game whose file is gone is left out."""
    seated = seated_round(tournament, number)
    states = [store.game(game_id) for game_id in seated.games]
    return [state for state in states if state and seated.has(state.game)]


def not_seated(tournament: Tournament, number: int) -> YatzyError:
    return YatzyError(
        "round_not_seated",
        _("Round {round} of {name} is not seated.", round=number, name=tournament.name),
        remedy("To seat the next round: {command}", command=Command("tournament next", tournament.name)),
    )


@reading
def seating(
    store: Transaction, name: str, number: int | None, *, every_round: bool
) -> tuple[TournamentState, Sequence[int]]:
    """Return the event and the numbers of the rounds to show. By default that is the latest that is seated."""
    tournament = find_tournament(store, name)
    planned_rounds = 0 if tournament.ended else len(tournament.plan)
    known_numbers = range(1, len(tournament.seated) + planned_rounds + 1)
    number = number or len(tournament.seated)
    numbers = [candidate for candidate in known_numbers if every_round or candidate == number]
    if not numbers:
        raise not_seated(tournament, max(1, number))
    return load_event(store, tournament), numbers


@writing
def cancel_round(store: Transaction, name: str) -> Changed:
    """Delete the latest round's games, and put its tables back in the plan. A round with any entry is refused."""
    tournament = find_tournament(store, name)
    refuse_if_ended(tournament)
    states = round_games(store, tournament, number=None)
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
    unseated = tournament._replace(seated=tournament.seated[:-1])
    as_printed = unseated._replace(plan=(cancelled, *tournament.plan))
    after = replan_and_save(store, unseated, as_printed.plan)
    return Changed(after, sheets=changed(as_printed, after).sheets)


@writing
def record_roll_off(store: Transaction, name: str, typed: Sequence[str]) -> Changed:
    """Record that the entrants who are named won a roll-off. If none is named, take the latest roll-off back."""
    tournament = find_tournament(store, name)
    event = load_event(store, tournament, whole=True)
    winners = [entrant.player.id for entrant in entrants_named(store, tournament, typed)]
    if winners:
        roll_off = roll_off_won_by(event, winners)._replace(id=new_id())
        roll_offs = (*tournament.roll_offs, roll_off)
    elif tournament.roll_offs:
        roll_offs = tournament.roll_offs[:-1]
    else:
        raise YatzyError("nothing_to_undo", _("There is no roll-off to take back."))
    saved = store.tournaments.save(tournament._replace(roll_offs=roll_offs))
    event = with_warnings(store, event.with_tournament(saved))
    return Changed(event, [event.name(winner) for winner in winners])
