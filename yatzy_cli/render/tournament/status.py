"""Say how a tournament stands, and what to do next.

An `event` is the tournament together with its games. A round is "seated" once it has games. A table is "out" until it
has a result, and "unconfirmed" while the result that it sent in waits for the organiser.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Result, Summary
from yatzy_cli.core.tournament.facts import Entrant, Penalty
from yatzy_cli.core.tournament.next_round import not_checked_in, tie_lines
from yatzy_cli.core.tournament.planning import Reseated
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.game.scoreboard import absence, round_name
from yatzy_cli.render.league.table_report import period_text
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, text_heading

_MOVES_NAMED = 40


def name_and_format_line(event: TournamentState) -> str:
    """Return the tournament's name and its format: how many play, and by which system."""
    tournament = event.tournament
    parts = [
        plural("{count} player", "{count} players", len(tournament.active)),
        *tournament.system.describe(),
    ]
    return f"{tournament.name}: {', '.join(parts)}."


def dates_line(event: TournamentState) -> str:
    """Return the first and the last day of play, or the one day. Before any play, it is the tournament's own date."""
    dates = []
    for number in range(1, len(event.games) + 1):
        if date := event.date_of(number):
            dates.append(date)
    if not dates:
        return day(event.tournament.date)
    return period_text(min(dates), max(dates))


def progress_line(event: TournamentState) -> str:
    seated = event.tournament.seated
    if not seated:
        return _("No round is seated yet.")
    if event.finished:
        return _("The tournament was ended early.") if event.tournament.ended else _("The tournament is over.")
    done = sum(game.finished for game in event.games[-1])
    name = round_name(len(seated), seated[-1].final)
    return _("{round}: {done} of {tables} tables have a result.", round=name, done=done, tables=len(seated[-1].games))


def next_steps(event: TournamentState) -> list[Text]:
    """Return the lines that tell the organiser what to do next, with the commands for it."""
    tournament = event.tournament

    def command(name: str, *arguments: object, **options: object) -> Command:
        return Command(f"tournament {name}", tournament.name, *arguments, **options)

    def round_option(number: int) -> int | None:
        """Return the round for a command to name, or None for the latest, which needs no naming."""
        return number if number < len(tournament.seated) else None

    if event.tables_out and not tournament.ended:
        table = event.tables_out[0].table
        number = round_option(table.round) if table else None
        return [remedy("To enter the tables' sheets: {command}", command=command("desk", round=number))]
    if waiting := [game.table for game in event.unconfirmed if game.table]:
        earliest = waiting[0].round
        tables = [table.number for table in waiting if table.round == earliest]
        confirm = command("confirm", *tables, round=round_option(earliest))
        return [remedy("To confirm what tables have sent in: {command}", command=confirm)]
    if event.finished:
        steps: list[Text] = []
        title = event.title_cut()
        if title and title.ties:
            roll_off = command("rolloff", _("WINNER"))
            steps.append(remedy("The title is shared. If they roll off for it: {command}", command=roll_off))
        steps.append(remedy("For the prize-giving: {command}", command=command("prizes")))
        return steps
    cut = event.coming_cut()
    if cut and cut.ties:
        return tie_lines(event, cut.ties)
    if missing := not_checked_in(tournament):
        count = plural("{count} player has not checked in.", "{count} players have not checked in.", len(missing))
        return [count, remedy("To begin without them: {command}", command=command("next", checked_in=True))]
    if tournament.seated and tournament.open_rounds and not tournament.can_be_seated:
        return [remedy("These players cannot fill the tables. To end it here: {command}", command=command("finish"))]
    return [remedy("To seat the next round: {command}", command=command("next"))]


def status_report(event: TournamentState) -> Report:
    """Return the tables that are still out, with notes on withdrawals, unconfirmed results and sanctions."""
    headings = [Heading(_("Round")), Heading(_("Table")), Heading(_("Game")), text_heading(_("Still out"))]
    rows = []
    for game in event.tables_out:
        if game.table:
            playing = ", ".join(result.player.name for result in game.results if result.playing)
            rows.append((game.table.round, game.table.number, game.id, playing))
    notes = []
    if withdrawn := [event.name(entrant.player.id) for entrant in event.tournament.entrants if entrant.withdrawn]:
        notes.append(_("Withdrawn: {names}", names=listed(withdrawn)))
    if waiting := [game.table.number for game in event.unconfirmed if game.table]:
        notes.append(_("Sent in, and not confirmed: table {tables}", tables=listed(waiting, most=50)))
    notes += disqualification_lines(event)
    notes += penalty_lines(event)
    sections: list[Section] = [Table(headings, rows), Lines(notes, "note")]
    return Report(name_and_format_line(event), progress_line(event), sections, status_json(event))


