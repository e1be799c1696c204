"""Which of a table's rows or columns are players' scores. This alone decides between taking a reading and asking.

A player is dropped, or made of something that does not look like one, only on strong evidence or by --map.
"""

from collections.abc import Iterable, Sequence
from statistics import median_high
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, translatable
from yatzy_cli.core.game.totals import highest_column
from yatzy_cli.core.names import name_key
from yatzy_cli.exchange.account import quoted
from yatzy_cli.exchange.cells import is_sum_or_mean
from yatzy_cli.exchange.grid import Sheet
from yatzy_cli.exchange.profile import Series, highest_of
from yatzy_cli.exchange.words import Labels

_SURE_SUMS = 5  # With fewer, scores that are possible may add up by chance.
_SURE_COUNT = 3
_LIKELY = 0.8  # of the highest total. Few scores are above that, and few sums of two below it.


class Answer(NamedTuple):
    sentence: str  # to be translated, with {flags} in it
    maps: Sequence[str]  # each as LABEL=ROLE


class DoubtError(YatzyError):
    """Its answers are only offered once they have been tried."""

    def __init__(self, *cause: str, answers: Iterable[Answer] = ()) -> None:
        super().__init__("unknown_layout", *cause)
        self.answers = list(answers)


class Judge:
    def __init__(self, sheet: Sheet, labels: Labels) -> None:
        self._sheet, self._labels, self._rules = sheet, labels, labels.rules
        self._most = highest_column(self._rules) * self._rules.columns
        # How far luck alone can spread the middle half of a player's totals. To a weak player that is a large part.
        self._widest = 0.4 * highest_column(self._rules) * self._rules.columns**0.5

    def _is_mapped(self, series: Series) -> bool:
        return self._labels.role(series.address) in ("player", "game")

    def _usual(self, group: Iterable[Series]) -> float:
        """The scores to compare with. If none is possible, the rules are wrong, and that is found out later."""
        scores = [each for each in group if each.values and not each.is_years]
        possible = [each for each in scores if each.typical <= self._most] or scores
        irregular = [each for each in possible if not (each.is_counter or each.is_called_a_number)] or possible
        return median_high([each.typical for each in irregular] or [1])

    def scores_among(self, group: Sequence[Series]) -> list[Series]:
        """Without the flags, places, counters and years."""
        sure = [each for each in group if each.is_unread or self._is_mapped(each)]
        scores = [each for each in group if each.typical <= self._most and not (each.is_counter or each.is_years)]
        lowest = min((highest_of(scores) or highest_of(group)) / 5, 50 * self._rules.columns)
        rest = [each for each in group if each in sure or each.highest >= max(1, lowest)]
        usual = self._usual(rest)

        def is_surely_no_player(each: Series) -> bool:
            is_unlike = not each.label or each.is_called_a_number or _count_unlike(each, usual) > 0
            is_years = each.is_years and (self._most < 1950 or len(each.values) >= _SURE_COUNT > each.variety)
            return is_years or (each.is_counter and len(each.values) >= _SURE_COUNT and is_unlike)

        return [each for each in rest if each in sure or not is_surely_no_player(each)]

    def is_summary(self, series: Series, others: Sequence[Series]) -> bool:
        return not self._is_mapped(series) and series.sums_up(others)

    def ask_about_sum(self, series: Series, others: Sequence[Series]) -> None:
        """Of one that has been taken for a summary of the others."""
        sums = [sum(case) for case in zip(*(each.amounts for each in others), strict=True)]
        is_likely_score = series.highest <= _LIKELY * self._most
        if series.label and series.amounts == sums and len(series.values) < _SURE_SUMS and is_likely_score:
            raise self._doubt(series, _("Its numbers are possible scores, but also follow from the others."))

    def ask_about_players(self, players: Sequence[Series]) -> None:
        """Each has a player's totals."""
        usual, spread = self._usual(players), min((each.spread for each in players if each.spread), default=0)
        has_others = not all(each.is_counter for each in players if len(set(each.values)) > 1)
        is_possible, all_round = usual <= self._most, all(each.is_round for each in players)
        for at, each in enumerate(players):
            if (
                self._is_mapped(each)
                or name_key(each.label) in self._labels.players
                or not (each.label and each.values)
            ):
                continue
            if each.is_called_a_number or (each.is_counter and len(each.values) >= _SURE_COUNT and has_others):
                raise self._doubt(each, _("Its numbers are possible scores, but may only count or name the games."))
            if _follows_from(each, players[:at]):
                raise self._doubt(each, _("Its numbers are possible scores, but also follow from the others."))
            is_odd = (
                2 * _count_unlike(each, usual) > len(each.values)
                or (each.spread > max(0.6, 2 * spread) and each.spread * each.typical > self._widest)
                or (is_possible and min(each.values) > max(self._most, 1.5 * usual))
                or (each.is_round and not all_round)
            )
            if is_odd and len(players) > 1:
                raise self._doubt(each, _("Its numbers are unlike the other players' scores."))

    def _doubt(self, series: Series, reason: str) -> DoubtError:
        cause = _(
            "{place}: it is not clear whether {name} is a player.", place=self._sheet.title, name=quoted(series.label)
        )
        return either_or(f"{cause} {reason}", [f"{series.address}=player"], [f"{series.address}=skip"])


def _follows_from(series: Series, others: Sequence[Series]) -> bool:
    """As their mean does in two games, and as "Anna net" does from "Anna" and her handicap."""
    namesakes = (each for each in others if each.label and series.label.startswith(f"{each.label} "))
    gaps = ({own - other for own, other in zip(series.amounts, each.amounts, strict=True) if own} for each in namesakes)
    parts = zip(*(each.texts for each in others), strict=True)
    is_mean = len(others) > 1 and is_sum_or_mean(series.texts, parts, _SURE_SUMS, 2)
    return is_mean or (len(series.values) > 1 and any(len(gap) == 1 for gap in gaps))


def _count_unlike(series: Series, usual: float) -> int:
    return sum(not usual / 3 <= value <= usual * 2.5 for value in series.values)


def either_or(cause: str, if_so: Sequence[str], if_not: Sequence[str]) -> DoubtError:
    answers = Answer(translatable("If so: {flags}"), if_so), Answer(translatable("If not: {flags}"), if_not)
    return DoubtError(cause, answers=answers)
