"""The layout with a row for each game and a column for each player."""

import datetime
from functools import lru_cache
from itertools import accumulate, islice, pairwise
from statistics import median

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.game.totals import highest_column
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import find_date, month_alone
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import (
    amount,
    is_absence,
    is_annotated,
    is_strike,
    is_sum_or_mean,
    is_value,
    number,
    summands,
)
from yatzy_cli.exchange.drafts import Draft, unnamed
from yatzy_cli.exchange.grid import MAX_GAMES, UNSAVED, Row
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job

_SUM_ROWS = 10_000  # More rows than this beyond the limit of games cannot all be sums.
Players = list[tuple[str, list[int]]]  # each name, with the columns of scores that it stands over


@lru_cache(maxsize=4096)
def _is_score(text: str) -> bool | None:
    """None for what says nothing either way."""
    if not text or find_date(text) or words.heading(text) or (is_absence(text) and not is_strike(text)):
        return None
    return is_value(summands(text)[0]) and not text.startswith("00")


def _has_scores(row: Row) -> bool:
    found = [each for each in map(_is_score, row.cells) if each is not None]
    return any(found) and 4 * sum(found) >= len(found) and "date" not in map(words.heading, row.cells)


def find_header(headers: list[Header]) -> Header | None:
    """The last row above the first scores, since a title can have a cell over a column too."""
    for above, header in zip([None, *headers], headers, strict=False):
        if _has_scores(header.row) or "player" in header or not (header.sample and _has_scores(header.sample[0])):
            continue
        if above and [text for text in header.row.cells if is_value(text)][:2] == ["1", "2"]:
            # These number each player's columns, and the names are in the row above.
            cells = [above.row.at(at) if is_value(text) else text for at, text in enumerate(header.row.cells)]
            header = Header(header.sheet, header.labels, above.row._replace(cells=cells), header.position)
        elif above and len(plain := [at for at, text in enumerate(header.row.cells) if words.scorer(text) == ""]) > 1:
            # "Score" stands under each name.
            cells = [above.row.at(at) if at in plain else text for at, text in enumerate(header.row.cells)]
            header = Header(header.sheet, header.labels, above.row._replace(cells=cells), header.position)
        if players := players_of(header, game_rows(header, header.sample)):
            numbered = (words.heading(words.unnumbered(name)) for name, _columns in players)
            are_games = all(meaning in ("game", "round") for meaning in numbered)
            are_boxes = sum(bool(header.labels.field(text)) for text in header.row.cells if len(text) > 2) > 2
            return None if are_games or are_boxes or any(find_date(name) for name, _columns in players) else header
    return None


def _is_extreme(name: str, column: int, others: list[int], rows: list[Row]) -> bool:
    """Whether a column holds each row's highest or lowest score. Max may also be somebody's name."""
    varied = (row for row in rows if len(set(filter(None, map(row.at, others)))) > 1)
    if not (others and (name_key(name) in meanings("extremes") or len(list(islice(varied, 3))) == 3)):
        return False
    return any(
        all(amount(row.at(column)) == pick(filter(None, map(amount, map(row.at, others))), default=0) for row in rows)
        for pick in (max, min)
    )


def _is_running(column: int, others: list[int], rows: list[Row]) -> bool:
    """Whether it adds another column up as it goes."""
    return sum(bool(amount(row.at(column))) for row in rows[:50]) > 1 and any(
        all(
            amount(row.at(column)) in (0, so_far)
            for row, so_far in zip(rows, accumulate(amount(each.at(at)) for each in rows), strict=True)
        )
        for at in others
    )


def _is_nobodys(heading: str) -> bool:
    """As "Score 2", "Winning score" and "Average score" are."""
    whose = words.scorer(heading)
    return whose is not None and bool(not whose or words.seat_in(whose) or words.heading(whose))


def _scoring_columns(header: Header, rows: list[Row]) -> list[int]:
    highest = {}
    for column in range(max((len(row.cells) for row in rows), default=0)):
        name = header.row.at(column)
        if column in header.mapped and not header.meaning(column):
            highest[column] = float(highest_column(header.labels.rules))
        elif column != header.date and not (header.meaning(column) or name == "#" or _is_nobodys(name)):
            texts = {row.at(column) for row in rows}
            is_unread = UNSAVED in texts or (any(map(is_annotated, texts)) and header.holds(column) == "scores")
            highest[column] = highest_column(header.labels.rules) if is_unread else max(map(amount, texts))
    usual = median(filter(None, highest.values())) if any(highest.values()) else 1
    return [column for column, most in highest.items() if most >= min(usual / 5, 50 * header.labels.rules.columns)]


def _names(header: Header, columns: list[int]) -> list[str]:
    """Without what all the headings add to them, as in "Anna's score", or "Anna 1" to "Anna 3"."""
    names, count = [header.row.at(column) for column in columns], header.labels.rules.columns
    if all(map(words.scorer, names)):
        return [words.scorer(name) or name for name in names]
    stems = [words.scorer(name) or words.unnumbered(name) for name in names]
    in_columns = all(stems.count(stem) in (count, count + 1) and not words.heading(stem) for stem in stems)
    return stems if count > 1 and in_columns else names


