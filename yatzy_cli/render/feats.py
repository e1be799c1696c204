"""Personal bests in words, for a game's end and for an evening's report."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _
from yatzy_cli.core.league.aftermath import Feat


def personal_bests_line(feats: Sequence[Feat]) -> list[str]:
    """One line, or none."""
    personal = [
        _("{name}'s column of {value}", name=feat.player, value=feat.value)
        if feat.kind == "personal_column"
        else f"{feat.player} {feat.value}"
        for feat in feats
        if feat.kind.startswith("personal")
    ]
    return [_("Personal best: {bests}", bests=", ".join(personal))] if personal else []
