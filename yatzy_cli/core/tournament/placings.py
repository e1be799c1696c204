"""This module makes a tournament's standings, of everyone, of one class and of the clubs, and finds its prizes.

`event` is the tournament with its games, in which players go by their ids. The "field" is everyone who took part.
A "cut" picks who goes on after a round. A "merit" is a tuple that ranks a player, and higher is better.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.core.game.contests import PLACES, shared_places
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.league_table import Standing, tally
from yatzy_cli.core.names import name_key, sort_key
from yatzy_cli.core.stored import MAX_NUMBER
from yatzy_cli.core.tournament.cuts import Tie, best_of
from yatzy_cli.core.tournament.facts import Entrant
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.core.tournament.systems import Merit, Run

TEAM_SIZE = 3
_NO_TOTAL = -MAX_NUMBER  # It is below any total, whatever its penalties.
# A merit begins with one of these tiers.
_HAS_TOTAL_IN_FINAL = 2
_REACHED_FINAL = 1
_OUTSIDE_FINAL = 0


class EntrantRow(NamedTuple):
    standing: Standing
    entrant: Entrant
    rounds: list[int | None]  # These are the totals in the rounds before the final.
    penalty: int
    final_total: int | None
    through: bool | None  # It tells whether they go on from the coming cut, and is None unless that is settled.
    took_part: bool  # It is False for someone who withdrew without having had a seat.
    merit: Merit


class TournamentStandings(NamedTuple):
    event: TournamentState
    rows: list[EntrantRow]
    games: int
    finished: bool
    results_without_columns: int
    above_the_line: frozenset[str] = frozenset()  # This is who goes on, or would as it stands.
    class_: str | None = None

    @property
    def contenders(self) -> list[EntrantRow]:
        """Return the rows of those who can win something."""
        return [row for row in self.rows if not row.entrant.disqualified]

    @property
    def leaders(self) -> list[EntrantRow]:
        return [row for row in self.rows if row.standing.place == 1 and row.standing.games]

    @property
    def champions(self) -> list[str]:
        """Return the names of those in first place, or nobody until the tournament is finished."""
        if not self.finished:
            return []
        return [row.standing.player for row in self.leaders]

    @property
    def ties(self) -> list[Tie]:
        """Return the ties that roll-offs must settle before it is known who goes on."""
        cut = None if self.finished else self.event.coming_cut()
        return cut.ties if cut else []

    @property
    def tied_at_the_cut(self) -> list[str]:
        return [self.event.name(player) for tie in self.ties for player in tie.players]

    @property
    def field(self) -> list[EntrantRow]:
        return [row for row in self.rows if row.took_part]

    @property
    def line(self) -> int:
        """Return how many rows of the field stand above the cut's line, or 0 if it has none."""
        field = self.field
        last_above = 0
        for number, row in enumerate(field, 1):
            if row.entrant.player.id in self.above_the_line:
                last_above = number
        return last_above if last_above < len(field) else 0

    def is_out(self, row: EntrantRow) -> bool:
        """Tell whether the player has missed a cut, while the tournament goes on."""
        event = self.event
        if self.finished or not event.games:
            return False
        if row.through is False:
            return True
        if not event.tournament.follows_cut(len(event.games)):
            return False
        is_in_latest_round = any(row.entrant.player.id in event.seats(game) for game in event.games[-1])
        return not is_in_latest_round

    @property
    def best_column(self) -> int:
        """Return the contenders' highest column, or 0 if there is none or the rules have only one column."""
        if self.event.tournament.rules.columns <= 1:
            return 0
        return max((row.standing.best_column or 0 for row in self.contenders), default=0)

    @property
    def column_holders(self) -> list[str]:
        """Return the names of those who have the highest column."""
        best = self.best_column
        if not best:
            return []
        return [row.standing.player for row in self.contenders if row.standing.best_column == best]

    @property
    def classes(self) -> list[str]:
        return sorted_distinct_names(row.entrant.class_ for row in self.rows)

    def of_class(self, name: str) -> "TournamentStandings":
        """Return the standings of one class, with places of its own. Refuse a class that nobody is in."""
        class_key = name_key(name)
        rows = [row for row in self.rows if name_key(row.entrant.class_ or "") == class_key]
        if class_key and rows:
            return self._replace(rows=_placed(rows), class_=rows[0].entrant.class_)
        way_out: Text
        if self.classes:
            way_out = _("There are: {names}.", names=listed(self.classes))
        else:
            command = Command("tournament entrant", self.event.tournament.name, _("PLAYER"), **{"class": name[:60]})
            way_out = remedy("To put a player in it: {command}", command=command)
        raise YatzyError("unknown_class", _("Nobody is in the class “{name}”.", name=name[:60]), way_out)


