"""Tell of games that were imported from a spreadsheet earlier, and whose rows have since gained a date or boxes.

A draft is a game as it was read from a spreadsheet. Boxes are the single scores on a card.
"""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from yatzy_cli.base.i18n import _, day, listed, plural
from yatzy_cli.base.messages import Command, Text, remedy
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.exchange.drafts import Draft
from yatzy_cli.store.transaction import Transaction

_MOST_SHOWN = 4  # Any more games than this are only counted.


class Addition(NamedTuple):
    """What a spreadsheet knows about a game that the stored game lacks."""

    game: int  # This is the stored game's id.
    date: datetime.date | None  # It is None unless the date is new.
    boxes: bool


def addition_to(game: Summary, draft: Draft) -> Addition | None:
    """Return what the draft has that the stored game lacks, or None if it has nothing more.

    Only a date and boxes count. A deleted game always gives None.
    """
    has_boxes = any(result.boxes or result.playing for result in game.results)
    adds_boxes = bool(draft.scores) and not has_boxes
    added_date = None if game.date else draft.date
    if game.deleted or not (added_date or adds_boxes):
        return None
    return Addition(game.id, added_date, adds_boxes)


def describe_additions(store: Transaction, additions: Sequence[Addition]) -> list[Text]:
    """Return the lines that say what these games could have, and how to add it."""
    if not additions:
        return []
    heading = plural(
        "{count} game was imported before with other details, and is left as it is:",
        "{count} games were imported before with other details, and are left as they are:",
        len(additions),
    )
    lines: list[Text] = [heading]
    lines += [f"  {_describe(addition)}" for addition in additions[:_MOST_SHOWN]]
    if rest := additions[_MOST_SHOWN:]:
        lines.append(plural("  … and {count} more like that.", "  … and {count} more like that.", len(rest)))
    return lines + _ways_to_add(store, additions)


def _describe(addition: Addition) -> str:
    parts = []
    if addition.date:
        parts.append(_("the date {date}", date=day(addition.date)))
    if addition.boxes:
        parts.append(_("the boxes"))
    return _("Game {game} could have {what}.", game=addition.game, what=listed(parts))


def _ways_to_add(store: Transaction, additions: Sequence[Addition]) -> list[Text]:
    games = {addition.game for addition in additions}
    ways: list[Text] = [
        remedy(
            "To replace what came in, take the earlier import back with {command}, and import again.",
            command=Command("unimport", number),
        )
        for number in store.receipts.imports_that_added(games)
    ]
    dated = [addition for addition in additions if addition.date]
    if dated:
        set_date = Command("edit", game=dated[0].game, date=dated[0].date)
        ways.append(remedy("To set one date: {command}", command=set_date))
    return ways
