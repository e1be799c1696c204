"""A player's statistics and the club's high scores."""

from collections.abc import Iterator, Mapping, Sequence

from yatzy_cli.base.i18n import _, day, decimal, plural, translatable
from yatzy_cli.core.codec import to_document
from yatzy_cli.core.documents import Document
from yatzy_cli.core.league.highscores import TOP, Record
from yatzy_cli.core.league.league_table import FIGURES
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.statistics import BoxFigures, Statistics
from yatzy_cli.core.league.yearbook import LeagueStandings
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.render.league.table_report import (
    days_of,
    league_report,
    left_out,
    no_games,
    row_json,
    scope,
    selection_json,
)
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, Value, text_heading

_BARS = "▁▂▃▄▅▆▇█"
RECORDS = {
    "highest_total": translatable("Highest total"),
    "highest_column": translatable("Highest column"),
    "lowest_total": translatable("Lowest total"),
    "most_yatzys": translatable("Most Yatzys"),
    "biggest_win": translatable("Biggest win"),
    "narrowest_win": translatable("Narrowest win"),
    "longest_run": translatable("Longest run of wins"),
}


def sparkline(numbers: Sequence[int]) -> str:
    low = min(numbers)
    span = max(numbers) - min(numbers)
    return "".join(_BARS[round(7 * (number - low) / span) if span else 3] for number in numbers)


def _percent(share: float) -> str:
    return _("{number}%", number=decimal(100 * share, 0))


def stats_report(chosen: Selection, stats: Statistics) -> Report:
    about = [
        stats.standing.player,
        chosen.league,
        chosen.season.label if chosen.season else days_of(*chosen.period),
        chosen.rules_title,
    ]
    report = Report(
        " · ".join(filter(None, about)), left_out(chosen), [], _stats_json(chosen, stats), _stats_data(stats)
    )
    if not stats.standing.games or chosen.rules is None:
        return report._replace(subtitle=" ".join(filter(None, [report.subtitle, no_games()])))
    form = plural(
        "Form in the last game: {bars} {high}",
        "Form in the last {count} games: {bars} (lowest {low}, highest {high})",
        len(stats.form),
        bars=sparkline(stats.form),
        low=min(stats.form),
        high=max(stats.form),
    )
    sections: list[Section] = [_contests_table(chosen.rules, stats), Lines([form])]
    if stats.boxes and stats.club:
        sections += _box_sections(chosen.rules, stats.boxes, stats.club)
    else:
        sections.append(Lines([_("Bonus, Yatzys and fields need games with boxes, and recorded games have none.")]))
    return report._replace(sections=[*sections, rivals_table(stats)])


def _contests_table(rules: Rules, stats: Statistics) -> Table:
    own = stats.standing
    rows: list[list[Value]] = [[_("Total"), own.games, own.total_wins, own.average_total, own.best_total]]
    if rules.columns > 1:
        rows.append([_("Column"), stats.games_with_columns, own.column_wins, stats.average_column, own.best_column])
    return Table([text_heading(_("Contest")), *map(Heading, (_("Games"), _("Wins"), _("Average"), _("Best")))], rows)


def rivals_table(stats: Statistics) -> Table:
    headings = [text_heading(_("Against"), "player"), *map(Heading, (_("Games"), _("Won"), _("Tied"), _("Lost")))]
    return Table(headings, stats.rivalries)


def _stats_data(stats: Statistics) -> Table:
    """Return a row for each figure. `of` is the field or the opponent that it is about."""
    rows: list[list[Value]] = [
        [key, "", getattr(stats.standing, key), None] for key in FIGURES if key not in ("place", "player")
    ]
    rows += [[key, "", getattr(stats, key), None] for key in ("games_with_columns", "average_column")]
    if (own := stats.boxes) and (club := stats.club):
        rows.append(["games_with_boxes", "", own.games, club.games])
        rows += [[key, "", getattr(own, key), getattr(club, key)] for key in ("bonus_rate", "yatzys_per_game")]
        for field, figures in own.fields.items():
            rows += [[key, field, value, getattr(club.fields[field], key)] for key, value in figures._asdict().items()]
    for rivalry in stats.rivalries:
        rows += [[key, rivalry.opponent, getattr(rivalry, key), None] for key in ("games", "won", "tied", "lost")]
    return Table.for_programs(("figure", "of", "value", "club"), rows)


