"""This module holds the part of a transaction that scoring needs: the club's roster, the bookmarks, and single games.

The roster is the club's players and leagues. The bookmarks are the ids of the next, the current and the latest game.
A view says which games a visitor may see. A doubt is a question that the user must answer before a change is committed;
the use case is then run again with the answers. To save is to keep for the commit, which alone writes to the store.
Today's names are those that players, leagues and tournaments have after any renames and merges.
"""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from yatzy_cli.base import clock
from yatzy_cli.base.doubts import AS_TYPED, Answers, Doubt, DoubtError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Text
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import History
from yatzy_cli.core.league.club_keys import checked_roster, recorded_club, roster_of
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.league.view import RosterInView, View
from yatzy_cli.core.names import Ref
from yatzy_cli.core.stored import MAX_NUMBER
from yatzy_cli.store.damage import DamagedFileError
from yatzy_cli.store.files import Content, Files
from yatzy_cli.store.formats import database
from yatzy_cli.store.formats.game import GameFile, checked_game
from yatzy_cli.store.layout import CLUB, GAME_FILE, STATE, game_file
from yatzy_cli.store.receipts import Receipts
from yatzy_cli.store.records import Bookmarks, ClubFile, StateFile


def new_id(size: int = 6) -> str:
    """Return `size` random bytes in hexadecimal."""
    return os.urandom(size).hex()


