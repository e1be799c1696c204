"""This module decides which of two stores' players are one person, and which of their leagues are one league.

A "join" is a key of the kind "same" in the club's history, which makes two ids one.
A roster's `own_id` gives the id that stands for all that are joined. `both` is the two stores' histories as one.
"""

from collections import defaultdict

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.history import Conflict, History, Values
from yatzy_cli.core.league.club_keys import roster_of, same_key, standing_joins
from yatzy_cli.core.league.roster import Roster


def joins_by_name(both: History, ours: Roster, theirs: Roster) -> Values:
    """Return the values that join players and leagues by name.

    Two with one name are joined only if each is unknown to the other's store. Two that have been joined before are not
    joined again, even if that join was taken back.
    """
    club = roster_of(both)
    our_ids = {club.own_id(key.id) for key in ours.history.by_key if key.kind != "same"}
    their_ids = {club.own_id(key.id) for key in theirs.history.by_key if key.kind != "same"}
    joins: Values = {}
    for our_id, their_id in _ids_with_one_name(ours, theirs):
        join = same_key(our_id, their_id)
        is_ours_alone = club.own_id(our_id) not in their_ids
        is_theirs_alone = club.own_id(their_id) not in our_ids
        if is_ours_alone and is_theirs_alone and join not in both.by_key:
            joins[join] = True
    return joins


def _ids_with_one_name(ours: Roster, theirs: Roster) -> list[tuple[str, str]]:
    """Return our id and theirs for each two players with one name, and each two leagues with one name and rules."""
    pairs = []
    for player in theirs.players.values():
        if our_player := ours.named(player.name):
            pairs.append((our_player.id, player.id))
    for league in theirs.live_leagues():
        our_league = ours.find_league(league.name)
        if our_league and our_league.rules == league.rules:
            pairs.append((our_league.id, league.id))
    return pairs


def _known_as(side: Roster, any_id: str) -> str | None:
    """Return the id of the person or the league that this id is in that store, or None if it is unknown there."""
    own_id = side.own_id(any_id)
    if own_id in side.players:
        return side.kept(side.players[own_id]).id
    return own_id if own_id in side.leagues else None


def kept_apart(ours: Roster, theirs: Roster) -> tuple[History, list[Conflict]]:
    """Return both histories as one, and a conflict for each join that is taken back in it.

    A join is taken back if either store knows its ids as two different players or leagues. The joins are tried from the
    earliest, so of two that cannot both hold, the later is taken back.
    """
    both = ours.history.union(theirs.history)
    groups: dict[str, set[str]] = defaultdict(set)
    taken_back: Values = {}
    conflicts = []
    for join in sorted(standing_joins(both), key=lambda key: (both.stamp_of(key), key)):
        group = {join.id, join.part} | groups[join.id] | groups[join.part]
        names = _names_if_several(ours, group) or _names_if_several(theirs, group)
        if names:
            taken_back[join] = None
            cause = _(
                "{names} stay two. One store had joined them by name, and the other knows them apart.",
                names=listed(names),
            )
            conflicts.append(Conflict("kept_apart", cause))
        else:
            for member in group:
                groups[member] = group
    if taken_back:
        both = both.with_changes(taken_back)
    return both, conflicts


def _names_if_several(side: Roster, ids: set[str]) -> list[str]:
    """Return the sorted names of the players or leagues that these ids are in that store, if there are several.

    Otherwise the list is empty.
    """
    names = []
    for own_id in {_known_as(side, any_id) for any_id in ids}:
        if own_id:
            player_or_league = side.players.get(own_id) or side.leagues[own_id]
            names.append(player_or_league.name)
    return sorted(names) if len(names) > 1 else []


def joined_by(before: Roster, after: Roster) -> set[str]:
    """Return the ids in `after` of the players and leagues of `before` that have been joined with a new id."""
    known_ids = {key.id for key in before.history.by_key if key.kind != "same"} | before.history.aliases.keys()
    joined_ids = {*after.history.aliases.keys(), *after.history.aliases.values()}
    were_here = {*before.players, *before.leagues}
    with_an_old_id = {after.own_id(any_id) for any_id in joined_ids if before.own_id(any_id) in were_here}
    with_a_new_id = {after.own_id(any_id) for any_id in joined_ids if any_id not in known_ids}
    return with_an_old_id & with_a_new_id
