"""This module holds a tournament as it stands: its facts, together with its games.

`number` is a round's number, from 1. The "ordinary" rounds are all but the final.
A "cut" picks who goes on after a round, and those who are tied across it settle that by a "roll-off".
"""

import datetime
from collections import Counter
from collections.abc import Callable, Sequence

from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import Ref
from yatzy_cli.core.seating import plans
from yatzy_cli.core.tournament.cuts import Cut, RollOff, best_of
from yatzy_cli.core.tournament.facts import Penalty, Seating, Tournament
from yatzy_cli.core.tournament.systems import without


class TournamentState:
    """A tournament with its games. It is called `event` where it stands beside its facts, the `tournament`.

    Players go by the ids that they were entered with, whatever merges have happened since.
    """

    def __init__(
        self, tournament: Tournament, games: Sequence[Sequence[Summary]], identify: Callable[[Ref], Ref]
    ) -> None:
        self.tournament = tournament
        self.games = games  # They are by round and table, without any whose file cannot be read.
        self.people = {entrant.player.id: identify(entrant.player) for entrant in tournament.entrants}
        self._entered_as = {player: entered for entered, player in self.people.items()}
        self._identify = identify

    def with_tournament(self, tournament: Tournament) -> "TournamentState":
        """Return the state for other facts that have the same games."""
        return TournamentState(tournament, self.games, self._identify)

    def name(self, player: str) -> str:
        return self.people[player].name

    def entrant(self, player: Ref) -> str | None:
        """Return the id that the player was entered with, or None if they are not entered."""
        return self._entered_as.get(player)

    def seats(self, game: Summary) -> list[str]:
        """Return the ids of the entrants in the game, in the order of their seats."""
        entrants = [self.entrant(result.player) for result in game.results]
        return [player for player in entrants if player]

    def seats_in_round(self, number: int) -> list[str]:
        """Return the ids of the entrants in the round's games, table by table."""
        return [player for game in self.games[number - 1] for player in self.seats(game)]

    def table_totals(self, game: Summary) -> dict[str, int]:
        """Return the totals of the entrants who played the game to the end. An unfinished game has none."""
        if not game.finished:
            return {}
        totals = {}
        for result in game.stayed:
            if player := self.entrant(result.player):
                totals[player] = result.total
        return totals

    def totals(self, number: int) -> dict[str, int]:
        """Return the totals in the round's finished games, by player."""
        totals: dict[str, int] = {}
        for game in self.games[number - 1]:
            totals |= self.table_totals(game)
        return totals

    def penalties(self, counts: Callable[[Penalty], bool] = lambda _penalty: True) -> Counter[str]:
        """Return the sum of each player's penalties, or of those that `counts` accepts."""
        points: Counter[str] = Counter()
        for penalty in self.tournament.penalties:
            if counts(penalty):
                points[penalty.player] += penalty.points
        return points

    def penalties_on_sums(self) -> Counter[str]:
        """Return the sum of each player's penalties, apart from those given in the final."""
        return self.penalties(lambda penalty: not penalty.final)

    def deciding_totals(self, number: int) -> dict[str, int]:
        """Return the round's totals, less its penalties if it is a final or a knockout's, where totals decide."""
        if self.tournament.system.has_fixed_rounds:
            is_final = self.tournament.seated[number - 1].final
            penalties = self.penalties(lambda penalty: is_final and penalty.final)
        else:
            penalties = self.penalties(lambda penalty: penalty.round == number)
        return {player: total - penalties[player] for player, total in self.totals(number).items()}

    def is_complete(self, number: int) -> bool:
        """Tell whether every game of the round can be read and is finished."""
        finished_games = sum(game.finished for game in self.games[number - 1])
        return finished_games == len(self.tournament.seated[number - 1].games)

    def is_complete_up_to(self, last_round: int) -> bool:
        """Tell whether that round and all before it are complete."""
        return all(self.is_complete(number) for number in range(1, last_round + 1))

    def date_of(self, number: int) -> datetime.date | None:
        """Return the date that most of a round's games have, or the tournament's if it has no games."""
        date_counts = Counter(game.date for game in self.games[number - 1])
        return max(date_counts, key=lambda date: date_counts[date], default=self.tournament.date)

    @property
    def ordinary_rounds(self) -> list[int]:
        return [number for number, seated in enumerate(self.tournament.seated, 1) if not seated.final]

    def sums(self) -> dict[str, int]:
        """Return the sum of the ordinary rounds that count, less penalties, for everyone who has a result."""
        totals_by_player: dict[str, list[int]] = {}
        for number in self.ordinary_rounds:
            for player, total in self.totals(number).items():
                totals_by_player.setdefault(player, []).append(total)
        penalties = self.penalties_on_sums()
        sums = {}
        for player, totals in totals_by_player.items():
            if self.tournament.best:
                totals = sorted(totals, reverse=True)[: self.tournament.best]
            sums[player] = sum(totals) - penalties[player]
        return sums

    def roll_offs_after(self, number: int) -> list[RollOff]:
        return [roll_off for roll_off in self.tournament.roll_offs if roll_off.after_round == number]

    def cut_after(self, number: int) -> Cut:
        """Return who goes on after the round, with the results as they are now.

        It passes over those who were withdrawn or disqualified when the next round was seated. If that round is not
        seated yet, it passes over those who are so now.
        """
        tournament = self.tournament
        if number < len(tournament.seated):
            next_round = tournament.seated[number]
            passed_over = set(next_round.passed_over)
        else:
            passed_over = set(self.people) - set(tournament.active)
        totals = without(self.deciding_totals(number), passed_over)
        totals_by_table = []
        for game in self.games[number - 1]:
            totals_by_table.append({player: totals[player] for player in self.seats(game) if player in totals})
        sums = without(self.sums(), passed_over)
        return tournament.system.cut(sums, totals_by_table, self.roll_offs_after(number))

    @property
    def tables_out(self) -> list[Summary]:
        """Return the games that are not finished."""
        return [game for games in self.games for game in games if not game.finished]

    @property
    def unconfirmed(self) -> list[Summary]:
        """Return the finished games with entries from a phone that the organiser has yet to confirm."""
        return [game for games in self.games for game in games if game.unconfirmed]

    @property
    def _has_every_result(self) -> bool:
        """Tell whether all the rounds for everybody are seated, and every seated round is complete."""
        return not self.tournament.open_rounds and self.is_complete_up_to(len(self.games))

    def coming_cut(self) -> Cut | None:
        """Return the next cut, or None if results that it rests on are missing or the final is seated."""
        is_known = self._has_every_result and not self.tournament.seated[-1].final
        return self.cut_after(len(self.games)) if is_known else None

    def title_cut(self) -> Cut | None:
        """Return the cut that picks the final's winner, or None until the final is complete.

        A tie for the title needs no roll-off, but can have one.
        """
        number = len(self.games)
        is_final_played = number > 0 and self.tournament.seated[-1].final and self.is_complete(number)
        if not is_final_played:
            return None
        totals = without(self.deciding_totals(number), self.tournament.disqualified)
        return best_of(totals, seats=1, roll_offs=self.roll_offs_after(number))

    @property
    def is_played_out(self) -> bool:
        """Tell whether every result is in, and the final is played or too few go on for another round."""
        cut = self.coming_cut()
        if cut is None:
            return self._has_every_result
        return len(cut.through) < 2 and not cut.ties

    @property
    def finished(self) -> bool:
        return self.tournament.ended or self.is_played_out

    @property
    def plan(self) -> tuple[Seating, ...]:
        """Return the seating of the rounds to come.

        An event that was ended early has none. Its facts keep the plan only in case that is taken back.
        """
        return () if self.tournament.ended else self.tournament.plan

    def past_seatings(self) -> list[list[list[str]]]:
        """Return who has sat with whom: the ordinary rounds, each with its tables, each with its players' ids."""
        rounds = []
        for number in self.ordinary_rounds:
            tables = [self.seats(game) for game in self.games[number - 1]]
            rounds.append([table for table in tables if table])
        return rounds

    def repeats(self) -> int:
        """Return how often opponents meet again in the ordinary rounds, seated and planned."""
        return plans.count_repeats([*self.past_seatings(), *self.plan])
