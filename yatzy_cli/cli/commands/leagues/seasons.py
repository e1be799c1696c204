"""A club's years: `yatzy season`, `evening` and `publish`."""

from pathlib import Path
from typing import Annotated, Literal

from yatzy_cli.base.errors import UsageError
from yatzy_cli.base.i18n import _, either, listed, plural
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.cli import session, terminal
from yatzy_cli.cli.choosing import date_of
from yatzy_cli.cli.delivery import Delivery, PdfBesideOutput, PrintOptions, ReportOptions, show_report
from yatzy_cli.cli.options import Open, Output, PdfOutput, Places, Undo, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.leagues import seasons, yearbook
from yatzy_cli.core.game.contests import PLACES
from yatzy_cli.render.game.for_scripts import game_json
from yatzy_cli.render.league.evening import evening_report, seasons_report
from yatzy_cli.render.league.prizes import season_awards, season_name, season_prizes_report
from yatzy_cli.render.league.table_report import days_of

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
    show_report(seasons_report(*session.run(seasons.start_season, league, label, date_of(date), undo=undo)))


@command("season end", "End a season, and name its champion.", "Friday", "Friday --date 2026-06-30")
def end(
    league: League,
    date: Annotated[str | None, option("--date", value="DATE", text="Its last day, if that is not today.")] = None,
    undo: Undo = False,
) -> None:
    name, lines = session.run(seasons.end_season, league, date_of(date), undo=undo)
    show_report(seasons_report(name, lines))
    if not (undo or session.as_json) and any(line.champions for line in lines):
        terminal.say(remedy("For the prize-giving: {command}", command=Command("season prizes", name)))


@command("season list", "List a league's seasons and their champions.", "Friday", "Friday --pdf champions.pdf")
def list_seasons(league: League, delivery: ReportOptions) -> None:
    delivery.give(seasons_report(*session.run(seasons.list_seasons, league)))


Ended = Annotated[str | None, option("--season", value="LABEL", text="A season other than the latest that has ended.")]


@command(
    "season prizes", "List a season's prizes and their winners.", "Friday", "Friday --season 2025/26 --pdf prizes.pdf"
)
def prizes(league: League, season: Ended = None, places: Places = PLACES, *, delivery: ReportOptions) -> None:
    delivery.give(season_prizes_report(*session.run(seasons.prize_giving, league, season, places)))


@command("season diplomas", "Make a diploma for each of a season's prizes.", "Friday -o diplomas.pdf")
def diplomas(
    league: League, output: PdfOutput, season: Ended = None, places: Places = PLACES, *, printer: PrintOptions
) -> None:
    from yatzy_cli.render.pdf.diplomas import diplomas_pdf

    chosen, found = session.run(seasons.prize_giving, league, season, places)
    awards = season_awards(chosen, found)
    days = days_of(*chosen.period)
    printer.print(lambda style: diplomas_pdf(style, season_name(chosen), days, awards), output)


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
    delivery = Delivery.chosen(format_, output, printer)
    if delivery.form == "csv":
        raise UsageError(
            _("{option} must be {choices}.", option="--format", choices=either(("text", "markdown", "html")))
        )
    found, games = session.run(yearbook.evening, league, date_of(date))
    delivery.give(evening_report(found, list(map(game_json, games))))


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
    shown = [*site.leagues, *site.tournaments]
    left_out = list(site.left_out)
    (shown if site.choice.games_in_no_league else left_out).append(_("the games in no league"))
    (shown if site.choice.notes else left_out).append(_("the notes"))
    session.answer_written(
        site.front_page,
        show,
        about,
        plural(
            "It shows {names}, with {count} game.",
            "It shows {names}, with {count} games.",
            site.games,
            names=listed(shown),
        ),
        _("Left out: {names}.", names=listed(left_out)) if left_out else "",
    )
