"""Say how a game ended: its winners and their margins, what it beat, and what it did to the league.

A "feat" is a new record or a personal best. A "move" is what the game did to a player's points and place.
"""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, decimal, listed, translatable
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.league.aftermath import Aftermath, Feat, Move
from yatzy_cli.render.text import join_with_dots, without_empty

_RECORD_SENTENCES = {
    "highest_total": translatable("Record total{where}: {name} {value} (was {before})"),
    "highest_column": translatable("Record column{where}: {name} {value} (was {before})"),
}


def finale_lines(state: GameState, aftermath: Aftermath) -> list[str]:
    """Return a line about the winners, and one each about the feats and the league if there is anything to say."""
    lines = [_winners_line(state), _feats_line(aftermath.feats, aftermath.league)]
    if aftermath.moves:
        moves = " · ".join(_move_text(move) for move in aftermath.moves)
        lines.append(f"{aftermath.league}: {moves}")
    return without_empty(lines)


def _winners_line(state: GameState) -> str:
    stayed = [player for player in state.players if not player.left]
    total_winners, column_winners = state.winners
    parts = []
    if total_winners:
        totals = [player.total for player in stayed]
        parts.append(_("Highest total: {winners}", winners=_win_text(total_winners, totals)))
    if column_winners:
        best_columns = [player.best_column or 0 for player in stayed]
        parts.append(_("Highest column: {winners}", winners=_win_text(column_winners, best_columns)))
    return " · ".join(parts) or _("The game is finished.")


def _win_text(winners: Sequence[Contestant], scores: Sequence[int]) -> str:
    """Return the winners, their score and their margin. `scores` are everyone's in that contest."""
    best = max(scores)
    names = listed(player.name for player in winners)
    if len(winners) > 1:
        return _("{names}, {score}, shared", names=names, score=best)
    second_best = sorted(scores)[-2]
    return _("{names}, {score}, by {margin}", names=names, score=best, margin=best - second_best)


def _feats_line(feats: Sequence[Feat], league: str | None) -> str:
    """Return the records and then the personal bests, or "" if there are none."""
    where = " " + _("in {league}", league=league) if league else ""
    records = [
        _(_RECORD_SENTENCES[feat.kind], where=where, name=feat.player, value=feat.value, before=feat.before)
        for feat in feats
        if feat.kind in _RECORD_SENTENCES
    ]
    return join_with_dots(*records, personal_bests_line(feats))


def personal_bests_line(feats: Sequence[Feat]) -> str:
    """Return one line about the personal bests, or "" if there are none."""
    bests = []
    for feat in feats:
        if feat.kind == "personal_column":
            bests.append(_("{name}'s column of {value}", name=feat.player, value=feat.value))
        elif feat.kind.startswith("personal"):
            bests.append(f"{feat.player} {feat.value}")
    if not bests:
        return ""
    return _("Personal best: {bests}", bests=", ".join(bests))


def _move_text(move: Move) -> str:
    """Return a text such as "Anna +6, no. 2 ↑1"."""
    decimals = 0 if move.gained.denominator == 1 else 1
    gained = decimal(move.gained, decimals)
    if move.place is None:
        return f"{move.player} +{gained}"
    text = _("{name} +{points}, no. {place}", name=move.player, points=gained, place=move.place)
    places_climbed = (move.place_before or move.place) - move.place
    if places_climbed > 0:
        return f"{text} ↑{places_climbed}"
    if places_climbed < 0:
        return f"{text} ↓{-places_climbed}"
    return text
