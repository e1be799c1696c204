"""This module reads the layout with a row for each game, and its names and scores in pairs.

A *seat* is a column of names, such as "Player 2" or "Winner", with the columns of that player's scores.
A column is *mapped* if --map gives it a role. A *draft* is a game as it is read.
"""

import re
from itertools import islice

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

Seats = dict[int, list[int]]  # This has, for each column of names, the columns of its scores.
_FEW_POINTS = 30  # A column that never has more holds places or league points.
# These are shares of the rows, in which a column names somebody whom another names too.
_NEARLY_ALWAYS = 0.8
_TOO_OFTEN_FOR_A_SEAT = 0.2


def _is_headed_as_scores(header: Header, column: int) -> bool:
    meaning = header.meaning(column) or ""
    if column in header.mapped:
        return meaning == "total"
    names_a_score = meaning in ("", *words.SCORES) and words.whose_scores(header.row.at(column)) is not None
    return (meaning.startswith("column ") or names_a_score) and header.column_kind(column) in ("scores", None)


def _is_score_column(header: Header, column: int) -> bool:
    """Tell whether a column has a heading for scores, or none, and its numbers can be a game's totals."""
    if column in header.mapped:
        return header.meaning(column) == "total"
    series = header.column(column)
    is_unheaded = not series.label and series.kind in ("scores", None)
    if not (is_unheaded or _is_headed_as_scores(header, column)):
        return False
    is_low = 0 < series.highest < _FEW_POINTS
    return not is_low and not series.numbers_the_rows


def _is_headed_as_seat(header: Header, column: int) -> bool:
    """Tell whether a column is headed like "Player 2", "Winner" or "Home team", or is mapped as a player."""
    if column in header.mapped:
        return header.meaning(column) == "player"
    text = header.row.at(column)
    first_words = text.split()[:2]
    if any(words.heading_meaning(words.unnumbered(part)) == "player" for part in (text, *first_words)):
        return True
    if words.seat_word_in(text) or words.seat_word_in(words.unnumbered(text)):
        return True
    first_word = text.partition(" ")[0]
    return words.meaning_of("seats", first_word) is not None


def _share_named_again(header: Header, column: int, name_columns: list[int]) -> float:
    """Return the share of a column's names that also stand in another of `name_columns`, in the same row."""
    rows = [row for row in header.sample if not is_absence(row.at(column))]
    other_columns = [other for other in name_columns if other != column]
    repeats = 0
    for row in rows:
        name = name_key(row.at(column))
        if any(name_key(row.at(other)) == name for other in other_columns):
            repeats += 1
    return repeats / max(1, len(rows))


def _tag(header: Header, column: int) -> str:
    """Return what a seat's headings share: "2" for "Player 2" and "Score 2", "win" for "Winner" and "Winning score"."""
    heading = header.row.at(column)
    if digits := re.findall("[0-9]", heading):
        return "".join(digits)
    whose = words.whose_scores(heading) or heading
    return words.label_key(whose)[:3]


def find_seats(header: Header) -> Seats:
    """Return the seats under this header. There are none if the table is not in this layout."""
    width = len(header.row.cells) + len(header.mapped)  # A column that is mapped by its letter may have no heading.
    if not any(
        _is_headed_as_seat(header, column) or words.whose_scores(header.row.at(column)) for column in range(width)
    ):
        return {}
    score_columns = [column for column in header.columns if _is_score_column(header, column)]
    name_columns = _find_name_columns(header, score_columns)
    scores_after = {column: _scores_right_after(header, column, score_columns) for column in name_columns}
    for column in list(name_columns):
        is_winner_named_again = (
            header.meaning(column) == "other" and _share_named_again(header, column, name_columns) > _NEARLY_ALWAYS
        )
        if is_winner_named_again:
            name_columns.remove(column)
            if len(scores_after[column]) == 1:  # That is the winner's score again.
                score_columns.remove(scores_after[column][0])
    if len(name_columns) < 2 or _has_repeated_names(header, name_columns):
        return {}
    headed_as_scores = [column for column in header.columns if _is_headed_as_scores(header, column)]
    if len(score_columns) < len(name_columns) and len(headed_as_scores) == len(name_columns):
        score_columns = headed_as_scores  # Somebody has very low scores.
    if len(score_columns) == len(name_columns):
        return _pair_one_to_one(header, name_columns, score_columns)
    return _pair_with_following(header, name_columns, scores_after)


