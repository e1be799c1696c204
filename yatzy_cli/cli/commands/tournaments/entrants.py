"""These commands keep a tournament's entrants: their details, their check-in, and changes on the day.

An event is a tournament's state. A change holds the event after it, and the players that it was about.
"""

from pathlib import Path
from typing import Annotated

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session
from yatzy_cli.cli.commands.tournaments.common import (
    Name,
    PlayersFile,
    Round,
    Who,
    answer_with_change,
    answer_with_status,
    change_json,
)
from yatzy_cli.cli.delivery import Delivery, PdfOptions, PrintOptions
from yatzy_cli.cli.options import Address, Encoding, PdfOutput, Undo, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club import links
from yatzy_cli.club.tournaments import access, details, entrants, entry_list
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.render.tournament.entrants import (
    check_in_line,
    entrant_lines,
    entrants_json,
    entrants_report,
    list_change_lines,
    list_changes_json,
    slips,
)
from yatzy_cli.render.tournament.reprints import reprint_lines
from yatzy_cli.render.tournament.seating import repeats_line, round_views
from yatzy_cli.render.tournament.status import dates_line, name_and_format_line

Club = Annotated[str | None, option("--club", value="NAME", text="The club that they play for.")]
Class = Annotated[str | None, option("--class", value="NAME", text="A class that is also ranked by itself.")]


@command(
    "tournament entrants",
    "List the entrants, or bring them up to date from a file.",
    "Cup",
    "Cup --pdf door.pdf",
    "Cup --players-file names.csv",
    details="With a file, new names are entered, and clubs, classes and start numbers follow it. "
    "Those who have left it are taken off, until the first round is seated.",
)
def list_entrants(
    name: Name,
    players_file: PlayersFile = None,
    encoding: Encoding = None,
    dry_run: Annotated[bool, option("--dry-run", text="Say what the file would change, and save nothing.")] = False,
    *,
    printer: PdfOptions,
) -> None:
    delivery = Delivery.from_options(form=None, output=None, printer=printer)
    if players_file and printer.file:
        raise UsageError(_("Bring the list up to date first, and then print it."))
    if players_file:
        _update_from_file(name, players_file, encoding, dry_run)
    elif encoding or dry_run:
        raise UsageError(_("--encoding and --dry-run go with --players-file."))
    else:
        event = session.run(access.status, name)
        delivery.give(entrants_report(event, on_paper=delivery.form == "pdf"))


def _update_from_file(name: str, file: Path, encoding: str | None, dry_run: bool) -> None:
    """Make the entrants follow the file, and say what that changed or, in a dry run, would change."""
    change, list_changes, names = session.run(entry_list.update, name, file, encoding, dry_run=dry_run)
    event = change.event
    document = entrants_json(event) | list_changes_json(list_changes, names) | change_json(change)
    document["dry_run"] = dry_run
    lines = [*list_change_lines(list_changes, names), name_and_format_line(event)]
    if dry_run:
        session.answer(document, *lines, _("Nothing was saved. To do it, leave out --dry-run."))
    else:
        reprints = reprint_lines(event.tournament.name, change.sheets)
        session.answer(document, *lines, *reprints, repeats_line(event))


@command(
    "tournament entrant",
    "Give an entrant a club, a class, a fixed table, or someone to avoid.",
    "Cup Anna --club Ærø --class Junior",
    "Cup 17 --fixed-table 1",
    "Cup Anna --apart-from Bo",
    "Cup Anna --apart-from Bo --undo",
    details="--undo takes back what is named, or all of it if nothing is.",
)
def entrant(
    name: Name,
    player: Who,
    club: Club = None,
    class_: Class = None,
    fixed_table: Annotated[int | None, option("--fixed-table", value="N", text="Their table in every round.")] = None,
    apart_from: Annotated[
        str | None, option("--apart-from", value="PLAYER", text="Someone whom they are not seated with.")
    ] = None,
    undo: Undo = False,
) -> None:
    new_details = details.Details(club, class_, fixed_table, apart_from)
    change = session.run(details.set_details, name, " ".join(player), new_details, undo=undo)
    answer_with_change(change, *entrant_lines(change.event, change.players[:1]))


@command("tournament check-in", "Note who has come.", "Cup 17 42 Anna", "Cup 17 --undo")
def check_in(
    name: Name,
    players: Annotated[list[str], argument("PLAYER...", "Their names or start numbers.")],
    undo: Undo = False,
) -> None:
    change = session.run(details.check_in, name, players, undo=undo)
    event = change.event
    session.answer(entrants_json(event), *entrant_lines(event, change.players), check_in_line(event))


@command("tournament slips", "Make a slip for each player, with their number and tables.", "Cup -o slips.pdf")
def print_slips(name: Name, output: PdfOutput, address: Address = None, *, printer: PrintOptions) -> None:
    from yatzy_cli.render.pdf.slips import slips_pdf

    event = session.run(access.status, name)
    url = session.run(links.finder_link, event.tournament.name, address)
    printer.print(lambda style: slips_pdf(style, event.tournament.name, dates_line(event), slips(event), url), output)


@command("tournament join", "Enter a player late.", "Cup Freja --club Ærø", "Cup Freja --table 5", "Cup Freja --undo")
def join(
    name: Name,
    player: Annotated[list[str], argument("PLAYER", "The player's name.")],
    table: Annotated[
        int | None, option("--table", value="N", text="Take a free seat at this table, in this round.")
    ] = None,
    club: Club = None,
    class_: Class = None,
    undo: Undo = False,
) -> None:
    if undo:
        change = session.run(entrants.take_entry_back, name, " ".join(player))
        answer_with_change(change, _("{name}'s entry is taken back.", name=change.players[0]))
        return
    change = session.run(entrants.join, name, " ".join(player), table, details.Details(club, class_))
    event = change.event
    (newcomer,) = change.players
    if table_number := _table_in_latest_round(event, newcomer):
        message = _("{name} is entered, and sits at table {table}.", name=newcomer, table=table_number)
    else:
        message = _("{name} is entered, from the next round.", name=newcomer)
    answer_with_change(change, message, *entrant_lines(event, [newcomer]))


def _table_in_latest_round(event: TournamentState, player: str) -> int | None:
    """Return the player's table in the latest round that is seated, or None if they have no seat there."""
    seated_rounds = len(event.games)
    if not seated_rounds:
        return None
    latest_round = round_views(event)[seated_rounds - 1]
    tables_by_player = dict(latest_round.finder())
    return tables_by_player.get(player)


@command("tournament withdraw", "Take a player out of the rounds to come.", "Cup Bo", "Cup Bo --undo")
def withdraw(name: Name, player: Who, undo: Undo = False) -> None:
    change = session.run(entrants.withdraw, name, " ".join(player), undo=undo)
    player_name = change.players[0]
    if undo:
        answer_with_change(change, _("{name} is back in the tournament.", name=player_name))
    else:
        answer_with_change(change, _("{name} is withdrawn, and keeps their row.", name=player_name))


@command("tournament no-show", "Mark a seated player who did not play the round.", "Cup Bo", "Cup Bo --undo")
def no_show(name: Name, player: Who, round_: Round = None, undo: Undo = False) -> None:
    change = session.run(entrants.no_show, name, " ".join(player), round_, undo=undo)
    (player_name,) = change.players
    if undo:
        answer_with_status(change.event, _("{name} is back in the game.", name=player_name))
    else:
        answer_with_status(change.event, _("{name} misses this round.", name=player_name))
