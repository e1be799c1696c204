"""Seating a tournament's rounds."""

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
from yatzy_cli.core.tournament.next_round import absent, next_seating, refuse_if_ended, roll_off_won_by, way_to_cancel
from yatzy_cli.core.tournament.planned_sheets import ChangedSheets, changed_sheets, plan_by_round
from yatzy_cli.core.tournament.planning import Planner, Reseated, reseated, undone_swaps, unmet_wishes
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction


class Changed(NamedTuple):
    event: TournamentState
    players: Sequence[str] = ()  # This is whom the change was about.
    moved: Sequence[Reseated] = ()
    sheets: Sequence[ChangedSheets] = ()


def changed(before: Tournament, event: TournamentState, *players: str) -> Changed:
    after = event.tournament
    return Changed(
        event, players, list(reseated(before, after)), changed_sheets(plan_by_round(before), plan_by_round(after))
    )


def replan_and_save(
    store: Transaction, tournament: Tournament, earlier: Sequence[Seating] | None = None, *, undoing: bool = False
) -> TournamentState:
    """Plan the rounds to come for the players as they now are, and save."""
    event = load_event(store, tournament, whole=True)
    planner = Planner(event)
    earlier = tournament.plan if earlier is None else earlier
    try:
        plan = planner.restored(earlier) if undoing else planner.replanned(earlier)
    except YatzyError as error:  # Another entry or withdrawal may yet put it right; `next` is what refuses.
        store.notices.append(error.text)
        plan = ()
    store.notices += [*unmet_wishes(event, plan), *undone_swaps(event, plan)]
    return event.with_tournament(store.tournaments.save(tournament._replace(plan=plan)))


def past_the_cut(tournament: Tournament) -> YatzyError:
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


def _without_the_absent(store: Transaction, tournament: Tournament, may_withdraw: bool) -> Tournament:
    if may_withdraw and tournament.seated:
        store.notices.append(check_in_is_over(tournament))
        return tournament
    if not (missing := absent(tournament)):
        if may_withdraw and not any(entrant.checked_in for entrant in tournament.entrants):
            way_out = remedy(
                "Leave out --checked-in, or first: {command}",
                command=Command("tournament check-in", tournament.name, _("PLAYER")),
            )
            raise YatzyError("not_checked_in", _("Nobody has checked in."), way_out)
        return tournament
    names = listed((f"{store.roster.identify(entrant.player).name} ({entrant.number})" for entrant in missing), most=30)
    if not may_withdraw:
        raise YatzyError(
            "not_checked_in",
            plural(
                "{count} player has not checked in: {names}.",
                "{count} players have not checked in: {names}.",
                len(missing),
                names=names,
            ),
            remedy(
                "To withdraw them and begin: {command}",
                command=Command("tournament next", tournament.name, checked_in=True),
            ),
        )
    store.notices.append(_("Withdrawn: {names}", names=names))
    return replan_and_save(
        store, tournament.with_entrants(entrant._replace(withdrawn=True) for entrant in missing)
    ).tournament


@writing
def seat_next(store: Transaction, name: str, date: datetime.date | None = None, *, checked_in: bool = False) -> Changed:
    """Without a date, the round has that of the one before it."""
    before = find_tournament(store, name)
    tournament = _without_the_absent(store, before, checked_in)
    event = load_event(store, tournament, whole=True)
    tables, final = next_seating(event)
    change = changed(before, event)
    store.notices += [] if final else unmet_wishes(event, [tables])
    if unconfirmed := [game.id for game in event.unconfirmed]:
        store.notices.append(
            _(
                "Results that tables sent in count, though they are not confirmed: game {games}.",
                games=listed(unconfirmed),
            )
        )
    if date:
        date = date_meant(store, date)
    elif event.games:
        date = event.date_of(len(event.games))
    else:
        date = tournament.date
    entered = {
        entrant.player.id: entrant.player._replace(name=event.name(entrant.player.id))
        for entrant in tournament.entrants
    }
    games = []
    for number, table in enumerate(tables, 1):
        game = blank_game(store, [entered[player] for player in table], tournament.rules, date)
        store.save_game(game._replace(table=TournamentTable(tournament.ref, len(tournament.seated) + 1, number, final)))
        games.append(game)
    out = tuple(entrant.player.id for entrant in tournament.entrants if not entrant.is_active)
    seated = Round(final, tuple(game.uid for game in games), tuple(game.id for game in games), out)
    tournament = tournament._replace(seated=(*tournament.seated, seated), plan=tournament.plan[1:])
    store.tournaments.save(tournament)
    return change._replace(event=with_warnings(store, load_event(store, tournament)))


def round_games(store: Transaction, tournament: Tournament, number: int | None) -> list[GameState]:
    """Return the games of a seated round; by default the latest."""
    number = len(tournament.seated) if number is None else number
    if not 1 <= number <= len(tournament.seated):
        raise not_seated(tournament, max(1, number))
    seated = tournament.seated[number - 1]
    states = filter(None, map(store.game, seated.games))
    return [state for state in states if seated.has(state.game)]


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
    known = range(1, len(tournament.seated) + (0 if tournament.ended else len(tournament.plan)) + 1)
    number = number or len(tournament.seated)
    wanted = [candidate for candidate in known if every_round or candidate == number]
    if not wanted:
        raise not_seated(tournament, max(1, number))
    return load_event(store, tournament), wanted


@writing
def cancel_round(store: Transaction, name: str) -> Changed:
    tournament = find_tournament(store, name)
    refuse_if_ended(tournament)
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
    unseated = tournament._replace(seated=tournament.seated[:-1])
    as_printed = unseated._replace(plan=(cancelled, *tournament.plan))
    after = replan_and_save(store, unseated, as_printed.plan)
    return Changed(after, sheets=changed(as_printed, after).sheets)


@writing
def record_roll_off(store: Transaction, name: str, typed: Sequence[str]) -> Changed:
    """With no winners, the latest roll-off is taken back."""
    tournament = find_tournament(store, name)
    event = load_event(store, tournament, whole=True)
    winners = [entrant.player.id for entrant in entrants_named(store, tournament, typed)]
    if winners:
        roll_offs = (*tournament.roll_offs, roll_off_won_by(event, winners)._replace(id=new_id()))
    elif tournament.roll_offs:
        roll_offs = tournament.roll_offs[:-1]
    else:
        raise YatzyError("nothing_to_undo", _("There is no roll-off to take back."))
    event = event.with_tournament(store.tournaments.save(tournament._replace(roll_offs=roll_offs)))
    return Changed(with_warnings(store, event), list(map(event.name, winners)))
