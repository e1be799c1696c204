"""This module writes the club's players and leagues as keys in its history, and reads them back.

A history is a set of changes. Each gives a key, such as player/ID/name, a value, and None takes the value away.
Its `tree` has the values as nested dicts, called tables, and a `place` is the path to one, for error messages.
A `Counting` is how a league's standings are counted. A `Past` is what an ended season keeps whatever changes later.
"""

import datetime
from collections import defaultdict
from collections.abc import Sequence

from yatzy_cli.base.i18n import _, either
from yatzy_cli.core.codec import from_document, to_document
from yatzy_cli.core.documents import Document, DocumentError, of_kind
from yatzy_cli.core.history import History, Key, KeyedFields, Values, read_list, tables_by_id
from yatzy_cli.core.league.roster import RANK_KEYS, League, Player, Roster
from yatzy_cli.core.league.scales import parse_way_of_paying
from yatzy_cli.core.league.seasons import Adjustment, Counting, Past, Season, parse_points
from yatzy_cli.core.names import name_key
from yatzy_cli.core.stored import Stored

_PLAYER = KeyedFields(Player, "player", but={"id"})
_LEAGUE = KeyedFields(League, "league", but={"id", "guests", "seasons", "adjustments", "countings", "pasts"})


class _End(Stored, frozen=True):
    until: datetime.date


def player_values(player: Player) -> Values:
    return _PLAYER.values(player, player.id)


def league_values(league: League) -> Values:
    """Return the keys and values of the league's settings, guests, seasons and adjustments."""
    values = _LEAGUE.values(league, league.id)
    for guest in league.guests:
        values[Key("league", league.id, "guest", guest)] = True
    for season in league.seasons:  # It has two keys, since one store may start it and another end it.
        start = {"label": season.label, "since": season.since.isoformat()}
        end = {"label": season.label, "until": season.until.isoformat()} if season.until else None
        values[Key("league", league.id, "season", season.id)] = start
        values[Key("league", league.id, "ended", season.id)] = end
    for season, counting in league.changes_of_counting():
        values[Key("league", league.id, "counting", season.id)] = {"label": season.label, **to_document(counting)}
    values |= _past_values(league)
    for adjustment in league.adjustments:
        document = to_document(adjustment)
        adjustment_id = document.pop("id")
        values[Key("league", league.id, "adjustment", adjustment_id)] = document
    return values


def _past_values(league: League) -> Values:
    """Return the keys and values of what each season keeps: its counting, its rule for columns, and its guests."""
    values: Values = {}
    for season in league.seasons:
        past = league.past_of(season)
        if past.counting:
            kept = {"label": season.label, **to_document(past.counting)}
            values[Key("league", league.id, "past_counting", season.id)] = kept
        if past.needs_all_columns:
            values[all_columns_key(league, season)] = {"label": season.label}
        # Each player has a key, so that two stores can each change one.
        for player, status in past.guests.items():
            status_by_season = values.setdefault(Key("league", league.id, "past_guest", player), {})
            status_by_season[season.id] = status
    return values


def all_columns_key(league: League, season: Season) -> Key:
    """Return the key which says that in this season the column is a contest only if everyone has columns."""
    return Key("league", league.id, "all_columns", season.id)


def club_values(roster: Roster) -> Values:
    values: Values = {}
    for player in roster.players.values():
        values |= player_values(player)
    for league in roster.leagues.values():
        values |= league_values(league)
    return values


def recorded_club(roster: Roster) -> History:
    """Return the roster's history, with changes for what has been put in the roster or removed since it was read."""
    if not roster.changed:
        return roster.history
    old_values = club_values(roster_of(roster.history))
    cleared = dict.fromkeys(old_values, None)
    return roster.history.with_values(cleared | club_values(roster))


def same_key(one: str, other: str) -> Key:
    """Return the key that makes two ids one player, or one league."""
    return Key("same", *sorted([one, other]))


def standing_joins(history: History) -> list[Key]:
    """Return the keys that make two ids one, and have not been taken back. The ids are each key's `id` and `part`."""
    return [key for key in history.by_key if key.kind == "same" and key.part and history.standing(key)[0].value]


def _aliases(history: History) -> dict[str, str]:
    """Return the id that stands for each joined id. It is the lowest of its group, and has no alias itself."""
    groups: dict[str, set[str]] = {}
    for join in standing_joins(history):
        group = groups.get(join.id, {join.id}) | groups.get(join.part, {join.part})
        for member in group:
            groups[member] = group
    return {member: min(group) for member, group in groups.items() if member != min(group)}


