"""The club's players and leagues as keys in its history."""

from functools import partial

from yatzy_cli.base.i18n import _, either
from yatzy_cli.core.codec import to_document
from yatzy_cli.core.documents import Document, DocumentError, of_kind
from yatzy_cli.core.history import History, Key, KeyedFields, Values, members, read_list
from yatzy_cli.core.league.roster import RANK_KEYS, League, Player, Roster
from yatzy_cli.core.league.seasons import Adjustment
from yatzy_cli.core.names import name_key

_PLAYER = KeyedFields(Player, "player", but={"id"})
_LEAGUE = KeyedFields(League, "league", but={"id", "guests", "seasons", "adjustments"})


def player_values(player: Player) -> Values:
    return _PLAYER.values(player, player.id)


def league_values(league: League) -> Values:
    key, values = partial(Key, "league", league.id), _LEAGUE.values(league, league.id)
    values |= {key("guest", guest): True for guest in league.guests}
    for season in league.seasons:  # One store may start it, and another end it.
        values[key("season", season.id)] = {"label": season.label, "since": season.since.isoformat()}
        values[key("ended", season.id)] = season.until and {"label": season.label, "until": season.until.isoformat()}
    for adjustment in map(to_document, league.adjustments):
        adjustment_id = adjustment.pop("id")
        values[key("adjustment", adjustment_id)] = adjustment
    return values


def club_values(roster: Roster) -> Values:
    parts = [*map(player_values, roster.players.values()), *map(league_values, roster.leagues.values())]
    return {key: value for values in parts for key, value in values.items()}


def recorded_club(roster: Roster) -> History:
    """Its history, with changes for what has been put in it or removed."""
    if not roster.changed:
        return roster.history
    return roster.history.with_values(dict.fromkeys(club_values(roster_of(roster.history))) | club_values(roster))


def same_key(one: str, other: str) -> Key:
    """The key that makes two ids one player, or one league."""
    return Key("same", *sorted([one, other]))


def _aliases(history: History) -> dict[str, str]:
    groups: dict[str, set[str]] = {}
    for key in history.by_key:
        if key.kind == "same" and history.standing(key)[0].value:
            group = groups.get(key.id, {key.id}) | groups.get(key.part, {key.part})
            groups.update(dict.fromkeys(group, group))
    return {member: min(group) for member, group in groups.items() if member != min(group)}


def roster_of(history: History) -> Roster:
    """It may have flaws, such as one name twice, until it is settled."""
    history = history.under(_aliases(history))
    tree = history.tree()
    players = (
        _PLAYER.read(each, f"player.{key}", id=key) for key, each in members(tree, "player").items() if "name" in each
    )
    leagues = (_league(key, each) for key, each in members(tree, "league").items() if "name" in each)
    return Roster(players, leagues, history)


def _league(league_id: str, table: Document) -> League:
    place, ends = f"league.{league_id}", members(table, "ended")
    seasons = [ends.get(key, {}) | start for key, start in members(table, "season").items()]
    guests = sorted(of_kind(table.get("guest", {}), dict, f"{place}.guest"))
    league = _LEAGUE.read(table, place, id=league_id, guests=guests, seasons=seasons)
    if not league.rank_by or not set(league.rank_by) <= set(RANK_KEYS):
        raise DocumentError(f"{place}.rank_by", _("must be {choices}", choices=either(RANK_KEYS)))
    return league._replace(adjustments=read_list(table, "adjustment", Adjustment))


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
