"""Which rows of a list belong to one game."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import find_date
from yatzy_cli.exchange.cells import number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import MAX_GAMES, Row
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job

Who = Callable[[Row], Hashable]  # This is what can only be in a game once.
_Keyed = tuple[Hashable, Row, Row]  # This is a row's date and ids, the row that has its date, and itself.
_name_key = lru_cache(maxsize=4096)(name_key)


def is_date_line(header: Header, row: Row) -> bool:
    """Tell whether the row has only a date, which stands over its games."""
    return header.date == len(row.cells) - 1 and not any(row.cells[:-1]) and bool(find_date(row.cells[-1]))


def with_dates(header: Header, body: Sequence[Row], games: Sequence[Row], job: Job) -> Iterator[tuple[Row, Row]]:
    """Yield each of the games with the row that has its date. A date holds for the rows below it, until the next."""
    wanted = {row.number for row in games}
    dated = None
    for row in job.through(body):
        text = header.sheet.shown(row, header.date)
        if text and (row.number in wanted or find_date(text, bare_numbers=True)):
            dated = row
        if row.number in wanted:
            yield row, dated or row


def player_of(header: Header) -> Who:
    column = header.first("player")
    return lambda row: _name_key(row.at(column))


def games(header: Header, rows: Iterable[Row], job: Job, who: Who | None) -> Iterator[tuple[Draft, Row]]:
    """Yield each row with its game. With no ids, `who` tells a day's games apart."""
    who = None if header.ids else who
    if header.ids and len(header.body) > MAX_GAMES:  # A quick count, of the rows that say in full which game they are.
        columns = [at for at in (header.date, *header.ids) if at is not None]
        keys = {tuple(map(row.at, columns)) for row in header.body}
        job.expect(sum(all(key) and key[-1][-1].isdigit() for key in keys))
    keyed = []
    firsts = dict[Hashable, Hashable]()
    count = 0
    for keyed_row in _keyed(header, rows):
        keyed.append(keyed_row)
        key = keyed_row[0]
        name = who(keyed_row[2]) if who else None
        if key not in firsts or (who and name == firsts[key]):
            firsts[key] = name
            count = count + 1
            job.expect(count)
    turns = _games_of_a_day(keyed, who) if who else {}
    job.expect(len({(key, turns.get(row.number)) for key, _dated, row in keyed}))
    drafts: dict[Hashable, Draft] = {}
    for key, dated, row in job.through(keyed):
        if (key := (key, turns.get(row.number))) not in drafts:
            drafts[key] = Draft(header.sheet, header.sheet.where(row), header.labels.rules)
            drafts[key].read_date(dated, header.date)
        yield drafts[key], row


def _keyed(header: Header, rows: Iterable[Row]) -> Iterator[_Keyed]:
    """A blank date and game continue the row above."""
    sheet = header.sheet
    date = header.date
    columns = [header.date, *header.ids]
    dated = None
    key = None
    written = None
    numbers = ("",) * len(header.ids)
    among_names = date == header.first("player")
    for row in rows:
        texts = list(map(row.at, columns))
        is_line = is_date_line(header, row)
        if among_names and not is_line:
            texts[0] = ""
        if texts != written:
            written = texts
            own = tuple(str(number(text) or name_key(text)) for text in written[1:])
            if written[0] or (sheet.shown(row, date) and not among_names):
                dated = row
            numbers = own if any(own) else numbers
            text = sheet.shown(dated, date) if dated else ""
            key = (find_date(text, bare_numbers=True) or (text,))[:2], numbers
        if not is_line:
            yield key, dated or row, row


def _games_of_a_day(keyed: list[_Keyed], who: Who) -> dict[int, int]:
    """Return for each row's number which of its day's games it is in."""
    days: dict[Hashable, list[tuple[int, Hashable]]] = {}
    for key, _dated, row in keyed:
        days.setdefault(key, []).append((row.number, who(row)))
    games: dict[int, int] = {}
    for day in days.values():
        counts = Counter(name for _line, name in day)
        runs = [len(list(run)) for _gap, run in groupby(enumerate(day), lambda pair: pair[1][0] - pair[0])]
        by_player = len(list(groupby(name for _line, name in day))) == len(counts) and min(counts.values()) > 1
        by_gaps = len(counts) < len(day) and min(runs) > 1
        seen: Counter[Hashable] = Counter()
        game = 0
        previous = day[0][0]
        for line, name in day:
            if not by_player and (name in seen or (by_gaps and line > previous + 1)):
                game = game + 1
                seen = Counter()
            games[line] = game + seen[name]
            previous = line
            seen[name] += 1
    return games
