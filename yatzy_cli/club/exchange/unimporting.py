"""Taking an import back."""

from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.club.exchange.applying import apply, seasons_changed_by, snapshot_of
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.combining import unimporting
from yatzy_cli.core.combining.plan import Plan
from yatzy_cli.core.combining.receipts import Receipt
from yatzy_cli.core.combining.settling import settle
from yatzy_cli.store.transaction import Transaction

_LISTED = 20


class Unimported(NamedTuple):
    number: int
    games: list[int]


@writing
def unimport(store: Transaction, number: int | None, *, force: bool) -> Unimported:
    """Take an import back, by default the latest. Its games are deleted, and their fingerprints are freed."""
    return store.without_holding_others_up(lambda: _carry_out(store, _receipt(store, number), force))


def _receipt(store: Transaction, number: int | None) -> Receipt:
    for candidate in reversed(store.receipts.numbers()) if number is None else [number]:
        if (receipt := store.receipts.load(candidate)) and not receipt.head.unimported:
            return receipt
    raise YatzyError("nothing_to_undo", _("There is no such import to take back."))


def _carry_out(store: Transaction, receipt: Receipt, force: bool) -> Unimported:
    plan = Plan(snapshot_of(store))
    number = receipt.head.number
    for tournament in receipt.tournaments:
        store.tournaments.load(tournament.id)  # A damaged one is refused.
    later_imports = list(store.receipts.standing(after=number))
    if since := unimporting.unimport(plan, receipt, later_imports):
        if len(since) > _LISTED:
            since[_LISTED:] = [_("{count} more", count=len(since) - _LISTED)]
        cause = [
            _("What import {number} brought has been changed since:", number=number),
            *(f"  {line}" for line in since),
        ]
        if not force:
            go_ahead = Command("unimport", number, force=True)
            way_out = remedy(
                "To go ahead all the same, keeping any changed game among the deleted ones: {command}", command=go_ahead
            )
            raise YatzyError("import_built_on", *cause, way_out)
        way_out = remedy(
            "No entry is lost. To see the deleted games: {command}", command=Command("games", deleted=True)
        )
        store.notices.append(paragraph(*cause, way_out))
    settle(plan)
    for doubt in seasons_changed_by(plan):
        store.doubt(doubt)
    store.refuse_open_doubts()
    apply(store, plan, _("Deleting games"), {})
    store.notices += [*plan.notices, *(conflict.text for conflict in plan.conflicts)]
    store.receipts.save(receipt.with_head(unimported=True))
    return Unimported(number, sorted(game.game for game in receipt.games))
