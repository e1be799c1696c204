"""What a screen says, in the few lines that it has for that. The rest waits its turn, and never covers the board."""

from collections.abc import Iterable

from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import printable
from yatzy_cli.render.text import Line, pad, width, wrap

Said = tuple[str, str]  # This is a style, and a text.


class Pager:
    def __init__(self) -> None:
        self.said: list[Said] = []
        self._first = 0  # This is the first of the wrapped lines that is shown.
        self._next = 0

    def say(self, said: Iterable[Said]) -> None:
        self.said = [(style, line) for style, text in said for line in printable(text).split("\n") if line]
        self._first = self._next = 0

    def turn_page(self) -> bool:
        """Turn to the next page, or from the last to the first. Return whether there is more than one."""
        has_pages = bool(self._first or self._next)
        self._first = self._next
        return has_pages

    def height(self, columns: int) -> int:
        return len(self._wrapped(self.said, columns))

    def _wrapped(self, said: Iterable[Said], columns: int) -> list[Said]:
        return [
            (style, line)
            for style, text in said
            for line in ([text] if width(text) <= columns else wrap(text, columns))
        ]

    def _cut(self, line: Said, columns: int) -> list[Said]:
        """Return the line in parts that fit. It is cut after a sentence, if one ends in time."""
        style, text = line
        first, stop, _rest = text[:columns].rpartition(". ")
        if width(text) <= columns or not stop or not text[len(first) + 2].isupper():
            return self._wrapped([line], columns)
        return self._wrapped([(style, first + "."), (style, text[len(first) + 2 :])], columns)

    def lines(self, columns: int, height: int) -> list[Line]:
        wrapped = self._wrapped(self.said, columns)
        more = " " + _("(Enter: more)")
        if len(wrapped) > height:  # Short lines may fit if they are run together.
            run_together = self._wrapped([(self.said[0][0], " ".join(text for _style, text in self.said))], columns)
            is_prose = all(text.endswith((".", "?", "!")) for _style, text in self.said[:-1])
            wrapped = run_together if is_prose and len(run_together) <= height else wrapped
        last = height - 1
        while last < len(wrapped) - 1:  # A page's last line leaves room to say that there is more.
            wrapped[last : last + 1] = self._cut(wrapped[last], max(columns // 2, columns - width(more)))
            last += height
        self._first = self._first if self._first < len(wrapped) else 0
        self._next = self._first + height if self._first + height < len(wrapped) else 0
        lines = [[line] for line in wrapped[self._first : self._first + height]]
        if self._next:
            lines[-1].append(("faint", pad(more, columns - width(lines[-1][0][1]), "right")))
        return lines
