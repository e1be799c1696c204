"""Two copies of one game, from two stores: which entries the one game has."""

import contextlib
from collections.abc import Callable, Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.core.codec import to_document
from yatzy_cli.core.game.entries import AnyEntry, BoxFilled, Joined
from yatzy_cli.core.game.facts import Game
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.history import id_from
from yatzy_cli.core.names import Ref

Who = Callable[[Ref], str]  # the same for two seats of one person


def combined_entries(ours: Game, theirs: Game, who: Who) -> Game | None:
    """Our copy with what theirs adds to it; None if the two were scored in different ways."""
    if ours.rules != theirs.rules or ours.rules.index.keys() != theirs.rules.index.keys():
        return None
    shared = shared_entries(ours, theirs, who)
    if shared == len(theirs.entries):
        return ours
    if shared == len(ours.entries):
        return _continued(ours, theirs, shared)
    our_scores, their_scores = _scores(ours, who), _scores(theirs, who)
    if our_scores == their_scores:  # One sheet was typed in twice, or has come by way of a spreadsheet.
        has_the_throws = is_from_a_table(ours) and not is_from_a_table(theirs)
        return ours._replace(seats=theirs.seats, entries=theirs.entries) if has_the_throws else ours
    if ours.uid != theirs.uid and is_from_a_table(theirs):  # The same results, read from another layout.
        return ours
    we_are_at = _when_it_had(theirs, our_scores, shared, who)
    they_are_at = _when_it_had(ours, their_scores, shared, who)
    if they_are_at is not None and (we_are_at is None or theirs.entries[-1] in ours.entries[shared:]):
        return ours
    if we_are_at is not None and (they_are_at is None or ours.entries[-1] in theirs.entries[shared:]):
        game = _continued(ours, theirs, we_are_at)
        with contextlib.suppress(YatzyError):  # An undo of theirs can reach back into what differs.
            return game if _scores(game, who) == their_scores else None
    return None


def is_from_a_table(game: Game) -> bool:
    """Entries that are typed have a time, and those that are read from a spreadsheet have none."""
    return not any(entry.at for entry in game.entries)


def shared_entries(ours: Game, theirs: Game, who: Who) -> int:
    for number, (own, other) in enumerate(zip(ours.entries, theirs.entries, strict=False)):
        if own != other:
            return number
        if isinstance(own, Joined) and who(ours.seats[own.seat]) != who(theirs.seats[own.seat]):
            return number
    return min(len(ours.entries), len(theirs.entries))


def _continued(ours: Game, theirs: Game, start: int) -> Game:
    return ours._replace(
        seats=ours.seats + theirs.seats[len(ours.seats) :], entries=ours.entries + theirs.entries[start:]
    )


def _scores(game: Game, who: Who) -> dict[str, object]:
    def written(player: Contestant) -> object:
        return player.recorded or [dict(zip(game.rules.index, boxes, strict=True)) for boxes in player.card.boxes]

    return {who(game.seats[player.seat]): (player.left, written(player)) for player in GameState(game).players}


def _when_it_had(game: Game, scores: dict[str, object], earliest: int, who: Who) -> int | None:
    """The most entries with which the game stood like that."""
    counts = range(len(game.entries), earliest - 1, -1)
    return next((count for count in counts if _scores(game.up_to(count), who) == scores), None)


def digest_of(uid: str, entries: Sequence[AnyEntry]) -> str:
    """A uid for a copy of a game with these entries. Stores hold uids made in this way, so it must never change."""

    def listed(entry: AnyEntry) -> list[object]:
        own = to_document(entry)
        box = [entry.seat, entry.field, entry.column] if isinstance(entry, BoxFilled) else None
        return [
            entry.kind,
            box,
            own.get("points", 0),
            own.get("throws", []),
            list(own["emptied"].values()) if "emptied" in own else None,
            [list(result.values()) for result in own.get("results", [])],
            None if box else own.get("seat"),
            entry.at,
            own.get("other_seat"),
            entry.sent_in,
            entry.request,
        ]

    return id_from(uid, list(map(listed, entries)))
