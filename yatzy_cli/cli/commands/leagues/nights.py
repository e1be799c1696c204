"""These commands run a club's night: `yatzy draw` seats a round, and `yatzy desk` takes its paper sheets.

A table is out until it has a result.
"""

from typing import Annotated, Literal

from yatzy_cli.base import clock
from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, day
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.delivery import PdfOptions, Printer, show_report
from yatzy_cli.cli.desk import has_a_screen, take_sheets
from yatzy_cli.cli.game_options import RulesOptions, read_date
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
    has_needless_names = (undo or again) and players
    would_show_cancelled_round = undo and (again or printer.file)
    if has_needless_names or would_show_cancelled_round:
        raise UsageError(_("--undo and --show are for the round that is drawn. Give one of them, and no names."))
    if printer.wants_pdf():
        printer.check_beforehand()  # A refusal must come before the draw.
    setup = Setup(rules_choice, league, read_date(date))
    if undo:
        cancelled = session.run(nights.cancel_draw, league, setup.date)
        session.answer(_round_report(cancelled).document, _("Round {round} is cancelled.", round=cancelled.number))
    elif again:
        drawn = session.run(nights.night_round, league, setup.date)
        _show_round(drawn, printer)
    else:
        if not players and has_a_screen() and not session.as_json:
            players = _ask_who_has_come(league, setup)
        request = nights.DrawRequest(players or None, table_size, by_standings=by == "standings", seed=seed)
        drawn = session.run(nights.draw, setup, request)
        _show_round(drawn, printer)


def _ask_who_has_come(league: str, setup: Setup) -> list[str]:
    """Return the names that the user ticks on a list of the members. Leaving the list raises a refusal."""
    from yatzy_cli.cli.screens.ticking import TickList

    date = setup.date or clock.day_of_play()
    title = f"{league} · {day(date)}"
    members, present_last_time = session.run(nights.attendance, setup)
    names = TickList(title, members, present_last_time).run()
    if not names:
        raise YatzyError("no_players", _("Nothing was drawn."))
    return names


def _round_report(drawn: DeskRound) -> Report:
    return draw_report(drawn.name, drawn.date, drawn.number, drawn.tables)


def _show_round(drawn: DeskRound, printer: Printer) -> None:
    """Show who sits where, write the tables' sheets if a PDF was asked for, and say what to do next."""
    report = _round_report(drawn)
    if not (session.as_json and printer.file):  # Under --json, the PDF's own answer carries the report.
        show_report(report)
    if printer.file:
        from yatzy_cli.render.pdf.sheet import filled_sheets

        states = list(drawn.tables.values())
        urls = session.run(links.table_links, [state.game for state in states], None)
        printer.print(
            lambda style: filled_sheets(style, report.title, states, urls, drawn.table_size), about=report.document
        )
    if drawn.out and not session.as_json:
        terminal.say("", *_next_steps(drawn, is_printed=printer.file is not None))


def _next_steps(drawn: DeskRound, *, is_printed: bool) -> list[Text]:
    """Return the commands to suggest while the round has tables out."""
    steps: list[Text] = []
    if not is_printed:
        print_sheets = Command("draw", drawn.name, show=True, pdf="sheets.pdf")
        steps.append(remedy("For the tables: {command}", command=print_sheets))
    smallest_table = min(drawn.out, key=lambda number: len(drawn.tables[number].players))
    steps.append(remedy("If someone comes late: {command}", command=Command("join", _("NAME"), table=smallest_table)))
    steps.append(remedy("To type the sheets in: {command}", command=Command("desk", drawn.name)))
    return steps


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
    opened = take_sheets(nights.night_round, league, read_date(date))
    drawn = session.run(nights.night_round, league, opened.date)
    document = {**_round_report(drawn).document, "tables_out": drawn.out, "evening": None}
    has_results = len(drawn.out) < len(drawn.tables)
    if has_results:
        evening, games = session.run(yearbook.evening, league, drawn.date)
        report = evening_report(evening, [game_json(state) for state in games])
        document["evening"] = report.document
        if not session.as_json:
            show_report(report)
    if drawn.out:
        session.answer(document, tables_out_line(drawn.name, drawn.date, drawn.number, drawn.out))
    else:
        is_another_day = drawn.date is not None and drawn.date != clock.day_of_play()
        next_draw = Command("draw", drawn.name, date=str(drawn.date)) if is_another_day else Command("draw", drawn.name)
        session.answer(document, remedy("For another round: {command}", command=next_draw))
