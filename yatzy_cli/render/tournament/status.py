"""A tournament's status."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.tournament.facts import Entrant, Penalty
from yatzy_cli.core.tournament.next_round import absent, tie_lines
from yatzy_cli.core.tournament.planning import Reseated
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.report import Heading, Lines, Report, Table, text_heading

_MOVES_NAMED = 40


def format_line(event: TournamentState) -> str:
    tournament = event.tournament
    parts = [
        plural("{count} player", "{count} players", len(tournament.active)),
        *tournament.system.describe(),
    ]
    return f"{tournament.name}: {', '.join(parts)}."


def dates_line(event: TournamentState) -> str:
    dates = sorted(filter(None, map(event.date_of, range(1, len(event.games) + 1))))
    return " – ".join(dict.fromkeys(map(day, (dates[0], dates[-1])))) if dates else day(event.tournament.date)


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
    tournament = event.tournament

    def command(name: str, *arguments: object, **options: object) -> Command:
        return Command(f"tournament {name}", tournament.name, *arguments, **options)

    if event.tables_out and not tournament.ended:
        table = event.tables_out[0].table
        number = table.round if table and table.round < len(tournament.seated) else None
        return [remedy("To enter the tables' sheets: {command}", command=command("desk", round=number))]
    if waiting := [game.table for game in event.unconfirmed if game.table]:
        tables = (table.number for table in waiting if table.round == waiting[0].round)
        number = waiting[0].round if waiting[0].round < len(tournament.seated) else None
        return [
            remedy("To confirm what tables have sent in: {command}", command=command("confirm", *tables, round=number))
        ]
    if event.finished:
        title = event.title_cut()
        shared = remedy(
            "The title is shared. If they roll off for it: {command}", command=command("rolloff", _("WINNER"))
        )
        return [
            *([shared] if title and title.ties else []),
            remedy("For the prize-giving: {command}", command=command("prizes")),
        ]
    if (cut := event.coming_cut()) and cut.ties:
        return tie_lines(event, cut.ties)
    if missing := absent(tournament):
        count = plural("{count} player has not checked in.", "{count} players have not checked in.", len(missing))
        return [count, remedy("To begin without them: {command}", command=command("next", checked_in=True))]
    if tournament.seated and tournament.open_rounds and not tournament.can_be_seated:
        return [remedy("These players cannot fill the tables. To end it here: {command}", command=command("finish"))]
    return [remedy("To seat the next round: {command}", command=command("next"))]


def status_report(event: TournamentState) -> Report:
    rows = [
        (
            game.table.round,
            game.table.number,
            game.id,
            ", ".join(result.player.name for result in game.results if result.playing),
        )
        for game in event.tables_out
        if game.table
    ]
    table = Table([Heading(_("Round")), Heading(_("Table")), Heading(_("Game")), text_heading(_("Still out"))], rows)
    withdrawn = [event.name(entrant.player.id) for entrant in event.tournament.entrants if entrant.withdrawn]
    notes = [_("Withdrawn: {names}", names=listed(withdrawn))] if withdrawn else []
    if waiting := [game.table.number for game in event.unconfirmed if game.table]:
        notes.append(_("Sent in, and not confirmed: table {tables}", tables=listed(waiting, most=50)))
    return Report(
        format_line(event),
        progress_line(event),
        [table, Lines([*notes, *disqualification_lines(event), *penalty_lines(event)], "note")],
        status_json(event),
    )


def absence_mark(entrant: Entrant) -> str:
    if entrant.disqualified:
        return _("disqualified")
    return _("withdrawn") if entrant.withdrawn else ""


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
        "date": tournament.date and tournament.date.isoformat(),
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
    """Return a line for each round, and a count where there are too many to call out."""
    lines = []
    for number, group in groupby(moved, key=lambda move: move.round):
        moves = [f"{event.name(move.player)} {move.before} → {move.table}" for move in group]
        told = ", ".join(moves) if len(moves) <= _MOVES_NAMED else _("{count} players", count=len(moves))
        lines.append(_("New tables in round {round}: {moves}", round=number, moves=told))
    if max(Counter(move.round for move in moved).values(), default=0) > 2 * event.tournament.table_size:
        lines.append(_("So many move to avoid repeated opponents or to meet a wish. Print any slips again."))
    return lines


def moved_json(event: TournamentState, moved: Sequence[Reseated]) -> list[Document]:
    return [{"round": m.round, "player": event.name(m.player), "from": m.before, "to": m.table} for m in moved]
