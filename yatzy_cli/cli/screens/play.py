"""The screen of `play`: the board, what was last said, and the prompt."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import CompletionsMenu, Float, FloatContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style
from prompt_toolkit.widgets import TextArea

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.vocabulary import meanings
from yatzy_cli.cli.screens.dialogue import Dialogue, for_prompt
from yatzy_cli.club.games.lifecycle import game_version
from yatzy_cli.core.names import name_key, printable
from yatzy_cli.render.game.live_board import Scroll, last_box, live_lines, preview
from yatzy_cli.render.game.scoreboard import outcome
from yatzy_cli.render.game.turn import describe
from yatzy_cli.render.text import Line, shorten, wrap

T = TypeVar("T")

_STYLE = Style.from_dict(
    {
        "bold": "bold",
        "sum": "bold",
        "faint": "ansibrightblack",
        "turn": "bold reverse",
        "last": "reverse",
        "preview": "ansigreen bold underline",
        "preview-zero": "ansibrightblack underline",
        "refusal": "ansired bold",
        "notice": "ansiyellow",
    }
)
_SAME_ON_BLANKS = ("bold", "sum", "faint")
_WATCH_SECONDS = 0.3
_SAID_LINES = 2  # The board keeps its height unless more than this has to be said.


class _Names(Completer):
    def __init__(self, dialogue: Dialogue) -> None:
        self.dialogue = dialogue

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        state, typed = self.dialogue.state, document.text_before_cursor
        fields = [field.name for field in state.rules.fields]
        others = [name for field in state.rules.fields for name in field.names.values()]
        # A name can have several words, so the longest end of the line that begins one is completed.
        for start in (at for at in range(len(typed) + 1) if at == 0 or typed[at - 1] == " "):
            begun = name_key(typed[start:])
            first_choices = [
                *(player.name for player in state.players),
                *fields,
                *(() if start else meanings("prompt").values()),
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
        self.follow = True  # whether to bring the last entry into view
        welcome = _("Type a field and the dice, such as h 66655. Type help for more, or quit.")
        self.said = [] if dialogue.state.finished else [("", welcome)]
        self.said += [("notice", line) for text in notices[-1:] for line in text.split("\n")]
        dialogue.club = dialogue.club._replace(progress=self._progress)
        self.input = TextArea(
            multiline=False,
            wrap_lines=False,
            prompt=lambda: self._fragments(
                [[("bold", shorten(dialogue.prompt(), self.app.output.get_size().columns - 12))]]
            ),
            completer=_Names(dialogue),
            complete_while_typing=False,
            accept_handler=self._accept,
        )
        page = HSplit([Window(FormattedTextControl(self._page), always_hide_cursor=True), self.input])
        self.app: Application[None] = Application(
            Layout(
                FloatContainer(page, [Float(CompletionsMenu(max_height=8), xcursor=True, ycursor=True)]), self.input
            ),
            style=_STYLE,
            key_bindings=self._keys(),
            full_screen=True,
            enable_page_navigation_bindings=False,
            color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
        )

    def run(self) -> None:
        def start_watching() -> None:
            self.app.create_background_task(self._watch())

        with contextlib.suppress(EOFError):  # The terminal was closed.
            self.app.run(pre_run=start_watching)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("c-c")
        @keys.add("<sigint>")
        def interrupt(event: KeyPressEvent) -> None:
            event.app.exit(exception=KeyboardInterrupt)

        @keys.add("c-d")
        def leave(event: KeyPressEvent) -> None:
            event.app.exit()

        for key, step in {"pageup": (-5, 0), "pagedown": (5, 0), "s-left": (0, -1), "s-right": (0, 1)}.items():

            @keys.add(key)
            def scroll(event: KeyPressEvent, step: tuple[int, int] = step) -> None:
                self.scroll = Scroll(self.scroll.row + step[0], self.scroll.player + step[1])

        return keys

    def _accept(self, buffer: Buffer) -> bool:
        """Returns whether the line stays, to be edited."""
        try:
            reply = self.dialogue.answer(buffer.text)
        except YatzyError as error:
            self.said = [("refusal", line) for line in for_prompt(error.text).split("\n")]
            return True
        if reply.quit:
            self.app.exit()
        ended = reply.totals and self.dialogue.state.finished  # The winners need the room.
        self.said = [("", line) for line in reply.lines if not ended] + [
            ("notice", line) for text in reply.notices for line in text.split("\n")
        ]
        self.scroll, self.follow = self.scroll._replace(player=0), bool(reply.totals)
        return False

    def _progress(self, items: Sequence[T], label: str) -> Iterator[T]:
        """The first hint takes a while, and the screen is not redrawn by itself until a line is answered."""
        for done, item in enumerate(items):
            if done % max(1, len(items) // 20) == 0:
                self.said = [("notice", f"{label} {'#' * (20 * done // len(items)):-<20}")]
                self.app.render_counter += 1  # What was laid out for the last redraw is cached by this count.
                self.app.renderer.render(self.app, self.app.layout)
            yield item

    async def _watch(self) -> None:
        """Show what is entered from other terminals."""
        dialogue, seen = self.dialogue, None
        while True:
            version = game_version(dialogue.club, dialogue.state.game.id)
            if version != seen:
                seen = version
                known, said = dialogue.state.game, self.said
                try:
                    dialogue.reload()
                except YatzyError as error:
                    self.said = [("refusal", line) for line in for_prompt(error.text).split("\n")]
                entries = dialogue.state.game.entries
                if len(entries) > len(known.entries):
                    entry = _("undo") if entries[-1].kind == "undo" else describe(dialogue.state, entries[-1])
                    self.said, self.follow = ([("notice", _("From another terminal: {entry}", entry=entry))], True)
                if dialogue.state.game != known or self.said is not said:
                    self.app.invalidate()
            await asyncio.sleep(_WATCH_SECONDS)

    def _page(self) -> StyleAndTextTuples:
        state, size = self.dialogue.state, self.app.output.get_size()
        texts = self.said
        if preview(state, self.input.text) and not any(style == "refusal" for style, _text in texts):
            # A hint gives way to the boxes that the dice could fill.
            texts = texts if len(texts) <= _SAID_LINES else []
        if state.finished:
            texts = [*texts, *(("bold", line) for line in outcome(state))]
        said: list[Line] = [[(style, line)] for style, text in texts for line in wrap(printable(text), size.columns)]
        said = said[: max(_SAID_LINES, size.rows // 2)]
        height = size.rows - 1 - max(_SAID_LINES, len(said))
        box = last_box(state) if self.follow else None
        lines, self.scroll = live_lines(state, self.input.text, size.columns, height, self.scroll, box)
        self.follow = False
        return self._fragments([*lines[:height], *[[]] * (size.rows - 1 - len(said) - len(lines[:height])), *said])

    def _fragments(self, lines: Iterable[Line]) -> StyleAndTextTuples:
        """A redraw costs by the piece, so pieces of one style are joined, and so are the blanks between them."""
        encoding, runs = sys.stdout.encoding, [["", ""]]
        for line in lines:
            for style, text in (*line, ("", "\n")):
                if style == runs[-1][0] or (not style and text.isspace() and runs[-1][0] in _SAME_ON_BLANKS):
                    runs[-1][1] += text
                elif text:
                    runs.append([style, text])
        runs[-1][1] = runs[-1][1].removesuffix("\n")
        return [(style and f"class:{style}", text.encode(encoding, "yatzy").decode(encoding)) for style, text in runs]
