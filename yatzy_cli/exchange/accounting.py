"""This module has the rule by which an import accounts for every number.

A column of numbers is used, or it is left out for a reason that can be named: its heading, its numbering the rows one
by one, or --map. Otherwise the import asks. Other patterns in the numbers raise a question, and never answer one.
Where the players stand below each other, the same goes for rows. A *series* is such a column or row, with its label.
Its `values` are its numbers other than 0, and `typical` is their median. A *doubt* is a reason to ask about it.
"""

from collections.abc import Sequence
from statistics import median_high

from yatzy_cli.base.i18n import _, translatable
from yatzy_cli.core.game.totals import highest_column
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.dates import find_date
from yatzy_cli.exchange.account import quoted
from yatzy_cli.exchange.grid import Sheet
from yatzy_cli.exchange.questions import Choice, Question, map_flag
from yatzy_cli.exchange.series import Series
from yatzy_cli.exchange.words import Labels, sum_named_in

# These are the answers about a column: the role that --map gives it, and how that is said.
Role = tuple[str, str]
A_PLAYER = "player", translatable("One player's totals")
NAMES = "player", translatable("Who played, by name or number")
TOTALS = "total", translatable("The total of whoever the row names")
A_GAME = "game", translatable("The totals of one game")
WHICH_GAME = "game", translatable("Which game the row belongs to")
_DATES = "date", translatable("Dates")
_NOTHING = "skip", translatable("Something else, which is left out")


def role_choice(series: Series, role: Role) -> Choice:
    """Return the answer that gives the series this role, with the --map that does so."""
    name, label = role
    return Choice(_(label), (map_flag(series.address, name),))


def question_about(sheet: Sheet, series: Series, reason: str, *choices: Choice) -> Question:
    """Return a question of what the series is, with these choices and those that every column has."""
    name = quoted(series.label) if series.label else _("column {column}", column=series.address)
    values = ", ".join(series.first_texts)
    question = _("{place}: what is {name}? It begins: {values}.", place=sheet.title, name=name, values=values)
    all_choices = list(choices)
    if all(find_date(text, bare_numbers=True) for text in series.first_texts):
        all_choices.append(role_choice(series, _DATES))
    all_choices.append(role_choice(series, _NOTHING))
    return Question(f"{question} {reason}".strip(), tuple(all_choices), comes_first=series.kind == "names")


def reason_to_leave_out(series: Series, others: Sequence[Series] = ()) -> str | None:
    """Return why a series under an unknown label holds no scores, or None if no reason can be named.

    `others` are the series that it may sum up. The reason is not yet translated.
    """
    if series.is_called_a_number:
        return translatable("headed as a number")
    if series.numbers_the_rows:
        return translatable("counts the rows")
    # In "Anna total", "Bo total" and "Carl total", the word does not set one apart.
    is_called_a_sum = sum_named_in(series.label) and not any(sum_named_in(other.label) for other in others)
    if (is_called_a_sum or not series.label) and series.sums_up(others):
        return translatable("sums up the others")
    if series.is_called_an_extreme and others and series.is_extreme_of(others):
        return translatable("sums up the others")
    return None


class Accountant:
    """This tells which of a table's would-be players must be asked about."""

    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        best_column = highest_column(labels.rules)
        self._highest_total = best_column * labels.rules.columns
        self._lowest_total = best_column // 5

    def is_mapped_as_player(self, series: Series) -> bool:
        return self._labels.mapped_role(series.address) == "player"

    def is_known_player(self, series: Series) -> bool:
        """Tell whether --map says that it is a player, or its label is the name of one in the club."""
        return self.is_mapped_as_player(series) or name_key(series.label) in self._labels.players

    def doubt_by_itself(self, series: Series, earlier: Sequence[Series]) -> str | None:
        """Return why the series may be no player, or None.

        It is judged by its own numbers, and by whether they follow from `earlier`, which are other players' scores.
        """
        if self.is_known_player(series) or series.has_unread_scores or not series.has_numbers:
            return None
        if series.kind == "names":
            return _("It holds more words than numbers.")
        if series.highest <= self._lowest_total:
            return _("Its numbers are too low for totals.")
        if series.sums_up(earlier) or any(map(series.is_adjusted, earlier)):
            return _("Its numbers follow from the others.")
        return None

    def doubts_by_comparing(self, players: Sequence[Series]) -> dict[Series, str]:
        """Return the series that may be no players, each with why. An oddity that all share counts against none."""
        players = [player for player in players if player.values]
        possible = [player for player in players if player.typical <= self._highest_total]
        irregular = [player for player in possible if not (player.counts_in_steps or player.is_years)]
        likeliest_players = irregular or possible or players
        if not likeliest_players:
            return {}
        usual_score = median_high(player.typical for player in likeliest_players)
        out_of_reach = max(self._highest_total, 1.5 * usual_score)
        some_vary = any(len(set(player.values)) > 1 for player in irregular)
        doubts = {}
        for player in players:
            if self.is_known_player(player) or not player.label:
                continue
            is_impossible = bool(possible) and min(player.values) > out_of_reach
            is_near_usual = usual_score / 3 <= player.typical <= usual_score * 2.5
            if (some_vary and player.counts_in_steps) or (irregular and player.is_years):
                doubts[player] = _("Its numbers go in steps, as scores do not.")
            elif is_impossible or not is_near_usual:
                doubts[player] = _("Its numbers are unlike the other players' scores.")
        return doubts
