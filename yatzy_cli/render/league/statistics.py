"""Report on a player's statistics and on the club's high scores.

A `Selection` is the games that a report rests on. A player's "form" is their latest totals. A game "with boxes" has its
whole sheet entered, and not only the totals. High scores are given by kind, each kind with the best first.
"""

from collections.abc import Iterator, Mapping, Sequence

from yatzy_cli.base.i18n import _, day, decimal, plural, translatable
from yatzy_cli.core.codec import to_document
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.highscores import TOP, Record
from yatzy_cli.core.league.league_table import FIGURES
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.statistics import BoxFigures, Statistics
from yatzy_cli.core.league.yearbook import LeagueStandings
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.render.league.table_report import (
    league_report,
    left_out_note,
    no_games_note,
    period_text,
    row_json,
    scope_line,
    selection_json,
)
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, Value, text_heading
from yatzy_cli.render.text import join_with_dots, without_empty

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
# A wall report tries these in turn: the places in each table of most wins, and the high scores of each kind.
_WALL_LENGTHS = ((5, 3), (3, 2), (3, 1), (1, 1))


def _sparkline(numbers: Sequence[int]) -> str:
    """Return a bar for each number, from the lowest bar to the highest. Numbers that are all equal get middle ones."""
    low = min(numbers)
    span = max(numbers) - low
    highest_bar = len(_BARS) - 1
    if not span:
        return _BARS[highest_bar // 2] * len(numbers)
    heights = [round(highest_bar * (number - low) / span) for number in numbers]
    return "".join(_BARS[height] for height in heights)


def _percent(share: float) -> str:
    return _("{number}%", number=decimal(100 * share, 0))


def stats_report(selection: Selection, stats: Statistics) -> Report:
    """Return a player's statistics. Without any games, the report has no sections and its subtitle says why."""
    period = selection.season.label if selection.season else period_text(*selection.period)
    title = join_with_dots(stats.standing.player, selection.league, period, selection.rules_title)
    subtitle = left_out_note(selection)
    if stats.standing.games and selection.rules is not None:
        sections = _stats_sections(selection.rules, stats)
    else:
        sections = []
        subtitle = " ".join(without_empty([subtitle, no_games_note()]))
    return Report(title, subtitle, sections, _stats_json(selection, stats), _stats_data(stats))


def _stats_sections(rules: Rules, stats: Statistics) -> list[Section]:
    form = plural(
        "Form in the last game: {bars} {high}",
        "Form in the last {count} games: {bars} (lowest {low}, highest {high})",
        len(stats.form),
        bars=_sparkline(stats.form),
        low=min(stats.form),
        high=max(stats.form),
    )
    sections: list[Section] = [_contests_table(rules, stats), Lines([form])]
    if stats.boxes and stats.club:
        sections.append(_box_lines(rules, stats.boxes, stats.club))
        sections.append(_fields_table(rules, stats.boxes, stats.club))
    else:
        sections.append(Lines([_("Bonus, Yatzys and fields need games with boxes, and recorded games have none.")]))
    sections.append(rivals_table(stats))
    return sections


def _contests_table(rules: Rules, stats: Statistics) -> Table:
    """Return a row about the player's totals, and one about their columns if the rules have several."""
    headings = [
        text_heading(_("Contest")),
        Heading(_("Games")),
        Heading(_("Wins")),
        Heading(_("Average")),
        Heading(_("Best")),
    ]
    standing = stats.standing
    rows: list[list[Value]] = [
        [_("Total"), standing.games, standing.total_wins, standing.average_total, standing.best_total]
    ]
    if rules.columns > 1:
        rows.append(
            [_("Column"), stats.games_with_columns, standing.column_wins, stats.average_column, standing.best_column]
        )
    return Table(headings, rows)


def rivals_table(stats: Statistics) -> Table:
    headings = [
        text_heading(_("Against"), "player"),
        Heading(_("Games")),
        Heading(_("Won")),
        Heading(_("Tied")),
        Heading(_("Lost")),
    ]
    return Table(headings, stats.rivalries)


def _stats_data(stats: Statistics) -> Table:
    """Return the table for CSV, with a row for each figure. `of` is the field or the opponent that it is about."""
    rows: list[list[Value]] = []
    for key in FIGURES:
        if key not in ("place", "player"):
            rows.append([key, "", getattr(stats.standing, key), None])
    rows.append(["games_with_columns", "", stats.games_with_columns, None])
    rows.append(["average_column", "", stats.average_column, None])
    player = stats.boxes
    club = stats.club
    if player and club:
        rows.append(["games_with_boxes", "", player.games, club.games])
        rows.append(["bonus_rate", "", player.bonus_rate, club.bonus_rate])
        rows.append(["yatzys_per_game", "", player.yatzys_per_game, club.yatzys_per_game])
        for field, figures in player.fields.items():
            for key, value in figures._asdict().items():
                rows.append([key, field, value, getattr(club.fields[field], key)])
    for rivalry in stats.rivalries:
        for key in ("games", "won", "tied", "lost"):
            rows.append([key, rivalry.opponent, getattr(rivalry, key), None])
    return Table.for_programs(("figure", "of", "value", "club"), rows)


def _box_lines(rules: Rules, player: BoxFigures, club: BoxFigures) -> Lines:
    """Compare the player's bonuses and Yatzys with the club's."""
    games = plural(
        "From {count} game with boxes (the club: {club}):",
        "From {count} games with boxes (the club: {club}):",
        player.games,
        club=club.games,
    )
    bonus = ""
    if rules.bonus.points:
        bonus = _(
            "Bonus won in {own} of columns (the club: {club})",
            own=_percent(player.bonus_rate),
            club=_percent(club.bonus_rate),
        )
    yatzys = _(
        "Yatzys a game: {own} (the club: {club})",
        own=decimal(player.yatzys_per_game, 2),
        club=decimal(club.yatzys_per_game, 2),
    )
    return Lines([games, bonus, yatzys])


def _fields_table(rules: Rules, player: BoxFigures, club: BoxFigures) -> Table:
    """Compare the player's average in each field, and how often it is struck, with the club's."""
    headings = [
        text_heading(_("Field")),
        Heading(_("Average")),
        Heading(_("Club average")),
        Heading(_("Struck")),
        Heading(_("Club struck")),
    ]
    rows = []
    for field, of_player, of_club in zip(rules.fields, player.fields.values(), club.fields.values(), strict=True):
        struck = _percent(of_player.strike_rate)
        club_struck = _percent(of_club.strike_rate)
        rows.append((field.name, of_player.average, of_club.average, struck, club_struck))
    return Table(headings, rows)


def _stats_json(selection: Selection, stats: Statistics) -> Document:
    standing = row_json(stats.standing)
    del standing["place"]
    return {
        **selection_json(selection),
        "league": selection.league,
        **standing,
        "games_with_columns": stats.games_with_columns,
        "average_column": stats.average_column,
        "form": stats.form,
        **_box_figures_json(stats.boxes),
        "club": _box_figures_json(stats.club),
        "head_to_head": [rivalry._asdict() for rivalry in stats.rivalries],
    }


def _box_figures_json(boxes: BoxFigures | None) -> Document:
    if boxes is None:
        return {"games_with_boxes": 0, "bonus_rate": None, "yatzys_per_game": None, "fields": {}}
    return {
        "games_with_boxes": boxes.games,
        "bonus_rate": boxes.bonus_rate,
        "yatzys_per_game": boxes.yatzys_per_game,
        "fields": {field: figures._asdict() for field, figures in boxes.fields.items()},
    }


def highscores_report(selection: Selection, records: Mapping[str, Sequence[Record]], most: int = TOP + 1) -> Report:
    """Return a table with `most` records of each kind, and its notes. JSON and CSV have all the records."""
    table = _highscores_table(records, most)
    games_with_boxes = sum(_has_boxes(game) for game in selection.games)
    counted = ""
    if records["most_yatzys"] and games_with_boxes < len(selection.games):
        counted = plural(
            "Yatzys are counted in {count} game with boxes.",
            "Yatzys are counted in {count} games with boxes.",
            games_with_boxes,
        )
    notes = [counted]
    if not table.rows:
        notes.append(no_games_note())
    if any(_has_a_new_record(of_a_kind[:most]) for of_a_kind in records.values()):
        notes.append(_("A record is new if it was set on the latest day of play."))
    notes.append(left_out_note(selection))

    data_rows = []
    records_json = {}
    for kind, of_a_kind in records.items():
        data_rows += [(kind, *record) for record in of_a_kind]
        records_json[kind] = [to_document(record._asdict()) for record in of_a_kind]
    data = Table.for_programs(("record", *Record._fields), data_rows)
    document = {
        "league": selection.league,
        **selection_json(selection),
        "games_with_boxes": games_with_boxes,
        "records": records_json,
    }
    title = _("High scores: {name}", name=selection.league) if selection.league else _("High scores")
    return Report(title, scope_line(selection), [table, Lines(notes, "note")], document, data)


def _has_boxes(game: Summary) -> bool:
    return any(result.boxes for result in game.stayed)


def _has_a_new_record(records: Sequence[Record]) -> bool:
    return any(record.new for record in records)


def _highscores_table(records: Mapping[str, Sequence[Record]], most: int) -> Table:
    """Return the first `most` of each kind. The last of them says how many more there are that equal it."""
    headings = [
        text_heading(_("Record")),
        Heading(_("Result")),
        text_heading(_("Player")),
        text_heading(_("Date")),
        Heading(_("Game")),
        text_heading(""),
    ]
    rows: list[list[Value]] = []
    for kind, of_a_kind in records.items():
        shown = of_a_kind[:most]
        equalled = sum(record.value == shown[-1].value for record in of_a_kind[most:])
        for rank, record in enumerate(shown, 1):
            remarks = [_("new")] if record.new else []
            if equalled and rank == len(shown):
                remarks.append(plural("equalled {count} more time", "equalled {count} more times", equalled))
            title = _(RECORDS[kind]) if rank == 1 else ""
            rows.append([title, record.value, record.player, day(record.date), record.game, ", ".join(remarks)])
    return Table(headings, rows, keep=2)


def wall_reports(standings: LeagueStandings) -> Iterator[Report]:
    """Yield the standings with the high scores under them, each shorter than the last, so that one may fit a page."""
    for prize_places, most_records in _WALL_LENGTHS:
        report = league_report(standings, prize_places)
        table, notes = highscores_report(standings.games, standings.records or {}, most_records).sections
        if isinstance(table, Table) and table.rows:
            report = report._replace(sections=[*report.sections, table._replace(title=_("High scores")), notes])
        yield report
