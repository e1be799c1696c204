"""The layout with players down and games across."""

import re
from collections.abc import Iterable
from itertools import pairwise, product
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.notation.dates import find_date, lacks_a_year, month_alone
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import Part, column_name
from yatzy_cli.exchange.accounting import (
    A_GAME,
    A_PLAYER,
    NAMES,
    Accountant,
    choice,
    question_about,
    reason_to_leave_out,
)
from yatzy_cli.exchange.cells import amount, is_absence, is_value, number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Row
from yatzy_cli.exchange.layouts.grouping import games, player_of
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.questions import UnclearError
from yatzy_cli.exchange.series import HIGHEST_BOX, Series

_SUM_ROWS = 4  # So many of a table's last rows may sum up the others.


class Across(NamedTuple):
    header: Header
    names: int
    columns: list[int]  # These are those that are headed as games.

    @property
    def is_dated(self) -> bool:
        return any(_is_date(self.header.row.at(at)) for at in self.columns)


def _is_date(text: str) -> bool:
    return len(text) < 30 and bool(find_date(text, bare_numbers=True) or month_alone(text))


def _headed_as_games(header: Header) -> list[int]:
    texts = {at: header.sheet.shown(header.row, at) for at in range(len(header.row.cells)) if at not in header.mapped}
    found = list(header.mapped_games)
    for at, text in texts.items():
        if _is_date(text) or words.is_numbered_game(text) or re.fullmatch("[GRS#] ?[0-9]+", text) or lacks_a_year(text):
            found.append(at)
    bare = {at: count for at, text in texts.items() if (count := number(text.rstrip("."))) and not _is_date(text)}
    counts_up = all(after in (1, before + 1) for before, after in pairwise(bare.values()))
    first = min(bare.values(), default=0)
    is_titled = first < 1900 and any(meaning in header for meaning in ("player", "game", "round", "number"))
    if counts_up and len(bare) > 1 and (first == 1 or is_titled) and list(bare) != header.column_totals:
        found += bare
    elif bare:
        return []
    return sorted(found)


def _is_player(across: Across, row: Row) -> bool:
    name = row.at(across.names)
    texts = list(map(row.at, across.columns))
    is_label = across.header.labels.heading(name) not in (None, "player") or across.header.is_footer(row, [0])
    return not is_label and any(texts) and not any(map(_is_date, texts))


def _may_hold_names(header: Header, first_game: int) -> list[Series]:
    """Return the columns of words before the games, unless their headings rule them out."""
    wordy = [header.column(at) for at in range(first_game) if header.sample[0].at(at) and header.holds(at) == "names"]
    unmapped = [series for series in wordy if series.at not in header.mapped]
    return [series for series in unmapped if not header.meaning(series.at)] or unmapped


def find_across(header: Header) -> Across | None:
    columns = _headed_as_games(header) if header.sample else []
    if not columns or header.highest(columns) <= HIGHEST_BOX:
        return None
    names = header.first("player")
    if names is not None and header.holds(columns[0]) == "scores":
        return Across(header, names, columns)
    if names is None:
        names = next((series.at for series in _may_hold_names(header, columns[0])), None)
    first = header.sample[0]
    if names is None or words.heading(first.at(names)):
        return None
    has_scores = all(is_absence(text) or is_value(text) or amount(text) for text in map(first.at, columns))
    return Across(header, names, columns) if has_scores else None


def _ask_where_the_names_are(across: Across) -> None:
    header = across.header
    if "player" in header:
        return
    candidates = _may_hold_names(header, across.columns[0])
    if len(candidates) > 1 or header.meaning(across.names) == "other":
        raise UnclearError([question_about(header.sheet, series, "", choice(series, NAMES)) for series in candidates])


def read_across(across: Across, job: Job) -> list[Draft]:
    """A second header, as for a new season, starts a new table."""
    sheet = across.header.sheet
    corner = across.header.row.at(across.names)
    drafts = []
    rows: list[Row] = []
    for position, row in enumerate(sheet.rows[across.header.position :], across.header.position + 1):
        if row.at(across.names) == corner and (
            again := find_across(Header(sheet, across.header.labels, row, position))
        ):
            drafts += _read_table(across, rows, job)
            across = again
            rows = []
        else:
            rows.append(row)
    return drafts + _read_table(across, rows, job.after(len(drafts)))


def _profile(across: Across, row: Row, columns: Iterable[int]) -> Series:
    return Series(row.at(across.names), list(map(row.at, columns)), at=row.number)