class ClubRow(NamedTuple):
    place: int
    club: str
    total_sum: int
    players: list[str]


def sorted_distinct_names(names: Iterable[str | None]) -> list[str]:
    """Return the names in alphabetical order, each once and none empty. Of two spellings of one, the last is kept."""
    names_by_key = {name_key(name): name for name in names if name}
    return sorted(names_by_key.values(), key=sort_key)


def club_table(standings: TournamentStandings, team_size: int = TEAM_SIZE) -> list[ClubRow]:
    """Return the clubs, ranked by the sums of their `team_size` best players."""
    members_by_club: dict[str, list[Standing]] = {}
    for row in sorted(standings.contenders, key=lambda row: -row.standing.total_sum):
        if row.entrant.club and row.took_part:
            members_by_club.setdefault(name_key(row.entrant.club), []).append(row.standing)
    clubs = []
    for name in sorted_distinct_names(row.entrant.club for row in standings.rows):
        team = members_by_club.get(name_key(name), [])[:team_size]
        if team:
            total_sum = sum(member.total_sum for member in team)
            clubs.append(ClubRow(place=0, club=name, total_sum=total_sum, players=[member.player for member in team]))
    clubs.sort(key=lambda club: -club.total_sum)
    places = shared_places([club.total_sum for club in clubs])
    return [club._replace(place=place) for club, place in zip(clubs, places, strict=True)]


def _placed(rows: Iterable[EntrantRow]) -> list[EntrantRow]:
    """Return the rows in order, with their places. The disqualified have none, and come last."""
    ranked = sorted(rows, key=lambda row: row.merit, reverse=True)
    contenders = [row for row in ranked if not row.entrant.disqualified]
    places = shared_places([row.merit for row in contenders])
    placed = [
        row._replace(standing=row.standing._replace(place=place)) for row, place in zip(contenders, places, strict=True)
    ]
    return placed + [row for row in ranked if row.entrant.disqualified]


def tournament_standings(event: TournamentState) -> TournamentStandings:
    finished = event.finished
    games = []
    for round_games in event.games:
        games += [game for game in round_games if game.finished]
    rows = _placed(_unplaced_rows(event, games, finished=finished))
    results_without_columns = sum(not result.columns for game in games for result in game.stayed)
    above_the_line = _going_on(event) if games and not finished else []
    return TournamentStandings(event, rows, len(games), finished, results_without_columns, frozenset(above_the_line))


def _going_on(event: TournamentState) -> list[str]:
    """Return those who go on from the coming cut. Between earlier rounds, return those who would as it stands.

    Those who are tied across the cut are not among them. The list is empty while a table has no result, and once the
    final is seated.
    """
    if cut := event.coming_cut():
        return cut.through
    if event.tournament.seated[-1].final or event.tables_out:
        return []
    active = set(event.tournament.active)
    sums = {player: total for player, total in event.sums().items() if player in active}
    return best_of(sums, event.tournament.system.seats_at_stake(), roll_offs=()).through


