"""The club's players and leagues as keys in its history."""

import datetime

from yatzy_cli.base.i18n import _, either
from yatzy_cli.core.documents import DocumentError, Section
from yatzy_cli.core.history import History, Values, ordered
from yatzy_cli.core.league.roster import DEFAULT_ORDER, RANK_KEYS, League, Player, Roster
from yatzy_cli.core.league.seasons import MAX_REASON, Adjustment, Season, parse_points
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.core.rules.rulebook import stored_document, stored_rules


def player_values(player: Player) -> Values:
    values = {"name": player.name, "guest": player.guest or None, "merged_into": player.merged_into}
    return {f"player/{player.id}/{key}": value for key, value in values.items()}


def league_values(league: League) -> Values:
    values: Values = {
        "name": league.name,
        "rules": stored_document(league.rules),
        "rank_by": None if league.rank_by == DEFAULT_ORDER else list(league.rank_by),
        "min_games": league.min_games or None,
        "deleted": league.deleted or None,
        **{f"guest/{guest}": True for guest in league.guests},
        "best": league.best or None,
    }
    for season in league.seasons:
        values[f"season/{season.id}"] = {"label": season.label, "since": season.since.isoformat()}
        values[f"ended/{season.id}"] = season.until and {"label": season.label, "until": season.until.isoformat()}
    for each in league.adjustments:
        values[f"adjustment/{each.id}"] = {
            "order": each.order,
            "player": each.player.id,
            "name": each.player.name,
            "points": each.points,
            "reason": each.reason,
            "date": each.date.isoformat(),
        }
    return {f"league/{league.id}/{key}": value for key, value in values.items()}


def club_values(roster: Roster) -> Values:
    parts = [*map(player_values, roster.players.values()), *map(league_values, roster.leagues.values())]
    return {key: value for values in parts for key, value in values.items()}


def recorded_club(roster: Roster) -> History:
    """Its history, with changes for what has been put in it or removed."""
    if not roster.changed:
        return roster.history
    return roster.history.with_values(dict.fromkeys(club_values(roster_of(roster.history))) | club_values(roster))


def same_key(one: str, other: str) -> str:
    """The key that makes two ids one player, or one league."""
    return "/".join(["same", *sorted([one, other])])


def subject_of(key: str) -> str:
    """The id of the player or league that a key is about."""
    return key.partition("/")[2].partition("/")[0]


def _aliases(history: History) -> dict[str, str]:
    groups: dict[str, set[str]] = {}
    for key in {change.key for change in history if change.key.startswith("same/")}:
        if history.standing(key)[0].value:
            group = set().union(*(groups.get(part, {part}) for part in key.split("/")[1:]))
            groups.update(dict.fromkeys(group, group))
    return {member: min(group) for member, group in groups.items() if member != min(group)}


def roster_of(history: History) -> Roster:
    """It may have flaws, such as one name twice, until it is settled."""
    history = history.under(_aliases(history))
    values = history.tree()
    players = (
        Player(key, each.name("name"), each.get("guest", bool, False), each.get("merged_into", str, "") or None)
        for key, each in values.members("player")
        if "name" in each
    )
    return Roster(players, (_league(key, each) for key, each in values.members("league") if "name" in each), history)


def _league(league_id: str, values: Section) -> League:
    rank_by = values.each("rank_by", str, list(DEFAULT_ORDER))
    if not rank_by or not set(rank_by) <= set(RANK_KEYS):
        raise values.error("rank_by", _("must be {choices}", choices=either(RANK_KEYS)))
    ends = {key: _day(each, "until") for key, each in values.members("ended")}
    return League(
        league_id,
        values.name("name"),
        stored_rules(values.get("rules", dict)),
        rank_by,
        values.number("min_games", 0, default=0),
        tuple(sorted(values.get("guest", dict, {}))),
        values.get("deleted", bool, False),
        values.number("best", 0, default=0),
        tuple(Season(each.name("label"), _day(each, "since"), ends.get(key)) for key, each in values.members("season")),
        tuple(_adjustment(key, each) for key, each in ordered(values, "adjustment")),
    )


def _day(values: Section, key: str) -> datetime.date:
    if (date := values.date(key)) is None:
        raise values.error(key, _("must be a date, as in 2026-12-24"))
    return date


def _adjustment(key: str, values: Section) -> Adjustment:
    player, points = Ref(values.id("player"), values.name("name")), parse_points(values.get("points", str))
    return Adjustment(
        key, values.number("order", 1), player, points, values.name("reason", MAX_REASON), _day(values, "date")
    )


def broken_merge(roster: Roster) -> list[Player]:
    """Players who are merged into each other in a ring, or one who is merged into nobody."""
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
