"""This module answers `yatzy` alone, with where things stand and what to type next.

A night is a league's evening of drawn tables. A table is out until it has a result.
"""

import datetime
from pathlib import Path

from yatzy_cli.base import clock
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, Text, paragraph, remedy
from yatzy_cli.cli import session
from yatzy_cli.cli.terminal import for_shell
from yatzy_cli.club.overview import Situation, situation
from yatzy_cli.core.documents import Document
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.league.nights import DrawnRound
from yatzy_cli.core.names import quoted
from yatzy_cli.render.game.scoreboard import outcome, title
from yatzy_cli.render.league.night import tables_out_line
from yatzy_cli.render.tournament.status import name_and_format_line, next_steps, progress_line

_MOST_NIGHTS = 5


def overview() -> None:
    now = session.run(situation)
    folder = session.club().folder
    today = clock.day_of_play()
    blocks = [_night_lines(night, today) for night in now.nights[-_MOST_NIGHTS:]]
    blocks += _game_blocks(now)
    blocks += [[name_and_format_line(event), progress_line(event), *next_steps(event)] for event in now.running]
    blocks.append(
        [
            _("The games are kept in {folder}.", folder=folder),
            _("For every command: {command}", command="yatzy --help"),
        ]
    )
    paragraphs = [for_shell(paragraph(*block)) for block in blocks]
    session.answer(_overview_json(now, folder), "\n\n".join(paragraphs))


def _night_lines(night: DrawnRound, today: datetime.date) -> list[Text]:
    other_date = None if night.date == today else night.date
    desk = Command("desk", night.league.name, date=other_date)
    return [
        tables_out_line(night.league.name, night.date, night.number, night.out),
        remedy("To type the sheets in: {command}", command=desk),
    ]


def _game_blocks(now: Situation) -> list[list[Text]]:
    """Return the paragraphs on the current game, if there is one, and on what to do next."""
    state = now.current
    is_store_empty = not now.has_games and not now.running
    blocks = []
    last_block: list[Text] = []
    if is_store_empty:
        last_block.append(_("There are no games yet."))
    if state and not state.finished:
        last_block += _game_lines(state)
        last_block.append(_("To go on with it: {command}", command="yatzy play"))
    else:
        if state:
            blocks.append(_game_lines(state))
        last_block.append(_("To start a game: {command}", command="yatzy play Anna Søren Åse"))
    if is_store_empty:
        last_block.append(_("To print a sheet: {command}", command="yatzy sheet"))
        last_block.append(_("To bring old games in: {command}", command=f"yatzy import {_('FILE')}"))
    elif now.has_games:
        last_block.append(_("For the standings: {command}", command=_standings_command(now)))
    return [*blocks, last_block]


def _game_lines(state: GameState) -> list[Text]:
    totals = listed(f"{player.name} {player.total}" for player in state.players)
    return [title(state), totals, *outcome(state)]


def _standings_command(now: Situation) -> str:
    """Return the command for the standings of the current game's league, or else the first league, or all games."""
    if now.current and now.current.league:
        return f"yatzy standings {quoted(now.current.league)}"
    if now.leagues:
        return f"yatzy standings {quoted(now.leagues[0])}"
    return "yatzy standings"


def _overview_json(now: Situation, folder: Path) -> Document:
    tables_out = []
    for night in now.nights:
        for table in night.out:
            game_id = night.tables[table].id
            tables_out.append({"league": night.league.name, "round": night.number, "table": table, "game": game_id})
    return {
        "store": str(folder),
        "current_game": now.current.game.id if now.current else None,
        "leagues": now.leagues,
        "running_tournaments": [event.tournament.name for event in now.running],
        "tables_out": tables_out,
    }