class GameStore:
    def __init__(self, root: Path, progress: Progress, writing: bool, answers: Answers) -> None:
        self.root = root
        self.progress = progress
        self.writing = writing
        self.answers = answers
        self.files = Files(root, thorough=writing)
        self.folder = self.files.folder
        self.receipts = Receipts(self.files)
        self.saved = False
        self.view: View | None = None  # With none, everything can be read.
        self._new_ids: dict[object, str] = {}

    def begin(self) -> None:
        """Start afresh. Reading the club and the state refuses a store that a newer release has taken over."""
        self.notices: list[Text] = []
        self.open_doubts: dict[str, Doubt] = {}  # They are listed by their ids.
        self.saved_games: dict[int, Game] = {}
        self.unreadable: set[int] | None = None  # These are the games that a report on several had to leave out.
        # This is damage to the club and state files, by their names. The games can be read without those.
        self.damage: dict[str, DamagedFileError] = {}
        self._moved_bookmarks: dict[str, int] = {}
        self._renamed: dict[str, Ref] = {}
        self.files.start_afresh()
        self.roster = self._read_roster()
        self._history_as_read = self.roster.history
        self._state = self._read_state()
        self.look_through(self.view)

    def look_through(self, view: View | None) -> None:
        """Read from now on as if the store had only what is in that view."""
        self.view = view
        if view:
            assert not self.writing
            self.roster = RosterInView(self.roster, view)

    def as_seen(self, game: Game) -> GameState | None:
        """Return the game by today's names, as the view has it, or None if it is not in view."""
        if self.view is None:
            return self.state_of(game)
        todays_league = self.roster.league_of(game.league)
        if not self.view.shows(game._replace(league=todays_league)):
            return None
        if not self.view.has_notes:
            game = game._replace(note=None)
        return self.state_of(game)

    def summaries_as_seen(self, games: Iterable[Summary]) -> list[Summary]:
        """Return those of the games that are in view, by today's names and as the view has them."""
        by_todays_names = (self.summary_today(game) for game in games)
        if self.view is None:
            return list(by_todays_names)
        shown = [game for game in by_todays_names if self.view.shows(game)]
        if self.view.has_notes:
            return shown
        return [game._replace(note=None) for game in shown]

    def doubt(self, doubt: Doubt | None) -> str:
        """Note a question for the user, and return at once with the value of its answer, if it has one already.

        Without an answer, return AS_TYPED. The work then goes on, but is not committed while the doubt is open.
        Given None, there is nothing to ask, and the result is AS_TYPED too.
        """
        if doubt is None:
            return AS_TYPED
        answer = self.answers.value_for(doubt)
        if answer is None:
            self.open_doubts[doubt.id] = doubt
        return answer or AS_TYPED

    def tell_open_doubts(self) -> None:
        """Show the unanswered doubts as notices, and forget them, so that nobody is asked. This is for a dry run."""
        self.notices += [doubt.message for doubt in self.open_doubts.values()]
        self.open_doubts.clear()

    def refuse_open_doubts(self) -> None:
        """Raise DoubtError if any doubt is unanswered, so that the caller can ask the user."""
        if self.open_doubts:
            raise DoubtError(list(self.open_doubts.values()))

    def leave_out(self, games: Iterable[int]) -> None:
        """Add these ids to `unreadable`, the games that a report lacks. Even with no ids, that is no longer None."""
        earlier = self.unreadable or set()
        self.unreadable = earlier.union(games)

    def _note_damage(self, error: DamagedFileError) -> None:
        self.damage[error.name] = error
        self.notices.append(error.text)

    def _read_roster(self) -> Roster:
        """Return the roster. If the club file is damaged, warn of that and return an empty one as a stand-in."""
        try:
            roster = self.files.load(CLUB, ClubFile, lambda file: checked_roster(History(file.changes)))
            if roster is None and (self.folder.listing("games") or self.folder.listing("tournaments")):
                # A new club file would give the players of the old games new ids.
                raise DamagedFileError(self.root, CLUB, _("it is missing"))
        except DamagedFileError as error:
            self._note_damage(error)
            return Roster()
        return roster or Roster()

    def whole_roster(self) -> Roster:
        """Return the roster, or refuse if the club file is damaged. Names must not be looked up in its stand-in."""
        if CLUB in self.damage:
            raise self.damage[CLUB]
        return self.roster

    def committed_roster(self) -> Roster:
        """Return the roster as it was when the transaction began."""
        return roster_of(self._history_as_read)

    def replace_roster(self, roster: Roster) -> None:
        """Use this roster from now on. The commit saves it if either roster has changed, or their histories differ."""
        roster.changed = roster.changed or self.roster.changed or roster.history != self.roster.history
        self.roster = roster

    def _read_state(self) -> StateFile:
        """Return the state file. If it is missing or damaged, return one that goes on from the highest game."""
        try:
            if state := self.files.load(STATE, StateFile, lambda file: file):
                return state
        except DamagedFileError as error:
            self._note_damage(error)
        bookmarks = Bookmarks(next_game=self.highest_game_id() + 1, current=0, latest=0)
        return StateFile((bookmarks,), renamed=())

    @property
    def bookmarks(self) -> Bookmarks:
        return self._state.state[0]._replace(**self._moved_bookmarks)

    def move_bookmarks(self, **bookmarks: int) -> None:
        self._moved_bookmarks |= bookmarks

    @property
    def stored_next_game(self) -> int:
        """Return the next game's id as it was read, before this transaction moved the bookmark."""
        return self._state.state[0].next_game

    def make_current(self, game_id: int) -> None:
        """Make this the current game, and also the latest. Refuse if the state file is damaged."""
        if STATE in self.damage:
            raise self.damage[STATE]
        self.move_bookmarks(current=game_id, latest=game_id)

    def highest_game_id(self) -> int:
        """Return the highest id that a game's file has, or 0. Files that are set aside count, and so do copies."""
        names = [*self.folder.listing("games"), *self.folder.listing("set-aside/games")]
        ids = []
        for name in names:
            if match := GAME_FILE.match(name):
                ids.append(int(match[1]))
        return max(ids, default=0)

    def first_free_id(self) -> int:
        """Return an id above all that are used. The files are looked at too, since the state may be an older backup."""
        return max(self.bookmarks.next_game, self.highest_game_id() + 1)

    def new_game_id(self) -> int:
        """Return the id for a new game, and move the bookmark past it."""
        game_id = self.bookmarks.next_game
        if self.folder.exists_or_is_set_aside(game_file(game_id)):
            game_id = self.first_free_id()
        self.move_bookmarks(next_game=game_id + 1)
        return game_id

    def id_for(self, kind: str, name: str) -> str:
        """Return a new player's or league's id, which stays the same if the work has to be done again."""
        return self._new_ids.setdefault((kind, name), new_id())

    def game(self, game_id: int) -> GameState | None:
        """Return the game by today's names, or None if there is no such game in view. A damaged one is refused."""
        try:
            return self._load_game(game_id, self.as_seen, as_committed=False)
        except DamagedFileError:
            if self.view and game_id not in self.view.games:
                return None  # There is no telling whose game it is.
            raise

    def committed_game(self, game_id: int) -> GameState | None:
        """Return the game as its file on the disk has it, or None if it has no file."""
        return self._load_game(game_id, GameState, as_committed=True)

    def _load_game(
        self, game_id: int, state_of: Callable[[Game], GameState | None], *, as_committed: bool
    ) -> GameState | None:
        def read(file: GameFile) -> GameState | None:
            return state_of(checked_game(file.read(game_id)))

        if not 0 < game_id <= MAX_NUMBER:
            return None
        return self.files.load(game_file(game_id), GameFile, read, as_committed=as_committed)

    def note_new_name(self, tournament: Ref) -> None:
        """Keep a tournament's new name for the state file, so that its games are shown under that name."""
        self._renamed[tournament.id] = tournament

    def _renamed_tournaments(self) -> dict[str, Ref]:
        """Return the tournaments that have been renamed, by their ids and with their latest names."""
        return {ref.id: ref for ref in self._state.renamed} | self._renamed

    def tournament_today(self, ref: Ref) -> Ref:
        return self._renamed_tournaments().get(ref.id, ref)

    def summary_today(self, game: Summary) -> Summary:
        """Return the summary with its players, league and tournament by the names that they have today."""
        if game.table:
            tournament = self.tournament_today(game.table.tournament)
            game = game._replace(table=game.table._replace(tournament=tournament))
        return self.roster.as_today(game)

    def state_of(self, game: Game) -> GameState:
        """Return the game's state, with its players, league and tournament by the names that they have today."""
        league = self.roster.league_of(game.league)
        if game.table:
            tournament = self.tournament_today(game.table.tournament)
            game = game._replace(table=game.table._replace(tournament=tournament))
        needs_all_columns = self.roster.needs_all_columns(league, game.date)
        league_name = league.name if league else None
        return GameState(game, self.roster.identify, league_name, needs_all_columns=needs_all_columns)

    def save_game(self, game: Game) -> None:
        """Save the game, marked as changed today.

        It also becomes the latest game if it has entries, or if it is deleted and belongs to no tournament.
        """
        dated_game = game.with_local(changed_on=clock.day_of_play())
        self.files.save(game_file(game.id), GameFile.of(dated_game))
        self.saved_games[game.id] = game
        if game.entries or (game.deleted and not game.table):
            self.move_bookmarks(latest=game.id)

    def prepare_game(self, game: Game) -> Content:
        """Return the game's file ready to be committed, for a change to very many games."""
        return self.files.spooled(GameFile.of(game))

    def put_game(self, game_id: int, content: Content) -> None:
        """Save what `prepare_game` returned as the game with that id."""
        self.files.changed[game_file(game_id)] = content

    def commit(self) -> None:
        """Write all that has been saved to the disk, and upgrade an old store with it. Refuse while a doubt is open."""
        self.refuse_open_doubts()
        self._save_club_if_needed()
        self._save_state_if_changed()
        if not self.files.changed:
            return
        if any(self.files.format_of(name) < database.FORMAT for name in (CLUB, STATE)):
            from yatzy_cli.store.migrations.rewriting import stage_rewriting

            self.notices.append(stage_rewriting(self.files, self.progress))
        self.files.commit()
        self.saved = True

    def _save_club_if_needed(self) -> None:
        """Save the club file if the roster has changed, or if this is the first change to a store without one."""
        is_first_change = bool(self.files.changed) and not self._has_club_file()
        if self.roster.changed or is_first_change:
            history = recorded_club(self.whole_roster())
            roster_of(history)  # A value that could not be read back is refused here, before it is saved.
            self.files.save(CLUB, ClubFile(tuple(history)))

    def _has_club_file(self) -> bool:
        return bool(self.roster.history) or CLUB in self.damage or self.folder.exists(CLUB)

    def _save_state_if_changed(self) -> None:
        """Save the bookmarks and the tournaments' new names. A damaged state file is left as it is."""
        renamed = sorted(self._renamed_tournaments().values())
        state = StateFile((self.bookmarks,), tuple(renamed))
        if STATE not in self.damage and state != self._state:
            self.files.save(STATE, state)
