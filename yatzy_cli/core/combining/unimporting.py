"""This module plans how to take an import back. That is this store's own affair, and it destroys no entry.

A receipt lists, by id, the changes that the import `added` and all that were `known` right after it.
Its `newcomers` are the ids of the players and leagues that it brought.
A game or a tournament that it brought is not removed, but marked as "unimported".
That deletes it in this store alone. It is also marked `worked_on` if it got entries here, so that exports keep it.
"""

from collections.abc import Collection, Container, Iterable, Sequence, Set
from functools import partial

from yatzy_cli.base.i18n import _
from yatzy_cli.core.codec import to_json
from yatzy_cli.core.combining.narration import Narrator
from yatzy_cli.core.combining.parting import part_again
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot
from yatzy_cli.core.combining.receipts import GameReceipt, Receipt, ReceiptHead, TournamentReceipt
from yatzy_cli.core.game.copies import Log
from yatzy_cli.core.game.detail_keys import as_unimported, set_apart, with_history
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.history import OLDEST, Change, History, Key, digest, id_from
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.league.club_repairs import settled_club
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.core.tournament.tournament_keys import games_of_rounds, seated_games
from yatzy_cli.core.tournament.tournament_repairs import clashing_round


def unimport(plan: Plan, receipt: Receipt, later_imports: Sequence[Receipt] = ()) -> list[str]:
    """Take the import back. Return a line for each thing that has been done since to what it brought.

    `later_imports` are the receipts of the imports made since. Players and leagues that this import joined by name are
    parted again, unless one of those rests on the join.
    """
    done_since = []
    games_by_id = plan.after.by_id()
    for game_receipt in receipt.games:
        game = games_by_id.get(game_receipt.game)
        if game and not game.summary.unimported:
            done_since += _unimport_game(plan, game, game_receipt, games_by_id.get(game_receipt.earlier))
    for tournament_receipt in receipt.tournaments:
        done_since += _unimport_tournament(plan, tournament_receipt)
    part_again(plan, receipt.head, later_imports)
    done_since += _unimport_club(plan, receipt.head)
    return done_since


def _changes_made_since(history: History, known_ids: Collection[str]) -> list[Change]:
    """Return the changes that are not among the known ones, apart from those of unknown age, stamped OLDEST."""
    known = set(known_ids)
    return [change for change in history if change.stamp > OLDEST and change.id not in known]


def _changes_replacing(changes: Iterable[Change], added_ids: Iterable[str]) -> list[Change]:
    """Return those of the changes that replace one that the import added."""
    added = set(added_ids)
    return [change for change in changes if added.intersection(change.replaces)]


def _describe_changes(narrator: Narrator, history: History, changes: Iterable[Change]) -> list[str]:
    """Return a line of "subject: fact" for each change that is worth telling. A new seating plan is not."""
    lines = []
    for change in changes:
        key = history.key_of(change)
        if key.kind == "plan":
            continue
        if fact := narrator.fact(key, history.value_of(change), history):
            lines.append(f"{narrator.subject(key, history)}: {fact}")
    return lines


def _unimport_game(plan: Plan, copy: GameCopy, receipt: GameReceipt, earlier: GameCopy | None) -> list[str]:
    """Take back what the import did to a game. Return a line for each entry and change that was made on top of that.

    `earlier` is the deleted game that keeps our entries, if they gave way to the other store's.
    """
    game = copy.read()
    club = plan.after.club
    subject = _("Game {game}", game=receipt.game)
    later_entries = game.entries[receipt.entries_after :] if _has_brought_entries(receipt) else ()
    done_since = [f"{subject}: {describe(GameState(game, club.identify), entry)}" for entry in later_entries]
    later_changes = _changes_made_since(game.history, receipt.known)
    if not receipt.new:
        later_changes = _changes_replacing(later_changes, receipt.added)
    done_since += _describe_changes(Narrator("game", club, subject), game.history, later_changes)
    worked_on = bool(later_entries)
    if receipt.new:
        plan.after.put(copy.changed(partial(as_unimported, worked_on=worked_on)))
    else:
        _revert_game(plan, game, receipt, earlier, worked_on=worked_on)
    return done_since


