"""Bringing in the games that were read from a table."""

from collections.abc import Sequence
from functools import cache, partial

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.exchange.pending import PendingImport, Prepared
from yatzy_cli.club.leagues.enrolment import enrol_all, league_for
from yatzy_cli.core.game.facts import Game, Origin
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import Ref, name_key, refuse_repeats
from yatzy_cli.exchange.drafts import Draft, fingerprint
from yatzy_cli.store.transaction import Transaction, new_id


def take_drafts(pending: PendingImport, drafts: Sequence[Draft], league: str | None) -> None:
    store, fresh = pending.store, _fresh(pending, drafts)
    players = _enrolled(store, [draft for draft, _mark in fresh])
    unfinished = {
        (game.date, frozenset(store.roster.identify(result.player) for result in game.results)): game.id
        for game in pending.games.values()
        if game.origin and not (game.finished or game.deleted)
    }
    league_of, ready = cache(partial(league_for, store)), []
    for draft, mark in store.progress(fresh, _("Importing games")):
        try:
            refuse_repeats(seats := tuple(players[key] for key in draft.names))
            name = league or draft.league
            ready.append(_prepared(pending, draft, mark, seats, league_of(name, draft.rules) if name else None))
        except YatzyError as error:
            if league is not None and error.code != "duplicate_player":
                raise  # It would be the same for every game.
            pending.refuse(f"{draft.where}: {' '.join(error.message.splitlines())}")
            continue
        store.notices += draft.warnings
        if earlier := unfinished.get((draft.date, frozenset(seats))):
            cause = _("{place} may be game {game}, which came in unfinished.", place=draft.where, game=earlier)
            store.notices.append(sentences(cause, remedy("If so: {command}", command=Command("delete", earlier))))
    for game in ready:
        if taken := pending.games.get(game.summary.uid):  # Its import was taken back, and its entries stay with it.
            old = pending.read(taken.id)
            pending.replace(old, old._replace(uid=id_from(old.uid, "taken back", old.id), table=None))
    pending.arrive(pending.add(ready))


def _fresh(pending: PendingImport, drafts: Sequence[Draft]) -> list[tuple[Draft, str]]:
    """Those that are valid and not here yet, each with its fingerprint."""
    known, fresh, uids = pending.by_fingerprint(), [], set()
    for draft in pending.store.progress(drafts, _("Checking games")):
        if not draft.valid:
            for label in draft.unknown_labels:
                pending.unknown_labels.setdefault(name_key(label), label)
            pending.refuse(*draft.problems)
            continue
        mark = pending.memory.once(draft, partial(_fingerprint, draft))
        if (known[mark] and known[mark].pop(0)) or pending.here(draft.uid) or (draft.uid and draft.uid in uids):
            pending.duplicates += 1
        else:
            fresh.append((draft, mark))
            uids.add(draft.uid)
    return fresh


def _fingerprint(draft: Draft) -> str:
    return fingerprint(GameState(draft.game()))


def _enrolled(store: Transaction, drafts: Sequence[Draft]) -> dict[str, Ref]:
    """By the keys of their names. The first spelling of a name is the one that is kept."""
    names: dict[str, str] = {}
    for draft in drafts:
        for key, name in draft.names.items():
            names.setdefault(key, name)
    players = enrol_all(store, list(names.values()), [draft.names for draft in drafts], announce=False)
    return dict(zip(names, players, strict=True))


def _prepared(pending: PendingImport, draft: Draft, mark: str, seats: tuple[Ref, ...], league: Ref | None) -> Prepared:
    def prepare() -> Prepared:
        uid = draft.uid or new_id(16)

        def game() -> Game:
            return draft.game()._replace(uid=uid, seats=seats, league=league, origin=Origin(mark))

        return pending.prepare(GameState(game()), game)

    return pending.memory.once((draft, seats, league), prepare)
