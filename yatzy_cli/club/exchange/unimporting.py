"""Take an import back.

Each import has a numbered receipt that records what it did. A plan is made from that, and then saved.
A fingerprint is what keeps an imported game from being imported again.
"""

from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.club.exchange.applying import apply_plan, seasons_changed_by, snapshot_of
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.combining import unimporting
from yatzy_cli.core.combining.plan import Plan
from yatzy_cli.core.combining.receipts import Receipt
from yatzy_cli.core.combining.settling import settle
from yatzy_cli.store.transaction import Transaction

_MOST_LISTED = 20  # Any more later changes than this are only counted.


class Unimported(NamedTuple):
    number: int  # This is the import's number.
    games: list[int]  # These are the ids of the games that it had brought or changed.


@writing
def unimport(store: Transaction, number: int | None, *, force: bool) -> Unimported:
    """Take an import back, by default the latest. Its games are deleted, and their fingerprints are freed."""
    return store.without_holding_others_up(lambda: _take_back(store, number, force=force))


def _find_receipt(store: Transaction, number: int | None) -> Receipt:
    """Return the receipt with this number, or else the latest that is not taken back. Refuse if there is none."""
    candidates = reversed(store.receipts.numbers()) if number is None else [number]
    for candidate in candidates:
        receipt = store.receipts.load(candidate)
        if receipt and not receipt.head.unimported:
            return receipt
    raise YatzyError("nothing_to_undo", _("There is no such import to take back."))


def _take_back(store: Transaction, number: int | None, *, force: bool) -> Unimported:
    """Make and save the plan that reverses the import. Unless `force`, refuse if what it brought has been changed.

    If an ended season would change, the user is asked first, and nothing is saved without an answer.
    """
    receipt = _find_receipt(store, number)
    number = receipt.head.number
    plan = Plan(snapshot_of(store))
    for tournament in receipt.tournaments:
        store.tournaments.load(tournament.id)  # A damaged one is refused.
    later_imports = list(store.receipts.standing(after=number))
    later_changes = unimporting.unimport(plan, receipt, later_imports)
    if later_changes:
        _refuse_or_tell_of_changes(store, number, later_changes, force=force)
    settle(plan)  # This repairs whatever would disagree within the store afterwards.
    for doubt in seasons_changed_by(plan):
        store.doubt(doubt)
    store.refuse_open_doubts()
    apply_plan(store, plan, _("Deleting games"), prepared={})
    store.notices += [*plan.notices, *(conflict.text for conflict in plan.conflicts)]
    store.receipts.save(receipt.with_head(unimported=True))
    return Unimported(number, sorted(game.game for game in receipt.games))


def _refuse_or_tell_of_changes(store: Transaction, number: int, changes: list[str], *, force: bool) -> None:
    """List what has been changed since the import: in a refusal, or with `force` in a notice."""
    shown = changes[:_MOST_LISTED]
    if len(changes) > _MOST_LISTED:
        shown.append(_("{count} more", count=len(changes) - _MOST_LISTED))
    heading = _("What import {number} brought has been changed since:", number=number)
    lines = [f"  {change}" for change in shown]
    if not force:
        go_ahead = Command("unimport", number, force=True)
        way_out = remedy(
            "To go ahead all the same, keeping any changed game among the deleted ones: {command}", command=go_ahead
        )
        raise YatzyError("import_built_on", heading, *lines, way_out)
    way_out = remedy("No entry is lost. To see the deleted games: {command}", command=Command("games", deleted=True))
    store.notices.append(paragraph(heading, *lines, way_out))
