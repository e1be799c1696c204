"""Which of two stores' players are one person, and which of their leagues are one league."""

from collections import defaultdict

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.core.history import Conflict, History, Key, Values
from yatzy_cli.core.league.club_keys import roster_of, same_key
from yatzy_cli.core.league.roster import Roster


def namesakes(both: History, ours: Roster, theirs: Roster) -> Values:
    """Return the joins by name. A name joins only one that is ours alone with one that is theirs alone."""
    club = roster_of(both)
    our_ids = {club.own_id(key.id) for key in ours.history.by_key if key.kind != "same"}
    their_ids = {club.own_id(key.id) for key in theirs.history.by_key if key.kind != "same"}
    pairs = [(own.id, player.id) for player in theirs.players.values() if (own := ours.named(player.name))]
    for league in theirs.live_leagues():
        namesake = ours.find_league(league.name)
        if namesake and namesake.rules == league.rules:
            pairs.append((namesake.id, league.id))
    return {
        same_key(own, other): True
        for own, other in pairs
        if club.own_id(own) not in their_ids
        and club.own_id(other) not in our_ids
        and same_key(own, other) not in both.by_key
    }


def _known_as(side: Roster, any_id: str) -> str | None:
    """Return the id of the person or the league that this id is in that store, or None if it is unknown there."""
    own_id = side.own_id(any_id)
    if own_id in side.players:
        return side.kept(side.players[own_id]).id
    return own_id if own_id in side.leagues else None


def kept_apart(ours: Roster, theirs: Roster) -> tuple[History, list[Conflict]]:
    """Return both histories as one, without any join that would make one of two whom either store knows apart."""
    both = ours.history.union(theirs.history)
    joins = [key for key in both.by_key if key.kind == "same" and key.part and both.standing(key)[0].value]
    groups: dict[str, set[str]] = defaultdict(set)
    taken_back: dict[Key, None] = {}
    conflicts = []
    for join in sorted(joins, key=lambda key: (both.stamp_of(key), key)):
        group = {join.id, join.part} | groups[join.id] | groups[join.part]
        names = _names_if_several(ours, group) or _names_if_several(theirs, group)
        if names:
            taken_back[join] = None
            said = _(
                "{names} stay two. One store had joined them by name, and the other knows them apart.",
                names=listed(names),
            )
            conflicts.append(Conflict("kept_apart", said))
        else:
            groups.update(dict.fromkeys(group, group))
    return both.with_changes(dict(taken_back)) if taken_back else both, conflicts


def _names_if_several(side: Roster, ids: set[str]) -> list[str]:
    known = {_known_as(side, any_id) for any_id in ids}
    names = sorted((side.players.get(own_id) or side.leagues[own_id]).name for own_id in known if own_id)
    return names if len(names) > 1 else []


def joined_by(before: Roster, after: Roster) -> set[str]:
    """Return the ids, as they are afterwards, of those who were here and have been joined with someone new."""
    known = {key.id for key in before.history.by_key if key.kind != "same"} | before.history.aliases.keys()
    members = [member for pair in after.history.aliases.items() for member in pair]
    here = {*before.players, *before.leagues}
    old = {after.own_id(member) for member in members if before.own_id(member) in here}
    return old & {after.own_id(member) for member in members if member not in known}
