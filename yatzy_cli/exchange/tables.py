"""Telling a file's layout, and reading its games."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import UsageError, YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.progress import Progress
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.exchange.cells import DateOrder
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Row, Sheet, read_sheets
from yatzy_cli.exchange.header import headers
from yatzy_cli.exchange.layouts.lists import read_boxes, read_results
from yatzy_cli.exchange.layouts.own_table import read_own
from yatzy_cli.exchange.layouts.paper import read_paper
from yatzy_cli.exchange.layouts.paper_parts import label_column
from yatzy_cli.exchange.layouts.wide import find_header, read_wide
from yatzy_cli.exchange.words import SUM_ROWS, Labels

# A workbook is read by its surest layout alone: its other sheets are summaries of the same games.
_OWN_BOXES, _OWN, _PAPER, _BOXES, _LIST, _UNDATED = range(6)


class Hints(NamedTuple):
    """What the user has said about the files."""

    mapped: Sequence[str] = ()
    date_order: str | None = None
    groundplay: str | None = None


class Layout(NamedTuple):
    rank: int
    read: partial[list[Draft]]


def _labels(rules: Rules, pairs: Sequence[str]) -> Labels:
    mapped = {}
    for pair in pairs:
        label, _equals, meaning = (part.strip() for part in pair.rpartition("="))
        if not (label and meaning):
            raise UsageError(_("--map takes LABEL=FIELD, such as --map Kåk=full_house, or LABEL=skip."))
        mapped[label] = meaning.lower() if meaning.lower() in SUM_ROWS else rules.field(meaning).id
    return Labels(rules, mapped)


class TableReader:
    def __init__(self, rules: Rules, hints: Hints, progress: Progress) -> None:
        self.labels = _labels(rules, hints.mapped)
        self.hints = hints
        self.as_marks = None if hints.groundplay is None else hints.groundplay == "marks"
        self.progress = progress
        self.notices: list[str] = []

    def read(self, path: Path, data: bytes) -> list[Draft]:
        sheets = [sheet for sheet in read_sheets(path, data, self.progress) if sheet.rows]
        layouts = [self._layout(sheet) for sheet in sheets]
        if not any(layouts):
            raise YatzyError(
                "unknown_layout",
                _("{file} has no table of games that yatzy can read.", file=path),
                _(
                    "It needs a header such as date, game, player, total; or date and a column for each player; "
                    "or fields down and players across."
                ),
            )
        drafts: list[Draft] = []
        for rank in sorted({layout.rank for layout in layouts if layout}):
            by_kind: dict[object, list[Draft]] = {}
            for layout in self.progress([each for each in layouts if each and each.rank == rank], _("Reading sheets")):
                by_kind.setdefault(layout.read.func, []).extend(layout.read())
            # Of two kinds of list, the one with fewer results is an extract of the other.
            if drafts := max(by_kind.values(), key=lambda found: sum(len(draft.names) for draft in found)):
                break
        used = {draft.sheet.name for draft in drafts}
        if not drafts:
            self.notices.append(_("{file} holds no games.", file=path))
        elif rank > _OWN and (unused := [f"“{sheet.name}”" for sheet in sheets if sheet.name not in used]):
            self.notices.append(
                _("{file}: left out as empty, a summary or another layout: {sheets}.", file=path, sheets=listed(unused))
            )
        self._read_dates(drafts)
        return drafts

    def _rows(self, rows: list[Row]) -> Iterable[Row]:
        return self.progress(rows, _("Reading rows"))

    def _layout(self, sheet: Sheet) -> Layout | None:
        candidates, column = headers(sheet, self.labels), label_column(sheet, self.labels)
        for header in (header for header in candidates if "player" in header):
            if "uid" in header and "rules" in map(str.lower, header.row.cells):
                with_boxes = any(".1" in text for text in header.row.cells)
                return Layout(_OWN_BOXES if with_boxes else _OWN, partial(read_own, header, self._rows))
            scores = header.total is not None
            if ("field" in header and (scores or "dice" in header)) or ("dice" in header and "column" in header):
                return Layout(_BOXES, partial(read_boxes, header, self._rows, self.as_marks))
            dated = header.date is not None
            if (scores or header.column_totals) and (
                "date" in header or (column is None and (dated or not header.sums_up))
            ):
                return Layout(
                    _LIST if dated or "game" in header else _UNDATED, partial(read_results, header, self._rows)
                )
        wide = find_header(candidates)
        if column is not None and not (wide and "date" in wide and wide.date != column):
            return Layout(_PAPER, partial(read_paper, sheet, self.labels, column, self.as_marks))
        if wide is None:
            return None
        return Layout(_UNDATED if wide.date is None else _LIST, partial(read_wide, wide, self._rows, self.notices))

    def _read_dates(self, drafts: list[Draft]) -> None:
        some_dated = any(draft.written_date for draft in drafts)
        order = DateOrder((draft.written_date[0] for draft in drafts if draft.written_date), self.hints.date_order)
        for draft in drafts:
            if draft.written_date:
                try:
                    draft.date = order.read(draft.written_date[0])
                except YatzyError as error:
                    draft.problems.append(f"{draft.written_date[1]}: {error.message}")
            elif some_dated and not draft.uid:
                draft.warn(draft.where, _("unlike the other games, this one has no date. Check that it is a game."))
