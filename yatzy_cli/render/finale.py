"""How a game ended: its winners and their margins, what it beat, and what it did to the league."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, decimal, listed, translatable
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.league.aftermath import Aftermath, Feat, Move


def personal_bests_line(feats: Sequence[Feat]) -> list[str]:
    """Return one line about the personal bests, or none."""
    personal = [
        _("{name}'s column of {value}", name=feat.player, value=feat.value)
        if feat.kind == "personal_column"
        else f"{feat.player} {feat.value}"
        for feat in feats
        if feat.kind.startswith("personal")
    ]
    return [_("Personal best: {bests}", bests=", ".join(personal))] if personal else []


_FEATS = {
    "highest_total": translatable("Record total{where}: {name} {value} (was {before})"),
    "highest_column": translatable("Record column{where}: {name} {value} (was {before})"),
}


def _won(winners: Sequence[Contestant], scores: Sequence[int]) -> str:
    best = max(scores)
    names = listed(player.name for player in winners)
    if len(winners) > 1:
        return _("{names}, {score}, shared", names=names, score=best)
    return _("{names}, {score}, by {margin}", names=names, score=best, margin=best - sorted(scores)[-2])


def winners_line(state: GameState) -> str:
    stayed = [player for player in state.players if not player.left]
    (total, column) = state.winners
    parts = []
    if total:
        parts.append(_("Highest total: {winners}", winners=_won(total, [player.total for player in stayed])))
    if column:
        parts.append(
            _("Highest column: {winners}", winners=_won(column, [player.best_column or 0 for player in stayed]))
        )
    return " · ".join(parts) or _("The game is finished.")


def feats_line(feats: Sequence[Feat], league: str | None) -> str:
    where = " " + _("in {league}", league=league) if league else ""
    parts = [
        _(_FEATS[feat.kind], where=where, name=feat.player, value=feat.value, before=feat.before)
        for feat in feats
        if feat.kind in _FEATS
    ]
    return " · ".join([*parts, *personal_bests_line(feats)])


def _move(move: Move) -> str:
    gained = decimal(move.gained, 0 if move.gained.denominator == 1 else 1)
    if move.place is None:
        return f"{move.player} +{gained}"
    change = (move.place_before or move.place) - move.place
    arrow = f" ↑{change}" if change > 0 else f" ↓{-change}" if change else ""
    return _("{name} +{points}, no. {place}", name=move.player, points=gained, place=move.place) + arrow


def finale_lines(state: GameState, aftermath: Aftermath) -> list[str]:
    league = f"{aftermath.league}: {' · '.join(map(_move, aftermath.moves))}" if aftermath.moves else ""
    return list(filter(None, [winners_line(state), feats_line(aftermath.feats, aftermath.league), league]))
