"""These commands take the results of a tournament's tables, and give its prizes. An event is a tournament's state."""

from typing import Annotated

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.cli import session
from yatzy_cli.cli.commands.tournaments.common import Name, Round, answer_with_status
from yatzy_cli.cli.delivery import PrintOptions, ReportOptions
from yatzy_cli.cli.desk import take_sheets
from yatzy_cli.cli.options import PdfOutput, Places, TeamSize, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games.table_sheets import TableSheet
from yatzy_cli.club.tournaments import access, results
from yatzy_cli.core.game.contests import PLACES
from yatzy_cli.core.tournament.placings import TEAM_SIZE
from yatzy_cli.render.tournament.results import awards, prizes_report, results_report
from yatzy_cli.render.tournament.status import dates_line, progress_line


@command(
    "tournament desk",
    "Take the tables' sheets, from the number pad.",
    "Cup",
    details="Type the table's number, and then each seat's columns and total. Several desks can work at once.\n"
    "From a pipe it reads lines of TABLE SCORE..., as for tournament record.",
)
def desk(name: Name, round_: Round = None) -> None:
    take_sheets(results.desk_round, name, round_)
    event = session.run(access.status, name)
    answer_with_status(event, progress_line(event))


@command(
    "tournament record",
    "Enter one table's sheet.",
    "Cup 7 251,230,262=743 198,305,240 751 -",
    details="A score for each seat, in the sheet's order: its columns, with =TOTAL as a check, "
    "or the total alone, or - for a no-show.",
    takes_marks=True,
)
def record(
    name: Name,
    table: Annotated[int, argument("TABLE", "The table's number.")],
    scores: Annotated[list[str], argument("SCORE...", "One for each seat.")],
    round_: Round = None,
    replace: Annotated[bool, option("--replace", text="Replace the result that the table has.")] = False,
) -> None:
    state = session.run(results.record_table, name, table, TableSheet(scores, replace), round_)
    session.answer_game(state, with_board=True)


@command("tournament confirm", "Confirm results that tables have sent in themselves.", "Cup 3 7")
def confirm(
    name: Name, tables: Annotated[list[int], argument("TABLE...", "The tables' numbers.")], round_: Round = None
) -> None:
    event = session.run(results.confirm, name, tables, round_)
    answer_with_status(event, _("Confirmed: table {tables}.", tables=listed(tables)))


@command("tournament results", "List a round's results, to pin up.", "Cup", "Cup --round 2 --pdf round2.pdf")
def list_results(name: Name, round_: Round = None, *, delivery: ReportOptions) -> None:
    round_results = session.run(results.round_results, name, round_)
    delivery.give(results_report(*round_results))


@command("tournament prizes", "List the prizes and their winners.", "Cup", "Cup --places 5 --pdf prizes.pdf")
def prizes(name: Name, places: Places = PLACES, team_size: TeamSize = None, *, delivery: ReportOptions) -> None:
    event, prizes_won = session.run(results.prize_giving, name, places, team_size or TEAM_SIZE)
    delivery.give(prizes_report(event, prizes_won))


@command("tournament diplomas", "Make a diploma for each prize.", "Cup -o diplomas.pdf")
def diplomas(
    name: Name, output: PdfOutput, places: Places = PLACES, team_size: TeamSize = None, *, printer: PrintOptions
) -> None:
    from yatzy_cli.render.pdf.diplomas import diplomas_pdf

    event, prizes_won = session.run(results.prize_giving, name, places, team_size or TEAM_SIZE)
    printer.print(
        lambda style: diplomas_pdf(style, event.tournament.name, dates_line(event), awards(prizes_won)), output
    )
