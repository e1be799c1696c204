"""Add the games that were read from tables, which are spreadsheets, to the plan of an import.

A draft is a game as it was read. It has a uid only if the table gave it one, as this program's own exports do.
A fingerprint is a digest of a game's date, names and totals, by which a game that came in earlier is recognised.
A draft claims the stored game that it turns out to be, so that no other draft is taken for the same game.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import Progress
from yatzy_cli.club.exchange.additions import Addition, addition_to
from yatzy_cli.club.exchange.changed_rows import UnclaimedGames
from yatzy_cli.club.leagues.enrolment import enrol_all, find_or_create_league, names_meant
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

    invalid: int = 0  # So many games cannot be imported.
    faults: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    unknown_labels: dict[str, str] = field(default_factory=dict)  # Each is under its name key.
    additions: list[Addition] = field(default_factory=list)
    claimed: set[int] = field(default_factory=set)  # These are the ids of the stored games that a table still has.

    def add_invalid(self, draft: Draft) -> None:
        for label in draft.unknown_labels:
            self.unknown_labels.setdefault(name_key(label), label)
        self.invalid += 1
        self.faults += draft.problems


class TableGames:
    """The games in one file's tables.

    What is slow is worked out once, in case others change the store and the import starts again.
    """

    def __init__(self, drafts: Sequence[Draft], progress: Progress) -> None:
        self._drafts = drafts
        valid = progress([draft for draft in drafts if draft.valid], _("Checking games"))
        self._summaries = {draft: summarise(GameState(draft.game())) for draft in valid}
        self._cached_copy = cache(self._make_copy)

    def add_to(self, plan: Plan, store: Transaction, league: str | None, notes: TableNotes) -> None:
        """Add the games that are new to the plan, and what there is to say of them to `notes`.

        `league` overrides the league that a draft names. New players and leagues are added to the store's roster.
        """
        drafts = self._new_drafts(plan, notes)
        players = _enrol_players(store, drafts)
        unclaimed = UnclaimedGames(plan, store, notes.claimed)
        find_league = cache(partial(find_or_create_league, store))
        for draft in drafts:
            try:
                seats = tuple(players[key] for key in draft.names)
                refuse_repeats(seats)
                league_name = league or draft.league
                league_ref = find_league(league_name, draft.rules) if league_name else None
                game = self._cached_copy(draft, seats, league_ref)
            except YatzyError as error:
                if league is not None and error.code != "duplicate_player":
                    raise  # It would be the same for every game.
                notes.invalid += 1
                on_one_line = " ".join(error.message.splitlines())
                notes.faults.append(Note(error.code, draft.where, on_one_line))
                continue
            if not draft.uid and unclaimed.claim_for(game, draft.where):
                continue
            notes.warnings += draft.warnings
            # A game whose import was taken back may hold the uid. It gets another, and its entries stay with it.
            if unimported := plan.after.games.pop(game.summary.uid, None):
                plan.after.put(unimported.changed(_with_another_uid))
            plan.after.add(game)

    def _new_drafts(self, plan: Plan, notes: TableNotes) -> list[Draft]:
        """Return the drafts that are valid and not here yet. The others are counted as invalid or as duplicates.

        `notes` also gains the stored games that the duplicates claim, and any date or boxes that those games lack.
        """
        by_fingerprint = plan.after.by_fingerprint()

        def claim_stored_game(draft: Draft, summary: Summary) -> bool:
            """Pair the draft with a stored game that has this summary's fingerprint. Return whether there was one."""
            unclaimed = by_fingerprint.get(fingerprint(summary))
            if not unclaimed:
                return False
            game = unclaimed.pop(0).summary
            notes.claimed.add(game.id)
            if addition := addition_to(game, draft):
                notes.additions.append(addition)
            return True

        new_drafts = []
        new_uids = set()
        for draft in self._drafts:
            if not draft.valid:
                notes.add_invalid(draft)
                continue
            if claim_stored_game(draft, self._summaries[draft]) or plan.after.present_game(draft.uid):
                continue
            if draft.uid and draft.uid in new_uids:
                continue
            new_drafts.append(draft)
            new_uids.add(draft.uid)

        # A draft may have gained its date since it came in, so try the rest without dates. Exact matches came first.
        if any(by_fingerprint.values()):
            still_new = []
            for draft in new_drafts:
                if draft.uid or not claim_stored_game(draft, self._summaries[draft]._replace(date=None)):
                    still_new.append(draft)
            new_drafts = still_new
        plan.duplicates += len(self._summaries) - len(new_drafts)
        return new_drafts

    def _make_copy(self, draft: Draft, seats: tuple[Ref, ...], league: Ref | None) -> GameCopy:
        """Return the draft as a game for the plan, with the club's own players and league, and its fingerprint."""
        uid = draft.uid or new_id(16)
        summary = self._summaries[draft]

        def read() -> Game:
            return draft.game()._replace(uid=uid, seats=seats, league=league)

        results = tuple(result._replace(player=seat) for result, seat in zip(summary.results, seats, strict=True))
        origin = Origin(fingerprint(summary))
        return GameCopy(summary._replace(uid=uid, league=league, origin=origin, results=results), read)


def _with_another_uid(unimported: Game) -> Game:
    """Return a game whose import was taken back, under a uid of its own and outside any tournament."""
    uid = id_from(unimported.uid, "taken back", unimported.id)
    return unimported._replace(uid=uid, table=None)


def _enrol_players(store: Transaction, drafts: Sequence[Draft]) -> dict[str, Ref]:
    """Find or add the drafts' players in the roster, and return them by the keys of their names.

    A name's first spelling is the one that is kept.
    """
    names: dict[str, str] = {}
    for draft in drafts:
        for key, name in draft.names.items():
            names.setdefault(key, name)
    meant = []
    for typed in names.values():
        meant += names_meant(store, typed)
    players = enrol_all(store, meant, companies=[draft.names for draft in drafts])
    return dict(zip(names, players, strict=True))
