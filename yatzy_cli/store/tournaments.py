"""The store's tournaments."""

import re
from typing import TYPE_CHECKING, NamedTuple

from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.damage import DamagedFileError, Stray, stray
from yatzy_cli.store.formats.tournament import read_tournament, tournament_tables

if TYPE_CHECKING:
    from yatzy_cli.store.transaction import Transaction

_FILE = re.compile(r"([0-9a-f]+)\.json")


class TournamentSurvey(NamedTuple):
    tournaments: list[Tournament]  # deleted ones too
    damaged: list[DamagedFileError]
    strays: list[Stray]


def tournament_file(tournament_id: str) -> str:
    return f"tournaments/{tournament_id}.json"


class Tournaments:
    def __init__(self, store: "Transaction") -> None:
        self._store = store

    def save(self, tournament: Tournament) -> None:
        self._store.save(tournament_file(tournament.id), tournament_tables(tournament))

    def load(self, tournament_id: str) -> Tournament | None:
        return self._store.load(tournament_file(tournament_id), read_tournament)

    def survey(self) -> TournamentSurvey:
        tournaments, damaged, strays = [], [], []
        for name in sorted(self._store.folder.listing("tournaments")):
            try:
                found = _FILE.fullmatch(name)
                tournament = found and self.load(found[1])
            except DamagedFileError as error:
                damaged.append(error)
                continue
            if found and tournament and tournament.id == found[1]:
                tournaments.append(tournament)
            else:
                strays.append(stray(self._store.root, f"tournaments/{name}"))
        return TournamentSurvey(tournaments, damaged, strays)

    def live(self) -> list[Tournament]:
        """With a warning for each file that had to be left out."""
        tournaments, damaged, strays = self.survey()
        self._store.notices += [error.text for error in damaged] + [problem.cause for problem in strays]
        live = (tournament for tournament in tournaments if not tournament.deleted)
        return sorted(live, key=lambda tournament: (str(tournament.date), tournament.name))
