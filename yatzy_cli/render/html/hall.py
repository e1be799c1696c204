"""A tournament's pages: finding one's table, a player's own page, the standings and the desk."""

from collections.abc import Callable
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import spelled
from yatzy_cli.core.game.slips import unlikely_score
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.next_round import upset_warnings
from yatzy_cli.core.tournament.placings import EntrantRow, TournamentStandings, prizes
from yatzy_cli.render.html.pages import LIVE, Links, page
from yatzy_cli.render.tournament.placings_report import clubs_report, roll_off_line, roll_off_lines, tournament_report
from yatzy_cli.render.tournament.results import prize_name
from yatzy_cli.render.tournament.seating import round_views
from yatzy_cli.render.tournament.status import progress_line


class Seat(NamedTuple):
    number: int
    name: str
    club: str
    table: int | None


class Hall:
    """What a tournament's pages share, worked out once for all who look."""

    def __init__(self, standings: TournamentStandings, url: str) -> None:
        self.url = url  # This is the server's address.
        self.standings = standings
        self.event = standings.event
        self.name = self.event.tournament.name
        self.progress = progress_line(self.event)
        self.rounds = round_views(self.event)
        self.tables = [{name: table for table in view.tables for name in table.players} for view in self.rounds]
        # This is the index of the round that is being played, or of the first.
        self.now = max(1, len(self.event.games)) - 1
        self.games = {game.id: game for games in self.event.games for game in games}
        self.prizes = prizes(standings) if standings.finished else []
        self._pages: dict[object, str] = {}

    def once(self, render: Callable[["Hall"], str]) -> str:
        if render not in self._pages:
            self._pages[render] = render(self)
        return self._pages[render]

    @property
    def round_title(self) -> str:
        return self.rounds[self.now].title if self.rounds else ""

    def seats(self) -> list[Seat]:
        tables = self.tables[self.now] if self.tables else {}
        rows = sorted(self.standings.rows, key=lambda row: sort_key(row.standing.player))
        return [
            Seat(
                row.entrant.number,
                name := row.standing.player,
                row.entrant.club or "",
                tables[name].table if name in tables else None,
            )
            for row in rows
            if row.took_part
        ]


def finder_page(hall: Hall) -> str:
    return page("hall/finder", LIVE, title=hall.name, hall=hall, seats=hall.seats())


def entrant_page(hall: Hall, number: int) -> str:
    row = next((row for row in hall.standings.rows if row.entrant.number == number), None)
    if row is None:
        raise YatzyError(
            "not_found", _("Nobody called “{player}” is entered in {name}.", player=number, name=hall.name)
        )
    name = row.standing.player
    rounds = [
        (view, table, hall.games.get(table.game or 0))
        for view, tables in zip(hall.rounds, hall.tables, strict=True)
        if (table := tables.get(name))
    ]
    ahead = [view for view in rounds if not (view[2] and view[2].finished) and not hall.standings.finished]
    ties = [tie for tie in hall.standings.ties if row.entrant.player.id in tie.players]
    return page(
        "hall/entrant",
        LIVE,
        title=name,
        hall=hall,
        row=row,
        rounds=rounds,
        next=ahead[0] if ahead else None,
        field=len(hall.standings.field),
        class_place=_class_place(hall.standings, row),
        won=[prize_name(prize) for prize in hall.prizes if name in (prize.winner, *prize.team)],
        roll_offs=[roll_off_line(hall.event, tie) for tie in ties],
        is_out=hall.standings.is_out(row),
    )


def _class_place(standings: TournamentStandings, row: EntrantRow) -> int | None:
    rows = standings.of_class(row.entrant.class_).rows if row.entrant.class_ else ()
    return next((ranked.standing.place for ranked in rows if ranked.entrant == row.entrant), None)


def views_of(standings: TournamentStandings) -> list[tuple[str, str | None, bool]]:
    """Return each view with its label, its class, and whether it is of the clubs."""
    views = [(_("Everyone"), None, False), *((class_, class_, False) for class_ in standings.classes)]
    return [*views, (_("Clubs"), None, True)] if any(row.entrant.club for row in standings.rows) else views


def standings_page(links: Links, standings: TournamentStandings, class_: str | None = None, clubs: bool = False) -> str:
    shown = standings if class_ is None else standings.of_class(class_)
    report = clubs_report(shown) if clubs else tournament_report(shown, for_phones=True)
    name = standings.event.tournament.name
    players = {row.standing.player for row in standings.rows}
    tabs = [
        (label, links.standings(name, own, by_club), (own, by_club) == (shown.class_, clubs))
        for label, own, by_club in views_of(standings)
    ]
    return page(
        "hall/tournament",
        links,
        title=name,
        report=report,
        tabs=tabs if len(tabs) > 1 else [],
        link=lambda text: text in players and links.player(text),
    )


def _step_on_the_laptop(standings: TournamentStandings) -> str:
    if standings.finished:
        return _("For the prize-giving, use yatzy tournament prizes on the laptop.")
    if standings.ties:
        return _("To record who won, use yatzy tournament rolloff on the laptop.")
    return _("To seat the next round, use yatzy tournament next on the laptop.")


def desk_page(hall: Hall) -> str:
    event = hall.event
    rules = hall.event.tournament.rules

    def doubts(game: Summary) -> list[str]:
        sheet = {result.player.name: result.columns or (result.total,) for result in game.stayed}
        doubt = unlikely_score(rules, sheet)
        return doubt.message.split("\n") if doubt else []

    done = [
        (view.title, [game for game in games if game.finished and not game.unconfirmed])
        for view, games in zip(hall.rounds, event.games, strict=False)
    ]
    waiting = [(game, doubts(game)) for game in event.unconfirmed]
    return page(
        "hall/desk",
        LIVE,
        title=hall.name,
        hall=hall,
        warnings=[spelled(upset) for upset in upset_warnings(event)],
        roll_offs=roll_off_lines(hall.standings),
        next_step="" if event.tables_out or waiting else _step_on_the_laptop(hall.standings),
        waiting=waiting,
        out=event.tables_out,
        done=done[::-1],
    )
