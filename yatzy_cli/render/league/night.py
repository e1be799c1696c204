"""A club night's tables."""

import datetime
from collections.abc import Mapping, Sequence

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.state import GameState
from yatzy_cli.render.game.scoreboard import heading, round_name
from yatzy_cli.render.report import Heading, Report, Table, text_heading


def draw_report(league: str, date: datetime.date | None, number: int, tables: Mapping[int, GameState]) -> Report:
    seats: list[Document] = [
        {"table": table, "game": state.game.id, "players": [player.name for player in state.players]}
        for table, state in tables.items()
    ]
    headings = [Heading(_("Table")), Heading(_("Game")), text_heading(_("Players, in the order that they throw"))]
    rows = [
        (table_seats["table"], table_seats["game"], ", ".join(map(heading, state.players)))
        for table_seats, state in zip(seats, tables.values(), strict=True)
    ]
    document = {"league": league, "date": date and date.isoformat(), "round": number, "tables": seats}
    return Report(" · ".join([league, day(date), round_name(number, False)]), "", [Table(headings, rows)], document)


def tables_out_line(league: str, date: datetime.date | None, number: int, tables: Sequence[int]) -> str:
    out = _(
        "Still out: {tables}",
        tables=plural("table {tables}", "tables {tables}", len(tables), tables=listed(tables, 20)),
    )
    return " · ".join([league, day(date), round_name(number, False), out])
