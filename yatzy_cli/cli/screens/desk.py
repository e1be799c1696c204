"""This module draws the results desk: the tables that are out, one sheet, and the keys that work just now.

A table is out until it has a result. What the keys do is in desk_form.py.
"""

import asyncio
import contextlib
from collections.abc import Sequence

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from yatzy_cli.base.i18n import _, day
from yatzy_cli.cli.screens.desk_form import BACK, ENTER, ERASE, ESCAPE, LATECOMER, QUIT, DeskForm, Seat
from yatzy_cli.cli.screens.one_page import one_page
from yatzy_cli.cli.screens.pager import StyledText
from yatzy_cli.cli.screens.styles import fragments
from yatzy_cli.club.browsing import store_version
from yatzy_cli.core.names import printable
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.text import Line, pad, shorten, wrap

_WATCH_SECONDS = 0.5
_WIDEST_FIELD = 7
_NARROWEST_FIELD = 5
_WIDEST_NAME = 32
_NARROWEST_NAME = 8
_MOST_LINES_OF_TABLES_OUT = 5
_MOST_LINES_OF_UNCONFIRMED = 3

_TYPED_KEYS = "0123456789+-*/,.= "
# For each of prompt_toolkit's names of a key, this has the character that the form takes it as.
_NAMED_KEYS = {
    "enter": ENTER,
    "c-j": ENTER,
    "backspace": ERASE,
    "escape": ESCAPE,
    "up": BACK,
    "left": BACK,
    "tab": "\t",
}


