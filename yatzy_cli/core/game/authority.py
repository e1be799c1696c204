"""This module says what those who have only a game's own key may not change.

That key is what the players' phones at a table use. An entry that was made with it is `sent_in`, and any other is the
organiser's.
"""

from yatzy_cli.core.game.entries import AnyEntry, Recorded, Scored, SeatChange
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.undoing import standing_changes, undos


def is_closed_to_its_table(state: GameState) -> bool:
    """Tell whether the game is finished and its result is the organiser's, so that its players may not change it.

    That is so in a tournament, and where the organiser entered the result or has mended it.
    A mend is any entry of the organiser's other than a turn. It counts if it is the latest change, or was made to the
    finished game.
    """
    if not state.finished:
        return False
    game = state.game
    changes = [game.entries[position] for position in standing_changes(game)]
    is_scored_on_phones = any(change.sent_in for change in changes)
    if game.table or not is_scored_on_phones:
        return True
    if _is_organisers_mend(changes[-1]):
        return True
    for position, entry in enumerate(game.entries):
        if _is_organisers_mend(entry) and GameState(game.up_to(position)).finished:
            return True
    return False


def _is_organisers_mend(entry: AnyEntry) -> bool:
    """Tell whether the organiser made the entry, and it is more than a turn.

    Any turn of a game that phones have scored may well be typed on the laptop, also the last.
    """
    return not entry.sent_in and not isinstance(entry, Scored)


def overrules_the_organiser(before: GameState, after: GameState) -> bool:
    """Tell whether the change alters a result that the organiser entered, or takes back a join or a leave of theirs."""
    old_entries = before.game.entries
    for undo_position, undone_position in undos(after.game.entries).items():
        is_new_undo = undo_position >= len(old_entries)
        if is_new_undo:
            undone = old_entries[undone_position]
            if isinstance(undone, SeatChange) and not undone.sent_in:
                return True
    results_after = {player.seat: player.recorded for player in after.players if not player.left}
    return any(results_after.get(seat) != totals for seat, totals in organisers_results(before).items())


def organisers_results(state: GameState) -> dict[int, tuple[int, ...]]:
    """Return the totals that the organiser has entered from paper, by seat."""
    seats: set[int] = set()
    for entry in state.game.standing_entries():
        if isinstance(entry, Recorded) and not entry.sent_in:
            seats.update(result.seat for result in entry.results)
    stayed = [player for player in state.players if not player.left]
    return {player.seat: player.recorded for player in stayed if player.recorded and player.seat in seats}
