"""This module settles what an old source leaves open, which can be done only when it meets the store that imports it.

"Ours" and "here" are this store, and "theirs" is the source.
"""

from dataclasses import replace

from yatzy_cli.core.codec import to_document
from yatzy_cli.core.combining.plan import Plan, Snapshot, Source, TournamentCopy
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import OLDEST, History, Key
from yatzy_cli.core.league.club_keys import all_columns_key, roster_of
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.tournament.tournament_keys import rounds_in
from yatzy_cli.store.migrations.backups import undoing_nothing


def migrated_source(plan: Plan, source: Source, version: int) -> Source:
    """Return a source that was read in that format, as one that can be taken in like any other.

    For format 1, its differences from this store are added to the plan's conflicts.
    """
    ours = plan.after
    theirs = source.store
    if version < 4:
        theirs = replace(theirs, club=_counted_as_here(ours.club, theirs.club))
    if version == 1:
        theirs = undoing_nothing(plan, theirs)
    tournaments = {
        tournament_id: _with_found_games(tournament_id, ours, theirs) for tournament_id in theirs.tournaments
    }
    theirs = replace(theirs, tournaments=tournaments)
    return source._replace(store=theirs)


def _counted_as_here(ours: Roster, theirs: Roster) -> Roster:
    """Return their club without the marks for the old way of counting, on the seasons that are here already.

    In the old way, the best column was no contest if one player had only a total. Migrating their club marked every
    season that has ended by today, but this store may have counted one of those in the new way.
    """
    keys_to_drop = set()
    for league in theirs.leagues.values():
        our_league = ours.leagues.get(ours.own_id(league.id)) or ours.find_league(league.name)
        if our_league:
            keys_to_drop |= {all_columns_key(league, season) for season in our_league.seasons}
    dropped_ids = {change.id for change in theirs.history if change.key in keys_to_drop}
    return roster_of(theirs.history.without(dropped_ids))


def _with_found_games(tournament_id: str, ours: Snapshot, theirs: Snapshot) -> TournamentCopy:
    """Return their tournament, with changes that put a game that has turned up in the place of its stand-in.

    Format 1 listed a round's games by number, so one that was lost when it was migrated has a made-up uid.
    """
    offered = theirs.tournaments[tournament_id]
    own = ours.tournaments.get(tournament_id)
    our_changes = list(own.history) if own else []
    both = History([*our_changes, *offered.history])
    games = {uid: game.summary for uid, game in (theirs.games | ours.games).items()}
    mended, found_uids = _replace_stand_ins(tournament_id, both, games)
    found_ids = {uid: theirs.games[uid].summary.id for uid in found_uids & theirs.games.keys()}
    other_ids = {uid: game_id for uid, game_id in offered.game_ids.items() if game_id not in found_ids.values()}
    repairs = [change for change in mended if change.id not in both.changes]
    return TournamentCopy(offered.history.union(repairs), other_ids | found_ids)


def _replace_stand_ins(tournament_id: str, history: History, games: dict[str, Summary]) -> tuple[History, set[str]]:
    """Return the history with each stand-in replaced by the game at its table, and the uids of those games.

    `games` has every game in either store, by its uid.
    """
    mended = history
    found_uids: set[str] = set()
    for seated in rounds_in(history.tree()):
        old_key = Key("round", seated.games[0])
        is_after_format_1 = history.stamp_of(old_key) > OLDEST
        if is_after_format_1 or all(uid in games for uid in seated.games):
            continue
        uid_by_table = _games_by_table(tournament_id, seated.number, games)
        uids = []
        for table, uid in enumerate(seated.games, 1):
            if uid in games:
                uids.append(uid)
            else:
                uids.append(uid_by_table.get(table, uid))
        found_uids |= set(uids) - set(seated.games)
        # A round is known by its first game, so its key may change. If it does not, the new value stays.
        values: dict[Key, object] = {old_key: None}
        values[Key("round", uids[0])] = to_document(seated._replace(games=tuple(uids)))
        mended = mended.with_values(values)
    return mended, found_uids


def _games_by_table(tournament_id: str, round_number: int, games: dict[str, Summary]) -> dict[int, str]:
    """Return the uid of the game at each table of that round, by the table's number. Deleted games are left out."""
    uids = {}
    for game in games.values():
        table = game.table
        if table and (table.tournament.id, table.round) == (tournament_id, round_number) and not game.deleted:
            uids[table.number] = game.uid
    return uids
