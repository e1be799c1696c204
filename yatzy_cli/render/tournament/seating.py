"""Who sits where: by table, and as a list to find one's own table in."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, text_heading
from yatzy_cli.render.text import pad, width


class TableView(NamedTuple):
    table: int
    game: int | None  # It is None while the round is only planned.
    players: list[str]
    no_shows: Sequence[str] = ()

    @property
    def marked(self) -> list[str]:
        return [_("{name} (no-show)", name=name) if name in self.no_shows else name for name in self.players]


class RoundView(NamedTuple):
    round: int
    final: bool
    tables: list[TableView]
    date: datetime.date | None = None

    @property
    def title(self) -> str:
        name = round_name(self.round, self.final)
        return _("{round} (planned)", round=name) if self.tables and self.tables[0].game is None else name

    def finder(self) -> list[tuple[str, int]]:
        seats = ((name, table.table) for table in self.tables for name in table.marked)
        return sorted(seats, key=lambda seat: sort_key(seat[0]))


def _table_view(number: int, game: Summary) -> TableView:
    no_shows = [result.player.name for result in game.results if result.left]
    return TableView(number, game.id, [result.player.name for result in game.results], no_shows)


def round_views(event: TournamentState) -> list[RoundView]:
    """Return the seated rounds, and then the planned ones."""
    views = [
        RoundView(
            number,
            seated.final,
            [_table_view(game.table.number, game) for game in games if game.table],
            event.date_of(number),
        )
        for number, (seated, games) in enumerate(zip(event.tournament.seated, event.games, strict=True), 1)
    ]
    for number, seating in enumerate(event.plan, len(views) + 1):
        tables = [TableView(table, None, list(map(event.name, players))) for table, players in enumerate(seating, 1)]
        views.append(RoundView(number, event.tournament.system.is_final(number, len(event.tournament.active)), tables))
    return views


def seating_json(event: TournamentState, views: Sequence[RoundView]) -> Document:
    rounds = [
        {
            **view._asdict(),
            "tables": [table._asdict() for table in view.tables],
            "date": view.date and view.date.isoformat(),
        }
        for view in views
    ]
    return {"name": event.tournament.name, "rounds": rounds, "repeats": event.repeats()}


def repeats_line(event: TournamentState) -> str:
    count = event.repeats()
    if not count:
        return (
            (
                _("Nobody meets the same opponent twice before the final.")
                if event.tournament.final
                else _("Nobody meets the same opponent twice.")
            )
            if event.tournament.system.has_fixed_rounds
            else ""
        )
    return plural("{count} pair of opponents is repeated.", "{count} pairs of opponents are repeated.", count)


def _finder_lines(view: RoundView, columns: int) -> list[str]:
    seats = view.finder()
    size = max((width(name) for name, _table in seats), default=0)
    digits = len(str(len(view.tables)))
    cells = [f"{pad(name, size)} {table:>{digits}}" for name, table in seats]
    rows = -(-len(cells) // max(1, (columns + 4) // (size + digits + 5)))
    return [_("Find your table:"), *("    ".join(cells[row::rows]) for row in range(rows))]


def seating_report(event: TournamentState, views: Sequence[RoundView], finder_width: int | None = None) -> Report:
    """With a `finder_width`, each round also lists its players by name, in that many characters."""
    headings = [Heading(_("Table")), Heading(_("Game")), text_heading(_("Players, the starter first"))]
    sections: list[Section] = []
    for view in views:
        rows = [(table.table, table.game, ", ".join(table.marked)) for table in view.tables]
        sections += [Lines([f"{event.tournament.name} · {view.title}"]), Table(headings, rows)]
        if finder_width and len(view.tables) > 1:
            sections.append(Lines(_finder_lines(view, finder_width)))
    return Report("", "", [*sections, Lines([repeats_line(event)])], seating_json(event, views))
