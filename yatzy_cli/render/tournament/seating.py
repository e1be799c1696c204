"""Show who sits where: by table, and as a "finder", a list to find one's own table in.

An `event` is a tournament together with its games. A round is "seated" once it has games, and before that "planned".
"""

import datetime
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.report import Heading, Lines, Report, Section, Table, text_heading
from yatzy_cli.render.text import pad, width
from yatzy_cli.render.tournament.status import absence_at_table

_GAP = "    "  # It stands between the finder's columns.


class TableView(NamedTuple):
    table: int
    game: int | None  # It is None while the round is only planned.
    players: list[str]
    absences: dict[str, str]  # This has the word for why a seated player has no result, by name.

    @property
    def marked_names(self) -> list[str]:
        """Return the players' names, with a remark after each one who is absent."""
        return [f"{name} ({self.absences[name]})" if name in self.absences else name for name in self.players]


class RoundView(NamedTuple):
    round: int
    final: bool
    tables: list[TableView]
    date: datetime.date | None = None

    @property
    def title(self) -> str:
        name = round_name(self.round, self.final)
        is_planned = bool(self.tables) and self.tables[0].game is None
        return _("{round} (planned)", round=name) if is_planned else name

    def finder(self) -> list[tuple[str, int]]:
        """Return each player with the number of their table, in the order of the alphabet."""
        seats = []
        for table in self.tables:
            seats += [(name, table.table) for name in table.marked_names]
        return sorted(seats, key=lambda seat: sort_key(seat[0]))

    def tables_by_player(self) -> dict[str, TableView]:
        tables = {}
        for table in self.tables:
            for name in table.players:
                tables[name] = table
        return tables


def _table_view(event: TournamentState, number: int, game: Summary) -> TableView:
    names = [result.player.name for result in game.results]
    absences = {result.player.name: absence_at_table(event, result) for result in game.results if result.left}
    return TableView(number, game.id, names, absences)


def round_views(event: TournamentState) -> list[RoundView]:
    """Return the seated rounds, and then the planned ones."""
    tournament = event.tournament
    views = []
    for number, (seated, games) in enumerate(zip(tournament.seated, event.games, strict=True), 1):
        tables = [_table_view(event, game.table.number, game) for game in games if game.table]
        views.append(RoundView(number, seated.final, tables, event.date_of(number)))
    for number, seating in enumerate(event.plan, len(views) + 1):
        tables = []
        for table, player_ids in enumerate(seating, 1):
            names = [event.name(player_id) for player_id in player_ids]
            tables.append(TableView(table, game=None, players=names, absences={}))
        is_final = tournament.system.is_final(number, len(tournament.active))
        views.append(RoundView(number, is_final, tables))
    return views


def seating_json(event: TournamentState, views: Sequence[RoundView]) -> Document:
    rounds = [_round_json(view) for view in views]
    return {"name": event.tournament.name, "rounds": rounds, "repeats": event.repeats()}


def _round_json(view: RoundView) -> Document:
    return {
        "round": view.round,
        "final": view.final,
        "tables": [_table_json(table) for table in view.tables],
        "date": view.date.isoformat() if view.date else None,
    }


def _table_json(table: TableView) -> Document:
    return {"table": table.table, "game": table.game, "players": table.players, "no_shows": list(table.absences)}


def repeats_line(event: TournamentState) -> str:
    """Say how many pairs of opponents meet again. A knockout in which none do gets an empty text."""
    if count := event.repeats():
        return plural("{count} pair of opponents is repeated.", "{count} pairs of opponents are repeated.", count)
    if not event.tournament.system.has_fixed_rounds:
        return ""
    if event.tournament.final:
        return _("Nobody meets the same opponent twice before the final.")
    return _("Nobody meets the same opponent twice.")


def _finder_lines(view: RoundView, terminal_width: int) -> list[str]:
    """Return a heading, and the players with their tables in as many columns as fit, each read downwards."""
    seats = view.finder()
    name_width = max((width(name) for name, _table in seats), default=0)
    digits = len(str(len(view.tables)))
    cells = [f"{pad(name, name_width)} {table:>{digits}}" for name, table in seats]
    cell_width = name_width + 1 + digits
    cells_across = max(1, (terminal_width + len(_GAP)) // (cell_width + len(_GAP)))
    row_count = ceil(len(cells) / cells_across)
    rows = [_GAP.join(cells[row::row_count]) for row in range(row_count)]
    return [_("Find your table:"), *rows]


def seating_report(event: TournamentState, views: Sequence[RoundView], finder_width: int | None = None) -> Report:
    """Return each round's tables. With a `finder_width`, its players are also listed by name, in lines that wide."""
    headings = [Heading(_("Table")), Heading(_("Game")), text_heading(_("Players, the starter first"))]
    sections: list[Section] = []
    for view in views:
        rows = [(table.table, table.game, ", ".join(table.marked_names)) for table in view.tables]
        sections += [Lines([f"{event.tournament.name} · {view.title}"]), Table(headings, rows)]
        if finder_width and len(view.tables) > 1:
            sections.append(Lines(_finder_lines(view, finder_width)))
    return Report("", "", [*sections, Lines([repeats_line(event)])], seating_json(event, views))
