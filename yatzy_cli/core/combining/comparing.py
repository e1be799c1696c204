"""This module compares another store's games with ours, and decides what becomes of each game that both have.

One copy's entries are always taken whole. The other copy is "given up", which is noted in the game's history.
If a person made that choice, the copy is also "set apart": it is kept as a deleted game, whose uid is `kept_as`.
Two copies "clash" if they were scored in different ways, so that no choice is safe.
A game is "unimported" if the import that brought it has been taken back.
A game's `table` is its place in a tournament, if it has one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from yatzy_cli.base.i18n import _, listed, translatable
from yatzy_cli.base.messages import Command, Text, paragraph, remedy
from yatzy_cli.core.codec import to_json
from yatzy_cli.core.combining.narration import Narrator
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, Source
from yatzy_cli.core.game.copies import (
    GivenUp,
    find_given_up,
    given_up_in,
    is_from_a_spreadsheet,
    leads_to,
    shared_entries,
    standing_copy,
    with_given_up,
)
from yatzy_cli.core.game.detail_keys import brought_back, history_of, set_apart, with_history
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import Conflict, digest, id_from
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.core.notation.describing import describe

Pair = tuple[GameCopy | None, GameCopy]  # This is ours, if we have the game, and theirs.


class Update(NamedTuple):
    """What becomes of a game that both stores have."""

    before: Game
    after: Game
    conflicts: Sequence[Conflict] = ()
    scored_after_deletion: bool = False  # It was scored in one store, and deleted in the other.
    set_apart: Game | None = None  # This deleted game keeps our entries, if a person has chosen theirs.


def pair_games(ours: Snapshot, theirs: Snapshot) -> Iterator[Pair]:
    """Yield a pair for each of their games: our copy of it, or None if we have none, and their copy.

    A game that they have unimported is left out if we have it. Two laptops that imported one spreadsheet gave its games
    different uids. Those are matched by fingerprint, which is a digest of the date, names and totals.
    `began_in_a_table` marks a game that came from a spreadsheet.
    """
    unmatched = ours.by_fingerprint(but_for=theirs.games)
    for uid, their_copy in theirs.games.items():
        our_copy = ours.games.get(uid)
        game = their_copy.summary
        if game.origin and game.trace.began_in_a_table and not game.unimported and not ours.present_game(uid):
            twins = unmatched[game.origin.fingerprint]
            if twins:
                our_copy = twins.pop(0)
        if our_copy and game.unimported:
            continue
        yield our_copy, their_copy


def ways_to_settle(source: Source) -> list[Text]:
    """Return two lines: how to take the other store's copy, and how to keep ours."""
    return [
        _way_to_take_theirs(source),
        _("To keep this one's instead, do that in the other store, with an export from this one."),
    ]


def _way_to_take_theirs(source: Source) -> Text:
    return remedy(
        "To take the other store's, and keep this one's among the deleted games: {command}",
        command=Command("import", source.name, take_theirs=True),
    )


