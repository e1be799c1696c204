"""The screen of `play`: the board, what was last said, and the prompt."""

import asyncio
import contextlib
from collections.abc import Iterable, Iterator, Sequence

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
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
from yatzy_cli.base.progress import unseen
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.cli.asking import ENTER, Questions
from yatzy_cli.cli.screens.advising import Advising
from yatzy_cli.cli.screens.dialogue import Dialogue, Reply
from yatzy_cli.cli.screens.pager import Pager, Said
from yatzy_cli.cli.screens.phrases import command_words, for_prompt, welcome
from yatzy_cli.cli.screens.picker import Picker
from yatzy_cli.cli.screens.styles import STYLE, colour_depth, fragments, screen_output
from yatzy_cli.club.games.lifecycle import game_version
from yatzy_cli.core.names import name_key
from yatzy_cli.core.notation.describing import describe
from yatzy_cli.core.notation.entries import EntryReader, split_words
from yatzy_cli.core.notation.prompt import read_dice_alone, read_half_typed, read_instruction
from yatzy_cli.render.game.live_board import Scroll, View, live_lines, rows_needed
from yatzy_cli.render.text import Line, shorten, width, wrap

_WATCH_SECONDS = 0.3
_SAID_LINES = 2  # All that 24 rows leave beside a whole board.


def _fitted(text: str, columns: int) -> list[str]:
    return [text] if width(text) <= columns else wrap(text, columns)


class _Names(Completer):
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        state = self.dialogue.state
        typed = document.text_before_cursor
        fields = [field.name for field in state.rules.fields]
        others = [name for field in state.rules.fields for name in field.names.values()]
        # A name can have several words, so the longest end of the line that begins one is completed.
        for start in (at for at in range(len(typed) + 1) if at == 0 or typed[at - 1] == " "):
            begun = name_key(typed[start:])
            first_choices = [
                *(player.name for player in state.players),
                *fields,
                *(() if start else command_words()),
            ]
            for names in (first_choices, others):
                if matches := [
                    name
                    for name in dict.fromkeys(names)
                    if name_key(name).startswith(begun) and name_key(name) != begun
                ]:
                    yield from (Completion(name, start - len(typed)) for name in matches)
                    return


