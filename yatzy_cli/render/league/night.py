"""Show a club night's tables. A table is "out" until its game is finished."""

import datetime
from collections.abc import Mapping, Sequence

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.state import GameState
from yatzy_cli.render.game.scoreboard import heading, round_name
from yatzy_cli.render.report import Heading, Report, Table, text_heading


def draw_report(league: str, date: datetime.date | None, number: int, tables: Mapping[int, GameState]) -> Report:
    """Return who was drawn to sit where in the round with this number. `tables` has each game by its table's number."""
    headings = [Heading(_("Table")), Heading(_("Game")), text_heading(_("Players, in the order that they throw"))]
    rows = []
    seats: list[Document] = []
    for table, state in tables.items():
        rows.append((table, state.game.id, ", ".join(heading(player) for player in state.players)))
        seats.append({"table": table, "game": state.game.id, "players": [player.name for player in state.players]})
    document = {"league": league, "date": date.isoformat() if date else None, "round": number, "tables": seats}
    return Report(_round_title(league, date, number), "", [Table(headings, rows)], document)


def tables_out_line(league: str, date: datetime.date | None, number: int, tables: Sequence[int]) -> str:
    """Say that these tables are still out in the round with this number."""
    named = plural("table {tables}", "tables {tables}", len(tables), tables=listed(tables, most=20))
    return _round_title(league, date, number) + " · " + _("Still out: {tables}", tables=named)


def _round_title(league: str, date: datetime.date | None, number: int) -> str:
    return f"{league} · {day(date)} · {round_name(number, final=False)}"
