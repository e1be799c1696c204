"""Whose scores the columns hold, in a table with a row for each game and a column for each player."""

from itertools import pairwise
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import name_key
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import Account, quoted
from yatzy_cli.exchange.accounting import A_PLAYER, Accountant, choice, question_about, reason_to_leave_out
from yatzy_cli.exchange.grid import Row
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.unknown import questions_for_a_list
from yatzy_cli.exchange.questions import Choice, Question, UnclearError, map_flag
from yatzy_cli.exchange.series import HIGHEST_BOX, Series

_ROWS_LOOKED_AT = 200


class Player(NamedTuple):
    name: str
    columns: list[Series]  # The name stands over these.

    def totals(self, columns_in_a_game: int) -> Series:
        first = self.columns[0]
        games = zip(*(column.texts for column in self.columns[:columns_in_a_game]), strict=True)
        return Series(self.name, ["+".join(filter(None, game)) for game in games], at=first.at, address=first.address)


def _is_nobodys(heading: str) -> bool:
    """Tell whether a heading is like "Score 2", "Winning score" or "Average score"."""
    whose = words.scorer(heading)
    if whose is None:
        return heading == "#"
    return bool(not whose or words.seat_in(whose) or words.heading(whose))


def unplaced_columns(header: Header, rows: list[Row]) -> list[Series]:
    """Return the columns of numbers whose headings may be names."""

    def is_placed(at: int) -> bool:
        if at in header.mapped:
            return header.meaning(at) is not None
        return bool(header.meaning(at)) or at == header.date or _is_nobodys(header.row.at(at))

    width = max((len(row.cells) for row in rows), default=0)
    columns = [header.column(at, rows) for at in range(width) if not is_placed(at)]
    return [column for column in columns if column.has_numbers or column.at in header.mapped]


def names_over(header: Header, columns: list[Series]) -> list[str]:
    """Return the headings without what all of them add to a name, as in "Anna's score", or "Anna 1" to "Anna 3"."""
    labels = [column.label for column in columns]
    if all(map(words.scorer, labels)):
        return [words.scorer(label) or label for label in labels]
    count = header.labels.rules.columns
    stems = [words.scorer(label) or words.unnumbered(label) for label in labels]
    are_columns = all(stems.count(stem) in (count, count + 1) and not words.heading(stem) for stem in stems)
    firsts = [columns[stems.index(stem)].at for stem in set(stems)]
    return stems if count > 1 and are_columns and header.could_be_one_column(firsts) else labels


def players_of(header: Header, rows: list[Row], account: Account) -> list[Player]:
    """Return the table's players. Raise UnclearError if a column can neither be used nor left out."""
    accountant = Accountant(header.labels)
    doubts: dict[Series, str] = {}
    scoring = []
    for column in unplaced_columns(header, rows):
        if not accountant.is_given(column) and (reason := reason_to_leave_out(column)):
            account.leave_out(column.at, reason)
        elif doubt := accountant.doubt_by_itself(column, earlier=[]):
            doubts[column] = doubt
        else:
            scoring.append(column)

    count = header.labels.rules.columns
    players: list[Player] = []
    for column, name in zip(scoring, names_over(header, scoring), strict=True):
        goes_on = bool(players) and name_key(name) in ("", name_key(players[-1].name))
        earlier = [own for player in players for own in player.columns[:count]]
        others = [other for other in scoring if other is not column] if column.is_called_an_extreme else earlier
        if goes_on and len(players[-1].columns) > 1:
            players[-1].columns.append(column)
        elif not accountant.is_given(column) and (reason := reason_to_leave_out(column, others)):
            account.leave_out(column.at, reason)
        elif doubt := accountant.doubt_by_itself(column, earlier):
            doubts[column] = doubt
        elif goes_on:
            players[-1].columns.append(column)
        else:
            players.append(Player(name, [column]))

    if _may_be_a_list(header, rows[:_ROWS_LOOKED_AT], players):
        raise UnclearError(questions_for_a_list(header, may_be_wide=True))
    totals = [player.totals(count) for player in players]
    for total in totals:  # A sum may also stand before its parts.
        others = [other for other in totals if other is not total]
        if total.label and (doubt := accountant.doubt_by_itself(total, others)):
            doubts[total] = doubt
    doubts |= accountant.doubts_by_comparing(totals)
    odd_total = _total_of_nobody(header, rows, [*totals, *(series for series in doubts if series not in totals)])
    if odd_total and not any(map(accountant.is_somebody, totals)):
        doubt = _("{column} is not the sum of such columns.", column=quoted(odd_total.label))
        doubts = dict.fromkeys(totals, doubt) | doubts
    if doubts:
        in_order = sorted(doubts, key=lambda series: series.at)
        raise UnclearError([_question(header, series, doubts[series], odd_total) for series in in_order])
    return players


def _total_of_nobody(header: Header, rows: list[Row], players: list[Series]) -> Series | None:
    """Return a column that is headed as totals, but neither sums the players up nor repeats one of their scores."""
    likely = [player for player in players if player.highest > HIGHEST_BOX]
    for at, meaning in enumerate(header.meanings):
        if meaning not in words.SCORES:
            continue
        total = header.column(at, rows)
        is_explained = total.mostly_adds_up(players) or total.mostly_adds_up(likely) or total.sums_up(likely)
        if total.highest > HIGHEST_BOX and not is_explained:
            return total
    return None


def _question(header: Header, series: Series, doubt: str, odd_total: Series | None) -> Question:
    choices = [choice(series, A_PLAYER)] if series.label else []
    if odd_total:
        label = _("Who played, with their totals under {column}", column=quoted(odd_total.label))
        as_a_list = Choice(label, (map_flag(series.address, "player"), map_flag(odd_total.address, "total")))
        as_a_name = [one._replace(flags=(*one.flags, map_flag(odd_total.address, "skip"))) for one in choices]
        return question_about(header.sheet, series, doubt, as_a_list, *as_a_name)._replace(comes_first=True)
    return question_about(header.sheet, series, doubt, *choices)


def _may_be_a_list(header: Header, rows: list[Row], players: list[Player]) -> bool:
    """Tell whether a column of words may name the players, so that the headings over the scores do not."""
    headings = {name_key(player.name) for player in players}
    wordy = [header.column(series.at, rows) for series in header.unknown("names") if not header.meaning(series.at)]
    names = [series for series in wordy if all(series.texts) and headings.isdisjoint(map(name_key, series.texts))]
    if not names:
        return False
    score_columns = [player.columns[0].at for player in players]
    stand_beside_scores = len(names) > 1 and all(series.at + 1 in score_columns for series in names)
    are_numbered_games = len(players) > 1 and len({words.unnumbered(player.name) for player in players}) == 1
    if len(names) == len(players) or stand_beside_scores or are_numbered_games:
        return True
    same_day = [(row, below) for row, below in pairwise(rows) if _is_same_day(header, row, below)]
    changes = max(sum(row.at(series.at) != below.at(series.at) for row, below in same_day) for series in names)
    return 2 * changes > len(same_day) > 0


def _is_same_day(header: Header, row: Row, below: Row) -> bool:
    return header.date is not None and below.at(header.date) in ("", row.at(header.date))
