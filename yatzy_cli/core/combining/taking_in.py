"""This module takes in what another store has. The result is the union of both stores' changes, with no game twice.

A game's id is its number in one store, and its uid is the same in every store.
A game's `table` is its place in a tournament. A round is "seated" once its games have been made.
`histories` maps the id of each of the other store's tournaments to both stores' histories of it, as one.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.core.combining.comparing import Comparison, Update, carry_out, pair_games, ways_to_settle
from yatzy_cli.core.combining.narration import Narrator
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, Source, TournamentCopy
from yatzy_cli.core.combining.same_sheets import count_each_sheet_once
from yatzy_cli.core.game.detail_keys import uid_once_restored
from yatzy_cli.core.game.facts import Game, Origin, TournamentTable
from yatzy_cli.core.game.summary import Summary, fingerprint
from yatzy_cli.core.history import NO_HISTORY, Conflict, History, Key
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.league.club_repairs import settled_club, with_adjustments_once
from yatzy_cli.core.league.joining import joins_by_name, kept_apart
from yatzy_cli.core.league.nights import drawn_twice
from yatzy_cli.core.league.rival_settings import with_both_settings
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.tournament.tournament_keys import games_of_rounds, seated_games
from yatzy_cli.core.tournament.tournament_repairs import (
    clashing_round,
    with_lost_rounds,
    with_penalties_once,
    with_their_rounds,
)


class _OfferedGames(NamedTuple):
    """The other store's games, sorted by whether we have them."""

    new: list[GameCopy]
    differing: list[tuple[Game, Game]]  # Each is our copy and theirs, which are not plainly the same.
    known_there: set[str]  # These are the uids of their games, and of our copies of those.


def take_in(plan: Plan, source: Source, *, take_theirs: bool = False) -> None:
    """Add the source's club, games and tournaments to the plan.

    `take_theirs` decides where no choice is safe. Without it, such a game or tournament is refused.
    """
    _take_club(plan, source.store.club)
    ours = plan.after
    comparison = Comparison(ours, source, take_theirs=take_theirs)
    histories = _combine_tournament_histories(ours, source)
    known_here = [uid for uid in ours.games if ours.present_game(uid)]

    offered = _sort_offered_games(plan, source, comparison, histories, take_theirs=take_theirs)
    outcomes = comparison.decide(offered.differing)
    plan.refused += [outcome for outcome in outcomes if isinstance(outcome, Conflict)]
    updates = [outcome for outcome in outcomes if isinstance(outcome, Update)]
    refused_tournaments = _check_tournaments(plan, source, histories, updates, take_theirs=take_theirs)

    _take_games(plan, offered, updates, refused_tournaments)
    for tournament_id, history in histories.items():
        if tournament_id not in refused_tournaments:
            _take_tournament(plan, tournament_id, source.store.tournaments[tournament_id], history)

    only_ours = [uid for uid in known_here if uid not in offered.known_there]
    only_theirs = [uid for uid in sorted(source.store.games.keys() - known_here) if ours.present_game(uid)]
    count_each_sheet_once(plan, only_ours, only_theirs)
    plan.conflicts += drawn_twice(ours.club, _summaries(ours), _summaries(plan.before), _summaries(source.store))
    if source.lacks:
        games = listed(source.lacks)
        plan.notices.append(
            _("{file} is not whole: its store could not read these games: {games}.", file=source.name, games=games)
        )


def _summaries(store: Snapshot) -> list[Summary]:
    return [game.summary for game in store.games.values()]


