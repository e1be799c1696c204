"""This module says what each key does at the results desk, where the tables' paper sheets are typed in.

All but a latecomer's name is within reach on the number pad. A no-show is a seated player who did not play.
A doubt is a question that must be answered before anything is saved.
A use case with open doubts fails with a DoubtError, and is run again with the answers.
"""

import contextlib
import string
from collections.abc import Callable, Iterator, Sequence

from yatzy_cli.base.doubts import Answers, Doubt, DoubtError
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli.asking import Questions
from yatzy_cli.cli.screens.pager import StyledText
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
SWITCH = "*"  # It switches between a seat's columns and its total alone. Pressed twice, it unlocks a sheet.
ACCEPT = "+"
LATECOMER = "n"
QUIT = "q"
_NEXT_FIELD = (ENTER, ACCEPT, ",", ".", "=", " ", "\t")
_TABLE_NUMBER_DIGITS = 4


class Seat:
    """One player's fields: each column and then the total, or the total alone."""

    def __init__(self, name: str, rules: Rules, *, is_marked_absent: bool = False) -> None:
        self.name = name
        self.rules = rules
        self.is_marked_absent = is_marked_absent  # The player was marked as a no-show before the sheet came.
        field_count = rules.columns + 1 if rules.columns > 1 else rules.columns  # A single column is its own total.
        self.fields = [""] * field_count
        self.cursor = 0  # This is the index of the field that is being typed.
        self.is_no_show = False
        self.is_done = False

    @property
    def last_index(self) -> int:
        return len(self.fields) - 1

    @property
    def is_at_total_after_columns(self) -> bool:
        """Return whether the cursor is in a total's field that has fields for columns before it."""
        return len(self.fields) > 1 and self.cursor == self.last_index

    @property
    def is_total_alone(self) -> bool:
        return self.is_at_total_after_columns and not self.fields[0]

    @property
    def score(self) -> str:
        """Return the score as `tournament record` takes it: 251,230,262=743, or 743, or - for a no-show."""
        if self.is_no_show:
            return NO_SHOW
        columns = ",".join(field for field in self.fields[:-1] if field)
        total = self.fields[-1]
        if columns and total:
            return f"{columns}={total}"
        return columns or total

    @property
    def highest_in_field(self) -> int:
        """Return the highest number that the current field can take."""
        if self.is_total_alone:
            return highest_column(self.rules) * self.rules.columns
        if self.is_at_total_after_columns:
            return sum(int(field) for field in self.fields[:-1])
        return highest_column(self.rules)

    @property
    def is_field_full(self) -> bool:
        """Tell whether the current field has all its digits, so that the next one begins without a key."""
        return len(self.fields[self.cursor]) >= len(str(self.highest_in_field))

    def fill(self, player: Contestant) -> None:
        """Put the result that the player already has in the fields."""
        numbers = [*player.column_totals, player.total]
        numbers = numbers[-len(self.fields) :]  # A single column has one field, which takes the total.
        self.is_no_show = player.left
        self.is_done = True
        if not player.left:
            unknown_columns = [""] * (len(self.fields) - len(numbers))
            self.fields = unknown_columns + [str(number) for number in numbers]
            self.cursor = self.last_index

    def step_back(self) -> bool:
        """Take back the latest field, or a no-show, or the switch to the total. Return whether there was any."""
        if self.is_no_show or (self.is_total_alone and not self.fields[-1]):
            self.cursor = 0
        elif self.cursor > 0 or self.fields[0]:
            if not self.fields[self.cursor]:
                self.cursor -= 1
            self.fields[self.cursor] = ""
        else:
            return False
        self.is_done = False
        self.is_no_show = False
        return True


