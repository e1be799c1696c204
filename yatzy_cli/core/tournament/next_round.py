"""This module works out what comes next in a tournament, and what stands in its way.

`event` is the tournament with its games. A round is "seated" once its games are made, and a table is "out" until it
has a result. A "cut" picks who goes on after a round, and those who are tied across it settle that by a "roll-off".
"""

from collections.abc import Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.base.messages import Command, Remedy, Text, on_its_own_line, remedy, warning
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.cuts import RollOff, Tie
from yatzy_cli.core.tournament.facts import Entrant, Seating, Tournament
from yatzy_cli.core.tournament.planning import Planner
from yatzy_cli.core.tournament.state import TournamentState


def next_seating(event: TournamentState) -> tuple[Seating, bool]:
    """Return the next round's tables, and whether they are the final.

    Refuse if the tournament is over, if a table has no result, or if a tie at the cut is not settled.
    """
    tournament = event.tournament
    number = len(tournament.seated) + 1
    refuse_if_ended(tournament)
    refuse_tables_out(event)
    if tournament.open_rounds:
        plan = tournament.plan or Planner(event).fresh(rounds=1)
        return plan[0], tournament.system.is_final(number, len(tournament.active))
    if event.finished:
        way_out = remedy("See: {command}", command=Command("standings", tournament.name))
        raise YatzyError("tournament_finished", _("{name} is finished.", name=tournament.name), way_out)
    cut = event.cut_after(number - 1)
    if cut.ties:
        raise YatzyError("tie_at_cut", *tie_lines(event, cut.ties))
    if tournament.system.is_final(number, len(cut.through)):
        final_table = tuple(cut.through)
        return (final_table,), True
    plan = Planner(event, cut.through).fresh(rounds=1)
    return plan[0], False


def refuse_if_ended(tournament: Tournament) -> None:
    if tournament.ended:
        way_out = remedy(
            "To take that back: {command}", command=Command("tournament finish", tournament.name, undo=True)
        )
        raise YatzyError("tournament_finished", _("{name} was ended early.", name=tournament.name), way_out)


def no_such_table(number: int, tables: int) -> str:
    return plural(
        "There is no table {table}: there is only table 1.",
        "There is no table {table}. The tables are 1 to {count}.",
        tables,
        table=number,
    )


def not_checked_in(tournament: Tournament) -> list[Entrant]:
    """Return the active entrants who have not checked in.

    The list is empty if nobody at all has checked in, or once the first round is seated.
    """
    uses_check_in = any(entrant.checked_in for entrant in tournament.entrants)
    if tournament.seated or not uses_check_in:
        return []
    return [entrant for entrant in tournament.entrants if entrant.is_active and not entrant.checked_in]


def refuse_tables_out(event: TournamentState) -> None:
    """Raise an error that lists the tables with no result, if there are any."""
    tables = [
        _("table {table} (game {game})", table=game.table.number, game=game.id)
        for game in event.tables_out
        if game.table
    ]
    if not tables:
        return
    cause = plural(
        "{count} table has no result yet: {tables}.",
        "{count} tables have no result yet: {tables}.",
        len(tables),
        tables=listed(tables),
    )
    way_out = remedy("See: {command}", command=Command("tournament status", event.tournament.name))
    raise YatzyError("tables_out", cause, way_out)


def roll_off_won_by(event: TournamentState, winners: Sequence[str]) -> RollOff:
    """Return the roll-off that these players have won. Refuse unless they exactly fill the seats of one tie."""
    ties = _unsettled_ties(event)
    if not ties:
        refuse_tables_out(event)
        name = event.tournament.name
        raise YatzyError(
            "no_tie", _("Nobody is tied across a cut in {name}, so there is nothing to roll off.", name=name)
        )
    for number, tie in ties:
        tied_winners = tuple(player for player in tie.players if player in winners)
        if len(tied_winners) == len(winners) == tie.seats:
            return RollOff(number, tie.players, tied_winners)
    lines = tie_lines(event, [tie for _number, tie in ties])
    raise YatzyError("not_in_tie", _("Name the winners of one tie, one for each seat."), *lines)


def _unsettled_ties(event: TournamentState) -> list[tuple[int, Tie]]:
    """Return each tie at a cut or for the title, with the number of the round that it comes after."""
    tournament = event.tournament
    ties = []
    # A correction can make a tie at a cut that has been passed.
    for number, seated in enumerate(tournament.seated, 1):
        has_cut_after = tournament.follows_cut(number + 1) and not seated.final
        if has_cut_after and event.is_complete_up_to(number):
            ties += [(number, tie) for tie in event.cut_after(number).ties]
    if title_cut := event.title_cut():
        ties += [(len(tournament.seated), tie) for tie in title_cut.ties]
    return ties


def tie_lines(event: TournamentState, ties: Sequence[Tie]) -> list[Text]:
    """Return two lines for each tie: who is tied, and the command that records their roll-off."""
    lines: list[Text] = []
    for tie in ties:
        names = sorted((event.name(player) for player in tie.players), key=sort_key)
        cause = plural(
            "{names} are tied on {score} for {count} seat. They roll off; then record who won:",
            "{names} are tied on {score} for {count} seats. They roll off; then record who won:",
            tie.seats,
            names=listed(names, most=50),
            score=tie.score,
        )
        placeholders = [_("WINNER")] * tie.seats
        command = Command("tournament rolloff", event.tournament.name, *placeholders)
        lines += [cause, on_its_own_line(command)]
    return lines


def way_to_cancel(name: str) -> Remedy:
    return remedy("A round with no results can be cancelled: {command}", command=Command("tournament cancel", name))


def upset_warnings(event: TournamentState) -> list[Text]:
    """Return a warning for each seated round that would have had other players with the results as they are now."""
    tournament = event.tournament
    warnings = []
    for number, (games, seated) in enumerate(zip(event.games, tournament.seated, strict=True), 1):
        has_every_game = len(games) == len(seated.games)
        can_be_checked = has_every_game and event.is_complete_up_to(number - 1) and tournament.follows_cut(number)
        if can_be_checked and (upset := _upset_warning(event, number)):
            warnings.append(upset)
    return warnings


def _upset_warning(event: TournamentState, number: int) -> Text | None:
    """Return a warning if the cut before that round is tied or gives other players than are seated, or else None."""
    cut = event.cut_after(number - 1)
    games = event.games[number - 1]
    seated = event.seats_in_round(number)
    missing = [event.name(player) for player in cut.through if player not in seated]
    extra = [event.name(player) for player in seated if player not in cut.through]
    differences = []
    if missing:
        differences.append(_("{names} should have gone through.", names=listed(missing)))
    if extra and not cut.ties:
        differences.append(_("{names} should not have gone through.", names=listed(extra)))
    if not differences and not cut.ties:
        return None
    if event.tournament.seated[number - 1].final:
        heading = _("Warning: the final is already seated, but the results before it have changed.")
    else:
        heading = _("Warning: round {round} is already seated, but the results before it have changed.", round=number)
    has_scores = any(result.total for game in games for result in game.results)
    can_cancel = number == len(event.games) and not has_scores
    way_out = way_to_cancel(event.tournament.name) if can_cancel else ""
    return warning(heading, " ".join(differences), _("Nobody is reseated."), *tie_lines(event, cut.ties), way_out)
