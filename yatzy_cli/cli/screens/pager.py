"""This module pages what a screen says, in the few lines that it has for that, so that the board is never covered."""

from collections.abc import Iterable

from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import printable
from yatzy_cli.render.text import Line, pad, width, wrap

StyledText = tuple[str, str]  # This is a style, such as "notice" or "", and a text.


class Pager:
    def __init__(self) -> None:
        self._texts: list[StyledText] = []  # None of these has a newline.
        self._page_start = 0  # This is the first of the wrapped lines that is shown.
        self._next_page_start = 0  # It is 0 while the last page is shown.

    def say(self, texts: Iterable[StyledText]) -> None:
        """Replace what is said, and begin at its first page."""
        self._texts = []
        for style, text in texts:
            self._texts += [(style, line) for line in printable(text).split("\n") if line]
        self._page_start = 0
        self._next_page_start = 0

    def turn_page(self) -> bool:
        """Turn to the next page, or from the last to the first. Return whether there is more than one."""
        has_pages = bool(self._page_start or self._next_page_start)
        self._page_start = self._next_page_start
        return has_pages

    def height(self, columns: int) -> int:
        """Return how many lines it would take to show everything at once."""
        return len(wrap_texts(self._texts, columns))

    def lines(self, columns: int, height: int) -> list[Line]:
        """Return the current page, and note where the next one starts. Its last line says whether there is more."""
        wrapped = self._wrap_to_fit(columns, height)
        more = " " + _("(Enter: more)")
        columns_beside_more = max(columns // 2, columns - width(more))
        last_on_page = height - 1
        while last_on_page < len(wrapped) - 1:  # A page's last line leaves room to say that there is more.
            wrapped[last_on_page : last_on_page + 1] = _cut_line(wrapped[last_on_page], columns_beside_more)
            last_on_page += height

        if self._page_start >= len(wrapped):
            self._page_start = 0
        page_end = self._page_start + height
        self._next_page_start = page_end if page_end < len(wrapped) else 0

        lines = [[piece] for piece in wrapped[self._page_start : page_end]]
        if self._next_page_start:
            _style, last_text = lines[-1][0]
            lines[-1].append(("faint", pad(more, columns - width(last_text), "right")))
        return lines

    def _wrap_to_fit(self, columns: int, height: int) -> list[StyledText]:
        """Return the texts wrapped. Whole sentences are run together, if that makes them fit on one page."""
        wrapped = wrap_texts(self._texts, columns)
        if len(wrapped) <= height:
            return wrapped
        first_style, _text = self._texts[0]
        paragraph = " ".join(text for _style, text in self._texts)
        run_together = wrap_texts([(first_style, paragraph)], columns)
        is_prose = all(text.endswith((".", "?", "!")) for _style, text in self._texts[:-1])
        return run_together if is_prose and len(run_together) <= height else wrapped


def wrap_texts(texts: Iterable[StyledText], columns: int) -> list[StyledText]:
    """Return a styled text for each line on the screen. A text that fits is left exactly as it is."""
    wrapped = []
    for style, text in texts:
        if width(text) <= columns:
            wrapped.append((style, text))
        else:
            wrapped += [(style, line) for line in wrap(text, columns)]
    return wrapped


def _cut_line(line: StyledText, columns: int) -> list[StyledText]:
    """Return the line in parts that fit. It is cut after a sentence, if one ends in time."""
    style, text = line
    if width(text) <= columns:
        return [line]
    beginning, full_stop, _rest = text[:columns].rpartition(". ")
    remainder = text[len(beginning) + len(full_stop) :]
    if full_stop and remainder[0].isupper():
        return wrap_texts([(style, beginning + "."), (style, remainder)], columns)
    return wrap_texts([line], columns)
