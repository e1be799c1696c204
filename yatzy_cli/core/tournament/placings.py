"""A tournament's standings: of everyone, of one class, and of the clubs; and its prizes."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy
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


class EntrantRow(NamedTuple):
    standing: Standing
    entrant: Entrant
    rounds: list[int | None]
    penalty: int
    final_total: int | None
    through: bool | None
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
        return [row.standing.player for row in self.leaders if self.finished]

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
        rows = enumerate(self.field, 1)
        line = max((number for number, row in rows if row.entrant.player.id in self.above_the_line), default=0)
        return line if line < len(self.field) else 0

    def is_out(self, row: EntrantRow) -> bool:
        """Tell whether the player has missed a cut, while the tournament goes on."""
        event = self.event
        if self.finished or not event.games:
            return False
        is_seated = any(row.entrant.player.id in event.seats(game) for game in event.games[-1])
        return row.through is False or (event.tournament.follows_cut(len(event.games)) and not is_seated)

    @property
    def best_column(self) -> int:
        has_columns = self.event.tournament.rules.columns > 1
        return max((row.standing.best_column or 0 for row in self.contenders if has_columns), default=0)

    @property
    def column_holders(self) -> list[str]:
        best = self.best_column
        return [row.standing.player for row in self.contenders if best and row.standing.best_column == best]

    @property
    def classes(self) -> list[str]:
        return distinct(row.entrant.class_ for row in self.rows)

    def of_class(self, name: str) -> "TournamentStandings":
        rows = [row for row in self.rows if name_key(row.entrant.class_ or "") == name_key(name) != ""]
        if not rows:
            choices = _("There are: {names}.", names=listed(self.classes)) if self.classes else ""
            way_out = remedy(
                "To put a player in it: {command}",
                command=Command("tournament entrant", self.event.tournament.name, _("PLAYER"), **{"class": name[:60]}),
            )
            raise YatzyError("unknown_class", _("Nobody is in the class “{name}”.", name=name[:60]), choices or way_out)
        return self._replace(rows=_placed(rows), class_=rows[0].entrant.class_)


class ClubRow(NamedTuple):
    place: int
    club: str
    total_sum: int
    players: list[str]


def distinct(names: Iterable[str | None]) -> list[str]:
    return sorted({name_key(name): name for name in names if name}.values(), key=sort_key)


def club_table(standings: TournamentStandings, team_size: int = TEAM_SIZE) -> list[ClubRow]:
    members: dict[str, list[Standing]] = {}
    for row in sorted(standings.contenders, key=lambda row: -row.standing.total_sum):
        if row.entrant.club and row.took_part:
            members.setdefault(name_key(row.entrant.club), []).append(row.standing)
    rows = [
        ClubRow(0, club, sum(row.total_sum for row in team), [row.player for row in team])
        for club in distinct(row.entrant.club for row in standings.rows)
        if (team := members.get(name_key(club), [])[:team_size])
    ]
    rows.sort(key=lambda row: -row.total_sum)
    return [
        row._replace(place=place)
        for row, place in zip(rows, shared_places([row.total_sum for row in rows]), strict=True)
    ]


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
    games = [game for tables in event.games for game in tables if game.finished]
    rows = _placed(_rows(event, games, finished))
    unknown = sum(not result.columns for game in games for result in game.stayed)
    above = _going_on(event) if games and not finished else []
    return TournamentStandings(event, rows, len(games), finished, unknown, frozenset(above))


def _going_on(event: TournamentState) -> list[str]:
    """Return those who go on, or would between two rounds. Those who are tied across the cut are not among them."""
    if cut := event.coming_cut():
        return cut.through
    if event.tournament.seated[-1].final or event.tables_out:
        return []
    active = set(event.tournament.active)
    sums = {player: total for player, total in event.sums().items() if player in active}
    return best_of(sums, event.tournament.system.seats_at_stake(), ()).through


def _rows(event: TournamentState, games: list[Summary], finished: bool) -> Iterator[EntrantRow]:
    tournament = event.tournament
    tallies = tally(games)
    sums = event.sums()
    penalties = event.penalties()
    penalties_on_sums = event.penalties_on_sums()
    totals = {number: event.totals(number) for number in event.ordinary_rounds}
    deciding = {number: event.deciding_totals(number) for number in event.ordinary_rounds}
    reached = {player: number for number in totals for game in event.games[number - 1] for player in event.seats(game)}
    has_final = bool(tournament.seated) and tournament.seated[-1].final
    finalists = {player for game in event.games[-1] for player in event.seats(game)} if has_final else set()
    final_totals = event.deciding_totals(len(event.games)) if has_final else {}
    cut = event.coming_cut()
    title = event.title_cut()
    went_on = finalists or set(cut.through if cut else ())
    is_settled = cut is not None and not cut.ties and not finished
    # With everyone else withdrawn there is no final to play, and the one who is left has won it.
    on_top = went_on if has_final or event.is_played_out else set()
    for entrant in sorted(tournament.entrants, key=lambda entrant: sort_key(event.name(entrant.player.id))):
        player = entrant.player.id
        total_sum = sums.get(player, -penalties_on_sums[player])
        last = reached.get(player, 0)
        standing = tallies[event.people[player]].standing(event.name(player))
        bests = standing.best_total or 0, standing.best_column or 0
        run = Run(last, deciding.get(last, {}).get(player, _NO_TOTAL), player in went_on, total_sum, bests)
        # Finalists with no total there come after the others, in the order that they got there.
        merit = (int(player in on_top), *tournament.system.merit(run))
        if player in final_totals:
            merit = 2, final_totals[player], bool(title and player in title.through)
        yield EntrantRow(
            standing._replace(points=None, points_per_game=None, total_sum=total_sum),
            entrant,
            [by_round.get(player) for by_round in totals.values()],
            penalties[player],
            final_totals.get(player),
            player in went_on if is_settled else None,
            bool(last or player in finalists or not entrant.withdrawn),
            merit,
        )


class Prize(NamedTuple):
    kind: Literal["place", "class", "club", "column"]
    winner: str
    score: int | None
    place: int | None = None
    class_: str | None = None
    in_the_final: bool = False  # It tells whether the score is from there.
    team: tuple[str, ...] = ()


def _placing(kind: Literal["place", "class"], standings: TournamentStandings, row: EntrantRow) -> Prize:
    is_summed = standings.event.tournament.system.has_fixed_rounds
    before_the_final = row.standing.total_sum if is_summed else None
    score = before_the_final if row.final_total is None else row.final_total
    return Prize(kind, row.standing.player, score, row.standing.place, standings.class_, row.final_total is not None)


def prizes(standings: TournamentStandings, places: int = PLACES, team_size: int = TEAM_SIZE) -> list[Prize]:
    """All who share a place get its prize."""
    placed = (row for row in standings.contenders if row.standing.games and (row.standing.place or 0) <= places)
    found = [_placing("place", standings, row) for row in placed]
    for own in map(standings.of_class, standings.classes):
        found += [_placing("class", own, row) for row in own.leaders]
    clubs = (row for row in club_table(standings, team_size) if row.place == 1 and row.total_sum > 0)
    found += [Prize("club", row.club, row.total_sum, team=tuple(row.players)) for row in clubs]
    return found + [Prize("column", player, standings.best_column) for player in standings.column_holders]
