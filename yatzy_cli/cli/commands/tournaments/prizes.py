"""The prize-giving."""

from typing import Annotated

from yatzy_cli.base.i18n import translatable
from yatzy_cli.cli import session
from yatzy_cli.cli.commands.tournaments.common import Name, PdfOutput
from yatzy_cli.cli.delivery import Delivery, Printer
from yatzy_cli.cli.options import (
    Font,
    Force,
    Format,
    Open,
    Output,
    Paper,
    Pdf,
    TeamSize,
    Template,
    option,
)
from yatzy_cli.cli.registry import command
from yatzy_cli.club.tournaments import results
from yatzy_cli.core.tournament.prizes import PLACES
from yatzy_cli.core.tournament.standings import TEAM_SIZE
from yatzy_cli.render.tournament.results import prizes_json, prizes_report
from yatzy_cli.render.tournament.status import (
    dates_line,
)

Places = Annotated[int, option("--places", value="N", text=translatable("How many places get a prize."), low=1)]


@command(
    "tournament prizes", translatable("List the prizes and their winners."), "Cup", "Cup --places 5 --pdf prizes.pdf"
)
def prizes(
    name: Name,
    places: Places = PLACES,
    team_size: TeamSize = None,
    format_: Format = None,
    output: Output = None,
    pdf: Pdf = None,
    paper: Paper = None,
    template: Template = None,
    font: Font = None,
    force: Force = False,
    show: Open = False,
) -> None:
    delivery = Delivery.chosen(format_, output, Printer(pdf, paper, template, font, force, show))
    event, found = session.run(results.prize_giving, name, places, team_size or TEAM_SIZE)
    delivery.give(prizes_report(event, found), prizes_json(event, found))


@command("tournament diplomas", translatable("Make a diploma for each prize."), "Cup -o diplomas.pdf")
def diplomas(
    name: Name,
    output: PdfOutput,
    places: Places = PLACES,
    team_size: TeamSize = None,
    paper: Paper = None,
    template: Template = None,
    font: Font = None,
    force: Force = False,
    show: Open = False,
) -> None:
    from yatzy_cli.render.pdf.tournament import diplomas_pdf

    event, found = session.run(results.prize_giving, name, places, team_size or TEAM_SIZE)
    Printer(output, paper, template, font, force, show).print(
        lambda style: diplomas_pdf(style, event.tournament.name, dates_line(event), found)
    )
