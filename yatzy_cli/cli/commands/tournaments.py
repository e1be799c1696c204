"""The commands under `yatzy tournament`."""

from pathlib import Path
from typing import Annotated, Literal

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, later, listed
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.commands.printing import Printer
from yatzy_cli.cli.options import (
    Columns,
    Date,
    Dice,
    Font,
    Force,
    Paper,
    Pdf,
    RuleSet,
    Template,
    Undo,
    argument,
    date_of,
    option,
)
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.tournaments import access, entrants, rounds
from yatzy_cli.core.names import quoted
from yatzy_cli.core.tournament.facts import MAX_ROUNDS
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.report import report_text
from yatzy_cli.render.tournament.seating import repeats_line, round_views, seating_json, seating_text
from yatzy_cli.render.tournament.status import (
    format_line,
    next_steps,
    penalty_lines,
    progress_line,
    status_json,
    status_report,
)

Name = Annotated[str, argument("NAME", later("The tournament."))]
Who = Annotated[list[str], argument("PLAYER", later("The player's name."))]
Rounds = Annotated[
    int | None,
    option("--rounds", value="N", text=later("How many rounds before the final; 3 at first."), low=1, high=MAX_ROUNDS),
]
TableSize = Annotated[
    int | None, option("--table-size", value="N", text=later("The most players at a table; 4 at first."))
]
Final = Annotated[
    int | None, option("--final", value="N", text=later("How many play the final; 4 at first, 0 for none."), low=0)
]
Round = Annotated[int | None, option("--round", value="N", text=later("A round other than the latest."), low=1)]


def _report(event: TournamentState, *lines: str) -> None:
    session.answer(status_json(event), *lines, *next_steps(event))


@command(
    "tournament new",
    later("Make a tournament, and plan its rounds."),
    "Cup --players-file names.csv --rounds 5",
    "Cup Anna Bo Carl Dorte Erik --system knockout",
)
def new(
    name: Name,
    players: Annotated[list[str] | None, argument("[PLAYER...]", later("The players."))] = None,
    players_file: Annotated[
        Path | None, option("--players-file", value="FILE", text=later("A text, CSV or Excel file of names."))
    ] = None,
    rounds_: Rounds = None,
    table_size: TableSize = None,
    final: Final = None,
    system: Annotated[
        Literal["rounds", "knockout"],
        option("--system", value="rounds|knockout", text=later("A fixed number of rounds, or a knockout.")),
    ] = "rounds",
    rules: RuleSet = None,
    dice: Dice = None,
    columns: Columns = None,
    date: Date = None,
    seed: Annotated[int | None, option("--seed", value="N", text=later("The same seed gives the same plan."))] = None,
) -> None:
    if not (players or players_file):
        raise UsageError(_("Name the players, or give a file of names with --players-file."))
    setup, wanted = Setup(rules, dice, columns, date=date_of(date)), rounds.Format(rounds_, table_size, final)
    event = session.run(rounds.create, name, players or (), players_file, setup, system, wanted, seed)
    _report(event, format_line(event), repeats_line(event))


@command("tournament next", later("Seat the next round, and make a game for each table."), "Cup")
def next_round(name: Name) -> None:
    event = session.run(rounds.seat_next, name)
    views, typed = [round_views(event)[len(event.games) - 1]], quoted(event.tournament.name)
    session.answer_lazily(
        lambda: seating_json(event, views), lambda width: seating_text(event, views, width, with_finder=False)
    )
    if not session.as_json:
        terminal.say(
            _("For the wall: {command}", command=f"yatzy tournament seating {typed} --pdf seating{views[0].round}.pdf"),
            _("For the tables: {command}", command=f"yatzy tournament sheets {typed} -o sheets{views[0].round}.pdf"),
        )


@command("tournament seating", later("Show who sits where."), "Cup", "Cup --all", "Cup --pdf seating.pdf")
def seating(
    name: Name,
    round_: Round = None,
    all_: Annotated[bool, option("--all", text=later("Every round, with the plan for those to come."))] = False,
    pdf: Pdf = None,
    paper: Paper = None,
    template: Template = None,
    font: Font = None,
    force: Force = False,
) -> None:
    if all_ and round_:
        raise UsageError(_("Give either --round or --all."))
    event, numbers = session.run(rounds.seating, name, round_, every_round=all_)
    views = [view for view in round_views(event) if view.round in numbers]
    printer = Printer(pdf, paper, template, font, force)
    if printer.asked():
        from yatzy_cli.render.pdf.seating import seating_pdf

        printer.print(lambda style: seating_pdf(style, event.tournament.name, views))
    else:
        session.answer_lazily(
            lambda: seating_json(event, views), lambda width: seating_text(event, views, width, with_finder=not all_)
        )


@command("tournament sheets", later("Make every table's score sheet."), "Cup -o sheets.pdf")
def sheets(
    name: Name,
    output: Annotated[Path, option("--output", "-o", value="FILE", text=later("The file to write."))],
    round_: Round = None,
    paper: Paper = None,
    template: Template = None,
    font: Font = None,
    force: Force = False,
) -> None:
    from yatzy_cli.render.pdf.sheet import filled_sheets

    states = session.run(rounds.sheets, name, round_)
    title = _("Score sheets: {name}", name=name)
    Printer(output, paper, template, font, force).print(
        lambda style: filled_sheets(style, title, terminal.progress(states, title))
    )


