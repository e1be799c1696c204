"""`yatzy` alone: where things stand, and what to type next."""

from yatzy_cli.base import clock
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, Text, paragraph, remedy
from yatzy_cli.cli import session
from yatzy_cli.cli.terminal import for_shell
from yatzy_cli.club.overview import situation
from yatzy_cli.core.names import quoted
from yatzy_cli.render.game.scoreboard import outcome, title
from yatzy_cli.render.league.night import tables_out_line
from yatzy_cli.render.tournament.status import format_line, next_steps, progress_line

_NIGHTS = 5


def overview() -> None:
    now = session.run(situation)
    folder = session.club().folder
    state = now.current
    today = clock.day_of_play()
    blocks: list[list[Text]] = [
        [
            tables_out_line(night.league.name, night.date, night.number, night.out),
            remedy(
                "To type the sheets in: {command}",
                command=Command("desk", night.league.name, date=None if night.date == today else night.date),
            ),
        ]
        for night in now.nights[-_NIGHTS:]
    ]
    if state:
        blocks.append(
            [title(state), listed(f"{player.name} {player.total}" for player in state.players), *outcome(state)]
        )
    if state and not state.finished:
        blocks[-1].append(_("To go on with it: {command}", command="yatzy play"))
    else:
        blocks.append([_("To start a game: {command}", command="yatzy play Anna Søren Åse")])
    if not (now.has_games or now.running):
        blocks[-1].insert(0, _("There are no games yet."))
        blocks[-1].append(_("To print a sheet: {command}", command="yatzy sheet"))
        blocks[-1].append(_("To bring old games in: {command}", command=f"yatzy import {_('FILE')}"))
    elif now.has_games:
        league = (state and state.league) or next(iter(now.leagues), "")
        blocks[-1].append(
            _("For the standings: {command}", command=f"yatzy standings {quoted(league) if league else ''}".strip())
        )
    blocks += [[format_line(event), progress_line(event), *next_steps(event)] for event in now.running]
    blocks.append(
        [
            _("The games are kept in {folder}.", folder=folder),
            _("For every command: {command}", command="yatzy --help"),
        ]
    )
    document = {
        "store": str(folder),
        "current_game": state and state.game.id,
        "leagues": now.leagues,
        "running_tournaments": [event.tournament.name for event in now.running],
        "tables_out": [
            {"league": night.league.name, "round": night.number, "table": table, "game": night.tables[table].id}
            for night in now.nights
            for table in night.out
        ],
    }
    session.answer(document, "\n\n".join(for_shell(paragraph(*block)) for block in blocks))
