"""The layout with a row for each game and a column for each player."""

from itertools import pairwise
from statistics import median

from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.core.names import name_key
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import find_date, is_strike, is_value, number, summands
from yatzy_cli.exchange.drafts import Draft, unnamed
from yatzy_cli.exchange.grid import UNSAVED, Row
from yatzy_cli.exchange.header import Header, Rows


def _score(text: str) -> int:
    return sum(number(part) or 0 for part in summands(text))


def _has_scores(row: Row) -> bool:
    texts = [text for text in row.cells if text and not (find_date(text) or words.heading(text))]
    scores = sum(is_value(summands(text)[0]) and not text.startswith("00") for text in texts)
    return scores > 0 and not any(words.heading(text) == "date" for text in row.cells) and 4 * scores >= len(texts)


def find_header(headers: list[Header]) -> Header | None:
    """The last row above the first scores, since a title can have a cell over a column too."""
    for above, header in zip([None, *headers], headers, strict=False):
        if _has_scores(header.row) or "player" in header or not (header.body and _has_scores(header.body[0])):
            continue
        if above and [text for text in header.row.cells if is_value(text)][:2] == ["1", "2"]:
            # These number each player's columns, and the names are in the row above.
            cells = [above.row.at(at) if is_value(text) else text for at, text in enumerate(header.row.cells)]
            sheet = header.sheet._replace(rows=[row for row in header.sheet.rows if row != header.row])
            header = Header(sheet, header.labels, header.row._replace(cells=cells))
        if players := _players(header, header.body, []):
            # Under "Game 1" or "Score 1" the players are somewhere else, in a layout that is not read.
            numbered = (words.heading(name.rstrip("0123456789 ")) for name, _columns in players)
            return None if all(meaning in ("game", "round", "points", "total") for meaning in numbered) else header
    return None


def _is_extreme(name: str, column: int, others: list[int], rows: list[Row]) -> bool:
    """Whether a column holds each row's highest or lowest score. Max may also be somebody's name."""
    kind = meanings("extremes").get(name_key(name))
    if not (kind and others):
        return False
    pick = max if kind == "max" else min
    return all(
        _score(row.at(column)) == pick(filter(None, (_score(row.at(at)) for at in others)), default=0) for row in rows
    )


def _players(header: Header, rows: list[Row], notices: list[str]) -> list[tuple[str, list[int]]]:
    """Each name, with the columns of scores that it stands over."""
    highest = {}
    for column in range(max(len(row.cells) for row in rows)):
        name = header.row.at(column)
        if column != header.date and not (words.heading(name) or header.labels.skipped(name) or name == "#"):
            highest[column] = max(10**3 if row.at(column) == UNSAVED else _score(row.at(column)) for row in rows)
    usual = median(filter(None, highest.values())) if any(highest.values()) else 1
    scoring = [column for column, most in highest.items() if most >= min(usual / 5, 50 * header.labels.rules.columns)]
    players: list[tuple[str, list[int]]] = []
    for column in filter(highest.get, highest):
        name, others = header.row.at(column), [other for other in scoring if other != column]
        if column not in scoring or _is_extreme(name, column, others, rows):
            if name:
                notices.append(_("The column “{name}” does not hold scores, and is left out.", name=name[:40]))
        elif players and name_key(name) in ("", name_key(players[-1][0])):
            players[-1][1].append(column)
        else:
            players.append((name, [column]))
    return players if any(name for name, _columns in players) else []


def read_wide(header: Header, progress: Rows, notices: list[str]) -> list[Draft]:
    """A second header, as for a new season, starts a new table."""
    title = header.row.at(header.date)
    again = [at for at, row in enumerate(header.body) if title and row.at(header.date) == title]
    drafts = []
    for start, end in pairwise([-1, *again, len(header.body)]):
        if rows := header.body[start + 1 : end]:
            part = header if start < 0 else Header(header.sheet, header.labels, header.body[start])
            drafts += _read_table(part, rows, progress, notices)
    return drafts


def _read_table(header: Header, rows: list[Row], progress: Rows, notices: list[str]) -> list[Draft]:
    def is_game(row: Row) -> bool:
        if find_date(row.at(header.date), bare_numbers=True):
            return True
        is_extreme = any(name_key(text) in meanings("extremes") for text in row.cells[:1])
        return _has_scores(row) and not (is_extreme or header.is_footer(row, range(len(row.cells))))

    rows, rules, drafts = list(filter(is_game, rows)), header.labels.rules, []
    players = _players(header, rows, notices) if rows else []
    firsts = [columns[0] for _name, columns in players]
    if len(rows) > 2 and not rows[-1].at(header.date):  # It may be sums with no label.
        *above, last = rows
        if all(_score(last.at(at)) == sum(_score(row.at(at)) for row in above) for at in firsts):
            rows = above
    for row in progress(rows):
        draft = Draft(header.sheet, header.sheet.where(row), rules)
        draft.read_date(row, header.date)
        present = [
            (name, columns)
            for name, columns in players
            if any(text and number(text) != 0 and not is_strike(text) for text in map(row.at, columns))
        ]
        for name, columns in present:
            with draft.checking(row, columns[0]):
                if not name or len(columns) == 2 != rules.columns:
                    raise unnamed()
                parts = columns[: rules.columns] if len(columns) in (rules.columns, rules.columns + 1) else columns
                total = columns[-1] if len(columns) in (1, rules.columns + 1) else None
                draft.record(draft.seat(name), row, parts if len(columns) > 1 else [], total)
        if present:
            drafts.append(draft)
    return drafts
