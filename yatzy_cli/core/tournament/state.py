"""A tournament as it stands: its facts, together with its games."""

from collections import Counter
from collections.abc import Callable, Sequence

from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import Ref
from yatzy_cli.core.seating import plans
from yatzy_cli.core.tournament.cuts import Cut, RollOff
from yatzy_cli.core.tournament.facts import Seating, Tournament


class TournamentState:
    """Called `event` where it stands beside its facts, the `tournament`.

    Players go by the ids that they were entered with, whatever merges have happened since.
    """

    def __init__(
        self, tournament: Tournament, games: Sequence[Sequence[Summary]], identify: Callable[[Ref], Ref]
    ) -> None:
        self.tournament = tournament
        self.games = games  # by round and table, without any whose file cannot be read
        self.people = {entrant.player.id: identify(entrant.player) for entrant in tournament.entrants}
        self._entered_as = {player: entered for entered, player in self.people.items()}
        self._identify = identify
        self.penalties: Counter[str] = Counter()
        for penalty in tournament.penalties:
            self.penalties[penalty.player] += penalty.points

    def with_tournament(self, tournament: Tournament) -> "TournamentState":
        """For facts that have the same games."""
        return TournamentState(tournament, self.games, self._identify)

    def name(self, player: str) -> str:
        return self.people[player].name

    def entrant(self, player: Ref) -> str | None:
        return self._entered_as.get(player)

    def seats(self, game: Summary) -> list[str]:
        return [player for result in game.results if (player := self.entrant(result.player))]

    def table_totals(self, game: Summary) -> dict[str, int]:
        """Of those who played it to the end."""
        stayed = game.stayed if game.finished else ()
        return {player: result.total for result in stayed if (player := self.entrant(result.player))}

    def totals(self, number: int) -> dict[str, int]:
        return {player: total for game in self.games[number - 1] for player, total in self.table_totals(game).items()}

    def is_complete(self, number: int) -> bool:
        return sum(game.finished for game in self.games[number - 1]) == len(self.tournament.seated[number - 1].games)

    @property
    def ordinary_rounds(self) -> list[int]:
        return [number for number, seated in enumerate(self.tournament.seated, 1) if not seated.final]

    def sums(self) -> dict[str, int]:
        """The ordinary rounds' totals, less penalties, of everyone who has a result."""
        sums: Counter[str] = Counter()
        for number in self.ordinary_rounds:
            sums.update(self.totals(number))
        return {player: total - self.penalties[player] for player, total in sums.items()}

    def roll_offs_after(self, number: int) -> list[RollOff]:
        return [roll_off for roll_off in self.tournament.roll_offs if roll_off.after_round == number]

    def cut_after(self, number: int) -> Cut:
        tournament = self.tournament
        if number < len(tournament.seated):
            withdrawn = set(tournament.seated[number].passed_over)
        else:
            withdrawn = set(self.people) - set(tournament.active)
        return tournament.system.cut(self, number, withdrawn)

    @property
    def tables_out(self) -> list[Summary]:
        return [game for games in self.games for game in games if not game.finished]

    @property
    def finished(self) -> bool:
        tournament, played = self.tournament, len(self.tournament.seated)
        if tournament.open_rounds or not all(map(self.is_complete, range(1, played + 1))):
            return False
        if tournament.seated[-1].final:
            return True
        cut = self.cut_after(played)
        return len(cut.through) < 2 and not cut.ties

    def history(self) -> list[list[list[str]]]:
        return [
            [seats for game in self.games[number - 1] if (seats := self.seats(game))] for number in self.ordinary_rounds
        ]

    def planned(self, players: Sequence[str], rounds: int, earlier: Sequence[Seating] = ()) -> tuple[Seating, ...]:
        """Seatings for these players that add as few repeats as can be found to those already seated."""
        tournament, playing = self.tournament, set(players)
        everyone = [*players, *(player for player in self.people if player not in playing)]
        numbers = {player: number for number, player in enumerate(everyone)}

        def numbered(schedule: Sequence[Sequence[Sequence[str]]]) -> list[list[list[int]]]:
            return [[[numbers[p] for p in table if p in numbers] for table in tables] for tables in schedule if tables]

        history, hint = numbered(self.history()), numbered(earlier)
        seed = f"{tournament.seed} {len(tournament.seated)}"
        schedule = plans.plan(len(players), tournament.table_size, rounds, history, hint, seed)
        return tuple(tuple(tuple(everyone[number] for number in table) for table in tables) for tables in schedule)

    def replanned(self, earlier: Sequence[Seating]) -> tuple[Seating, ...]:
        """The rounds to come, for the players as they now are, and as near to an earlier plan as can be."""
        tournament = self.tournament
        return self.planned(tournament.active, tournament.open_rounds, earlier) if tournament.open_rounds else ()

    def repeats(self) -> int:
        """In the ordinary rounds, seated and planned."""
        return plans.repeats([*self.history(), *self.tournament.plan])