def players_of(header: Header, rows: list[Row]) -> Players:
    scoring = _scoring_columns(header, rows)
    players: Players = []
    for column, name in zip(scoring, _names(header, scoring), strict=True):
        is_own = bool(players) and name_key(name) in ("", name_key(players[-1][0]))
        earlier = [at for _name, columns in players for at in columns[: header.labels.rules.columns]]
        if column not in header.mapped and not (is_own and len(players[-1][1]) > 1):
            parts = (list(map(row.at, earlier)) for row in rows)
            others = (
                [other for other in scoring if other != column] if name_key(name) in meanings("extremes") else earlier
            )
            if _is_extreme(name, column, others, rows) or _is_running(column, earlier, rows):
                continue
            if is_sum_or_mean([row.at(column) for row in rows], parts, 2 if name else 1):
                continue
        if is_own:
            players[-1][1].append(column)
        else:
            players.append((name, [column]))
    return players if any(name for name, _columns in players) else []


def game_rows(header: Header, rows: list[Row]) -> list[Row]:
    def is_game(row: Row) -> bool:
        if find_date(row.at(header.date), bare_numbers=True):
            return True
        is_extreme = any(name_key(text) in meanings("extremes") for text in row.cells[:1])
        return _has_scores(row) and not (is_extreme or header.is_footer(row, range(len(row.cells))))

    return list(islice(filter(is_game, rows), MAX_GAMES + _SUM_ROWS))


def _without_monthly_sums(header: Header, rows: list[Row]) -> list[Row]:
    kept: list[Row] = []
    for row in rows:
        if month := None if find_date(text := row.at(header.date)) else month_alone(text):
            days = ((each, find_date(each.at(header.date), bare_numbers=True)) for each in kept[-300:])
            own = [
                each
                for each, date in days
                if date and month in (day.replace(day=1) for day in date[:2] if isinstance(day, datetime.date))
            ]
            columns = _scoring_columns(header, own)
            if is_sum_or_mean(list(map(row.at, columns)), ([each.at(at) for each in own] for at in columns), 1, 1):
                continue
        kept.append(row)
    return kept


def _without_sums(header: Header, rows: list[Row]) -> list[Row]:
    """The last rows may be sums and averages with no label, or with one in another language."""
    is_numbered = any(number(rows[-1].at(at)) for at in header.ids)
    is_dated = find_date(header.sheet.shown(rows[-1], header.date), bare_numbers=True)
    for count in () if is_numbered or is_dated else (2, 1):
        above, columns = rows[:-count], _scoring_columns(header, rows[:-count][:200])
        columns = [at for at in columns if any(last.at(at) for last in rows[-count:])]
        parts = [[row.at(at) for row in above] for at in columns]
        if all(is_sum_or_mean(list(map(last.at, columns)), parts, 1) for last in rows[-count:]):
            return above
    return rows


def read_wide(header: Header, job: Job) -> list[Draft]:
    """A second header, as for a new season, starts a new table."""
    title, rows = header.row.at(header.date), header.sheet.rows
    if title and header.row.cells.count(title) > 1:
        cause = _("{place}: there are several tables side by side.", place=header.sheet.where(header.row))
        raise YatzyError("unknown_layout", cause, _("Put them below each other, or on sheets of their own."))
    again = [at + 1 for at in range(header.position, len(rows)) if title and rows[at].at(header.date) == title]
    drafts: list[Draft] = []
    for start, end in pairwise([header.position, *again, len(rows) + 1]):
        part = header if start == header.position else Header(header.sheet, header.labels, rows[start - 1], start)
        job.account.use(rows[start - 1 : start])
        drafts += _read_table(part, rows[start : end - 1], job._replace(games_before=job.games_before + len(drafts)))
    return drafts


def _read_table(header: Header, rows: list[Row], job: Job) -> list[Draft]:
    if not (rows := game_rows(header, rows)):
        return []
    job.expect(len(rows) - _SUM_ROWS + 1)
    job.expect(len(rows := _without_sums(header, _without_monthly_sums(header, rows))))
    players, rules, drafts, used = players_of(header, rows), header.labels.rules, [], []
    headed = [at for at in _scoring_columns(header, rows[:200]) if header.row.at(at)]
    is_read_otherwise = [header.row.at(at) for at in headed] != [name for name, _columns in players]
    # As with "Guest" and "Guest score", a name may stand in the row.
    named_in = {
        name: header.row.cells.index(whose)
        for name, _columns in players
        if (whose := words.scorer(name))
        and whose in header.row.cells
        and header.holds(header.row.cells.index(whose)) == "names"
    }
    for row in job.through(rows):
        draft = Draft(header.sheet, header.sheet.where(row), rules)
        draft.read_date(row, header.date)
        present = [(name, columns) for name, columns in players if not job.is_absent(list(map(row.at, columns)))]
        for name, columns in present:
            with draft.checking(row, columns[0]):
                if not name or len(columns) == 2 != rules.columns:
                    raise unnamed()
                draft.record_from(draft.seat(row.at(named_in[name]) if name in named_in else name), row, columns)
        if is_read_otherwise or named_in:
            draft.read_first_by_headings(header.row, row, headed)
        if present:
            drafts.append(draft)
            used.append(row)
    job.account.take("players", *(name for name, _columns in players if name and name not in named_in))
    job.account.table(
        header.row,
        used,
        {at: "" for _name, columns in players for at in columns}
        | dict.fromkeys(named_in.values(), "player")
        | {header.date: "date"},
    )
    return drafts