def _sort_offered_games(
    plan: Plan, source: Source, comparison: Comparison, histories: Mapping[str, History], *, take_theirs: bool
) -> _OfferedGames:
    """Return the source's games that are new or differ from ours.

    Those that are the same as ours, and are not deleted, are counted as the plan's duplicates.
    """
    ours = plan.after
    ever_seated = _ever_seated_games(ours, source, histories)
    cancelled: set[str] = set()
    for history in histories.values():
        cancelled |= games_of_rounds(history) - seated_games(history)
    offered = _OfferedGames(new=[], differing=[], known_there=set(source.store.games))
    for our_copy, their_copy in pair_games(ours, source.store):
        game = their_copy.summary
        if our_copy:
            offered.known_there.add(our_copy.summary.uid)
        elif not take_theirs and game.uid in cancelled and ours.present_game(uid_once_restored(game.uid)):
            continue  # Its round was cancelled, and we have restored the game by itself, under another uid.
        # An export of one league has no tournaments, so their games come in as ordinary ones.
        if game.table and not game.deleted and game.uid not in ever_seated:
            their_copy = their_copy.placed(table=None)
        if our_copy is None:
            if not game.origin:
                their_copy = their_copy.placed(origin=Origin(fingerprint(game)))
            offered.new.append(their_copy)
        elif not comparison.is_plainly_the_same(our_copy.summary, their_copy.summary):
            offered.differing.append((our_copy.read(), their_copy.read()))
        elif not game.deleted:
            plan.duplicates += 1
    return offered


def _check_tournaments(
    plan: Plan, source: Source, histories: dict[str, History], updates: Sequence[Update], *, take_theirs: bool
) -> set[str]:
    """Refuse the tournaments that lack games or have a clashing round, and return their ids.

    With `take_theirs`, a clash is settled instead: that tournament gets their rounds, in `histories`.
    """
    refused = set()
    for tournament_id, theirs in source.store.tournaments.items():
        history = histories[tournament_id]
        round_number = _find_clashing_round(tournament_id, history, updates)
        if not _has_its_games(plan.after, source, tournament_id):
            cause = _("The tournament {name} cannot come in whole.", name=_tournament_name(theirs.history))
            plan.refuse("", f"{source.name}: {cause}", _("Import the other store's folder, or a new export from it."))
            refused.add(tournament_id)
        elif round_number and take_theirs:
            histories[tournament_id] = with_their_rounds(history, theirs.history.with_aliases(history.aliases))
        elif round_number:
            _refuse_round(plan, source, _tournament_name(theirs.history), round_number)
            refused.add(tournament_id)
    return refused


def _take_games(
    plan: Plan, offered: _OfferedGames, updates: Iterable[Update], refused_tournaments: Container[str]
) -> None:
    """Add the new games and carry out the updates, except for the games of refused tournaments."""
    ours = plan.after

    def is_refused(table: TournamentTable | None) -> bool:
        return table is not None and table.tournament.id in refused_tournaments

    for game in offered.new:
        if not is_refused(game.summary.table):
            ours.add(game)
    for update in updates:
        if not is_refused(update.after.table):
            carry_out(plan, update)
    # A game that was restored by itself rejoins its round, even if their copy of it is refused.
    for our_game, their_game in offered.differing:
        if not their_game.table or is_refused(their_game.table):
            continue
        kept = ours.games[our_game.uid]
        if not kept.summary.table:
            rejoined = kept.read()._replace(table=their_game.table)
            ours.put(GameCopy.of(rejoined.in_place_of(our_game)))  # It keeps its id, and gets a higher version.


def _take_club(plan: Plan, theirs: Roster) -> None:
    """Make one club of ours and theirs, joining players and leagues by name, and add the conflicts to the plan."""
    ours = plan.after.club
    history, parted = kept_apart(ours, theirs)
    history = history.with_values(joins_by_name(history, ours, theirs))
    history = roster_of(history).history  # This gives it the aliases that follow from the joins.
    history, rivals = with_both_settings(history, ours, theirs)
    history, given_twice = with_adjustments_once(history, ours.history, theirs.history)
    plan.after.club, repairs = settled_club(history, groups=())
    narrator = Narrator("club", plan.after.club)
    plan.conflicts += parted
    plan.conflicts += narrator.conflicts(ours.history.with_aliases(history.aliases), history)
    for rival in rivals:
        plan.conflicts += narrator.changed_in_both(rival.key, rival.kept, rival.other, history)
    plan.conflicts += repairs
    plan.conflicts += given_twice


def _tournament_name(history: History) -> str:
    return str(history.values[Key("name")])