class Screen:
    def __init__(self, dialogue: Dialogue, notices: Sequence[str]) -> None:
        self.dialogue = dialogue
        self.scroll = Scroll()
        self.follow = True  # It tells whether to bring the last entry into view.
        self.pager = Pager()
        self.picker: Picker | None = None
        self.shows_finale = False
        self.refused = ""  # This is the line that last stayed, to be edited.
        self.unanswered = dialogue.club.answers  # Each line starts from these.
        self.questions: Questions | None = None  # They are about the line that is in the input.
        self.advising = Advising(dialogue, self._say_now)
        dialogue.club = dialogue.club._replace(progress=unseen)  # A bar would be drawn across the screen.
        self._say([("", welcome()), *(("notice", text) for text in notices)], may_end=True)
        self.input = TextArea(
            multiline=False,
            wrap_lines=False,
            prompt=self._prompt,
            completer=_Names(dialogue),
            complete_while_typing=False,
            accept_handler=self._accept,
        )
        self.input.buffer.on_text_changed += self._scroll_back
        page = HSplit([Window(FormattedTextControl(self._page), always_hide_cursor=True), self.input])
        self.app: Application[None] = Application(
            Layout(
                FloatContainer(page, [Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)]), self.input
            ),
            style=STYLE,
            key_bindings=self._keys(),
            full_screen=True,
            enable_page_navigation_bindings=False,
            color_depth=colour_depth(),
            output=screen_output(),
        )
        self.app.ttimeoutlen = 0.05  # Esc waits so long to see whether it begins an arrow key.

    def run(self) -> None:
        def start_watching() -> None:
            self.app.create_background_task(self._watch())

        try:
            with contextlib.suppress(EOFError):  # The terminal was closed.
                self.app.run(pre_run=start_watching)
        finally:
            self.advising.stop()

    def _prompt(self) -> StyleAndTextTuples:
        return fragments([[("bold", shorten(self.dialogue.prompt(), self.app.output.get_size().columns - 12))]])

    def _scroll_back(self, _buffer: Buffer) -> None:
        """After a line that was too long, the window would go on hiding the prompt."""
        self.input.window.horizontal_scroll = 0

    def _picking(self) -> Picker | None:
        if self.picker and self.picker.line != self.input.text:
            self.picker = None
        return self.picker

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        picking = Condition(lambda: self._picking() is not None)

        @keys.add("c-c", eager=True)
        @keys.add("<sigint>", eager=True)
        def interrupt(event: KeyPressEvent) -> None:
            event.app.exit(exception=KeyboardInterrupt)

        @keys.add("c-d")
        def leave(event: KeyPressEvent) -> None:
            event.app.exit()

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            """Take pasted text a line at a time, up to one that is refused."""
            *lines, rest = event.data.replace("\r\n", "\n").replace("\r", "\n").split("\n")
            for line in lines:
                self.input.buffer.insert_text(line)
                self.input.buffer.validate_and_handle()
                if self.input.text or event.app.is_done:
                    return
            self.input.buffer.insert_text(rest)

        @keys.add("escape", filter=picking, eager=True)
        def stop_picking(event: KeyPressEvent) -> None:
            self.picker = None

        @keys.add("escape", filter=~picking, eager=True)
        def drop_the_line(event: KeyPressEvent) -> None:
            self.input.text = ""

        @keys.add(Keys.Any, filter=Condition(lambda: self.input.text == self.refused and self.refused[-1:].isdigit()))
        def begin_anew(event: KeyPressEvent) -> None:
            """No line is mended by a letter straight after its last number, nor by a die too many."""
            dice = self.dialogue.state.rules.dice
            has_all_dice = self.refused.rjust(dice)[-dice:].isdigit()
            is_new_line = event.data.isalpha() or (event.data.isdigit() and has_all_dice)
            if is_new_line and self.input.document.is_cursor_at_the_end:
                self.input.text = ""
            if event.data.isprintable():
                self.input.buffer.insert_text(event.data)

        asking = Condition(lambda: self.questions is not None)

        @keys.add(Keys.Any, filter=asking, eager=True)
        @keys.add("enter", filter=asking, eager=True)
        @keys.add("c-j", filter=asking, eager=True)
        @keys.add("escape", filter=asking, eager=True)
        @keys.add("backspace", filter=asking, eager=True)
        def answer(event: KeyPressEvent) -> None:
            self._take_answer(event.data.replace("\n", ENTER))

        for key, step in {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}.items():

            @keys.add(key, filter=picking)
            def pick(event: KeyPressEvent, step: tuple[int, int] = step) -> None:
                assert self.picker
                self.picker.move(*step)

        for key, step in {"pageup": (-5, 0), "pagedown": (5, 0), "s-left": (0, -1), "s-right": (0, 1)}.items():

            @keys.add(key)
            def scroll(event: KeyPressEvent, step: tuple[int, int] = step) -> None:
                self.scroll = Scroll(self.scroll.row + step[0], self.scroll.player + step[1])

        return keys

    def _say(self, said: Iterable[Said], *, may_end: bool = False) -> None:
        """With `may_end`, a finished game's finale takes the place of all but the notices."""
        self.shows_finale = may_end and self.dialogue.state.finished
        if self.shows_finale:
            said = [
                *(("bold", line) for line in self.dialogue.finale()),
                *(text for text in said if text[0] == "notice"),
            ]
        self.advising.shows_progress = False
        self.pager.say(said)

    def _say_now(self, said: list[Said]) -> None:
        self._say(said)
        self.app.invalidate()

    def _take_answer(self, key: str) -> None:
        assert self.questions
        try:
            self.questions.press(key)
        except YatzyError as error:
            self.questions = None
            self._say([("", for_prompt(error.text))])
            return
        if not self.questions.is_open:
            self.input.buffer.validate_and_handle()

    def _answer(self, line: str, answers: Answers) -> Reply | None:
        """Return the reply to a line, or None while the adviser is at work on it."""
        words = split_words([line])
        asked = read_instruction(words, self.dialogue.state) if words else None
        if not (asked and asked.is_for_adviser):
            return self.dialogue.answer(line, answers)
        if (reply := self.advising.ask(asked)) is None:
            self.app.create_background_task(self.advising.follow())
        return reply

    def _accept(self, buffer: Buffer) -> bool:
        """Return whether the line stays, to be edited."""
        line = buffer.text
        answers = self.questions.answers if self.questions else self.unanswered
        self.questions = None
        if not line.strip() and self.pager.turn_page():
            return False
        try:
            if picker := self._picking():
                if not picker.has_chosen:
                    return True
                line = picker.entry()
                self.picker = None
            elif self._start_picking(line):
                return True
            if (reply := self._answer(line, answers)) is None:
                return False
        except DoubtError as error:
            self.questions = Questions(error.doubts, answers)
            return True
        except YatzyError as error:
            self._say([("refusal", for_prompt(error.text))])
            self.refused = line
            return name_key(line) not in meanings("prompt")  # A command alone only asks how it is used.
        if reply.quit:
            self.app.exit()
        self._say(reply.said, may_end=reply.show_board or not line.strip())
        self.scroll = self.scroll._replace(player=0)
        self.follow = bool(reply.totals)
        return False

    def _start_picking(self, line: str) -> bool:
        words = split_words([line])
        ends_in_a_die = bool(words) and words[-1][-1].isdigit()
        if (
            ends_in_a_die
            and read_instruction(words, self.dialogue.state).command == "score"
            and (thrown := read_dice_alone(EntryReader(self.dialogue.state), words))
        ):
            self.picker = Picker(thrown, line)
            self.scroll = self.scroll._replace(player=0)
        return self.picker is not None

    async def _watch(self) -> None:
        seen = None
        while True:
            version = game_version(self.dialogue.club, self.dialogue.state.game.id)
            if version != seen:
                seen = version
                self._show_what_others_entered()
            await asyncio.sleep(_WATCH_SECONDS)

    def _show_what_others_entered(self) -> None:
        dialogue = self.dialogue
        known = self.dialogue.state
        try:
            dialogue.reload()
        except YatzyError as error:
            self._say([("refusal", for_prompt(error.text))])
            self.app.invalidate()
        entries = dialogue.state.game.entries
        if len(entries) > len(known.game.entries):
            entry = describe(dialogue.state, entries[-1])
            self._say([("notice", _("From another terminal: {entry}", entry=entry))], may_end=True)
            self.follow = True
        if dialogue.state.game == known.game:
            dialogue.state = known  # A box that is being picked belongs to it.
        else:
            self.picker = None
            self.app.invalidate()

    def _page(self) -> StyleAndTextTuples:
        state = self.dialogue.state
        (rows, columns) = self.app.output.get_size()
        usual = _SAID_LINES + (
            self.shows_finale and bool(state.rules.groundplay) and self.pager.height(columns) > _SAID_LINES
        )
        room = max(usual, rows - 1 - rows_needed(state))
        said: list[Line]
        if self.questions:
            texts = [part for text in self.questions.lines() for part in _fitted(text, columns)]
            said = [[("notice", text)] for text in texts]
            room = max(room, len(said))
            view = View(self.scroll)
        elif picker := self._picking():
            said = [[("bold", shorten(text, columns))] for text in picker.lines(state)]
            view = View(self.scroll, None, picker.thrown, picker.box if picker.has_chosen else None)
        else:
            said = self.pager.lines(columns, room)
            view = View(
                self.scroll,
                state.game.last_box if self.follow else None,
                read_half_typed(EntryReader(state), self.input.text) if self.input.text else None,
            )
        height = max(0, rows - 1 - room)
        lines, self.scroll = live_lines(state, columns, height, view)
        self.follow = False
        return fragments([*lines[:height], *[[]] * (rows - 1 - len(said) - len(lines[:height])), *said])
