"""This module lists every command by job, which is a heading in the help.

A command's module is imported only when the command is asked for, to keep start-up short.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from yatzy_cli.base.i18n import translatable
from yatzy_cli.cli.groups import flatten_groups

F = TypeVar("F", bound=Callable[..., None])

# For each job, this has its commands, and the module under commands/ that each is in.
JOBS: dict[str, dict[str, str]] = {
    translatable("Play a game"): {"play": "play", "serve": "serving", "sheet": "rules", "rules": "rules"},
    translatable("Score one command at a time"): {
        "new-game": "games",
        "score": "scoring",
        "board": "boards",
        "log": "boards",
    },
    translatable("Mend a slip"): {
        "undo": "scoring",
        "correct": "scoring",
        "move": "scoring",
        "clear": "scoring",
        "join": "games",
        "leave": "games",
    },
    translatable("Get advice"): {"hint": "advice", "review": "advice"},
    translatable("Keep the games"): {
        "games": "leagues.reports",
        "resume": "games",
        "record": "games",
        "edit": "games",
        "delete": "games",
        "restore": "games",
        "import": "exchange",
        "unimport": "exchange",
        "export": "exchange",
        "check": "check",
    },
    translatable("Run a club"): {
        "draw": "leagues.nights",
        "desk": "leagues.nights",
        "standings": "leagues.standings",
        "stats": "leagues.reports",
        "highscores": "leagues.reports",
        "evening": "leagues.seasons",
        "publish": "leagues.seasons",
        "season": "leagues.seasons",
        "player": "leagues.members",
        "league": "leagues.members",
        "tournament": "tournaments",
        "link": "serving",
    },
}
MODULES = {name: module for commands in JOBS.values() for name, module in commands.items()}

# These commands have commands of their own. Each is listed with its summary.
GROUPS = {
    "player": translatable("List, rename and merge players, and mark guests."),
    "league": translatable("List, set up, rename and delete leagues."),
    "season": translatable("Start, end and list a league's seasons, and give their prizes."),
    "tournament": translatable("Run a tournament, from the entries to the final."),
}


# A group with many commands shows them by job too.
GROUP_JOBS = {
    "tournament": {
        translatable("Before the day"): ("new", "entrants", "entrant", "slips", "set", "rename", "delete", "list"),
        translatable("Each round"): (
            "check-in",
            "next",
            "seating",
            "sheets",
            "desk",
            "record",
            "confirm",
            "results",
            "status",
        ),
        translatable("When something happens"): (
            "join",
            "withdraw",
            "no-show",
            "swap",
            "penalty",
            "disqualify",
            "cancel",
        ),
        translatable("The end"): ("rolloff", "finish", "prizes", "diplomas"),
    }
}


class Registered(NamedTuple):
    function: Callable[..., Any]
    summary: str
    details: str
    examples: tuple[str, ...]
    takes_marks: bool


COMMANDS: dict[str, Registered] = {}  # It is filled as the commands' modules are imported.


def command(name: str, summary: str, *examples: str, details: str = "", takes_marks: bool = False) -> Callable[[F], F]:
    """Return a decorator that registers a function as a command, with the texts for its help.

    `name` is as it is typed, such as "player merge". With `takes_marks`, -4 is an argument and not an option.
    """

    def register(function: F) -> F:
        COMMANDS[name] = Registered(flatten_groups(function), summary, details, examples, takes_marks)
        return function

    return register
