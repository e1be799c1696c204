"""This module tells a sheet's layout, which is the way that it arranges its games.

`"date" in header` tells whether a column has that meaning. A *paper* sheet has the fields down and the players across.
"""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Sheet
from yatzy_cli.exchange.layouts import wide
from yatzy_cli.exchange.layouts.across import find_across, read_across
from yatzy_cli.exchange.layouts.box_list import read_boxes
from yatzy_cli.exchange.layouts.cards import find_cards, read_cards
from yatzy_cli.exchange.layouts.header import Header, possible_headers, with_header_above
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.layouts.own_table import read_own
from yatzy_cli.exchange.layouts.pairs import find_seats, read_pairs
from yatzy_cli.exchange.layouts.paper import read_paper
from yatzy_cli.exchange.layouts.paper_parts import find_label_column
from yatzy_cli.exchange.layouts.result_list import read_results
from yatzy_cli.exchange.layouts.sections import in_one_section
from yatzy_cli.exchange.words import Labels


class Rank(IntEnum):
    """This says how surely a sheet holds the games themselves, from the surest.

    A workbook's sheets in the less sure layouts are mostly summaries of the same games.
    """

    EXPORT_WITH_BOXES = 0
    EXPORT = 1
    PAPER = 2
    BOXES = 3
    LIST = 4
    UNDATED = 5


class Layout(NamedTuple):
    name: str  # This is a key of LAYOUTS in account.py.
    rank: Rank
    read: Callable[[Job], list[Draft]]  # It returns the sheet's games.

    @property
    def is_export(self) -> bool:
        return self.rank <= Rank.EXPORT


def _layout_under(above: Header | None, header: Header, *, may_be_paper: bool) -> Layout | None:
    """Return the layout that this header shows by its headings, or None. `above` is the possible header over it."""
    return _layout_with_boxes(above, header) or _layout_of_totals(header, may_be_paper=may_be_paper)


def _layout_with_boxes(above: Header | None, header: Header) -> Layout | None:
    """Return the layout of an export, or of a table with a column or a row for each box, or else None."""
    if "player" in header and "uid" in header and "rules" in map(str.lower, header.row.cells):
        has_boxes = any(".1" in text for text in header.row.cells)
        rank = Rank.EXPORT_WITH_BOXES if has_boxes else Rank.EXPORT
        return Layout("export", rank, partial(read_own, header))
    if cards := find_cards(above, header):
        return Layout("cards", Rank.BOXES, partial(read_cards, cards))
    if "player" not in header:
        return None
    has_dice = "dice" in header and ("field" in header or "column" in header)
    if has_dice or ("field" in header and header.total_column is not None):
        return Layout("boxes", Rank.BOXES, partial(read_boxes, header))
    return None


def _layout_of_totals(header: Header, *, may_be_paper: bool) -> Layout | None:
    """Return the layout of a table that has only the players' totals, or None."""
    if may_be_paper and "date" not in header:
        return None
    rank = Rank.LIST if header.date_column is not None or "game" in header else Rank.UNDATED
    if seats := find_seats(header):
        return Layout("pairs", rank, partial(read_pairs, header, seats))
    if across := find_across(header):
        # A paper sheet has "Date" among its labels, in the column where this layout would have the names.
        looks_like_paper = may_be_paper and header.date_column == across.name_column
        if not looks_like_paper:
            across_rank = Rank.LIST if across.is_dated else rank
            return Layout("across", across_rank, partial(read_across, across))
    is_summary = "summary" in header and header.date_column is None  # Its totals are over several games.
    has_results = "player" in header and (header.total_column is not None or bool(header.column_totals))
    if has_results and not is_summary:
        return Layout("results", rank, partial(read_results, header))
    return None


def find_layout(sheet: Sheet, labels: Labels) -> Layout | None:
    """Return the sheet's layout, or None if it has none that is known."""
    headers = possible_headers(sheet, labels)
    label_column = find_label_column(sheet, labels)
    for above, header in with_header_above(headers):
        if layout := _layout_under(above, header, may_be_paper=label_column is not None):
            return layout
    wide_header = wide.find_header(headers)
    if label_column is not None:
        has_other_dates = wide_header is not None and "date" in wide_header and wide_header.date_column != label_column
        if not has_other_dates:
            paper_sheet = in_one_section(sheet, labels, label_column)
            return Layout("paper", Rank.PAPER, partial(read_paper, paper_sheet, labels, label_column))
    if wide_header is None:
        return None
    rank = Rank.UNDATED if wide_header.date_column is None else Rank.LIST
    return Layout("wide", rank, partial(wide.read_wide, wide_header))
