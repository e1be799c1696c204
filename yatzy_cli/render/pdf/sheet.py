"""Draw the score sheet on paper, blank or filled in.

The "ruling" is what is the same whoever plays: the lines, the shading and the rows' labels.
In the upper section a score is written as a "mark": ✓ for the usual number of dice, and else the points over or under.
`Pen.write` takes a text, its area, and a scale that multiplies `pen.size`, the template's size of type.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from reportlab.lib.units import mm

from yatzy_cli.base.i18n import _, day, language
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.rules.ruleset import Field, Rules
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

    players: range  # These are positions among the sheet's names.
    rows: Sequence[Row]


def _two_lines(area: Area) -> tuple[Area, Area]:
    """Split the area into a line, and a lower one for small print."""
    upper = area._replace(y=area.y + 0.03 * area.height, height=0.57 * area.height)
    return upper, area._replace(y=upper.bottom, height=0.39 * area.height)


class Sheet:
    """One score sheet, which may take several pages. With no `state` it is blank, and with a `url` it has a QR code."""

    def __init__(
        self, pen: Pen, rules: Rules, names: Sequence[str], state: GameState | None = None, url: str = ""
    ) -> None:
        self.pen = pen
        self.url = url
        self.rules = rules
        self.state = state
        self.label_width = min(5.6 * mm * pen.size, 0.36 * pen.frame.width, pen.frame.width - rules.columns * BOX_WIDTH)
        # Larger type gets larger boxes, and so fewer players on a page.
        box_width = BOX_WIDTH * max(1, pen.size / 10)
        boxes_across = min(MOST_COLUMNS, int((pen.frame.width - self.label_width) / box_width))
        self.players_on_a_page = max(1, boxes_across // rules.columns)
        self.names = names or [""] * min(self.players_on_a_page, _DEFAULT_PLAYERS)
        self.head_height = pen.size * (4.2 if rules.columns > 1 else 3.2)
        self.is_signed = bool(state and state.game.table)  # Only a tournament's sheets are signed.
        self.foot_height = pen.size * (8.6 if self.is_signed else 6.2)
        self.room_for_rows = pen.body.height - self.head_height - self.foot_height

    def parts(self) -> list[Part]:
        """Return what each page shows: as many players as fit across it, and as many rows as fit down it."""
        rows = scoreboard.paper_rows(self.rules)
        runs_of_rows = spread(len(rows), int(self.room_for_rows / BOX_HEIGHT))
        parts = []
        for players in spread(len(self.names), self.players_on_a_page):
            parts += [Part(players, rows[run.start : run.stop]) for run in runs_of_rows]
        return parts

    def draw(self, part: Part) -> None:
        """Draw one page, without ending it."""
        pen = self.pen
        body = pen.body
        self._draw_head()
        row_height = min(_TALLEST_BOX, self.room_for_rows / len(part.rows))
        grid = Area(body.x, body.y + self.head_height, body.width, row_height * len(part.rows))
        player_width = (body.width - self.label_width) / len(part.players)
        # The ruling is the same on every table's sheet in a tournament, so it is stored once under this name.
        ruling_name = f"grid{len(part.players)}x{part.rows[0].label.encode().hex()}"
        pen.stamp(ruling_name, partial(self._draw_ruling, part, grid))
        for place, number in enumerate(part.players):
            x = body.x + self.label_width + place * player_width
            name_cell = Area(x, body.y, player_width, 3 * pen.size).inset(1 * mm, 1)
            pen.write(self.names[number], name_cell, 1.2, align="center", bold=True)
            if self.state and number < len(self.state.players):
                for position, row in enumerate(part.rows):
                    area = Area(x, grid.y + position * row_height, player_width, row_height)
                    self._write_scores(self.state, self.state.players[number], row, area)
        self._draw_foot(Area(body.x, grid.bottom, body.width, self.foot_height))

    def _draw_head(self) -> None:
        """Draw the letterhead, and the date in the corner above the labels."""
        pen = self.pen
        subheading = self.rules.summary
        badge = ""
        date = ""
        if self.state:
            game = self.state.game
            subheading = scoreboard.title(self.state)
            if game.table_number:
                badge = _("Table {table}", table=game.table_number)
            if game.date:
                date = day(game.date)
        pen.draw_letterhead(pen.style.title, subheading, badge)
        corner = Area(pen.body.x, pen.body.y, self.label_width, self.head_height)
        self._draw_writing_line(_("Date"), date, corner.inset(2 * mm, self.head_height / 4))

    def _draw_writing_line(self, label: str, text: str, area: Area) -> None:
        """Draw a label, and a line to write on that has the text on it already."""
        pen = self.pen
        label_width = min(area.width / 2, pen.fonts.width(label, 0.9 * pen.size) + 2 * mm)
        pen.write(label, area._replace(width=label_width), 0.9)
        line = area._replace(x=area.x + label_width, width=area.width - label_width)
        pen.write(text, line.inset(1 * mm), 1.05, bold=True)
        pen.underline(line.inset(0, 1))

    def _draw_ruling(self, part: Part, grid: Area) -> None:
        pen = self.pen
        top = pen.body.y
        self._draw_rows(part.rows, grid)
        self._draw_columns(part, grid)
        pen.draw_line([(grid.x, grid.y), (grid.right, grid.y)], 1, "ink")
        pen.outline(Area(grid.x, top, grid.width, grid.bottom - top), 1.2, 1.5 * mm)

    def _draw_rows(self, rows: Sequence[Row], grid: Area) -> None:
        """Label the rows, shade the sums, and draw the lines between them: heavier ones between boxes and sums."""
        pen = self.pen
        height = grid.height / len(rows)
        areas = [Area(grid.x, grid.y + position * height, grid.width, height) for position in range(len(rows))]
        for row, area in zip(rows, areas, strict=True):
            if not row.field:
                pen.shade(area)
            label = area._replace(width=self.label_width).inset(2 * mm, 0.4 * mm)
            if row.field:
                self._write_field_label(row, row.field, label)
            else:
                self._write_sum_label(row, label)
        for row, following, area in zip(rows, rows[1:], areas, strict=False):
            if bool(row.field) == bool(following.field):
                pen.underline(area, 0.4, "lines")
            else:
                pen.underline(area, 1, "ink")

    def _draw_columns(self, part: Part, grid: Area) -> None:
        """Number each player's columns, and draw the upright lines: heavier ones between the players."""
        pen = self.pen
        columns = self.rules.columns
        boxes_across = len(part.players) * columns
        left = grid.x + self.label_width
        box_width = (grid.right - left) / boxes_across
        # The total and the best column go across all of a player's columns, so the thin lines end above them.
        row_height = grid.height / len(part.rows)
        rows_in_columns = sum(row.kind not in ("total", "best") for row in part.rows)
        columns_bottom = grid.y + row_height * rows_in_columns
        for position in range(boxes_across):
            x = left + position * box_width
            column = position % columns + 1
            if columns > 1:
                number_cell = Area(x, grid.y - 1.3 * pen.size, box_width, 1.2 * pen.size)
                pen.write(str(column), number_cell, 0.7, align="center", colour="faint")
            if column == 1:
                pen.draw_line([(x, pen.body.y), (x, grid.bottom)], 1, "ink")
            else:
                pen.draw_line([(x, grid.y), (x, columns_bottom)])

    def _write_sum_label(self, row: Row, area: Area) -> None:
        """Write a sum's name, and under it how to work it out."""
        upper, lower = _two_lines(area)
        label_area = upper if row.how else area
        self.pen.write(row.label, label_area, bold=True)
        self.pen.write(row.how, lower, 0.75)

    def _write_field_label(self, row: Row, field: Field, area: Area) -> None:
        """Write a field's name on the left, in English with its other name under it, and how it scores on the right."""
        pen = self.pen
        left = area._replace(width=0.55 * area.width)
        small_print = other_name(field) if language() == "en" else row.how
        upper, lower = _two_lines(left)
        label_area = upper if small_print else left
        pen.write(row.label, label_area)
        pen.write(small_print, lower, 0.65, colour="faint")
        right = Area(left.right + 1 * mm, area.y, area.width - left.width - 1 * mm, area.height)
        if field.pattern.face and self.rules.variant.marks:
            self._explain_marks(field.pattern.face, right)
        else:
            scoring = how_it_scores(self.rules, field).replace(": ", ":\n")
            pen.write(scoring, right, 0.68, align="right", colour="faint")

    def _explain_marks(self, face: int, area: Area) -> None:
        """Draw the dice of a checkmark, and what each die more or fewer is written as."""
        pen = self.pen
        count = self.rules.bonus.checkmark
        upper, lower = _two_lines(area)
        sign = upper._replace(x=upper.right - 0.3 * upper.width, width=0.3 * upper.width)
        pen.write("= ✓", sign, 0.8, align="right")
        side = min(0.36 * mm * pen.size, 0.7 * upper.width / (1.2 * count), 0.85 * upper.height)
        y = upper.y + (upper.height - side) / 2
        for die in range(count):
            x = sign.x - side - 1.2 * side * die
            pen.draw_die(face, x, y, side)
        pen.write(_("±{face} for each die", face=face), lower, 0.65, align="right", colour="faint")

    def _write_scores(self, state: GameState, player: Contestant, row: Row, area: Area) -> None:
        """Fill in a player's part of a row. What won is ringed, and gets a star unless it is a column's total."""
        cells = scoreboard.cells(state, player, row, for_pencil=True)
        width = area.width / len(cells.texts)
        for position, text in enumerate(cells.texts):
            cell = Area(area.x + position * width, area.y, width, area.height)
            has_won = bool(cells.winning) and cells.winning[position]
            star = "★ " if has_won and row.kind != "columns" else ""
            is_bold = has_won or row.kind == "total"
            self.pen.write(star + text, cell.inset(1.2 * mm), 1.1, align="center", bold=is_bold)
            if has_won:
                self.pen.outline(cell.inset(0.7 * mm, 0.8 * mm), 1.2, 2 * mm)

    def _draw_foot(self, area: Area) -> None:
        """Draw the QR code, the lines for the winners and a signature, and the key to what is written."""
        pen = self.pen
        if self.url:
            side = area.height - 1.6 * pen.size
            code = Area(area.right - side, area.y + 0.6 * pen.size, side, side)
            pen.draw_qr_code(self.url, code)
            pen.write(_("Score on a phone"), code._replace(y=code.bottom, height=pen.size), 0.7, align="center")
            area = area._replace(width=area.width - side - 2 * mm)
        prizes = [_("Highest total")]
        if self.rules.columns > 1:
            prizes.append(_("Highest column"))
        winners = scoreboard.winners(self.state) if self.state else ("", "")
        for position, prize in enumerate(prizes):
            line = Area(area.x + position * area.width / 2, area.y + 0.9 * pen.size, area.width / 2, 2.3 * pen.size)
            self._draw_writing_line(f"★ {prize}", winners[position], line.inset(2 * mm))
        if self.is_signed:
            line = Area(area.x, area.y + 3.2 * pen.size, area.width, 2.4 * pen.size)
            self._draw_writing_line(_("Checked and signed by"), "", line.inset(2 * mm))
            area = area._replace(y=area.y + line.height)
        for position, text in enumerate(paper_key(self.rules)):
            line = Area(area.x, area.y + (3.8 + 1.2 * position) * pen.size, area.width, 1.2 * pen.size)
            pen.write(text, line.inset(2 * mm), 0.85)


