"""The layout with a row for each game and a column for each player."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.game.contests import shared_places
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import find_date, month_alone
from yatzy_cli.exchange import words
from yatzy_cli.exchange.accounting import reason_to_leave_out
from yatzy_cli.exchange.cells import amount, is_sum_or_mean, is_value, number
from yatzy_cli.exchange.drafts import Draft, unnamed
from yatzy_cli.exchange.grid import MAX_GAMES, Row
from yatzy_cli.exchange.layouts.grouping import with_dates
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.layouts.wide_players import Player, names_over, players_of, unplaced_columns
from yatzy_cli.exchange.series import HIGHEST_BOX, has_scores

_SUM_ROWS = 10_000  # More rows than this beyond the limit of games cannot all be sums.
_MOST_IN_A_MONTH = 300
_FOOTER_ROWS = 4
_Seat = tuple[str, list[int]]  # It is a name, with the columns of its scores.


def find_header(headers: list[Header]) -> Header | None:
    """Return the last row above the first scores, since a title can have a cell over a column too."""
    for above, header in zip([None, *headers], headers, strict=False):
        if has_scores(header.row) or "player" in header or not (header.sample and has_scores(header.sample[0])):
            continue
        if above:
            header = _with_names_from(above, header)
        columns = unplaced_columns(header, _game_rows(header, header.sample))
        would_be_players = [
            column for column in columns if column.at in header.mapped or not reason_to_leave_out(column)
        ]
        names = list(filter(None, names_over(header, would_be_players)))
        if names:
            are_games = all(map(words.is_numbered_game, names))
            are_boxes = sum(bool(header.labels.field(text)) for text in header.row.cells if len(text) > 2) > 2
            return None if are_games or are_boxes or any(map(find_date, names)) else header
    return None


def _with_names_from(above: Header, header: Header) -> Header:
    """Return one header for two rows, if the lower has only 1, 2, 3 or "Score" under each name."""
    cells = header.row.cells
    under_names = [at for at, text in enumerate(cells) if is_value(text)]
    if [cells[at] for at in under_names[:2]] != ["1", "2"]:
        under_names = [at for at, text in enumerate(cells) if words.scorer(text) == ""]
    if len(under_names) < 2:
        return header
    joined = [above.row.at(at) if at in under_names else text for at, text in enumerate(cells)]
    return Header(header.sheet, header.labels, above.row._replace(cells=joined), header.position)


def _game_rows(header: Header, rows: list[Row]) -> list[Row]:
    def is_game(row: Row) -> bool:
        if find_date(row.at(header.date), bare_numbers=True):
            return True
        is_extreme = name_key(row.at(0)) in meanings("extremes")
        return has_scores(row) and not (is_extreme or header.is_footer(row, range(len(row.cells))))

    return list(islice(filter(is_game, rows), MAX_GAMES + _SUM_ROWS))


def _sums_up(header: Header, row: Row, parts: Sequence[Row], fewest_means: int = 3) -> bool:
    """Tell whether the row's scores are the sums or the means of those in the parts."""
    free = [at for at in range(len(row.cells)) if not header.meaning(at) and at != header.date]
    columns = [at for at in free if amount(row.at(at)) > HIGHEST_BOX]
    above = ([part.at(at) for part in parts] for at in columns)
    return is_sum_or_mean(list(map(row.at, columns)), above, 1, fewest_means)


def _has_the_places(header: Header, row: Row, game: Row) -> bool:
    columns = [at for at in range(len(row.cells)) if number(row.at(at)) and not header.meaning(at)]
    places = shared_places([amount(game.at(at)) for at in columns])
    return len(columns) > 1 and places == [number(row.at(at)) for at in columns]


def _has_the_records(header: Header, row: Row, games: Sequence[Row]) -> bool:
    columns = [at for at in range(len(row.cells)) if number(row.at(at)) and not header.meaning(at)]
    are_records = (amount(row.at(at)) == max(amount(game.at(at)) for game in games) for at in columns)
    # A game that equals an earlier one is not their records.
    return (
        len(columns) > 1
        and len(games) > 2
        and all(are_records)
        and all(game.cells[1:] != row.cells[1:] for game in games)
    )


def _is_in_month(text: str, month: datetime.date) -> bool:
    date = find_date(text, bare_numbers=True)
    days = [date.day_first, date.month_first] if date else []
    return any(day and day.replace(day=1) == month for day in days)


def _without_subtotals(header: Header, rows: list[Row]) -> list[Row]:
    """Return the rows without the sums, places and records that have no date, and the sums under a month's name."""
    kept: list[tuple[Row, str]] = []  # Each has the date that holds for it.
    night: list[Row] = []
    date = ""
    for row in rows:
        text = header.sheet.shown(row, header.date)
        month = None if not text or find_date(text) else month_alone(text)
        if month:
            in_month = [earlier for earlier, day in kept[-_MOST_IN_A_MONTH:] if _is_in_month(day, month)]
            if _sums_up(header, row, in_month, fewest_means=1):
                continue
        elif date and not text:
            is_nights_sum = 1 < len(night) < _MOST_IN_A_MONTH and _sums_up(header, row, night)
            is_among_the_last = any(row is last for last in rows[-_FOOTER_ROWS:])
            if is_nights_sum or _has_the_places(header, row, night[-1]):
                continue
            if is_among_the_last and _has_the_records(header, row, [game for game, _day in kept]):
                continue
        if text and text != date:
            date = text
            night = []
        night.append(row)
        kept.append((row, date))
    return [row for row, _date in kept]


