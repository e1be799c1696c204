"""A tournament's standings."""

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.tournament.standings import TournamentStandings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.league.standings import heading, row_json
from yatzy_cli.render.report import Heading, Report, ReportTable, Value
from yatzy_cli.render.tournament.status import penalty_lines, progress_line


def tournament_report(standings: TournamentStandings, *, every_column: bool = False) -> Report:
    event = standings.event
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
    if tournament.system.has_fixed_rounds or every_column:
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
    notes = [event.tournament.system.ranking_note(event.tournament)]
    if unknown := standings.results_without_columns:
        notes.append(
            plural(
                "{count} result has no columns, and cannot count for the highest column.",
                "{count} results have no columns, and cannot count for the highest column.",
                unknown,
            )
        )
    return notes + penalty_lines(event)


def tournament_json(standings: TournamentStandings) -> Document:
    event = standings.event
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
