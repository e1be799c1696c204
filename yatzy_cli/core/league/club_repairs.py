"""Making one club of two. Each repair follows from the changes alone, so both stores make the same."""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day, listed
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.history import Conflict, History, Key, Values, given_in_both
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
    values: Values
    conflict: Conflict


def with_strangers(roster: Roster, players: Iterable[Ref], leagues: Iterable[tuple[Ref, Rules]]) -> History:
    """Return the club's history, with the players and leagues that games refer to and it does not know."""
    values: Values = {}
    named: dict[str, str] = {}
    for seat in sorted(set(players)):
        if roster.own_id(seat.id) not in roster.players and Key("player", seat.id, "name") not in values:
            values |= player_values(Player(seat.id, seat.name))
            namesake = roster.named(seat.name)
            if (same := namesake.id if namesake else named.setdefault(name_key(seat.name), seat.id)) != seat.id:
                values[same_key(same, seat.id)] = True
    for ref, rules in leagues:
        if roster.own_id(ref.id) not in roster.leagues and Key("league", ref.id, "name") not in values:
            values |= league_values(League(ref.id, ref.name, rules))
            if (league := roster.find_league(ref.name)) and league.rules == rules:
                values[same_key(league.id, ref.id)] = True
    removed = {key: value for key, value in values.items() if key in roster.history.by_key}
    return roster.history.with_values(removed).with_values(values, oldest=True)


def settled_club(
    history: History, groups: Sequence[DistinctPlayers], newcomers: Collection[str] = ()
) -> tuple[Roster, list[Conflict]]:
    """`newcomers` give way when a name is wanted twice; otherwise whoever had it first keeps it."""
    conflicts: list[Conflict] = []
    while True:
        roster = roster_of(history)
        repair = (
            _ring(roster)
            or _one_in_two_seats(roster, groups)
            or _name_twice(roster, newcomers)
            or _season_twice(roster)
        )
        if repair is None:
            return roster, conflicts
        history = roster.history.with_values(repair.values)
        conflicts.append(repair.conflict)


def _latest_merge(roster: Roster, merged: Iterable[Player]) -> Player:
    return max(merged, key=lambda player: (roster.history.stamp_of(Key("player", player.id, "merged_into")), player.id))


def _ring(roster: Roster) -> Repair | None:
    if not (ring := broken_merge(roster)):
        return None
    kept = _latest_merge(roster, ring)
    cause = _(
        "The two stores have merged {names} in different ways. The name {kept} is kept.",
        names=listed(p.name for p in ring),
        kept=kept.name,
    )
    way_out = remedy("See: {command}", command=Command("player rename", help=True))
    return Repair(
        {Key("player", kept.id, "merged_into"): None}, Conflict("merged_both_ways", paragraph(cause, way_out))
    )


def _merges(roster: Roster, seat: Ref) -> set[Player]:
    """Return those on the way from a seat to the player who is kept."""
    chain = set()
    player = roster.players.get(roster.own_id(seat.id))
    while player and player.merged_into:
        chain.add(player)
        player = roster.players[player.merged_into]
    return chain


def _one_in_two_seats(roster: Roster, groups: Sequence[DistinctPlayers]) -> Repair | None:
    if not (roster.history.aliases or any(player.merged_into for player in roster.players.values())):
        return None
    identify = cache(roster.identify)
    for group in groups:
        seats: dict[Ref, Ref] = {}
        for seat in group.players:
            other = seats.setdefault(identify(seat), seat)
            if other.id != seat.id and (repair := _parted(roster, group, other, seat)):
                return repair
    return None


def _parted(roster: Roster, group: DistinctPlayers, one: Ref, other: Ref) -> Repair | None:
    values: Values
    if merges := _merges(roster, one) ^ _merges(roster, other):
        values = {Key("player", _latest_merge(roster, merges).id, "merged_into"): None}
    else:
        parted = max(one.id, other.id)
        values = {key: None for key in roster.history.values if key.kind == "same" and parted in key}
    cause = _(
        "{first} and {second} are both in {where}, so they are two players again.",
        first=one.name,
        second=other.name,
        where=group.name,
    )
    way_out = remedy(
        "If one of them is there by mistake, take them out and then: {command}",
        command=Command("player merge", one.name, other.name),
    )
    return Repair(values, Conflict("merged_opponents", paragraph(cause, way_out))) if values else None


def _name_twice(roster: Roster, newcomers: Collection[str]) -> Repair | None:
    kinds = {
        "player": [player.ref for player in roster.players.values()],
        "league": [league.ref for league in roster.live_leagues()],
    }
    for kind, named in kinds.items():
        taken = Counter(name_key(ref.name) for ref in named)
        rivals = [ref for ref in named if taken[name_key(ref.name)] > 1]
        if rivals:
            claims = {
                ref: (ref.id in newcomers, roster.history.stamp_of(Key(kind, ref.id, "name")), ref.id) for ref in rivals
            }
            last = max(rivals, key=claims.__getitem__)
            name = free_name(last.name, taken)
            way_out = remedy("To choose another name: {command}", command=Command(f"{kind} rename", name, _("NEW")))
            return Repair(
                {Key(kind, last.id, "name"): name},
                Conflict("name_taken", paragraph(renamed_for_a_clash(last.name, name), way_out)),
            )
    return None


def renamed_for_a_clash(old: str, new: str) -> str:
    return _("The name {old} is used for two, so one of them is now called {new}.", old=old, new=new)


def _season_twice(roster: Roster) -> Repair | None:
    """Return the repair of a season that would end before it starts, as when two start on one day."""
    for league in roster.leagues.values():
        way_out = remedy("See: {command}", command=Command("season list", league.name))
        first_days: dict[datetime.date, Season] = {}
        for season in sorted(league.seasons, key=lambda season: (season.since, not season.until, season.label)):
            start, end = (Key("league", league.id, part, season.id) for part in ("season", "ended"))
            if (kept := first_days.setdefault(season.since, season)) is not season and start in roster.history.values:
                cause = _(
                    "{league}: the seasons {kept} and {other} both start on {date}. Only {kept} is kept.",
                    league=league.name,
                    kept=kept.label,
                    other=season.label,
                    date=day(season.since),
                )
                return Repair({start: None, end: None}, Conflict("season_twice", paragraph(cause, way_out)))
            if season.until and season.until < season.since and end in roster.history.values:
                cause = _(
                    "{league}: the season {label} would end before it starts, so it has no end.",
                    league=league.name,
                    label=season.label,
                )
                return Repair({end: None}, Conflict("season_twice", paragraph(cause, way_out)))
    return None


def with_adjustments_once(both: History, ours: History, theirs: History) -> tuple[History, list[Conflict]]:
    """Return the history without one of each two adjustments that the stores have given alike."""
    club = roster_of(both)
    our_ids = {key.item for key in ours.by_key if key.part == "adjustment"}
    their_ids = {key.item for key in theirs.by_key if key.part == "adjustment"}

    def substance(adjustment: Adjustment) -> tuple[object, ...]:
        return club.identify(adjustment.player).id, adjustment.points, name_key(adjustment.reason), adjustment.date

    values: Values = {}
    conflicts = []
    for league in club.leagues.values():
        for twice in given_in_both(league.adjustments, our_ids, their_ids, substance):
            values[Key("league", league.id, "adjustment", twice.id)] = None
            said = _(
                "{league}: both stores gave {player} {points} points ({reason}). That counts once.",
                league=league.name,
                player=club.identify(twice.player).name,
                points=twice.points,
                reason=twice.reason,
            )
            conflicts.append(Conflict("adjustment_twice", said))
    return both.with_values(values), conflicts
