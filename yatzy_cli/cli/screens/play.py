"""This module holds the full screen of `play`: the board, what was last said, and the prompt.

The picker lets the arrow keys choose a box for dice that were typed alone. The finale sums up a finished game.
A doubt is a question that must be answered before a line is saved.
"""

import asyncio
import contextlib
from collections.abc import Iterable, Sequence

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import CompletionsMenu, Float, FloatContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.widgets import TextArea

from yatzy_cli.base.doubts import Answers, DoubtError
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.progress import no_progress
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.cli.asking import ENTER, ESCAPE, Questions
from yatzy_cli.cli.screens.advising import Advising
from yatzy_cli.cli.screens.completion import NameCompleter
from yatzy_cli.cli.screens.dialogue import Dialogue, Reply
from yatzy_cli.cli.screens.pager import Pager, StyledText, wrap_texts
from yatzy_cli.cli.screens.phrases import for_prompt, welcome
from yatzy_cli.cli.screens.picker import Picker
from yatzy_cli.cli.screens.styles import ESCAPE_WAIT_SECONDS, STYLE, colour_depth, fragments, screen_output
from yatzy_cli.club.games.lifecycle import game_version
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.core.notation.entries import EntryReader, split_words
from yatzy_cli.core.notation.prompt import is_players_name, read_dice_alone, read_half_typed, read_instruction
from yatzy_cli.render.game.live_board import Scroll, View, live_lines, rows_needed
from yatzy_cli.render.text import Line, shorten

_WATCH_SECONDS = 0.3
_MESSAGE_ROWS = 2  # This is all that 24 rows leave beside a whole board.
_TYPING_COLUMNS = 12  # The prompt is shortened to leave this much room for typing.

# Each key moves so far down, and so far to the right.
_PICKING_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_SCROLLING_STEPS = {"pageup": (-5, 0), "pagedown": (5, 0), "s-left": (0, -1), "s-right": (0, 1)}


