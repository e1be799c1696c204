"""Show a game's chances and its review, on pages that are only seen by those who ask for them.

A `contest` is 0 for the highest total and 1 for the highest column. A `Course` is how the chances moved in a game.
"""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.advice import Course, Forecast, Review, has_chances, no_chances_error
from yatzy_cli.render.game.chances import deciding_turn_text, forecast_rows, percent, prize_names, why_no_chart
from yatzy_cli.render.game.review import review_notes
from yatzy_cli.render.html.pages import LIVE, Drawing, line_chart, page
from yatzy_cli.render.report import Heading, Table, TableColumn, text_heading

_MOST_LINES = 5  # So many can be told apart.


def _chart(course: Course, contest: int) -> Drawing | None:
    """Return a chart of the players whose chances ended highest, or among equals rose highest."""
    by_turn = course.by_turn(contest)

    def rank(position: int) -> tuple[float, float]:
        chances = by_turn[position]
        return -chances[-1], -max(chances)

    ranked = sorted(range(len(course.players)), key=rank)
    series = {}
    for position in sorted(ranked[:_MOST_LINES]):
        series[course.players[position].name] = [100 * chance for chance in by_turn[position]]
    ends = (_("Start"), _("Turn {turn}", turn=course.steps[-1].turn))
    chart = line_chart(series, low=0, ends=ends, high=100)
    if chart is None:
        return None
    return chart._replace(high=percent(1), low=percent(0))


def _forecast_table(forecast: Forecast) -> Table:
    players = forecast.state.players
    columns: list[TableColumn] = [(text_heading(_("Player")), [player.name for player in players])]
    for label, by_seat in forecast_rows(forecast).items():
        columns.append((Heading(label), [by_seat.get(player.seat) for player in players]))
    return Table.of_columns(columns)


def chances_page(forecast: Forecast, course: Course) -> str:
    rules = course.state.rules
    prizes = [
        (prize_names()[contest], _chart(course, contest), deciding_turn_text(course, contest))
        for contest in range(len(course.chances))
    ]
    note = why_no_chart(course) if has_chances(rules) else no_chances_error(rules).message
    return page(
        "chances",
        LIVE,
        title=_("Chances"),
        game=forecast.state.game.id,
        table=_forecast_table(forecast),
        prizes=prizes,
        note=note,
        is_over=forecast.state.finished,
    )


def review_page(course: Course, reviews: Sequence[Review]) -> str:
    players = [(review.player, review_notes(review)) for review in reviews]
    return page("review", LIVE, title=_("Review"), game=course.state.game.id, players=players)


def waiting_page(game_id: int, share: float) -> str:
    """Return the page that is shown while the adviser gets ready. `share` is how much of that is done."""
    return page("chances", LIVE, title=_("The adviser"), game=game_id, table=None, share=share)
