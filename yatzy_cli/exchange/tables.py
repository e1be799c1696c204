"""Telling a file's layout, and reading its games."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.core.rules import Rules
from yatzy_cli.errors import UsageError, YatzyError
from yatzy_cli.exchange import lists, paper
from yatzy_cli.exchange.cells import DateOrder, find_date
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Row, Sheet, read_sheets
from yatzy_cli.exchange.own_table import read_own
from yatzy_cli.exchange.words import SUM_ROWS, Labels
from yatzy_cli.i18n import _, listed
from yatzy_cli.progress import Progress

# A workbook is read by its surest layout alone: its other sheets are summaries of the same games.
_OWN_BOXES, _OWN, _PAPER, _BOXES, _LIST, _UNDATED, _GUESS = range(7)


class Hints(NamedTuple):
    """What the user has said about the files."""

    mapped: Sequence[str] = ()
    date_order: str | None = None
    groundplay: str | None = None


class Layout(NamedTuple):
    rank: int
    read: Callable[[], list[Draft]]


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
        sheets = [sheet for sheet in read_sheets(path, data) if sheet.rows]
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
            for layout in self.progress(
                [layout for layout in layouts if layout and layout.rank == rank], _("Reading sheets")
            ):
                drafts += layout.read()
            if drafts:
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
        labels = self.labels
        headers = list(lists.headers(sheet, labels))
        for header in (header for header in headers if "player" in header.columns):
            has, arguments = header.columns.keys(), (sheet, header, labels, self._rows)
            if "uid" in has and "rules" in map(str.lower, header.row.cells):
                return Layout(
                    _OWN_BOXES if any(".1" in text for text in header.row.cells) else _OWN,
                    partial(read_own, *arguments),
                )
            if ("field" in has and has & {"points", "total"}) or has >= {"dice", "column"} or has >= {"dice", "field"}:
                return Layout(_BOXES, partial(lists.read_boxes, *arguments, self.as_marks))
            of_games = "date" in has or ("summary" not in has and paper.label_column(sheet, labels) is None)
            if (has & {"total", "points"} or header.totals) and of_games:
                return Layout(_LIST if has & {"date", "game"} else _UNDATED, partial(lists.read_results, *arguments))
        if (column := paper.label_column(sheet, labels)) is not None:
            return Layout(_PAPER, partial(paper.read_paper, sheet, labels, column, self.as_marks))
        return self._wide(sheet, headers) or self._guessed_paper(sheet)

    def _wide(self, sheet: Sheet, headers: list[lists.Header]) -> Layout | None:
        """Its header is the last row above the first scores, since a title can have a cell over a column too."""
        for header in headers:
            if lists.has_scores(header.row) or "player" in header.columns or not header.body:
                continue
            first = header.body[0]
            if lists.has_scores(first) and lists.player_columns(header, self.labels, []):
                dated = "date" in header.columns or any(map(find_date, first.cells))
                if dated or header.columns.keys() & {"game", "round", "number"} or not self._guessed_paper(sheet):
                    return Layout(
                        _LIST if dated else _UNDATED,
                        partial(lists.read_wide, sheet, header, self.labels, self._rows, self.notices),
                    )
        return None

    def _guessed_paper(self, sheet: Sheet) -> Layout | None:
        column = paper.label_column(sheet, self.labels, guess=True)
        return (
            None
            if column is None
            else Layout(_GUESS, partial(paper.read_paper, sheet, self.labels, column, self.as_marks))
        )

    def _read_dates(self, drafts: list[Draft]) -> None:
        order = DateOrder((draft.written_date[0] for draft in drafts if draft.written_date), self.hints.date_order)
        for draft in drafts:
            if draft.written_date:
                try:
                    draft.date = order.read(draft.written_date[0])
                except YatzyError as error:
                    draft.problems.append(f"{draft.written_date[1]}: {error.message}")