def _without_last_sums(header: Header, rows: list[Row]) -> list[Row]:
    """Return the rows without last ones that are sums and averages, with no label or one in another language."""
    is_numbered = any(number(rows[-1].at(at)) for at in header.ids)
    if is_numbered or find_date(header.sheet.shown(rows[-1], header.date), bare_numbers=True):
        return rows
    for count in (2, 1):
        if all(_sums_up(header, last, rows[:-count]) for last in rows[-count:]):
            return rows[:-count]
    return rows


def read_wide(header: Header, job: Job) -> list[Draft]:
    """Return the sheet's games. A second header, as for a new season, starts a new table."""
    title = header.row.at(header.date)
    rows = header.sheet.rows
    if title and header.row.cells.count(title) > 1:
        cause = _("{place}: there are several tables side by side.", place=header.sheet.where(header.row))
        raise YatzyError("unknown_layout", cause, _("Put them below each other, or on sheets of their own."))
    again = [at + 1 for at in range(header.position, len(rows)) if title and rows[at].at(header.date) == title]
    drafts: list[Draft] = []
    for start, end in pairwise([header.position, *again, len(rows) + 1]):
        part = header if start == header.position else Header(header.sheet, header.labels, rows[start - 1], start)
        job.account.use(rows[start - 1 : start])
        drafts += _read_table(part, rows[start : end - 1], job.after(len(drafts)))
    return drafts


def _columns_of_names(header: Header, players: list[Player]) -> dict[str, int]:
    """Return where each row names the player, for a heading such as "Guest score" beside "Guest"."""
    found = {}
    for player in players:
        whose = words.scorer(player.name) or ""
        for at, heading in enumerate(header.row.cells):
            # Many languages give the word an ending, as in "Gæstens point" beside "Gæst".
            if heading and whose.startswith(heading) and header.holds(at) == "names":
                found[player.name] = at
    return found


def _games_in_a_row(players: list[Player]) -> list[list[_Seat]]:
    """Return the seats of each of a row's games. Under "Anna 1", "Anna 2", "Bo 1" and "Bo 2" there are two."""
    seats = [(player.name, [column.at for column in player.columns]) for player in players]
    by_number = defaultdict(list)
    for label, columns in seats:
        name = words.unnumbered(label)
        by_number[label.replace(name, "", 1)].append((name, columns))
    tables = [{name for name, _columns in game} for game in by_number.values()]
    are_games = len(tables) > 1 and len(tables[0] & tables[1]) > 1 and "" not in by_number
    return list(by_number.values()) if are_games else [seats]


def _read_table(header: Header, body: list[Row], job: Job) -> list[Draft]:
    rows = _game_rows(header, body)
    if not rows:
        return []
    job.expect(len(rows) - _SUM_ROWS + 1)
    rows = _without_last_sums(header, _without_subtotals(header, rows))
    job.expect(len(rows))
    players = players_of(header, rows, job.account)
    games = _games_in_a_row(players)
    job.expect(len(rows) * len(games))
    named_in = _columns_of_names(header, players)
    drafts = []
    used = []
    for row, dated in with_dates(header, body, rows, job):
        for seats in games:
            present = [(name, columns) for name, columns in seats if not job.is_absent(list(map(row.at, columns)))]
            if present:
                drafts.append(_draft(header, row, dated, present, named_in))
                used += [row] if dated is row else [dated, row]
    seats = [seat for game in games for seat in game]
    job.account.take_players(name for name, _columns in seats if name and name not in named_in)
    roles = header.mapped_as("game", "total") | {at: "" for _name, columns in seats for at in columns}
    roles |= dict.fromkeys(named_in.values(), "player")
    job.account_for(header, used, roles | {header.date: "date"})
    return drafts


def _draft(header: Header, row: Row, dated: Row, seats: list[_Seat], named_in: dict[str, int]) -> Draft:
    rules = header.labels.rules
    draft = Draft(header.sheet, header.sheet.where(row), rules)
    draft.read_date(dated, header.date)
    for name, columns in seats:
        with draft.checking(row, columns[0]):
            if not name or (len(columns) == 2 and rules.columns != 2):
                raise unnamed()
            seat = draft.seat(row.at(named_in[name]) if name in named_in else name)
            draft.record_from(seat, row, columns)
    if dated is not row and all(sum(result.totals) <= HIGHEST_BOX for result in draft.results) and draft.valid:
        problem = _("These numbers are too low for totals. Remove the row, or give it a date if it is a game.")
        draft.refuse(row, None, YatzyError("invalid_value", problem))
    return draft
