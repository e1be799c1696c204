"""A tournament as it stands: its facts, together with its games."""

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
    """Called `event` where it stands beside its facts, the `tournament`.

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
        return self._entered_as.get(player)

    def seats(self, game: Summary) -> list[str]:
        return [player for result in game.results if (player := self.entrant(result.player))]

    def table_totals(self, game: Summary) -> dict[str, int]:
        """Return the totals of those who played the game to the end."""
        stayed = game.stayed if game.finished else ()
        return {player: result.total for result in stayed if (player := self.entrant(result.player))}

    def totals(self, number: int) -> dict[str, int]:
        return {player: total for game in self.games[number - 1] for player, total in self.table_totals(game).items()}

    def penalties(self, counts: Callable[[Penalty], bool] = lambda _penalty: True) -> Counter[str]:
        """Return each player's points in all of the penalties that count."""
        points: Counter[str] = Counter()
        for penalty in filter(counts, self.tournament.penalties):
            points[penalty.player] += penalty.points
        return points

    def penalties_on_sums(self) -> Counter[str]:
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
        return sum(game.finished for game in self.games[number - 1]) == len(self.tournament.seated[number - 1].games)

    def date_of(self, number: int) -> datetime.date | None:
        """Return the date that most of a round's games have."""
        dates = Counter(game.date for game in self.games[number - 1])
        return max(dates, key=dates.__getitem__, default=self.tournament.date)

    @property
    def ordinary_rounds(self) -> list[int]:
        return [number for number, seated in enumerate(self.tournament.seated, 1) if not seated.final]

    def sums(self) -> dict[str, int]:
        """Return the sum of the ordinary rounds that count, less penalties, for everyone who has a result."""
        totals: dict[str, list[int]] = {}
        for number in self.ordinary_rounds:
            for player, total in self.totals(number).items():
                totals.setdefault(player, []).append(total)
        counted = self.tournament.best or None
        penalties = self.penalties_on_sums()
        return {player: sum(sorted(own, reverse=True)[:counted]) - penalties[player] for player, own in totals.items()}

    def roll_offs_after(self, number: int) -> list[RollOff]:
        return [roll_off for roll_off in self.tournament.roll_offs if roll_off.after_round == number]

    def cut_after(self, number: int) -> Cut:
        tournament = self.tournament
        if number < len(tournament.seated):
            passed_over = set(tournament.seated[number].passed_over)
        else:
            passed_over = set(self.people) - set(tournament.active)
        totals = without(self.deciding_totals(number), passed_over)
        tables = [
            {player: totals[player] for player in self.seats(game) if player in totals}
            for game in self.games[number - 1]
        ]
        return tournament.system.cut(without(self.sums(), passed_over), tables, self.roll_offs_after(number))

    @property
    def tables_out(self) -> list[Summary]:
        return [game for games in self.games for game in games if not game.finished]

    @property
    def unconfirmed(self) -> list[Summary]:
        return [game for games in self.games for game in games if game.unconfirmed]

    @property
    def _has_every_result(self) -> bool:
        return not self.tournament.open_rounds and all(map(self.is_complete, range(1, len(self.games) + 1)))

    def coming_cut(self) -> Cut | None:
        """Return the next cut, once the results that it rests on are in."""
        is_known = self._has_every_result and not self.tournament.seated[-1].final
        return self.cut_after(len(self.games)) if is_known else None

    def title_cut(self) -> Cut | None:
        """Return who won the final. A tie for that needs no roll-off, but can have one."""
        number = len(self.games)
        is_played = number and self.tournament.seated[-1].final and self.is_complete(number)
        if not is_played:
            return None
        totals = without(self.deciding_totals(number), self.tournament.disqualified)
        return best_of(totals, 1, self.roll_offs_after(number))

    @property
    def is_played_out(self) -> bool:
        cut = self.coming_cut()
        return self._has_every_result and (cut is None or (len(cut.through) < 2 and not cut.ties))

    @property
    def finished(self) -> bool:
        return self.tournament.ended or self.is_played_out

    @property
    def plan(self) -> tuple[Seating, ...]:
        """An event that was ended early keeps its plan only in case that is taken back."""
        return () if self.tournament.ended else self.tournament.plan

    def history(self) -> list[list[list[str]]]:
        return [
            [seats for game in self.games[number - 1] if (seats := self.seats(game))] for number in self.ordinary_rounds
        ]

    def repeats(self) -> int:
        """Return how often opponents meet again in the ordinary rounds, seated and planned."""
        return plans.repeats([*self.history(), *self.plan])
