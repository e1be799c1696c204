"""A tournament's standings."""

from collections.abc import Sequence
from itertools import zip_longest

from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.cuts import Tie
from yatzy_cli.core.tournament.placings import TEAM_SIZE, EntrantRow, TournamentStandings, club_table
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.league.table_report import heading, row_json
from yatzy_cli.render.report import (
    Bracket,
    BracketSeat,
    Heading,
    Lines,
    Report,
    Section,
    Table,
    TableColumn,
    Value,
    text_heading,
)
from yatzy_cli.render.tournament.seating import RoundView, round_views
from yatzy_cli.render.tournament.status import (
    absence_mark,
    dates_line,
    disqualification_lines,
    penalty_lines,
    progress_line,
)


def tournament_report(standings: TournamentStandings, *, for_phones: bool = False) -> Report:
    """A phone shows only the first rows and columns, so there the champion and the deciding figures come first."""
    event = standings.event
    table = _standings_table(standings, standings.field, for_phones)
    notes = [line_note(standings), *_notes(event, standings)]
    document = {
        "kind": "tournament",
        "name": event.tournament.name,
        "games": standings.games,
        "rules": event.tournament.rules.name,
        "finished": standings.finished,
        "champions": standings.champions,
        "column_winners": standings.column_holders if standings.finished else [],
        "rows": list(map(_row_json, standings.rows)),
    }
    title = _("Standings: {name}", name=" · ".join(filter(None, [event.tournament.name, standings.class_])))
    leading = Lines([*titles(standings), *roll_off_lines(standings)], "leader")
    sections: list[Section] = [
        *((leading, table) if for_phones else (table, leading)),
        Lines(notes, "note"),
        _bracket(standings),
    ]
    return Report(title, _subtitle(event), sections, document, _standings_data(standings))


def _standings_table(standings: TournamentStandings, rows: Sequence[EntrantRow], for_phones: bool) -> Table:
    tournament = standings.event.tournament
    tied = set(standings.tied_at_the_cut)

    def name_of(row: EntrantRow) -> str:
        mark = _("roll-off") if row.standing.player in tied else absence_mark(row.entrant)
        return f"{row.standing.player} ({mark})" if mark else row.standing.player

    who: list[TableColumn] = [
        (heading("place"), [row.standing.place for row in rows]),
        (heading("player"), list(map(name_of, rows))),
    ]
    belonging: list[TableColumn] = [
        (text_heading(_("Club"))._replace(is_optional=True), [row.entrant.club or "" for row in rows]),
        (text_heading(_("Class"))._replace(is_optional=True), [row.entrant.class_ or "" for row in rows]),
    ]
    belonging = [column for column in belonging if any(column[1])]
    bests: list[TableColumn] = [(heading("best_total"), [row.standing.best_total for row in rows])]
    if tournament.rules.columns > 1:
        bests.append((heading("best_column"), [row.standing.best_column for row in rows]))
    by_round = _round_columns(standings.event, rows)
    deciding = _deciding_columns(standings.event, rows)
    if not for_phones:
        columns = [*who, *belonging, *by_round, *deciding, *bests]
    elif tournament.system.has_fixed_rounds:
        columns = [*who, *reversed(deciding), *by_round, *bests, *belonging]
    else:
        columns = [*who, *reversed([*by_round, *deciding]), *bests, *belonging]
    return Table.of_columns(columns, [standings.line] if standings.line else [])


def _round_columns(event: TournamentState, rows: Sequence[EntrantRow]) -> list[TableColumn]:
    """Return each round's totals. In a knockout they are less their penalties, since they decide."""
    tournament = event.tournament
    if tournament.system.has_fixed_rounds:
        rounds = [_dropped_in_brackets(row.rounds, tournament.best) for row in rows]
    else:
        deciding = [event.deciding_totals(number) for number in event.ordinary_rounds]
        rounds = [[totals.get(row.entrant.player.id) for totals in deciding] for row in rows]
    columns: list[TableColumn] = [
        (Heading(_("R{round}", round=number)), [own[position] for own in rounds])
        for position, number in enumerate(event.ordinary_rounds)
    ]
    penalties = event.penalties_on_sums()
    if penalties and tournament.system.has_fixed_rounds:
        columns.append((Heading(_("Penalty")), [-penalties[row.entrant.player.id] or None for row in rows]))
    return columns


def _deciding_columns(event: TournamentState, rows: Sequence[EntrantRow]) -> list[TableColumn]:
    columns: list[TableColumn] = []
    if event.tournament.system.has_fixed_rounds:
        columns.append((heading("total_sum"), [row.standing.total_sum for row in rows]))
    if any(seated.final for seated in event.tournament.seated):
        columns.append((Heading(_("Final")), [row.final_total for row in rows]))
    return columns


def _standings_data(standings: TournamentStandings) -> Table:
    rounds = [f"round_{number}" for number in standings.event.ordinary_rounds]
    best_column = ["best_column"] if standings.event.tournament.rules.columns > 1 else []
    keys = ["place", "player", *rounds, "penalty", "total_sum", "final_total", "best_total", *best_column]
    keys += ["withdrawn", "number", "club", "class", "through", "disqualified"]
    rows = (_row_json(row) | dict(zip(rounds, row.rounds, strict=True)) for row in standings.rows)
    return Table.for_programs(keys, ([row[key] for key in keys] for row in rows))


