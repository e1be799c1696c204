"""What can be taken from a store in format 1, which kept no trace of what had been taken back.

To what is here already, it adds only later entries, and rounds that have not been cancelled here. Its other
differences are named. What is left is a source like any other.
"""

from collections.abc import Iterable

from yatzy_cli.base.i18n import _
from yatzy_cli.core.combining.games import pairs
from yatzy_cli.core.combining.narration import Narrator
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, Source, TournamentCopy
from yatzy_cli.core.game.history import history_of, with_history
from yatzy_cli.core.history import OLDEST, History, Key, alike
from yatzy_cli.core.league.history import roster_of
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.league.settling import namesakes, settled_club
from yatzy_cli.core.tournament.history import games_of_rounds, rounds_in
from yatzy_cli.store.files import CLUB
from yatzy_cli.store.sources import Offer


def trimmed(plan: Plan, offer: Offer) -> Source:
    source, old = offer.source, offer.in_format_1
    theirs = Snapshot(source.store.club, dict(source.store.tournaments), dict(source.store.games))
    if CLUB in old:
        theirs.club = _club(plan, theirs.club)
    club = roster_of(
        plan.after.club.history.union(theirs.club.history).with_values(namesakes(plan.after.club, theirs.club))
    )
    for key in old & theirs.tournaments.keys():
        own, offered = plan.after.tournaments.get(key), theirs.tournaments[key]
        if own and not own.unimported:
            history = _tournament(plan, club, own.history, offered.history)
            for uid in games_of_rounds(offered.history) - games_of_rounds(history):
                theirs.games.pop(uid, None)
            game_ids = {uid: game for uid, game in offered.game_ids.items() if uid in games_of_rounds(history)}
            theirs.tournaments[key] = TournamentCopy(history, game_ids)
    for uid in [uid for uid, game in theirs.games.items() if uid in old and game.summary.unimported]:
        del theirs.games[uid]
    for own_game, game in list(pairs(plan.after, theirs)):
        if game.summary.uid in old and own_game and not own_game.summary.unimported:
            theirs.put(_game(plan, club, own_game, game))
    return source._replace(store=theirs)


def _name_differences(plan: Plan, narrator: Narrator, ours: History, theirs: History, keys: Iterable[Key]) -> None:
    """What their copy has otherwise than we have, unless we know that we changed it since."""
    both = ours.union(theirs)
    for key in keys:
        value = theirs.values.get(key)
        if not alike(value, ours.values.get(key)):
            is_outgrown = ours.stamp_of(key) > OLDEST if value is None else value in ours.all_values(key)
            plan.conflicts += () if is_outgrown else narrator.not_applied(key, value, ours.values.get(key), both)


def _club(plan: Plan, their_club: Roster) -> Roster:
    """Ours, with the players and leagues that are not here."""
    joins = namesakes(plan.after.club, their_club)
    aliases = roster_of(plan.after.club.history.union(their_club.history).with_values(joins)).history.aliases
    ours, theirs = plan.after.club.history.under(aliases), their_club.history.under(aliases)
    here, there = ({key.id for key in side.by_key if key.kind != "same"} for side in (ours, theirs))
    history = ours.union(change for change in theirs if theirs.key_of(change).id not in here).with_values(joins)
    keys = [key for key in {**ours.values, **theirs.values} if key.id in here and key.id in there]
    _name_differences(plan, Narrator("club", roster_of(history)), ours, theirs, keys)
    club, repairs = settled_club(history, (), there - here)
    plan.conflicts += repairs
    return club


def _tournament(plan: Plan, club: Roster, ours: History, theirs: History) -> History:
    """Ours, with their later rounds up to the first that has been cancelled here, and whoever may sit in them."""
    ours, theirs = ours.under(club.history.aliases), theirs.under(club.history.aliases)
    rounds = set()
    for seated in rounds_in(theirs.tree()):
        key, games = Key("round", seated.games[0]), filter(None, map(plan.after.here, seated.games))
        if key not in ours.values:
            if key in ours.by_key or any(game.summary.deleted for game in games):
                break
            rounds.add(key)

    def is_taken(key: Key) -> bool:
        return key in rounds or bool(rounds and key.kind == "entrant" and key._replace(part="name") not in ours.by_key)

    history = ours.union(change for change in theirs if is_taken(theirs.key_of(change)))
    keys = [key for key in {**history.values, **theirs.values} if key in theirs.values or key.kind != "round"]
    _name_differences(plan, Narrator("tournament", club, ours.values[Key("name")]), history, theirs, keys)
    return history


def _game(plan: Plan, club: Roster, own: GameCopy, theirs: GameCopy) -> GameCopy:
    """Their entries, with our date, league and deletion."""
    game = own.read()
    before, offered = (history_of(each).under(club.history.aliases) for each in (game, theirs.read()))
    narrator = Narrator("game", club, _("Game {game}", game=game.id))
    _name_differences(plan, narrator, before, offered, {**before.values, **offered.values})
    return theirs.changed(
        lambda each: with_history(each, history_of(game), [game.league])._replace(history=game.history)
    )
