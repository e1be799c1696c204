"""These commands follow a club through its years: `yatzy season`, `evening` and `publish`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, either, listed, plural
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.delivery import Delivery, PdfBesideOutput, PrintOptions, ReportOptions, show_report
from yatzy_cli.cli.game_options import read_date
from yatzy_cli.cli.options import Open, Output, PdfOutput, Places, Undo, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.leagues import seasons, yearbook
from yatzy_cli.core.game.contests import PLACES
from yatzy_cli.render.game.for_scripts import game_json
from yatzy_cli.render.league.evening import evening_report, seasons_report
from yatzy_cli.render.league.prizes import season_awards, season_name, season_prizes_report
from yatzy_cli.render.league.table_report import period_text

if TYPE_CHECKING:
    from yatzy_cli.club.publishing import Published

League = Annotated[str, argument("LEAGUE", "The league.")]


@command(
    "season start",
    "Start a season. The one before it ends the day before.",
    "Friday 2026/27 --date 2026-08-01",
    "Friday 2026/27 --undo",
)
def start(
    league: League,
    label: Annotated[str, argument("LABEL", "What the season is called.")],
    date: Annotated[str | None, option("--date", value="DATE", text="Its first day, if that is not today.")] = None,
    undo: Undo = False,
) -> None:
    name, season_lines = session.run(seasons.start_season, league, label, read_date(date), undo=undo)
    show_report(seasons_report(name, season_lines))


@command("season end", "End a season, and name its champion.", "Friday", "Friday --date 2026-06-30")
def end(
    league: League,
    date: Annotated[str | None, option("--date", value="DATE", text="Its last day, if that is not today.")] = None,
    undo: Undo = False,
) -> None:
    name, season_lines = session.run(seasons.end_season, league, read_date(date), undo=undo)
    show_report(seasons_report(name, season_lines))
    if undo or session.as_json:
        return
    if any(line.champions for line in season_lines):
        terminal.say(remedy("For the prize-giving: {command}", command=Command("season prizes", name)))


@command("season list", "List a league's seasons and their champions.", "Friday", "Friday --pdf champions.pdf")
def list_seasons(league: League, delivery: ReportOptions) -> None:
    name, season_lines = session.run(seasons.list_seasons, league)
    delivery.give(seasons_report(name, season_lines))


Ended = Annotated[str | None, option("--season", value="LABEL", text="A season other than the latest that has ended.")]


@command(
    "season prizes", "List a season's prizes and their winners.", "Friday", "Friday --season 2025/26 --pdf prizes.pdf"
)
def prizes(league: League, season: Ended = None, places: Places = PLACES, *, delivery: ReportOptions) -> None:
    selection, prizes_won = session.run(seasons.prize_giving, league, season, places)
    delivery.give(season_prizes_report(selection, prizes_won))


@command("season diplomas", "Make a diploma for each of a season's prizes.", "Friday -o diplomas.pdf")
def diplomas(
    league: League, output: PdfOutput, season: Ended = None, places: Places = PLACES, *, printer: PrintOptions
) -> None:
    from yatzy_cli.render.pdf.diplomas import diplomas_pdf

    selection, prizes_won = session.run(seasons.prize_giving, league, season, places)
    awards = season_awards(selection, prizes_won)
    days = period_text(*selection.period)
    printer.print(lambda style: diplomas_pdf(style, season_name(selection), days, awards), output)


@command(
    "evening",
    "Tell what happened on an evening, for the club's chat.",
    "Friday",
    "Friday --date yesterday --pdf evening.pdf",
)
def evening(
    league: Annotated[str | None, argument("[LEAGUE]", "A league. Without it, every finished game.")] = None,
    date: Annotated[str | None, option("--date", value="DATE", text="A day other than the latest with a game.")] = None,
    format_: Annotated[
        Literal["text", "markdown", "html"] | None, option("--format", value="FORMAT", text="text, markdown or html.")
    ] = None,
    output: Output = None,
    *,
    printer: PdfBesideOutput,
) -> None:
    delivery = Delivery.from_options(format_, output, printer)
    if delivery.form == "csv":  # The ending of --output can name it, though --format cannot.
        choices = either(("text", "markdown", "html"))
        raise UsageError(_("{option} must be {choices}.", option="--format", choices=choices))
    happenings, games = session.run(yearbook.evening, league, read_date(date))
    game_documents = [game_json(state) for state in games]
    delivery.give(evening_report(happenings, game_documents))


@command("publish", "Write the club as a site, for a web host or a memory stick.", "site", "site --league Friday")
def publish(
    folder: Annotated[Path, argument("FOLDER", "Where the site goes.")],
    league: Annotated[
        list[str] | None, option("--league", value="NAME", text="Only this league or tournament. It can be repeated.")
    ] = None,
    everything: Annotated[bool, option("--all", text="Also the games that are in no league.")] = False,
    notes: Annotated[bool, option("--notes", text="Also the games' notes.")] = False,
    force: Annotated[bool, option("--force", text="Write into a folder that has other files.")] = False,
    show: Open = False,
) -> None:
    from yatzy_cli.club import publishing
    from yatzy_cli.club.site_choice import SiteRequest

    site = session.run(publishing.publish, folder, SiteRequest(league or (), everything, notes), force=force)
    about = {
        "leagues": site.leagues,
        "tournaments": site.tournaments,
        "games": site.games,
        "all": site.choice.games_in_no_league,
        "notes": site.choice.notes,
    }
    session.answer_written(site.front_page, show, about, *_site_lines(site))


def _site_lines(site: "Published") -> list[str]:
    """Return a line on what the site shows, and one on what it leaves out, if anything."""
    shown = [*site.leagues, *site.tournaments]
    left_out = list(site.left_out)
    extras = [(_("the games in no league"), site.choice.games_in_no_league), (_("the notes"), site.choice.notes)]
    for extra, is_shown in extras:
        if is_shown:
            shown.append(extra)
        else:
            left_out.append(extra)
    contents = plural(
        "It shows {names}, with {count} game.", "It shows {names}, with {count} games.", site.games, names=listed(shown)
    )
    if left_out:
        return [contents, _("Left out: {names}.", names=listed(left_out))]
    return [contents]
