"""These commands make a tournament, look at it, and change or end it. An event is a tournament's state."""

from typing import Annotated, Literal

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.commands.tournaments.common import Name, PlayersFile, answer_with_change, answer_with_status
from yatzy_cli.cli.game_options import RulesOptions, read_date
from yatzy_cli.cli.options import Date, Encoding, Undo, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games.lifecycle import Setup
from yatzy_cli.club.tournaments import access, setup
from yatzy_cli.core.tournament.facts import MAX_ROUNDS
from yatzy_cli.render.forms import report_text
from yatzy_cli.render.tournament.seating import repeats_line
from yatzy_cli.render.tournament.status import name_and_format_line, progress_line, status_json, status_report

Rounds = Annotated[
    int | None,
    option("--rounds", value="N", text="How many rounds before the final; 3 at first.", low=1, high=MAX_ROUNDS),
]
TableSize = Annotated[int | None, option("--table-size", value="N", text="The most players at a table; 4 at first.")]
Best = Annotated[
    int | None,
    option("--best", value="N", text="Count each player's best N rounds; 0 for all.", low=0, high=MAX_ROUNDS),
]
Final = Annotated[
    int | None, option("--final", value="N", text="How many play the final; 4 at first, 0 for none.", low=0)
]


@command(
    "tournament new",
    "Make a tournament, and plan its rounds.",
    "Cup --players-file names.csv --rounds 5",
    "Cup Anna Bo Carl Dorte Erik --system knockout",
    "Final --from Spring --from Autumn --top 4",
)
def new(
    name: Name,
    players: Annotated[list[str] | None, argument("[PLAYER...]", "The players.")] = None,
    players_file: PlayersFile = None,
    encoding: Encoding = None,
    qualifiers: Annotated[
        list[str] | None,
        option("--from", value="NAME", text="Enter the best of a finished tournament or a league. It can be repeated."),
    ] = None,
    top: Annotated[int | None, option("--top", value="N", text="How many each --from gives.", low=1)] = None,
    rounds_: Rounds = None,
    table_size: TableSize = None,
    final: Final = None,
    best: Best = None,
    system: Annotated[
        Literal["rounds", "knockout"],
        option("--system", value="rounds|knockout", text="A fixed number of rounds, or a knockout."),
    ] = "rounds",
    *,
    rules_choice: RulesOptions,
    date: Date = None,
    seed: Annotated[int | None, option("--seed", value="N", text="The same seed gives the same plan.")] = None,
) -> None:
    if top and not qualifiers:
        raise UsageError(_("--top goes with --from."))
    if not (players or players_file or qualifiers):
        raise UsageError(_("Name the players, or give a file of names with --players-file."))
    game_setup = Setup(rules_choice, date=read_date(date))
    tournament_format = setup.Format(rounds_, table_size, final, best)
    entries = setup.Entries(players or (), players_file, encoding, qualifiers or (), top)
    event = session.run(setup.create, name, entries, game_setup, system, tournament_format, seed)
    answer_with_status(event, name_and_format_line(event), repeats_line(event))


@command("tournament status", "Show which tables are still out, and what to do next.", "Cup")
def status(name: Name) -> None:
    event = session.run(access.status, name)
    text = report_text(status_report(event), terminal.columns())
    answer_with_status(event, text + "\n")


@command("tournament list", "List the tournaments.", "")
def list_tournaments() -> None:
    events = session.run(access.all_statuses)
    lines = [f"{name_and_format_line(event)} {progress_line(event)}" for event in events]
    if not lines:
        lines = [_("There are no tournaments yet.")]
    session.answer({"tournaments": [status_json(event) for event in events]}, *lines)


@command("tournament set", "Change the number of rounds, the table size or the final.", "Cup --rounds 4 --final 0")
def set_format(
    name: Name, rounds_: Rounds = None, table_size: TableSize = None, final: Final = None, best: Best = None
) -> None:
    change = session.run(setup.change_format, name, setup.Format(rounds_, table_size, final, best))
    answer_with_change(change, name_and_format_line(change.event))


@command("tournament delete", "Delete a tournament that has no seated round.", "Cup", "Cup --undo")
def delete(name: Name, undo: Undo = False) -> None:
    if undo:
        name = session.run(setup.restore, name)
        session.answer({"name": name}, _("{name} is back.", name=name))
        return
    name = session.run(setup.delete, name)
    session.answer({"name": name}, _("The tournament {name} is deleted.", name=name))


@command("tournament rename", "Give a tournament another name.", 'Cup "Winter Cup"')
def rename(
    old: Annotated[str, argument("OLD", "The tournament.")], new_name: Annotated[str, argument("NEW", "Its new name.")]
) -> None:
    event = session.run(setup.rename, old, new_name)
    answer_with_status(event, name_and_format_line(event))


@command("tournament finish", "End a tournament early, with the standings as they are.", "Cup", "Cup --undo")
def finish(name: Name, undo: Undo = False) -> None:
    event = session.run(setup.finish, name, undo=undo)
    answer_with_status(event, progress_line(event))
