"""This module loads and saves the store's tournaments.

A game has a uid, which is the same in every store, and an id, which is its number in this one.
"""

import contextlib
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from yatzy_cli.core.history import Key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.tournament_keys import recorded_tournament, tournament_of
from yatzy_cli.store.damage import DamagedFileError, Stray
from yatzy_cli.store.formats.database import FORMAT
from yatzy_cli.store.formats.tournament import file_of, read_tournament
from yatzy_cli.store.games import GameStore
from yatzy_cli.store.layout import TOURNAMENT_FILE, tournament_file
from yatzy_cli.store.records import TournamentFile

T = TypeVar("T")


class _LastRead(NamedTuple):
    """A tournament, and what it was read from."""

    content: bytes | None
    aliases: Mapping[str, str]
    tournament: Tournament


# A server reads a tournament for every result and every page, and a large one is slow to read.
_last_read: dict[str, _LastRead] = {}  # It is by the tournament's id.


class TournamentSurvey(NamedTuple):
    tournaments: list[Tournament]  # Deleted ones are among them.
    damaged: list[DamagedFileError]
    strays: list[Stray]


class Tournaments:
    def __init__(self, store: GameStore) -> None:
        self._store = store

    def save(self, tournament: Tournament, game_ids: Mapping[str, int] | None = None) -> Tournament:
        """Record what has changed in the tournament in its history, save it, and return it with that history.

        `game_ids` has this store's id for each game's uid. A new name is also noted for the state file.
        """
        store = self._store
        tournament = tournament._replace(history=recorded_tournament(tournament))
        if game_ids is None:
            game_ids = self.game_ids(tournament)
        # A value that could not be read back is refused here, before it is saved.
        tournament_of(tournament.id, tournament.history, game_ids)
        store.files.save(tournament_file(tournament.id), file_of(tournament, game_ids))
        names_ever = {str(name) for name in tournament.history.all_values(Key("name"))}
        was_renamed = len(names_ever) > 1
        if was_renamed or store.tournament_today(tournament.ref) != tournament.ref:
            store.note_new_name(tournament.ref)
        return tournament

    def game_ids(self, tournament: Tournament) -> dict[str, int]:
        """Return the id of each game in the seated rounds, by its uid."""
        ids: dict[str, int] = {}
        for seated in tournament.seated:
            if len(seated.uids) == len(seated.games):
                ids.update(zip(seated.uids, seated.games, strict=True))
            else:  # Some are set aside, so only the file knows which uid goes with which id.
                stored = self._load_file(tournament.id, lambda file: file.game_ids) or {}
                ids.update({uid: stored[uid] for uid in seated.uids if stored.get(uid) in seated.games})
        return ids

    def _load_file(self, tournament_id: str, read: Callable[[TournamentFile], T]) -> T | None:
        """Return what `read` makes of the tournament's file, or None if there is none."""
        return self._store.files.load(tournament_file(tournament_id), TournamentFile, read)

    def load(self, tournament_id: str) -> Tournament | None:
        """Return the tournament, or None if it has no file. A damaged file is refused."""
        files = self._store.files
        name = tournament_file(tournament_id)
        aliases = self._store.roster.history.aliases
        if last := _last_read.get(tournament_id):
            with contextlib.suppress(OSError):
                if (last.content, last.aliases) == (files.content(name), aliases):
                    return last.tournament
        tournament = self._load_file(tournament_id, lambda file: read_tournament(file, aliases))
        if tournament and files.format_of(name) == FORMAT:
            _last_read[tournament_id] = _LastRead(files.content(name), aliases, tournament)
        return tournament

    def has_file(self, tournament_id: str) -> bool:
        """Tell whether the tournament has a file, or had one that has been set aside."""
        return self._store.folder.exists_or_is_set_aside(tournament_file(tournament_id))

    def survey(self) -> TournamentSurvey:
        """Read every file in the tournaments' folder, and sort them into tournaments, damaged files and strays."""
        tournaments = []
        damaged = []
        strays = []
        for name in sorted(self._store.files.names_in("tournaments")):
            try:
                tournament = self._load_by_file_name(name)
            except DamagedFileError as error:
                damaged.append(error)
                continue
            if tournament:
                tournaments.append(tournament)
            else:
                strays.append(f"tournaments/{name}")
        return TournamentSurvey(tournaments, damaged, self._store.receipts.strays(strays))

    def _load_by_file_name(self, name: str) -> Tournament | None:
        """Return the tournament in the file, or None if the file is not named after its id."""
        match = TOURNAMENT_FILE.fullmatch(name)
        if not match:
            return None
        tournament_id = match[1]
        tournament = self.load(tournament_id)
        if tournament and tournament.id == tournament_id:
            return tournament
        return None

    def live(self) -> list[Tournament]:
        """Return the tournaments that the reader may see and that are not deleted, by date and name.

        Each file that had to be left out gets a warning.
        """
        survey = self.survey()
        self._store.notices += [error.text for error in survey.damaged]
        self._store.notices += [stray.cause for stray in survey.strays if not stray.imported]
        view = self._store.view
        in_view = [tournament for tournament in survey.tournaments if view is None or tournament.id in view.events]
        live = [tournament for tournament in in_view if tournament.is_live]
        return sorted(live, key=lambda tournament: (str(tournament.date), tournament.name))