class Comparison:
    """It decides for each game that both stores have. It changes nothing, since a tournament may yet be refused.

    In its methods, `stored` is our copy as the store has it, and `ours` is that copy as `_as_if_here` gives it.
    """

    def __init__(self, ours: Snapshot, source: Source, *, take_theirs: bool) -> None:
        @cache
        def person_in(seat: Ref) -> str:
            """Return a key that is the same for two seats of one person."""
            return name_key(ours.club.identify(seat).name)

        self._ours = ours
        self._source = source
        self._take_theirs = take_theirs
        self._person_in = person_in

    def is_plainly_the_same(self, ours: Summary, theirs: Summary) -> bool:
        """Tell whether the two copies are the same, as far as can be seen without reading either."""

        def facts(game: Summary) -> object:
            league_id = self._ours.club.own_id(game.league.id) if game.league else None
            players = [self._person_in(result.player) for result in game.results]
            return game.trace.digest, set(game.trace.changes), game.rules, game.date, league_id, game.deleted, players

        only_theirs_has_table = theirs.table is not None and ours.table is None
        return facts(ours) == facts(theirs) and not ours.unimported and not only_theirs_has_table

    def decide(self, both: Sequence[tuple[Game, Game]]) -> list[Update | Conflict]:
        """Return what becomes of each pair of our copy and theirs. A conflict means that theirs is refused."""
        outcomes = {stored.id: self._decide_game(stored, theirs) for stored, theirs in both}
        reseated_by_round = defaultdict(list)
        for stored, theirs in both:
            if stored.table and not stored.deleted and self._people_in(stored) != self._people_in(theirs):
                reseated_by_round[stored.table.tournament.id, stored.table.round].append((stored, theirs))
        # A swap of players changes two games, and taking only one of them would seat a player twice.
        # If that would happen, all the round's games that have other players in the two stores clash.
        for (tournament_id, round_number), reseated in reseated_by_round.items():
            round_outcomes = [outcomes[stored.id] for stored, _theirs in reseated]
            if self._would_split_a_swap(tournament_id, round_number, round_outcomes):
                for stored, theirs in reseated:
                    outcomes[stored.id] = self._decide_clash(stored, theirs)
        return list(outcomes.values())

    def _people_in(self, game: Game) -> set[str]:
        return {self._person_in(player.ref) for player in GameState(game).players}

    def _would_split_a_swap(self, tournament_id: str, round_number: int, outcomes: Sequence[Update | Conflict]) -> bool:
        """Tell whether any of a round's reseated games is refused, or the updates would seat someone twice in it."""
        updates = [outcome for outcome in outcomes if isinstance(outcome, Update)]
        people_by_game = {}
        for copy in self._ours.by_tournament()[tournament_id]:
            game = copy.summary
            if game.table and game.table.round == round_number and not game.deleted:
                people_by_game[game.id] = {self._person_in(result.player) for result in game.results}
        for update in updates:
            people_by_game[update.after.id] = self._people_in(update.after)
        seat_counts = Counter(person for people in people_by_game.values() for person in people)
        is_any_refused = len(updates) < len(outcomes)
        return is_any_refused or any(count > 1 for count in seat_counts.values())

    def _decide_game(self, stored: Game, theirs: Game) -> Update | Conflict:
        """Follow a choice between the copies that either store has made already, or else compare their entries.

        `leads_to(a, b)` means that b begins with all of a's entries. `find_given_up(a, b)` returns the record that b's
        store has given up the copy a, or None if a's store knows of it already or there is none.
        """
        ours = _as_if_here(stored, theirs)
        person_in = self._person_in
        if leads_to(ours, theirs, person_in) and leads_to(theirs, ours, person_in):
            return self._decide_by_entries(stored, ours, theirs)
        ours_given_up = find_given_up(ours, theirs, person_in)
        theirs_given_up = find_given_up(theirs, ours, person_in)
        if theirs_given_up and theirs_given_up.kept_as:
            if self._take_theirs:
                return self._decide_clash(stored, theirs)
            return self._keep_ours_again(stored, theirs, theirs_given_up.kept_as, both_given_up=bool(ours_given_up))
        if ours_given_up and not theirs_given_up:
            return self._update(stored, theirs, winner=theirs, kept_as=ours_given_up.kept_as)
        if theirs_given_up and not ours_given_up:
            return self._update(stored, theirs, winner=ours)
        return self._decide_by_entries(stored, ours, theirs)

    def _decide_by_entries(self, stored: Game, ours: Game, theirs: Game) -> Update | Conflict:
        """Take the copy that has all the scores of both. If neither has, they clash.

        The copy that loses is noted as given up, unless the winner only continues it or it came from a spreadsheet.
        """
        winner = standing_copy(ours, theirs, self._person_in)
        if winner is None:
            return self._decide_clash(stored, theirs)
        loser = theirs if winner is ours else ours
        needs_no_trace = leads_to(loser, winner, self._person_in) or is_from_a_spreadsheet(loser)
        if needs_no_trace:
            return self._update(stored, theirs, winner)
        return self._update(stored, theirs, winner, given_up=GivenUp(loser.seats, loser.entries))

    def _describe_place(self, theirs: Game) -> str:
        """Return the source's name, with the game's number there if it has one."""
        if not theirs.id:
            return self._source.name
        game = _("Game {game}", game=theirs.id)
        return f"{self._source.name}, {game}"

    def _keep_ours_again(self, stored: Game, theirs: Game, kept_as: str, *, both_given_up: bool) -> Update:
        """Keep our copy, and add a conflict which says that a person has set theirs apart before.

        `both_given_up` means that each store has given up its own copy for the other's. Then not even their history is
        taken, so that the choice is made again.
        """
        kept = self._ours.games.get(kept_as)
        kept_id = kept.summary.id if kept else "–"
        cause = _(
            "{place} is the copy that gave way to game {game}. It is kept as the deleted game {copy}.",
            place=self._describe_place(theirs),
            game=stored.id,
            copy=kept_id,
        )
        if both_given_up:
            update = Update(before=stored, after=stored)
        else:
            update = self._update(stored, theirs, winner=_as_if_here(stored, theirs))
        conflict = Conflict("gave_way", paragraph(cause, _way_to_take_theirs(self._source)))
        return update._replace(conflicts=[*update.conflicts, conflict])

    def _decide_clash(self, stored: Game, theirs: Game) -> Update | Conflict:
        """Take theirs and set ours apart, if that was asked for or ours is unimported. Otherwise refuse theirs."""
        shared = shared_entries(stored, theirs, self._person_in)
        if self._take_theirs or stored.unimported:
            entries_digest = digest(to_json(stored.entries))
            kept_as = id_from(stored.uid, entries_digest)
            given_up = GivenUp(stored.seats, stored.entries, shared, kept_as)
            return self._update(stored, theirs, winner=theirs, kept_as=kept_as, given_up=given_up)
        return self._refusal(stored, theirs, shared)

    def _refusal(self, stored: Game, theirs: Game, shared: int) -> Conflict:
        """Return the conflict for two copies that differ after their first `shared` entries."""
        if stored.table and self._people_in(stored) != self._people_in(theirs):
            cause = _("It is game {game} here, and one store has changed who sits at that table.", game=stored.id)
        else:
            cause = _(
                "It is game {game} here, and the two copies were scored differently from entry {entry} on.",
                game=stored.id,
                entry=shared + 1,
            )
        here = _describe_first_difference(stored, shared, translatable("Here: {entry}. Totals: {totals}"))
        there = _describe_first_difference(theirs, shared, translatable("There: {entry}. Totals: {totals}"))
        heading = f"{self._describe_place(theirs)}: {cause}"
        return Conflict("scored_twice", paragraph(heading, here, there, *ways_to_settle(self._source)))

    def _update(
        self, stored: Game, theirs: Game, winner: Game, kept_as: str | None = None, given_up: GivenUp | None = None
    ) -> Update:
        """Return the update that gives our game the winner's entries, and both histories.

        `given_up` is noted in the history. With `kept_as`, our entries are set apart under that uid.
        """
        ours = _as_if_here(stored, theirs)
        club = self._ours.club
        our_history = history_of(ours).with_aliases(club.history.aliases)
        history = our_history.union(history_of(theirs))
        narrator = Narrator("game", club, _("Game {game}", game=stored.id))
        conflicts = list(narrator.conflicts(our_history, history))
        if given_up:
            history = with_given_up(history, given_up)
        game = ours._replace(
            rules=winner.rules, seats=winner.seats, entries=winner.entries, table=ours.table or theirs.table
        )
        if history != our_history or stored.unimported:
            our_leagues = [league.ref for league in club.leagues.values()]
            game = with_history(game, history, [theirs.league, *our_leagues])
        scored_after_deletion = _was_scored_after_deletion(game, ours, theirs, winner) and not stored.unimported
        kept = set_apart(stored, kept_as) if kept_as else None
        return Update(stored, game, conflicts, scored_after_deletion, kept)


