"""What comes next in a tournament, and what stands in its way."""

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
    """Return the next round's tables, and whether they are the final."""
    tournament = event.tournament
    number = len(tournament.seated) + 1
    refuse_if_ended(tournament)
    refuse_tables_out(event)
    if tournament.open_rounds:
        tables = (tournament.plan or Planner(event).fresh(1))[0]
        return tables, tournament.system.is_final(number, len(tournament.active))
    if event.finished:
        way_out = remedy("See: {command}", command=Command("standings", tournament.name))
        raise YatzyError("tournament_finished", _("{name} is finished.", name=tournament.name), way_out)
    cut = event.cut_after(number - 1)
    if cut.ties:
        raise YatzyError("tie_at_cut", *tie_lines(event, cut.ties))
    if tournament.system.is_final(number, len(cut.through)):
        return (tuple(cut.through),), True
    return Planner(event, cut.through).fresh(1)[0], False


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


def absent(tournament: Tournament) -> list[Entrant]:
    """Return who has not checked in, if anyone has. That matters for the first round alone."""
    is_in_use = not tournament.seated and any(entrant.checked_in for entrant in tournament.entrants)
    return [entrant for entrant in tournament.entrants if is_in_use and entrant.is_active and not entrant.checked_in]


def refuse_tables_out(event: TournamentState) -> None:
    out = [
        _("table {table} (game {game})", table=game.table.number, game=game.id)
        for game in event.tables_out
        if game.table
    ]
    if out:
        raise YatzyError(
            "tables_out",
            plural(
                "{count} table has no result yet: {tables}.",
                "{count} tables have no result yet: {tables}.",
                len(out),
                tables=listed(out),
            ),
            remedy("See: {command}", command=Command("tournament status", event.tournament.name)),
        )


def roll_off_won_by(event: TournamentState, winners: Sequence[str]) -> RollOff:
    tournament = event.tournament
    # A correction can make a tie at a cut that has been passed.
    cuts = [
        number
        for number, seated in enumerate(tournament.seated, 1)
        if tournament.follows_cut(number + 1) and not seated.final and all(map(event.is_complete, range(1, number + 1)))
    ]
    ties = [(number, tie) for number in cuts for tie in event.cut_after(number).ties]
    if title := event.title_cut():
        ties += [(len(tournament.seated), tie) for tie in title.ties]
    if not ties:
        refuse_tables_out(event)
        message = _("Nobody is tied across a cut in {name}, so there is nothing to roll off.", name=tournament.name)
        raise YatzyError("no_tie", message)
    for number, tie in ties:
        chosen = tuple(player for player in tie.players if player in winners)
        if len(chosen) == len(winners) == tie.seats:
            return RollOff(number, tie.players, chosen)
    lines = tie_lines(event, [tie for _number, tie in ties])
    raise YatzyError("not_in_tie", _("Name the winners of one tie, one for each seat."), *lines)


def tie_lines(event: TournamentState, ties: Sequence[Tie]) -> list[Text]:
    lines: list[Text] = []
    for tie in ties:
        tied = sorted(map(event.name, tie.players), key=sort_key)
        cause = plural(
            "{names} are tied on {score} for {count} seat. They roll off; then record who won:",
            "{names} are tied on {score} for {count} seats. They roll off; then record who won:",
            tie.seats,
            names=listed(tied, most=50),
            score=tie.score,
        )
        command = Command("tournament rolloff", event.tournament.name, *[_("WINNER")] * tie.seats)
        lines += [cause, on_its_own_line(command)]
    return lines


def way_to_cancel(name: str) -> Remedy:
    return remedy("A round with no results can be cancelled: {command}", command=Command("tournament cancel", name))


def upset_warnings(event: TournamentState) -> list[Text]:
    """Return a warning for each seated round that would have had other players with the results as they are now."""
    tournament = event.tournament
    warnings = []
    for number, (games, seated) in enumerate(zip(event.games, tournament.seated, strict=True), 1):
        is_known = len(games) == len(seated.games) and all(map(event.is_complete, range(1, number)))
        if tournament.follows_cut(number) and is_known and (upset := _upset(event, number)):
            warnings.append(upset)
    return warnings


def _upset(event: TournamentState, number: int) -> Text | None:
    cut = event.cut_after(number - 1)
    games = event.games[number - 1]
    seated = [player for game in games for player in event.seats(game)]
    said = []
    if missing := [event.name(player) for player in cut.through if player not in seated]:
        said.append(_("{names} should have gone through.", names=listed(missing)))
    if not cut.ties and (extra := [event.name(player) for player in seated if player not in cut.through]):
        said.append(_("{names} should not have gone through.", names=listed(extra)))
    if not (said or cut.ties):
        return None
    if event.tournament.seated[number - 1].final:
        head = _("Warning: the final is already seated, but the results before it have changed.")
    else:
        head = _("Warning: round {round} is already seated, but the results before it have changed.", round=number)
    can_cancel = number == len(event.games) and not any(result.total for game in games for result in game.results)
    way_out = way_to_cancel(event.tournament.name) if can_cancel else ""
    return warning(head, " ".join(said), _("Nobody is reseated."), *tie_lines(event, cut.ties), way_out)
