"""A tournament's standings."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.tournament.standings import ClubRow, EntrantRow, TournamentStandings
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.league.standings import heading, row_json
from yatzy_cli.render.report import Heading, Report, ReportTable, Value, words
from yatzy_cli.render.tournament.status import dates_line, penalty_lines, progress_line

_ROOM_FOR_CLUBS = 10  # columns; with more, the table would be split


def tournament_report(standings: TournamentStandings, *, every_column: bool = False) -> Report:
    event = standings.event
    tournament, rows = event.tournament, [row for row in standings.rows if row.took_part or every_column]

    def marked(name: str, withdrawn: bool) -> str:
        return _("{name} (withdrawn)", name=name) if withdrawn and not every_column else name

    columns: list[tuple[Heading, list[Value]]] = [
        (heading("place"), [row.standing.place for row in rows]),
        (heading("player"), [marked(row.standing.player, row.entrant.withdrawn) for row in rows]),
    ]
    rounds = [row.rounds if every_column else _dropped_in_brackets(row.rounds, tournament.best) for row in rows]
    for at, number in enumerate(event.ordinary_rounds):
        columns.append((Heading(_("R{round}", round=number), key=f"round_{number}"), [own[at] for own in rounds]))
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
        columns.append((Heading("", key="withdrawn"), [int(row.entrant.withdrawn) for row in rows]))
        columns += [
            (Heading("", key=key), [_added_keys(row)[key] for row in rows]) for key in ("number", "club", "class")
        ]
        columns.append(
            (Heading("", key="through"), [None if row.through is None else int(row.through) for row in rows])
        )
    elif len(columns) < _ROOM_FOR_CLUBS and any(row.entrant.club for row in rows):
        columns.insert(2, (words(_("Club")), [row.entrant.club or "" for row in rows]))
    line = max((at for at, row in enumerate(rows, 1) if row.entrant.player.id in standings.above_the_line), default=0)
    lines = [line] if 0 < line < len(rows) else []
    table = ReportTable(
        [title for title, _values in columns],
        list(zip(*(values for _title, values in columns), strict=True)),
        keep=2,
        lines_after=lines,
    )
    notes = _notes(event, standings)
    if lines:
        is_settled = rows[0].through is not None
        notes.insert(
            0,
            plural("The first goes on.", "The first {count} go on.", line)
            if is_settled
            else _("The line shows the cut as it stands."),
        )
    title = _("Standings: {name}", name=" · ".join(filter(None, [tournament.name, standings.class_])))
    return Report(title, _subtitle(event), table, _titles(standings), notes)


def _subtitle(event: TournamentState) -> str:
    return " · ".join(filter(None, [dates_line(event), event.tournament.rules.name, progress_line(event)]))


def _dropped_in_brackets(totals: Sequence[int | None], best: int) -> list[Value]:
    played = sorted((at for at, total in enumerate(totals) if total is not None), key=lambda at: -(totals[at] or 0))
    dropped = played[best:] if best else []
    return [f"({total})" if at in dropped else total for at, total in enumerate(totals)]


def clubs_report(standings: TournamentStandings, rows: Sequence[ClubRow], team_size: int) -> Report:
    event = standings.event
    headings = [heading("place"), words(_("Club"), "club"), heading("total_sum"), words(_("Players"), "players")]
    table = ReportTable(headings, [(*row[:3], ", ".join(row.players)) for row in rows], keep=2)
    note = plural(
        "A club scores the sum of its best player.", "A club scores the sums of its best {count} players.", team_size
    )
    title = _("Clubs: {name}", name=" · ".join(filter(None, [event.tournament.name, standings.class_])))
    return Report(title, _subtitle(event), table, (), [note if rows else _("No entrant has a club.")])


def clubs_json(standings: TournamentStandings, rows: Sequence[ClubRow]) -> Document:
    return {"kind": "clubs", "name": standings.event.tournament.name, "rows": [row._asdict() for row in rows]}


def _added_keys(row: EntrantRow) -> Document:
    return {
        "rounds": row.rounds,
        "penalty": row.penalty,
        "final_total": row.final_total,
        "withdrawn": row.entrant.withdrawn,
        "number": row.entrant.number,
        "club": row.entrant.club,
        "class": row.entrant.class_,
        "through": row.through,
    }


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
    rolled = (
        _(
            "Roll-off between {tied}, won by {winners}.",
            tied=listed(map(event.name, each.tied)),
            winners=listed(map(event.name, each.winners)),
        )
        for each in event.tournament.roll_offs
    )
    return [*notes, *rolled, *penalty_lines(event)]


def tournament_json(standings: TournamentStandings) -> Document:
    event = standings.event
    rows = [{**row_json(row.standing), **_added_keys(row)} for row in standings.rows]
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
