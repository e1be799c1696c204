"""The screen of `tournament desk`: the tables that are out, one sheet, and the keys that work just now."""

import asyncio
import contextlib
from collections.abc import Sequence
from itertools import groupby

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from yatzy_cli.base.i18n import _, day
from yatzy_cli.cli.screens.desk_form import BACK, ENTER, ERASE, ESCAPE, LATECOMER, DeskForm, Seat
from yatzy_cli.cli.screens.one_page import one_page
from yatzy_cli.cli.screens.styles import fragments
from yatzy_cli.club.browsing import store_version
from yatzy_cli.core.names import printable
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.text import Line, pad, shorten, wrap

_WATCH_SECONDS = 0.5
_FIELD = 7
_TYPED_KEYS = "0123456789+-*/,.= "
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
        self.app: Application[None] = one_page(self._page, self._keys())

    def run(self) -> None:
        def start_watching() -> None:
            self.app.create_background_task(self._watch())

        with contextlib.suppress(EOFError):  # The terminal was closed.
            self.app.run(pre_run=start_watching)

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("c-c")
        @keys.add("c-d")
        @keys.add("<sigint>")
        @keys.add("q", filter=Condition(lambda: self.form.table is None))
        def leave(event: KeyPressEvent) -> None:
            event.app.exit()

        for name, key in (_NAMED_KEYS | {key: key for key in _TYPED_KEYS}).items():

            @keys.add(name, eager=True)
            def press(event: KeyPressEvent, key: str = key) -> None:
                is_an_arrow_in_a_name = self.form.latecomer is not None and key == BACK and event.data != BACK
                if not is_an_arrow_in_a_name:
                    self.form.press(key)

        @keys.add(Keys.Any)
        def type_letter(event: KeyPressEvent) -> None:
            is_wanted = self.form.latecomer is not None or event.data.lower() == LATECOMER
            if is_wanted and len(event.data) == 1:
                self.form.press(event.data)

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            for key in event.data.replace("\r\n", ENTER).replace("\n", ENTER):
                if key in (ENTER, "\t", *_TYPED_KEYS) or self.form.latecomer is not None:
                    self.form.press(key)

        return keys

    async def _watch(self) -> None:
        seen = None
        while True:
            version = store_version(self.form.club)
            if version != seen:
                seen = version
                self.form.reload()
                self.app.invalidate()
            await asyncio.sleep(_WATCH_SECONDS)

    def _page(self) -> StyleAndTextTuples:
        form = self.form
        (rows, columns) = self.app.output.get_size()
        head = [*_round_lines(form, columns), []]
        foot = [[], *(line for style, text in [*form.said, *_guidance(form)] for line in _prose(style, text, columns))]
        return fragments([*head, *_sheet_lines(form, columns, rows - len(head) - len(foot)), *foot][:rows])


def _prose(style: str, text: str, columns: int) -> list[Line]:
    return [[(style, line)] for paragraph in printable(text).split("\n") for line in wrap(paragraph, columns)]


def _runs(numbers: Sequence[int]) -> str:
    """Return the numbers with their runs shortened, as in "1–5 8 9"."""
    runs = (
        [number for _at, number in run] for _gap, run in groupby(enumerate(numbers), lambda span: span[1] - span[0])
    )
    return " ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else " ".join(map(str, run)) for run in runs)


def _round_lines(form: DeskForm, columns: int) -> list[Line]:
    tables = form.round.tables
    out = form.round.out
    progress = _(
        "{round}: {done} of {tables} tables have a result.",
        round=round_name(form.round.number, form.round.is_final),
        done=len(tables) - len(out),
        tables=len(tables),
    )
    dates = {day(state.game.date) for state in tables.values()}
    title = [form.round.name, *sorted(dates)[:1], progress]
    lines: list[Line] = [[("bold", shorten(" · ".join(title), columns))]]
    lines += _prose("", _("Still out: {tables}", tables=_runs(out)) if out else _("Every table is in."), columns)[:5]
    if waiting := [table for table, state in tables.items() if state.unconfirmed]:
        lines += _prose("notice", _("Sent in, and not confirmed: table {tables}", tables=_runs(waiting)), columns)[:3]
    return lines


def _sheet_lines(form: DeskForm, columns: int, height: int) -> list[Line]:
    if not (form.table and (table := form.table.game.table_number)):
        return [[("bold", _("Table") + ": "), ("turn", pad(f"{form.number}_", 5))]]
    fields = len(form.seats[0].fields)
    size = min(_FIELD, max(5, (columns - 14) // fields))
    name_width = max(8, min(32, columns - size * fields - 4))
    titles = [*map(str, range(1, fields)), _("Total")]
    lines: list[Line] = [
        [
            ("bold", pad(_("Table {table}", table=table), name_width + 2)),
            ("faint", "".join(pad(title, size, "right") for title in titles)),
        ]
    ]
    current = form.seats.index(form.seat) if form.seat else len(form.seats) - 1
    first = max(0, current + 2 - max(2, height))
    for seat in form.seats[first : first + max(1, height - 1)]:
        name = _("{name} (no-show)", name=seat.name) if seat.is_marked and not seat.is_done else seat.name
        mark = ("bold", "▸ ") if seat is form.seat else ("", "  ")
        lines.append([mark, (mark[0], pad(shorten(name, name_width), name_width)), *_fields(form, seat, size)])
    return lines


def _fields(form: DeskForm, seat: Seat, size: int) -> Line:
    if seat.is_no_show:
        return [("", pad(_("no-show"), size * len(seat.fields), "right"))]
    line: Line = []
    for at, text in enumerate(seat.fields):
        is_active = seat is form.seat and at == seat.at
        shown = f"{text}_" if is_active else text or "·"
        line += [("", " " * (size - len(shown))), ("turn" if is_active else "", shown)]
    return [*line, ("preview", " ✓" if seat.is_done and not form.is_locked else "")]


def _guidance(form: DeskForm) -> list[tuple[str, str]]:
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
    if form.seat is None:
        return [
            ("bold", _("Enter replaces the table's result.") if form.table.has_result else _("Enter saves the sheet.")),
            ("faint", _("/ back   N latecomer")),
        ]
    return [
        ("faint", _("Each column and then the total; Enter only after a short number.")),
        ("faint", _("- no-show   * total alone   N latecomer   / back   Esc drop this sheet")),
    ]
