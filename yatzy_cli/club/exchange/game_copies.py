"""Setting another store's games beside ours. Nothing is saved until their tournaments are known to fit."""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed, plural, translatable
from yatzy_cli.base.messages import Command, Text, paragraph, remedy
from yatzy_cli.club.exchange.pending import ImportOptions, PendingImport, Prepared
from yatzy_cli.club.leagues.enrolment import league_for
from yatzy_cli.core.game.copies import combined_entries, digest_of, shared_entries
from yatzy_cli.core.game.facts import Game, Origin, TournamentTable
from yatzy_cli.core.game.history import brought_back, edited, history_of, set_apart, with_history
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import Conflict, old_differences
from yatzy_cli.core.names import name_key
from yatzy_cli.exchange.drafts import fingerprint
from yatzy_cli.render.changes import Narrator
from yatzy_cli.render.game.turn import describe
from yatzy_cli.store.games import new_id
from yatzy_cli.store.sources import Offer, Source


class GameKey(NamedTuple):
    """What it takes to find a game's copy here."""

    uid: str
    fingerprint: str
    has_twin: bool  # Two laptops that imported one spreadsheet have its games under different uids.
    deleted: bool
    unimported: bool
    table: TournamentTable | None


class Update(NamedTuple):
    before: Game
    after: Game
    changes: list[str]
    conflicts: list[Conflict]
    scored_after_deletion: bool = False  # scored in one store, and deleted in the other
    gave_way: Game | None = None


def ways_to_settle(source: Source) -> list[Text]:
    return [
        remedy(
            "To take the other store's, and keep this one's among the deleted games: {command}",
            command=Command("import", source.path, take_theirs=True),
        ),
        _("To keep this one's instead, do that in the other store, with an export from this one."),
    ]


