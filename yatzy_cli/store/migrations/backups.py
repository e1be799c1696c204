"""A source in format 1, which may be an old backup.

Format 1 kept no trace of what was taken back, so nobody can tell whether its word or this store's is the later one. To
what is here already, it adds only later entries, and rounds that have not been cancelled here. Its other differences
are named, and left out.
"""

from collections.abc import Iterable

from yatzy_cli.base.i18n import _
from yatzy_cli.core.combining.comparing import pairs
from yatzy_cli.core.combining.narration import Narrator
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, TournamentCopy
from yatzy_cli.core.game.detail_keys import history_of, with_history
from yatzy_cli.core.history import OLDEST, History, Key, alike
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.league.club_repairs import settled_club
from yatzy_cli.core.league.joining import namesakes
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.tournament.tournament_keys import games_of_rounds, rounds_in


def undoing_nothing(plan: Plan, source: Snapshot) -> Snapshot:
    """Return the source with this store's word on all that is here. What differs is added to the plan's conflicts."""
    club = _club(plan, source.club)
    # Taking an import back is one store's own affair, but format 1 exported such games too.
    games = {uid: game for uid, game in source.games.items() if not game.summary.unimported}
    theirs = Snapshot(club, dict(source.tournaments), games)
    for key, offered in source.tournaments.items():
        own = plan.after.tournaments.get(key)
        if own and not own.unimported:
            history = _tournament(plan, club, own.history, offered.history)
            seated = games_of_rounds(history)
            for their_round in rounds_in(offered.history.tree()):
                # A round that is here may lack a game that was lost, so those go on to sources.py.
                if seated.isdisjoint(their_round.games):
                    for uid in their_round.games:
                        games.pop(uid, None)
            game_ids = {uid: game_id for uid, game_id in offered.game_ids.items() if uid in seated}
            theirs.tournaments[key] = TournamentCopy(history, game_ids)
    for own_game, game in list(pairs(plan.after, theirs)):
        if own_game and not own_game.summary.unimported:
            theirs.put(_game(plan, club, own_game, game))
    return theirs


def _name_differences(plan: Plan, narrator: Narrator, ours: History, theirs: History, keys: Iterable[Key]) -> None:
    """Name what their copy has otherwise than ours, unless this store is known to have changed it since."""
    both = ours.union(theirs)
    for key in keys:
        value = theirs.values.get(key)
        if alike(value, ours.values.get(key)):
            continue
        is_outgrown = ours.stamp_of(key) > OLDEST if value is None else value in ours.all_values(key)
        if not is_outgrown:
            plan.conflicts += narrator.undated_difference(key, ours.values.get(key), value, both)


def _club(plan: Plan, their_club: Roster) -> Roster:
    """Return our club, with those of their players and leagues that are not here."""
    our_club = plan.after.club
    joins = namesakes(our_club.history.union(their_club.history), our_club, their_club)
    aliases = roster_of(our_club.history.union(their_club.history).with_values(joins)).history.aliases
    ours = our_club.history.under(aliases)
    theirs = their_club.history.under(aliases)
    here = {key.id for key in ours.by_key if key.kind != "same"}
    there = {key.id for key in theirs.by_key if key.kind != "same"}
    history = ours.union(change for change in theirs if theirs.key_of(change).id not in here).with_values(joins)
    shared_keys = [key for key in ours.values | theirs.values if key.id in here and key.id in there]
    _name_differences(plan, Narrator("club", roster_of(history)), ours, theirs, shared_keys)
    club, repairs = settled_club(history, (), there - here)
    plan.conflicts += repairs
    return club


def _tournament(plan: Plan, club: Roster, ours: History, theirs: History) -> History:
    """Return our history, with their later rounds and whoever may sit in them."""
    ours = ours.under(club.history.aliases)
    theirs = theirs.under(club.history.aliases)
    rounds = _later_rounds(plan.after, ours, theirs)

    def is_taken(key: Key) -> bool:
        is_new_entrant = key.kind == "entrant" and key._replace(part="name") not in ours.by_key
        return key in rounds or (is_new_entrant and bool(rounds))

    history = ours.union(change for change in theirs if is_taken(theirs.key_of(change)))
    keys = [key for key in history.values | theirs.values if key in theirs.values or key.kind != "round"]
    _name_differences(plan, Narrator("tournament", club, ours.values[Key("name")]), history, theirs, keys)
    return history


def _later_rounds(store: Snapshot, ours: History, theirs: History) -> set[Key]:
    """Return the keys of their rounds that are not seated here, up to the first that has been cancelled here."""
    rounds = set()
    for seated in rounds_in(theirs.tree()):
        key = Key("round", seated.games[0])
        if key in ours.values:
            continue
        games_here = filter(None, map(store.here, seated.games))
        if key in ours.by_key or any(game.summary.deleted for game in games_here):
            break
        rounds.add(key)
    return rounds


def _game(plan: Plan, club: Roster, own: GameCopy, offered: GameCopy) -> GameCopy:
    """Return their entries, with our date, league and deletion."""
    game = own.read()
    ours = history_of(game).under(club.history.aliases)
    theirs = history_of(offered.read()).under(club.history.aliases)
    narrator = Narrator("game", club, _("Game {game}", game=game.id))
    _name_differences(plan, narrator, ours, theirs, ours.values | theirs.values)
    return offered.changed(
        lambda their_game: with_history(their_game, history_of(game), [game.league])._replace(history=game.history)
    )
