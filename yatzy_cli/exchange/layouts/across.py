"""The layout with players down and games across."""

import re
from collections.abc import Iterable
from itertools import pairwise, product
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.notation.dates import find_date, lacks_a_year, month_alone
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import Part, column_name, quoted
from yatzy_cli.exchange.cells import amount, is_absence, is_sum_or_mean, is_value, number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Row
from yatzy_cli.exchange.judging import either_or
from yatzy_cli.exchange.layouts.grouping import games, player_of
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.profile import Series


class Across(NamedTuple):
    header: Header
    names: int
    columns: list[int]  # those that are headed as games

    @property
    def is_dated(self) -> bool:
        return any(_is_date(self.header.row.at(at)) for at in self.columns)


def _is_date(text: str) -> bool:
    return len(text) < 30 and bool(find_date(text, bare_numbers=True) or month_alone(text))


def _headed_as_games(header: Header) -> list[int]:
    texts = {at: header.sheet.shown(header.row, at) for at in range(len(header.row.cells)) if at not in header.mapped}
    found = [at for at, role in header.mapped.items() if role == "game" and header.highest([at]) > 50]
    for at, text in texts.items():
        is_numbered = words.unnumbered(text) != text and words.heading(words.unnumbered(text)) in ("game", "round")
        if _is_date(text) or is_numbered or re.fullmatch("[GRS#] ?[0-9]+", text) or lacks_a_year(text):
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
    name, texts = row.at(across.names), list(map(row.at, across.columns))
    is_label = across.header.labels.heading(name) not in (None, "player") or across.header.is_footer(row, [0])
    return not is_label and any(texts) and not any(map(_is_date, texts))


def _like_names(column: Series) -> tuple[int, bool]:
    """Each player has one row. Remarks may all differ too, but then seldom all begin with a capital."""
    return column.variety, not any(text[:1].islower() for text in column.texts)


def find_across(header: Header) -> Across | None:
    if not (header.sample and (columns := _headed_as_games(header))):
        return None
    first = header.sample[0]
    wordy = [header.column(at) for at in range(columns[0]) if first.at(at) and header.holds(at) == "names"]
    likeliest = sorted((each for each in wordy if header.meaning(each.at) != "skip"), key=_like_names, reverse=True)
    names = header.first("player") if "player" in header else next((each.at for each in likeliest), None)
    if names is None:
        return None
    across, texts = Across(header, names, columns), list(map(first.at, columns))
    is_scores = all(is_absence(text) or is_value(text) or amount(text) for text in texts)
    if is_scores and not words.heading(first.at(names)) and header.highest(columns) > 50:
        return across
    return (
        across if "player" in header and header.holds(columns[0]) == "scores" and header.highest(columns) > 50 else None
    )


def read_across(across: Across, job: Job) -> list[Draft]:
    """A second header, as for a new season, starts a new table."""
    sheet, corner, drafts = across.header.sheet, across.header.row.at(across.names), []
    rows: list[Row] = []
    for position, row in enumerate(sheet.rows[across.header.position :], across.header.position + 1):
        if row.at(across.names) == corner and (
            again := find_across(Header(sheet, across.header.labels, row, position))
        ):
            drafts += _read_table(across, rows, job)
            across, rows = again, []
        else:
            rows.append(row)
    return drafts + _read_table(across, rows, job._replace(games_before=job.games_before + len(drafts)))


def _profile(across: Across, row: Row, columns: Iterable[int]) -> Series:
    return Series(row.at(across.names), list(map(row.at, columns)), at=row.number)


def _player_rows(across: Across, body: list[Row]) -> list[Row]:
    """Without the counters, and the sums, averages and extremes below the players, whatever those are called."""
    judge, rows = across.header.judge, {row.number: row for row in body if _is_player(across, row)}
    found = [_profile(across, row, across.columns) for row in rows.values()]
    players = judge.scores_among(found) + [each for each in found if not each.values]
    players.sort(key=lambda each: each.at)
    for at in range(max(2, len(players) - 4), len(players)):
        if judge.is_summary(players[at], players[:at]):
            judge.ask_about_sum(players[at], players[:at])
            players = players[:at]
            break
    judge.ask_about_players(players)
    return [rows[each.at] for each in players]


def _games(across: Across, rows: list[Row]) -> list[list[int]]:
    """Each game's columns."""
    header, columns = across.header, list(across.columns)
    others = {at for row in rows for at in range(columns[0], len(row.cells))} - {*columns, across.names}
    games = [header.column(at, rows) for at in columns]
    unknown = [header.column(at, rows) for at in sorted(others) if not header.meaning(at)]
    for each in header.judge.scores_among(games + unknown) if unknown else ():
        if each.at in others and each.highest > 50 and words.scorer(each.label) is None:
            if is_sum_or_mean(each.texts, ([row.at(at) for at in columns if at < each.at] for row in rows), 1):
                continue
            if each.label:
                cause = _(
                    "{place}: it is not clear whether {name} is a game.",
                    place=header.sheet.title,
                    name=quoted(each.label),
                )
                raise either_or(cause, [f"{each.address}=game"], [f"{each.address}=skip"])
            columns.append(each.at)
    count = header.labels.rules.columns
    chunks = [sorted(columns)[start : start + count] for start in range(0, len(columns), count)]
    in_columns = all(
        len(chunk) == count and header.row.at(at) in ("", header.row.at(chunk[0]), str(place))
        for chunk in chunks
        for place, at in enumerate(chunk, 1)
    )
    return chunks if in_columns and header.could_be_one_column(columns) else [[at] for at in sorted(columns)]


def _read_table(across: Across, body: list[Row], job: Job) -> list[Draft]:
    header, sheet, rows = across.header, across.header.sheet, _player_rows(across, body)
    all_games = _games(across, rows)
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
            draft.written_date, draft.month, draft.problems = day.written_date, day.month, list(day.problems)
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
    roles: dict[int | None, str] = {at: "" for columns in all_games for at in columns}
    job.account.take("game", *(Part.worded(column_name, header.row, columns[0]) for columns in all_games))
    job.account.table(header.row, rows, roles | {across.names: "player"} | ({header.date: "date"} if has_days else {}))
    job.account.use([dates] if dates else [])
    return drafts
