"""Bringing in the games that were read from a table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.exchange.earlier_readings import Results, addition, earlier_fingerprints
from yatzy_cli.club.exchange.pending import PendingImport, Prepared
from yatzy_cli.club.leagues.enrolment import enrol_all, league_for
from yatzy_cli.core.game.facts import Game, Origin
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import Ref, name_key, refuse_repeats
from yatzy_cli.exchange.drafts import Draft, fingerprint_of
from yatzy_cli.exchange.notes import Note
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction


def take_drafts(pending: PendingImport, drafts: Sequence[Draft], league: str | None) -> None:
    store, fresh = pending.store, _fresh(pending, drafts)
    players = _enrolled(store, [draft for draft, _mark in fresh])
    earlier_game = _earlier_games(pending)
    league_of, ready, twins = cache(partial(league_for, store)), [], []
    for draft, mark in store.progress(fresh, _("Importing games")):
        try:
            refuse_repeats(seats := tuple(players[key] for key in draft.names))
            name = league or draft.league
            ready.append(_prepared(pending, draft, mark, seats, league_of(name, draft.rules) if name else None))
        except YatzyError as error:
            if league is not None and error.code != "duplicate_player":
                raise  # It would be the same for every game.
            pending.refuse()
            pending.faults.append(Note(error.code, draft.where, " ".join(error.message.splitlines())))
            continue
        pending.warnings += draft.warnings
        if earlier := earlier_game(draft, seats):
            twins.append((draft.where, earlier))
    for place, earlier in twins[:3]:
        cause = _("{place} may be game {game}, which came in before the file was changed.", place=place, game=earlier)
        store.notices.append(sentences(cause, remedy("If so: {command}", command=Command("delete", earlier))))
    if twins[3:]:
        store.notices.append(_("So may games {games}.", games=listed(game for _place, game in twins[3:])))
    for game in ready:
        if taken := pending.games.get(game.summary.uid):  # Its import was taken back, and its entries stay with it.
            old = pending.read(taken.id)
            pending.replace(old, old._replace(uid=id_from(old.uid, "taken back", old.id), table=None))
    pending.arrive(pending.add(ready))


def _earlier_games(pending: PendingImport) -> Callable[[Draft, tuple[Ref, ...]], int | None]:
    """Finds the game that a draft may have been: unfinished with the same players, or with two of its results."""
    identify, unfinished, by_result = cache(pending.store.roster.identify), {}, defaultdict(list)
    for game in pending.games.values():
        if game.origin and not game.deleted:
            if not game.finished:
                unfinished[game.date, frozenset(identify(result.player) for result in game.results)] = game.id
            for result in game.results if game.date and game.id not in pending.claimed else ():
                by_result[game.date, identify(result.player), result.total].append(game.id)

    def find(draft: Draft, seats: tuple[Ref, ...]) -> int | None:
        results = zip(seats, pending.memory.once(draft, partial(_results, draft)), strict=True)
        shared = Counter(
            game for seat, (_name, total) in results for game in by_result.get((draft.date, seat, total), ())
        )
        return unfinished.get((draft.date, frozenset(seats))) or next(
            (game for game in shared if shared[game] > 1), None
        )

    return find


def _fresh(pending: PendingImport, drafts: Sequence[Draft]) -> list[tuple[Draft, str]]:
    """Those that are valid and not here yet, each with its fingerprint."""
    known, fresh, uids = pending.by_fingerprint(), [], set()

    def is_known(draft: Draft, results: Results, marks: Iterable[tuple[str, bool]]) -> bool:
        for mark, differs in marks:
            if known.get(mark):
                pending.claimed.add((game := known[mark].pop(0)).id)
                pending.additions += filter(None, [addition(draft, game, results, differs)])
                return True
        return False

    for draft in pending.store.progress(drafts, _("Checking games")):
        if not draft.valid:
            for label in draft.unknown_labels:
                pending.unknown_labels.setdefault(name_key(label), label)
            pending.refuse()
            pending.faults += draft.problems
            continue
        results = pending.memory.once(draft, partial(_results, draft))
        mark = fingerprint_of(draft.date, results)
        if not (
            is_known(draft, results, [(mark, False)]) or pending.here(draft.uid) or (draft.uid and draft.uid in uids)
        ):
            fresh.append((draft, mark, results))
            uids.add(draft.uid)
    # A game that is read as it was has the first claim to the one in the store.
    may_be_known = any(known.values())
    new = [
        (draft, mark)
        for draft, mark, results in fresh
        if draft.uid or not (may_be_known and is_known(draft, results, earlier_fingerprints(draft, results)))
    ]
    pending.duplicates += sum(draft.valid for draft in drafts) - len(new)
    return new


def _results(draft: Draft) -> Results:
    return [(player.name, player.total) for player in GameState(draft.game()).players]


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
