"""The club's file (players and leagues) and the state file (what is this store's own) as tables."""

from typing import NamedTuple

from yatzy_cli.core.documents import Section
from yatzy_cli.core.history import History
from yatzy_cli.core.league.history import checked_roster
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.names import Ref
from yatzy_cli.store.formats.changes import change_documents, read_history
from yatzy_cli.store.formats.database import Tables, only_document


class Bookmarks(NamedTuple):
    next_game: int = 1
    current: int = 0  # 0 for none
    latest: int = 0  # the game that was last changed or picked
    renamed: tuple[Ref, ...] = ()  # tournaments, so that showing their games takes none of their files


def bookmark_tables(bookmarks: Bookmarks) -> Tables:
    state = {"next_game": bookmarks.next_game, "current": bookmarks.current, "latest": bookmarks.latest}
    return {"state": [state], "renamed": [ref._asdict() for ref in bookmarks.renamed]}


def read_bookmarks(tables: Section) -> Bookmarks:
    state = only_document(tables, "state")
    renamed = tuple(each.ref() for each in tables.tables("renamed"))
    return Bookmarks(state.number("next_game", 1), state.number("current", 0), state.number("latest", 0), renamed)


def club_tables(history: History) -> Tables:
    return {"changes": change_documents(history)}


def read_club(tables: Section) -> Roster:
    return checked_roster(read_history(tables))
