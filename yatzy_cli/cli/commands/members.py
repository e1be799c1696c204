"""The commands under `yatzy player` and `yatzy league`."""

from typing import Annotated

from yatzy_cli.base.i18n import _, later, listed
from yatzy_cli.cli import session
from yatzy_cli.cli.options import MinGames, RankBy, Undo, argument, option
from yatzy_cli.cli.registry import command
from yatzy_cli.club.leagues import members
from yatzy_cli.core.documents import Document
from yatzy_cli.core.league.roster import League
from yatzy_cli.core.league.standings import parse_order
from yatzy_cli.core.names import quoted
from yatzy_cli.render.league.standings import order_in_prose
from yatzy_cli.render.report import Heading, ReportTable, table_text, words

Old = Annotated[str, argument("OLD", later("The name that it has now."))]
New = Annotated[str, argument("NEW", later("The new name."))]
LeagueName = Annotated[str, argument("NAME", later("The league."))]
Duplicate = Annotated[str, argument("DUPLICATE", later("The name that was typed another way."))]


@command("player list", later("List the players."), "")
def list_players() -> None:
    roster, games = members.census(session.store())
    players, leagues = members.alphabetical(roster)
    merged = [player for player in roster.players.values() if player.merged_into]
    found: list[Document] = [
        {
            "name": player.name,
            "games": games[player.id],
            "guest": player.guest,
            "guest_in": [league.name for league in leagues if player.id in league.guests],
            "merged": [other.name for other in merged if roster.kept(other) == player],
        }
        for player in players
    ]
    rows = [
        (
            each["name"],
            each["games"],
            _("everywhere") if each["guest"] else listed(each["guest_in"]),
            listed(each["merged"]),
        )
        for each in found
    ]
    table = ReportTable([words(_("Player")), Heading(_("Games")), words(_("Guest")), words(_("Also called"))], rows)
    session.answer_lazily(
        lambda: {"players": found}, lambda width: table_text(table, width) if rows else _("There are no players yet.")
    )


@command("player rename", later("Rename a player, in every game."), 'Anna "Anna Marie"')
def rename_player(old: Old, new: New) -> None:
    old, new = members.rename_player(session.store(), old, new)
    session.answer({"old": old, "new": new}, _("{old} is now called {new}.", old=old, new=new))


@command("player merge", later("Count two names as one person."), "Soren Søren")
def merge(duplicate: Duplicate, kept: Annotated[str, argument("KEPT", later("The name to keep."))]) -> None:
    duplicate, kept = members.merge_players(session.store(), duplicate, kept)
    session.answer(
        {"duplicate": duplicate, "kept": kept},
        _("{duplicate}'s games now count as {kept}'s.", duplicate=duplicate, kept=kept),
        _("To take that back: {command}", command=f"yatzy player unmerge {quoted(duplicate)}"),
    )


@command("player unmerge", later("Take a merge back."), "Soren")
def unmerge(duplicate: Duplicate) -> None:
    duplicate, kept = members.unmerge_player(session.store(), duplicate)
    session.answer(
        {"duplicate": duplicate, "kept": kept},
        _("{duplicate} and {kept} are two players again.", duplicate=duplicate, kept=kept),
    )


@command(
    "player guest",
    later("Make a player a guest: an opponent with no row in the standings."),
    "Carl",
    "Carl --league Friday",
    "Carl --undo",
)
def guest(
    player: Annotated[str, argument("PLAYER", later("The player's name."))],
    league: Annotated[str | None, option("--league", value="NAME", text=later("A guest in this league only."))] = None,
    undo: Undo = False,
) -> None:
    name = members.set_guest(session.store(), player, league, not undo).name
    said = (
        _("{name} is no longer a guest.", name=name)
        if undo
        else _("{name} is a guest, with no row in the standings.", name=name)
    )
    session.answer({"player": name, "guest": not undo, "league": league}, said)


def _league_json(league: League) -> Document:
    return {"name": league.name, "rules": league.rules.name, "rank_by": league.rank_by, "min_games": league.min_games}


@command("league list", later("List the leagues."), "")
def list_leagues() -> None:
    roster, games = members.census(session.store())
    leagues = members.alphabetical(roster)[1]
    headings = [
        words(_("League")),
        Heading(_("Games")),
        words(_("Rules")),
        Heading(_("Games for a place")),
        words(_("Ranked by")),
    ]
    rows = [
        (each.name, games[each.id], each.rules.name, each.min_games, order_in_prose(each.rank_by)) for each in leagues
    ]
    session.answer_lazily(
        lambda: {"leagues": [{**_league_json(league), "games": games[league.id]} for league in leagues]},
        lambda width: (
            table_text(ReportTable(headings, rows), width)
            if rows
            else _("There are no leagues yet. One is made the first time that --league names it.")
        ),
    )


@command(
    "league set",
    later("Set a league's own order and minimum of games."),
    "Friday --rank-by points_per_game --min-games 5",
)
def set_league(name: LeagueName, rank_by: RankBy = None, min_games: MinGames = None) -> None:
    order = None if rank_by is None else parse_order(rank_by)
    league = members.change_league(session.store(), name, rank_by=order, min_games=min_games)
    said = _(
        "{name} is ranked by {order}. Games for a place: {games}.",
        name=league.name,
        order=order_in_prose(league.rank_by),
        games=league.min_games,
    )
    session.answer(_league_json(league), said)


@command("league rename", later("Rename a league."), "Friday Fredag")
def rename_league(old: Old, new: New) -> None:
    league = members.change_league(session.store(), old, new_name=new)
    session.answer(_league_json(league), _("{old} is now called {new}.", old=old, new=league.name))


@command("league delete", later("Delete a league. Its games stay."), "Friday")
def delete_league(name: LeagueName) -> None:
    league = members.change_league(session.store(), name, deleted=True)
    session.answer(
        _league_json(league), _("The league {name} is deleted. Its games stay, outside any league.", name=league.name)
    )
