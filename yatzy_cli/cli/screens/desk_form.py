"""What each key does at the results desk. All but a latecomer's name is within reach on the number pad."""

import contextlib
import string
from collections.abc import Callable, Iterator, Sequence

from yatzy_cli.base.doubts import Answers, Doubt, DoubtError
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli.asking import Questions
from yatzy_cli.cli.screens.pager import Said
from yatzy_cli.cli.terminal import for_shell
from yatzy_cli.club.games.remote import confirm_game
from yatzy_cli.club.games.table_sheets import DeskRound, TableSheet, record_game_sheet
from yatzy_cli.club.latecomers import seat_latecomer
from yatzy_cli.club.use_case import Club
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.game.totals import highest_column
from yatzy_cli.core.names import MAX_NAME
from yatzy_cli.core.notation.results import NO_SHOW, seat_score
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.render.game.scoreboard import table_line

ENTER = "\r"
ERASE = "\b"
ESCAPE = "\x1b"
BACK = "/"
OTHER_WAY = "*"
ACCEPT = "+"
LATECOMER = "n"
_NEXT_FIELD = (ENTER, ACCEPT, ",", ".", "=", " ", "\t")


class Seat:
    """One player's fields: each column and then the total, or the total alone."""

    def __init__(self, name: str, rules: Rules, is_marked: bool = False) -> None:
        self.name = name
        self.rules = rules
        self.is_marked = is_marked  # The player was marked as a no-show before the sheet came.
        self.fields = [""] * (rules.columns + (rules.columns > 1))
        self.at = 0
        self.is_no_show = False
        self.is_done = False

    @property
    def is_total_alone(self) -> bool:
        return len(self.fields) > 1 and self.at == len(self.fields) - 1 and not self.fields[0]

    @property
    def score(self) -> str:
        """Return the score as `tournament record` takes it."""
        columns = ",".join(filter(None, self.fields[:-1]))
        return NO_SHOW if self.is_no_show else "=".join(filter(None, [columns, self.fields[-1]]))

    @property
    def digits(self) -> int:
        """Return how many digits make the field full, so that the next one begins without a key."""
        if self.is_total_alone:
            return len(str(highest_column(self.rules) * self.rules.columns))
        if 0 < self.at == len(self.fields) - 1:
            return len(str(sum(map(int, self.fields[:-1]))))
        return len(str(highest_column(self.rules)))

    def fill(self, player: Contestant) -> None:
        numbers = [*player.column_totals, player.total][-len(self.fields) :]
        self.is_no_show = player.left
        self.is_done = True
        if not player.left:
            self.fields = [""] * (len(self.fields) - len(numbers)) + list(map(str, numbers))
            self.at = len(self.fields) - 1

    def step_back(self) -> bool:
        """Empty the latest field that has something. Return whether there was one."""
        if self.is_no_show or (self.is_total_alone and not self.fields[-1]):
            self.at = 0
        elif self.at or self.fields[0]:
            self.at -= not self.fields[self.at]
            self.fields[self.at] = ""
        else:
            return False
        self.is_done = self.is_no_show = False
        return True


