"""Make a season's prize list. A `Selection` is the games that it rests on, with their league and season."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.league.prizes import PRIZE_NAMES, SeasonPrize
from yatzy_cli.core.league.selection import Selection
from yatzy_cli.render.awards import Award, awards_table, place_name
from yatzy_cli.render.league.table_report import figure_json, heading, scope_line
from yatzy_cli.render.report import Report


def _reason(selection: Selection, prize: SeasonPrize) -> str:
    """Return the result that won the prize. For a place, that is the figure that the table is ranked by."""
    if prize.kind.endswith("wins"):
        return plural("{count} win", "{count} wins", int(prize.value or 0))
    ranked_by = heading(selection.order[0])
    if prize.kind == "place" and ranked_by.key != "points":
        return f"{ranked_by.title}: {ranked_by.shown(prize.value)}"
    return _("{score} points", score=ranked_by.shown(prize.value))


def season_awards(selection: Selection, prizes: Sequence[SeasonPrize]) -> list[Award]:
    """Return an award for each winner, so that a shared prize has several."""
    awards = []
    for prize in prizes:
        name = place_name(prize.place) if prize.kind == "place" else _(PRIZE_NAMES[prize.kind])
        awards += [Award(name, player, _reason(selection, prize)) for player in prize.players]
    return awards


def season_name(selection: Selection) -> str:
    """Return the league's name, followed by the season's."""
    season = selection.season.label if selection.season else ""
    return f"{selection.league} {season}"


def season_prizes_report(selection: Selection, prizes: Sequence[SeasonPrize]) -> Report:
    document = {
        "league": selection.league,
        "season": selection.season.label if selection.season else None,
        "prizes": [{**prize._asdict(), "value": figure_json(prize.value)} for prize in prizes],
    }
    title = _("Prizes: {name}", name=season_name(selection))
    subtitle = scope_line(selection._replace(season=None))  # The title names the season.
    table = awards_table(season_awards(selection, prizes))
    return Report(title, subtitle, [table], document)
