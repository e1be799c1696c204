"""Taking the tables' results, and giving the prizes."""

import sys
from typing import Annotated

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.commands.tournaments.common import Name, PdfOutput, Round, report
from yatzy_cli.cli.delivery import PrintOptions, ReportOptions
from yatzy_cli.cli.options import TeamSize, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.cli.terminal import for_shell
from yatzy_cli.club.tournaments import access, results
from yatzy_cli.core.notation.results import table_number
from yatzy_cli.core.tournament.standings import PLACES, TEAM_SIZE
from yatzy_cli.render.tournament.results import prizes_report, results_report, table_line
from yatzy_cli.render.tournament.status import dates_line, progress_line


@command(
    "tournament desk",
    "Take the tables' sheets, from the number pad.",
    "Cup",
    details="Type the table's number, and then each seat's columns and total. Several desks can work at once.\n"
    "From a pipe it reads lines of TABLE SCORE..., as for tournament record.",
)
def desk(name: Name, round_: Round = None) -> None:
    opened = session.run(results.desk_round, name, round_)
    if sys.stdin.isatty() and terminal.is_capable(sys.stdout):
        from yatzy_cli.cli.screens.desk import DeskScreen
        from yatzy_cli.cli.screens.desk_form import DeskForm

        session.refuse_json("desk")
        DeskScreen(DeskForm(session.club(), opened, round_)).run()
    else:
        _desk_by_lines(name, opened.number)
    event = session.run(access.status, name)
    report(event, progress_line(event))


def _desk_by_lines(name: str, round_: int) -> None:
    for number, line in enumerate(terminal.input_lines(lambda: _("Table and scores:") + " "), 1):
        try:
            if words := line.split():
                state = session.run(
                    results.record_table, name, table_number(words[0]), results.TableSheet(words[1:]), round_
                )
                if not session.as_json:
                    terminal.say(table_line(state))
        except YatzyError as error:
            if not sys.stdin.isatty():
                raise YatzyError(
                    error.code, _("Line {line}: {message}", line=number, message=for_shell(error.text))
                ) from error
            terminal.warn(error.text)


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
    state = session.run(results.record_table, name, table, results.TableSheet(scores, replace), round_)
    session.answer_game(state, with_board=True)


@command("tournament confirm", "Confirm results that tables have sent in themselves.", "Cup 3 7")
def confirm(
    name: Name, tables: Annotated[list[int], argument("TABLE...", "The tables' numbers.")], round_: Round = None
) -> None:
    report(session.run(results.confirm, name, tables, round_), _("Confirmed: table {tables}.", tables=listed(tables)))


@command("tournament results", "List a round's results, to pin up.", "Cup", "Cup --round 2 --pdf round2.pdf")
def list_results(name: Name, round_: Round = None, *, delivery: ReportOptions) -> None:
    delivery.give(results_report(*session.run(results.round_results, name, round_)))


Places = Annotated[int, option("--places", value="N", text="How many places get a prize.", low=1)]


@command("tournament prizes", "List the prizes and their winners.", "Cup", "Cup --places 5 --pdf prizes.pdf")
def prizes(name: Name, places: Places = PLACES, team_size: TeamSize = None, *, delivery: ReportOptions) -> None:
    event, found = session.run(results.prize_giving, name, places, team_size or TEAM_SIZE)
    delivery.give(prizes_report(event, found))


@command("tournament diplomas", "Make a diploma for each prize.", "Cup -o diplomas.pdf")
def diplomas(
    name: Name, output: PdfOutput, places: Places = PLACES, team_size: TeamSize = None, *, printer: PrintOptions
) -> None:
    from yatzy_cli.render.pdf.tournament import diplomas_pdf

    event, found = session.run(results.prize_giving, name, places, team_size or TEAM_SIZE)
    printer.print(lambda style: diplomas_pdf(style, event.tournament.name, dates_line(event), found), output)
