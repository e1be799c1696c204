"""What the store's files hold, apart from games: the club, the state, a tournament and a request."""

from msgspec import field

from yatzy_cli.core.history import Change
from yatzy_cli.core.names import Ref
from yatzy_cli.core.stored import FromOne, FromZero, Id, Stored


class ClubFile(Stored, frozen=True):
    changes: tuple[Change, ...]


class Bookmarks(Stored, frozen=True):
    next_game: FromOne
    current: FromZero  # It is 0 for none.
    latest: FromZero  # This is the game that was last changed or picked.


class StateFile(Stored, frozen=True):
    """What is this store's own."""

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
        return {game.uid: game.id for game in self.games}


class Done(Stored, frozen=True):
    game: FromOne | None  # The request was about this game, or started it.


class RequestFile(Stored, frozen=True):
    request: tuple[Done]
