"""This module brings a game up to date with a spreadsheet in which its scores have been changed.

A player's `recorded` is a result from paper, which has totals and no boxes.
"""

from collections.abc import Iterator

from yatzy_cli.core.game.entries import AnyEntry, Box, Cleared, Corrected, PaperResult, Recorded, RepeatStated, Scored
from yatzy_cli.core.game.state import Contestant


def corrections(stored: Contestant, wanted: Contestant) -> Iterator[AnyEntry]:
    """Yield the entries that give a stored player the wanted one's scores. The two have the same rules."""
    if wanted.recorded or stored.recorded:
        wanted_totals = wanted.column_totals or (wanted.total,)
        stored_totals = stored.column_totals or (stored.total,)
        if wanted_totals != stored_totals:
            yield Recorded(results=(PaperResult(stored.seat, wanted_totals),))
        return
    rules = stored.card.rules
    for column in range(1, rules.columns + 1):
        for field in rules.fields:
            old = stored.card.points(field.id, column)
            new = wanted.card.points(field.id, column)
            if new == old:
                continue
            if new is None:
                yield Cleared(Box(stored.seat, field.id, column))
            elif old is None:
                yield Scored(stored.seat, field.id, column, new)
            else:
                yield Corrected(stored.seat, field.id, column, new)
    if wanted.card.repeat_bonus != stored.card.repeat_bonus:
        yield RepeatStated(stored.seat, wanted.card.repeat_bonus)