class Screen:
    def __init__(self, dialogue: Dialogue, notices: Sequence[str]) -> None:
        self.dialogue = dialogue
        self.scroll = Scroll()
        self.reveals_last_entry = True  # The next drawing of the board brings it into view.
        self.pager = Pager()
        self.picker: Picker | None = None
        self.shows_finale = False
        self.has_refused_line = False  # A line that was refused is in the input, and has not been edited yet.
        self.initial_answers = dialogue.club.answers  # Each line starts from these.
        self.questions: Questions | None = None  # They are about the line that is in the input.
        self.advising = Advising(dialogue, self._say_and_redraw)
        dialogue.club = dialogue.club._replace(progress=no_progress)  # A bar would be drawn across the screen.
        styled_notices = [("notice", text) for text in notices]
        self._say([("", welcome()), *styled_notices], may_show_finale=True)
        self.input = TextArea(
            multiline=False,
            wrap_lines=False,
            prompt=self._draw_prompt,
            completer=NameCompleter(dialogue),
            complete_while_typing=False,
            accept_handler=self._accept_line,
        )
        self.input.buffer.on_text_changed += self._scroll_input_back
        self.input.buffer.on_text_changed += self._forget_refusal
        self.app: Application[None] = Application(
            self._layout(),
            style=STYLE,
            key_bindings=self._key_bindings(),
            full_screen=True,
            enable_page_navigation_bindings=False,
            color_depth=colour_depth(),
            output=screen_output(),
        )
        self.app.ttimeoutlen = ESCAPE_WAIT_SECONDS

    def _layout(self) -> Layout:
        page = Window(FormattedTextControl(self._draw_page), always_hide_cursor=True)
        completions = Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)
        whole_screen = FloatContainer(HSplit([page, self.input]), [completions])
        return Layout(whole_screen, focused_element=self.input)

    def run(self) -> None:
        def start_watching() -> None:
            self.app.create_background_task(self._watch_game())

        try:
            with contextlib.suppress(EOFError):  # The terminal was closed.
                self.app.run(pre_run=start_watching)
        finally:
            self.advising.stop()

    def _scroll_input_back(self, _buffer: Buffer) -> None:
        """Show the input from its start. After a line that was too long, it would go on hiding the prompt."""
        self.input.window.horizontal_scroll = 0

    def _forget_refusal(self, _buffer: Buffer) -> None:
        self.has_refused_line = False

    def _current_picker(self) -> Picker | None:
        """Return the picker, if one is open. It is closed if its line has been edited."""
        if self.picker and self.picker.line != self.input.text:
            self.picker = None
        return self.picker

    def _key_bindings(self) -> KeyBindings:
        keys = KeyBindings()
        is_picking = Condition(lambda: self._current_picker() is not None)
        is_asking = Condition(lambda: self.questions is not None)
        has_refused_line = Condition(lambda: self.has_refused_line)

        @keys.add("c-c", eager=True)
        @keys.add("<sigint>", eager=True)
        def interrupt(event: KeyPressEvent) -> None:
            event.app.exit(exception=KeyboardInterrupt)

        @keys.add("c-d")
        def leave(event: KeyPressEvent) -> None:
            event.app.exit()

        keys.add(Keys.BracketedPaste)(self._paste)

        @keys.add("escape", filter=is_picking, eager=True)
        def stop_picking(event: KeyPressEvent) -> None:
            self.picker = None

        @keys.add("escape", filter=~is_picking, eager=True)
        def drop_the_line(event: KeyPressEvent) -> None:
            self.input.text = ""

        keys.add(Keys.Any, filter=has_refused_line)(self._type_after_refusal)
        keys.add(Keys.Any, filter=is_picking)(self._type_while_picking)

        @keys.add(Keys.Any, filter=is_asking, eager=True)
        @keys.add("enter", filter=is_asking, eager=True)
        @keys.add("c-j", filter=is_asking, eager=True)
        @keys.add("escape", filter=is_asking, eager=True)
        @keys.add("backspace", filter=is_asking, eager=True)
        def answer(event: KeyPressEvent) -> None:
            self._take_answer(event.data.replace("\n", ENTER))

        self._bind_moving_keys(keys, is_picking)
        return keys

    def _bind_moving_keys(self, keys: KeyBindings, is_picking: Condition) -> None:
        for key, (down, right) in _PICKING_STEPS.items():

            @keys.add(key, filter=is_picking)
            def pick(event: KeyPressEvent, down: int = down, right: int = right) -> None:
                assert self.picker
                self.picker.move(down, right)

        for key, (down, right) in _SCROLLING_STEPS.items():

            @keys.add(key)
            def scroll(event: KeyPressEvent, down: int = down, right: int = right) -> None:
                self.scroll = Scroll(self.scroll.row + down, self.scroll.player + right)

    def _paste(self, event: KeyPressEvent) -> None:
        """Take pasted text a line at a time, up to one that is refused."""
        text = event.data.replace("\r\n", "\n").replace("\r", "\n")
        if self.has_refused_line and self._begins_new_line(text[:1]):
            self.input.text = ""
        *lines, unfinished_line = text.split("\n")
        for line in lines:
            self.input.buffer.insert_text(line)
            self.input.buffer.validate_and_handle()
            if self.input.text or event.app.is_done:
                return
        self.input.buffer.insert_text(unfinished_line)

    def _begins_new_line(self, character: str) -> bool:
        """Return whether the character begins a new line, in place of the refused one that is in the input.

        Someone who has not looked up is typing the next entry, which must not run together with the refused one.
        So a letter or a digit at its end does, unless it is the one die that was missing.
        """
        if not self.input.document.is_cursor_at_the_end:
            return False
        last_word = self.input.text.rpartition(" ")[2]
        lacks_a_die = last_word.isdigit() and len(last_word) == self.dialogue.state.rules.dice - 1
        return character.isalpha() or (character.isdigit() and not lacks_a_die)

    def _type_after_refusal(self, event: KeyPressEvent) -> None:
        if not event.data.isprintable():
            return
        if self._begins_new_line(event.data):
            self.input.text = ""
        self.input.buffer.insert_text(event.data)

    def _type_while_picking(self, event: KeyPressEvent) -> None:
        """Type the key. A letter or a digit begins the name of the box, so it is kept apart from the dice."""
        if event.data.isalnum():
            self.input.buffer.insert_text(" ")
        if event.data.isprintable():
            self.input.buffer.insert_text(event.data)

    def _say(self, texts: Iterable[StyledText], *, may_show_finale: bool = False) -> None:
        """Put the texts under the board. A finale, where one is shown, takes the place of all but the notices."""
        self.shows_finale = may_show_finale and self.dialogue.state.finished
        if self.shows_finale:
            finale = [("bold", line) for line in self.dialogue.finale()]
            notices = [(style, text) for style, text in texts if style == "notice"]
            texts = finale + notices
        self.advising.shows_progress = False
        self.pager.say(texts)

    def _say_and_redraw(self, texts: list[StyledText]) -> None:
        self._say(texts)
        self.app.invalidate()

    def _take_answer(self, key: str) -> None:
        """Take the key as an answer to the open doubt. After the last answer, the line is entered again."""
        assert self.questions
        try:
            self.questions.press(key)
        except YatzyError as error:  # The user gave up.
            self.questions = None
            if key == ESCAPE:
                self.input.text = ""
            self.has_refused_line = bool(self.input.text)
            self._say([("", for_prompt(error.text))])
            return
        if not self.questions.is_open:
            self.input.buffer.validate_and_handle()

    def _accept_line(self, buffer: Buffer) -> bool:
        """Act on Enter, and return whether the line stays in the input."""
        line = buffer.text
        answers = self.questions.answers if self.questions else self.initial_answers
        self.questions = None
        self.has_refused_line = False
        is_blank = not line.strip()
        if is_blank and self.pager.turn_page():
            return False
        try:
            if picker := self._current_picker():
                if not picker.has_chosen:
                    return True
                line = picker.entry()
                self.picker = None
            elif self._start_picking(line):
                return True
            reply = self._carry_out(line, answers)
        except DoubtError as error:
            self.questions = Questions(error.doubts, answers)
            return True
        except YatzyError as error:
            self._say([("refusal", for_prompt(error.text))])
            return self._keep_refused_line(line)
        if reply is not None:
            wants_finale = reply.show_board and not reply.in_brief
            self._show_reply(reply, may_show_finale=wants_finale or is_blank)
        return False

    def _keep_refused_line(self, line: str) -> bool:
        """Make the input ready for what is typed after a refusal, and return whether the line stays in it."""
        if name_key(line) in meanings("prompt"):  # A command alone only asks how it is used.
            return False
        if is_players_name(line, self.dialogue.state):
            # The rest of the entry is still to come. Without the name, it would go to whoever is next.
            self.input.document = Document(f"{line.strip()} ")
        else:
            self.has_refused_line = True
        return True

    def _start_picking(self, line: str) -> bool:
        """Open the picker if the line has dice but no box. Return whether it is open."""
        state = self.dialogue.state
        words = split_words([line])
        ends_in_a_die = bool(words) and words[-1][-1].isdigit()
        may_be_dice = ends_in_a_die and read_instruction(words, state).command == "score"
        if may_be_dice and (thrown := read_dice_alone(EntryReader(state), words)):
            self.picker = Picker(thrown, line)
            self.scroll = self.scroll._replace(player=0)
        return self.picker is not None

    def _carry_out(self, line: str, answers: Answers) -> Reply | None:
        """Carry the line out and return the reply, or None while the adviser is at work on it.

        A line with open doubts raises DoubtError, and is not saved.
        """
        words = split_words([line])
        instruction = read_instruction(words, self.dialogue.state) if words else None
        if instruction is None or not instruction.is_for_adviser:
            return self.dialogue.answer(line, answers)
        reply = self.advising.ask(instruction)
        if reply is None:
            self.app.create_background_task(self.advising.follow())
        return reply

    def _show_reply(self, reply: Reply, *, may_show_finale: bool) -> None:
        if reply.quit:
            self.app.exit()
        self._say(reply.screen_texts, may_show_finale=may_show_finale)
        self.scroll = self.scroll._replace(player=0)
        self.reveals_last_entry = bool(reply.totals)

    async def _watch_game(self) -> None:
        seen_version = None
        while True:
            version = game_version(self.dialogue.club, self.dialogue.state.game.id)
            if version != seen_version:
                seen_version = version
                self._show_what_others_entered()
            await asyncio.sleep(_WATCH_SECONDS)

    def _show_what_others_entered(self) -> None:
        dialogue = self.dialogue
        before = dialogue.state
        try:
            dialogue.reload()
        except YatzyError as error:
            self._say_and_redraw([("refusal", for_prompt(error.text))])
        entries = dialogue.state.game.entries
        if len(entries) > len(before.game.entries):
            entry = describe(dialogue.state, entries[-1])
            self._say([("notice", _("From another terminal: {entry}", entry=entry))], may_show_finale=True)
            self.reveals_last_entry = True
        if dialogue.state.game == before.game:
            dialogue.state = before  # A box that is being picked belongs to that very state.
        else:
            self.picker = None
            self.app.invalidate()

    def _draw_prompt(self) -> StyleAndTextTuples:
        columns = self.app.output.get_size().columns
        prompt = shorten(self.dialogue.prompt(), columns - _TYPING_COLUMNS)
        return fragments([[("bold", prompt)]])

    def _draw_page(self) -> StyleAndTextTuples:
        """Return all that is above the prompt: the board at the top, and the message at the bottom."""
        state = self.dialogue.state
        screen_rows, columns = self.app.output.get_size()
        rows = screen_rows - 1  # The prompt has the last one.
        message_rows = max(self._fewest_message_rows(columns), rows - rows_needed(state))
        message: list[Line]
        if self.questions:
            question = [("notice", text) for text in self.questions.lines()]
            message = [[piece] for piece in wrap_texts(question, columns)]
            message_rows = max(message_rows, len(message))
            view = View(self.scroll)
        elif picker := self._current_picker():
            message = [[("bold", shorten(text, columns))] for text in picker.lines(state)]
            picked = picker.box if picker.has_chosen else None
            view = View(self.scroll, thrown=picker.thrown, picked=picked)
        else:
            message = self.pager.lines(columns, message_rows)
            view = self._view_while_typing()
        board_rows = max(0, rows - message_rows)
        board, self.scroll = live_lines(state, columns, board_rows, view)
        board = board[:board_rows]
        self.reveals_last_entry = False
        gap: list[Line] = [[] for _row in range(rows - len(board) - len(message))]
        return fragments([*board, *gap, *message])

    def _fewest_message_rows(self, columns: int) -> int:
        """Return the rows that are kept for the message. A long finale takes one more from a board with a groundplay.

        The groundplay is the upper section of the sheet.
        """
        has_groundplay = bool(self.dialogue.state.rules.groundplay)
        if self.shows_finale and has_groundplay and self.pager.height(columns) > _MESSAGE_ROWS:
            return _MESSAGE_ROWS + 1
        return _MESSAGE_ROWS

    def _view_while_typing(self) -> View:
        """Return the board's view, with the scores that any dice in the half-typed line would give."""
        state = self.dialogue.state
        last_box = state.game.last_box if self.reveals_last_entry else None
        thrown = read_half_typed(EntryReader(state), self.input.text) if self.input.text else None
        return View(self.scroll, reveal=last_box, thrown=thrown)