class DeskForm:
    """The desk's state: a table's number is typed, which opens its sheet, and then each seat's score."""

    def __init__(self, club: Club, opened: DeskRound, load_latest: Callable[[], DeskRound]) -> None:
        self.club = club
        self.round = opened
        self._load_latest = load_latest
        self.typed_number = ""  # This is a table's number, as it is being typed.
        self.table: GameState | None = None  # This is the open sheet's game, as it was when the sheet was opened.
        self.seats: list[Seat] = []
        self.is_locked = False  # A locked sheet shows the result that its table already has.
        self.messages: list[StyledText] = []
        self.doubts: Sequence[Doubt] = ()  # They are about the sheet that was to be saved.
        self.latecomer: str | None = None  # This is a latecomer's name, while it is being typed.
        self.questions: Questions | None = None  # They are about that name.
        self._last_saved_table: int | None = None
        self._previous_key = ""

    @property
    def current_seat(self) -> Seat | None:
        """Return the first seat that is not done, or None if all are."""
        for seat in self.seats:
            if not seat.is_done:
                return seat
        return None

    def reload(self) -> None:
        with self._refusals_shown():
            self._load_round()

    def _load_round(self) -> None:
        loaded = self._load_latest()
        if loaded.number == self.round.number:
            self.round = loaded
        elif not self.table:  # A sheet that is being typed stays in its round, also if the next one is seated.
            self.round = loaded
            self._last_saved_table = None

    @contextlib.contextmanager
    def _refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except YatzyError as error:
            self.messages = [("refusal", for_shell(error.text))]

    def press(self, key: str) -> None:
        with self._refusals_shown():
            if self.latecomer is not None:
                self._press_in_name(key)
            elif key == ESCAPE:
                self._close_sheet()
            elif self.table is None:
                self._press_in_table_number(key)
            elif key.lower() == QUIT:
                self.messages = [("refusal", _("A sheet is open. To quit, drop it with Esc, and then press Q."))]
            elif self.doubts:
                self._press_at_doubts(key)
            elif key.lower() == LATECOMER:
                self.latecomer = ""
                self.messages = []
            elif self.is_locked:
                self._press_on_locked_sheet(key)
            else:
                self._press_in_sheet(key)
        self._previous_key = key

    def _close_sheet(self) -> None:
        self.typed_number = ""
        self.table = None
        self.seats = []
        self.is_locked = False
        self.messages = []
        self.doubts = ()
        self.latecomer = None

    def _press_in_table_number(self, key: str) -> None:
        if key in string.digits:
            self.typed_number = (self.typed_number + key)[:_TABLE_NUMBER_DIGITS]
        elif key == ERASE or (key == BACK and self.typed_number):
            self.typed_number = self.typed_number[:-1]
        elif key == BACK and self._last_saved_table:
            self._open_sheet(self._last_saved_table)
        elif key in _NEXT_FIELD and self.typed_number:
            self._open_sheet(int(self.typed_number))

    def _open_sheet(self, table_number: int) -> None:
        self._close_sheet()
        self._load_round()
        state = self.round.table(table_number)
        self.table = state
        self.seats = [Seat(player.name, state.rules, is_marked_absent=player.left) for player in state.players]
        self.is_locked = state.has_result
        if self.is_locked:
            for seat, player in zip(self.seats, state.players, strict=True):
                seat.fill(player)

    def _press_in_name(self, key: str) -> None:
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
        questions = self.questions
        assert questions
        # Giving up raises a refusal. The questions must then be gone, so that the name can be typed again.
        self.questions = None
        questions.press(key)
        if questions.is_open:
            self.questions = questions
        else:
            self._seat_latecomer(questions.answers)

    def _seat_latecomer(self, answers: Answers) -> None:
        """Give the latecomer a seat, and keep what has been typed for the others.

        If there are doubts, nobody is seated yet, and they are put in `questions`.
        """
        assert self.table and self.table.game.table_number and self.latecomer
        try:
            seated = seat_latecomer(self.club._replace(answers=answers), self.table.game.id, self.latecomer)
        except DoubtError as error:
            self.questions = Questions(error.doubts, answers)
            return
        earlier_seats = {seat.name: seat for seat in self.seats}
        self._open_sheet(self.table.game.table_number)
        self.seats = [earlier_seats.get(seat.name) or Seat(seat.name, seat.rules) for seat in self.seats]
        self.is_locked = False
        self.messages = [("notice", for_shell(text)) for text in seated.notices]

    def _press_on_locked_sheet(self, key: str) -> None:
        """Go back, unlock the sheet with * *, or confirm with + + a result that the table sent in itself.

        Digits and Enter do nothing here, so a sheet that is typed without looking up replaces nothing.
        """
        assert self.table
        game = self.table.game
        is_pressed_twice = key == self._previous_key
        if key == BACK:
            self._close_sheet()
        elif key == SWITCH and is_pressed_twice:
            self.seats = [Seat(seat.name, seat.rules) for seat in self.seats]
            self.is_locked = False
        elif key == ACCEPT and is_pressed_twice and self.table.unconfirmed and game.table:
            confirm_game(self.club, game.id, game.version)
            self._close_sheet()
            self._load_round()
            self.messages = [("", _("Confirmed: table {tables}.", tables=game.table.number))]

    def _press_at_doubts(self, key: str) -> None:
        """Go back to the sheet, or save it as it is with +.

        A + counts only straight after the question or another +, so that typing on without looking up saves nothing.
        """
        if key in (BACK, ERASE):
            self.doubts = ()
        elif key == ACCEPT and self._previous_key in (ENTER, ACCEPT):
            answers = self.club.answers
            for doubt in self.doubts:
                as_typed = doubt.answers[-1]
                answers = answers.including(doubt, as_typed)
            self._save_sheet(answers)

    def _press_in_sheet(self, key: str) -> None:
        seat = self.current_seat
        if key == ERASE and seat and seat.fields[seat.cursor]:
            seat.fields[seat.cursor] = seat.fields[seat.cursor][:-1]
        elif key in (BACK, ERASE):
            self.messages = []
            has_stepped_back = self._step_back()
            if key == BACK and not has_stepped_back:
                self._close_sheet()
        elif seat is None:
            if key == ENTER:
                self._save_sheet(self.club.answers)
        elif seat.is_marked_absent and key != NO_SHOW:
            self._press_in_absent_seat(seat, key)
        else:
            self._press_in_seat(seat, key)

    def _step_back(self) -> bool:
        """Take back the latest thing that was typed on the sheet. Return whether there was any."""
        current = self.current_seat
        begun_seats = [seat for seat in self.seats if seat.is_done or seat is current]
        return any(seat.step_back() for seat in reversed(begun_seats))  # This stops at the first that steps back.

    def _press_in_absent_seat(self, seat: Seat, key: str) -> None:
        """Refuse every key until + says that the player did play. Another player's numbers must not land here."""
        if key == ACCEPT:
            seat.is_marked_absent = False
            self.messages = []
        else:
            refusal = _("{name} is marked as a no-show. Press - to keep that, or + if they played.", name=seat.name)
            self.messages = [("refusal", refusal)]

    def _press_in_seat(self, seat: Seat, key: str) -> None:
        is_empty = not any(seat.fields)
        if key in string.digits and self._begins_the_next_seat(seat, key):
            self._end_field(seat)
            self._press_in_sheet(key)
        elif key in string.digits:
            seat.fields[seat.cursor] += key
            if seat.is_field_full:
                self._end_field(seat)
        elif key in _NEXT_FIELD and seat.fields[seat.cursor]:
            self._end_field(seat)
        elif key == NO_SHOW and is_empty:
            seat.is_no_show = True
            seat.is_done = True
            self.messages = []
        elif key == SWITCH and seat.is_total_alone and seat.fields[-1]:  # It begins the next player's total.
            self._end_field(seat)
            self._press_in_sheet(key)
        elif key == SWITCH and is_empty:
            seat.cursor = seat.last_index if seat.cursor == 0 else 0

    def _begins_the_next_seat(self, seat: Seat, digit: str) -> bool:
        """Tell whether the digit would make a total alone impossible, and there is a next player whose it can be."""
        is_too_many = seat.is_total_alone and int(seat.fields[-1] + digit) > seat.highest_in_field
        return is_too_many and seat is not self.seats[-1]

    def _end_field(self, seat: Seat) -> None:
        """Go on to the next field. After the last one the seat is done, unless its score is refused."""
        if seat.cursor < seat.last_index:
            seat.cursor += 1
            return
        try:
            seat_score(seat.rules, seat.name, seat.score)
        except YatzyError:
            seat.fields[seat.cursor] = ""
            raise
        seat.is_done = True
        self.messages = []

    def _save_sheet(self, answers: Answers) -> None:
        """Save the sheet and close it. If there are doubts about it, it stays open and unsaved, and shows them.

        If the game was changed elsewhere, what was typed is dropped, the sheet is opened anew, and the refusal is
        raised.
        """
        assert self.table
        self.doubts = ()
        game = self.table.game
        table_number = game.table_number
        assert table_number
        scores = [seat.score for seat in self.seats]
        sheet = TableSheet(scores, replace=self.table.has_result, version=game.version)
        try:
            saved = record_game_sheet(self.club._replace(answers=answers), game.id, sheet)
        except DoubtError as error:
            self.doubts = error.doubts
            return
        except YatzyError as error:
            if error.code == "game_changed":
                self._open_sheet(table_number)
            raise
        self._close_sheet()
        self._last_saved_table = table_number
        self._load_round()
        self.messages = [("", _("Saved. {table}", table=table_line(saved.value)))]
        self.messages += [("notice", for_shell(text)) for text in saved.notices]
