"""Setting another store's games beside ours."""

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
    as_given_up,
    given_up_in,
    is_from_a_table,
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
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.describing import describe

Pair = tuple[GameCopy | None, GameCopy]  # This is ours, if we have the game, and theirs.


class Update(NamedTuple):
    """What becomes of a game that both stores have."""

    before: Game
    after: Game
    conflicts: Sequence[Conflict] = ()
    scored_after_deletion: bool = False  # It was scored in one store, and deleted in the other.
    set_apart: Game | None = None  # This is our entries, if a person has chosen theirs.


def pairs(ours: Snapshot, theirs: Snapshot) -> Iterator[Pair]:
    """Yield each of their games with ours.

    Two laptops that imported one spreadsheet have other uids, so those go by fingerprint.
    """
    twins = ours.by_fingerprint(but_for=theirs.games)
    for uid, offered in theirs.games.items():
        own = ours.games.get(uid)
        game = offered.summary
        if game.origin and game.trace.began_in_a_table and not (game.unimported or ours.here(uid)):
            own = twins[game.origin.fingerprint].pop(0) if twins[game.origin.fingerprint] else own
        if not (own and game.unimported):
            yield own, offered


def ways_to_settle(source: Source) -> list[Text]:
    return [
        remedy(
            "To take the other store's, and keep this one's among the deleted games: {command}",
            command=Command("import", source.name, take_theirs=True),
        ),
        _("To keep this one's instead, do that in the other store, with an export from this one."),
    ]


class Comparison:
    """Decides for each game that both stores have. It changes nothing, since a tournament may yet be refused."""

    def __init__(self, ours: Snapshot, source: Source, *, take_theirs: bool) -> None:
        self._ours = ours
        self._source = source
        self._take_theirs = take_theirs
        self._who = cache(lambda seat: name_key(ours.club.identify(seat).name))

    def is_plainly_the_same(self, own: Summary, theirs: Summary) -> bool:
        """Tell whether the two copies are the same, as far as can be seen without reading either."""

        def facts(game: Summary) -> object:
            league = game.league and self._ours.club.own_id(game.league.id)
            players = [self._who(result.player) for result in game.results]
            return game.trace.digest, set(game.trace.changes), game.rules, game.date, league, game.deleted, players

        return facts(own) == facts(theirs) and not own.unimported and bool(own.table or not theirs.table)

    def of_games(self, both: Sequence[tuple[Game, Game]]) -> list[Update | Conflict]:
        """Return what becomes of each game. A conflict is a refusal."""
        outcomes = {own.id: self._of_game(own, theirs) for own, theirs in both}
        rounds = defaultdict(list)
        for own, theirs in both:
            if own.table and not own.deleted and self._seated(own) != self._seated(theirs):
                rounds[own.table.tournament.id, own.table.round].append((own, theirs))
        # A swap changes two games, and half of one would seat a player twice. Then all that are seated otherwise clash.
        for (tournament, number), reseated in rounds.items():
            if self._is_split(tournament, number, [outcomes[own.id] for own, _theirs in reseated]):
                outcomes |= {own.id: self._of_clash(own, theirs) for own, theirs in reseated}
        return list(outcomes.values())

    def _seated(self, game: Game) -> set[str]:
        return {self._who(player.ref) for player in GameState(game).players}

    def _is_split(self, tournament: str, number: int, outcomes: Sequence[Update | Conflict]) -> bool:
        updates = [outcome for outcome in outcomes if isinstance(outcome, Update)]
        games = (game.summary for game in self._ours.by_tournament()[tournament])
        seated = {
            game.id: {self._who(result.player) for result in game.results}
            for game in games
            if game.table and game.table.round == number and not game.deleted
        }
        seated |= {update.after.id: self._seated(update.after) for update in updates}
        seats = Counter(name for names in seated.values() for name in names)
        return len(updates) < len(outcomes) or max(seats.values(), default=0) > 1

    def _of_game(self, own: Game, theirs: Game) -> Update | Conflict:
        ours = _as_if_here(own, theirs)
        who = self._who
        is_equal = leads_to(ours, theirs, who) and leads_to(theirs, ours, who)
        ours_given_up = None if is_equal else as_given_up(ours, theirs, who)
        theirs_given_up = None if is_equal else as_given_up(theirs, ours, who)
        if ours_given_up and not theirs_given_up:
            return self._update(own, theirs, theirs, ours_given_up.kept_as)
        if theirs_given_up and not (ours_given_up or theirs_given_up.kept_as):
            return self._update(own, theirs, ours)
        if theirs_given_up and theirs_given_up.kept_as:
            if self._take_theirs:
                return self._of_clash(own, theirs)
            return self._gave_way(own, theirs, theirs_given_up.kept_as, both=bool(ours_given_up))
        winner = standing_copy(ours, theirs, who)
        if winner is None:
            return self._of_clash(own, theirs)
        loser = theirs if winner is ours else ours
        needs_no_trace = leads_to(loser, winner, who) or is_from_a_table(loser)
        return self._update(
            own, theirs, winner, given_up=None if needs_no_trace else GivenUp(loser.seats, loser.entries)
        )

    def _place(self, theirs: Game) -> str:
        return f"{self._source.name}, {_('Game {game}', game=theirs.id)}" if theirs.id else self._source.name

    def _gave_way(self, own: Game, theirs: Game, kept_as: str, *, both: bool) -> Update:
        """If each store has given up its own for the other's, nothing is taken, so that the choice is made again."""
        kept = self._ours.games.get(kept_as)
        cause = _(
            "{place} is the copy that gave way to game {game}. It is kept as the deleted game {copy}.",
            place=self._place(theirs),
            game=own.id,
            copy=kept.summary.id if kept else "–",
        )
        update = Update(own, own) if both else self._update(own, theirs, _as_if_here(own, theirs))
        return update._replace(
            conflicts=[*update.conflicts, Conflict("gave_way", paragraph(cause, ways_to_settle(self._source)[0]))]
        )

    def _of_clash(self, own: Game, theirs: Game) -> Update | Conflict:
        shared = shared_entries(own, theirs, self._who)
        if self._take_theirs or own.unimported:
            kept_as = id_from(own.uid, digest(to_json(own.entries)))
            return self._update(own, theirs, theirs, kept_as, GivenUp(own.seats, own.entries, shared, kept_as))
        cause = _(
            "It is game {game} here, and the two copies were scored differently from entry {entry} on.",
            game=own.id,
            entry=shared + 1,
        )
        if own.table and self._seated(own) != self._seated(theirs):
            cause = _("It is game {game} here, and one store has changed who sits at that table.", game=own.id)
        here = _where_it_parts(own, shared, translatable("Here: {entry}. Totals: {totals}"))
        there = _where_it_parts(theirs, shared, translatable("There: {entry}. Totals: {totals}"))
        return Conflict(
            "scored_twice", paragraph(f"{self._place(theirs)}: {cause}", here, there, *ways_to_settle(self._source))
        )

    def _update(
        self, own: Game, theirs: Game, winner: Game, kept_as: str | None = None, given_up: GivenUp | None = None
    ) -> Update:
        """Return the update that gives our game the winner's entries, and both histories."""
        ours = _as_if_here(own, theirs)
        club = self._ours.club
        before = history_of(ours).under(club.history.aliases)
        history = before.union(history_of(theirs))
        conflicts = list(Narrator("game", club, _("Game {game}", game=own.id)).conflicts(before, history))
        history = with_given_up(history, given_up) if given_up else history
        game = ours._replace(
            rules=winner.rules, seats=winner.seats, entries=winner.entries, table=ours.table or theirs.table
        )
        if history != before or own.unimported:
            game = with_history(game, history, [theirs.league, *(league.ref for league in club.leagues.values())])
        # Whichever store has the entries that the other lacks must not have seen the deletion.
        is_news = ours.entries != theirs.entries and (game.deleted, game.entries) != (ours.deleted, ours.entries)
        in_vain = (
            game.deleted and not winner.deleted and is_news and bool(winner.standing_entries()) and not own.unimported
        )
        return Update(own, game, conflicts, in_vain, set_apart(own, kept_as) if kept_as else None)


