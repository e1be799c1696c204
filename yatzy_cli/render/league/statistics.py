"""A player's statistics and the club's high scores."""

from collections.abc import Mapping, Sequence

from yatzy_cli.base.i18n import _, day, decimal, plural, translatable
from yatzy_cli.core.documents import Document
from yatzy_cli.core.league.highscores import TOP, Record
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.core.league.statistics import BoxFigures, Statistics
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.render.league.standings import left_out, row_json, scope, selection_json
from yatzy_cli.render.report import Heading, Report, ReportTable, Value, prose, table_text, words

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
    low, span = min(numbers), max(numbers) - min(numbers)
    return "".join(_BARS[round(7 * (number - low) / span) if span else 3] for number in numbers)


def _percent(share: float) -> str:
    return _("{number}%", number=decimal(100 * share, 0))


def stats_text(chosen: Selection, stats: Statistics, columns: int) -> str:
    own, rules = stats.standing, chosen.rules
    head = [
        " · ".join(
            filter(
                None, [own.player, chosen.league, chosen.season and chosen.season.label, rules.name if rules else ""]
            )
        ),
        left_out(chosen),
    ]
    if not own.games or rules is None:
        return prose(
            [*head, _("There are no finished games here yet. Play one, or enter one with yatzy record.")], columns
        )
    contests: list[list[Value]] = [[_("Total"), own.games, own.total_wins, own.average_total, own.best_total]]
    if rules.columns > 1:
        contests.append([_("Column"), stats.games_with_columns, own.column_wins, stats.average_column, own.best_column])
    headings = [words(_("Contest")), *map(Heading, (_("Games"), _("Wins"), _("Average"), _("Best")))]
    form = plural(
        "Form in the last game: {bars} {high}",
        "Form in the last {count} games: {bars} (lowest {low}, highest {high})",
        len(stats.form),
        bars=sparkline(stats.form),
        low=min(stats.form),
        high=max(stats.form),
    )
    parts = [prose(head, columns), table_text(ReportTable(headings, contests), columns), prose([form], columns)]
    if stats.boxes and stats.club:
        parts += _box_parts(rules, stats.boxes, stats.club, columns)
    else:
        parts.append(
            prose([_("Bonus, Yatzys and fields need games with boxes, and recorded games have none.")], columns)
        )
    if stats.rivalries:
        headings = [words(_("Against")), *map(Heading, (_("Games"), _("Won"), _("Tied"), _("Lost")))]
        parts.append(table_text(ReportTable(headings, stats.rivalries), columns))
    return "\n\n".join(parts)


def _box_parts(rules: Rules, own: BoxFigures, club: BoxFigures, columns: int) -> list[str]:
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
    headings = [words(_("Field")), *map(Heading, (_("Average"), _("Club"), _("Struck"), _("Club")))]
    return [prose(lines, columns), table_text(ReportTable(headings, rows), columns)]


def stats_json(chosen: Selection, stats: Statistics) -> Document:
    def figures(found: BoxFigures | None) -> Document:
        return {
            "games_with_boxes": found.games if found else 0,
            "bonus_rate": found and found.bonus_rate,
            "yatzys_per_game": found and found.yatzys_per_game,
            "fields": {field: each._asdict() for field, each in found.fields.items()} if found else {},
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


def games_with_boxes(chosen: Selection) -> int:
    return sum(any(result.packed_boxes for result in game.stayed) for game in chosen.games)


def highscores_report(chosen: Selection, records: Mapping[str, Sequence[Record]], most: int = TOP + 1) -> Report:
    rows: list[list[Value]] = []
    for kind, found in records.items():
        for rank, record in enumerate(found[:most]):
            title = "" if rank else _(RECORDS[kind])
            rows.append(
                [title, record.value, record.player, day(record.date), record.game, _("new") if record.new else ""]
            )
        if equals := [record for record in found[most:] if record.value == found[most - 1].value]:
            rows.append(["", equals[0].value, _("{count} more", count=len(equals)), "", "", ""])
    headings = [words(_("Record")), Heading(""), words(_("Player")), words(_("Date")), Heading(_("Game")), words("")]
    with_boxes = games_with_boxes(chosen)
    counted = plural(
        "Yatzys are counted in {count} game with boxes.", "Yatzys are counted in {count} games with boxes.", with_boxes
    )
    notes = [
        counted if 0 < with_boxes < len(chosen.games) else "",
        "" if rows else _("There are no finished games here yet. Play one, or enter one with yatzy record."),
        _("A record is new if it was set on the latest day of play.") if any(row[-1] for row in rows) else "",
        left_out(chosen),
    ]
    title = _("High scores: {name}", name=chosen.league) if chosen.league else _("High scores")
    return Report(title, scope(chosen), ReportTable(headings, rows, keep=2), (), notes)


def highscores_json(chosen: Selection, records: Mapping[str, Sequence[Record]]) -> Document:
    listed = {
        kind: [{**record._asdict(), "date": record.date and record.date.isoformat()} for record in found]
        for kind, found in records.items()
    }
    return {
        "league": chosen.league,
        **selection_json(chosen),
        "games_with_boxes": games_with_boxes(chosen),
        "records": listed,
    }
