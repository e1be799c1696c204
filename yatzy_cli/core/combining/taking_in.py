"""Taking in what another store has: the union of the two stores' changes, with no game twice."""

from collections.abc import Iterable, Mapping, Sequence

from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.core.combining.comparing import Comparison, Update, carry_out, pairs, ways_to_settle
from yatzy_cli.core.combining.narration import Narrator
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, Source, TournamentCopy
from yatzy_cli.core.combining.same_sheets import count_each_sheet_once
from yatzy_cli.core.game.detail_keys import uid_once_restored
from yatzy_cli.core.game.facts import Origin, TournamentTable
from yatzy_cli.core.game.summary import fingerprint
from yatzy_cli.core.history import NO_HISTORY, Conflict, History, Key
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.league.club_repairs import settled_club, with_adjustments_once
from yatzy_cli.core.league.joining import kept_apart, namesakes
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


def take_in(plan: Plan, source: Source, *, take_theirs: bool = False) -> None:
    """`take_theirs` decides where no choice is safe. Without it, such a game or tournament is refused."""
    _take_club(plan, source.store.club)
    ours = plan.after
    comparison = Comparison(plan.after, source, take_theirs=take_theirs)
    at_tables = ours.by_tournament()
    histories = {
        key: _both_histories(plan, key, copy, at_tables[key], source) for key, copy in source.store.tournaments.items()
    }
    seated = _seated_games(ours, source, histories)
    cancelled = {uid for history in histories.values() for uid in games_of_rounds(history) - seated_games(history)}
    new = []
    both = []
    known_here = [uid for uid in ours.games if ours.here(uid)]
    known_there = set(source.store.games)
    for own, theirs in pairs(ours, source.store):
        game = theirs.summary
        if own:
            known_there.add(own.summary.uid)
        if not (own or take_theirs) and game.uid in cancelled and ours.here(uid_once_restored(game.uid)):
            continue
        # An export of one league has no tournaments, so their games come in as ordinary ones.
        if game.table and not (game.deleted or game.uid in seated):
            theirs = theirs.placed(table=None)
        if own is None:
            new.append(theirs if game.origin else theirs.placed(origin=Origin(fingerprint(game))))
        elif comparison.is_plainly_the_same(own.summary, theirs.summary):
            plan.duplicates += not game.deleted
        else:
            both.append((own.read(), theirs.read()))
    outcomes = comparison.of_games(both)
    plan.refused += (outcome for outcome in outcomes if isinstance(outcome, Conflict))
    updates = [outcome for outcome in outcomes if isinstance(outcome, Update)]

    refused = set()
    for key, offered in source.store.tournaments.items():
        clash = _clash(key, histories[key], updates)
        if not _has_its_games(ours, source, key):
            cause = _("The tournament {name} cannot come in whole.", name=_name(offered.history))
            plan.refuse("", f"{source.name}: {cause}", _("Import the other store's folder, or a new export from it."))
            refused.add(key)
        elif clash and take_theirs:
            histories[key] = with_their_rounds(histories[key], offered.history.under(histories[key].aliases))
        elif clash:
            _refuse_round(plan, source, _name(offered.history), clash)
            refused.add(key)

    def is_taken(table: TournamentTable | None) -> bool:
        return not (table and table.tournament.id in refused)

    for arrival in (game for game in new if is_taken(game.summary.table)):
        ours.add(arrival)
    for update in (update for update in updates if is_taken(update.after.table)):
        carry_out(plan, update)
    for own_game, their_game in both:  # A game that was restored by itself rejoins its round, even if it is refused.
        if their_game.table and is_taken(their_game.table) and not (kept := ours.games[own_game.uid]).summary.table:
            ours.put(GameCopy.of(kept.read()._replace(table=their_game.table).in_place_of(own_game)))
    for key in (key for key in histories if key not in refused):
        _keep_tournament(plan, key, source.store.tournaments[key], histories[key])
    only_ours = [uid for uid in known_here if uid not in known_there]
    only_theirs = [uid for uid in sorted(source.store.games.keys() - known_here) if ours.here(uid)]
    count_each_sheet_once(plan, only_ours, only_theirs)
    sides = ([game.summary for game in side.games.values()] for side in (ours, plan.before, source.store))
    plan.conflicts += drawn_twice(ours.club, *sides)
    if source.lacks:
        games = listed(source.lacks)
        plan.notices.append(
            _("{file} is not whole: its store could not read these games: {games}.", file=source.name, games=games)
        )