def _has_brought_entries(receipt: GameReceipt) -> bool:
    """Tell whether the import brought the game, added entries to it, or replaced its entries with the other store's."""
    has_replaced_ours = bool(receipt.earlier or receipt.replaced)
    return receipt.new or has_replaced_ours or receipt.entries_before != receipt.entries_after


def _revert_game(plan: Plan, game: Game, receipt: GameReceipt, earlier: GameCopy | None, *, worked_on: bool) -> None:
    """Give a game that was here before the import the entries and the history that it had then.

    If the import brought entries, the present ones are kept in an unimported game, which is added to the plan.
    `earlier` is the deleted game that keeps our former entries, if they gave way. `worked_on` tells whether the game
    has got entries since the import.
    """
    # `got_table` means that the import made an ordinary game part of a tournament.
    reverted = game._replace(table=None) if receipt.got_table else game
    if _has_brought_entries(receipt):
        _keep_present_entries(plan.after, game, worked_on=worked_on)
        if earlier:
            reverted = reverted._replace(rules=earlier.summary.rules)
        former = _copy_before_import(game, receipt, earlier)
        reverted = reverted._replace(seats=former.seats, entries=former.entries)
    if receipt.added:
        leagues = [league.ref for league in plan.after.club.leagues.values()]
        reverted = with_history(reverted, game.history.without(receipt.added), leagues)
    plan.after.put(GameCopy.of(reverted.in_place_of(game)))  # It keeps its id, and gets a higher version.


def _keep_present_entries(store: Snapshot, game: Game, *, worked_on: bool) -> None:
    """Add an unimported game that keeps the entries that this one has, unless the store has it already."""
    entries_digest = digest(to_json(game.entries))
    uid = id_from(game.uid, "unimported", entries_digest)
    if uid not in store.games:
        kept = set_apart(game, uid)._replace(deleted=False)
        store.add(GameCopy.of(as_unimported(kept, worked_on=worked_on)))


def _copy_before_import(game: Game, receipt: GameReceipt, earlier: GameCopy | None) -> Game | Log:
    """Return a copy that has the seats and the entries that the game had before the import.

    They are in the receipt, or in `earlier`, the deleted game that keeps them. Otherwise the import only added entries,
    and those are cut off.
    """
    if receipt.replaced:
        return receipt.replaced
    if earlier:
        return earlier.read()
    return game.up_to(receipt.entries_before)


def _unimport_tournament(plan: Plan, receipt: TournamentReceipt) -> list[str]:
    """Take back what the import did to a tournament. Return a line for each later change that rests on that."""
    copy = plan.after.tournaments.get(receipt.id)
    if copy is None or copy.unimported:
        return []
    history = copy.history
    added = [history.changes[change_id] for change_id in receipt.added if change_id in history.changes]
    resting = _changes_resting_on_import(history, receipt, added)
    kept = history if receipt.new else history.without(receipt.added)
    kept = _without_clashing_rounds(kept)
    plan.after.tournaments[receipt.id] = copy._replace(history=kept, unimported=receipt.new)
    # A round that was seated here after the import may go with it, and then its games are unimported too.
    # The games that the import brought are not dealt with here, since each has a receipt.
    leaving_uids = games_of_rounds(history) - games_of_rounds(History(added))
    if not receipt.new:
        leaving_uids -= seated_games(kept)
    for uid in sorted(leaving_uids):
        game = plan.after.games.get(uid)
        if game and game.summary.table and not game.summary.deleted:
            has_entries = bool(game.summary.trace.entries)
            plan.after.put(game.changed(partial(as_unimported, worked_on=has_entries)))
    narrator = Narrator("tournament", plan.after.club, history.values[Key("name")])
    return _describe_changes(narrator, history, resting)


