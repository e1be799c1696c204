"""The part of a transaction that scoring needs: the club's roster, the bookmarks, and single games."""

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
        # This is damage to the club and state files, which the games can do without.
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
        if not self.view.shows(game._replace(league=self.roster.league_of(game.league))):
            return None
        return self.state_of(game if self.view.has_notes else game._replace(note=None))

    def summaries_as_seen(self, games: Iterable[Summary]) -> list[Summary]:
        """Return the games by today's names, as the view has them."""
        todays = map(self.summary_today, games)
        if self.view is None:
            return list(todays)
        shown = filter(self.view.shows, todays)
        return [game if self.view.has_notes else game._replace(note=None) for game in shown]

    def doubt(self, doubt: Doubt | None) -> str:
        """Return the value of the user's answer. With none yet, the work goes on as typed, but is not committed."""
        if doubt is None:
            return AS_TYPED
        answer = self.answers.to(doubt)
        if answer is None:
            self.open_doubts[doubt.id] = doubt
        return answer or AS_TYPED

    def tell_open_doubts(self) -> None:
        """Turn the doubts into notices. A dry run saves nothing, so it need not have them settled."""
        self.notices += [doubt.message for doubt in self.open_doubts.values()]
        self.open_doubts.clear()

    def refuse_open_doubts(self) -> None:
        if self.open_doubts:
            raise DoubtError(list(self.open_doubts.values()))

    def leave_out(self, games: Iterable[int]) -> None:
        self.unreadable = {*(self.unreadable or ()), *games}

    def _warn_of(self, error: DamagedFileError) -> None:
        self.damage[error.name] = error
        self.notices.append(error.text)

    def _read_roster(self) -> Roster:
        try:
            roster = self.files.load(
                CLUB,
                ClubFile,
                lambda file: checked_roster(History(file.changes)),
            )
            if roster is None and (self.folder.listing("games") or self.folder.listing("tournaments")):
                # A new club file would give the players of the old games new ids.
                raise DamagedFileError(self.root, CLUB, _("it is missing"))
        except DamagedFileError as error:
            self._warn_of(error)
            return Roster()
        return roster or Roster()

    def whole_roster(self) -> Roster:
        """Return the roster, or refuse if the club file is damaged. Names must not be looked up in its stand-in."""
        if CLUB in self.damage:
            raise self.damage[CLUB]
        return self.roster

    def committed_roster(self) -> Roster:
        return roster_of(self._history_as_read)

    def replace_roster(self, roster: Roster) -> None:
        roster.changed = roster.changed or self.roster.changed or roster.history != self.roster.history
        self.roster = roster

    def _read_state(self) -> StateFile:
        try:
            if state := self.files.load(STATE, StateFile, lambda file: file):
                return state
        except DamagedFileError as error:
            self._warn_of(error)
        return StateFile((Bookmarks(self.highest_game_id() + 1, current=0, latest=0),), renamed=())

    @property
    def bookmarks(self) -> Bookmarks:
        return self._state.state[0]._replace(**self._moved_bookmarks)

    def move_bookmarks(self, **bookmarks: int) -> None:
        self._moved_bookmarks |= bookmarks

    @property
    def stored_next_game(self) -> int:
        return self._state.state[0].next_game

    def make_current(self, game_id: int) -> None:
        if STATE in self.damage:
            raise self.damage[STATE]
        self.move_bookmarks(current=game_id, latest=game_id)

    def highest_game_id(self) -> int:
        names = [*self.folder.listing("games"), *self.folder.listing("set-aside/games")]
        return max((int(found[1]) for name in names if (found := GAME_FILE.match(name))), default=0)

    def first_free_id(self) -> int:
        """The state file may have been restored from an older backup."""
        return max(self.bookmarks.next_game, self.highest_game_id() + 1)

    def new_game_id(self) -> int:
        game_id = self.bookmarks.next_game
        if any(self.folder.exists(place + game_file(game_id)) for place in ("", "set-aside/")):
            game_id = self.first_free_id()
        self.move_bookmarks(next_game=game_id + 1)
        return game_id

    def id_for(self, kind: str, name: str) -> str:
        """Return a new player's or league's id, which stays the same if the work has to be done again."""
        return self._new_ids.setdefault((kind, name), new_id())

    def game(self, game_id: int) -> GameState | None:
        """Return the game with its players, league and tournament by the names that they have today."""
        try:
            return self._game(game_id, self.as_seen, as_committed=False)
        except DamagedFileError:
            if self.view and game_id not in self.view.games:
                return None  # There is no telling whose game it is.
            raise

    def committed_game(self, game_id: int) -> GameState | None:
        """Return the game as its file has it."""
        return self._game(game_id, GameState, as_committed=True)

    def _game(
        self, game_id: int, state_of: Callable[[Game], GameState | None], *, as_committed: bool
    ) -> GameState | None:
        def read(file: GameFile) -> GameState | None:
            return state_of(checked_game(file.read(game_id)))

        if not 0 < game_id <= MAX_NUMBER:
            return None
        return self.files.load(game_file(game_id), GameFile, read, as_committed=as_committed)

    def note_new_name(self, tournament: Ref) -> None:
        self._renamed[tournament.id] = tournament

    def _renamed_tournaments(self) -> dict[str, Ref]:
        return {ref.id: ref for ref in self._state.renamed} | self._renamed

    def tournament_today(self, ref: Ref) -> Ref:
        return self._renamed_tournaments().get(ref.id, ref)

    def summary_today(self, game: Summary) -> Summary:
        """Return the summary with its players, league and tournament by the names that they have today."""
        table = game.table and game.table._replace(tournament=self.tournament_today(game.table.tournament))
        return self.roster.as_today(game._replace(table=table) if table else game)

    def state_of(self, game: Game) -> GameState:
        league = self.roster.league_of(game.league)
        if game.table:
            game = game._replace(table=game.table._replace(tournament=self.tournament_today(game.table.tournament)))
        needs_all_columns = self.roster.needs_all_columns(league, game.date)
        return GameState(game, self.roster.identify, league and league.name, needs_all_columns=needs_all_columns)

    def save_game(self, game: Game) -> None:
        self.files.save(game_file(game.id), GameFile.of(game.with_local(changed_on=clock.day_of_play())))
        self.saved_games[game.id] = game
        if game.entries or (game.deleted and not game.table):
            self.move_bookmarks(latest=game.id)

    def prepare_game(self, game: Game) -> Content:
        """Return the game's file ready to be committed, for a change to very many games."""
        return self.files.spooled(GameFile.of(game))

    def put_game(self, game_id: int, content: Content) -> None:
        self.files.changed[game_file(game_id)] = content

    def commit(self) -> None:
        self.refuse_open_doubts()
        is_first = self.files.changed and not (self.roster.history or CLUB in self.damage or self.folder.exists(CLUB))
        if self.roster.changed or is_first:
            history = recorded_club(self.whole_roster())
            roster_of(history)  # A value that could not be read back is refused now.
            self.files.save(CLUB, ClubFile(tuple(history)))
        state = StateFile((self.bookmarks,), tuple(sorted(self._renamed_tournaments().values())))
        if STATE not in self.damage and state != self._state:
            self.files.save(STATE, state)
        if not self.files.changed:
            return
        if min(map(self.files.format_of, (CLUB, STATE))) < database.FORMAT:
            from yatzy_cli.store.migrations.rewriting import stage_rewriting

            self.notices.append(stage_rewriting(self.files, self.progress))
        self.files.commit()
        self.saved = True
