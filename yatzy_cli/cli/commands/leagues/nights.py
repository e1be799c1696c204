"""A club's night: `yatzy draw` and `yatzy desk`."""

from typing import Annotated, Literal

from yatzy_cli.base import clock
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, day
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.choosing import RulesOptions, date_of
from yatzy_cli.cli.delivery import PdfOptions, Printer, show_report
from yatzy_cli.cli.desk import has_a_screen, take_sheets
from yatzy_cli.cli.options import Date, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club import links
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.games.table_sheets import DeskRound
from yatzy_cli.club.leagues import nights, yearbook
from yatzy_cli.core.league.nights import TABLE_SIZE
from yatzy_cli.render.game.for_scripts import game_json
from yatzy_cli.render.league.evening import evening_report
from yatzy_cli.render.league.night import draw_report, tables_out_line
from yatzy_cli.render.report import Report

League = Annotated[str, argument("LEAGUE", "The league.")]


@command(
    "draw",
    "Divide those who have come over the tables.",
    "Friday --pdf sheets.pdf",
    "Friday Anna Bo Carl Dorte Erik Freja Gorm",
    "Friday --undo",
    details="It starts a game for each table. With no names, you tick them on a list. "
    "Another draw on the same date is the night's next round.",
)
def draw(
    league: League,
    players: Annotated[list[str] | None, argument("[PLAYER...]", "Those who have come.")] = None,
    table_size: Annotated[
        int, option("--table-size", value="N", text="The most players at a table; 4 at first.", low=2)
    ] = TABLE_SIZE,
    by: Annotated[
        Literal["meetings", "standings"],
        option("--by", value="meetings|standings", text="Mix those who have met least, or seat the best together."),
    ] = "meetings",
    date: Date = None,
    seed: Annotated[int | None, option("--seed", value="N", text="The same seed gives the same draw.")] = None,
    undo: Annotated[bool, option("--undo", text="Cancel the latest round, if it has no scores.")] = False,
    again: Annotated[bool, option("--show", text="Draw nothing, but show or print the latest round again.")] = False,
    *,
    rules_choice: RulesOptions,
    printer: PdfOptions,
) -> None:
    if ((undo or again) and players) or (undo and (again or printer.file)):
        raise UsageError(_("--undo and --show are for the round that is drawn. Give one of them, and no names."))
    if printer.asked():
        printer.try_out()  # A refusal must come before the draw.
    setup = Setup(rules_choice, league, date_of(date))
    if undo:
        cancelled = session.run(nights.cancel_draw, league, setup.date)
        session.answer(_report(cancelled).document, _("Round {round} is cancelled.", round=cancelled.number))
    elif again:
        _show(session.run(nights.night_round, league, setup.date), printer)
    else:
        names = players or (_ticked(league, setup) if has_a_screen() and not session.as_json else ())
        request = nights.DrawRequest(names or None, table_size, by == "standings", seed)
        _show(session.run(nights.draw, setup, request), printer)


def _ticked(league: str, setup: Setup) -> list[str]:
    from yatzy_cli.cli.screens.ticking import TickList

    title = f"{league} · {day(setup.date or clock.day_of_play())}"
    if names := TickList(title, *session.run(nights.attendance, setup)).run():
        return names
    raise YatzyError("no_players", _("Nothing was drawn."))


def _report(drawn: DeskRound) -> Report:
    return draw_report(drawn.name, drawn.date, drawn.number, drawn.tables)


def _show(drawn: DeskRound, printer: Printer) -> None:
    report = _report(drawn)
    states = list(drawn.tables.values())
    if not session.as_json or not printer.file:
        show_report(report)
    if printer.file:
        from yatzy_cli.render.pdf.sheet import filled_sheets

        urls = session.run(links.table_links, [state.game for state in states], None)
        printer.print(
            lambda style: filled_sheets(style, report.title, states, urls, drawn.table_size), about=report.document
        )
    if drawn.out and not session.as_json:
        smallest = min(drawn.out, key=lambda number: len(drawn.tables[number].players))
        again = Command("draw", drawn.name, show=True, pdf="sheets.pdf")
        terminal.say(
            "",
            *[remedy("For the tables: {command}", command=again)] * (not printer.file),
            remedy("If someone comes late: {command}", command=Command("join", _("NAME"), table=smallest)),
            remedy("To type the sheets in: {command}", command=Command("desk", drawn.name)),
        )


@command(
    "desk",
    "Take a club night's sheets, from the number pad.",
    "Friday",
    details="Type the table's number, and then each seat's columns and total. It ends by showing the evening.\n"
    "From a pipe it reads lines of TABLE SCORE..., with the scores in seat order.",
)
def desk(
    league: League,
    date: Annotated[str | None, option("--date", value="DATE", text="A night other than the latest.")] = None,
) -> None:
    opened = take_sheets(nights.night_round, league, date_of(date))
    drawn = session.run(nights.night_round, league, opened.date)
    document = {**_report(drawn).document, "tables_out": drawn.out, "evening": None}
    if len(drawn.out) < len(drawn.tables):
        found, games = session.run(yearbook.evening, league, drawn.date)
        evening = evening_report(found, list(map(game_json, games)))
        document["evening"] = evening.document
        if not session.as_json:
            show_report(evening)
    last: Text = remedy("For another round: {command}", command=Command("draw", drawn.name))
    session.answer(document, tables_out_line(drawn.name, drawn.date, drawn.number, drawn.out) if drawn.out else last)