def _changes_resting_on_import(history: History, receipt: TournamentReceipt, added: Iterable[Change]) -> list[Change]:
    """Return the tournament's later changes that build on what the import added."""
    known = set(receipt.known)
    later = [change for change in history if change.id not in known]
    if receipt.new:
        return later
    if any(change.key.kind in ("round", "entrant") for change in added):  # Later rounds stand on these.
        return [change for change in later if change.key.kind in ("round", "entrant", "penalty")]
    return _changes_replacing(later, receipt.added)


def _without_clashing_rounds(history: History) -> History:
    """Return the history with its last rounds dropped, until none is seated twice or follows a missing one."""
    while (number := clashing_round(history)) is not None:
        keys = [key for key, value in history.values.items() if key.kind == "round" and value["number"] >= number]
        last_round = history.by_key[keys[-1]]
        history = history.without({change.id for change in last_round})
    return history


def _unimport_club(plan: Plan, receipt: ReceiptHead) -> list[str]:
    """Take back the import's changes to the club. Return a line for each later change that rests on them."""
    club = plan.after.club
    strangers = _strangers(club, set(receipt.newcomers))
    remaining = _remaining_club_history(plan.after, receipt, strangers)
    plan.after.club, conflicts = settled_club(remaining, groups=())
    plan.conflicts += conflicts
    later = [change for change in _changes_made_since(club.history, receipt.club_changes) if change.key.kind != "same"]
    resting = {change.id: change for change in later if change.key.id in strangers}
    for change in _changes_replacing(later, receipt.club_changes):
        resting[change.id] = change
    return _describe_changes(Narrator("club", club), club.history, resting.values())


def _strangers(club: Roster, newcomers: Set[str]) -> set[str]:
    """Return the newcomers who are not joined with anyone from outside the import."""
    aliases = club.history.aliases
    joined_outsiders = {*aliases.keys(), *aliases.values()} - newcomers
    # These were here already under another id, and a later import rests on their being joined.
    were_here = {club.own_id(any_id) for any_id in joined_outsiders}
    return {any_id for any_id in newcomers if club.own_id(any_id) not in were_here}


def _remaining_club_history(store: Snapshot, receipt: ReceiptHead, strangers: Container[str]) -> History:
    """Return the club's history without the import's changes, but with the newcomers who are still needed."""
    club = store.club
    added = set(receipt.club_changes)
    newcomers = set(receipt.newcomers)

    def is_taken_back(change: Change, unused_ids: Container[str]) -> bool:
        key = change.key
        if key.id in strangers:
            return club.own_id(key.id) in unused_ids
        is_identity = key.kind == "same" or (key.id in newcomers and key.part in ("name", "rules"))
        return change.id in added and not is_identity

    unused_ids = newcomers - _ids_in_use(store)
    while True:
        taken_back = {change.id for change in club.history if is_taken_back(change, unused_ids)}
        remaining = club.history.without(taken_back)
        # A newcomer is needed after all if a player who stays is merged into them.
        merge_targets = {player.merged_into for player in roster_of(remaining).players.values()}
        needed_ids = merge_targets & unused_ids
        if not needed_ids:
            return remaining
        unused_ids -= needed_ids


def _ids_in_use(store: Snapshot) -> set[str]:
    """Return the ids of the players and leagues that a game or a tournament has, unless it is unimported."""
    used: set[str] = set()
    for copy in store.games.values():
        game = copy.summary
        if game.unimported:
            continue
        used.update(result.player.id for result in game.results)
        if game.league:
            used.add(game.league.id)
    for tournament in store.tournaments.values():
        if not tournament.unimported:
            used.update(key.id for key in tournament.history.values if key.kind == "entrant")
    return {store.club.own_id(any_id) for any_id in used}
