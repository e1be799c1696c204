"""A tournament's status."""

from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.base.messages import Command, ResultOf, Text, remedy
from yatzy_cli.core.documents import Document
from yatzy_cli.core.tournament.next_round import tie_lines
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.report import Heading, Report, ReportTable, words


def format_line(event: TournamentState) -> str:
    tournament = event.tournament
    parts = [
        plural("{count} player", "{count} players", len(tournament.active)),
        *tournament.system.describe(tournament),
    ]
    return f"{tournament.name}: {', '.join(parts)}."


def progress_line(event: TournamentState) -> str:
    seated = event.tournament.seated
    if not seated:
        return _("No round is seated yet.")
    if event.finished:
        return _("The tournament is over.")
    done = sum(game.finished for game in event.games[-1])
    name = round_name(len(seated), seated[-1].final)
    return _("{round}: {done} of {tables} tables have a result.", round=name, done=done, tables=len(seated[-1].games))


def next_steps(event: TournamentState) -> list[Text]:
    tournament = event.tournament
    if out := event.tables_out:
        results = (ResultOf(result.player.name) for result in out[0].stayed[:4])
        return [remedy("To enter a table's sheet: {command}", command=Command("record", *results, game=out[0].id))]
    if event.finished:
        return [remedy("For the prize-giving: {command}", command=Command("standings", tournament.name))]
    at_a_cut = not (tournament.open_rounds or tournament.seated[-1].final)
    if at_a_cut and (ties := event.cut_after(len(tournament.seated)).ties):
        return tie_lines(event, ties)
    return [remedy("To seat the next round: {command}", command=Command("tournament next", tournament.name))]


def status_report(event: TournamentState) -> Report:
    rows = [
        (game.table.round, game.table.number, game.id, ", ".join(result.player.name for result in game.stayed))
        for game in event.tables_out
        if game.table
    ]
    table = ReportTable([Heading(_("Round")), Heading(_("Table")), Heading(_("Game")), words(_("Still out"))], rows)
    withdrawn = [event.name(entrant.player.id) for entrant in event.tournament.entrants if entrant.withdrawn]
    notes = [_("Withdrawn: {names}", names=listed(withdrawn))] if withdrawn else []
    return Report(format_line(event), progress_line(event), table, (), notes + penalty_lines(event))


def penalty_lines(event: TournamentState) -> list[str]:
    return [
        _("Penalty: {name}, {points} points ({reason})", name=event.name(player), points=points, reason=reason)
        for player, points, reason, _id in event.tournament.penalties
    ]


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
        "round": len(tournament.seated),
        "finished": event.finished,
        "repeats": event.repeats(),
        "tables_out": [
            {"round": g.table.round, "table": g.table.number, "game": g.id} for g in event.tables_out if g.table
        ],
        "penalties": [
            {"player": event.name(penalty.player), "points": penalty.points, "reason": penalty.reason}
            for penalty in tournament.penalties
        ],
    }
