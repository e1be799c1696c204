"""A game as the tables of its file. Its id is the file's name, so that a file can be made before its id is known."""

import re

from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document, Section
from yatzy_cli.core.game.facts import MAX_PLAYERS, Game, Origin, TournamentTable
from yatzy_cli.core.game.history import with_history
from yatzy_cli.core.rules.rulebook import stored_document, stored_rules
from yatzy_cli.store.formats.changes import change_documents, read_history
from yatzy_cli.store.formats.database import Tables, only_document
from yatzy_cli.store.formats.entries import entry_document, read_entries


def game_head(game: Game) -> Document:
    return {
        "uid": game.uid,
        "date": game.date and game.date.isoformat(),
        "league": game.league and game.league._asdict(),
        "table": game.table and {**game.table._asdict(), "tournament": game.table.tournament._asdict()},
        "origin": game.origin and game.origin._asdict(),
        "deleted": game.deleted,
    }


def game_tables(game: Game) -> Tables:
    return {
        "game": [game_head(game)],
        "rules": [stored_document(game.rules)],
        "seats": [seat._asdict() for seat in game.seats],
        "entries": list(map(entry_document, game.entries)),
        "changes": change_documents(game.history),
    }


def read_game(tables: Section, game_id: int) -> Game:
    head = only_document(tables, "game")
    rules = stored_rules(only_document(tables, "rules").document)
    seats = tuple(seat.ref() for seat in tables.tables("seats"))
    if not seats or len({seat.id for seat in seats}) < len(seats) or len(seats) > 2 * MAX_PLAYERS:
        raise tables.error("seats", _("must list each player once"))
    game = Game(
        game_id,
        head.id("uid"),
        head.date(),
        rules,
        seats,
        read_entries(tables.get("entries", list), rules, len(seats)),
        head.table("league").ref() if "league" in head else None,
        _table(head.table("table")) if "table" in head else None,
        _origin(head.table("origin")) if "origin" in head else None,
        head.get("deleted", bool),
    )
    return with_history(game, history) if (history := read_history(tables)) else game


def _table(at: Section) -> TournamentTable:
    return TournamentTable(
        at.table("tournament").ref(), at.number("round", 1), at.number("number", 1), at.get("final", bool)
    )


def _origin(at: Section) -> Origin:
    return Origin(at.id("fingerprint"), at.get("taken_back", bool), at.get("worked_on", bool, False))


def uid_in(data: bytes) -> str | None:
    """Without reading the rest, which may be damaged."""
    found = re.search(rb'"uid": ?"([0-9a-f]{1,64})"', data)
    return found[1].decode() if found else None
