"""This module holds the routes that answer with a PDF, in the default look."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from yatzy_cli.club import links
from yatzy_cli.club.games.blank_sheets import blank_sheet
from yatzy_cli.club.games.remote import built_in_rules_choice
from yatzy_cli.club.leagues.nights import night_round
from yatzy_cli.club.standings import StandingsRequest, find_standings
from yatzy_cli.core.league.yearbook import LeagueStandings
from yatzy_cli.render.game.scoreboard import title
from yatzy_cli.render.league.statistics import wall_reports
from yatzy_cli.render.pdf.pen import Printed
from yatzy_cli.render.pdf.report import report_pdf
from yatzy_cli.render.pdf.sheet import blank_sheets, filled_sheets
from yatzy_cli.render.pdf.style import PageStyle, load_style
from yatzy_cli.render.tournament.placings_report import tournament_report
from yatzy_cli.web.backend import Backend
from yatzy_cli.web.workers import Worker


class Printing:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._club = backend.club
        self._printer = Worker()  # reportlab's fonts are shared, and are not for two threads at once.

    def routes(self) -> list[Route]:
        return [
            Route("/print/sheet", self.sheet),
            Route("/print/games/{game:int}", self.board),
            Route("/print/standings/{name:path}", self.standings),
            Route("/api/draws/sheets/{name:path}", self.drawn_sheets),
        ]

    async def _pdf_response(self, name: str, draw: Callable[[PageStyle], Printed]) -> Response:
        """Answer with the PDF that `draw` makes in the default style, for the browser to show as `name`.pdf."""
        printed = await self._printer.run(lambda: draw(load_style()))
        # A browser blocks a download from an address that is not encrypted, but it shows a PDF from there.
        headers = {"Content-Disposition": f'inline; filename="{name}.pdf"'}
        return Response(printed.data, headers=headers, media_type="application/pdf")

    async def sheet(self, request: Request) -> Response:
        """Answer with one blank score sheet, for the built-in rules that the query names.

        With no `rules` it is for the standard ones. Any name that is not built in is refused.
        """
        rules = built_in_rules_choice(request.query_params.get("rules"))
        blank = blank_sheet((), players=None, copies=1, choice=rules).value

        def draw(style: PageStyle) -> Printed:
            return blank_sheets(style, blank.rules, blank.names, copies=1, with_rules=False)

        return await self._pdf_response("yatzy-sheet", draw)

    async def board(self, request: Request) -> Response:
        """Answer with the game's score sheet, filled in as far as it has been played."""
        state = await self._backend.state(request)

        def draw(style: PageStyle) -> Printed:
            return filled_sheets(style, title(state), [state])

        return await self._pdf_response(f"game{state.game.id}", draw)

    async def standings(self, request: Request) -> Response:
        """Answer with the standings of a league or a tournament, to hang on the wall."""
        name = request.path_params["name"]
        season = request.query_params.get("season")
        asked = StandingsRequest(name, with_history=True, season=season)
        standings = await self._backend.report(
            request, ("wall", name, season), lambda club: find_standings(club, asked).value
        )

        def draw(style: PageStyle) -> Printed:
            if isinstance(standings, LeagueStandings):
                return report_pdf(style, *wall_reports(standings))
            return report_pdf(style, tournament_report(standings))

        return await self._pdf_response("standings", draw)

    async def drawn_sheets(self, request: Request) -> Response:
        """Answer with a sheet for each table of the league's latest drawn round.

        Only the organiser gets them, since each has a QR code with its game's key.
        """
        if not self._backend.organisers_key(request):
            await self._backend.require_organiser(request)

        def draw(style: PageStyle) -> Printed:
            drawn = night_round(self._club, request.path_params["name"], None).value
            games = [state.game for state in drawn.tables.values()]
            urls = links.table_links(self._club, games, self._backend.address_for(request)).value
            return filled_sheets(style, drawn.name, drawn.tables.values(), urls, drawn.table_size)

        return await self._pdf_response("sheets", draw)
