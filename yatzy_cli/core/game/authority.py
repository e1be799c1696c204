"""What those who have only a game's own key may not change."""

from yatzy_cli.core.game.entries import Recorded, Scored, SeatChange
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.undoing import standing_changes, undos


def is_closed_to_its_table(state: GameState) -> bool:
    """Tell whether the game's result is the organiser's: in a tournament, entered by the organiser, or mended so."""
    if not state.finished:
        return False
    changes = [state.game.entries[position] for position in standing_changes(state.game)]
    if state.game.table or not any(change.sent_in for change in changes):
        return True
    # Any turn of a game that phones have scored may well be typed on the laptop, also the last.
    if not (changes[-1].sent_in or isinstance(changes[-1], Scored)):
        return True
    mends = (at for at, entry in enumerate(state.game.entries) if not (entry.sent_in or isinstance(entry, Scored)))
    return any(GameState(state.game.up_to(position)).finished for position in mends)


def overrules_the_organiser(before: GameState, after: GameState) -> bool:
    """Tell whether the change alters a result that the organiser entered, or takes back a join or a leave of theirs."""
    entries = before.game.entries
    taken_back = [position for undo, position in undos(after.game.entries).items() if undo >= len(entries)]
    if any(isinstance(entries[position], SeatChange) and not entries[position].sent_in for position in taken_back):
        return True
    results_after = {player.seat: player.recorded for player in after.players if not player.left}
    return any(results_after.get(seat) != totals for seat, totals in organisers_results(before).items())


def organisers_results(state: GameState) -> dict[int, tuple[int, ...]]:
    """Return the totals that the organiser has entered from paper, by seat."""
    sheets = (entry for entry in state.game.standing_entries() if isinstance(entry, Recorded) and not entry.sent_in)
    seats = {result.seat for sheet in sheets for result in sheet.results}
    stayed = (player for player in state.players if not player.left)
    return {player.seat: player.recorded for player in stayed if player.recorded and player.seat in seats}
