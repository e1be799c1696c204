"""The pages of a club's night: the one where its tables are drawn, and its report afterwards."""

from itertools import groupby
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.nights import DrawnRound, Night
from yatzy_cli.core.league.yearbook import EveningInTurn
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.html.lists import GameLine, game_lines
from yatzy_cli.render.html.pages import LIVE, Links, page
from yatzy_cli.render.league.evening import afterwards_title, chat_text, evening_bests
from yatzy_cli.render.league.points import points_note
from yatzy_cli.render.league.table_report import champion_line, left_out, short_table


class RoundOnPage(NamedTuple):
    title: str
    drawn: DrawnRound
    tables: list[GameLine]


def _on_page(drawn: DrawnRound) -> RoundOnPage:
    title = f"{round_name(drawn.number, False)} · {day(drawn.date)}"
    return RoundOnPage(title, drawn, game_lines(drawn.tables.values(), with_occasion=False))


def night_page(night: Night) -> str:
    return page(
        "night",
        LIVE,
        title=" · ".join(filter(None, [_("Club night"), night.league])),
        night=night,
        rounds=[_on_page(drawn) for drawn in reversed(night.rounds)],
        unplayed=[
            _on_page(drawn) for drawn in [*night.rounds, *night.unfinished] if drawn.out and not drawn.has_scores
        ],
        unfinished=[_on_page(drawn) for drawn in reversed(night.unfinished)],
    )


def _round_of(game: Summary) -> int:
    return game.drawn.round if game.drawn else 0


def evening_page(links: Links, found: EveningInTurn) -> str:
    evening = found.evening
    rounds = [
        (round_name(number, False) if number else _("Games"), game_lines(games, with_occasion=False))
        for number, games in groupby(sorted(found.games, key=_round_of), _round_of)
    ]
    return page(
        "evening",
        links,
        title=evening.played.league or _("The evening"),
        found=found,
        league=evening.played.league,
        rounds=rounds,
        leading=list(filter(None, [champion_line(evening.champions), *evening_bests(evening)])),
        left_out=left_out(evening.played, with_flags=False),
        afterwards=afterwards_title(evening),
        table=short_table(evening.table),
        points_note=points_note(evening.so_far),
        chat=chat_text(evening),
    )