def _combine_tournament_histories(ours: Snapshot, source: Source) -> dict[str, History]:
    """Return both stores' histories as one, for each of the source's tournaments, by its id.

    If our file was lost, our games can be of rounds that neither history has. Those rounds are added.
    """
    our_games = ours.by_tournament()
    histories = {}
    for tournament_id, their_copy in source.store.tournaments.items():
        our_copy = ours.tournaments.get(tournament_id) or TournamentCopy(NO_HISTORY, {})
        history = our_copy.history.union(their_copy.history).with_aliases(ours.club.history.aliases)
        listed_ids = set(our_copy.game_ids.values())
        unlisted = [
            game.summary
            for game in our_games[tournament_id]
            if game.summary.id not in listed_ids and game.summary.uid not in source.store.games
        ]
        histories[tournament_id] = with_lost_rounds(history, unlisted)
    return histories


def _ever_seated_games(ours: Snapshot, source: Source, histories: Mapping[str, History]) -> set[str]:
    """Return the uids of the games in every round that has been seated in either store, cancelled or not."""
    our_histories = [copy.history for copy in ours.tournaments.values() if not copy.unimported]
    uids: set[str] = set()
    for history in [*our_histories, *histories.values()]:
        uids |= games_of_rounds(history)
    listed_ids = {game_id for copy in source.store.tournaments.values() for game_id in copy.game_ids.values()}
    listed_uids = {uid for uid, game in source.store.games.items() if game.summary.id in listed_ids}
    return uids | listed_uids


def _find_clashing_round(tournament_id: str, history: History, updates: Iterable[Update]) -> int | None:
    """Return a round that is seated in two ways, or that one store has cancelled and the other has results for."""
    if round_number := clashing_round(history):
        return round_number
    for update in updates:
        table = update.after.table
        if update.scored_after_deletion and table and table.tournament.id == tournament_id:
            return table.round
    return None


def _refuse_round(plan: Plan, source: Source, name: str, number: int) -> None:
    cause = _(
        "Round {round} of {name} was seated in both stores, or cancelled in one and played in the other.",
        round=number,
        name=name,
    )
    cancel = remedy(
        "A round with no results can be cancelled, in either store: {command}",
        command=Command("tournament cancel", name),
    )
    plan.refuse("seated_twice", f"{source.name}: {cause}", cancel, *ways_to_settle(source))


def _has_its_games(ours: Snapshot, source: Source, tournament_id: str) -> bool:
    """Tell whether their tournament can come in whole.

    Each game that it lists must belong to it. A game that neither store has under its uid is let pass only if the
    source has a game with its id, or names that id as unreadable.
    """
    accounted_for = {*source.store.by_id(), *source.lacks, *source.invalid}
    for uid, game_id in source.store.tournaments[tournament_id].game_ids.items():
        game = source.store.games.get(uid) or ours.games.get(uid)
        if game and not _is_in_tournament(game, tournament_id):
            return False
        if not game and game_id not in accounted_for:
            return False
    return True


def _is_in_tournament(game: GameCopy, tournament_id: str) -> bool:
    table = game.summary.table
    return table is not None and table.tournament.id == tournament_id


def _take_tournament(plan: Plan, tournament_id: str, their_copy: TournamentCopy, history: History) -> None:
    """Put the tournament in the plan, with the history of both stores and with its games' ids in this one.

    Conflicts between the two copies are added to the plan. A penalty that both stores gave counts once.
    """
    ours = plan.after
    our_copy = ours.tournaments.get(tournament_id)
    game_ids = dict(our_copy.game_ids) if our_copy else {}
    for uid in their_copy.game_ids:
        game = ours.games.get(uid)
        if game and _is_in_tournament(game, tournament_id):
            game_ids[uid] = game.summary.id
    if our_copy:
        narrator = Narrator("tournament", ours.club, _tournament_name(our_copy.history))
        plan.conflicts += narrator.conflicts(our_copy.history.with_aliases(history.aliases), history)
        history, given_twice = with_penalties_once(history, our_copy.history, their_copy.history, ours.club.identify)
        plan.conflicts += given_twice
    ours.tournaments[tournament_id] = TournamentCopy(history, game_ids)