@command("tournament status", later("Show which tables are still out, and what to do next."), "Cup")
def status(name: Name) -> None:
    event = session.run(access.status, name)
    _report(event, report_text(status_report(event), terminal.columns()) + "\n")


@command("tournament list", later("List the tournaments."), "")
def list_tournaments() -> None:
    found = session.run(access.look_at_all)
    lines = [f"{format_line(event)} {progress_line(event)}" for event in found]
    session.answer({"tournaments": list(map(status_json, found))}, *(lines or [_("There are no tournaments yet.")]))


@command("tournament join", later("Enter a player late."), "Cup Freja", "Cup Freja --table 5", "Cup Freja --undo")
def join(
    name: Name,
    player: Who,
    table: Annotated[
        int | None, option("--table", value="N", text=later("Take a free seat at this table, in this round."))
    ] = None,
    undo: Undo = False,
) -> None:
    if undo:
        event, who = session.run(entrants.take_entry_back, name, " ".join(player))
        _report(event, _("{name}'s entry is taken back.", name=who), repeats_line(event))
        return
    event, who = session.run(entrants.join, name, " ".join(player), table)
    seat = dict(round_views(event)[len(event.games) - 1].finder()).get(who) if event.games else None
    said = (
        _("{name} is entered, and sits at table {table}.", name=who, table=seat)
        if seat
        else _("{name} is entered, from the next round.", name=who)
    )
    _report(event, said, repeats_line(event))


@command("tournament withdraw", later("Take a player out of the rounds to come."), "Cup Bo", "Cup Bo --undo")
def withdraw(name: Name, player: Who, undo: Undo = False) -> None:
    event, who = session.run(entrants.withdraw, name, " ".join(player), undo=undo)
    said = (
        _("{name} is back in the tournament.", name=who)
        if undo
        else _("{name} is withdrawn, and keeps their row.", name=who)
    )
    _report(event, said, repeats_line(event))


@command("tournament no-show", later("Mark a seated player who did not play the round."), "Cup Bo", "Cup Bo --undo")
def no_show(name: Name, player: Who, round_: Round = None, undo: Undo = False) -> None:
    event, who = session.run(entrants.no_show, name, " ".join(player), round_, undo=undo)
    _report(event, _("{name} is back in the game.", name=who) if undo else _("{name} misses this round.", name=who))


@command(
    "tournament penalty",
    later("Take points off a player's sum."),
    'Cup Bo 25 --reason "late to the table"',
    "Cup Bo --undo",
    takes_marks=True,
)
def penalty(
    name: Name,
    player: Annotated[str, argument("PLAYER", later("The player's name."))],
    points: Annotated[int | None, argument("POINTS", later("How many points to take off."))] = None,
    reason: Annotated[str, option("--reason", value="TEXT", text=later("Why; it is shown with the standings."))] = "",
    undo: Undo = False,
) -> None:
    if undo:
        event, who = session.run(entrants.take_penalty_back, name, player)
        _report(event, _("{name}'s latest penalty is taken back.", name=who))
    else:
        event, who = session.run(entrants.penalise, name, player, points, reason)
        _report(event, penalty_lines(event)[-1])


@command("tournament rolloff", later("Record who won the roll-off for a tie across a cut."), "Cup Anna", "Cup --undo")
def rolloff(
    name: Name,
    winners: Annotated[list[str] | None, argument("WINNER...", later("Those who go on."))] = None,
    undo: Undo = False,
) -> None:
    if undo == bool(winners):
        raise UsageError(_("Name the winners, or give --undo."))
    event = session.run(rounds.record_roll_off, name, winners or ())
    _report(
        event,
        _("The roll-off is taken back.")
        if undo
        else _("The roll-off is recorded. Going on: {names}.", names=listed(winners or ())),
    )


@command("tournament cancel", later("Cancel the latest round, if it has no results."), "Cup")
def cancel(name: Name) -> None:
    event = session.run(rounds.cancel_round, name)
    _report(event, _("The latest round is cancelled."), progress_line(event))


@command(
    "tournament set", later("Change the number of rounds, the table size or the final."), "Cup --rounds 4 --final 0"
)
def set_format(name: Name, rounds_: Rounds = None, table_size: TableSize = None, final: Final = None) -> None:
    event = session.run(rounds.change_format, name, rounds.Format(rounds_, table_size, final))
    _report(event, format_line(event), repeats_line(event))


@command("tournament delete", later("Delete a tournament that has no seated round."), "Cup", "Cup --undo")
def delete(name: Name, undo: Undo = False) -> None:
    if undo:
        name = session.run(rounds.restore, name)
        session.answer({"name": name}, _("{name} is back.", name=name))
        return
    name = session.run(rounds.delete, name)
    session.answer({"name": name}, _("The tournament {name} is deleted.", name=name))
