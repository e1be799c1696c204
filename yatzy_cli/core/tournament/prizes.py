"""Who gets a prize: the first places, each class's winner, the best club, and the highest column."""

from typing import Literal, NamedTuple

from yatzy_cli.core.tournament.standings import TEAM_SIZE, EntrantRow, TournamentStandings, club_table

PLACES = 3


class Prize(NamedTuple):
    kind: Literal["place", "class", "club", "column"]
    winner: str
    score: int | None
    place: int | None = None
    class_: str | None = None
    in_the_final: bool = False  # whether the score is from there
    team: tuple[str, ...] = ()


def _placing(kind: Literal["place", "class"], standings: TournamentStandings, row: EntrantRow) -> Prize:
    is_summed = standings.event.tournament.system.has_fixed_rounds
    before_the_final = row.standing.total_sum if is_summed else None
    score = before_the_final if row.final_total is None else row.final_total
    return Prize(kind, row.standing.player, score, row.standing.place, standings.class_, row.final_total is not None)


def prizes(standings: TournamentStandings, places: int = PLACES, team_size: int = TEAM_SIZE) -> list[Prize]:
    """All who share a place get its prize."""
    placed = (row for row in standings.rows if row.standing.games and (row.standing.place or 0) <= places)
    found = [_placing("place", standings, row) for row in placed]
    for own in map(standings.of_class, standings.classes):
        found += [_placing("class", own, row) for row in own.leaders]
    clubs = (row for row in club_table(standings, team_size) if row.place == 1 and row.total_sum > 0)
    found += [Prize("club", row.club, row.total_sum, team=tuple(row.players)) for row in clubs]
    return found + [Prize("column", player, standings.best_column) for player in standings.column_holders]
