"""This module holds the commands under `yatzy player` and `yatzy league`."""

from typing import Annotated

from yatzy_cli.base.i18n import _
from yatzy_cli.cli import session
from yatzy_cli.cli.delivery import show_report
from yatzy_cli.cli.game_options import read_date
from yatzy_cli.cli.options import Best, Date, MinGames, RankBy, Undo, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.leagues import members, seasons
from yatzy_cli.core.league.league_table import parse_order
from yatzy_cli.core.league.scales import Scale, parse_way_of_paying
from yatzy_cli.core.league.seasons import Counting
from yatzy_cli.core.names import quoted
from yatzy_cli.render.league.members import leagues_report, players_report, settings_json
from yatzy_cli.render.league.points import scale_line
from yatzy_cli.render.league.table_report import adjustment_json, adjustment_line, order_in_prose

Old = Annotated[str, argument("OLD", "The name that it has now.")]
New = Annotated[str, argument("NEW", "The new name.")]
LeagueName = Annotated[str, argument("NAME", "The league.")]
Duplicate = Annotated[str, argument("DUPLICATE", "The name that was typed another way.")]
FromSeason = Annotated[
    str | None, option("--from-season", value="LABEL", text="From this season on. Earlier ones keep their own.")
]


@command("player list", "List the players.", "")
def list_players() -> None:
    show_report(players_report(session.run(members.list_players)))


@command("player rename", "Rename a player, in every game.", 'Anna "Anna Marie"')
def rename_player(old: Old, new: New) -> None:
    old, new = session.run(members.rename_player, old, new)
    session.answer({"old": old, "new": new}, _("{old} is now called {new}.", old=old, new=new))


@command("player merge", "Count two names as one person.", "Soren Søren")
def merge(duplicate: Duplicate, kept: Annotated[str, argument("KEPT", "The name to keep.")]) -> None:
    duplicate, kept = session.run(members.merge_players, duplicate, kept)
    session.answer(
        {"duplicate": duplicate, "kept": kept},
        _("{duplicate}'s games now count as {kept}'s.", duplicate=duplicate, kept=kept),
        _("To take that back: {command}", command=f"yatzy player unmerge {quoted(duplicate)}"),
    )


@command("player unmerge", "Take a merge back.", "Soren")
def unmerge(duplicate: Duplicate) -> None:
    duplicate, kept = session.run(members.unmerge_player, duplicate)
    session.answer(
        {"duplicate": duplicate, "kept": kept},
        _("{duplicate} and {kept} are two players again.", duplicate=duplicate, kept=kept),
    )


@command(
    "player guest",
    "Make a player a guest: an opponent with no row in the standings.",
    "Carl",
    "Carl --league Friday",
    "Carl --undo",
    details="Seasons that have ended stay as they were, unless --from-season reaches back to one.",
)
def guest(
    player: Annotated[str, argument("PLAYER", "The player's name.")],
    league: Annotated[str | None, option("--league", value="NAME", text="A guest in this league only.")] = None,
    from_season: FromSeason = None,
    undo: Undo = False,
) -> None:
    is_guest = not undo
    name = session.run(members.set_guest, player, league, is_guest, from_season).name
    if is_guest:
        message = _("{name} is a guest, with no row in the standings.", name=name)
    else:
        message = _("{name} is no longer a guest.", name=name)
    session.answer({"player": name, "guest": is_guest, "league": league}, message)


@command("player delete", "Delete a player who has no game and no entry.", "Sørne")
def delete_player(player: Annotated[list[str], argument("PLAYER", "The player's name.")]) -> None:
    name = session.run(members.delete_player, " ".join(player))
    session.answer({"player": name}, _("The player {name} is deleted.", name=name))


@command("league list", "List the leagues.", "")
def list_leagues() -> None:
    show_report(leagues_report(session.run(members.list_leagues)))


@command(
    "league set",
    "Set a league's own points, order, minimum of games, and how many count.",
    "Friday --points 4,3,2,1 --column-points 1",
    "Friday --rank-by points_per_game --min-games 5",
    "Friday --best 10 --from-season 2026/27",
    details="Seasons that have ended stay as they were, unless --from-season reaches back to one.",
)
def set_league(
    name: LeagueName,
    rank_by: RankBy = None,
    min_games: MinGames = None,
    best: Best = None,
    points: Annotated[
        str | None, option("--points", value="LIST|share", text="What the total's places pay, such as 4,3,2,1.")
    ] = None,
    column_points: Annotated[
        str | None, option("--column-points", value="LIST|share", text="What the column's places pay; 0 for nothing.")
    ] = None,
    from_season: FromSeason = None,
) -> None:
    counting = Counting(
        rank_by=None if rank_by is None else parse_order(rank_by),
        min_games=min_games,
        best=best,
        points=None if points is None else parse_way_of_paying(points),
        column_points=None if column_points is None else parse_way_of_paying(column_points),
    )
    saved_league, first_season, spares_the_past = session.run(seasons.set_counting, name, counting, from_season)
    league = saved_league.as_in(first_season)  # It has the settings that hold from that season on.
    lines = []
    if spares_the_past and first_season:
        lines.append(_("From the season {label} on:", label=first_season.label))
    elif spares_the_past:
        lines.append(_("From the next season on:"))
    lines.append(_("{name} is ranked by {order}.", name=league.name, order=order_in_prose(league.rank_by)))
    if league.min_games:
        lines.append(_("Games for a place: {games}.", games=league.min_games))
    if league.best:
        lines.append(_("Games that give points: the best {count}.", count=league.best))
    if points or column_points or league.scale != Scale():
        lines.append(scale_line(league.scale))
    session.answer(settings_json(saved_league), *lines)


@command(
    "league adjust",
    "Add points to a player, or take some away.",
    'Friday Bo -3 --reason "came late"',
    "Friday Bo --undo",
    takes_marks=True,
)
def adjust(
    name: LeagueName,
    player: Annotated[str, argument("PLAYER", "The player's name.")],
    points: Annotated[str | None, argument("POINTS", "With a minus to take them away.")] = None,
    reason: Annotated[str, option("--reason", value="TEXT", text="Why; it is shown with the standings.")] = "",
    date: Date = None,
    undo: Undo = False,
) -> None:
    if undo:
        name, adjustment = session.run(seasons.take_adjustment_back, name, player, points, read_date(date))
        message = _("Taken back: {entry}", entry=adjustment_line(adjustment))
    else:
        name, adjustment = session.run(seasons.adjust, name, player, points, reason, read_date(date))
        message = adjustment_line(adjustment)
    session.answer({"league": name, **adjustment_json(adjustment)}, message)


@command("league rename", "Rename a league.", "Friday Fredag")
def rename_league(old: Old, new: New) -> None:
    league = session.run(members.change_league, old, new_name=new)
    session.answer(settings_json(league), _("{old} is now called {new}.", old=old, new=league.name))


@command("league delete", "Delete a league. Its games stay.", "Friday", "Friday --undo")
def delete_league(name: LeagueName, undo: Undo = False) -> None:
    if undo:
        league = session.run(members.restore_league, name)
        session.answer(settings_json(league), _("{name} is back.", name=league.name))
        return
    league = session.run(members.change_league, name, deleted=True)
    session.answer(
        settings_json(league), _("The league {name} is deleted. Its games stay, outside any league.", name=league.name)
    )
