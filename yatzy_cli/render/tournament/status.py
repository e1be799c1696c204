"""A tournament's status and its standings."""

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import quoted
from yatzy_cli.core.tournament.cuts import cut_after, is_finished, tie_lines
from yatzy_cli.core.tournament.standings import TournamentStandings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.league.standings import heading, row_json
from yatzy_cli.render.report import Heading, Report, ReportTable, Value, words


def format_line(event: TournamentState) -> str:
    tournament = event.tournament
    parts = [
        plural("{count} player", "{count} players", len(tournament.active)),
        _("knockout") if tournament.knockout else plural("{count} round", "{count} rounds", tournament.rounds),
        _("tables of {size}", size=tournament.table_size),
        _("a final of {size}", size=tournament.final) if tournament.final and not tournament.knockout else "",
    ]
    return f"{tournament.name}: {', '.join(filter(None, parts))}."


def _tables_out(event: TournamentState) -> list[Summary]:
    return [game for games in event.games for game in games if not game.finished]


def progress_line(event: TournamentState) -> str:
    seated = event.tournament.seated
    if not seated:
        return _("No round is seated yet.")
    if is_finished(event):
        return _("The tournament is over.")
    done = sum(game.finished for game in event.games[-1])
    name = round_name(len(seated), seated[-1].final)
    return _("{round}: {done} of {tables} tables have a result.", round=name, done=done, tables=len(seated[-1].games))


def next_steps(event: TournamentState) -> list[str]:
    tournament, name = event.tournament, quoted(event.tournament.name)
    if out := _tables_out(event):
        results = " ".join(f"{quoted(result.player.name)}=…" for result in out[0].stayed[:4])
        return [_("To enter a table's sheet: {command}", command=f"yatzy record --game {out[0].id} {results}")]
    if is_finished(event):
        return [_("For the prize-giving: {command}", command=f"yatzy standings {name}")]
    ties = (
        [] if tournament.open_rounds or tournament.seated[-1].final else cut_after(event, len(tournament.seated)).ties
    )
    return tie_lines(event, ties) or [_("To seat the next round: {command}", command=f"yatzy tournament next {name}")]


def status_report(event: TournamentState) -> Report:
    rows = [
        (game.table.round, game.table.number, game.id, ", ".join(result.player.name for result in game.stayed))
        for game in _tables_out(event)
        if game.table
    ]
    table = ReportTable([Heading(_("Round")), Heading(_("Table")), Heading(_("Game")), words(_("Still out"))], rows)
    withdrawn = [event.name(entrant.player.id) for entrant in event.tournament.entrants if entrant.withdrawn]
    notes = [_("Withdrawn: {names}", names=listed(withdrawn))] if withdrawn else []
    return Report(format_line(event), progress_line(event), table, (), notes + _penalty_lines(event))


def _penalty_lines(event: TournamentState) -> list[str]:
    return [
        _("Penalty: {name}, {points} points ({reason})", name=event.name(player), points=points, reason=reason)
        for player, points, reason in event.tournament.penalties
    ]


def status_json(event: TournamentState) -> Document:
    tournament = event.tournament
    return {
        "name": tournament.name,
        "date": tournament.date and tournament.date.isoformat(),
        "rules": tournament.rules.name,
        "system": tournament.system,
        "planned_rounds": None if tournament.knockout else tournament.rounds,
        "table_size": tournament.table_size,
        "final_size": None if tournament.knockout else tournament.final,
        "seed": tournament.seed,
        "players": list(map(event.name, tournament.active)),
        "withdrawn": [event.name(entrant.player.id) for entrant in tournament.entrants if entrant.withdrawn],
        "round": len(tournament.seated),
        "finished": is_finished(event),
        "repeats": event.repeats(),
        "tables_out": [
            {"round": g.table.round, "table": g.table.number, "game": g.id} for g in _tables_out(event) if g.table
        ],
        "penalties": [{**penalty._asdict(), "player": event.name(penalty.player)} for penalty in tournament.penalties],
    }


def tournament_report(event: TournamentState, standings: TournamentStandings, *, every_column: bool = False) -> Report:
    tournament, rows = event.tournament, standings.rows

    def marked(name: str, withdrawn: bool) -> str:
        return _("{name} (withdrawn)", name=name) if withdrawn and not every_column else name

    columns: list[tuple[Heading, list[Value]]] = [
        (heading("place"), [row.standing.place for row in rows]),
        (heading("player"), [marked(row.standing.player, row.withdrawn) for row in rows]),
    ]
    for at, number in enumerate(event.ordinary_rounds):
        columns.append((Heading(_("R{round}", round=number), key=f"round_{number}"), [row.rounds[at] for row in rows]))
    if tournament.penalties or every_column:
        penalties: list[Value] = [row.penalty if every_column else -row.penalty or None for row in rows]
        columns.append((Heading(_("Penalty"), key="penalty"), penalties))
    if not tournament.knockout or every_column:
        columns.append((heading("total_sum"), [row.standing.total_sum for row in rows]))
    if any(seated.final for seated in tournament.seated) or every_column:
        columns.append((Heading(_("Final"), key="final_total"), [row.final_total for row in rows]))
    columns.append((heading("best_total"), [row.standing.best_total for row in rows]))
    if tournament.rules.columns > 1:
        columns.append((heading("best_column"), [row.standing.best_column for row in rows]))
    if every_column:
        columns.append((Heading("", key="withdrawn"), [int(row.withdrawn) for row in rows]))
    table = ReportTable(
        [title for title, _values in columns], list(zip(*(values for _title, values in columns), strict=True)), keep=2
    )
    subtitle = " · ".join([day(tournament.date), tournament.rules.name, progress_line(event)])
    return Report(
        _("Standings: {name}", name=tournament.name), subtitle, table, _titles(standings), _notes(event, standings)
    )


def _titles(standings: TournamentStandings) -> list[str]:
    titles = []
    if champions := standings.champions:
        titles.append(plural("Champion: {names}", "Champions: {names}", len(champions), names=listed(champions)))
    if standings.column_holders:
        holders = f"{listed(standings.column_holders)}, {standings.best_column}"
        titles.append(
            _("Highest column: {winners}", winners=holders)
            if standings.finished
            else _("Highest column so far: {winners}", winners=holders)
        )
    return titles


def _notes(event: TournamentState, standings: TournamentStandings) -> list[str]:
    if event.tournament.knockout:
        notes = [_("Ranked by the round reached, then by the total in it.")]
    else:
        notes = [_("Ranked by the sum of the rounds, less penalties, then by best total and best column.")]
        if event.tournament.final:
            notes[0] += " " + _("The final's totals alone place its players.")
    if unknown := standings.results_without_columns:
        notes.append(
            plural(
                "{count} result has no columns, and cannot count for the highest column.",
                "{count} results have no columns, and cannot count for the highest column.",
                unknown,
            )
        )
    return notes + _penalty_lines(event)


def tournament_json(event: TournamentState, standings: TournamentStandings) -> Document:
    rows = [{**row_json(row.standing), **{key: getattr(row, key) for key in row._fields[1:]}} for row in standings.rows]
    return {
        "kind": "tournament",
        "name": event.tournament.name,
        "games": standings.games,
        "rules": event.tournament.rules.name,
        "finished": standings.finished,
        "champions": standings.champions,
        "column_winners": standings.column_holders if standings.finished else [],
        "rows": rows,
    }
