"""Between a tournament and its file."""

from collections.abc import Mapping

from yatzy_cli.core.history import History
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.tournament_keys import tournament_of
from yatzy_cli.store.records import GameNumber, TournamentFile, TournamentHead


def file_of(tournament: Tournament, game_ids: Mapping[str, int]) -> TournamentFile:
    games = tuple(GameNumber(uid, game_id) for uid, game_id in game_ids.items())
    return TournamentFile((TournamentHead(tournament.id, tournament.unimported),), games, tuple(tournament.history))


def read_tournament(file: TournamentFile, aliases: Mapping[str, str]) -> Tournament:
    (head,) = file.tournament
    return tournament_of(head.id, History(file.changes, aliases), file.game_ids)._replace(unimported=head.unimported)