def _was_scored_after_deletion(combined: Game, ours: Game, theirs: Game, winner: Game) -> bool:
    """Tell whether this import shows that one store deleted the game while the other went on scoring it."""
    # Whichever store has the entries that the other lacks must not have seen the deletion.
    if not combined.deleted or winner.deleted or ours.entries == theirs.entries:
        return False
    is_news_here = combined.deleted != ours.deleted or combined.entries != ours.entries
    return is_news_here and bool(winner.standing_entries())


def _as_if_here(stored: Game, theirs: Game) -> Game:
    """Return our copy as it is to be compared with theirs.

    An unimported game comes in anew, with their history, but keeps what was scored in it and given up here.
    """
    if not stored.unimported:
        return stored
    given_up = (change for change in stored.history if given_up_in([change]))
    return brought_back(stored)._replace(history=history_of(theirs).union(given_up))


def _describe_first_difference(game: Game, shared: int, sentence: str) -> str:
    """Return the sentence, indented, with the game's first entry after the `shared` ones and with its totals."""
    state = GameState(game)
    entry = describe(state, game.entries[shared]) if shared < len(game.entries) else _("no such entry")
    totals = listed(f"{player.name} {player.total}" for player in state.players)
    return "  " + _(sentence, entry=entry.rstrip("."), totals=totals)