def _as_if_here(own: Game, theirs: Game) -> Game:
    """A game whose import was taken back comes in anew, but keeps what was scored in it here."""
    if not own.unimported:
        return own
    given_up = (change for change in own.history if given_up_in([change]))
    return brought_back(own)._replace(history=history_of(theirs).union(given_up))


def _where_it_parts(game: Game, shared: int, sentence: str) -> str:
    state = GameState(game)
    entry = describe(state, game.entries[shared]) if shared < len(game.entries) else _("no such entry")
    totals = listed(f"{player.name} {player.total}" for player in state.players)
    return "  " + _(sentence, entry=entry.rstrip("."), totals=totals)


def carry_out(plan: Plan, update: Update) -> None:
    before = update.before
    after = update.after
    if after != before:
        plan.after.put(GameCopy.of(after.in_place_of(before)))
    plan.conflicts += update.conflicts
    if update.set_apart:
        kept = plan.after.games.get(update.set_apart.uid)
        if kept and kept.summary.unimported:
            plan.after.put(kept.changed(lambda game: game._replace(origin=None)))
        copy = kept.summary.id if kept else plan.after.add(GameCopy.of(update.set_apart))
        plan.gave_way.setdefault(after.id, copy)
        cause = _(
            "Game {game} now has the other store's entries. This store's are kept as the deleted game {copy}.",
            game=after.id,
            copy=copy,
        )
        plan.conflicts.append(Conflict("scored_twice", cause))
    if update.scored_after_deletion and not after.table:
        cause = _(
            "Game {game} was deleted in one store and scored in the other. It has all its entries, and is deleted.",
            game=after.id,
        )
        way_out = remedy("To bring it back: {command}", command=Command("restore", after.id))
        plan.conflicts.append(Conflict("deleted_and_played", paragraph(cause, way_out)))
    plan.duplicates += not (after.deleted or brings_scores(before, after))


def brings_scores(before: Game, after: Game) -> bool:
    """Tell whether an import counts the game as one that has come in."""
    if before.unimported or before.entries == after.entries:
        return before.unimported
    is_continued = after.entries[: len(before.entries)] == before.entries
    totals = [sorted(player.total for player in GameState(game).players) for game in (before, after)]
    return is_continued or totals[0] != totals[1]
