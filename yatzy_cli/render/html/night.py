"""A club night's page: its tables, and the list to tick for the next draw."""

from collections.abc import Collection, Sequence

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.league.nights import DrawnRound
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.html.club import game_line
from yatzy_cli.render.html.pages import LIVE, page


def night_page(league: str, drawn: DrawnRound | None, members: Sequence[str], ticked: Collection[str]) -> str:
    return page(
        "night",
        LIVE,
        title=" · ".join(filter(None, [_("Club night"), league])),
        league=league,
        drawn=drawn,
        heading=drawn and f"{day(drawn.date)} · {round_name(drawn.number, False)}",
        tables=list(map(game_line, drawn.tables.values())) if drawn else [],
        members=members,
        ticked=ticked,
    )