def roster_of(history: History) -> Roster:
    """Return the club as the history has it. It may have flaws, such as one name twice, until it is settled."""
    history = history.with_aliases(_aliases(history))
    tree = history.tree()
    player_tables = tables_by_id(tree, "player")
    league_tables = tables_by_id(tree, "league")
    players = [
        _PLAYER.read(table, f"player.{player_id}", id=player_id)
        for player_id, table in player_tables.items()
        if "name" in table
    ]
    leagues = [_read_league(league_id, table) for league_id, table in league_tables.items() if "name" in table]
    return Roster(players, leagues, history)


def _read_league(league_id: str, table: Document) -> League:
    """Return the league from its part of the history's tree. Anything invalid in it raises a DocumentError."""
    place = f"league.{league_id}"
    guests = of_kind(table.get("guest", {}), dict, f"{place}.guest")
    league = _LEAGUE.read(table, place, id=league_id, guests=sorted(guests))
    countings = {
        season_id: from_document(document, Counting, f"{place}.counting.{season_id}")
        for season_id, document in tables_by_id(table, "counting").items()
    }
    pasts = _read_pasts(table, place)
    past_countings = [past.counting for past in pasts.values() if past.counting]
    _check_countings([league.counting, *countings.values(), *past_countings], place)
    ends = {
        season_id: from_document(document, _End, f"{place}.ended.{season_id}").until
        for season_id, document in tables_by_id(table, "ended").items()
    }
    season_tables = tables_by_id(table, "season")
    stored_adjustments = read_list(table, "adjustment", Adjustment, f"{place}.")
    seasons = []
    for season_id, document in season_tables.items():
        season = from_document(document, Season, f"{place}.season.{season_id}")
        seasons.append(season._replace(until=ends.get(season_id)))
    adjustments = [adjustment._replace(points=parse_points(adjustment.points)) for adjustment in stored_adjustments]
    return league._replace(
        seasons=tuple(seasons),
        adjustments=tuple(adjustments),
        countings=tuple(countings.items()),
        pasts=tuple(pasts.items()),
    )


def _check_countings(countings: Sequence[Counting], place: str) -> None:
    """Refuse a ranking that is empty or has unknown keys, and points that are not written as they are stored."""
    orders = [counting.rank_by for counting in countings if counting.rank_by is not None]
    for order in orders:
        if not order or not set(order).issubset(RANK_KEYS):
            raise DocumentError(f"{place}.rank_by", _("must be {choices}", choices=either(RANK_KEYS)))
    for counting in countings:
        for points in (counting.points, counting.column_points):
            if points is not None and parse_way_of_paying(points) != points:
                raise DocumentError(f"{place}.points", _("must be {choices}", choices=either(["4,3,2,1", "share"])))


def _read_pasts(table: Document, place: str) -> dict[str, Past]:
    """Return what each season keeps, by the season's id, from a league's part of the history's tree."""
    documents: dict[str, Document] = defaultdict(dict)
    for season_id, counting in tables_by_id(table, "past_counting").items():
        documents[season_id]["counting"] = counting
    for season_id in tables_by_id(table, "all_columns"):
        documents[season_id]["needs_all_columns"] = True
    for player_id, statuses in tables_by_id(table, "past_guest").items():
        for season_id, status in statuses.items():
            guests = documents[season_id].setdefault("guests", {})
            guests[player_id] = status
    return {
        season_id: from_document(document, Past, f"{place}.past.{season_id}")
        for season_id, document in documents.items()
    }


def broken_merge(roster: Roster) -> list[Player]:
    """Return players who are merged into each other in a ring, or one who is merged into an unknown player.

    The list is empty if every merge is sound.
    """
    for player in roster.players.values():
        chain: list[Player] = []
        while player.merged_into:
            if player in chain:
                return chain[chain.index(player) :]
            if player.merged_into not in roster.players:
                return [player]
            chain.append(player)
            player = roster.players[player.merged_into]
    return []


def checked_roster(history: History) -> Roster:
    """Return the club as the history has it. Refuse two players with one name, and a broken merge."""
    roster = roster_of(history)
    distinct_names = {name_key(player.name) for player in roster.players.values()}
    if len(distinct_names) < len(roster.players):
        raise DocumentError("player", _("must list each player once"))
    if broken := broken_merge(roster):
        raise DocumentError("player", _("{name} is merged into a player who is not there", name=broken[0].name))
    return roster
