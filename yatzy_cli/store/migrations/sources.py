"""What an old source leaves open, and what can be settled only when it meets the store that imports it."""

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
    """Return a source that was read in that format, as one that can be taken in like any other."""
    ours = plan.after
    theirs = source.store
    if version < 4:
        theirs = replace(theirs, club=_counted_as_here(ours.club, theirs.club))
    if version == 1:
        theirs = undoing_nothing(plan, theirs)
    tournaments = {key: _with_found_games(key, ours, theirs) for key in theirs.tournaments}
    theirs = replace(theirs, tournaments=tournaments)
    return source._replace(store=theirs)


def _counted_as_here(ours: Roster, theirs: Roster) -> Roster:
    """Return their club without the old way of counting the column, for the seasons that are here already.

    It was given to every season that has ended by today, but one of them may have been counted in the new way here.
    """
    known = set()
    for league in theirs.leagues.values():
        own = ours.leagues.get(ours.own_id(league.id)) or ours.find_league(league.name)
        known |= {all_columns_key(league, season) for season in (own.seasons if own else ())}
    return roster_of(theirs.history.without({change.id for change in theirs.history if change.key in known}))


def _with_found_games(key: str, ours: Snapshot, theirs: Snapshot) -> TournamentCopy:
    """Return their tournament, with changes that put a game that has turned up in the place of its stand-in.

    Format 1 listed a round's games by number, so one that was lost when it was migrated has a made-up uid.
    """
    offered = theirs.tournaments[key]
    own = ours.tournaments.get(key)
    both = History([*(own.history if own else ()), *offered.history])
    games = {uid: game.summary for uid, game in (theirs.games | ours.games).items()}
    mended = both
    found_uids: set[str] = set()
    for seated in rounds_in(both.tree()):
        old_key = Key("round", seated.games[0])
        if both.stamp_of(old_key) > OLDEST or all(uid in games for uid in seated.games):
            continue
        at_table = _games_by_table(key, seated.number, games)
        uids = tuple(uid if uid in games else at_table.get(table, uid) for table, uid in enumerate(seated.games, 1))
        found_uids |= set(uids) - set(seated.games)
        mended = mended.with_values({old_key: None} | {Key("round", uids[0]): to_document(seated._replace(games=uids))})
    found_ids = {uid: theirs.games[uid].summary.id for uid in found_uids & theirs.games.keys()}
    game_ids = {uid: game_id for uid, game_id in offered.game_ids.items() if game_id not in found_ids.values()}
    repairs = [change for change in mended if change.id not in both.changes]
    return TournamentCopy(offered.history.union(repairs), game_ids | found_ids)


def _games_by_table(tournament_id: str, round_number: int, games: dict[str, Summary]) -> dict[int, str]:
    uids = {}
    for game in games.values():
        table = game.table
        if table and (table.tournament.id, table.round) == (tournament_id, round_number) and not game.deleted:
            uids[table.number] = game.uid
    return uids