def absence_mark(entrant: Entrant) -> str:
    """Return the word for why the entrant is out, or "" if they are neither disqualified nor withdrawn."""
    if entrant.disqualified:
        return _("disqualified")
    return _("withdrawn") if entrant.withdrawn else ""


def absence_at_table(event: TournamentState, result: Result) -> str:
    """Return the word for why a seated player has no result: "disqualified", "left" or "no-show"."""
    if event.entrant(result.player) in event.tournament.disqualified:
        return _("disqualified")
    return absence(has_scored=result.total > 0)


def penalty_line(event: TournamentState, penalty: Penalty) -> str:
    values = {"name": event.name(penalty.player), "points": penalty.points, "reason": penalty.reason}
    if penalty.final:
        return _("Penalty: {name}, {points} points off the final's total ({reason})", **values)
    if penalty.round:
        return _("Penalty: {name}, {points} points in round {round} ({reason})", round=penalty.round, **values)
    return _("Penalty: {name}, {points} points ({reason})", **values)


def penalty_lines(event: TournamentState) -> list[str]:
    return [penalty_line(event, penalty) for penalty in event.tournament.penalties]


def disqualification_lines(event: TournamentState) -> list[str]:
    return [
        _("Disqualified: {name} ({reason})", name=event.name(entrant.player.id), reason=entrant.disqualified)
        for entrant in event.tournament.entrants
        if entrant.disqualified
    ]


def _tables_json(games: Iterable[Summary]) -> list[Document]:
    return [{"round": game.table.round, "table": game.table.number, "game": game.id} for game in games if game.table]


def status_json(event: TournamentState) -> Document:
    tournament = event.tournament
    return {
        "name": tournament.name,
        "date": tournament.date.isoformat() if tournament.date else None,
        "rules": tournament.rules.name,
        "system": tournament.system.name,
        "planned_rounds": tournament.rounds if tournament.system.has_fixed_rounds else None,
        "table_size": tournament.table_size,
        "final_size": tournament.final if tournament.system.has_fixed_rounds else None,
        "seed": tournament.seed,
        "players": list(map(event.name, tournament.active)),
        "withdrawn": [event.name(entrant.player.id) for entrant in tournament.entrants if entrant.withdrawn],
        "disqualified": [event.name(entrant.player.id) for entrant in tournament.entrants if entrant.disqualified],
        "round": len(tournament.seated),
        "finished": event.finished,
        "repeats": event.repeats(),
        "best": tournament.best or None,
        "ended_early": tournament.ended,
        "tables_out": _tables_json(event.tables_out),
        "unconfirmed": _tables_json(event.unconfirmed),
        "penalties": [
            {
                "player": event.name(penalty.player),
                "points": penalty.points,
                "reason": penalty.reason,
                "round": penalty.round,
            }
            for penalty in tournament.penalties
        ],
    }


def moved_lines(event: TournamentState, moved: Sequence[Reseated]) -> list[str]:
    """Return a line for each round about who has a new table, or only a count where there are too many to call out.

    A last line explains it if more than two tables' worth of players move in one round.
    """
    lines = []
    for number, group in groupby(moved, key=lambda move: move.round):
        moves = [f"{event.name(move.player)} {move.before} → {move.table}" for move in group]
        text = ", ".join(moves) if len(moves) <= _MOVES_NAMED else _("{count} players", count=len(moves))
        lines.append(_("New tables in round {round}: {moves}", round=number, moves=text))
    moves_by_round = Counter(move.round for move in moved)
    most_in_a_round = max(moves_by_round.values(), default=0)
    if most_in_a_round > 2 * event.tournament.table_size:
        lines.append(_("So many move to avoid repeated opponents or to meet a wish. Print any slips again."))
    return lines


def moved_json(event: TournamentState, moved: Sequence[Reseated]) -> list[Document]:
    return [
        {"round": move.round, "player": event.name(move.player), "from": move.before, "to": move.table}
        for move in moved
    ]
