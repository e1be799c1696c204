"""The club's file (players and leagues) and the state file (the current game) as tables."""

from typing import NamedTuple

from yatzy_cli.core.names import name_key
from yatzy_cli.core.roster import RANK_KEYS, League, Player, Roster
from yatzy_cli.core.rulebook import rules_document
from yatzy_cli.core.shape import Shape
from yatzy_cli.i18n import _, either
from yatzy_cli.store.database import Tables, only_document
from yatzy_cli.store.game_format import MAX_ID, read_ref, read_rules


class State(NamedTuple):
    next_game: int = 1
    current: int = 0  # 0 for none
    latest: int = 0  # the game that was last changed or picked


def state_tables(state: State) -> Tables:
    return {"state": [state._asdict()]}


def read_state(tables: Shape) -> State:
    shape = only_document(tables, "state")
    return State(
        shape.number("next_game", 1, MAX_ID), shape.number("current", 0, MAX_ID), shape.number("latest", 0, MAX_ID)
    )


def club_tables(roster: Roster) -> Tables:
    return {
        "players": [player._asdict() for player in roster.players.values()],
        "leagues": [{**league._asdict(), "rules": rules_document(league.rules)} for league in roster.leagues.values()],
    }


def read_club(tables: Shape) -> Roster:
    players = [
        Player(*read_ref(shape), shape.get("guest", bool), shape.get("merged_into", str, "") or None)
        for shape in tables.tables("players")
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


def _read_league(shape: Shape) -> League:
    rank_by = shape.each("rank_by", str)
    if not rank_by or not set(rank_by) <= set(RANK_KEYS):
        raise shape.error("rank_by", _("must be {choices}", choices=either(RANK_KEYS)))
    return League(
        *read_ref(shape),
        read_rules(shape.get("rules", dict)),
        rank_by,
        shape.number("min_games", 0, MAX_ID),
        shape.each("guests", str),
        shape.get("deleted", bool),
    )
