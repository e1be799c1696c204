"""Telling a sheet's layout, or what keeps it from being told."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import name_key
from yatzy_cli.exchange import words
from yatzy_cli.exchange.account import column_name
from yatzy_cli.exchange.cells import amount
from yatzy_cli.exchange.drafts import Draft, map_flag
from yatzy_cli.exchange.grid import Row, Sheet, letters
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
    candidates, column = headers(sheet, labels), label_column(sheet, labels)
    for above, header in zip([None, *candidates], candidates, strict=False):
        if layout := _under(above, header, column is not None):
            return layout
    found = wide.find_header(candidates)
    if column is not None and not (found and "date" in found and found.date != column):
        return Layout("paper", PAPER, partial(read_paper, sheet, labels, column))
    if found is None:
        return None
    return Layout("wide", UNDATED if found.date is None else LIST, partial(_read_if_sure, found))


def _label(header: Header, column: int) -> str:
    text = header.row.at(column)
    return text if text and header.row.cells.count(text) == 1 and len(text) < 40 else letters(column)


def _read_if_sure(header: Header, job: Job) -> list[Draft]:
    """A column of names says that the headings over the scores may be no players at all."""
    players = wide.players_of(header, rows := wide.game_rows(header, header.sample))
    headings = {name_key(name) for name, _columns in players}
    same_day = [
        pair
        for pair in pairwise(rows)
        if pair[0].at(header.date) and pair[1].at(header.date) in ("", pair[0].at(header.date))
    ]
    scores = [columns[0] for _name, columns in players]
    names = [
        at
        for at in header.columns
        if at != header.date and not header.meaning(at) and header.holds(at) == "names"
        if all(row.at(at) for row in rows) and not any(name_key(row.at(at)) in headings for row in rows)
    ]
    takes_turns = any(
        2 * sum(one.at(at) != other.at(at) for one, other in same_day) > len(same_day) > 1 for at in names
    )
    in_pairs = len(names) == len(scores) or (len(names) > 1 and all(at + 1 in scores for at in names))
    if names and (takes_turns or in_pairs):
        cause = _(
            "{place}: it is not clear whether {column} holds the players' names.",
            place=header.sheet.title,
            column=column_name(header.row, names[0]),
        )
        pairs = [
            *(f"{_label(header, at)}=player" for at in names),
            *(f"{_label(header, at)}=total" for at in scores[-len(names) :]),
        ]
        raise YatzyError(
            "unknown_layout",
            cause,
            _("If it does: {flags}", flags=" ".join(map(map_flag, pairs))),
            _("If not: {flags}", flags=" ".join(map_flag(f"{_label(header, at)}=skip") for at in names)),
        )
    return wide.read_wide(header, job)


def _likeliest_header(sheet: Sheet, labels: Labels) -> Header | None:
    """The row over the first scores, which may be no row at all."""
    for position, row in enumerate(sheet.rows[:60]):
        if (
            len(row.cells) > 1
            and max(map(amount, row.cells)) > 50
            and not any(words.heading(text) for text in row.cells)
        ):
            return Header(sheet, labels, sheet.rows[position - 1] if position else Row(0, []), position)
    return None


def why_unknown(sheets: list[Sheet], labels: Labels) -> YatzyError:
    """Which part is missing, and the --map that would supply it."""
    cause = _("{file} has no table of games that yatzy can read.", file=sheets[0].file)
    for header in filter(None, (_likeliest_header(sheet, labels) for sheet in sheets[:20])):
        free = [at for at in header.columns if header.meaning(at) in (None, "other") and at != header.date]
        names = [at for at in free if header.holds(at) == "names"]
        scores = [at for at in free if header.holds(at) == "scores" and header.highest([at]) > 50]
        scores = sorted(scores, key=lambda at: (at - 1 not in names, -header.highest([at])))[
            : 1 if "player" in header else len(names)
        ]
        missing = {
            "player": (_("No column is known to hold the players' names."), names[: max(1, len(scores))]),
            "total": (_("No column is known to hold the totals."), sorted(scores)),
        }
        known = {"player": "player" in header, "total": header.total is not None}
        if lacking := {role: part for role, part in missing.items() if not known[role]}:
            is_bare = not header.row.cells and header.date is not None
            pairs = [f"{letters(header.date or 0)}=date"] * is_bare
            for role, (_said, columns) in lacking.items():
                pairs += [f"{_label(header, at)}={role}" for at in columns] or [f"{_('HEADING')}={role}"]
            way_out = _(
                "Name the columns, by their headings or their letters: {flags}", flags=" ".join(map(map_flag, pairs))
            )
            return YatzyError("unknown_layout", cause, *(said for said, _columns in lacking.values()), way_out)
    return YatzyError(
        "unknown_layout",
        cause,
        _(
            "It needs a header such as date, game, player, total; or date and a column for each player; "
            "or fields down and players across."
        ),
        _("Other headings can be named, as in --map Who=player --map C=total."),
    )
