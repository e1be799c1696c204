"""These commands start, record, pick, edit and delete games, and let players join and leave them."""

from typing import Annotated

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.cli import session
from yatzy_cli.cli.game_options import SetupOptions, read_date
from yatzy_cli.cli.options import Date, Game, GameId, League, Undo, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.games import lifecycle, seats
from yatzy_cli.club.games.recording import record_into, record_new
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.render.game import scoreboard

Who = Annotated[list[str], argument("PLAYER", "The player's name.")]
NightsTable = Annotated[
    int | None, option("--table", value="N", text="A table of the club night that is being played.")
]


@command("new-game", "Start a game, and make it the current one.", "Anna Søren Åse", "Anna Bo --league Friday")
def new_game(
    players: Annotated[list[str], argument("PLAYER...", "The players, in the order that they throw.")],
    *,
    setup: SetupOptions,
) -> None:
    state = session.run(lifecycle.new_game, players, setup)
    names = [player.name for player in state.players]
    session.answer_game(
        state,
        scoreboard.title(state),
        _("Players: {names}. {first} starts.", names=listed(names), first=names[0]),
        _("After each turn, type its field and dice: {command}", command=_sample_entry(state)),
    )


def _sample_entry(state: GameState) -> str:
    """Return a `score` command that this game would take as its first turn."""
    rules = state.rules
    field = rules.find_field("full_house") or rules.fields[-1]
    if rules.variant.is_fixed:  # The fields must be filled in their order.
        field = rules.fields[0]
    dice = "666551666551"[: rules.dice]
    return f"yatzy score {field.typed} {dice}"


@command(
    "record",
    "Enter a game that was played on paper.",
    "Anna=251,230,262 Bo=198,305,240 --league Friday",
    "Anna=743 Bo=751 --game 7",
    details="If those players are a drawn table of that league and date, it is that table's sheet.\n"
    "With --game it sets or replaces those players' results in that game.",
)
def record(
    results: Annotated[list[str], argument("PLAYER=SCORE...", "Each player's column totals, or total alone.")],
    *,
    setup: SetupOptions,
    game: Annotated[int | None, option("--game", value="ID", text="The game that the results belong to.")] = None,
) -> None:
    if game is None:
        state = session.run(record_new, results, setup)
    elif setup != lifecycle.Setup():
        raise UsageError(_("With --game, the game keeps its rules, league and date. Change those with yatzy edit."))
    else:
        state = session.run(record_into, game, results)
    session.answer_game(state, with_board=True)


@command("resume", "Make another game the current one.", "7")
def resume(game: GameId) -> None:
    session.answer_game(session.run(lifecycle.resume, game), with_board=True)


def _show_seat_change(state: GameState) -> None:
    """Say who joined or left, and then who is next. If that finished the game, show the board instead."""
    change = describe(state, state.game.entries[-1])
    if state.finished:
        session.answer_game(state, change, with_board=True)
        return
    lines = [change, *scoreboard.outcome(state)]
    if state.game.drawn:  # It is one of a night's tables, so say which.
        lines.insert(0, scoreboard.title(state))
    session.answer_game(state, *lines)


@command(
    "join",
    "Seat a player who arrives late.",
    "Carl",
    "Carl --table 2",
    "Carl --undo",
    details="They throw until they have caught up.",
)
def join(player: Who, game: Game = None, table: NightsTable = None, undo: Undo = False) -> None:
    state = session.run(seats.join, game, " ".join(player), undo=undo, table=table)
    _show_seat_change(state)


@command(
    "leave",
    "Mark a player who leaves early.",
    "Carl",
    "Carl --undo",
    details="They stay on the board, take no place and are nobody's opponent.",
)
def leave(player: Who, game: Game = None, table: NightsTable = None, undo: Undo = False) -> None:
    state = session.run(seats.leave, game, " ".join(player), undo=undo, table=table)
    _show_seat_change(state)


@command("edit", "Change a game's date, league or note.", "--game 7 --league Friday", "--date yesterday")
def edit(
    game: Game = None,
    date: Date = None,
    league: League = None,
    no_league: Annotated[bool, option("--no-league", text="Take the game out of its league.")] = False,
    note: Annotated[str | None, option("--note", value="TEXT", text='A note on the game; "" takes it away.')] = None,
) -> None:
    is_contradictory = league is not None and no_league
    changes_nothing = date is None and league is None and note is None and not no_league
    if is_contradictory or changes_nothing:
        raise UsageError(_("Say what to change: --date, --note, and either --league or --no-league."))
    state = session.run(lifecycle.edit, game, date=read_date(date), league=league, no_league=no_league, note=note)
    session.answer_game(state, scoreboard.title(state))


@command("delete", "Delete a game. It can be restored.", "7")
def delete(game: GameId) -> None:
    state = session.run(lifecycle.delete, game)
    session.answer_game(
        state,
        _("Game {game} is deleted.", game=game),
        _("To bring it back: {command}", command=f"yatzy restore {game}"),
    )


@command("restore", "Bring a deleted game back.", "7")
def restore(game: GameId) -> None:
    session.answer_game(session.run(lifecycle.restore, game), _("Game {game} is back.", game=game))
