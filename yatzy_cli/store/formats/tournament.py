"""A tournament as the tables of its file: its history, and this store's ids for its games."""

from collections.abc import Mapping

from yatzy_cli.core.documents import Section
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.history import tournament_of
from yatzy_cli.store.formats.changes import change_documents, read_history
from yatzy_cli.store.formats.database import Tables, only_document


def tournament_tables(tournament: Tournament, game_ids: Mapping[str, int]) -> Tables:
    return {
        "tournament": [{"id": tournament.id, "taken_back": tournament.taken_back}],
        "games": [{"uid": uid, "id": game_id} for uid, game_id in game_ids.items()],
        "changes": change_documents(tournament.history),
    }


def read_game_ids(tables: Section) -> dict[str, int]:
    return {each.id("uid"): each.number("id", 1) for each in tables.tables("games")}


def read_tournament(tables: Section, aliases: Mapping[str, str]) -> Tournament:
    head = only_document(tables, "tournament")
    tournament = tournament_of(head.id(), read_history(tables).under(aliases), read_game_ids(tables))
    return tournament._replace(taken_back=head.get("taken_back", bool))