def _player_rows(across: Across, body: list[Row]) -> list[Row]:
    """Return the players' rows. Raise UnclearError if a row can neither be used nor left out."""
    accountant = Accountant(across.header.labels)
    rows = {row.number: row for row in body if _is_player(across, row)}
    players: list[Series] = []
    doubts: dict[Series, str] = {}
    for position, row in enumerate(rows.values()):
        series = _profile(across, row, across.columns)
        above = players if position >= len(rows) - _SUM_ROWS else []
        if not accountant.is_given(series) and reason_to_leave_out(series, above):
            continue
        if series.label and (doubt := accountant.doubt_by_itself(series, above)):
            doubts[series] = doubt
        else:
            players.append(series)
    doubts |= accountant.doubts_by_comparing(players)
    if doubts:
        sheet = across.header.sheet
        raise UnclearError([question_about(sheet, row, doubt, choice(row, A_PLAYER)) for row, doubt in doubts.items()])
    return [rows[player.at] for player in players]


def _columns_of_scores(across: Across, rows: list[Row], job: Job) -> list[int]:
    """Return the columns that hold games. Raise UnclearError if another can neither be used nor left out."""
    header = across.header
    games = [header.column(at, rows) for at in across.columns]
    placed = {*across.columns, across.names, header.date}
    width = max((len(row.cells) for row in rows), default=0)
    questions = []
    for at in range(width):
        if at in placed or header.meaning(at) or not (series := header.column(at, rows)).has_numbers:
            continue
        before = [game for game in games if game.at < at]
        if reason := reason_to_leave_out(series, before):
            job.account.leave_out(at, reason)
        elif before and not series.label and series.highest > HIGHEST_BOX:
            games.append(series)  # The heading to its left stands over it too.
        elif words.scorer(series.label) is None or not series.sums_up(before):
            questions.append(question_about(header.sheet, series, "", choice(series, A_GAME)))
    if header.mapped_games and (total := _total_of_other_games(header, rows)):
        reason = _("It is not the sum of the games.")
        questions.append(question_about(header.sheet, total, reason, choice(total, A_GAME)))
    if questions:
        raise UnclearError(questions)
    return sorted(game.at for game in games)


def _total_of_other_games(header: Header, rows: list[Row]) -> Series | None:
    """Return the column that is headed as the total, if it may be a game like those that --map has named."""
    if header.total is None or header.total in header.mapped:
        return None
    total = header.column(header.total, rows)
    parts = [header.column(at, rows) for at in header.mapped if header.highest([at]) > HIGHEST_BOX]
    games = [header.column(at, rows) for at in _headed_as_games(header)]
    is_a_sum = total.mostly_adds_up(games) or total.mostly_adds_up(parts)
    return None if is_a_sum or total.highest <= HIGHEST_BOX else total


def _games(header: Header, columns: list[int]) -> list[list[int]]:
    """Return each game's columns."""
    count = header.labels.rules.columns
    chunks = [columns[start : start + count] for start in range(0, len(columns), count)]
    in_columns = all(
        len(chunk) == count and header.row.at(at) in ("", header.row.at(chunk[0]), str(place))
        for chunk in chunks
        for place, at in enumerate(chunk, 1)
    )
    return chunks if in_columns and header.could_be_one_column(columns) else [[at] for at in columns]


def _read_table(across: Across, body: list[Row], job: Job) -> list[Draft]:
    header = across.header
    sheet = header.sheet
    _ask_where_the_names_are(across)
    rows = _player_rows(across, body)
    all_games = _games(header, _columns_of_scores(across, rows, job))
    around = [header.row, *sheet.rows[max(0, header.position - 2) : header.position], *body[:1], *body[-3:]]
    dates = next((row for row in around if any(_is_date(row.at(at)) for at in across.columns)), None)
    has_days = header.date not in (None, across.names, *across.columns)
    days: dict[Draft | None, list[Row]] = {}
    for day, row in games(header, rows, job, player_of(header)) if has_days else ((None, row) for row in rows):
        days.setdefault(day, []).append(row)
    job.expect(sum(any(row.at(game[0]) for row in own) for own in days.values() for game in all_games))
    drafts = []
    for (day, own), columns in job.through(list(product(days.items(), all_games))):
        draft = Draft(sheet, sheet.where(own[0] if day else header.row, columns[0]), header.labels.rules)
        if day:
            draft.written_date = day.written_date
            draft.month = day.month
            draft.problems = list(day.problems)
        elif dates is None or _is_date(sheet.shown(dates, columns[0])):
            draft.read_date(dates or header.row, columns[0] if dates else None)
        if not draft.written_date and lacks_a_year(header.row.at(columns[0])):
            draft.warn("no_year", draft.where, _("the date has no year, so the game comes in undated."))
        for row in own:
            if not job.is_absent(list(map(row.at, columns))):
                with draft.checking(row, columns[0]):
                    draft.record_from(draft.seat(row.at(across.names)), row, columns)
        if draft.names or draft.problems:
            drafts.append(draft)
    roles = header.mapped_as("game", "total") | {at: "" for columns in all_games for at in columns}
    job.account.take("game", *(Part.worded(column_name, header.row, columns[0]) for columns in all_games))
    job.account_for(header, rows, roles | {across.names: "player"} | ({header.date: "date"} if has_days else {}))
    job.account.use([dates] if dates else [])
    return drafts
