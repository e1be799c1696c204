"""The club's players and leagues as keys in its history."""

import datetime
from collections import defaultdict

from yatzy_cli.base.i18n import _, either
from yatzy_cli.core.codec import from_document, to_document
from yatzy_cli.core.documents import Document, DocumentError, of_kind
from yatzy_cli.core.history import History, Key, KeyedFields, Values, read_list, tables_by_id
from yatzy_cli.core.league.roster import RANK_KEYS, League, Player, Roster
from yatzy_cli.core.league.scales import parse_way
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
    values = _LEAGUE.values(league, league.id)
    values |= {Key("league", league.id, "guest", guest): True for guest in league.guests}
    for season in league.seasons:  # One store may start it, and another end it.
        values[Key("league", league.id, "season", season.id)] = {
            "label": season.label,
            "since": season.since.isoformat(),
        }
        values[Key("league", league.id, "ended", season.id)] = season.until and {
            "label": season.label,
            "until": season.until.isoformat(),
        }
    for season, counting in league.changes_of_counting():
        values[Key("league", league.id, "counting", season.id)] = {"label": season.label, **to_document(counting)}
    values |= _past_values(league)
    for adjustment in map(to_document, league.adjustments):
        adjustment_id = adjustment.pop("id")
        values[Key("league", league.id, "adjustment", adjustment_id)] = adjustment
    return values


def _past_values(league: League) -> Values:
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
            values.setdefault(Key("league", league.id, "past_guest", player), {})[season.id] = status
    return values


def all_columns_key(league: League, season: Season) -> Key:
    return Key("league", league.id, "all_columns", season.id)


def club_values(roster: Roster) -> Values:
    parts = [*map(player_values, roster.players.values()), *map(league_values, roster.leagues.values())]
    return {key: value for values in parts for key, value in values.items()}


def recorded_club(roster: Roster) -> History:
    """Return its history, with changes for what has been put in it or removed."""
    if not roster.changed:
        return roster.history
    return roster.history.with_values(dict.fromkeys(club_values(roster_of(roster.history))) | club_values(roster))


def same_key(one: str, other: str) -> Key:
    """Return the key that makes two ids one player, or one league."""
    return Key("same", *sorted([one, other]))


def _aliases(history: History) -> dict[str, str]:
    groups: dict[str, set[str]] = {}
    for key in history.by_key:
        if key.kind == "same" and key.part and history.standing(key)[0].value:
            group = groups.get(key.id, {key.id}) | groups.get(key.part, {key.part})
            groups.update(dict.fromkeys(group, group))
    return {member: min(group) for member, group in groups.items() if member != min(group)}


def roster_of(history: History) -> Roster:
    """Return the club as the history has it. It may have flaws, such as one name twice, until it is settled."""
    history = history.under(_aliases(history))
    tree = history.tree()
    players = (
        _PLAYER.read(document, f"player.{key}", id=key)
        for key, document in tables_by_id(tree, "player").items()
        if "name" in document
    )
    leagues = (_league(key, document) for key, document in tables_by_id(tree, "league").items() if "name" in document)
    return Roster(players, leagues, history)


def _league(league_id: str, table: Document) -> League:
    place = f"league.{league_id}"
    guests = sorted(of_kind(table.get("guest", {}), dict, f"{place}.guest"))
    league = _LEAGUE.read(table, place, id=league_id, guests=guests)
    countings = {
        key: from_document(document, Counting, f"{place}.counting.{key}")
        for key, document in tables_by_id(table, "counting").items()
    }
    pasts = _pasts(table, place)
    every_counting = [*countings.values(), *(past.counting for past in pasts.values() if past.counting)]
    orders = [league.rank_by, *(counting.rank_by for counting in every_counting if counting.rank_by is not None)]
    if not all(order and set(order) <= set(RANK_KEYS) for order in orders):
        raise DocumentError(f"{place}.rank_by", _("must be {choices}", choices=either(RANK_KEYS)))
    for counting in (league.counting, *every_counting):
        for way in (counting.points, counting.column_points):
            _check_way(way, place)
    ends = {
        key: from_document(document, _End, f"{place}.ended.{key}").until
        for key, document in tables_by_id(table, "ended").items()
    }
    seasons = (
        from_document(document, Season, f"{place}.season.{key}")._replace(until=ends.get(key))
        for key, document in tables_by_id(table, "season").items()
    )
    adjustments = (
        adjustment._replace(points=parse_points(adjustment.points))
        for adjustment in read_list(table, "adjustment", Adjustment, f"{place}.")
    )
    return league._replace(
        seasons=tuple(seasons),
        adjustments=tuple(adjustments),
        countings=tuple(countings.items()),
        pasts=tuple(pasts.items()),
    )


def _check_way(way: str | None, place: str) -> None:
    if way is not None and parse_way(way) != way:
        raise DocumentError(f"{place}.points", _("must be {choices}", choices=either(["4,3,2,1", "share"])))


def _pasts(table: Document, place: str) -> dict[str, Past]:
    documents: dict[str, Document] = defaultdict(dict)
    for season, counting in tables_by_id(table, "past_counting").items():
        documents[season]["counting"] = counting
    for season in tables_by_id(table, "all_columns"):
        documents[season]["needs_all_columns"] = True
    for player, statuses in tables_by_id(table, "past_guest").items():
        for season, status in statuses.items():
            documents[season].setdefault("guests", {})[player] = status
    return {season: from_document(past, Past, f"{place}.past.{season}") for season, past in documents.items()}


def broken_merge(roster: Roster) -> list[Player]:
    """Return players who are merged into each other in a ring, or one who is merged into nobody."""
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
    roster = roster_of(history)
    if len(roster.players) > len({name_key(player.name) for player in roster.players.values()}):
        raise DocumentError("player", _("must list each player once"))
    if broken := broken_merge(roster):
        raise DocumentError("player", _("{name} is merged into a player who is not there", name=broken[0].name))
    return roster
