"""Taking an import back. It is this store's own affair, and no entry is destroyed by it."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.club.exchange.pending import ImportCache, PendingImport
from yatzy_cli.club.exchange.settling import settle
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.copies import digest_of
from yatzy_cli.core.game.entries import AnyEntry
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.history import as_unimported, set_apart, with_history
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.history import OLDEST, Change, History, Key, id_from
from yatzy_cli.core.league.history import roster_of
from yatzy_cli.core.league.settling import settled_club
from yatzy_cli.core.tournament.history import tournament_of
from yatzy_cli.core.tournament.settling import clashing_round
from yatzy_cli.exchange.drafts import fingerprint
from yatzy_cli.render.changes import Narrator
from yatzy_cli.render.game.turn import describe
from yatzy_cli.store.records import GameReceipt, Receipt, TournamentReceipt
from yatzy_cli.store.transaction import Transaction

_LISTED = 20


class Unimported(NamedTuple):
    number: int
    games: list[int]


@writing
def unimport(store: Transaction, number: int | None, *, force: bool) -> Unimported:
    """By default the latest. Its games are deleted and their fingerprints freed."""
    return store.without_holding_others_up(lambda: _Undoing(store, _receipt(store, number)).carry_out(force))


def _receipt(store: Transaction, number: int | None) -> Receipt:
    for candidate in reversed(store.receipts.numbers()) if number is None else [number]:
        if (receipt := store.receipts.load(candidate)) and not receipt.head.unimported:
            return receipt
    raise YatzyError("nothing_to_undo", _("There is no such import to take back."))


def _made_since(history: History, known: Container[str]) -> list[Change]:
    return [change for change in history if change.stamp > OLDEST and change.id not in known]


def _replacing(changes: Iterable[Change], added: Iterable[str]) -> list[Change]:
    brought = set(added)
    return [change for change in changes if brought.intersection(change.replaces)]


class _Undoing:
    def __init__(self, store: Transaction, receipt: Receipt) -> None:
        self._store, self._receipt = store, receipt
        self._pending = PendingImport(store, ImportCache())
        self._since: list[str] = []  # what has been done to the things that the import brought

    def carry_out(self, force: bool) -> Unimported:
        store, receipt = self._store, self._receipt
        for game in store.progress(receipt.games, _("Deleting games")):
            self._take_game_back(game)
        for tournament in receipt.tournaments:
            self._take_tournament_back(tournament)
        self._take_club_back()
        since = [f"  {line}" for line in self._since[:_LISTED]]
        if len(self._since) > _LISTED:
            since.append("  " + _("{count} more", count=len(self._since) - _LISTED))
        if since and not force:
            raise YatzyError(
                "import_built_on",
                _("What import {number} brought has been changed since:", number=receipt.head.number),
                *since,
                remedy(
                    "To go ahead, and keep those games among the deleted ones: {command}",
                    command=Command("unimport", receipt.head.number, force=True),
                ),
            )
        if since:
            way_out = remedy(
                "No entry is lost. To see the deleted games: {command}", command=Command("games", deleted=True)
            )
            store.notices.append(
                paragraph(
                    _("What import {number} brought has been changed since:", number=receipt.head.number),
                    *since,
                    way_out,
                )
            )
        settle(self._pending)
        store.notices += [conflict.text for conflict in self._pending.conflicts]
        store.receipts.save(receipt.with_head(unimported=True))
        return Unimported(receipt.head.number, sorted(game.game for game in receipt.games))

    def _tell(self, narrator: Narrator, history: History, changes: Iterable[Change]) -> None:
        for change in changes:
            key = history.key_of(change)
            if key.kind != "plan" and (fact := narrator.fact(key, history.value_of(change), history)):
                self._since.append(f"{narrator.subject(key, history)}: {fact}")

    def _take_game_back(self, brought: GameReceipt) -> None:
        state = self._store.game(brought.game)
        if state is None or state.game.unimported:
            return
        game, subject = state.game, _("Game {game}", game=brought.game)
        has_brought_entries = brought.new or brought.earlier or brought.entries_before != brought.entries_after
        entries = _entries_since(game, brought) if has_brought_entries else ()
        self._since += [f"{subject}: {describe(state, entry)}" for entry in entries]
        changes = _made_since(game.history, brought.known)
        self._tell(
            Narrator("game", self._store.roster, subject),
            game.history,
            changes if brought.new else _replacing(changes, brought.added),
        )
        if brought.new:
            self._pending.replace(game, as_unimported(game, worked_on=bool(entries)))
            return
        after = game
        if has_brought_entries:
            self._keep_a_copy(game, worked_on=bool(entries))
            earlier = self._store.game(brought.earlier)
            after = game.up_to(brought.entries_before)
            if earlier:
                after = game._replace(rules=earlier.rules, seats=earlier.game.seats, entries=earlier.game.entries)
        if brought.got_table:
            after = after._replace(table=None)
        if brought.added:
            after = with_history(
                after, game.history.without(brought.added), [each.ref for each in self._store.roster.leagues.values()]
            )
        self._pending.replace(game, after)

    def _keep_a_copy(self, game: Game, *, worked_on: bool) -> None:
        copy = set_apart(game, id_from("taken back", digest_of(game.uid, game.entries)))._replace(deleted=False)
        if copy.uid not in self._pending.games:
            self._pending.add([self._pending.prepare(GameState(as_unimported(copy, worked_on=worked_on)))])

    def _take_tournament_back(self, brought: TournamentReceipt) -> None:
        touched = self._pending.touch(brought.id)
        if touched is None or touched.before is None or not touched.is_wanted:
            return
        history = touched.history
        later_changes = _made_since(history, brought.known)
        added = brought.added or [
            change.id for change in history if change.stamp == OLDEST and change not in brought.before
        ]
        kept = history if brought.new else history.without(added).union(brought.before)
        # Later rounds stand on those before them, and on who was entered.
        if brought.new or any(
            history.changes[key].key.kind in ("round", "entrant") for key in added if key in history.changes
        ):
            resting = [
                change for change in later_changes if brought.new or change.key.kind in ("round", "entrant", "penalty")
            ]
        else:
            resting = _replacing(later_changes, added)
        if brought.new and brought.before:  # Format 1 shows only that it differs from what came in.
            resting += [history.changes[key] for key in added]
        self._tell(Narrator("tournament", self._store.roster, touched.before.name), history, resting)
        while (number := clashing_round(kept)) is not None:
            rounds = (
                change
                for change in kept
                if change.key.kind == "round" and kept.values.get(change.key, {}).get("number", 0) >= number
            )
            kept = kept.without({change.id for change in kept.by_key[list(rounds)[-1].key]})
        self._pending.tournaments[brought.id] = touched._replace(history=kept, is_wanted=not brought.new)
        seated = (
            set()
            if brought.new
            else {game for each in tournament_of(brought.id, kept, touched.game_ids).seated for game in each.games}
        )
        for summary in list(self._pending.games.values()):
            if (
                summary.table
                and summary.table.tournament.id == brought.id
                and not summary.deleted
                and summary.id not in seated
            ):
                game = self._pending.read(summary.id)
                if any(game.uid in each.uids for each in touched.before.seated):
                    self._pending.replace(game, as_unimported(game, worked_on=bool(game.entries)))

    def _take_club_back(self) -> None:
        store, receipt = self._store, self._receipt
        history, added, newcomers = store.roster.history, set(receipt.head.club_changes), set(receipt.head.newcomers)
        since = [change for change in _made_since(history, added) if change.key.kind != "same"]
        about_newcomers = [change for change in since if change.key.id in newcomers and not self._is_joined(change.key)]
        self._tell(
            Narrator("club", store.roster),
            history,
            {change.id: change for change in [*about_newcomers, *_replacing(since, added)]}.values(),
        )
        used = self._ids_in_use()
        while True:
            gone = {change.id for change in history if self._goes(change, added, newcomers - used)}
            roster = roster_of(history.without(gone))
            if not (needed := {player.merged_into for player in roster.players.values()} & (newcomers - used)):
                break
            used |= set(filter(None, needed))
        roster, conflicts = settled_club(roster.history, ())
        store.replace_roster(roster)
        self._pending.conflicts += conflicts

    def _is_joined(self, key: Key) -> bool:
        """Whether it is about a player or league that this store had already, under another id."""
        roster, newcomers = self._store.roster, self._receipt.head.newcomers
        own = roster.own_id(key.id)
        ids = {own, *(other for other, same in roster.history.aliases.items() if same == own)}
        return not ids.issubset(newcomers)

    def _goes(self, change: Change, added: set[str], unused: set[str]) -> bool:
        subject = change.key.id
        if subject not in self._receipt.head.newcomers and change.key.kind != "same":
            return change.id in added
        if self._is_joined(change.key):  # Later changes may go by either id, so both stay.
            return change.id in added and not (change.key.kind == "same" or change.key.part in ("name", "rules"))
        return self._store.roster.own_id(subject) in unused

    def _ids_in_use(self) -> set[str]:
        games = [game for game in self._pending.games.values() if not game.unimported]
        used = {result.player.id for game in games for result in game.results} | {
            game.league.id for game in games if game.league
        }
        for tournament in self._store.tournaments.survey().tournaments:
            touched = self._pending.tournaments.get(tournament.id)
            if touched.is_wanted if touched else not tournament.unimported:
                history = touched.history if touched else tournament.history
                used.update(key.id for key in history.values if key.kind == "entrant")
        return set(map(self._store.roster.own_id, used))


def _entries_since(game: Game, brought: GameReceipt) -> Sequence[AnyEntry]:
    if brought.entries_after is not None:
        return game.entries[brought.entries_after :]
    # Format 1 did not count a new game's entries, but its fingerprint shows whether it has been scored since.
    if game.entries and not game.entries[0].at:
        return [entry for entry in game.entries if entry.at]
    return game.entries[-1:] if game.origin and fingerprint(GameState(game)) != game.origin.fingerprint else ()