class GameCopies:
    def __init__(
        self, pending: PendingImport, source: Source, rounds: Mapping[str, Container[str]], options: ImportOptions
    ) -> None:
        """`rounds` has the uids of each tournament's games, for those that will be here."""
        self._pending, self._source, self._rounds, self._options = pending, source, rounds, options
        self._store = pending.store
        self._twins = pending.by_fingerprint(but_for={offer.uid for offer in source.games})
        self._who = cache(lambda seat: name_key(self._store.roster.identify(seat).name))
        self.glances: dict[str, GameKey] = {}
        self.new: list[Prepared] = []
        self.updates: list[Update] = []
        self._seated_otherwise: list[Game] = []  # ours, of copies that clash and have other players
        self._at_tables: dict[int, tuple[Callable[[], tuple[Game, bool]], Offer]] = {}  # by the id that a game has here
        for position, offer in enumerate(self._store.progress(source.games, _("Importing games"))):
            try:
                self._examine((id(source), position), cache(offer.read), offer)
            except YatzyError as error:
                pending.refuse(f"{self._place(offer)}: {' '.join(error.message.splitlines())}")
        self._keep_to_one_seat_each()

    def _place(self, offer: Offer) -> str:
        return f"{self._source.path}, {_('Game {game}', game=offer.id)}" if offer.id else str(self._source.path)

    def _examine(self, key: Hashable, read: Callable[[], tuple[Game, bool]], offer: Offer) -> None:
        pending, memory = self._pending, self._pending.memory
        state = cache(lambda: GameState(read()[0]))
        glance = memory.once(key, lambda: _glance(state()))
        if self.glances.setdefault(glance.uid, glance) is not glance:
            return
        own = pending.games.get(glance.uid)
        if (glance.unimported and (own or self._source.is_old)) or (
            offer.only_if_known and not pending.here(glance.uid)
        ):
            return
        if not pending.here(glance.uid) and glance.has_twin and self._twins[glance.fingerprint]:
            own = self._twins[glance.fingerprint].pop(0)
        if own is None:
            self.new.append(self._new(key, glance, state, offer))
            return
        if own.table and not own.deleted:
            self._at_tables[own.id] = offer.read, offer
        version = key, own.id, self._store.summaries.version(own.id), pending.saved.get(own.id) and id(pending)
        if version not in memory.unchanged:
            if (update := self._compare(pending.read(own.id), *read(), offer)) is None:
                return
            if update.after != update.before or update.conflicts:
                self.updates.append(update)
                return
            memory.unchanged.add(version)
        pending.duplicates += not glance.deleted

    def _seated(self, game: Game) -> list[str]:
        return [self._who(game.seats[player.seat]) for player in GameState(game).players]

    def _keep_to_one_seat_each(self) -> None:
        """A swap changes two games, and half of one would seat a player twice. Then the round's copies clash."""
        reseated = (
            each for each in self.updates if each.after.table and self._seated(each.before) != self._seated(each.after)
        )
        clashing = list(map(_round_of, self._seated_otherwise))
        for round_ in dict.fromkeys([*(_round_of(each.after) for each in reseated), *clashing]):
            tables = (
                game.id for game in self._pending.games.values() if _round_of(game) == round_ and not game.deleted
            )
            own = {game: self._pending.read(game) for game in tables}
            updates = {each.after.id: each for each in self.updates if each.after.id in own}
            seats = Counter(
                name for game in own for name in self._seated(updates[game].after if game in updates else own[game])
            )
            is_split = round_ in clashing or max(seats.values(), default=0) > 1
            for game in sorted(own.keys() & self._at_tables.keys()) if is_split else ():
                read, offer = self._at_tables[game]
                theirs, is_old = read()
                is_told = combined_entries(own[game], theirs, self._who) is None
                if not is_told and set(self._seated(own[game])) != set(self._seated(theirs)):
                    self.updates = [each for each in self.updates if each.after.id != game]
                    self.updates += filter(None, [self._compare(own[game], theirs, is_old, offer, clashing=True)])

    def _table(self, game: Game | GameKey) -> TournamentTable | None:
        """An export of one league has no tournaments, so their games come in as ordinary ones."""
        belongs = game.table and (game.deleted or game.uid in self._rounds.get(game.table.tournament.id, ()))
        return game.table if belongs else None

    def _new(self, key: Hashable, glance: GameKey, state: Callable[[], GameState], offer: Offer) -> Prepared:
        table, league = self._table(glance), None
        if self._options.league and not glance.deleted:
            rules = self._pending.memory.once((key, "rules"), lambda: state().rules)
            league = league_for(self._store, self._options.league, rules)

        def here(game: Game) -> Game:
            origin = game.origin if game.origin and glance.unimported else Origin(glance.fingerprint)
            game = game._replace(table=table, origin=origin)
            return edited(game, league=league) if league else game

        def prepare() -> Prepared:
            read = state()
            read.game = here(read.game)  # Its entries are the same, so they need not be played through again.
            return self._pending.prepare(read, lambda: here(offer.read()[0]))

        return self._pending.memory.once((key, table, league), prepare)

    def _compare(self, own: Game, theirs: Game, is_old: bool, offer: Offer, *, clashing: bool = False) -> Update | None:
        """None if the copies clash."""
        ours = brought_back(own)._replace(history=history_of(theirs)) if own.unimported else own
        game, gave_way = None if clashing else combined_entries(ours, theirs, self._who), None
        conflicts: list[Conflict] = []
        if game is None:
            shared = shared_entries(ours, theirs, self._who)
            if not self._options.take_theirs and (earlier := self._pending.here(_uid_apart(theirs, shared))):
                cause = _(
                    "{place} is the copy that gave way to game {game}. It is kept as the deleted game {copy}.",
                    place=self._place(offer),
                    game=own.id,
                    copy=earlier.id,
                )
                return Update(own, own, [], [Conflict("gave_way", paragraph(cause, ways_to_settle(self._source)[0]))])
            if not (self._options.take_theirs or own.unimported):
                cause = _(
                    "It is game {game} here, and the two copies were scored differently from entry {entry} on.",
                    game=own.id,
                    entry=shared + 1,
                )
                if own.table and set(self._seated(own)) != set(self._seated(theirs)):
                    cause = _("It is game {game} here, and one store has changed who sits at that table.", game=own.id)
                    self._seated_otherwise.append(own)
                self._pending.leave_unsettled(
                    "scored_twice",
                    f"{self._place(offer)}: {cause}",
                    *_versions(own, theirs, shared),
                    *ways_to_settle(self._source),
                )
                return None
            uid = _uid_apart(own, shared)
            gave_way = set_apart(own, uid if uid not in self._pending.games else new_id(16))
            game = ours._replace(rules=theirs.rules, seats=theirs.seats, entries=theirs.entries)
        narrator = Narrator("game", self._store.roster, _("Game {game}", game=own.id))
        aliases = self._store.roster.history.aliases
        before, offered = history_of(ours).under(aliases), history_of(theirs).under(aliases)
        history = before if is_old else before.union(offered)
        if is_old:
            for key, value in old_differences(before, offered, {**before.values, **offered.values}).items():
                conflicts += narrator.not_applied(key, value, before)
        conflicts += narrator.conflicts(before, history)
        if history != before or own.unimported:
            leagues = [theirs.league, *(league.ref for league in self._store.roster.leagues.values())]
            game = with_history(game, history, leagues)
        game = game._replace(table=game.table or self._table(theirs))
        changes = narrator.changes(before, history, history.by_key)
        # Whichever store has the entries that the other lacks must not have seen the deletion.
        ahead = ours if game.entries == ours.entries else theirs
        is_news = ours.entries != theirs.entries and (game.deleted, game.entries) != (ours.deleted, ours.entries)
        in_vain = game.deleted and not ahead.deleted and is_news and bool(ahead.standing_entries())
        return Update(own, game, changes, conflicts, in_vain and not own.unimported, gave_way)

    def save(self, is_refused: Callable[[str, TournamentTable | None], bool]) -> None:
        pending = self._pending
        for update in self.updates:
            if not is_refused(update.after.uid, update.after.table):
                self._save(update)
        new = [game for game in self.new if not is_refused(game.summary.uid, game.summary.table)]
        pending.arrive(pending.add(new))
        for tournament in {game.summary.table.tournament.id for game in new if game.summary.table}:
            pending.touch(tournament)

    def _save(self, update: Update) -> None:
        pending, (before, after, changes, conflicts, scored_after_deletion, gave_way) = self._pending, update
        if after != before:
            pending.replace(before, after)
            if after.table:
                pending.touch(after.table.tournament.id)
        subject = _("Game {game}", game=after.id)
        is_continued = after.entries != before.entries and after.entries[: len(before.entries)] == before.entries
        if gave_way:
            (copy,) = pending.add([pending.prepare(GameState(gave_way))])
            pending.gave_way.setdefault(after.id, copy)
            cause = _(
                "Game {game} now has the other store's entries. This store's are kept as the deleted game {copy}.",
                game=after.id,
                copy=copy,
            )
            conflicts.append(Conflict("scored_twice", cause))
        elif is_continued and not before.unimported:
            more = plural("{count} more entry", "{count} more entries", len(after.entries) - len(before.entries))
            changes.append(f"{subject}: {more}")
        if scored_after_deletion and not after.table:
            cause = _(
                "Game {game} was deleted in one store and scored in the other. It has all its entries, and is deleted.",
                game=after.id,
            )
            way_out = remedy("To bring it back: {command}", command=Command("restore", after.id))
            conflicts.append(Conflict("deleted_and_played", paragraph(cause, way_out)))
        pending.changes += [] if after.table and after.deleted != before.deleted else changes  # Its round says that.
        pending.conflicts += conflicts
        if before.unimported or gave_way or is_continued:
            pending.arrive([after.id])
        elif not after.deleted:
            pending.duplicates += 1


def _round_of(game: Game | Summary) -> tuple[str, int] | None:
    return game.table and (game.table.tournament.id, game.table.round)


def _glance(state: GameState) -> GameKey:
    game = state.game
    has_twin = bool(game.origin and game.entries and not game.entries[0].at and not game.unimported)
    mark = game.origin.fingerprint if game.origin else fingerprint(state)
    return GameKey(game.uid, mark, has_twin, game.deleted, game.unimported, game.table)


def _uid_apart(game: Game, shared: int) -> str:
    """The same in both stores, and however far that copy has come since."""
    return digest_of(game.uid, game.entries[: shared + 1])


def _versions(ours: Game, theirs: Game, shared: int) -> Iterator[str]:
    """Where the copies part, and where each has come to."""
    for game, sentence in (
        (ours, translatable("Here: {entry}. Totals: {totals}")),
        (theirs, translatable("There: {entry}. Totals: {totals}")),
    ):
        state, entries = GameState(game), game.entries[shared : shared + 1]
        entry = describe(state, entries[0]) if entries else _("no such entry")
        yield "  " + _(
            sentence,
            entry=entry.rstrip("."),
            totals=listed(f"{player.name} {player.total}" for player in state.players),
        )
