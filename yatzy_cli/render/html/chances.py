"""A game's chances and its review, on pages that are only seen by those who ask for them."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _
from yatzy_cli.core.game.advice import Course, Forecast, Review, has_chances, no_chances
from yatzy_cli.render.game.chances import decided, forecast_rows, percent, prize_names, why_no_chart
from yatzy_cli.render.game.review import review_notes
from yatzy_cli.render.html.pages import LIVE, Drawing, line_chart, page
from yatzy_cli.render.report import Heading, Table, TableColumn, text_heading

_LINES = 5  # So many can be told apart.


def _chart(course: Course, contest: int) -> Drawing | None:
    by_player = list(zip(course.players, course.by_turn(contest), strict=True))
    shown = sorted(by_player, key=lambda series: (-series[1][-1], -max(series[1])))[:_LINES]
    series = {
        player.name: [100 * chance for chance in chances] for player, chances in by_player if (player, chances) in shown
    }
    chart = line_chart(series, 0, (_("Start"), _("Turn {turn}", turn=course.steps[-1].turn)), high=100)
    return chart and chart._replace(high=percent(1), low=percent(0))


def _table(forecast: Forecast) -> Table:
    players = forecast.state.players
    columns: list[TableColumn] = [(text_heading(_("Player")), [player.name for player in players])]
    for label, by_seat in forecast_rows(forecast).items():
        columns.append((Heading(label), [by_seat.get(player.seat) for player in players]))
    return Table.of_columns(columns)


def chances_page(forecast: Forecast, course: Course) -> str:
    return page(
        "chances",
        LIVE,
        title=_("Chances"),
        game=forecast.state.game.id,
        table=_table(forecast),
        prizes=[(prize_names()[at], _chart(course, at), decided(course, at)) for at in range(len(course.chances))],
        note=why_no_chart(course) if has_chances(course.state.rules) else no_chances(course.state.rules).message,
        is_over=forecast.state.finished,
    )


def review_page(course: Course, reviews: Sequence[Review]) -> str:
    players = [(review.player, review_notes(review)) for review in reviews]
    return page("review", LIVE, title=_("Review"), game=course.state.game.id, players=players)


def waiting_page(game_id: int, share: float) -> str:
    return page("chances", LIVE, title=_("The adviser"), game=game_id, table=None, share=share)
