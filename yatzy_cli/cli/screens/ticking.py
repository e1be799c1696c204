"""This module holds the full-screen list on which those who have come to a club night are ticked, before the draw."""

import contextlib
from collections.abc import Collection, Sequence

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.cli.screens.one_page import one_page
from yatzy_cli.cli.screens.styles import fragments
from yatzy_cli.core.names import clean_name, name_key
from yatzy_cli.render.text import Line, pad, shorten, width, wrap

_NEWCOMER = "+"  # It is typed before a newcomer's name that begins like a member's.
_UNTICK = "-"  # It is typed before a name to untick.
_ROWS_AROUND_LIST = 8
_NAME_MARGIN = 7  # The cursor and the tick take six columns before a name, and one is left blank after it.

# Each key moves so far down, and so far to the right.
_ARROW_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class TickList:
    def __init__(self, title: str, members: Sequence[str], ticked: Collection[str]) -> None:
        self.title = title
        self.ticks = {name: name in ticked for name in members}
        self.cursor = 0  # This is an index among the names.
        self.typed = ""
        self.refusal = ""
        self._list_rows = 1  # The list had so many when it was last drawn.
        self.app: Application[bool] = one_page(self._draw_page, self._key_bindings())

    @property
    def present(self) -> list[str]:
        return [name for name, is_ticked in self.ticks.items() if is_ticked]

    def run(self) -> list[str]:
        """Return the names that were ticked, or none if the list is left without a draw."""
        with contextlib.suppress(EOFError):  # The terminal was closed.
            wants_draw = self.app.run()
            if wants_draw:
                return self.present
        return []

    def _typed_member(self) -> str | None:
        """Return the member whose name is being typed, or None. A whole name goes before the beginning of one."""
        key = name_key(self.typed.lstrip(_NEWCOMER + _UNTICK))
        if not key:
            return None
        for name in self.ticks:
            if name_key(name) == key:
                return name
        if self.typed.startswith(_NEWCOMER):
            return None
        for name in self.ticks:
            if name_key(name).startswith(key):
                return name
        return None

    def _move_cursor_to(self, name: str) -> None:
        self.cursor = list(self.ticks).index(name)

    def _set_typed(self, text: str) -> None:
        self.typed = text
        self.refusal = ""
        if name := self._typed_member():
            self._move_cursor_to(name)

    def _press(self, key: str) -> None:
        if key in "\r\n":
            self._press_enter()
        elif key == " " and not self.typed and self.ticks:
            name = list(self.ticks)[self.cursor]
            self.ticks[name] = not self.ticks[name]
        elif key.isprintable():
            self._set_typed((self.typed + key).lstrip())

    def _press_enter(self) -> None:
        """Tick or untick the name that is typed. If none is, leave the list for the draw."""
        try:
            if self.typed:
                self._take_typed_name()
            elif len(self.present) < 2:
                self.refusal = _("A draw takes at least two players.")
            else:
                self.app.exit(result=True)
        except YatzyError as error:
            self.refusal = error.message

    def _take_typed_name(self) -> None:
        """Tick or untick the member, or add a newcomer. Unticking someone who is not on the list does nothing."""
        is_unticking = self.typed.startswith(_UNTICK)
        member = self._typed_member()
        if member or not is_unticking:
            name = member or clean_name(self.typed.removeprefix(_NEWCOMER))
            self.ticks[name] = not is_unticking
            self._move_cursor_to(name)
        self.typed = ""

    def _move_cursor(self, down: int, right: int) -> None:
        """Move the cursor, round from the list's end to its start, and drop what is typed."""
        self.typed = ""
        steps = down + right * self._list_rows
        self.cursor = (self.cursor + steps) % max(1, len(self.ticks))

    def _key_bindings(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("c-c")
        @keys.add("c-d")
        @keys.add("<sigint>")
        def leave(event: KeyPressEvent) -> None:
            event.app.exit(result=False)

        @keys.add("escape", eager=True)
        def escape(event: KeyPressEvent) -> None:
            if not self.typed:
                event.app.exit(result=False)
            self._set_typed("")

        @keys.add("backspace")
        def erase(event: KeyPressEvent) -> None:
            self._set_typed(self.typed[:-1])

        @keys.add("enter")
        @keys.add("c-j")
        @keys.add(Keys.Any)
        def press(event: KeyPressEvent) -> None:
            if len(event.data) == 1:
                self._press(event.data)

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            self._set_typed(self.typed + " ".join(event.data.split()))

        for key, (down, right) in _ARROW_STEPS.items():

            @keys.add(key)
            def move(event: KeyPressEvent, down: int = down, right: int = right) -> None:
                self._move_cursor(down, right)

        return keys

    def _draw_page(self) -> StyleAndTextTuples:
        rows, columns = self.app.output.get_size()
        heading = _("{title} · Who has come? {count} ticked", title=self.title, count=len(self.present))
        if self.refusal:
            status = ("refusal", shorten(self.refusal, columns))
        else:
            status = ("", shorten(self._describe_enter(), columns))
        keys = _(
            "Arrows move, and Space ticks. Or type a name, with + before it for a newcomer or - to untick. Esc leaves."
        )
        lines: list[Line] = [
            [("bold", shorten(heading, columns))],
            [],
            *self._draw_list(max(1, rows - _ROWS_AROUND_LIST), columns),
            [],
            [("bold", _("Name") + ": "), ("turn", shorten(f"{self.typed}_", columns - 10))],
            [status],
        ]
        lines += [[("faint", line)] for line in wrap(keys, columns)]
        return fragments(lines[:rows])

    def _describe_enter(self) -> str:
        """Return a sentence on what Enter would do, or "" if it would only clear what is typed."""
        if not self.typed:
            return _("Enter draws the tables.")
        member = self._typed_member()
        if self.typed.startswith(_UNTICK):
            return _("Enter unticks {name}.", name=member) if member else ""
        return _("Enter ticks {name}.", name=member) if member else _("Enter adds a newcomer.")

    def _draw_list(self, height: int, columns: int) -> list[Line]:
        """Return the page of the list that has the cursor. The names run down and then across."""
        names = list(self.ticks)
        self._list_rows = max(1, min(height, len(names)))
        widest_name = max((width(name) for name in names), default=0)
        cell_width = min(columns, widest_name + _NAME_MARGIN + 1)
        names_on_a_page = self._list_rows * (columns // cell_width)
        first = self.cursor - self.cursor % names_on_a_page
        shown_names = names[first : first + names_on_a_page]

        lines: list[Line] = [[] for _row in range(self._list_rows)]
        for index, name in enumerate(shown_names, first):
            cell = self._draw_cell(name, cell_width, has_cursor=index == self.cursor)
            lines[index % self._list_rows].append(cell)
        if len(names) > names_on_a_page:
            more = _("{count} more", count=len(names) - len(shown_names))
            lines.append([("faint", f"{more} →")])
        return lines

    def _draw_cell(self, name: str, cell_width: int, *, has_cursor: bool) -> tuple[str, str]:
        """Return the style and the text of one name on the list."""
        style = "bold" if has_cursor else ""
        cursor = "▸" if has_cursor else " "
        tick = "x" if self.ticks[name] else " "
        shown_name = shorten(name, cell_width - _NAME_MARGIN)
        return style, pad(f"{cursor} [{tick}] {shown_name}", cell_width)
