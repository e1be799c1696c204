"""This module prepares the import of a source in format 1, which may be an old backup.

Format 1 kept no trace of what was taken back, so where the two stores differ, nobody can tell which is the newer.
To what is here already, the source may add only later entries, and rounds that have not been cancelled here.
Its other differences are reported as conflicts, and left out. What is `unimported` has had its import taken back.

"Ours" and "here" are this store, and "theirs" is the source. A history has the changes to each key, and a value for it.
"""

from collections.abc import Iterable

from yatzy_cli.base.i18n import _
from yatzy_cli.core.combining.comparing import pair_games
from yatzy_cli.core.combining.narration import Narrator
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, TournamentCopy
from yatzy_cli.core.game.detail_keys import history_of, with_history
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.history import OLDEST, History, Key, alike
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.league.club_repairs import settled_club
from yatzy_cli.core.league.joining import joins_by_name
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.tournament.tournament_keys import games_of_rounds, rounds_in


def undoing_nothing(plan: Plan, source: Snapshot) -> Snapshot:
    """Return the source with our values for all that is here already. What differs is added to the plan's conflicts."""
    club = _club_to_offer(plan, source.club)
    # Taking an import back is one store's own affair, but format 1 exported such games too.
    games = {uid: game for uid, game in source.games.items() if not game.summary.unimported}
    theirs = Snapshot(club, dict(source.tournaments), games)
    for tournament_id, offered in source.tournaments.items():
        own = plan.after.tournaments.get(tournament_id)
        if own and not own.unimported:
            history = _tournament_history_to_offer(plan, club, own.history, offered.history)
            seated_uids = games_of_rounds(history)
            _drop_games_of_other_rounds(theirs, offered.history, seated_uids)
            game_ids = {uid: game_id for uid, game_id in offered.game_ids.items() if uid in seated_uids}
            theirs.tournaments[tournament_id] = TournamentCopy(history, game_ids)
    for own_game, game in list(pair_games(plan.after, theirs)):
        if own_game and not own_game.summary.unimported:
            theirs.put(_game_to_offer(plan, club, own_game, game))
    return theirs


def _drop_games_of_other_rounds(theirs: Snapshot, their_tournament: History, seated_uids: set[str]) -> None:
    """Remove from `theirs` the games of the rounds that are not taken in: those with no game in `seated_uids`."""
    for their_round in rounds_in(their_tournament.tree()):
        # A round that is here may lack a game that was lost, so all of its games go on to sources.py.
        if seated_uids.isdisjoint(their_round.games):
            for uid in their_round.games:
                theirs.games.pop(uid, None)


def _report_differences(plan: Plan, narrator: Narrator, ours: History, theirs: History, keys: Iterable[Key]) -> None:
    """Add a conflict for each key whose values differ, unless this store is known to have changed it since."""
    both = ours.union(theirs)
    for key in keys:
        their_value = theirs.values.get(key)
        our_value = ours.values.get(key)
        if not alike(their_value, our_value) and not _was_changed_since(ours, key, their_value):
            plan.conflicts += narrator.undated_difference(key, our_value, their_value, both)


def _was_changed_since(ours: History, key: Key, their_value: object) -> bool:
    """Tell whether we have changed the key since their copy was made.

    We have if it once had their value here. If they have no value, we have if ours was set after format 1.
    """
    if their_value is None:
        return ours.stamp_of(key) > OLDEST
    return their_value in ours.all_values(key)


def _club_to_offer(plan: Plan, their_club: Roster) -> Roster:
    """Return our club, with those of their players and leagues that are not here. Differences become conflicts."""
    our_club = plan.after.club
    both = our_club.history.union(their_club.history)
    joins = joins_by_name(both, our_club, their_club)
    aliases = roster_of(both.with_values(joins)).history.aliases
    ours = our_club.history.with_aliases(aliases)
    theirs = their_club.history.with_aliases(aliases)
    our_ids = {key.id for key in ours.by_key if key.kind != "same"}
    their_ids = {key.id for key in theirs.by_key if key.kind != "same"}
    changes_to_newcomers = (change for change in theirs if theirs.key_of(change).id not in our_ids)
    history = ours.union(changes_to_newcomers).with_values(joins)
    shared_keys = [key for key in ours.values | theirs.values if key.id in our_ids and key.id in their_ids]
    narrator = Narrator("club", roster_of(history))
    _report_differences(plan, narrator, ours, theirs, shared_keys)
    club, repairs = settled_club(history, (), their_ids - our_ids)
    plan.conflicts += repairs
    return club


def _tournament_history_to_offer(plan: Plan, club: Roster, ours: History, theirs: History) -> History:
    """Return our history, with their later rounds and, if there are any, their new entrants.

    The differences that remain are added to the plan's conflicts.
    """
    ours = ours.with_aliases(club.history.aliases)
    theirs = theirs.with_aliases(club.history.aliases)
    rounds = _later_rounds(plan.after, ours, theirs)

    def is_taken(key: Key) -> bool:
        is_new_entrant = key.kind == "entrant" and key._replace(part="name") not in ours.by_key
        return key in rounds or (is_new_entrant and bool(rounds))

    history = ours.union(change for change in theirs if is_taken(theirs.key_of(change)))
    keys = [key for key in history.values | theirs.values if key in theirs.values or key.kind != "round"]
    narrator = Narrator("tournament", club, ours.values[Key("name")])
    _report_differences(plan, narrator, history, theirs, keys)
    return history


def _later_rounds(store: Snapshot, ours: History, theirs: History) -> set[Key]:
    """Return the keys of their rounds that are not seated here, up to the first that has been cancelled here."""
    rounds = set()
    for seated in rounds_in(theirs.tree()):
        key = Key("round", seated.games[0])
        if key in ours.values:
            continue
        our_copies = (store.present_game(uid) for uid in seated.games)
        is_cancelled = key in ours.by_key or any(game and game.summary.deleted for game in our_copies)
        if is_cancelled:
            break
        rounds.add(key)
    return rounds


def _game_to_offer(plan: Plan, club: Roster, own: GameCopy, offered: GameCopy) -> GameCopy:
    """Return their entries, with our date, league and deletion. Differences in those become conflicts."""
    our_game = own.read()
    ours = history_of(our_game).with_aliases(club.history.aliases)
    theirs = history_of(offered.read()).with_aliases(club.history.aliases)
    narrator = Narrator("game", club, _("Game {game}", game=our_game.id))
    _report_differences(plan, narrator, ours, theirs, ours.values | theirs.values)

    def with_our_details(their_game: Game) -> Game:
        game = with_history(their_game, history_of(our_game), [our_game.league])
        return game._replace(history=our_game.history)

    return offered.changed(with_our_details)
