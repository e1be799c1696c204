"""The inverse of an import's plan. It is this store's own affair, and no entry is destroyed by it."""

from collections.abc import Collection, Container, Iterable, Sequence
from functools import partial

from yatzy_cli.base.i18n import _
from yatzy_cli.core.codec import to_json
from yatzy_cli.core.combining.narration import Narrator
from yatzy_cli.core.combining.parting import part_again
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot
from yatzy_cli.core.combining.receipts import GameReceipt, Receipt, ReceiptHead, TournamentReceipt
from yatzy_cli.core.game.detail_keys import as_unimported, set_apart, with_history
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.history import OLDEST, Change, History, Key, digest, id_from
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.league.club_repairs import settled_club
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.core.tournament.tournament_keys import games_of_rounds, seated_games
from yatzy_cli.core.tournament.tournament_repairs import clashing_round


def unimport(plan: Plan, receipt: Receipt, later_imports: Sequence[Receipt] = ()) -> list[str]:
    """Take the import back. Return what has been done since to the things that it brought."""
    since = []
    by_id = plan.after.by_id()
    for brought in receipt.games:
        if (game := by_id.get(brought.game)) and not game.summary.unimported:
            since += _unimport_game(plan, game, brought, by_id.get(brought.earlier))
    for tournament in receipt.tournaments:
        since += _unimport_tournament(plan, tournament)
    part_again(plan, receipt.head, later_imports)
    return since + _unimport_club(plan, receipt.head)


def _made_since(history: History, known: Collection[str]) -> list[Change]:
    known = set(known)
    return [change for change in history if change.stamp > OLDEST and change.id not in known]


def _replacing(changes: Iterable[Change], added: Iterable[str]) -> list[Change]:
    brought = set(added)
    return [change for change in changes if brought.intersection(change.replaces)]


def _told(narrator: Narrator, history: History, changes: Iterable[Change]) -> list[str]:
    keyed = ((history.key_of(change), history.value_of(change)) for change in changes)
    facts = ((key, narrator.fact(key, value, history)) for key, value in keyed if key.kind != "plan")
    return [f"{narrator.subject(key, history)}: {fact}" for key, fact in facts if fact]


def _unimport_game(plan: Plan, copy: GameCopy, brought: GameReceipt, earlier: GameCopy | None) -> list[str]:
    game = copy.read()
    club = plan.after.club
    subject = _("Game {game}", game=brought.game)
    brought_entries = (
        brought.new or brought.earlier or brought.replaced or brought.entries_before != brought.entries_after
    )
    entries = game.entries[brought.entries_after :] if brought_entries else ()
    since = [f"{subject}: {describe(GameState(game, club.identify), entry)}" for entry in entries]
    changes = _made_since(game.history, brought.known)
    since += _told(
        Narrator("game", club, subject), game.history, changes if brought.new else _replacing(changes, brought.added)
    )
    if brought.new:
        plan.after.put(copy.changed(partial(as_unimported, worked_on=bool(entries))))
        return since
    after = game._replace(table=None) if brought.got_table else game
    if brought_entries:
        kept = set_apart(game, id_from(game.uid, "unimported", digest(to_json(game.entries))))._replace(deleted=False)
        if kept.uid not in plan.after.games:
            plan.after.add(GameCopy.of(as_unimported(kept, worked_on=bool(entries))))
        if earlier:
            after = after._replace(rules=earlier.summary.rules)
        log = brought.replaced or (earlier.read() if earlier else game.up_to(brought.entries_before))
        after = after._replace(seats=log.seats, entries=log.entries)
    if brought.added:
        after = with_history(
            after, game.history.without(brought.added), [league.ref for league in club.leagues.values()]
        )
    plan.after.put(GameCopy.of(after.in_place_of(game)))
    return since


def _unimport_tournament(plan: Plan, brought: TournamentReceipt) -> list[str]:
    copy = plan.after.tournaments.get(brought.id)
    if copy is None or copy.unimported:
        return []
    history = copy.history
    added = [history.changes[key] for key in brought.added if key in history.changes]
    known = set(brought.known)
    resting = [change for change in history if change.id not in known]
    kept = history
    if not brought.new:
        kept = history.without(brought.added)
        if any(change.key.kind in ("round", "entrant") for change in added):  # Later rounds stand on these.
            resting = [change for change in resting if change.key.kind in ("round", "entrant", "penalty")]
        else:
            resting = _replacing(resting, brought.added)
    while (number := clashing_round(kept)) is not None:
        last = [key for key, value in kept.values.items() if key.kind == "round" and value["number"] >= number][-1]
        kept = kept.without({change.id for change in kept.by_key[last]})
    plan.after.tournaments[brought.id] = copy._replace(history=kept, unimported=brought.new)
    # The games of rounds that were seated here since go too. The import's own have receipts of their own.
    gone = games_of_rounds(history) - games_of_rounds(History(added)) - (set() if brought.new else seated_games(kept))
    for game in filter(None, map(plan.after.games.get, sorted(gone))):
        if game.summary.table and not game.summary.deleted:
            plan.after.put(game.changed(partial(as_unimported, worked_on=bool(game.summary.trace.entries))))
    return _told(Narrator("tournament", plan.after.club, history.values[Key("name")]), history, resting)


def _unimport_club(plan: Plan, receipt: ReceiptHead) -> list[str]:
    club = plan.after.club
    added = set(receipt.club_changes)
    newcomers = set(receipt.newcomers)
    history = club.history
    # These were here already under another id, and a later import rests on their being joined.
    joined = {club.own_id(any_id) for pair in history.aliases.items() for any_id in pair if any_id not in newcomers}
    strangers = {any_id for any_id in newcomers if club.own_id(any_id) not in joined}

    def goes(change: Change, unused: Container[str]) -> bool:
        key = change.key
        if key.id in strangers:
            return club.own_id(key.id) in unused
        is_identity = key.kind == "same" or (key.id in newcomers and key.part in ("name", "rules"))
        return change.id in added and not is_identity

    unused = newcomers - _ids_in_use(plan.after)
    while True:
        rest = history.without({change.id for change in history if goes(change, unused)})
        if not (needed := {player.merged_into for player in roster_of(rest).players.values()} & unused):
            break
        unused -= needed
    plan.after.club, conflicts = settled_club(rest, ())
    plan.conflicts += conflicts
    since = [change for change in _made_since(history, added) if change.key.kind != "same"]
    resting = [*(change for change in since if change.key.id in strangers), *_replacing(since, added)]
    return _told(Narrator("club", club), history, {change.id: change for change in resting}.values())


def _ids_in_use(store: Snapshot) -> set[str]:
    games = [game.summary for game in store.games.values() if not game.summary.unimported]
    used = {result.player.id for game in games for result in game.results} | {
        game.league.id for game in games if game.league
    }
    for tournament in store.tournaments.values():
        used.update(key.id for key in tournament.history.values if key.kind == "entrant" and not tournament.unimported)
    return set(map(store.club.own_id, used))
