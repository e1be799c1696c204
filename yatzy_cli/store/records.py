"""This module declares the files of the club, the state, a tournament and a request. Games have formats/game.py.

Each field of a file is a table. A table that always has one document is a tuple of one.
"""

from msgspec import field

from yatzy_cli.core.history import Change
from yatzy_cli.core.names import Ref
from yatzy_cli.core.stored import FromOne, FromZero, Id, Stored


class ClubFile(Stored, frozen=True):
    changes: tuple[Change, ...]


class Bookmarks(Stored, frozen=True):
    """The ids of the games that the store keeps track of."""

    next_game: FromOne  # The next new game gets this id.
    current: FromZero  # It is 0 for none.
    latest: FromZero  # This is the game that was last changed or picked.


class StateFile(Stored, frozen=True):
    """What belongs to this store alone, and is not exchanged with others."""

    state: tuple[Bookmarks]
    # These tournaments' names are here, so that showing their games takes none of their files.
    renamed: tuple[Ref, ...]


class TournamentHead(Stored, frozen=True):
    id: Id
    unimported: bool = field(name="taken_back")


class GameNumber(Stored, frozen=True):
    uid: Id
    id: FromOne  # This is its id in this store.


class TournamentFile(Stored, frozen=True):
    tournament: tuple[TournamentHead]
    games: tuple[GameNumber, ...]
    changes: tuple[Change, ...]

    @property
    def game_ids(self) -> dict[str, int]:
        """Return each game's id in this store, by its uid."""
        return {game.uid: game.id for game in self.games}


class Done(Stored, frozen=True):
    """The note that a request from a phone has been carried out."""

    game: FromOne | None  # The request was about this game, or started it.


class RequestFile(Stored, frozen=True):
    request: tuple[Done]