class DeskScreen:
    def __init__(self, form: DeskForm) -> None:
        self.form = form
        self.app: Application[None] = one_page(self._draw_page, self._key_bindings())

    def run(self) -> None:
        def start_watching() -> None:
            self.app.create_background_task(self._watch_store())

        with contextlib.suppress(EOFError):  # The terminal was closed.
            self.app.run(pre_run=start_watching)

    def _key_bindings(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("c-c")
        @keys.add("c-d")
        @keys.add("<sigint>")
        @keys.add(QUIT.upper(), filter=Condition(lambda: self.form.table is None))
        @keys.add(QUIT, filter=Condition(lambda: self.form.table is None))
        def leave(event: KeyPressEvent) -> None:
            event.app.exit()

        form_keys = _NAMED_KEYS | {key: key for key in _TYPED_KEYS}
        for name, key in form_keys.items():

            @keys.add(name, eager=True)
            def press(event: KeyPressEvent, key: str = key) -> None:
                is_an_arrow = key == BACK and event.data != BACK
                if not (is_an_arrow and self._is_typing_name()):
                    self.form.press(key)

        @keys.add(Keys.Any)
        def type_letter(event: KeyPressEvent) -> None:
            is_wanted = self._is_typing_name() or event.data.lower() in (LATECOMER, QUIT)
            if is_wanted and len(event.data) == 1:
                self.form.press(event.data)

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            for key in event.data.replace("\r\n", ENTER).replace("\n", ENTER):
                if key in (ENTER, "\t", *_TYPED_KEYS) or self._is_typing_name():
                    self.form.press(key)

        return keys

    def _is_typing_name(self) -> bool:
        return self.form.latecomer is not None

    async def _watch_store(self) -> None:
        seen_version = None
        while True:
            version = store_version(self.form.club)
            if version != seen_version:
                seen_version = version
                self.form.reload()
                self.app.invalidate()
            await asyncio.sleep(_WATCH_SECONDS)

    def _draw_page(self) -> StyleAndTextTuples:
        form = self.form
        rows, columns = self.app.output.get_size()
        header = [*_round_lines(form, columns), []]
        footer: list[Line] = [[]]
        for style, text in [*form.messages, *_guidance(form)]:
            footer += _prose_lines(style, text, columns)
        sheet = _sheet_lines(form, columns, height=rows - len(header) - len(footer))
        page = [*header, *sheet, *footer]
        return fragments(page[:rows])


def _prose_lines(style: str, text: str, columns: int) -> list[Line]:
    lines: list[Line] = []
    for paragraph in printable(text).split("\n"):
        lines += [[(style, line)] for line in wrap(paragraph, columns)]
    return lines


def _number_ranges(numbers: Sequence[int]) -> str:
    """Return the numbers with runs of three or more shortened, as in "1–5 8 9"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    words = []
    for run in runs:
        if len(run) > 2:
            words.append(f"{run[0]}–{run[-1]}")
        else:
            words += [str(number) for number in run]
    return " ".join(words)


def _round_lines(form: DeskForm, columns: int) -> list[Line]:
    """Return the round's title, the tables that are out, and any whose results wait to be confirmed."""
    tables = form.round.tables
    out = form.round.out
    progress = _(
        "{round}: {done} of {tables} tables have a result.",
        round=round_name(form.round.number, form.round.is_final),
        done=len(tables) - len(out),
        tables=len(tables),
    )
    dates = sorted({day(state.game.date) for state in tables.values()})
    title = " · ".join([form.round.name, *dates[:1], progress])
    lines: list[Line] = [[("bold", shorten(title, columns))]]

    still_out = _("Still out: {tables}", tables=_number_ranges(out)) if out else _("Every table is in.")
    lines += _prose_lines("", still_out, columns)[:_MOST_LINES_OF_TABLES_OUT]

    unconfirmed = [number for number, state in tables.items() if state.unconfirmed]
    if unconfirmed:
        notice = _("Sent in, and not confirmed: table {tables}", tables=_number_ranges(unconfirmed))
        lines += _prose_lines("notice", notice, columns)[:_MOST_LINES_OF_UNCONFIRMED]
    return lines


def _sheet_lines(form: DeskForm, columns: int, height: int) -> list[Line]:
    """Return the open sheet's headings and seats. With no open sheet, return the line for a table's number."""
    table_number = form.table.game.table_number if form.table else None
    if not table_number:
        return [[("bold", _("Table") + ": "), ("turn", pad(f"{form.typed_number}_", 5))]]

    field_count = len(form.seats[0].fields)
    room_for_a_field = (columns - 14) // field_count
    field_width = min(_WIDEST_FIELD, max(_NARROWEST_FIELD, room_for_a_field))
    room_for_a_name = columns - field_width * field_count - 4  # The cursor and the tick take two columns each.
    name_width = max(_NARROWEST_NAME, min(_WIDEST_NAME, room_for_a_name))

    table_title = pad(_("Table {table}", table=table_number), name_width + 2)
    column_numbers = [str(column) for column in range(1, field_count)]
    field_titles = [pad(title, field_width, "right") for title in [*column_numbers, _("Total")]]
    lines: list[Line] = [[("bold", table_title), ("faint", "".join(field_titles))]]
    for seat in _seats_in_view(form, rows=max(1, height - 1)):
        lines.append(_name_pieces(form, seat, name_width) + _field_pieces(form, seat, field_width))
    return lines


def _seats_in_view(form: DeskForm, rows: int) -> list[Seat]:
    """Return as many seats as there are rows for, with the current one among them, or the last if all are done."""
    current = form.seats.index(form.current_seat) if form.current_seat else len(form.seats) - 1
    first = max(0, current + 1 - rows)
    return form.seats[first : first + rows]


def _name_pieces(form: DeskForm, seat: Seat, name_width: int) -> Line:
    name = seat.name
    if seat.is_marked_absent and not seat.is_done:
        name = _("{name} (no-show)", name=seat.name)
    name = pad(shorten(name, name_width), name_width)
    if seat is form.current_seat:
        return [("bold", "▸ "), ("bold", name)]
    return [("", "  "), ("", name)]


def _field_pieces(form: DeskForm, seat: Seat, field_width: int) -> Line:
    """Return the seat's numbers, with a tick after them once they are all typed."""
    if seat.is_no_show:
        return [("", pad(_("no-show"), field_width * len(seat.fields), "right"))]
    pieces: Line = []
    for index, digits in enumerate(seat.fields):
        if seat is form.current_seat and index == seat.cursor:
            style = "turn"
            text = f"{digits}_"
        else:
            style = ""
            text = digits or "·"
        pieces += [("", " " * (field_width - len(text))), (style, text)]
    tick = " ✓" if seat.is_done and not form.is_locked else ""
    return [*pieces, ("preview", tick)]


def _guidance(form: DeskForm) -> list[StyledText]:
    """Return what the desk asks just now, and the keys that answer it.

    `form.questions` are about a latecomer's name, and `form.doubts` are about scores that look like a slip. A locked
    sheet shows the result that its table already has.
    """
    if form.table is None:
        return [("faint", _("Type a table's number, and Enter.   / the last sheet again   Q quit"))]
    if form.questions:
        return [("bold", line) for line in form.questions.lines()]
    if form.latecomer is not None:
        return [
            ("bold", _("The latecomer's name: {name}", name=f"{form.latecomer}_")),
            ("faint", _("Enter add to the table   Esc back")),
        ]
    if form.doubts:
        questions = [("refusal", doubt.message) for doubt in form.doubts]
        return [*questions, ("bold", _("+ save it as it is   / back   Esc drop this sheet"))]
    if form.is_locked and form.table.unconfirmed:
        return [
            ("notice", _("The table sent this in itself. Check it against the sheet.")),
            ("faint", _("+ + confirm   * * type it anew   / back")),
        ]
    if form.is_locked:
        return [
            ("refusal", _("This table already has a result. Is it the right table?")),
            ("faint", _("/ back   * * type it anew")),
        ]
    if form.current_seat is None:
        return [
            ("bold", _("Enter replaces the table's result.") if form.table.has_result else _("Enter saves the sheet.")),
            ("faint", _("/ back   N latecomer")),
        ]
    return [
        ("faint", _("Each column and then the total; Enter only after a short number.")),
        ("faint", _("- no-show   * total alone   N latecomer   / back   Esc drop this sheet")),
    ]