def _take_club(plan: Plan, theirs: Roster) -> None:
    ours = plan.after.club
    history, parted = kept_apart(ours, theirs)
    history = roster_of(history.with_values(namesakes(history, ours, theirs))).history
    history, rivals = with_both_settings(history, ours, theirs)
    history, given_twice = with_adjustments_once(history, ours.history, theirs.history)
    plan.after.club, repairs = settled_club(history, ())
    narrator = Narrator("club", plan.after.club)
    plan.conflicts += parted
    plan.conflicts += narrator.conflicts(ours.history.under(history.aliases), history)
    for rival in rivals:
        plan.conflicts += narrator.changed_in_both(rival.key, rival.kept, rival.other, history)
    plan.conflicts += [*repairs, *given_twice]


def _name(tournament: History) -> str:
    return str(tournament.values[Key("name")])


def _both_histories(plan: Plan, key: str, theirs: TournamentCopy, games: Sequence[GameCopy], source: Source) -> History:
    """Return the tournament's two histories as one.

    If our file was lost, our games can be of rounds that neither has.
    """
    own = plan.after.tournaments.get(key) or TournamentCopy(NO_HISTORY, {})
    history = own.history.union(theirs.history).under(plan.after.club.history.aliases)
    listed_ids = set(own.game_ids.values())
    unlisted = [
        game.summary
        for game in games
        if game.summary.id not in listed_ids and game.summary.uid not in source.store.games
    ]
    return with_lost_rounds(history, unlisted)


def _seated_games(ours: Snapshot, source: Source, histories: Mapping[str, History]) -> set[str]:
    """Return the uids of the games in every round that has been seated, cancelled or not."""
    own = (copy.history for copy in ours.tournaments.values() if not copy.unimported)
    seated = {uid for history in (*own, *histories.values()) for uid in games_of_rounds(history)}
    listed_ids = {game for copy in source.store.tournaments.values() for game in copy.game_ids.values()}
    return seated | {uid for uid, game in source.store.games.items() if game.summary.id in listed_ids}


def _clash(key: str, history: History, updates: Iterable[Update]) -> int | None:
    """Return a round that is seated in two ways, or that one store has cancelled and the other has results for."""
    tables = (update.after.table for update in updates if update.scored_after_deletion)
    return clashing_round(history) or next(
        (table.round for table in tables if table and table.tournament.id == key), None
    )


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


def _has_its_games(ours: Snapshot, source: Source, key: str) -> bool:
    """Tell whether its rounds list only its own games, and none that is absent without its store having said so."""
    accounted_for = {*source.store.by_id(), *source.lacks, *source.invalid}
    for uid, game_id in source.store.tournaments[key].game_ids.items():
        if game := source.store.games.get(uid) or ours.games.get(uid):
            if not (game.summary.table and game.summary.table.tournament.id == key):
                return False
        elif game_id not in accounted_for:
            return False
    return True


def _keep_tournament(plan: Plan, key: str, theirs: TournamentCopy, history: History) -> None:
    ours = plan.after
    own = plan.after.tournaments.get(key)
    game_ids = dict(own.game_ids if own else {})
    for uid in theirs.game_ids:
        game = ours.games.get(uid)
        if game and game.summary.table and game.summary.table.tournament.id == key:
            game_ids[uid] = game.summary.id
    if own:
        narrator = Narrator("tournament", ours.club, _name(own.history))
        plan.conflicts += narrator.conflicts(own.history.under(history.aliases), history)
        history, given_twice = with_penalties_once(history, own.history, theirs.history, ours.club.identify)
        plan.conflicts += given_twice
    ours.tournaments[key] = TournamentCopy(history, game_ids)
