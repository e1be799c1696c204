"""Show a tournament's standings.

An `event` is the tournament together with its games. With "fixed rounds" everybody plays every round, and otherwise it
is a knockout. The "cut" is the line between those who go on and those who do not. A "roll-off" settles a tie across it.
"""

from collections.abc import Sequence
from itertools import zip_longest

from yatzy_cli.base.i18n import _, listed, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.cuts import Tie
from yatzy_cli.core.tournament.placings import TEAM_SIZE, EntrantRow, TournamentStandings, club_table
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.league.table_report import champion_line, heading, row_json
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
from yatzy_cli.render.text import join_with_dots
from yatzy_cli.render.tournament.seating import RoundView, round_views
from yatzy_cli.render.tournament.status import (
    absence_mark,
    dates_line,
    disqualification_lines,
    penalty_lines,
    progress_line,
)


def tournament_report(standings: TournamentStandings, *, for_phones: bool = False) -> Report:
    """Return the standings, with the titles, the notes and a knockout's bracket.

    A phone shows only the first rows and columns, so there the champion and the deciding figures come first.
    """
    event = standings.event
    table = _standings_table(standings, standings.field, for_phones)
    leading = Lines([*_title_lines(standings), *roll_off_lines(standings)], "leader")
    sections: list[Section] = [leading, table] if for_phones else [table, leading]
    sections.append(Lines(_notes(standings), "note"))
    sections.append(_bracket(standings))
    document = {
        "kind": "tournament",
        "name": event.tournament.name,
        "games": standings.games,
        "rules": event.tournament.rules.name,
        "finished": standings.finished,
        "champions": standings.champions,
        "column_winners": standings.column_holders if standings.finished else [],
        "rows": [_row_json(row) for row in standings.rows],
    }
    title = _("Standings: {name}", name=join_with_dots(event.tournament.name, standings.class_))
    return Report(title, _subtitle(event), sections, document, _standings_data(standings))


def _standings_table(standings: TournamentStandings, rows: Sequence[EntrantRow], for_phones: bool) -> Table:
    tournament = standings.event.tournament
    tied = set(standings.tied_at_the_cut)

    def marked_name(row: EntrantRow) -> str:
        mark = _("roll-off") if row.standing.player in tied else absence_mark(row.entrant)
        return f"{row.standing.player} ({mark})" if mark else row.standing.player

    who: list[TableColumn] = [
        (heading("place"), [row.standing.place for row in rows]),
        (heading("player"), [marked_name(row) for row in rows]),
    ]
    club_and_class = _club_and_class_columns(rows)
    bests: list[TableColumn] = [(heading("best_total"), [row.standing.best_total for row in rows])]
    if tournament.rules.columns > 1:
        bests.append((heading("best_column"), [row.standing.best_column for row in rows]))
    by_round = _round_columns(standings.event, rows)
    deciding = _deciding_columns(standings.event, rows)
    if not for_phones:
        columns = [*who, *club_and_class, *by_round, *deciding, *bests]
    elif tournament.system.has_fixed_rounds:
        columns = [*who, *reversed(deciding), *by_round, *bests, *club_and_class]
    else:
        columns = [*who, *reversed(deciding), *reversed(by_round), *bests, *club_and_class]
    lines_after = [standings.line] if standings.line else []
    return Table.of_columns(columns, lines_after)


def _club_and_class_columns(rows: Sequence[EntrantRow]) -> list[TableColumn]:
    """Return a column of clubs and one of classes, each only if anyone has one."""
    columns: list[TableColumn] = [
        (text_heading(_("Club"))._replace(is_optional=True), [row.entrant.club or "" for row in rows]),
        (text_heading(_("Class"))._replace(is_optional=True), [row.entrant.class_ or "" for row in rows]),
    ]
    return [(title, values) for title, values in columns if any(values)]


def _round_columns(event: TournamentState, rows: Sequence[EntrantRow]) -> list[TableColumn]:
    """Return a column of totals for each round but the final, and one of penalties if any are taken off the sums.

    In a knockout the totals are less their penalties, since they decide.
    """
    tournament = event.tournament
    totals_by_row: list[list[Value]] = []
    if tournament.system.has_fixed_rounds:
        totals_by_row = [_dropped_in_brackets(row.rounds, tournament.best) for row in rows]
    else:
        totals_by_round = [event.deciding_totals(number) for number in event.ordinary_rounds]
        for row in rows:
            totals_by_row.append([by_player.get(row.entrant.player.id) for by_player in totals_by_round])
    columns: list[TableColumn] = []
    for position, number in enumerate(event.ordinary_rounds):
        title = Heading(_("R{round}", round=number))
        columns.append((title, [totals[position] for totals in totals_by_row]))
    penalties = event.penalties_on_sums()
    if penalties and tournament.system.has_fixed_rounds:
        points_off = [penalties[row.entrant.player.id] for row in rows]
        columns.append((Heading(_("Penalty")), [-points if points else None for points in points_off]))
    return columns


def _deciding_columns(event: TournamentState, rows: Sequence[EntrantRow]) -> list[TableColumn]:
    """Return a column of sums if the rounds are fixed, and one of the final's totals if it has been seated."""
    columns: list[TableColumn] = []
    if event.tournament.system.has_fixed_rounds:
        columns.append((heading("total_sum"), [row.standing.total_sum for row in rows]))
    if any(seated.final for seated in event.tournament.seated):
        columns.append((Heading(_("Final")), [row.final_total for row in rows]))
    return columns


