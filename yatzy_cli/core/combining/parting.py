"""This module parts the players and leagues that an import joined by name, when that import is taken back.

A join makes two ids one player or league, and `club.own_id` gives the id that stands for both.
What has been done here since the join may go by the other store's id, so it is given this store's id again.
An import's "newcomers" are the ids of the players and leagues that it brought.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from yatzy_cli.core.combining.plan import Plan, Snapshot
from yatzy_cli.core.combining.receipts import Receipt, ReceiptHead
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.names import Ref


def part_again(plan: Plan, receipt: ReceiptHead, later_imports: Sequence[Receipt]) -> None:
    """Take back the import's joins, and put this store's ids back in the club, the games and the tournaments.

    `later_imports` are the receipts of the imports made since. A join that one of them rests on stays.
    """
    store = plan.after
    our_ids = _our_ids_by_newcomer(store, receipt, later_imports)
    if not our_ids:
        return

    def has_newcomer(ids: Iterable[str]) -> bool:
        return any(any_id in our_ids for any_id in ids)

    added = set(receipt.club_changes)
    history = store.club.history
    about_newcomers = {change.id for change in history if change.id in added and has_newcomer(change.key)}
    store.club = roster_of(history.without(about_newcomers).with_other_ids(our_ids))
    for game in list(store.games.values()):
        if not game.summary.unimported and has_newcomer(_ids_in(game.summary)):
            store.put(game.changed(partial(_with_our_ids, our_ids=our_ids)))
    for tournament_id, tournament in store.tournaments.items():
        if not tournament.unimported and has_newcomer(change.key.id for change in tournament.history):
            store.tournaments[tournament_id] = tournament._replace(history=tournament.history.with_other_ids(our_ids))
            plan.rewritten.add(tournament_id)


def _our_ids_by_newcomer(store: Snapshot, receipt: ReceiptHead, later_imports: Sequence[Receipt]) -> dict[str, str]:
    """Return this store's id for each newcomer that was joined with it, unless a later import rests on that join."""
    club = store.club
    newcomers = set(receipt.newcomers)
    later_newcomers = {any_id for later in later_imports for any_id in later.head.newcomers}
    joined = {*club.history.aliases.keys(), *club.history.aliases.values()}
    named = {change.key.id for change in club.history if change.key.part == "name"}
    were_here = (joined & named) - newcomers - later_newcomers
    # A group is all the ids of one player or league. Of several that were here, the lowest comes last and wins.
    our_id_by_group = {club.own_id(our_id): our_id for our_id in sorted(were_here, reverse=True)}
    used_later = set(_ids_brought_by(store, later_imports)) & newcomers
    staying_groups = {club.own_id(newcomer) for newcomer in used_later}
    our_ids = {}
    for newcomer in newcomers:
        group = club.own_id(newcomer)
        if group in our_id_by_group and group not in staying_groups:
            our_ids[newcomer] = our_id_by_group[group]
    return our_ids


def _ids_in(game: Summary) -> list[str]:
    """Return the ids of the game's players, and of its league."""
    ids = [result.player.id for result in game.results]
    if game.league:
        ids.append(game.league.id)
    return ids


def _ids_brought_by(store: Snapshot, imports: Sequence[Receipt]) -> Iterator[str]:
    """Yield the ids that these imports' changes and new games refer to. Games from a spreadsheet are left out.

    Every part of a change's key is yielded, so words such as "name" come along with the ids.
    """
    games = store.by_id()
    for receipt in imports:
        changes = [store.club.history.changes.get(change_id) for change_id in receipt.head.club_changes]
        for tournament_receipt in receipt.tournaments:
            if tournament := store.tournaments.get(tournament_receipt.id):
                changes += [tournament.history.changes.get(change_id) for change_id in tournament_receipt.added]
        for change in changes:
            if change:
                yield from change.key
        for game_receipt in receipt.games:
            game = games.get(game_receipt.game)
            if game_receipt.new and game and not game.summary.trace.began_in_a_table:
                yield from _ids_in(game.summary)


def _with_our_ids(game: Game, our_ids: Mapping[str, str]) -> Game:
    """Return the game with the ids in its seats, league and history replaced as `our_ids` maps them."""

    def with_our_id(ref: Ref) -> Ref:
        return ref._replace(id=our_ids.get(ref.id, ref.id))

    seats = tuple(with_our_id(seat) for seat in game.seats)
    league = with_our_id(game.league) if game.league else None
    return game._replace(seats=seats, league=league, history=game.history.with_other_ids(our_ids))