class _Progress:
    """It knows how far each player has come in the tournament, and so what their merit is."""

    def __init__(self, event: TournamentState) -> None:
        tournament = event.tournament
        self._system = tournament.system
        self._deciding_totals = {number: event.deciding_totals(number) for number in event.ordinary_rounds}
        self._last_rounds: dict[str, int] = {}  # This is the last round before the final that each had a seat in.
        for number in event.ordinary_rounds:
            for player in event.seats_in_round(number):
                self._last_rounds[player] = number

        has_final = bool(tournament.seated) and tournament.seated[-1].final
        self._finalists = set(event.seats_in_round(len(event.games))) if has_final else set()
        self.final_totals = event.deciding_totals(len(event.games)) if has_final else {}
        title_cut = event.title_cut()
        self._title_winners = title_cut.through if title_cut else []

        cut = event.coming_cut()
        self.is_cut_settled = cut is not None and not cut.ties
        through_the_cut = set(cut.through) if cut else set()
        self.went_on = self._finalists or through_the_cut
        # With everyone else withdrawn there is no final to play, and the one who is left has won it.
        self._reached_final = self.went_on if has_final or event.is_played_out else set()

    def has_had_a_seat(self, player: str) -> bool:
        return player in self._last_rounds or player in self._finalists

    def merit(self, player: str, standing: Standing) -> Merit:
        """Return what ranks the player. The `total_sum` of their standing must be the one that counts."""
        if player in self.final_totals:
            return _HAS_TOTAL_IN_FINAL, self.final_totals[player], player in self._title_winners
        last_round = self._last_rounds.get(player, 0)
        totals_there = self._deciding_totals.get(last_round, {})
        run = Run(
            reached=last_round,
            total_there=totals_there.get(player, _NO_TOTAL),
            went_on=player in self.went_on,
            total_sum=standing.total_sum,
            bests=(standing.best_total or 0, standing.best_column or 0),
        )
        # Finalists with no total there come after the others, in the order that they got there.
        tier = _REACHED_FINAL if player in self._reached_final else _OUTSIDE_FINAL
        return tier, *self._system.merit(run)


def _unplaced_rows(event: TournamentState, finished_games: list[Summary], *, finished: bool) -> Iterator[EntrantRow]:
    """Yield a row with no place for each entrant, in the order of their names."""
    tallies = tally(finished_games)
    sums = event.sums()
    penalties = event.penalties()
    penalties_on_sums = event.penalties_on_sums()
    totals_by_round = [event.totals(number) for number in event.ordinary_rounds]
    progress = _Progress(event)
    is_known_who_goes_on = progress.is_cut_settled and not finished
    for entrant in sorted(event.tournament.entrants, key=lambda entrant: sort_key(event.name(entrant.player.id))):
        player = entrant.player.id
        total_sum = sums.get(player, -penalties_on_sums[player])
        standing = tallies[event.people[player]].standing(event.name(player))
        standing = standing._replace(points=None, points_per_game=None, total_sum=total_sum)
        went_on = player in progress.went_on
        yield EntrantRow(
            standing=standing,
            entrant=entrant,
            rounds=[totals.get(player) for totals in totals_by_round],
            penalty=penalties[player],
            final_total=progress.final_totals.get(player),
            through=went_on if is_known_who_goes_on else None,
            took_part=progress.has_had_a_seat(player) or not entrant.withdrawn,
            merit=progress.merit(player, standing),
        )


class Prize(NamedTuple):
    kind: Literal["place", "class", "club", "column"]
    winner: str
    score: int | None
    place: int | None = None
    class_: str | None = None
    in_the_final: bool = False  # It tells whether the score is from there.
    team: tuple[str, ...] = ()


def _prize_for_place(kind: Literal["place", "class"], standings: TournamentStandings, row: EntrantRow) -> Prize:
    """Return the row's prize. Its score is the total in the final, or else the sum if the system adds rounds up."""
    in_the_final = row.final_total is not None
    if in_the_final:
        score = row.final_total
    elif standings.event.tournament.system.has_fixed_rounds:
        score = row.standing.total_sum
    else:
        score = None
    return Prize(kind, row.standing.player, score, row.standing.place, standings.class_, in_the_final)


def prizes(standings: TournamentStandings, places: int = PLACES, team_size: int = TEAM_SIZE) -> list[Prize]:
    """Return the prizes for the first places, each class's winner, the best club and the highest column.

    All who share a place get its prize.
    """
    awarded = []
    for row in standings.contenders:
        place = row.standing.place or 0
        if row.standing.games and place <= places:
            awarded.append(_prize_for_place("place", standings, row))
    for class_name in standings.classes:
        class_standings = standings.of_class(class_name)
        awarded += [_prize_for_place("class", class_standings, row) for row in class_standings.leaders]
    for club in club_table(standings, team_size):
        if club.place == 1 and club.total_sum > 0:
            awarded.append(Prize("club", club.club, club.total_sum, team=tuple(club.players)))
    awarded += [Prize("column", player, standings.best_column) for player in standings.column_holders]
    return awarded
