"""Take the snapshot of the store that a plan starts from, and save what the plan leads to.

A plan is what an import or an unimport would do: it has the snapshots `before` and `after`.
A `GameCopy` has a game's summary, and reads the game's entries only when they are needed.
"""

from collections.abc import Hashable, Iterator
from functools import partial

from yatzy_cli.base import clock
from yatzy_cli.base.doubts import Doubt
from yatzy_cli.base.i18n import _
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, TournamentCopy
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.history import Key
from yatzy_cli.core.league.closed import ClubState, changed_seasons
from yatzy_cli.core.league.club_keys import roster_of
from yatzy_cli.core.tournament.tournament_keys import tournament_of
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.files import Content
from yatzy_cli.store.layout import game_file
from yatzy_cli.store.transaction import Transaction

# These are new games' files. They are kept, in case others change the store meanwhile and the import starts again.
PreparedFiles = dict[Hashable, Content]


def snapshot_of(store: Transaction) -> Snapshot:
    """Return the store's roster, tournaments and games as they are stored. Refuse if a game's file is damaged."""

    def read(game_id: int) -> Game:
        state = store.committed_game(game_id)
        if state is None:
            raise DamagedFileError(store.root, game_file(game_id), _("it is missing"))
        return state.game

    roster = store.whole_roster()
    survey = store.summaries.survey(let_go=False, as_stored=True)
    if survey.damaged:
        raise survey.damaged[0]  # It may be one of the games to import, which would then be here twice.
    tournaments = {}
    for tournament in store.tournaments.survey().tournaments:
        game_ids = store.tournaments.game_ids(tournament)
        tournaments[tournament.id] = TournamentCopy(tournament.history, game_ids, tournament.unimported)
    games = {game.uid: GameCopy(game, partial(read, game.id)) for game in survey.games}
    return Snapshot(roster_of(roster.history), tournaments, games, store.first_free_id())


def seasons_changed_by(plan: Plan) -> Iterator[Doubt]:
    """Return a question to the user for each ended season whose places or prizes the plan would change."""
    return changed_seasons(_club_state(plan.before), _club_state(plan.after), clock.day_of_play())


def _club_state(snapshot: Snapshot) -> ClubState:
    return ClubState(snapshot.club, [game.summary for game in snapshot.games.values()])


def apply_plan(store: Transaction, plan: Plan, label: str, prepared: PreparedFiles) -> None:
    """Save all that the plan changes.

    `label` is for the progress bar. `prepared` has the new games' files from an earlier try, and gains any others.
    """
    store.replace_roster(roster_of(plan.after.club.history))
    _save_games(store, plan, label, prepared)
    _save_tournaments(store, plan)
    _note_renamed_tournaments(store, plan)
    if plan.after.next_id > plan.before.next_id:
        store.move_bookmarks(next_game=plan.after.next_id)


def _save_games(store: Transaction, plan: Plan, label: str, prepared: PreparedFiles) -> None:
    """Save each game that the plan adds or changes. A new game's file is made only once, and is kept in `prepared`."""
    for before, game in store.progress(plan.changed_games(), label):
        if before:
            content = store.prepare_game(game.read())
        else:
            key = (game.stored, game.summary.table, game.summary.origin)
            if key not in prepared:
                prepared[key] = store.prepare_game(game.read())
            content = prepared[key]
        store.put_game(game.summary.id, content)


def _save_tournaments(store: Transaction, plan: Plan) -> None:
    for tournament_id, copy in plan.changed_tournaments().items():
        store.tournaments.load(tournament_id)  # A damaged file is refused, and never overwritten.
        tournament = tournament_of(tournament_id, copy.history, copy.game_ids)
        store.tournaments.save(tournament._replace(unimported=copy.unimported), copy.game_ids)


def _note_renamed_tournaments(store: Transaction, plan: Plan) -> None:
    """Tell the store a tournament's present name, wherever a changed game still has an older one.

    A game has the name that its tournament had when it was seated, which an unimport may since have taken away.
    """
    known_as = {game.summary.table.tournament for _before, game in plan.changed_games() if game.summary.table}
    for ref in known_as:
        tournament = plan.after.tournaments.get(ref.id)
        if tournament is None:
            continue
        name = tournament.history.values[Key("name")]
        if name != ref.name:
            store.note_new_name(ref._replace(name=name))