def _bracket(standings: TournamentStandings) -> Bracket:
    """Return the bracket, which is empty for a tournament in which everybody plays every round."""
    event = standings.event
    if event.tournament.system.has_fixed_rounds or standings.class_:
        return Bracket({})
    views = round_views(event)[: len(event.games)]
    rounds = {}
    for view, following in zip_longest(views, views[1:]):
        went = _next_tables(following) if following else _still_in(standings)
        totals = {event.name(player): total for player, total in event.deciding_totals(view.round).items()}
        rounds[view.title] = {
            _("Table {table}", table=table.table): [
                BracketSeat(name, totals.get(name), name in went, went.get(name, ""))
                for name in sorted(table.players, key=lambda name: -totals.get(name, -1))
            ]
            for table in view.tables
        }
    return Bracket(rounds)


def _next_tables(view: RoundView) -> dict[str, str]:
    return {name: f"→ {_('Final') if view.final else table.table}" for table in view.tables for name in table.players}


def _still_in(standings: TournamentStandings) -> dict[str, str]:
    return {row.standing.player: "→" for row in standings.rows if row.through} | dict.fromkeys(standings.champions, "★")


def _subtitle(event: TournamentState) -> str:
    return " · ".join(filter(None, [dates_line(event), event.tournament.rules.name, progress_line(event)]))


def _dropped_in_brackets(totals: Sequence[int | None], best: int) -> list[Value]:
    played = sorted((at for at, total in enumerate(totals) if total is not None), key=lambda at: -(totals[at] or 0))
    dropped = played[best:] if best else []
    return [f"({total})" if at in dropped else total for at, total in enumerate(totals)]


def clubs_report(standings: TournamentStandings, team_size: int = TEAM_SIZE) -> Report:
    event = standings.event
    rows = club_table(standings, team_size)
    headings = [
        heading("place"),
        text_heading(_("Club"), "club"),
        heading("total_sum"),
        text_heading(_("Players"), "players"),
    ]
    table = Table(headings, [(*row[:3], ", ".join(row.players)) for row in rows], keep=2)
    note = plural(
        "A club scores the sum of its best player.", "A club scores the sums of its best {count} players.", team_size
    )
    title = _("Clubs: {name}", name=" · ".join(filter(None, [event.tournament.name, standings.class_])))
    document = {"kind": "clubs", "name": event.tournament.name, "rows": [row._asdict() for row in rows]}
    return Report(
        title, _subtitle(event), [table, Lines([note if rows else _("No entrant has a club.")], "note")], document
    )


def _row_json(row: EntrantRow) -> Document:
    return {
        **row_json(row.standing),
        "rounds": row.rounds,
        "penalty": row.penalty,
        "final_total": row.final_total,
        "withdrawn": row.entrant.withdrawn,
        "number": row.entrant.number,
        "club": row.entrant.club,
        "class": row.entrant.class_,
        "through": row.through,
        "disqualified": bool(row.entrant.disqualified),
    }


def line_note(standings: TournamentStandings) -> str:
    """Say what the line across the standings means."""
    above = standings.field[: standings.line]
    if not above:
        return ""
    if standings.event.coming_cut() is None:
        return _("The line shows the cut as it stands.")
    passed_over = [row.standing.player for row in above if row.entrant.player.id not in standings.above_the_line]
    if passed_over:
        note = _("Those above the line go on, except {names}.", names=listed(passed_over))
    elif standings.ties:
        note = _("Those above the line go on.")
    else:
        note = plural("The first goes on.", "The first {count} go on.", len(above))
    return f"{note} {_('The other seats wait for a roll-off.')}" if standings.ties else note


def roll_off_line(event: TournamentState, tie: Tie) -> str:
    names = sorted(map(event.name, tie.players), key=sort_key)
    return plural(
        "{names} are tied on {score}, and roll off for {count} seat.",
        "{names} are tied on {score}, and roll off for {count} seats.",
        tie.seats,
        names=listed(names, 20),
        score=tie.score,
    )


def roll_off_lines(standings: TournamentStandings) -> list[str]:
    return [roll_off_line(standings.event, tie) for tie in standings.ties]


def titles(standings: TournamentStandings) -> list[str]:
    lines = []
    if champions := standings.champions:
        lines.append(plural("Champion: {names}", "Champions: {names}", len(champions), names=listed(champions)))
    if standings.column_holders:
        holders = f"{listed(standings.column_holders)}, {standings.best_column}"
        lines.append(
            _("Highest column: {winners}", winners=holders)
            if standings.finished
            else _("Highest column so far: {winners}", winners=holders)
        )
    return lines


def _notes(event: TournamentState, standings: TournamentStandings) -> list[str]:
    notes = [event.tournament.system.ranking_note()]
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
            tied=listed(map(event.name, roll_off.tied)),
            winners=listed(map(event.name, roll_off.winners)),
        )
        for roll_off in event.tournament.roll_offs
    )
    return [*notes, *rolled, *penalty_lines(event), *disqualification_lines(event)]
