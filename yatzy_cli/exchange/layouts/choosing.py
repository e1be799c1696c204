"""Telling a sheet's layout."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.exchange.grid import Sheet
from yatzy_cli.exchange.layouts import wide
from yatzy_cli.exchange.layouts.across import find_across, read_across
from yatzy_cli.exchange.layouts.cards import find_cards, read_cards
from yatzy_cli.exchange.layouts.header import Header, headers
from yatzy_cli.exchange.layouts.job import Job
from yatzy_cli.exchange.layouts.lists import read_boxes, read_results
from yatzy_cli.exchange.layouts.own_table import read_own
from yatzy_cli.exchange.layouts.pairs import find_seats, read_pairs
from yatzy_cli.exchange.layouts.paper import read_paper
from yatzy_cli.exchange.layouts.paper_parts import label_column
from yatzy_cli.exchange.layouts.sections import in_one_section
from yatzy_cli.exchange.words import Labels

# From the surest. A workbook's sheets in the other layouts are mostly summaries of the same games.
OWN_BOXES, OWN, PAPER, BOXES, LIST, UNDATED = range(6)


class Layout(NamedTuple):
    name: str
    rank: int
    read: Callable[[Job], list[Draft]]


def _under(above: Header | None, header: Header, may_be_paper: bool) -> Layout | None:
    if "player" in header and "uid" in header and "rules" in map(str.lower, header.row.cells):
        with_boxes = any(".1" in text for text in header.row.cells)
        return Layout("export", OWN_BOXES if with_boxes else OWN, partial(read_own, header))
    if cards := find_cards(above, header):
        return Layout("cards", BOXES, partial(read_cards, cards))
    has_dice = "dice" in header and ("field" in header or "column" in header)
    if "player" in header and (has_dice or ("field" in header and header.total is not None)):
        return Layout("boxes", BOXES, partial(read_boxes, header))
    if may_be_paper and "date" not in header:
        return None
    rank = LIST if header.date is not None or "game" in header else UNDATED
    if seats := find_seats(header):
        return Layout("pairs", rank, partial(read_pairs, header, seats))
    if (across := find_across(header)) and not (may_be_paper and header.date == across.names):
        return Layout("across", LIST if across.is_dated else rank, partial(read_across, across))
    is_summary = "summary" in header and header.date is None  # Its totals are over several games.
    if "player" in header and (header.total is not None or header.column_totals) and not is_summary:
        return Layout("results", rank, partial(read_results, header))
    return None


def layout_of(sheet: Sheet, labels: Labels) -> Layout | None:
    candidates = headers(sheet, labels)
    column = label_column(sheet, labels)
    for above, header in zip([None, *candidates], candidates, strict=False):
        if layout := _under(above, header, column is not None):
            return layout
    found = wide.find_header(candidates)
    if column is not None and not (found and "date" in found and found.date != column):
        return Layout("paper", PAPER, partial(read_paper, in_one_section(sheet, labels, column), labels, column))
    if found is None:
        return None
    return Layout("wide", UNDATED if found.date is None else LIST, partial(wide.read_wide, found))
