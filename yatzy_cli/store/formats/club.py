"""The club's file (players and leagues) and the state file (the current game) as tables."""

from typing import NamedTuple

from yatzy_cli.base.i18n import _, either
from yatzy_cli.core.documents import Section
from yatzy_cli.core.league.roster import RANK_KEYS, League, Player, Roster
from yatzy_cli.core.names import name_key
from yatzy_cli.core.rules.rulebook import rules_document
from yatzy_cli.store.formats.database import Tables, only_document
from yatzy_cli.store.formats.game import MAX_ID, read_ref, read_rules


class Bookmarks(NamedTuple):
    next_game: int = 1
    current: int = 0  # 0 for none
    latest: int = 0  # the game that was last changed or picked


def bookmark_tables(bookmarks: Bookmarks) -> Tables:
    return {"state": [bookmarks._asdict()]}


def read_bookmarks(tables: Section) -> Bookmarks:
    section = only_document(tables, "state")
    return Bookmarks(
        section.number("next_game", 1, MAX_ID),
        section.number("current", 0, MAX_ID),
        section.number("latest", 0, MAX_ID),
    )


def club_tables(roster: Roster) -> Tables:
    return {
        "players": [player._asdict() for player in roster.players.values()],
        "leagues": [{**league._asdict(), "rules": rules_document(league.rules)} for league in roster.leagues.values()],
    }


def read_club(tables: Section) -> Roster:
    players = [
        Player(*read_ref(section), section.get("guest", bool), section.get("merged_into", str, "") or None)
        for section in tables.tables("players")
    ]
    roster = Roster(players, map(_read_league, tables.tables("leagues")))
    if not len(players) == len(roster.players) == len({name_key(player.name) for player in players}):
        raise tables.error("players", _("must list each player once"))
    for player in players:
        visited = set()
        while player.merged_into:
            visited.add(player.id)
            if player.merged_into in visited or player.merged_into not in roster.players:
                raise tables.error("players", _("{name} is merged into a player who is not there", name=player.name))
            player = roster.players[player.merged_into]
    return roster


def _read_league(section: Section) -> League:
    rank_by = section.each("rank_by", str)
    if not rank_by or not set(rank_by) <= set(RANK_KEYS):
        raise section.error("rank_by", _("must be {choices}", choices=either(RANK_KEYS)))
    return League(
        *read_ref(section),
        read_rules(section.get("rules", dict)),
        rank_by,
        section.number("min_games", 0, MAX_ID),
        section.each("guests", str),
        section.get("deleted", bool),
    )
