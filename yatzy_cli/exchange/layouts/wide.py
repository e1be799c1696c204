"""The layout with a row for each game and a column for each player."""

import datetime
from itertools import islice, pairwise
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import find_date, month_alone
from yatzy_cli.exchange import words
from yatzy_cli.exchange.advising import names_in_doubt
from yatzy_cli.exchange.cells import (
    is_sum_or_mean,
    is_value,
    number,
)
from yatzy_cli.exchange.drafts import Draft, unnamed
from yatzy_cli.exchange.grid import MAX_GAMES, Row
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.profile import Series, has_scores

_SUM_ROWS = 10_000  # More rows than this beyond the limit of games cannot all be sums.


class Player(NamedTuple):
    name: str
    columns: list[Series]  # those that the name stands over

    def totals(self, count: int) -> Series:
        first, cases = self.columns[0], zip(*(column.texts for column in self.columns[:count]), strict=True)
        return Series(self.name, ["+".join(filter(None, case)) for case in cases], address=first.address)


def find_header(headers: list[Header]) -> Header | None:
    """The last row above the first scores, since a title can have a cell over a column too."""
    for above, header in zip([None, *headers], headers, strict=False):
        if has_scores(header.row) or "player" in header or not (header.sample and has_scores(header.sample[0])):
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


def _is_nobodys(heading: str) -> bool:
    """As "Score 2", "Winning score" and "Average score" are."""
    whose = words.scorer(heading)
    return heading == "#" or (whose is not None and bool(not whose or words.seat_in(whose) or words.heading(whose)))


def _scoring_columns(header: Header, rows: list[Row]) -> list[Series]:
    columns = (
        header.column(at, rows)
        for at in range(max((len(row.cells) for row in rows), default=0))
        if not (
            header.meaning(at) or (at not in header.mapped and (at == header.date or _is_nobodys(header.row.at(at))))
        )
    )
    return header.judge.scores_among(list(columns))


def _names(header: Header, columns: list[Series]) -> list[str]:
    """Without what all the headings add to them, as in "Anna's score", or "Anna 1" to "Anna 3"."""
    names, count = [column.label for column in columns], header.labels.rules.columns
    if all(map(words.scorer, names)):
        return [words.scorer(name) or name for name in names]
    stems = [words.scorer(name) or words.unnumbered(name) for name in names]
    in_columns = all(stems.count(stem) in (count, count + 1) and not words.heading(stem) for stem in stems)
    return stems if count > 1 and in_columns else names


def players_of(header: Header, rows: list[Row], *, asking: bool = False) -> list[Player]:
    scoring, judge, count = _scoring_columns(header, rows), header.judge, header.labels.rules.columns
    players: list[Player] = []
    for column, name in zip(scoring, _names(header, scoring), strict=True):
        is_own = bool(players) and name_key(name) in ("", name_key(players[-1].name))
        earlier = [each for player in players for each in player.columns[:count]]
        others = [each for each in scoring if each is not column] if column.is_called_an_extreme else earlier
        if not (is_own and len(players[-1].columns) > 1) and judge.is_summary(column, others):
            if asking:
                judge.ask_about_sum(column, earlier)
        elif is_own:
            players[-1].columns.append(column)
        else:
            players.append(Player(name, [column]))
    if asking:
        _ask_about_names(header, rows[:200], players)
        judge.ask_about_players([player.totals(count) for player in players])
    return players if any(player.name for player in players) else []


def _ask_about_names(header: Header, rows: list[Row], players: list[Player]) -> None:
    """A column of names says that the headings over the scores may be no players at all."""
    headings, scores = {name_key(player.name) for player in players}, [player.columns[0].at for player in players]
    dated = (pair for pair in pairwise(rows) if pair[0].at(header.date))
    same_day = [pair for pair in dated if pair[1].at(header.date) in ("", pair[0].at(header.date))]
    names = [
        each
        for each in (header.column(each.at, rows) for each in header.unknown("names") if not header.meaning(each.at))
        if all(each.texts) and headings.isdisjoint(map(name_key, each.texts))
    ]
    takes_turns = any(
        2 * sum(one.at(each.at) != other.at(each.at) for one, other in same_day) > len(same_day) > 1 for each in names
    )
    in_pairs = len(names) == len(scores) or (len(names) > 1 and all(each.at + 1 in scores for each in names))
    is_numbered = len({words.unnumbered(player.name) for player in players}) == 1 < len(players)
    are_games = is_numbered and header.date is None and any(each.variety == len(rows) for each in names)
    if names and (takes_turns or in_pairs or are_games):
        raise names_in_doubt(header, names)


def game_rows(header: Header, rows: list[Row]) -> list[Row]:
    def is_game(row: Row) -> bool:
        if find_date(row.at(header.date), bare_numbers=True):
            return True
        is_extreme = any(name_key(text) in meanings("extremes") for text in row.cells[:1])
        return has_scores(row) and not (is_extreme or header.is_footer(row, range(len(row.cells))))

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
            if is_sum_or_mean([row.at(each.at) for each in columns], (each.texts for each in columns), 1, 1):
                continue
        kept.append(row)
    return kept


def _without_sums(header: Header, rows: list[Row]) -> list[Row]:
    """The last rows may be sums and averages with no label, or with one in another language."""
    is_numbered = any(number(rows[-1].at(at)) for at in header.ids)
    is_dated = find_date(header.sheet.shown(rows[-1], header.date), bare_numbers=True)
    for count in () if is_numbered or is_dated else (2, 1):
        above, scoring = rows[:-count], _scoring_columns(header, rows[:-count][:200])
        columns = [each.at for each in scoring if any(last.at(each.at) for last in rows[-count:])]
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
    players = [(name, [each.at for each in columns]) for name, columns in players_of(header, rows, asking=True)]
    rules, drafts, used = header.labels.rules, [], []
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
        if present:
            drafts.append(draft)
            used.append(row)
    job.account.take_players(name for name, _columns in players if name and name not in named_in)
    job.account.table(
        header.row,
        used,
        {at: "" for _name, columns in players for at in columns}
        | dict.fromkeys(named_in.values(), "player")
        | {header.date: "date"},
    )
    return drafts
