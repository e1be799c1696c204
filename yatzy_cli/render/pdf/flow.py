"""Lay out headings, tables and paragraphs that follow each other over numbered pages.

Lengths are in points. A `scale` is a size of type, as a multiple of the template's.
"""

from collections.abc import Sequence
from typing import NamedTuple

from reportlab.lib.units import mm

from yatzy_cli.render.pdf.pen import LEADING, Area, Pen
from yatzy_cli.render.report import Heading, Table
from yatzy_cli.render.text import Align, spread

_PADDING = 1.2 * mm
_MOST_COLUMNS = 12
_HEADER_SCALE = 0.8  # A table's header is in smaller type than its rows.


class Spacing(NamedTuple):
    """How close a table is set."""

    row: float  # This is a row's height, in sizes of its type.
    scale: float


ROOMY = Spacing(1.9, 1)


class _Columns(NamedTuple):
    """The columns of a table, and how they are fitted to the page's width."""

    headings: Sequence[Heading]
    natural_widths: Sequence[float]
    stretch: float  # Each natural width is multiplied by this. It is under 1 where the table is too wide.


class Flow:
    """Fills pages from the top down. `room` is what is left of the current page."""

    def __init__(self, pen: Pen, title: str, subtitle: str, *, numbered: bool = True, spacing: Spacing = ROOMY) -> None:
        self.pen = pen
        self._spacing = spacing
        self._title = title
        self._subtitle = subtitle
        self._numbered = numbered
        self.room = pen.draw_letterhead(title, subtitle)

    def end_page(self) -> None:
        self.pen.end_page(numbered=self._numbered)

    def make_room(self, height: float) -> bool:
        """Turn the page unless this height fits on it. Return whether it was turned."""
        if height <= self.room.height:
            return False
        self.end_page()
        self.room = self.pen.draw_letterhead(self._title, self._subtitle)
        return True

    def take(self, height: float) -> Area:
        """Use up a band of this height, on a new page if need be, and return it."""
        self.make_room(height)
        taken = self.room._replace(height=height)
        self.room = self.room._replace(y=taken.bottom, height=self.room.height - height)
        return taken

    def leave_gap(self, lines: float = 1) -> None:
        """Skip so many lines, but no further than to the end of the page."""
        self.take(min(self.room.height, lines * self.pen.size))

    def write_heading(self, text: str, following: float) -> None:
        """Write a heading. `following` is the height that must fit on the same page, under it."""
        height = 2.2 * self.pen.size
        self.make_room(height + following)
        self.pen.write(text, self.take(height), 1.25, bold=True)

    def write_paragraphs(
        self, texts: Sequence[str], scale: float = 1, *, bold: bool = False, colour: str = "ink"
    ) -> None:
        size = self.pen.size * scale
        for text in texts:
            if not text:
                continue
            for line in self.pen.wrapped(text, self.room.width, size, bold):
                area = self.take(size * LEADING * 1.1)
                self.pen.write(line, area, scale, bold=bold, colour=colour)
            self.leave_gap(0.3)

    def row_height(self, table: Table, scale: float) -> float:
        """Return the height of a row. A table with a title of its own is a lesser one, and is set closer."""
        in_sizes_of_type = min(1.5, self._spacing.row) if table.title else self._spacing.row
        return in_sizes_of_type * self.pen.size * scale

    def draw_table(self, table: Table, scale: float = 1) -> None:
        """Draw the table, with its header on each page. Too many columns go into a further block."""
        repeated = range(table.keep)
        others = range(table.keep, len(table.headings))
        for run in spread(len(others), _MOST_COLUMNS):
            block = table.only([*repeated, *others[run.start : run.stop]])
            self._draw_block(block, scale * self._spacing.scale)

    def _draw_block(self, table: Table, scale: float) -> None:
        """Draw all the table's columns across the page, in smaller type if they are too wide for it."""
        rows = table.texts()
        natural_widths = self._natural_widths(table.headings, rows, scale)
        stretch = self.room.width / sum(natural_widths)
        columns = _Columns(table.headings, natural_widths, stretch)
        scale *= min(1, stretch)
        height = self.row_height(table, scale)

        self.make_room(3 * height)
        for number, row in enumerate(rows, 1):
            is_new_page = self.make_room(height)
            if is_new_page or number == 1:
                self._draw_header(columns, height, scale)
            area = self.take(height)
            self._write_cells(columns, row, area, scale, bold=False)
            if number in table.lines_after:
                self.pen.underline(area, 1.2, "ink")
            else:
                self.pen.underline(area, 0.25, "lines")

    def _natural_widths(self, headings: Sequence[Heading], rows: Sequence[Sequence[str]], scale: float) -> list[float]:
        """Return the width that each column would like. Its cells may ask for a third of the room at most."""
        fonts = self.pen.fonts
        header_size = _HEADER_SCALE * self.pen.size * scale
        cell_size = self.pen.size * scale
        widths = []
        for column, heading in enumerate(headings):
            widest_word = max(fonts.width(word, header_size, bold=True) for word in heading.title.split(" "))
            texts = {row[column] for row in rows}
            widest_cell = max(fonts.width(text, cell_size) for text in texts)
            for_cells = min(self.room.width / 3, widest_cell)
            widths.append(2 * _PADDING + max(widest_word, for_cells))

        # Figures that stand side by side get one width, which reads as a grid. A place keeps its narrow column.
        figure_columns = [column for column, heading in enumerate(headings) if heading.numeric and column > 0]
        widest_figures = max((widths[column] for column in figure_columns), default=0)
        for column in figure_columns:
            widths[column] = widest_figures
        return widths

    def _draw_header(self, columns: _Columns, row_height: float, scale: float) -> None:
        pen = self.pen
        area = self.take(max(1.3 * row_height, 2.2 * pen.size * scale))
        size = _HEADER_SCALE * pen.size * scale
        titles = []
        for heading, natural_width in zip(columns.headings, columns.natural_widths, strict=True):
            lines = pen.wrapped(heading.title, natural_width * columns.stretch - _PADDING, size, bold=True)
            titles.append("\n".join(lines))
        self._write_cells(columns, titles, area, _HEADER_SCALE * scale, bold=True)
        pen.underline(area, 1, "ink")

    def _write_cells(self, columns: _Columns, texts: Sequence[str], area: Area, scale: float, *, bold: bool) -> None:
        """Write one row, with a text for each column."""
        padding = _PADDING * min(1, columns.stretch) - 0.05
        spare_share = max(0, columns.stretch - 1)
        indent = _PADDING * min(4, spare_share * 4)
        x = area.x
        for text, heading, natural_width in zip(texts, columns.headings, columns.natural_widths, strict=True):
            width = natural_width * columns.stretch
            cell = Area(x, area.y, width, area.height).inset(padding)
            if x > area.x and not heading.numeric:  # Words keep away from the number that ends just before them.
                cell = cell._replace(x=cell.x + indent, width=cell.width - indent)
            align: Align = "right" if heading.numeric else "left"
            self.pen.write(text, cell, scale, align=align, bold=bold)
            x += width
