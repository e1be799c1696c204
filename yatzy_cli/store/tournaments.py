"""The store's tournaments."""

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


# A server reads a tournament for every result and every page, and a large one is slow to read.
_last_read: dict[str, tuple[bytes | None, Mapping[str, str], Tournament]] = {}


class TournamentSurvey(NamedTuple):
    tournaments: list[Tournament]  # Deleted ones are among them.
    damaged: list[DamagedFileError]
    strays: list[Stray]


class Tournaments:
    def __init__(self, store: GameStore) -> None:
        self._store = store

    def save(self, tournament: Tournament, game_ids: Mapping[str, int] | None = None) -> Tournament:
        """What has been replaced in it becomes changes. `game_ids` is this store's id for each game's uid."""
        store = self._store
        tournament = tournament._replace(history=recorded_tournament(tournament))
        if game_ids is None:
            game_ids = self.game_ids(tournament)
        tournament_of(
            tournament.id, tournament.history, game_ids
        )  # A value that could not be read back is refused now.
        store.files.save(tournament_file(tournament.id), file_of(tournament, game_ids))
        was_renamed = len(set(map(str, tournament.history.all_values(Key("name"))))) > 1
        if was_renamed or store.tournament_today(tournament.ref) != tournament.ref:
            store.note_new_name(tournament.ref)
        return tournament

    def game_ids(self, tournament: Tournament) -> dict[str, int]:
        found: dict[str, int] = {}
        for seated in tournament.seated:
            if len(seated.uids) == len(seated.games):
                found |= zip(seated.uids, seated.games, strict=True)
            else:  # Some are set aside, so only the file knows which uid goes with which id.
                stored = self._load(tournament.id, lambda file: file.game_ids) or {}
                found |= {uid: stored[uid] for uid in seated.uids if stored.get(uid) in seated.games}
        return found

    def _load(self, tournament_id: str, read: Callable[[TournamentFile], T]) -> T | None:
        return self._store.files.load(tournament_file(tournament_id), TournamentFile, read)

    def load(self, tournament_id: str) -> Tournament | None:
        store = self._store
        name = tournament_file(tournament_id)
        aliases = self._store.roster.history.aliases
        with contextlib.suppress(OSError, KeyError):
            data, known_aliases, known = _last_read[tournament_id]
            if (data, known_aliases) == (store.files.content(name), aliases):
                return known
        tournament = self._load(tournament_id, lambda file: read_tournament(file, aliases))
        if tournament and store.files.format_of(name) == FORMAT:
            _last_read[tournament_id] = store.files.content(name), aliases, tournament
        return tournament

    def has_file(self, tournament_id: str) -> bool:
        """Tell whether the tournament has a file, or had one that has been set aside."""
        return any(self._store.folder.exists(place + tournament_file(tournament_id)) for place in ("", "set-aside/"))

    def survey(self) -> TournamentSurvey:
        tournaments = []
        damaged = []
        strays = []
        for name in sorted(self._store.files.names_in("tournaments")):
            try:
                found = TOURNAMENT_FILE.fullmatch(name)
                tournament = found and self.load(found[1])
            except DamagedFileError as error:
                damaged.append(error)
                continue
            if found and tournament and tournament.id == found[1]:
                tournaments.append(tournament)
            else:
                strays.append(f"tournaments/{name}")
        return TournamentSurvey(tournaments, damaged, self._store.receipts.strays(strays))

    def live(self) -> list[Tournament]:
        """Return the tournaments that are not deleted. Each file that had to be left out gets a warning."""
        tournaments, damaged, strays = self.survey()
        self._store.notices += [error.text for error in damaged] + [
            stray.cause for stray in strays if not stray.imported
        ]
        view = self._store.view
        in_view = (tournament for tournament in tournaments if view is None or tournament.id in view.events)
        live = (tournament for tournament in in_view if tournament.is_live)
        return sorted(live, key=lambda tournament: (str(tournament.date), tournament.name))