def _box_sections(rules: Rules, own: BoxFigures, club: BoxFigures) -> list[Section]:
    lines = [
        plural(
            "From {count} game with boxes (the club: {club}):",
            "From {count} games with boxes (the club: {club}):",
            own.games,
            club=club.games,
        ),
        _(
            "Bonus won in {own} of columns (the club: {club})",
            own=_percent(own.bonus_rate),
            club=_percent(club.bonus_rate),
        )
        if rules.bonus.points
        else "",
        _(
            "Yatzys a game: {own} (the club: {club})",
            own=decimal(own.yatzys_per_game, 2),
            club=decimal(club.yatzys_per_game, 2),
        ),
    ]
    rows = [
        (field.name, mine.average, all_.average, _percent(mine.strike_rate), _percent(all_.strike_rate))
        for field, mine, all_ in zip(rules.fields, own.fields.values(), club.fields.values(), strict=True)
    ]
    headings = [
        text_heading(_("Field")),
        *map(Heading, (_("Average"), _("Club average"), _("Struck"), _("Club struck"))),
    ]
    return [Lines(lines), Table(headings, rows)]


def _stats_json(chosen: Selection, stats: Statistics) -> Document:
    def figures(found: BoxFigures | None) -> Document:
        return {
            "games_with_boxes": found.games if found else 0,
            "bonus_rate": found and found.bonus_rate,
            "yatzys_per_game": found and found.yatzys_per_game,
            "fields": {field: figures._asdict() for field, figures in found.fields.items()} if found else {},
        }

    own = {key: value for key, value in row_json(stats.standing).items() if key != "place"}
    return {
        **selection_json(chosen),
        "league": chosen.league,
        **own,
        "games_with_columns": stats.games_with_columns,
        "average_column": stats.average_column,
        "form": stats.form,
        **figures(stats.boxes),
        "club": figures(stats.club),
        "head_to_head": [rivalry._asdict() for rivalry in stats.rivalries],
    }


def highscores_report(chosen: Selection, records: Mapping[str, Sequence[Record]], most: int = TOP + 1) -> Report:
    rows: list[list[Value]] = []
    for kind, found in records.items():
        shown = found[:most]
        others = sum(record.value == shown[-1].value for record in found[most:])
        for rank, record in enumerate(shown, 1):
            remarks = [_("new")] if record.new else []
            if others and rank == len(shown):
                remarks.append(plural("equalled {count} more time", "equalled {count} more times", others))
            title = _(RECORDS[kind]) if rank == 1 else ""
            rows.append([title, record.value, record.player, day(record.date), record.game, ", ".join(remarks)])
    has_new = any(record.new for found in records.values() for record in found[:most])
    headings = [
        text_heading(_("Record")),
        Heading(_("Result")),
        text_heading(_("Player")),
        text_heading(_("Date")),
        Heading(_("Game")),
        text_heading(""),
    ]
    with_boxes = sum(any(result.boxes for result in game.stayed) for game in chosen.games)
    counted = plural(
        "Yatzys are counted in {count} game with boxes.", "Yatzys are counted in {count} games with boxes.", with_boxes
    )
    notes = [
        counted if 0 < with_boxes < len(chosen.games) else "",
        "" if rows else no_games(),
        _("A record is new if it was set on the latest day of play.") if has_new else "",
        left_out(chosen),
    ]
    title = _("High scores: {name}", name=chosen.league) if chosen.league else _("High scores")
    data = Table.for_programs(
        ("record", *Record._fields),
        ((kind, *record) for kind, found in records.items() for record in found),
    )
    document = {
        "league": chosen.league,
        **selection_json(chosen),
        "games_with_boxes": with_boxes,
        "records": {kind: [to_document(record._asdict()) for record in found] for kind, found in records.items()},
    }
    return Report(title, scope(chosen), [Table(headings, rows, keep=2), Lines(notes, "note")], document, data)


def wall_reports(standings: LeagueStandings) -> Iterator[Report]:
    """Yield the standings with the high scores under them, each shorter than the last, so that one may fit a page."""
    for prize_places, records in ((5, 3), (3, 2), (3, 1), (1, 1)):
        report = league_report(standings, prize_places)
        table, notes = highscores_report(standings.games, standings.records or {}, records).sections
        if isinstance(table, Table) and table.rows:
            report = report._replace(sections=[*report.sections, table._replace(title=_("High scores")), notes])
        yield report
