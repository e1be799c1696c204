"""This module tells whose scores the columns hold, in a table with a row for each game and a column for each player.

A *series* is a column with its heading. A column is *mapped* if --map gives it a role.
A *list* is the other kind of table, with a row for each player in each game.
A *doubt* is a reason why a column may be no player's. The user is asked about it by way of an UnclearError.
"""

from itertools import pairwise
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import name_key
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import Account, quoted
from yatzy_cli.exchange.accounting import A_PLAYER, Accountant, question_about, reason_to_leave_out, role_choice
from yatzy_cli.exchange.grid import Row, widest
from yatzy_cli.exchange.layouts.header import Header
from yatzy_cli.exchange.layouts.unknown import questions_for_a_list
from yatzy_cli.exchange.questions import Choice, Question, UnclearError, map_flag
from yatzy_cli.exchange.series import HIGHEST_BOX, Series

_ROWS_LOOKED_AT = 200


class Player(NamedTuple):
    name: str
    columns: list[Series]  # The name stands over these.

    def totals(self, columns_in_a_game: int) -> Series:
        """Return the player's totals as one series, with a text such as 251+230+262 for each game."""
        card_columns = self.columns[:columns_in_a_game]
        games = zip(*(column.texts for column in card_columns), strict=True)
        texts = ["+".join(filter(None, game)) for game in games]
        first = self.columns[0]
        return Series(self.name, texts, index=first.index, address=first.address)


def _is_nobodys(heading: str) -> bool:
    """Tell whether a heading is like "Score 2", "Winning score", "Average score" or "#"."""
    whose = words.whose_scores(heading)
    if whose is None:
        return heading == "#"
    return whose == "" or words.seat_word_in(whose) is not None or words.heading_meaning(whose) is not None


def unplaced_columns(header: Header, rows: list[Row]) -> list[Series]:
    """Return the columns of numbers whose headings may be names."""

    def is_placed(index: int) -> bool:
        if index in header.mapped:
            return header.meaning(index) is not None
        return bool(header.meaning(index)) or index == header.date_column or _is_nobodys(header.row.at(index))

    columns = [header.column(index, rows) for index in range(widest(rows)) if not is_placed(index)]
    return [column for column in columns if column.has_numbers or column.index in header.mapped]


def names_over(header: Header, columns: list[Series]) -> list[str]:
    """Return the headings without what all of them add to a name, as in "Anna's score", or "Anna 1" to "Anna 3"."""
    labels = [column.label for column in columns]
    stems = [words.whose_scores(label) or words.unnumbered(label) for label in labels]
    if all(map(words.whose_scores, labels)):
        return stems
    count = header.labels.rules.columns
    # A player has a column for each of the card's, and may have one more for the total.
    are_card_columns = all(
        stems.count(stem) in (count, count + 1) and not words.heading_meaning(stem) for stem in stems
    )
    if count == 1 or not are_card_columns:
        return labels
    first_columns = [columns[stems.index(stem)].index for stem in set(stems)]
    return stems if header.could_be_one_column(first_columns) else labels


def find_players(header: Header, rows: list[Row], account: Account) -> list[Player]:
    """Return the table's players. Raise UnclearError if a column can neither be used nor left out."""
    sifter = _Sifter(Accountant(header.labels), account)
    scoring_columns = []
    for column in unplaced_columns(header, rows):
        if sifter.sift(column, others=[], earlier=[]):
            scoring_columns.append(column)
    players = _group_into_players(header, scoring_columns, sifter)
    if _may_be_a_list(header, rows[:_ROWS_LOOKED_AT], players):
        raise UnclearError(questions_for_a_list(header, may_be_wide=True))
    totals = [player.totals(header.labels.rules.columns) for player in players]
    doubts = sifter.doubts | _doubts_about_totals(totals, sifter.accountant)
    doubted_columns = [series for series in doubts if series not in totals]
    odd_total = _total_of_nobody(header, rows, totals + doubted_columns)
    if odd_total and not any(map(sifter.accountant.is_known_player, totals)):
        doubt = _("{column} is not the sum of such columns.", column=quoted(odd_total.label))
        doubts = dict.fromkeys(totals, doubt) | doubts
    if doubts:
        from_the_left = sorted(doubts, key=lambda series: series.index)
        raise UnclearError([_question(header, series, doubts[series], odd_total) for series in from_the_left])
    return players


class _Sifter:
    """This sorts columns into those that hold scores, those that are left out, and those that are in doubt."""

    def __init__(self, accountant: Accountant, account: Account) -> None:
        self.accountant = accountant
        self.account = account
        self.doubts: dict[Series, str] = {}  # Each has the reason why it may be no player.

    def sift(self, column: Series, others: list[Series], earlier: list[Series]) -> bool:
        """Tell whether the column holds a player's scores. If not, note why it is left out or in doubt.

        It is left out if it plainly sums up `others`, and is in doubt if it follows from the `earlier` columns.
        """
        if not self.accountant.is_mapped_as_player(column) and (reason := reason_to_leave_out(column, others)):
            self.account.leave_out(column.index, reason)
            return False
        if doubt := self.accountant.doubt_by_itself(column, earlier):
            self.doubts[column] = doubt
            return False
        return True


