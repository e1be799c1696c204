"""Make a club's "night" page, where its tables are drawn, and the "evening" page, which reports on it afterwards."""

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
from yatzy_cli.render.league.table_report import champion_line, left_out_note, short_table
from yatzy_cli.render.text import join_with_dots, without_empty


class RoundOnPage(NamedTuple):
    title: str
    drawn: DrawnRound
    tables: list[GameLine]


def _round_on_page(drawn: DrawnRound) -> RoundOnPage:
    title = f"{round_name(drawn.number, final=False)} · {day(drawn.date)}"
    return RoundOnPage(title, drawn, game_lines(drawn.tables.values(), with_occasion=False))


def night_page(night: Night) -> str:
    every_round = [*night.rounds, *night.unfinished]
    unplayed = [drawn for drawn in every_round if drawn.out and not drawn.has_scores]
    return page(
        "night",
        LIVE,
        title=join_with_dots(_("Club night"), night.league),
        night=night,
        rounds=[_round_on_page(drawn) for drawn in reversed(night.rounds)],
        unplayed=[_round_on_page(drawn) for drawn in unplayed],
        unfinished=[_round_on_page(drawn) for drawn in reversed(night.unfinished)],
    )


def _round_number(game: Summary) -> int:
    """Return the round that the game was drawn in, or 0 if it was not drawn."""
    return game.drawn.round if game.drawn else 0


def evening_page(links: Links, in_turn: EveningInTurn) -> str:
    """Return the report of an evening, with links to the evenings before and after it."""
    evening = in_turn.evening
    by_round = sorted(in_turn.games, key=_round_number)
    rounds = []
    for number, games in groupby(by_round, _round_number):
        title = round_name(number, final=False) if number else _("Games")
        rounds.append((title, game_lines(games, with_occasion=False)))
    return page(
        "evening",
        links,
        title=evening.played.league or _("The evening"),
        found=in_turn,
        league=evening.played.league,
        rounds=rounds,
        leading=without_empty([champion_line(evening.champions), *evening_bests(evening)]),
        left_out=left_out_note(evening.played, with_flags=False),
        afterwards=afterwards_title(evening),
        table=short_table(evening.table),
        points_note=points_note(evening.so_far),
        chat=chat_text(evening),
    )
