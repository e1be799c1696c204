"""Headings, tables and paragraphs that follow each other over numbered pages."""

from collections.abc import Sequence
from typing import NamedTuple

from reportlab.lib.units import mm

from yatzy_cli.render.pdf.pen import LEADING, Area, Pen
from yatzy_cli.render.report import Table
from yatzy_cli.render.text import spread

_PADDING = 1.2 * mm
_MOST_COLUMNS = 12


class Setting(NamedTuple):
    """How close a table is set."""

    row: float  # This is a row's height, in sizes of its type.
    scale: float


ROOMY = Setting(1.9, 1)


class Flow:
    def __init__(self, pen: Pen, title: str, subtitle: str, *, numbered: bool = True, setting: Setting = ROOMY) -> None:
        self.pen = pen
        self._setting = setting
        self._titles = title, subtitle
        self._numbered = numbered
        self.room = pen.letterhead(*self._titles)

    def end(self) -> None:
        self.pen.end_page(numbered=self._numbered)

    def need(self, height: float) -> bool:
        """Turn the page, and say so, unless this much fits."""
        if height <= self.room.height:
            return False
        self.end()
        self.room = self.pen.letterhead(*self._titles)
        return True

    def take(self, height: float) -> Area:
        self.need(height)
        taken = self.room._replace(height=height)
        self.room = self.room._replace(y=taken.bottom, height=self.room.height - height)
        return taken

    def gap(self, lines: float = 1) -> None:
        self.take(min(self.room.height, lines * self.pen.size))

    def heading(self, text: str, following: float) -> None:
        """`following` is the height that must fit on the same page, under the heading."""
        self.need(2.2 * self.pen.size + following)
        self.pen.write(text, self.take(2.2 * self.pen.size), 1.25, bold=True)

    def paragraphs(self, texts: Sequence[str], scale: float = 1, *, bold: bool = False, colour: str = "ink") -> None:
        size = self.pen.size * scale
        for text in filter(None, texts):
            for line in self.pen.wrapped(text, self.room.width, size, bold):
                self.pen.write(line, self.take(size * LEADING * 1.1), scale, bold=bold, colour=colour)
            self.gap(0.3)

    def row_height(self, table: Table, scale: float) -> float:
        """A table with a title of its own is a lesser one, and is set closer."""
        return (min(1.5, self._setting.row) if table.title else self._setting.row) * self.pen.size * scale

    def table(self, table: Table, scale: float = 1) -> None:
        """The header is repeated on each page. Too many columns go into a further table."""
        for block in spread(len(table.headings) - table.keep, _MOST_COLUMNS):
            self._block(
                table.only([*range(table.keep), *(table.keep + at for at in block)]), scale * self._setting.scale
            )

    def _block(self, table: Table, scale: float) -> None:
        pen = self.pen
        width = self.pen.fonts.width
        rows = table.texts()
        natural = [
            2 * _PADDING
            + max(
                max(width(word, 0.8 * pen.size * scale, True) for word in heading.title.split(" ")),
                min(self.room.width / 3, max(width(text, pen.size * scale) for text in {row[at] for row in rows})),
            )
            for at, heading in enumerate(table.headings)
        ]
        # Figures that stand side by side get one width, which reads as a grid. A place keeps its narrow column.
        figures = [at for at, heading in enumerate(table.headings) if heading.numeric and at]
        natural = [
            max(natural[other] for other in figures) if at in figures else size for at, size in enumerate(natural)
        ]
        stretch = self.room.width / sum(natural)
        scale *= min(1, stretch)
        height = self.row_height(table, scale)
        indent = _PADDING * min(4, max(0, stretch - 1) * 4)

        def draw(texts: Sequence[str], area: Area, scale: float, bold: bool) -> None:
            x = area.x
            for text, heading, size in zip(texts, table.headings, natural, strict=True):
                cell = Area(x, area.y, size * stretch, area.height).inset(_PADDING * min(1, stretch) - 0.05)
                if x > area.x and not heading.numeric:  # Away from the number that ends just before it.
                    cell = cell._replace(x=cell.x + indent, width=cell.width - indent)
                pen.write(text, cell, scale, align="right" if heading.numeric else "left", bold=bold)
                x += size * stretch

        self.need(3 * height)
        for number, row in enumerate(rows):
            if self.need(height) or not number:
                head = self.take(max(1.3 * height, 2.2 * pen.size * scale))
                titles = [
                    "\n".join(pen.wrapped(h.title, size * stretch - _PADDING, 0.8 * pen.size * scale, True))
                    for h, size in zip(table.headings, natural, strict=True)
                ]
                draw(titles, head, 0.8 * scale, True)
                pen.underline(head, 1, "ink")
            area = self.take(height)
            draw(row, area, scale, False)
            pen.underline(area, *((1.2, "ink") if number + 1 in table.lines_after else (0.25, "lines")))
