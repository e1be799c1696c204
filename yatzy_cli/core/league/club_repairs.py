"""This module repairs a club that has been made of two stores' clubs.

Each repair follows from the changes alone, so both stores make the same.
Two ids can be one player in two ways: the user has "merged" one into the other, or an import has "joined" them by
name, with a key of the kind "same". A change's stamp is higher the later it was made.
"""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day, listed
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.history import Conflict, History, Key, Values, duplicates_across_stores
from yatzy_cli.core.league.club_keys import broken_merge, league_values, player_values, roster_of, same_key
from yatzy_cli.core.league.roster import League, Player, Roster
from yatzy_cli.core.league.seasons import Adjustment, Season
from yatzy_cli.core.names import Ref, free_name, name_key
from yatzy_cli.core.rules.ruleset import Rules


class DistinctPlayers(NamedTuple):
    """Players who must all be different people: a game's seats, or a tournament's entrants."""

    name: str
    players: Sequence[Ref]


class Repair(NamedTuple):
    """The values that mend one flaw in the club's history, and the conflict that tells of it."""

    values: Values
    conflict: Conflict


def history_with_unknowns(roster: Roster, players: Iterable[Ref], leagues: Iterable[tuple[Ref, Rules]]) -> History:
    """Return the club's history, with the players and leagues that games refer to and it does not know."""
    values = _unknown_player_values(roster, players) | _unknown_league_values(roster, leagues)
    # A key that the history has had needs a new change to replace its removal. The others count as the oldest facts.
    once_removed = {key: value for key, value in values.items() if key in roster.history.by_key}
    return roster.history.with_values(once_removed).with_values(values, oldest=True)


def _unknown_player_values(roster: Roster, players: Iterable[Ref]) -> Values:
    """Return the values that add the unknown players, and that join each with any other player of that name."""
    values: Values = {}
    first_id_by_name: dict[str, str] = {}
    for seat in sorted(set(players)):
        if roster.own_id(seat.id) in roster.players or Key("player", seat.id, "name") in values:
            continue
        values |= player_values(Player(seat.id, seat.name))
        if namesake := roster.named(seat.name):
            namesake_id = namesake.id
        else:
            namesake_id = first_id_by_name.setdefault(name_key(seat.name), seat.id)
        if namesake_id != seat.id:
            values[same_key(namesake_id, seat.id)] = True
    return values


def _unknown_league_values(roster: Roster, leagues: Iterable[tuple[Ref, Rules]]) -> Values:
    """Return the values that add the unknown leagues, and that join each with any league of that name and rules."""
    values: Values = {}
    for league, rules in leagues:
        if roster.own_id(league.id) in roster.leagues or Key("league", league.id, "name") in values:
            continue
        values |= league_values(League(league.id, league.name, rules))
        namesake = roster.find_league(league.name)
        if namesake and namesake.rules == rules:
            values[same_key(namesake.id, league.id)] = True
    return values


def settled_club(
    history: History, groups: Sequence[DistinctPlayers], newcomers: Collection[str] = ()
) -> tuple[Roster, list[Conflict]]:
    """Return the club with all its flaws repaired, and a conflict for each repair.

    The players in each of the `groups` must be different people, so a merge or a join of two of them is undone.
    The ids in `newcomers` give way when a name is wanted twice. Otherwise whoever had it first keeps it.
    """
    conflicts: list[Conflict] = []
    while True:
        roster = roster_of(history)
        repair = (
            _repair_broken_merge(roster)
            or _repair_one_in_two_seats(roster, groups)
            or _repair_name_twice(roster, newcomers)
            or _repair_seasons(roster)
        )
        if repair is None:
            return roster, conflicts
        history = roster.history.with_values(repair.values)
        conflicts.append(repair.conflict)


def _merged_last(roster: Roster, merged: Iterable[Player]) -> Player:
    """Return the one of these merged players whose merge was made last."""

    def when_merged(player: Player) -> tuple[int, str]:
        return roster.history.stamp_of(Key("player", player.id, "merged_into")), player.id

    return max(merged, key=when_merged)


def _repair_broken_merge(roster: Roster) -> Repair | None:
    """Return the repair that undoes the latest merge in a ring of merges, or None if every merge is sound."""
    ring = broken_merge(roster)
    if not ring:
        return None
    kept = _merged_last(roster, ring)
    cause = _(
        "The two stores have merged {names} in different ways. The name {kept} is kept.",
        names=listed(player.name for player in ring),
        kept=kept.name,
    )
    way_out = remedy("See: {command}", command=Command("player rename", help=True))
    conflict = Conflict("merged_both_ways", paragraph(cause, way_out))
    return Repair({Key("player", kept.id, "merged_into"): None}, conflict)


def _merged_on_the_way(roster: Roster, seat: Ref) -> set[Player]:
    """Return the merged players on the way from a seat to the player who is kept, without that one."""
    chain = set()
    player = roster.players.get(roster.own_id(seat.id))
    while player and player.merged_into:
        chain.add(player)
        player = roster.players[player.merged_into]
    return chain


def _repair_one_in_two_seats(roster: Roster, groups: Sequence[DistinctPlayers]) -> Repair | None:
    """Return the repair for the first two in one group who have become one player, or None if there are none."""
    has_merges = any(player.merged_into for player in roster.players.values())
    if not roster.history.aliases and not has_merges:
        return None
    identify = cache(roster.identify)
    for group in groups:
        first_seat_by_player: dict[Ref, Ref] = {}
        for seat in group.players:
            first_seat = first_seat_by_player.setdefault(identify(seat), seat)
            if first_seat.id != seat.id and (repair := _repair_by_parting(roster, group, first_seat, seat)):
                return repair
    return None


