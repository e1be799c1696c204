"""These commands seat a tournament's rounds, print them, and change them. An event is a tournament's state."""

from typing import Annotated

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.commands.tournaments.common import (
    Name,
    Round,
    answer_with_change,
    answer_with_status,
    change_json,
    change_lines,
)
from yatzy_cli.cli.delivery import PdfOptions, PrintOptions, show_report
from yatzy_cli.cli.game_options import read_date
from yatzy_cli.cli.options import Address, PdfOutput, Undo, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club import links
from yatzy_cli.club.tournaments import rounds, sheets, swaps
from yatzy_cli.core.names import quoted
from yatzy_cli.render.tournament.seating import round_views, seating_report
from yatzy_cli.render.tournament.status import progress_line


@command(
    "tournament next",
    "Seat the next round, and make a game for each table.",
    "Cup",
    "Cup --checked-in",
    "Cup --date 2026-11-13",
)
def next_round(
    name: Name,
    date: Annotated[
        str | None, option("--date", value="DATE", text="The round's date, if it is not that of the last.")
    ] = None,
    checked_in: Annotated[bool, option("--checked-in", text="Withdraw those who have not checked in.")] = False,
) -> None:
    change = session.run(rounds.seat_next, name, read_date(date), checked_in=checked_in)
    event = change.event
    seated_rounds = len(event.games)
    new_round = round_views(event)[seated_rounds - 1]
    report = seating_report(event, [new_round])
    show_report(report._replace(document=report.document | change_json(change)))
    if session.as_json:
        return
    typed_name = quoted(event.tournament.name)
    seating_command = f"yatzy tournament seating {typed_name} --pdf seating{new_round.round}.pdf"
    sheets_command = f"yatzy tournament sheets {typed_name} -o sheets{new_round.round}.pdf"
    terminal.say(
        *change_lines(change),
        _("For the wall: {command}", command=seating_command),
        _("For the tables: {command}", command=sheets_command),
    )


@command("tournament seating", "Show who sits where.", "Cup", "Cup --all", "Cup --pdf seating.pdf")
def seating(
    name: Name,
    round_: Round = None,
    all_: Annotated[bool, option("--all", text="Every round, with the plan for those to come.")] = False,
    address: Address = None,
    *,
    printer: PdfOptions,
) -> None:
    if all_ and round_:
        raise UsageError(_("Give either --round or --all."))
    event, round_numbers = session.run(rounds.seating, name, round_, every_round=all_)
    views = [view for view in round_views(event) if view.round in round_numbers]
    if printer.wants_pdf():
        from yatzy_cli.render.pdf.seating import seating_pdf

        url = session.run(links.finder_link, event.tournament.name, address)
        printer.print(lambda style: seating_pdf(style, event.tournament.name, views, url))
    else:
        columns = None if all_ else terminal.columns()
        show_report(seating_report(event, views, columns))


@command(
    "tournament sheets",
    "Make the tables' score sheets, also for rounds that are only planned.",
    "Cup -o sheets.pdf",
    "Cup --all --address 192.168.1.20 -o day.pdf",
    "Cup --round 3 --table 7 -o new.pdf",
)
def print_sheets(
    name: Name,
    output: PdfOutput,
    round_: Round = None,
    all_: Annotated[bool, option("--all", text="Every round, with the plan for those to come.")] = False,
    tables: Annotated[
        list[int] | None, option("--table", value="N", text="Only this table. It can be repeated.", low=1)
    ] = None,
    address: Address = None,
    *,
    printer: PrintOptions,
) -> None:
    from yatzy_cli.render.pdf.sheet import filled_sheets

    if all_ and round_:
        raise UsageError(_("Give either --round or --all."))
    title, games, table_size = session.run(sheets.sheets, name, round_, tables or (), every_round=all_)
    urls = session.run(links.table_links, [state.game for state in games], address)
    printer.print(lambda style: filled_sheets(style, title, terminal.progress(games, title), urls, table_size), output)


@command("tournament rolloff", "Record who won a roll-off, at a cut or for the title.", "Cup Anna", "Cup --undo")
def rolloff(
    name: Name,
    winners: Annotated[list[str] | None, argument("WINNER...", "Those who won it.")] = None,
    undo: Undo = False,
) -> None:
    if undo == bool(winners):  # It has both, or neither.
        raise UsageError(_("Name the winners, or give --undo."))
    change = session.run(rounds.record_roll_off, name, winners or ())
    if undo:
        message = _("The roll-off is taken back.")
    else:
        message = _("The roll-off is recorded, won by {names}.", names=listed(change.players))
    answer_with_status(change.event, message)


@command("tournament cancel", "Cancel the latest round, if it has no results.", "Cup")
def cancel(name: Name) -> None:
    change = session.run(rounds.cancel_round, name)
    answer_with_change(change, _("The latest round is cancelled."), progress_line(change.event))


@command(
    "tournament swap",
    "Let two players change seats.",
    "Cup Anna Bo",
    "Cup 17 42 --round 3",
    details="In the latest round if neither table has a score, and otherwise in the next. "
    "The same command takes it back.",
)
def swap(
    name: Name,
    players: Annotated[list[str], argument("PLAYER PLAYER", "Their names or start numbers.")],
    round_: Round = None,
) -> None:
    event, round_number, swapped_players, changed_sheets = session.run(swaps.swap, name, players, round_)
    changed_round = round_views(event)[round_number - 1]
    tables_by_player = {player: table.table for table in changed_round.tables for player in table.players}
    seats = [_("{name} at table {table}", name=player, table=tables_by_player[player]) for player in swapped_players]
    message = _("Round {round} now has {seats}.", round=round_number, seats=listed(seats))
    answer_with_change(rounds.Changed(event, sheets=changed_sheets), message)
