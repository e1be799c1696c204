"""What format 1 left open, and what can be settled only when its data meets the store that imports it."""

from dataclasses import replace

from yatzy_cli.base.i18n import _
from yatzy_cli.core.codec import to_document
from yatzy_cli.core.combining.games import pairs
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, Source, TournamentCopy
from yatzy_cli.core.game.copies import leads_to
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import OLDEST, History, Key
from yatzy_cli.core.league.history import roster_of
from yatzy_cli.core.names import name_key
from yatzy_cli.core.tournament.history import games_of_rounds, rounds_in


def migrated_source(plan: Plan, source: Source, version: int) -> Source:
    """Return a source that was read in that format, as one that can be taken in like any other."""
    ours = plan.after
    theirs = source.store
    if version == 1:
        # Taking an import back is one store's own affair, but format 1 exported such games too.
        theirs = replace(theirs, games={uid: game for uid, game in theirs.games.items() if not game.summary.unimported})
        if ours.club.history and _is_a_backup(ours, theirs):
            theirs = _without_what_is_here(ours, theirs)
            plan.notices.append(
                _("{file} is an older copy of this store, so only what is missing is taken.", file=source.name)
            )
    tournaments = {key: _with_found_games(key, ours, theirs) for key in theirs.tournaments}
    return source._replace(store=replace(theirs, tournaments=tournaments))


def _is_a_backup(ours: Snapshot, theirs: Snapshot) -> bool:
    """Tell whether all that was played there is here too, but for games whose files have been lost here."""
    lost_ids = set(range(1, ours.next_id)) - ours.by_id().keys()
    return all(
        _has_all_entries(ours, own, offered) if own else offered.summary.id in lost_ids
        for own, offered in pairs(ours, theirs)
    )


def _has_all_entries(ours: Snapshot, own: GameCopy, offered: GameCopy) -> bool:
    if own.summary.unimported:
        return False
    if own.summary.trace.digest == offered.summary.trace.digest:
        return True
    return leads_to(offered.read(), own.read(), lambda seat: name_key(ours.club.identify(seat).name))


def _without_what_is_here(ours: Snapshot, backup: Snapshot) -> Snapshot:
    """Return the backup with this store's word on every player, league, game and tournament that is here.

    Format 1 kept no trace of what was taken back, so its backup would bring back a penalty or undo a rename.
    """
    known_ids = {change.key.id for change in ours.club.history}
    unknown = [change for change in backup.club.history if change.key.id not in known_ids]
    trimmed = Snapshot(roster_of(ours.club.history.union(unknown)))
    for own, offered in pairs(ours, backup):
        trimmed.put(own.placed(id=offered.summary.id) if own else offered)
    for key, tournament in backup.tournaments.items():
        here = ours.tournaments.get(key)
        if here and not here.unimported:
            seated_here = games_of_rounds(here.history) & trimmed.games.keys()
            at_tables = [trimmed.games[uid].summary for uid in seated_here if trimmed.games[uid].summary.table]
            tournament = TournamentCopy(here.history, {game.uid: game.id for game in at_tables})
        trimmed.tournaments[key] = tournament
    return trimmed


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
