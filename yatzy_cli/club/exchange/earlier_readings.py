"""Knowing a game that came in from the same file when less of it could be read."""

import contextlib
import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.core.game.summary import Summary, fingerprint_of
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.store.transaction import Transaction

Results = list[tuple[str, int]]
_SHOWN = 4


class Addition(NamedTuple):
    """What a table has of a game that came in from it with less."""

    game: int
    date: datetime.date | None
    boxes: bool
    results: list[tuple[str, int]]  # if they were read otherwise


def earlier_fingerprints(draft: Draft, results: Results) -> Iterator[tuple[str, bool]]:
    """Each with whether its names or totals differ. The first release took MS-DOS text for Windows' or a Mac's."""
    readings = [results, draft.as_first_read] if draft.as_first_read else [results]
    for code_page in () if all(name.isascii() for name, _total in results) else ("cp1252", "mac-roman"):
        with contextlib.suppress(UnicodeError):
            readings += [
                [(name.encode("cp850").decode(code_page), total) for name, total in each] for each in readings[:2]
            ]
    for reading in readings:
        for date in dict.fromkeys((draft.date, None, draft.month)):
            yield fingerprint_of(date, reading), sorted(reading) != sorted(results)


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
            "{count} game came in earlier with less than the file now gives, and is left as it is:",
            "{count} games came in earlier with less than the file now gives, and are left as they are:",
            len(additions),
        )
    ]
    for game, date, boxes, results in additions[:_SHOWN]:
        parts = [_("the date {date}", date=day(date))] * bool(date) + [_("the boxes")] * boxes
        parts += [", ".join(f"{name} {total}" for name, total in results)] * bool(results)
        lines.append("  " + _("Game {game} could have {what}.", game=game, what=listed(parts)))
    if rest := additions[_SHOWN:]:
        lines.append(plural("  … and {count} more like that.", "  … and {count} more like that.", len(rest)))
    for number in store.receipts.that_brought({each.game for each in additions}):
        undo = Command("unimport", number)
        lines.append(
            remedy("To get all of it, take the earlier import back with {command}, and import again.", command=undo)
        )
    if dated := next((each for each in additions if each.date), None):
        lines.append(remedy("To set one date: {command}", command=Command("edit", game=dated.game, date=dated.date)))
    return lines