class DeskForm:
    def __init__(self, club: Club, opened: DeskRound, load_latest: Callable[[], DeskRound]) -> None:
        self.club = club
        self.round = opened
        self._load_latest = load_latest
        self.number = ""  # This is a table's number, as it is being typed.
        self.table: GameState | None = None  # It is as it was when it was opened.
        self.seats: list[Seat] = []
        self.is_locked = False  # It has a result, and shows that.
        self.said: list[Said] = []
        self.doubts: Sequence[Doubt] = ()  # They are about the sheet that was to be saved.
        self.latecomer: str | None = None  # This is her name, as it is being typed.
        self.questions: Questions | None = None  # They are about that name.
        self._latest: int | None = None  # This is the table that this desk saved last.
        self._previous_key = ""

    @property
    def seat(self) -> Seat | None:
        return next((seat for seat in self.seats if not seat.is_done), None)

    def reload(self) -> None:
        with self._refusals_shown():
            self._load()

    def _load(self) -> None:
        loaded = self._load_latest()
        if loaded.number == self.round.number:
            self.round = loaded
        elif not self.table:  # A sheet that is being typed stays in its round, also if the next one is seated.
            self.round = loaded
            self._latest = None

    @contextlib.contextmanager
    def _refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except YatzyError as error:
            self.said = [("refusal", for_shell(error.text))]

    def press(self, key: str) -> None:
        with self._refusals_shown():
            if self.latecomer is not None:
                self._naming(key)
            elif key == ESCAPE:
                self._close()
            elif self.table is None:
                self._choosing(key)
            elif self.doubts:
                self._answering(key)
            elif key.lower() == LATECOMER:
                self.latecomer = ""
                self.said = []
            elif self.is_locked:
                self._looking(key)
            else:
                self._typing(key)
        self._previous_key = key

    def _close(self) -> None:
        self.number = ""
        self.table = None
        self.seats = []
        self.is_locked = False
        self.said = []
        self.doubts = ()
        self.latecomer = None

    def _choosing(self, key: str) -> None:
        if key in string.digits:
            self.number = (self.number + key)[:4]
        elif key == ERASE or (key == BACK and self.number):
            self.number = self.number[:-1]
        elif key == BACK and self._latest:
            self._open(self._latest)
        elif key in _NEXT_FIELD and self.number:
            self._open(int(self.number))

    def _open(self, number: int) -> None:
        self._close()
        self._load()
        self.table = state = self.round.table(number)
        self.seats = [Seat(player.name, state.rules, player.left) for player in state.players]
        self.is_locked = state.has_result
        for seat, player in zip(self.seats, state.players, strict=True):
            if self.is_locked:
                seat.fill(player)

    def _naming(self, key: str) -> None:
        assert self.latecomer is not None
        if key == ESCAPE:
            self.latecomer = None
            self.questions = None
        elif self.questions:
            self._answer_about_name(key)
        elif key == ERASE:
            self.latecomer = self.latecomer[:-1]
        elif key == ENTER and self.latecomer.strip():
            self._seat_latecomer(self.club.answers)
        elif key.isprintable():
            self.latecomer = (self.latecomer + key)[:MAX_NAME]

    def _answer_about_name(self, key: str) -> None:
        # Giving up is a refusal, and then the name can be typed again.
        questions = self.questions
        assert questions
        self.questions = None
        questions.press(key)
        if questions.is_open:
            self.questions = questions
        else:
            self._seat_latecomer(questions.answers)

    def _seat_latecomer(self, answers: Answers) -> None:
        """Give her a seat, and keep what has been typed for the others."""
        assert self.table and self.table.game.table_number and self.latecomer
        try:
            seated = seat_latecomer(self.club._replace(answers=answers), self.table.game.id, self.latecomer)
        except DoubtError as error:
            self.questions = Questions(error.doubts, answers)
            return
        typed = {seat.name: seat for seat in self.seats}
        self._open(self.table.game.table_number)
        self.seats = [typed.get(seat.name) or Seat(seat.name, seat.rules) for seat in self.seats]
        self.is_locked = False
        self.said = [("notice", for_shell(text)) for text in seated.notices]

    def _looking(self, key: str) -> None:
        """Digits and Enter do nothing here, so a sheet that is typed without looking up replaces nothing."""
        assert self.table
        if key == BACK:
            self._close()
        elif key == OTHER_WAY == self._previous_key:
            self.seats = [Seat(seat.name, seat.rules) for seat in self.seats]
            self.is_locked = False
        elif key == ACCEPT == self._previous_key and self.table.unconfirmed and (at := self.table.game.table):
            confirm_game(self.club, self.table.game.id, self.table.game.version)
            self._close()
            self._load()
            self.said = [("", _("Confirmed: table {tables}.", tables=at.number))]

    def _answering(self, key: str) -> None:
        """Take + only straight after the question or another +, so that typing on without looking up saves nothing."""
        if key in (BACK, ERASE):
            self.doubts = ()
        elif key == ACCEPT and self._previous_key in (ENTER, ACCEPT):
            answers = self.club.answers
            for doubt in self.doubts:
                answers = answers.including(doubt, doubt.answers[-1])
            self._save(answers)

    def _typing(self, key: str) -> None:
        seat = self.seat
        if key == ERASE and seat and seat.fields[seat.at]:
            seat.fields[seat.at] = seat.fields[seat.at][:-1]
        elif key in (BACK, ERASE):
            begun = [other for other in self.seats if other.is_done or other is seat]
            self.said = []
            if not any(seat.step_back() for seat in reversed(begun)) and key == BACK:
                self._close()
        elif seat is None:
            if key == ENTER:
                self._save(self.club.answers)
        elif seat.is_marked and key != NO_SHOW:  # Another player's numbers must not land here.
            seat.is_marked = key != ACCEPT
            self.said = [
                (
                    "refusal",
                    _("{name} is marked as a no-show. Press - to keep that, or + if they played.", name=seat.name),
                )
            ] * seat.is_marked
        elif key in string.digits:
            seat.fields[seat.at] += key
            if len(seat.fields[seat.at]) >= seat.digits:
                self._end_field(seat)
        elif key in _NEXT_FIELD and seat.fields[seat.at]:
            self._end_field(seat)
        elif key == NO_SHOW and not any(seat.fields):
            seat.is_no_show = seat.is_done = True
            self.said = []
        elif key == OTHER_WAY and seat.is_total_alone and seat.fields[-1]:  # It begins the next player's.
            self._end_field(seat)
            self._typing(key)
        elif key == OTHER_WAY and not any(seat.fields):
            seat.at = 0 if seat.at else len(seat.fields) - 1

    def _end_field(self, seat: Seat) -> None:
        if seat.at < len(seat.fields) - 1:
            seat.at += 1
            return
        try:
            seat_score(seat.rules, seat.name, seat.score)
        except YatzyError:
            seat.fields[seat.at] = ""
            raise
        seat.is_done = True
        self.said = []

    def _save(self, answers: Answers) -> None:
        assert self.table
        self.doubts = ()
        number = self.table.game.table_number
        version = self.table.game.version
        assert number
        sheet = TableSheet([seat.score for seat in self.seats], self.table.has_result, version)
        try:
            saved = record_game_sheet(self.club._replace(answers=answers), self.table.game.id, sheet)
        except DoubtError as error:
            self.doubts = error.doubts
            return
        except YatzyError as error:
            if error.code == "game_changed":
                self._open(number)
            raise
        self._close()
        self._latest = number
        self._load()
        self.said = [
            ("", _("Saved. {table}", table=table_line(saved.value))),
            *(("notice", for_shell(text)) for text in saved.notices),
        ]
