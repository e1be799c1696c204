"""The list on which those who have come are ticked."""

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

_NEW = "+"  # It is typed before a newcomer's name that begins like a member's.
_AWAY = "-"  # It is typed before a name to untick.
_AROUND = 8  # So many lines are not the list.


class TickList:
    def __init__(self, title: str, members: Sequence[str], ticked: Collection[str]) -> None:
        self.title = title
        self.ticks = {name: name in ticked for name in members}
        self.at = 0
        self.typed = ""
        self.refusal = ""
        self._rows = 1
        self.app: Application[bool] = one_page(self._page, self._keys())

    @property
    def present(self) -> list[str]:
        return [name for name, is_ticked in self.ticks.items() if is_ticked]

    def run(self) -> list[str]:
        """Return the names that were ticked, or none if the list is left without a draw."""
        with contextlib.suppress(EOFError):  # The terminal was closed.
            if self.app.run():
                return self.present
        return []

    def _meant(self) -> str | None:
        """Return the member whose name is being typed."""
        key = name_key(self.typed.lstrip(_NEW + _AWAY))
        same = [name for name in self.ticks if name_key(name) == key]
        begun = [name for name in self.ticks if name_key(name).startswith(key) and not self.typed.startswith(_NEW)]
        return next(iter(same + begun), None) if key else None

    def _type(self, text: str) -> None:
        self.typed = text
        self.refusal = ""
        if name := self._meant():
            self.at = list(self.ticks).index(name)

    def _press(self, key: str) -> None:
        if key in "\r\n":
            self._enter()
        elif key == " " and not self.typed and self.ticks:
            name = list(self.ticks)[self.at]
            self.ticks[name] = not self.ticks[name]
        elif key.isprintable():
            self._type((self.typed + key).lstrip())

    def _enter(self) -> None:
        try:
            if self.typed.startswith(_AWAY) and not self._meant():
                self.typed = ""
            elif self.typed:
                name = self._meant() or clean_name(self.typed.removeprefix(_NEW))
                self.ticks[name] = not self.typed.startswith(_AWAY)
                self.typed, self.at = "", list(self.ticks).index(name)
            elif len(self.present) < 2:
                self.refusal = _("A draw takes at least two players.")
            else:
                self.app.exit(result=True)
        except YatzyError as error:
            self.refusal = error.message

    def _keys(self) -> KeyBindings:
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
            self._type("")

        @keys.add("backspace")
        def erase(event: KeyPressEvent) -> None:
            self._type(self.typed[:-1])

        @keys.add("enter")
        @keys.add("c-j")
        @keys.add(Keys.Any)
        def press(event: KeyPressEvent) -> None:
            if len(event.data) == 1:
                self._press(event.data)

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            self._type(self.typed + " ".join(event.data.split()))

        for key, (down, right) in {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}.items():

            @keys.add(key)
            def move(event: KeyPressEvent, down: int = down, right: int = right) -> None:
                self.typed, self.at = "", (self.at + down + right * self._rows) % max(1, len(self.ticks))

        return keys

    def _page(self) -> StyleAndTextTuples:
        rows, columns = self.app.output.get_size()
        head = _("{title} · Who has come? {count} ticked", title=self.title, count=len(self.present))
        if not self.typed:
            does = _("Enter draws the tables.")
        elif name := self._meant():
            does = (
                _("Enter unticks {name}.", name=name) if self.typed[0] == _AWAY else _("Enter ticks {name}.", name=name)
            )
        else:
            does = _("Enter adds a newcomer.") * (self.typed[0] != _AWAY)
        keys = _(
            "Arrows move, and Space ticks. Or type a name, with + before it for a newcomer or - to untick. Esc leaves."
        )
        lines: list[Line] = [
            [("bold", shorten(head, columns))],
            [],
            *self._list(max(1, rows - _AROUND), columns),
            [],
            [("bold", _("Name") + ": "), ("turn", shorten(f"{self.typed}_", columns - 10))],
            [("refusal", shorten(self.refusal, columns)) if self.refusal else ("", shorten(does, columns))],
            *([("faint", line)] for line in wrap(keys, columns)),
        ]
        return fragments(lines[:rows])

    def _list(self, height: int, columns: int) -> list[Line]:
        """Return the list, down and then across, with the part in view that has the cursor."""
        names = list(self.ticks)
        self._rows = max(1, min(height, len(self.ticks)))
        size = min(columns, 8 + max(map(width, names), default=0))
        on_a_page = self._rows * (columns // size)
        first = self.at - self.at % on_a_page
        lines: list[Line] = [[] for _row in range(self._rows)]
        for at, name in enumerate(names[first : first + on_a_page], first):
            text = f"{'▸' if at == self.at else ' '} [{'x' if self.ticks[name] else ' '}] {shorten(name, size - 7)}"
            lines[at % self._rows].append(("bold" if at == self.at else "", pad(text, size)))
        if len(names) > on_a_page:
            lines.append(
                [("faint", _("{count} more", count=len(names) - len(names[first : first + on_a_page])) + " →")]
            )
        return lines
