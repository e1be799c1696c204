"""The layout with a row for each game, and its names and scores in pairs."""

import re
from itertools import islice, takewhile

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import name_key
from yatzy_cli.exchange import words
from yatzy_cli.exchange.cells import is_absence
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import MAX_GAMES, Row
from yatzy_cli.exchange.layouts.grouping import with_dates
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.job import Job

Seats = dict[int, list[int]]  # This is for each column of names, the columns of its scores.
_FEW_POINTS = 30  # A column that never has more holds places or league points.


def _is_headed_as_scores(header: Header, column: int) -> bool:
    meaning = header.meaning(column) or ""
    if column in header.mapped:
        return meaning == "total"
    names_a_score = meaning in ("", *words.SCORES) and words.scorer(header.row.at(column)) is not None
    return (meaning.startswith("column ") or names_a_score) and header.holds(column) in ("scores", None)


def _is_scores(header: Header, column: int) -> bool:
    if column in header.mapped:
        return header.meaning(column) == "total"
    is_bare = not header.row.at(column) and header.holds(column) in ("scores", None)
    is_low = 0 < header.highest([column]) < _FEW_POINTS
    return (
        (is_bare or _is_headed_as_scores(header, column)) and not is_low and not header.column(column).numbers_the_rows
    )


def _is_seat(header: Header, column: int) -> bool:
    text = header.row.at(column)
    if column in header.mapped:
        return header.meaning(column) == "player"
    is_player = any(words.heading(words.unnumbered(part)) == "player" for part in (text, *text.split()[:2]))
    return bool(
        is_player
        or words.seat_in(text)
        or words.seat_in(words.unnumbered(text))
        or words.meaning_of("seats", text.partition(" ")[0])
    )


def _repeats(header: Header, column: int, others: list[int]) -> float:
    """Return in what part of its rows a column names somebody whom the others name too."""
    rows = [row for row in header.sample if not is_absence(row.at(column))]
    same = sum(name_key(row.at(column)) in (name_key(row.at(at)) for at in others if at != column) for row in rows)
    return same / max(1, len(rows))


def _tag(heading: str) -> str:
    """Return what "Player 2" shares with "Score 2", and "Winner" with "Winning score"."""
    return "".join(re.findall("[0-9]", heading)) or words.key(words.scorer(heading) or heading)[:3]


def find_seats(header: Header) -> Seats:
    if not any(
        _is_seat(header, at) or words.scorer(text)
        for at, text in enumerate(header.row.cells + [""] * len(header.mapped))
    ):
        return {}
    columns = header.columns
    scores = [at for at in columns if _is_scores(header, at)]
    tags = {_tag(header.row.at(at)) for at in scores if words.scorer(header.row.at(at))}
    names = [
        at
        for at in columns
        if at not in scores and (_is_seat(header, at) or (not header.meaning(at) and _tag(header.row.at(at)) in tags))
        if header.holds(at) in ("names", None)
    ]
    runs = {at: list(takewhile(scores.__contains__, columns[columns.index(at) + 1 :])) for at in names}
    for at in [at for at in names if header.meaning(at) == "other"]:  # A winner who is named again.
        if _repeats(header, at, names) > 0.8:
            names.remove(at)
            scores = [score for score in scores if score not in runs[at] or len(runs[at]) > 1]
    if len(names) < 2 or any(_repeats(header, at, names) > 0.2 and len(header.sample) > 1 for at in names):
        return {}
    headed = [at for at in columns if _is_headed_as_scores(header, at)]
    if len(scores) < len(names) == len(headed):
        scores = headed  # Somebody has very low scores.
    if len(names) == len(scores):
        by_tag = {_tag(header.row.at(at)): at for at in scores}
        tagged = [by_tag.get(_tag(header.row.at(at)), -1) for at in names]
        return {name: [at] for name, at in zip(names, tagged if sorted(tagged) == scores else scores, strict=True)}
    count = header.labels.rules.columns
    size = len(runs[names[0]])
    if not all(runs[at] for at in names) or size not in (1, count, count + 1):
        return {}
    return {at: runs[at][:size] for at in names}


def read_pairs(header: Header, seats: Seats, job: Job) -> list[Draft]:
    scores = [at for columns in seats.values() for at in columns]

    def is_game(row: Row) -> bool:
        is_footer = header.is_footer(row, [0, header.date, *seats])
        return not is_footer and any(map(row.at, scores)) and any(map(row.at, [header.date, *seats]))

    rows = list(islice(filter(is_game, header.body), MAX_GAMES + 1))
    job.expect(len(rows))
    drafts = []
    for row, dated in with_dates(header, header.body, rows, job):
        draft = Draft(header.sheet, header.sheet.where(row), header.labels.rules)
        draft.read_date(dated, header.date)
        for name, columns in seats.items():
            texts = list(map(row.at, columns))
            if not job.is_absent(texts):
                with draft.checking(row, columns[0]):
                    if not row.at(name):
                        raise YatzyError(
                            "invalid_name", _("This score has no name beside it. Write the player's name.")
                        )
                    draft.record_from(draft.seat(row.at(name)), row, columns)
            elif not (any(texts) or is_absence(row.at(name))):
                draft.warn_of_no_score(row, row.at(name))
        if draft.names or draft.problems:
            drafts.append(draft)
    count = header.labels.rules.columns
    totals = [columns[-1] for columns in seats.values() if len(columns) in (1, count + 1)]
    roles: dict[int | None, str] = {at: "total" if at in totals else "column_totals" for at in scores}
    roles |= dict.fromkeys(seats, "player")
    job.account_for(header, rows, header.mapped_as("game") | roles | {header.date: "date"})
    return drafts