def blank_sheets(style: PageStyle, rules: Rules, names: Sequence[str], copies: int, with_rules: bool) -> Printed:
    """Draw so many copies of an empty sheet. `with_rules` adds the rules after the last."""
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
        _draw_rules(pen, rules)
    return pen.finish()


def _draw_rules(pen: Pen, rules: Rules) -> None:
    report = rules_report(rules)
    flow = Flow(pen, report.title, "", numbered=False)
    # The table's rows and the prose are each about two lines of type high, and should share one page.
    full_height = 2 * pen.size * (len(rules.fields) + _LINES_OF_RULES)
    scale = min(1, pen.body.height / full_height)
    flow.write_paragraphs([report.subtitle], scale)
    for section in report.shown():
        draw_section(flow, section, scale)
    flow.end_page()


def filled_sheets(
    style: PageStyle, title: str, states: Iterable[GameState], urls: Sequence[str] = (), table_size: int = 0
) -> Printed:
    """Draw each game's sheet, with a QR code if there are `urls`. A table with room for one more gets a blank name."""
    pen = Pen(style, title)
    for position, state in enumerate(states):
        names = [scoreboard.heading(player) for player in state.players]
        if state.has_room_for_one_more(table_size):
            names.append("")
        url = urls[position] if urls else ""
        sheet = Sheet(pen, state.rules, names, state, url)
        for part in sheet.parts():
            sheet.draw(part)
            pen.end_page()
    return pen.finish()
