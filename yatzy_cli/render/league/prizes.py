"""A season's prize list."""

from collections.abc import Sequence
from fractions import Fraction

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.league.prizes import PRIZE_NAMES, SeasonPrize
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.render.awards import Award, awards_table, place_name
from yatzy_cli.render.league.table_report import heading, scope
from yatzy_cli.render.report import Report


def _reason(chosen: Selection, prize: SeasonPrize) -> str:
    if prize.kind.endswith("wins"):
        return plural("{count} win", "{count} wins", int(prize.value or 0))
    figure = heading(chosen.order[0])
    if prize.kind == "place" and figure.key != "points":
        return f"{figure.title}: {figure.shown(prize.value)}"
    return _("{score} points", score=figure.shown(prize.value))


def season_awards(chosen: Selection, prizes: Sequence[SeasonPrize]) -> list[Award]:
    return [
        Award(
            place_name(prize.place) if prize.kind == "place" else _(PRIZE_NAMES[prize.kind]),
            player,
            _reason(chosen, prize),
        )
        for prize in prizes
        for player in prize.players
    ]


def season_name(chosen: Selection) -> str:
    return f"{chosen.league} {chosen.season.label if chosen.season else ''}"


def season_prizes_report(chosen: Selection, prizes: Sequence[SeasonPrize]) -> Report:
    listing = [
        prize._asdict() | {"value": round(float(prize.value), 6) if isinstance(prize.value, Fraction) else prize.value}
        for prize in prizes
    ]
    document = {"league": chosen.league, "season": chosen.season and chosen.season.label, "prizes": listing}
    title = _("Prizes: {name}", name=season_name(chosen))
    table = awards_table(season_awards(chosen, prizes))
    return Report(title, scope(chosen._replace(season=None)), [table], document)
