"""A knockout as a chart: each round's tables, and where their players went."""

from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.tournament.standings import TournamentStandings
from yatzy_cli.render.tournament.seating import round_views


class ChartSeat(NamedTuple):
    name: str
    total: int | None
    went_on: bool
    to: str  # their next table


class ChartRound(NamedTuple):
    title: str
    tables: list[tuple[str, list[ChartSeat]]]


def knockout_chart(standings: TournamentStandings) -> list[ChartRound]:
    """Nothing for a tournament in which everybody plays every round."""
    event = standings.event
    if event.tournament.system.has_fixed_rounds or standings.class_:
        return []
    views, rounds = round_views(event)[: len(event.games)], []
    for view, following in zip(views, [*views[1:], None], strict=False):
        if following:
            went = {
                name: "→ " + (_("Final") if following.final else str(table.table))
                for table in following.tables
                for name in table.players
            }
        else:
            went = {row.standing.player: "→" for row in standings.rows if row.through} | dict.fromkeys(
                standings.champions, "★"
            )
        totals = {event.name(player): total for player, total in event.totals(view.round).items()}
        tables = [
            (
                _("Table {table}", table=table.table),
                [
                    ChartSeat(name, totals.get(name), name in went, went.get(name, ""))
                    for name in sorted(table.players, key=lambda name: -totals.get(name, -1))
                ],
            )
            for table in view.tables
        ]
        rounds.append(ChartRound(view.title, tables))
    return rounds