def _group_into_players(header: Header, columns: list[Series], sifter: _Sifter) -> list[Player]:
    """Return the players. A column with no name, or the same name again, belongs to the player on its left."""
    count = header.labels.rules.columns
    players: list[Player] = []
    for column, name in zip(columns, names_over(header, columns), strict=True):
        continues_player = bool(players) and name_key(name) in ("", name_key(players[-1].name))
        if continues_player and len(players[-1].columns) > 1:
            players[-1].columns.append(column)
            continue
        earlier = [scores for player in players for scores in player.columns[:count]]
        others = earlier
        if column.is_called_an_extreme:  # A Max or a Min may also be of the columns to its right.
            others = [other for other in columns if other is not column]
        if not sifter.sift(column, others, earlier):
            continue
        if continues_player:
            players[-1].columns.append(column)
        else:
            players.append(Player(name, [column]))
    return players


def _doubts_about_totals(totals: list[Series], accountant: Accountant) -> dict[Series, str]:
    """Return those of the players' totals that may be no player's when seen beside the rest, each with why."""
    doubts = {}
    for total in totals:  # A sum may also stand before its parts.
        others = [other for other in totals if other is not total]
        if total.label and (doubt := accountant.doubt_by_itself(total, others)):
            doubts[total] = doubt
    return doubts | accountant.doubts_by_comparing(totals)


def _total_of_nobody(header: Header, rows: list[Row], players: list[Series]) -> Series | None:
    """Return a column that is headed as totals, but neither sums the players up nor repeats one of their scores.

    Return None if there is no such column.
    """
    likely = [player for player in players if player.highest > HIGHEST_BOX]
    for index, meaning in enumerate(header.meanings):
        if meaning not in words.SCORES:
            continue
        total = header.column(index, rows)
        is_explained = total.mostly_adds_up(players) or total.mostly_adds_up(likely) or total.sums_up(likely)
        if total.highest > HIGHEST_BOX and not is_explained:
            return total
    return None


def _question(header: Header, series: Series, doubt: str, odd_total: Series | None) -> Question:
    """Return the question about a doubtful column. `odd_total` is any column of totals that nothing explains."""
    choices = []
    if odd_total:
        label = _("Who played, with their totals under {column}", column=quoted(odd_total.label))
        flags = (map_flag(series.address, "player"), map_flag(odd_total.address, "total"))
        choices.append(Choice(label, flags))
    if series.label:
        as_a_player = role_choice(series, A_PLAYER)
        if odd_total:
            skip_total = map_flag(odd_total.address, "skip")
            as_a_player = as_a_player._replace(flags=(*as_a_player.flags, skip_total))
        choices.append(as_a_player)
    question = question_about(header.sheet, series, doubt, *choices)
    return question._replace(comes_first=True) if odd_total else question


def _may_be_a_list(header: Header, rows: list[Row], players: list[Player]) -> bool:
    """Tell whether a column of words may name the players, so that the headings over the scores do not."""
    name_columns = _possible_name_columns(header, rows, players)
    if not name_columns:
        return False
    score_columns = [player.columns[0].index for player in players]
    stand_beside_scores = len(name_columns) > 1 and all(column + 1 in score_columns for column in name_columns)
    stems = {words.unnumbered(player.name) for player in players}
    are_numbered_games = len(players) > 1 and len(stems) == 1
    if len(name_columns) == len(players) or stand_beside_scores or are_numbered_games:
        return True
    # A name changes from row to row within a day, and a place or a host does not.
    same_day_pairs = [(row, below) for row, below in pairwise(rows) if _is_same_day(header, row, below)]
    for column in name_columns:
        changes = sum(row.at(column) != below.at(column) for row, below in same_day_pairs)
        if 2 * changes > len(same_day_pairs):
            return True
    return False


def _possible_name_columns(header: Header, rows: list[Row], players: list[Player]) -> list[int]:
    """Return the unknown columns of words that have a text in every row, and never one of the players' headings."""
    headings = {name_key(player.name) for player in players}
    columns = []
    for series in header.unknown_columns("names"):
        if header.meaning(series.index):
            continue
        texts = [row.at(series.index) for row in rows]
        if all(texts) and headings.isdisjoint(map(name_key, texts)):
            columns.append(series.index)
    return columns


def _is_same_day(header: Header, row: Row, below: Row) -> bool:
    return header.date_column is not None and below.at(header.date_column) in ("", row.at(header.date_column))