def _find_name_columns(header: Header, score_columns: list[int]) -> list[int]:
    """Return the columns of words that are headed as seats, or are headed as the owner of a column of scores."""
    owners_tags = {_tag(header, column) for column in score_columns if words.whose_scores(header.row.at(column))}
    name_columns = []
    for column in header.columns:
        if column in score_columns:
            continue
        owns_scores = not header.meaning(column) and _tag(header, column) in owners_tags
        if (_is_headed_as_seat(header, column) or owns_scores) and header.column_kind(column) in ("names", None):
            name_columns.append(column)
    return name_columns


def _scores_right_after(header: Header, name_column: int, score_columns: list[int]) -> list[int]:
    """Return the columns of scores that follow a column of names, up to the first that holds something else."""
    position = header.columns.index(name_column)
    following = []
    for column in header.columns[position + 1 :]:
        if column not in score_columns:
            break
        following.append(column)
    return following


def _has_repeated_names(header: Header, name_columns: list[int]) -> bool:
    """Tell whether the columns name the same player in one row too often to be the seats of a game."""
    if len(header.sample) < 2:
        return False
    return any(_share_named_again(header, column, name_columns) > _TOO_OFTEN_FOR_A_SEAT for column in name_columns)


def _pair_one_to_one(header: Header, name_columns: list[int], score_columns: list[int]) -> Seats:
    """Give each column of names one of scores: by their headings if those pair them all, and else in their order."""
    scores_by_tag = {_tag(header, column): column for column in score_columns}
    tags = [_tag(header, column) for column in name_columns]
    in_order_of_tags = [scores_by_tag[tag] for tag in tags if tag in scores_by_tag]
    if sorted(in_order_of_tags) == score_columns:
        score_columns = in_order_of_tags
    return {name: [score] for name, score in zip(name_columns, score_columns, strict=True)}


def _pair_with_following(header: Header, name_columns: list[int], scores_after: dict[int, list[int]]) -> Seats:
    """Give each column of names the scores that follow it, as many as the first has.

    Return no seats unless each has some, and the first has a total, the column totals, or both.
    """
    count = header.labels.rules.columns
    size = len(scores_after[name_columns[0]])
    if size not in (1, count, count + 1) or not all(scores_after[column] for column in name_columns):
        return {}
    return {column: scores_after[column][:size] for column in name_columns}


def read_pairs(header: Header, seats: Seats, job: Job) -> list[Draft]:
    """Return the table's games."""
    score_columns = [column for columns in seats.values() for column in columns]
    date_and_names = [header.date_column, *seats]

    def is_game(row: Row) -> bool:
        if header.is_footer(row, [0, *date_and_names]):
            return False
        return any(map(row.at, score_columns)) and any(map(row.at, date_and_names))

    game_rows = filter(is_game, header.body)
    rows = list(islice(game_rows, MAX_GAMES + 1))
    job.check_game_count(len(rows))
    drafts = []
    for row, date_row in with_dates(header, header.body, rows, job):
        draft = Draft(header.sheet, header.sheet.where(row), header.labels.rules)
        draft.read_date(date_row, header.date_column)
        for name_column, columns in seats.items():
            _read_seat(draft, row, row.at(name_column), columns, job)
        if draft.names or draft.problems:
            drafts.append(draft)
    job.account_for(header, rows, _column_roles(header, seats))
    return drafts


def _read_seat(draft: Draft, row: Row, name: str, columns: list[int], job: Job) -> None:
    """Record the player's result from these columns, unless they did not play. Warn of a name with no score."""
    texts = list(map(row.at, columns))
    if job.note_if_absent(texts):
        if not any(texts) and not is_absence(name):
            draft.warn_of_no_score(row, name)
        return
    with draft.checking(row, columns[0]):
        if not name:
            raise YatzyError("invalid_name", _("This score has no name beside it. Write the player's name."))
        draft.record_side_by_side(draft.take_seat(name), row, columns)


def _column_roles(header: Header, seats: Seats) -> dict[int | None, str]:
    """Return what each column was taken for."""
    roles: dict[int | None, str] = {}
    for column in header.mapped_as("game"):
        roles[column] = "game"
    for columns in seats.values():
        for column in columns:
            roles[column] = "column_totals"
        ends_with_the_total = len(columns) in (1, header.labels.rules.columns + 1)
        if ends_with_the_total:
            roles[columns[-1]] = "total"
    for column in seats:
        roles[column] = "player"
    roles[header.date_column] = "date"
    return roles