def _standings_data(standings: TournamentStandings) -> Table:
    """Return the table for CSV."""
    round_keys = [f"round_{number}" for number in standings.event.ordinary_rounds]
    keys = ["place", "player", *round_keys, "penalty", "total_sum", "final_total", "best_total"]
    if standings.event.tournament.rules.columns > 1:
        keys.append("best_column")
    keys += ["withdrawn", "number", "club", "class", "through", "disqualified"]
    rows = []
    for row in standings.rows:
        values = _row_json(row)
        values.update(zip(round_keys, row.rounds, strict=True))
        rows.append([values[key] for key in keys])
    return Table.for_programs(keys, rows)


def _bracket(standings: TournamentStandings) -> Bracket:
    """Return the bracket. It is empty for one class, and for a tournament in which everybody plays every round."""
    event = standings.event
    if event.tournament.system.has_fixed_rounds or standings.class_:
        return Bracket({})
    seated = round_views(event)[: len(event.games)]
    rounds = {}
    for view, following in zip_longest(seated, seated[1:]):
        next_tables = _next_tables(following) if following else _still_in(standings)
        totals = {event.name(player): total for player, total in event.deciding_totals(view.round).items()}
        rounds[view.title] = {
            _("Table {table}", table=table.table): _bracket_seats(table.players, totals, next_tables)
            for table in view.tables
        }
    return Bracket(rounds)


def _bracket_seats(names: Sequence[str], totals: dict[str, int], next_tables: dict[str, str]) -> list[BracketSeat]:
    """Return a table's seats, the highest total first. `next_tables` has only those who went on."""
    ranked = sorted(names, key=lambda name: totals.get(name, -1), reverse=True)
    return [
        BracketSeat(name, totals.get(name), went_on=name in next_tables, next_table=next_tables.get(name, ""))
        for name in ranked
    ]


def _next_tables(view: RoundView) -> dict[str, str]:
    """Return, by name, an arrow to each player's table in this round."""
    arrows = {}
    for name, table in view.tables_by_player().items():
        destination = _("Final") if view.final else table.table
        arrows[name] = f"→ {destination}"
    return arrows


def _still_in(standings: TournamentStandings) -> dict[str, str]:
    """Return, by name, an arrow for those who are through to a round not yet seated, and a star for the champions."""
    signs = {row.standing.player: "→" for row in standings.rows if row.through}
    for name in standings.champions:
        signs[name] = "★"
    return signs


def _subtitle(event: TournamentState) -> str:
    return join_with_dots(dates_line(event), event.tournament.rules.name, progress_line(event))


def _dropped_in_brackets(totals: Sequence[int | None], best: int) -> list[Value]:
    """Return the totals, with brackets round those that are not among the `best` highest. With 0, all of them count."""
    if not best:
        return list(totals)
    played = {position: total for position, total in enumerate(totals) if total is not None}
    highest_first = sorted(played, key=lambda position: -played[position])
    dropped = highest_first[best:]
    return [f"({total})" if position in dropped else total for position, total in enumerate(totals)]


def clubs_report(standings: TournamentStandings, team_size: int = TEAM_SIZE) -> Report:
    """Return the clubs' standings. Each club counts its `team_size` best players."""
    event = standings.event
    clubs = club_table(standings, team_size)
    headings = [
        heading("place"),
        text_heading(_("Club"), "club"),
        heading("total_sum"),
        text_heading(_("Players"), "players"),
    ]
    rows = [(row.place, row.club, row.total_sum, ", ".join(row.players)) for row in clubs]
    if clubs:
        note = plural(
            "A club scores the sum of its best player.",
            "A club scores the sums of its best {count} players.",
            team_size,
        )
    else:
        note = _("No entrant has a club.")
    title = _("Clubs: {name}", name=join_with_dots(event.tournament.name, standings.class_))
    document = {"kind": "clubs", "name": event.tournament.name, "rows": [row._asdict() for row in clubs]}
    return Report(title, _subtitle(event), [Table(headings, rows, keep=2), Lines([note], "note")], document)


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


def cut_note(standings: TournamentStandings) -> str:
    """Say what the line across the standings means, or return "" if there is none."""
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
        names=listed(names, most=20),
        score=tie.score,
    )


def roll_off_lines(standings: TournamentStandings) -> list[str]:
    return [roll_off_line(standings.event, tie) for tie in standings.ties]


def _title_lines(standings: TournamentStandings) -> list[str]:
    """Name the champions, and who has the highest column, each only if there are any."""
    lines = []
    if champions := standings.champions:
        lines.append(champion_line(champions))
    if standings.column_holders:
        holders = f"{listed(standings.column_holders)}, {standings.best_column}"
        if standings.finished:
            lines.append(_("Highest column: {winners}", winners=holders))
        else:
            lines.append(_("Highest column so far: {winners}", winners=holders))
    return lines


def _notes(standings: TournamentStandings) -> list[str]:
    """Return the small print: what the line means, how players are ranked, and the roll-offs and sanctions."""
    event = standings.event
    notes = [cut_note(standings), event.tournament.system.ranking_note()]
    if count := standings.results_without_columns:
        notes.append(
            plural(
                "{count} result has no columns, and cannot count for the highest column.",
                "{count} results have no columns, and cannot count for the highest column.",
                count,
            )
        )
    for roll_off in event.tournament.roll_offs:
        tied = listed(map(event.name, roll_off.tied))
        winners = listed(map(event.name, roll_off.winners))
        notes.append(_("Roll-off between {tied}, won by {winners}.", tied=tied, winners=winners))
    return [*notes, *penalty_lines(event), *disqualification_lines(event)]