def _repair_by_parting(roster: Roster, group: DistinctPlayers, first: Ref, second: Ref) -> Repair | None:
    """Return the repair that undoes the merge or the joins that make two seats one player, or None if none do."""
    values: Values
    # The merges that only one of the two goes through are those that bring them together.
    merged = _merged_on_the_way(roster, first) ^ _merged_on_the_way(roster, second)
    if merged:
        last = _merged_last(roster, merged)
        values = {Key("player", last.id, "merged_into"): None}
    else:
        parted_id = max(first.id, second.id)
        values = {key: None for key in roster.history.values if key.kind == "same" and parted_id in key}
    if not values:
        return None
    cause = _(
        "{first} and {second} are both in {where}, so they are two players again.",
        first=first.name,
        second=second.name,
        where=group.name,
    )
    way_out = remedy(
        "If one of them is there by mistake, take them out and then: {command}",
        command=Command("player merge", first.name, second.name),
    )
    return Repair(values, Conflict("merged_opponents", paragraph(cause, way_out)))


def _repair_name_twice(roster: Roster, newcomers: Collection[str]) -> Repair | None:
    """Return the repair that renames one of two players or two leagues with one name, or None if there are none."""
    refs_by_kind = {
        "player": [player.ref for player in roster.players.values()],
        "league": [league.ref for league in roster.live_leagues()],
    }
    for kind, refs in refs_by_kind.items():
        name_counts = Counter(name_key(ref.name) for ref in refs)
        rivals = [ref for ref in refs if name_counts[name_key(ref.name)] > 1]
        if not rivals:
            continue
        loser = _last_to_get_the_name(roster, kind, rivals, newcomers)
        new_name = free_name(loser.name, name_counts)
        cause = renamed_for_a_clash(loser.name, new_name)
        way_out = remedy("To choose another name: {command}", command=Command(f"{kind} rename", new_name, _("NEW")))
        return Repair({Key(kind, loser.id, "name"): new_name}, Conflict("name_taken", paragraph(cause, way_out)))
    return None


def _last_to_get_the_name(roster: Roster, kind: str, rivals: Iterable[Ref], newcomers: Collection[str]) -> Ref:
    """Return the player or league that was named last. A newcomer counts as later than all others."""

    def lateness(ref: Ref) -> tuple[bool, int, str]:
        return ref.id in newcomers, roster.history.stamp_of(Key(kind, ref.id, "name")), ref.id

    return max(rivals, key=lateness)


def renamed_for_a_clash(old: str, new: str) -> str:
    return _("The name {old} is used for two, so one of them is now called {new}.", old=old, new=new)


def _repair_seasons(roster: Roster) -> Repair | None:
    """Return the repair of a season that would end before it starts, as when two start on one day, or else None."""
    for league in roster.leagues.values():
        way_out = remedy("See: {command}", command=Command("season list", league.name))
        first_by_start: dict[datetime.date, Season] = {}
        # Of two that start on one day, one that has an end comes first, and is kept.
        for season in sorted(league.seasons, key=lambda season: (season.since, season.until is None, season.label)):
            start_key = Key("league", league.id, "season", season.id)
            end_key = Key("league", league.id, "ended", season.id)
            kept = first_by_start.setdefault(season.since, season)
            if kept is not season and start_key in roster.history.values:
                cause = _(
                    "{league}: the seasons {kept} and {other} both start on {date}. Only {kept} is kept.",
                    league=league.name,
                    kept=kept.label,
                    other=season.label,
                    date=day(season.since),
                )
                return Repair({start_key: None, end_key: None}, Conflict("season_twice", paragraph(cause, way_out)))
            if season.until and season.until < season.since and end_key in roster.history.values:
                cause = _(
                    "{league}: the season {label} would end before it starts, so it has no end.",
                    league=league.name,
                    label=season.label,
                )
                return Repair({end_key: None}, Conflict("season_twice", paragraph(cause, way_out)))
    return None


def with_adjustments_once(both: History, ours: History, theirs: History) -> tuple[History, list[Conflict]]:
    """Return the history in which each adjustment that both stores gave counts once, and a conflict for each.

    An adjustment is points that are given or taken by hand. `both` is `ours` and `theirs` as one.
    """
    club = roster_of(both)
    our_ids = {key.item for key in ours.by_key if key.part == "adjustment"}
    their_ids = {key.item for key in theirs.by_key if key.part == "adjustment"}

    def substance(adjustment: Adjustment) -> tuple[object, ...]:
        return club.identify(adjustment.player).id, adjustment.points, name_key(adjustment.reason), adjustment.date

    values: Values = {}
    conflicts = []
    for league in club.leagues.values():
        for duplicate in duplicates_across_stores(league.adjustments, our_ids, their_ids, substance):
            values[Key("league", league.id, "adjustment", duplicate.id)] = None
            cause = _(
                "{league}: both stores gave {player} {points} points ({reason}). That counts once.",
                league=league.name,
                player=club.identify(duplicate.player).name,
                points=duplicate.points,
                reason=duplicate.reason,
            )
            conflicts.append(Conflict("adjustment_twice", cause))
    return both.with_values(values), conflicts
