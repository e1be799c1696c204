"""Parting the players and leagues that an import joined by name, when that import is taken back.

What has been done here since the join may go by the other store's id, so it is given this store's own again.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from yatzy_cli.core.combining.plan import Plan, Snapshot
from yatzy_cli.core.combining.receipts import Receipt, ReceiptHead
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.names import Ref


def part_again(plan: Plan, receipt: ReceiptHead, later_imports: Sequence[Receipt]) -> None:
    store = plan.after
    own_ids = _own_ids(store, receipt, later_imports)
    if not own_ids:
        return
    added = set(receipt.club_changes)
    history = store.club.history
    brought = {change.id for change in history if change.id in added and not own_ids.keys().isdisjoint(change.key)}
    store.club = roster_of(history.without(brought).with_other_ids(own_ids))
    for game in list(store.games.values()):
        if not (game.summary.unimported or own_ids.keys().isdisjoint(_ids_in(game.summary))):
            store.put(game.changed(partial(_with_own_ids, own_ids=own_ids)))
    for key, tournament in store.tournaments.items():
        if not tournament.unimported and any(change.key.id in own_ids for change in tournament.history):
            store.tournaments[key] = tournament._replace(history=tournament.history.with_other_ids(own_ids))
            plan.rewritten.add(key)


def _own_ids(store: Snapshot, receipt: ReceiptHead, later_imports: Sequence[Receipt]) -> dict[str, str]:
    """Return this store's own id for each that the import joined with it, unless a later import rests on that join."""
    club = store.club
    newcomers = set(receipt.newcomers)
    later_newcomers = {any_id for later in later_imports for any_id in later.head.newcomers}
    members = {member for pair in club.history.aliases.items() for member in pair}
    named = {change.key.id for change in club.history if change.key.part == "name"}
    were_here = sorted((members & named) - newcomers - later_newcomers, reverse=True)
    own_by_group = {club.own_id(member): member for member in were_here}
    in_use = set(_ids_brought_by(store, later_imports)) & newcomers
    staying = {club.own_id(any_id) for any_id in in_use}
    return {
        newcomer: own_by_group[group]
        for newcomer in newcomers
        if (group := club.own_id(newcomer)) in own_by_group and group not in staying
    }


def _ids_in(game: Summary) -> list[str]:
    players = [result.player.id for result in game.results]
    return [*players, game.league.id] if game.league else players


def _ids_brought_by(store: Snapshot, imports: Sequence[Receipt]) -> Iterator[str]:
    games = store.by_id()
    for receipt in imports:
        changes = [store.club.history.changes.get(change_id) for change_id in receipt.head.club_changes]
        for brought in receipt.tournaments:
            if tournament := store.tournaments.get(brought.id):
                changes += map(tournament.history.changes.get, brought.added)
        yield from (part for change in changes if change for part in change.key)
        for game in receipt.games:
            if game.new and game.game in games and not games[game.game].summary.trace.began_in_a_table:
                yield from _ids_in(games[game.game].summary)


def _with_own_ids(game: Game, own_ids: Mapping[str, str]) -> Game:
    def own(ref: Ref) -> Ref:
        return ref._replace(id=own_ids.get(ref.id, ref.id))

    seats = tuple(map(own, game.seats))
    league = game.league and own(game.league)
    return game._replace(seats=seats, league=league, history=game.history.with_other_ids(own_ids))
