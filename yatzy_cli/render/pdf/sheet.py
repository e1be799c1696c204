"""The score sheet on paper, blank or filled in."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _, day, language
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.render.game import scoreboard
from yatzy_cli.render.game.scoreboard import Row
from yatzy_cli.render.pdf.flow import Flow
from yatzy_cli.render.pdf.pen import Area, Pen, Printed
from yatzy_cli.render.pdf.report import draw_section
from yatzy_cli.render.pdf.style import PageStyle
from yatzy_cli.render.rules import how_it_scores, other_name, paper_key, rules_report
from yatzy_cli.render.text import spread

MOST_COLUMNS = 12
# A handwritten +12 needs a box of at least this size.
BOX_WIDTH = 9 * mm
BOX_HEIGHT = 7 * mm
_TALLEST_BOX = 12 * mm
_DEFAULT_PLAYERS = 6
_LINES_OF_RULES = 12  # These come on top of a line for each field.


class Part(NamedTuple):
    """What one page shows of a sheet."""

    players: range
    rows: Sequence[Row]


def _two_lines(area: Area) -> tuple[Area, Area]:
    upper = area._replace(y=area.y + 0.03 * area.height, height=0.57 * area.height)
    return upper, area._replace(y=upper.bottom, height=0.39 * area.height)


class Sheet:
    def __init__(
        self, pen: Pen, rules: Rules, names: Sequence[str], state: GameState | None = None, url: str = ""
    ) -> None:
        self.pen = pen
        self.url = url
        self.rules = rules
        self.state = state
        self.label_width = min(5.6 * mm * pen.size, 0.36 * pen.frame.width, pen.frame.width - rules.columns * BOX_WIDTH)
        # Larger type gets larger boxes, and so fewer players on a page.
        fitting = int((pen.frame.width - self.label_width) / (BOX_WIDTH * max(1, pen.size / 10)))
        self.capacity = max(1, min(MOST_COLUMNS, fitting) // rules.columns)
        self.names = names or [""] * min(self.capacity, _DEFAULT_PLAYERS)
        self.head_height = pen.size * (4.2 if rules.columns > 1 else 3.2)
        self.is_signed = bool(state and state.game.table)
        self.foot_height = pen.size * (8.6 if self.is_signed else 6.2)

    def parts(self) -> list[Part]:
        rows = scoreboard.paper_rows(self.rules)
        runs = spread(len(rows), int((self.pen.body.height - self.head_height - self.foot_height) / BOX_HEIGHT))
        return [
            Part(players, rows[run.start : run.stop])
            for players in spread(len(self.names), self.capacity)
            for run in runs
        ]

    def draw(self, part: Part) -> None:
        pen = self.pen
        body = self.pen.body
        self._head()
        height = min(_TALLEST_BOX, (body.height - self.head_height - self.foot_height) / len(part.rows))
        grid = Area(body.x, body.y + self.head_height, body.width, height * len(part.rows))
        width = (body.width - self.label_width) / len(part.players)
        # The ruling is the same on every table's sheet in a tournament.
        pen.stamp(f"grid{len(part.players)}x{part.rows[0].label.encode().hex()}", partial(self._ruling, part, grid))
        for place, number in enumerate(part.players):
            x = body.x + self.label_width + place * width
            pen.write(
                self.names[number],
                Area(x, body.y, width, 3 * pen.size).inset(1 * mm, 1),
                1.2,
                align="center",
                bold=True,
            )
            has_player = self.state and number < len(self.state.players)
            for at, row in enumerate(part.rows if has_player else ()):
                self._fill(number, row, Area(x, grid.y + at * height, width, height))
        self._foot(Area(body.x, grid.bottom, body.width, self.foot_height))

    def _head(self) -> None:
        pen = self.pen
        state = self.state
        badge = _("Table {table}", table=state.game.table_number) if state and state.game.table_number else ""
        pen.letterhead(pen.style.title, scoreboard.title(state) if state else self.rules.summary, badge)
        corner = Area(pen.body.x, pen.body.y, self.label_width, self.head_height).inset(2 * mm, self.head_height / 4)
        self._blank(_("Date"), day(state.game.date) if state and state.game.date else "", corner)

    def _blank(self, label: str, text: str, area: Area) -> None:
        """Draw a label, and a line to write on."""
        pen = self.pen
        taken = min(area.width / 2, pen.fonts.width(label, 0.9 * pen.size) + 2 * mm)
        pen.write(label, area._replace(width=taken), 0.9)
        line = area._replace(x=area.x + taken, width=area.width - taken)
        pen.write(text, line.inset(1 * mm), 1.05, bold=True)
        pen.underline(line.inset(0, 1))

    def _ruling(self, part: Part, grid: Area) -> None:
        pen = self.pen
        columns = self.rules.columns
        top = self.pen.body.y
        height = grid.height / len(part.rows)
        left = grid.x + self.label_width
        box = (grid.right - left) / (len(part.players) * columns)
        areas = [Area(grid.x, grid.y + at * height, grid.width, height) for at in range(len(part.rows))]
        for row, area in zip(part.rows, areas, strict=True):
            if not row.field:
                pen.shade(area)
            self._label(row, area._replace(width=self.label_width).inset(2 * mm, 0.4 * mm))
        for row, following, area in zip(part.rows, part.rows[1:], areas, strict=False):
            pen.underline(area, *((0.4, "lines") if bool(row.field) == bool(following.field) else (1, "ink")))
        split = grid.y + height * sum(row.kind not in ("total", "best") for row in part.rows)
        for at in range(len(part.players) * columns):
            x = left + at * box
            if columns > 1:
                pen.write(
                    str(at % columns + 1),
                    Area(x, grid.y - 1.3 * pen.size, box, 1.2 * pen.size),
                    0.7,
                    align="center",
                    colour="faint",
                )
            if at % columns:
                pen.line([(x, grid.y), (x, split)])
            else:
                pen.line([(x, top), (x, grid.bottom)], 1, "ink")
        pen.line([(grid.x, grid.y), (grid.right, grid.y)], 1, "ink")
        pen.outline(Area(grid.x, top, grid.width, grid.bottom - top), 1.2, 1.5 * mm)

    def _label(self, row: Row, area: Area) -> None:
        pen = self.pen
        field = row.field
        name = area._replace(width=0.55 * area.width) if field else area
        small = other_name(field) if field and language() == "en" else row.how
        upper, lower = _two_lines(name)
        pen.write(row.label, upper if small else name, bold=not field)
        pen.write(small, lower, 0.65 if field else 0.75, colour="faint" if field else "ink")
        hint = Area(name.right + 1 * mm, area.y, area.width - name.width - 1 * mm, area.height)
        if field and field.pattern.face and self.rules.variant.marks:
            self._marks(field.pattern.face, hint)
        elif field:
            pen.write(how_it_scores(self.rules, field).replace(": ", ":\n"), hint, 0.68, align="right", colour="faint")

    def _marks(self, face: int, area: Area) -> None:
        """Draw the dice of a checkmark, and what each die more or fewer is written as."""
        pen = self.pen
        count = self.rules.bonus.checkmark
        upper, lower = _two_lines(area)
        sign = upper._replace(x=upper.right - 0.3 * upper.width, width=0.3 * upper.width)
        pen.write("= ✓", sign, 0.8, align="right")
        side = min(0.36 * mm * pen.size, 0.7 * upper.width / (1.2 * count), 0.85 * upper.height)
        for die in range(count):
            pen.die(face, sign.x - side - 1.2 * side * die, upper.y + (upper.height - side) / 2, side)
        pen.write(_("±{face} for each die", face=face), lower, 0.65, align="right", colour="faint")

    def _fill(self, number: int, row: Row, area: Area) -> None:
        assert self.state
        found = scoreboard.cells(self.state, self.state.players[number], row, for_pencil=True)
        width = area.width / len(found.texts)
        for at, text in enumerate(found.texts):
            cell = Area(area.x + at * width, area.y, width, area.height)
            won = bool(found.winning) and found.winning[at]
            star = "★ " if won and row.kind != "columns" else ""
            self.pen.write(star + text, cell.inset(1.2 * mm), 1.1, align="center", bold=won or row.kind == "total")
            if won:
                self.pen.outline(cell.inset(0.7 * mm, 0.8 * mm), 1.2, 2 * mm)

    def _foot(self, area: Area) -> None:
        pen = self.pen
        if self.url:
            side = area.height - 1.6 * pen.size
            code = Area(area.right - side, area.y + 0.6 * pen.size, side, side)
            pen.qr_code(self.url, code)
            pen.write(_("Score on a phone"), code._replace(y=code.bottom, height=pen.size), 0.7, align="center")
            area = area._replace(width=area.width - side - 2 * mm)
        prizes = [_("Highest total"), _("Highest column")][: min(2, self.rules.columns)]
        winners = scoreboard.winners(self.state) if self.state else ("", "")
        for at, prize in enumerate(prizes):
            line = Area(area.x + at * area.width / 2, area.y + 0.9 * pen.size, area.width / 2, 2.3 * pen.size)
            self._blank(f"★ {prize}", winners[at], line.inset(2 * mm))
        if self.is_signed:
            line = Area(area.x, area.y + 3.2 * pen.size, area.width, 2.4 * pen.size)
            self._blank(_("Checked and signed by"), "", line.inset(2 * mm))
            area = area._replace(y=area.y + line.height)
        for at, text in enumerate(paper_key(self.rules)):
            pen.write(
                text,
                Area(area.x, area.y + (3.8 + 1.2 * at) * pen.size, area.width, 1.2 * pen.size).inset(2 * mm),
                0.85,
            )


def blank_sheets(style: PageStyle, rules: Rules, names: Sequence[str], copies: int, with_rules: bool) -> Printed:
    pen = Pen(style, _("Yatzy score sheet"))
    sheet = Sheet(pen, rules, names)
    parts = sheet.parts()
    for _copy in range(copies):
        for number, part in enumerate(parts):
            if copies == 1:
                sheet.draw(part)
            else:
                pen.stamp(f"page{number}", partial(sheet.draw, part))
            pen.end_page()
    if with_rules:
        report = rules_report(rules)
        flow = Flow(pen, report.title, "", numbered=False)
        # The table's rows and the prose are each about two lines of type high, and should share one page.
        scale = min(1, pen.body.height / (2 * pen.size * (len(rules.fields) + _LINES_OF_RULES)))
        flow.paragraphs([report.subtitle], scale)
        for section in report.shown():
            draw_section(flow, section, scale)
        flow.end()
    return pen.finish()


def filled_sheets(
    style: PageStyle, title: str, states: Iterable[GameState], urls: Sequence[str] = (), table_size: int = 0
) -> Printed:
    """Draw each game with its code, if there are `urls`. A table with room for one more gets a blank column."""
    pen = Pen(style, title)
    for position, state in enumerate(states):
        names = [scoreboard.heading(player) for player in state.players]
        if state.has_room_for_one_more(table_size):
            names.append("")
        sheet = Sheet(pen, state.rules, names, state, urls[position] if urls else "")
        for part in sheet.parts():
            sheet.draw(part)
            pen.end_page()
    return pen.finish()