def carry_out(plan: Plan, update: Update) -> None:
    """Put the updated game and its conflicts in the plan, and add any deleted game that keeps our former entries.

    A game that is not deleted and brings no scores is counted among the plan's duplicates.
    """
    before = update.before
    after = update.after
    if after != before:
        plan.after.put(GameCopy.of(after.in_place_of(before)))  # It keeps its id, and gets a higher version.
    plan.conflicts += update.conflicts
    if update.set_apart:
        _keep_former_entries(plan, after.id, update.set_apart)
    if update.scored_after_deletion and not after.table:
        cause = _(
            "Game {game} was deleted in one store and scored in the other. It has all its entries, and is deleted.",
            game=after.id,
        )
        way_out = remedy("To bring it back: {command}", command=Command("restore", after.id))
        plan.conflicts.append(Conflict("deleted_and_played", paragraph(cause, way_out)))
    if not after.deleted and not brings_scores(before, after):
        plan.duplicates += 1


def _keep_former_entries(plan: Plan, game_id: int, former: Game) -> None:
    """Add the deleted game that keeps a game's former entries, unless the store has it already, and tell of it.

    If the store has it as unimported, it becomes an ordinary deleted game again.
    """
    kept = plan.after.games.get(former.uid)
    if kept is None:
        kept_id = plan.after.add(GameCopy.of(former))
    else:
        kept_id = kept.summary.id
        if kept.summary.unimported:
            plan.after.put(kept.changed(lambda game: game._replace(origin=None)))
    plan.gave_way.setdefault(game_id, kept_id)
    cause = _(
        "Game {game} now has the other store's entries. This store's are kept as the deleted game {copy}.",
        game=game_id,
        copy=kept_id,
    )
    plan.conflicts.append(Conflict("scored_twice", cause))


def brings_scores(before: Game, after: Game) -> bool:
    """Tell whether an import counts the game as one that has come in.

    It does if the game was unimported, has been continued, or has got other totals.
    """
    if before.unimported:
        return True
    if before.entries == after.entries:
        return False
    is_continued = after.entries[: len(before.entries)] == before.entries
    has_other_totals = _sorted_totals(before) != _sorted_totals(after)
    return is_continued or has_other_totals


def _sorted_totals(game: Game) -> list[int]:
    return sorted(player.total for player in GameState(game).players)
