"""Adding the games that were read from tables to a plan."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.club.exchange.additions import Addition, addition_to
from yatzy_cli.club.exchange.changed_rows import LeftTheFile
from yatzy_cli.club.leagues.enrolment import enrol_all, league_for, names_meant
from yatzy_cli.core.combining.plan import GameCopy, Plan
from yatzy_cli.core.game.facts import Game, Origin
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary, fingerprint, summarise
from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import Ref, name_key, refuse_repeats
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.notes import Note
from yatzy_cli.store.games import new_id
from yatzy_cli.store.transaction import Transaction


@dataclass
class TableNotes:
    """What there is to say of the tables of one import."""

    invalid: int = 0
    faults: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    unknown_labels: dict[str, str] = field(default_factory=dict)  # It is by their keys.
    additions: list[Addition] = field(default_factory=list)
    claimed: set[int] = field(default_factory=set)  # These are the games that a table still has as they came in.


class TableGames:
    """One file's. What is slow is worked out once, in case others change the store and the import starts again."""

    def __init__(self, drafts: Sequence[Draft], progress: Progress) -> None:
        self._drafts = drafts
        valid = progress([draft for draft in drafts if draft.valid], _("Checking games"))
        self._summaries = {draft: summarise(GameState(draft.game())) for draft in valid}
        self._copy = cache(self._made_copy)

    def add_to(self, plan: Plan, store: Transaction, league: str | None, notes: TableNotes) -> None:
        """New players and leagues go in the store's roster."""
        fresh = self._fresh(plan, notes)
        players = _enrolled(store, fresh)
        left_the_file = LeftTheFile(plan, store, notes.claimed)
        league_of = cache(partial(league_for, store))
        for draft in fresh:
            try:
                seats = tuple(players[key] for key in draft.names)
                refuse_repeats(seats)
                name = league or draft.league
                game = self._copy(draft, seats, league_of(name, draft.rules) if name else None)
            except YatzyError as error:
                if league is not None and error.code != "duplicate_player":
                    raise  # It would be the same for every game.
                notes.invalid += 1
                notes.faults.append(Note(error.code, draft.where, " ".join(error.message.splitlines())))
                continue
            if not draft.uid and left_the_file.takes(game, draft.where):
                continue
            notes.warnings += draft.warnings
            if unimported := plan.after.games.pop(game.summary.uid, None):  # Its entries stay with it.
                plan.after.put(
                    unimported.changed(lambda old: old._replace(uid=id_from(old.uid, "taken back", old.id), table=None))
                )
            plan.after.add(game)

    def _fresh(self, plan: Plan, notes: TableNotes) -> list[Draft]:
        """Return the drafts that are valid and not here yet."""
        known = plan.after.by_fingerprint()
        fresh = []
        uids = set()

        def claim_stored_game(draft: Draft, summary: Summary) -> bool:
            """Pair the draft with a stored game that has this summary's fingerprint. Return whether there was one."""
            unclaimed = known.get(fingerprint(summary))
            if not unclaimed:
                return False
            game = unclaimed.pop(0).summary
            notes.claimed.add(game.id)
            if addition := addition_to(game, draft):
                notes.additions.append(addition)
            return True

        for draft in self._drafts:
            if not draft.valid:
                for label in draft.unknown_labels:
                    notes.unknown_labels.setdefault(name_key(label), label)
                notes.invalid += 1
                notes.faults += draft.problems
            elif not (
                claim_stored_game(draft, self._summaries[draft])
                or plan.after.here(draft.uid)
                or (draft.uid and draft.uid in uids)
            ):
                fresh.append(draft)
                uids.add(draft.uid)
        # A game may have come in before it got its date. One that is still undated has had the first claim.
        if any(known.values()):
            fresh = [
                draft
                for draft in fresh
                if draft.uid or not claim_stored_game(draft, self._summaries[draft]._replace(date=None))
            ]
        plan.duplicates += len(self._summaries) - len(fresh)
        return fresh

    def _made_copy(self, draft: Draft, seats: tuple[Ref, ...], league: Ref | None) -> GameCopy:
        uid = draft.uid or new_id(16)
        summary = self._summaries[draft]

        def read() -> Game:
            return draft.game()._replace(uid=uid, seats=seats, league=league)

        results = tuple(result._replace(player=seat) for result, seat in zip(summary.results, seats, strict=True))
        return GameCopy(
            summary._replace(uid=uid, league=league, origin=Origin(fingerprint(summary)), results=results), read
        )


def _enrolled(store: Transaction, drafts: Sequence[Draft]) -> dict[str, Ref]:
    """Enrol the drafts' players, and return them by the keys of their names.

    A name's first spelling is the one that is kept.
    """
    names: dict[str, str] = {}
    for draft in drafts:
        for key, name in draft.names.items():
            names.setdefault(key, name)
    meant = [name for typed in names.values() for name in names_meant(store, typed)]
    players = enrol_all(store, meant, [draft.names for draft in drafts])
    return dict(zip(names, players, strict=True))
