"""Between the store and a plan: the snapshot that a plan starts from, and saving what it leads to."""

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

# These are new games' files. They are kept in case others change the store meanwhile.
PreparedFiles = dict[Hashable, Content]


def snapshot_of(store: Transaction) -> Snapshot:
    def read(game_id: int) -> Game:
        state = store.committed_game(game_id)
        if state is None:
            raise DamagedFileError(store.root, game_file(game_id), _("it is missing"))
        return state.game

    club = store.whole_roster()
    found = store.summaries.survey(let_go=False, as_stored=True)
    for damaged in found.damaged:  # It may be one of the games to import, which would then be here twice.
        raise damaged
    tournaments = {
        tournament.id: TournamentCopy(tournament.history, store.tournaments.game_ids(tournament), tournament.unimported)
        for tournament in store.tournaments.survey().tournaments
    }
    games = {game.uid: GameCopy(game, partial(read, game.id)) for game in found.games}
    return Snapshot(roster_of(club.history), tournaments, games, store.first_free_id())


def seasons_changed_by(plan: Plan) -> Iterator[Doubt]:
    before, after = (
        ClubState(snapshot.club, [game.summary for game in snapshot.games.values()])
        for snapshot in (plan.before, plan.after)
    )
    return changed_seasons(before, after, clock.day_of_play())


def apply(store: Transaction, plan: Plan, label: str, prepared: PreparedFiles) -> None:
    store.replace_roster(roster_of(plan.after.club.history))
    for before, game in store.progress(plan.changed_games(), label):
        if before:
            content = store.prepare_game(game.read())
        elif (key := (game.stored, game.summary.table, game.summary.origin)) in prepared:
            content = prepared[key]
        else:
            content = prepared[key] = store.prepare_game(game.read())
        store.put_game(game.summary.id, content)
    for tournament_id, copy in plan.changed_tournaments().items():
        store.tournaments.load(tournament_id)  # A damaged file is refused, and never overwritten.
        tournament = tournament_of(tournament_id, copy.history, copy.game_ids)
        store.tournaments.save(tournament._replace(unimported=copy.unimported), copy.game_ids)
    # A game has the name that its tournament had when it was seated, which an unimport may since have taken away.
    for seated_in in {game.summary.table.tournament for _before, game in plan.changed_games() if game.summary.table}:
        if (own := plan.after.tournaments.get(seated_in.id)) and own.history.values[Key("name")] != seated_in.name:
            store.note_new_name(seated_in._replace(name=own.history.values[Key("name")]))
    if plan.after.next_id > plan.before.next_id:
        store.move_bookmarks(next_game=plan.after.next_id)
