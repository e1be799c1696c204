"""Knowing a game that came in from the same file when it was read otherwise."""

import contextlib
import datetime
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from yatzy_cli.base.decoding import CODE_PAGES
from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.core.game.summary import Summary, fingerprint_of
from yatzy_cli.exchange.cells import number
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.store.transaction import Transaction

Results = list[tuple[str, int]]
_SHOWN = 4
_MOST_PLAYERS, _MOST_COLUMNS = 40, 8  # that are tried


class Addition(NamedTuple):
    """What a table has of a game that came in from it with less."""

    game: int
    date: datetime.date | None
    boxes: bool
    results: list[tuple[str, int]]  # if they were read otherwise


def earlier_fingerprints(draft: Draft, results: Results) -> Iterator[tuple[str, bool]]:
    """Each with whether its names or totals differ. A text may have been taken for one of another code page."""
    readings = [results, draft.as_first_read] if draft.as_first_read else [results]
    is_plain, spelled = all(name.isascii() for name, _total in results), list(readings)
    for right, wrong in () if is_plain else product({"cp850", draft.sheet.encoding or "utf-8"}, CODE_PAGES):
        with contextlib.suppress(UnicodeError):
            readings += [[(name.encode(right).decode(wrong), total) for name, total in each] for each in spelled]
    for reading in (*readings, *_with_one_too_few(results), *_with_too_many(results, draft.beside)):
        for date in dict.fromkeys((draft.date, None, draft.month)):
            yield fingerprint_of(date, reading), sorted(reading) != sorted(results)


def _with_one_too_few(results: Results) -> Iterator[Results]:
    """Without a player whose total looked like the others' sum, mean, highest or lowest, or like no score at all."""
    for at, (_name, total) in enumerate(results if 2 < len(results) <= _MOST_PLAYERS else ()):
        others = [each for _name, each in results[:at] + results[at + 1 :]]
        summaries = (sum(others), sum(others[:at]), max(others), min(others), sum(others) / len(others))
        if any(abs(total - each) <= 0.5 for each in summaries) or 5 * total < max(others):
            yield results[:at] + results[at + 1 :]


def _with_too_many(results: Results, beside: Sequence[tuple[str, str]]) -> Iterator[Results]:
    numbers = [(label, found) for label, text in beside if (found := number(text))][:_MOST_COLUMNS]
    for count in range(1, 4):
        yield from ([*results, *extra] for extra in combinations(numbers, count))


def addition(draft: Draft, game: Summary, results: Results, differs: bool) -> Addition | None:
    has_boxes = any(result.boxes or result.playing for result in game.results)
    is_mended = sorted(results) == sorted((result.player.name, result.total) for result in game.results)
    found = Addition(
        game.id,
        None if game.date else draft.date,
        bool(draft.scores) and not has_boxes,
        results if differs and not is_mended else [],
    )
    return found if any(found[1:]) and not game.deleted else None


def told(store: Transaction, additions: Sequence[Addition]) -> list[Text]:
    if not additions:
        return []
    lines: list[Text] = [
        plural(
            "{count} game was imported before with other details, and is left as it is:",
            "{count} games were imported before with other details, and are left as they are:",
            len(additions),
        )
    ]
    for game, date, boxes, results in additions[:_SHOWN]:
        parts = [_("the date {date}", date=day(date))] * bool(date) + [_("the boxes")] * boxes
        parts += [", ".join(f"{name} {total}" for name, total in results)] * bool(results)
        lines.append("  " + _("Game {game} could have {what}.", game=game, what=listed(parts)))
    if rest := additions[_SHOWN:]:
        lines.append(plural("  … and {count} more like that.", "  … and {count} more like that.", len(rest)))
    for receipt in store.receipts.that_brought({each.game for each in additions}):
        undo = Command("unimport", receipt)
        lines.append(
            remedy(
                "To replace what came in, take the earlier import back with {command}, and import again.", command=undo
            )
        )
    if dated := next((each for each in additions if each.date), None):
        lines.append(remedy("To set one date: {command}", command=Command("edit", game=dated.game, date=dated.date)))
    return lines
