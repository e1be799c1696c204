"""This module turns a tournament into its file, and back."""

from collections.abc import Mapping

from yatzy_cli.core.history import History
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.tournament_keys import tournament_of
from yatzy_cli.store.records import GameNumber, TournamentFile, TournamentHead


def file_of(tournament: Tournament, game_ids: Mapping[str, int]) -> TournamentFile:
    """Return the tournament's file. `game_ids` has this store's id for each game's uid."""
    head = TournamentHead(tournament.id, tournament.unimported)
    games = tuple(GameNumber(uid, game_id) for uid, game_id in game_ids.items())
    return TournamentFile(tournament=(head,), games=games, changes=tuple(tournament.history))


def read_tournament(file: TournamentFile, aliases: Mapping[str, str]) -> Tournament:
    """Return the tournament that the file holds. `aliases` come from the club, and say which ids mean the same."""
    (head,) = file.tournament
    history = History(file.changes, aliases)
    tournament = tournament_of(head.id, history, file.game_ids)
    return tournament._replace(unimported=head.unimported)
