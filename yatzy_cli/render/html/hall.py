"""Make a tournament's pages: finding one's table, a player's own page, the standings and the desk.

The "desk" is where the organiser enters and confirms results. A table is "out" until it has one.
A "roll-off" settles a tie with the dice.
"""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import spelled
from yatzy_cli.core.game.slips import unlikely_score
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.core.tournament.next_round import upset_warnings
from yatzy_cli.core.tournament.placings import EntrantRow, TournamentStandings, prizes
from yatzy_cli.render.html.pages import LIVE, Links, Tab, page
from yatzy_cli.render.tournament.placings_report import clubs_report, roll_off_line, roll_off_lines, tournament_report
from yatzy_cli.render.tournament.results import prize_name
from yatzy_cli.render.tournament.seating import RoundView, TableView, round_views
from yatzy_cli.render.tournament.status import progress_line


class Seat(NamedTuple):
    number: int
    name: str
    club: str
    table: int | None


class EntrantsRound(NamedTuple):
    """Where one player sits in a round."""

    view: RoundView
    table: TableView
    game: Summary | None  # It is None while the round is only planned.


class StandingsView(NamedTuple):
    """One way to see the standings: of everyone, of a class, or of the clubs."""

    label: str
    class_: str | None = None
    is_of_clubs: bool = False


class Hall:
    """What a tournament's pages share, worked out once for all who look."""

    def __init__(self, standings: TournamentStandings, url: str) -> None:
        self.url = url  # This is the server's address.
        self.standings = standings
        self.event = standings.event
        self.name = self.event.tournament.name
        self.progress = progress_line(self.event)
        self.rounds = round_views(self.event)
        self.tables = [view.tables_by_player() for view in self.rounds]
        # This is the index of the round that is being played, or of the first.
        self.now = max(1, len(self.event.games)) - 1
        self.games = {game.id: game for game in chain.from_iterable(self.event.games)}
        self.prizes = prizes(standings) if standings.finished else []
        self._pages: dict[object, str] = {}

    def once(self, render: Callable[["Hall"], str]) -> str:
        """Return the page that `render` makes of this hall. It is made the first time, and then kept."""
        if render not in self._pages:
            self._pages[render] = render(self)
        return self._pages[render]

    @property
    def round_title(self) -> str:
        return self.rounds[self.now].title if self.rounds else ""

    def seats(self) -> list[Seat]:
        """Return everyone who took part, by name, each with their table in the current round if they have one."""
        tables = self.tables[self.now] if self.tables else {}
        seats = []
        for row in sorted(self.standings.rows, key=lambda row: sort_key(row.standing.player)):
            if row.took_part:
                name = row.standing.player
                table = tables[name].table if name in tables else None
                seats.append(Seat(row.entrant.number, name, row.entrant.club or "", table))
        return seats


def finder_page(hall: Hall) -> str:
    return page("hall/finder", LIVE, title=hall.name, hall=hall, seats=hall.seats())


def entrant_page(hall: Hall, number: int) -> str:
    """Return the page of the player with this start number, or raise `not_found`."""
    row = _find_row(hall, number)
    name = row.standing.player
    rounds = _rounds_of_player(hall, name)
    next_round = None if hall.standings.finished else _first_unfinished(rounds)
    ties = [tie for tie in hall.standings.ties if row.entrant.player.id in tie.players]
    return page(
        "hall/entrant",
        LIVE,
        title=name,
        hall=hall,
        row=row,
        rounds=rounds,
        next=next_round,
        field=len(hall.standings.field),
        class_place=_class_place(hall.standings, row),
        won=[prize_name(prize) for prize in hall.prizes if name in (prize.winner, *prize.team)],
        roll_offs=[roll_off_line(hall.event, tie) for tie in ties],
        is_out=hall.standings.is_out(row),
    )


def _find_row(hall: Hall, number: int) -> EntrantRow:
    for row in hall.standings.rows:
        if row.entrant.number == number:
            return row
    raise YatzyError("not_found", _("Nobody called “{player}” is entered in {name}.", player=number, name=hall.name))


def _rounds_of_player(hall: Hall, name: str) -> list[EntrantsRound]:
    """Return the rounds in which the player has a seat, played or planned."""
    rounds = []
    for view, tables in zip(hall.rounds, hall.tables, strict=True):
        if table := tables.get(name):
            game = hall.games.get(table.game or 0)
            rounds.append(EntrantsRound(view, table, game))
    return rounds


def _first_unfinished(rounds: list[EntrantsRound]) -> EntrantsRound | None:
    for round_ in rounds:
        if round_.game is None or not round_.game.finished:
            return round_
    return None


def _class_place(standings: TournamentStandings, row: EntrantRow) -> int | None:
    """Return the player's place within their class, or None if they have no class or no place."""
    if not row.entrant.class_:
        return None
    for ranked in standings.of_class(row.entrant.class_).rows:
        if ranked.entrant == row.entrant:
            return ranked.standing.place
    return None


def standings_views(standings: TournamentStandings) -> list[StandingsView]:
    """Return the view of everyone, one of each class, and one of the clubs if anyone has a club."""
    views = [StandingsView(_("Everyone"))]
    views += [StandingsView(label=class_, class_=class_) for class_ in standings.classes]
    if any(row.entrant.club for row in standings.rows):
        views.append(StandingsView(_("Clubs"), is_of_clubs=True))
    return views


def standings_page(links: Links, standings: TournamentStandings, class_: str | None = None, clubs: bool = False) -> str:
    """Return the standings of everyone or of one class. With `clubs`, it ranks the clubs and not the players."""
    shown = standings if class_ is None else standings.of_class(class_)
    report = clubs_report(shown) if clubs else tournament_report(shown, for_phones=True)
    name = standings.event.tournament.name
    players = {row.standing.player for row in standings.rows}

    def link(text: str) -> str | None:
        """Return the address that a cell links to, if it holds a player's name."""
        return links.player(text) if text in players else None

    tabs = []
    for view in standings_views(standings):
        is_current = view.class_ == shown.class_ and view.is_of_clubs == clubs
        tabs.append(Tab(view.label, links.standings(name, view.class_, view.is_of_clubs), is_current))
    if len(tabs) == 1:
        tabs = []
    return page("hall/tournament", links, title=name, report=report, tabs=tabs, link=link)


def _step_on_the_laptop(standings: TournamentStandings) -> str:
    """Say which command comes next, once every table's result is in."""
    if standings.finished:
        return _("For the prize-giving, use yatzy tournament prizes on the laptop.")
    if standings.ties:
        return _("To record who won, use yatzy tournament rolloff on the laptop.")
    return _("To seat the next round, use yatzy tournament next on the laptop.")


def _doubts(rules: Rules, game: Summary) -> list[str]:
    """Return the lines of a warning about the game's unlikely scores, or none."""
    sheet = {result.player.name: result.columns or (result.total,) for result in game.stayed}
    doubt = unlikely_score(rules, sheet)
    return doubt.message.split("\n") if doubt else []


def desk_page(hall: Hall) -> str:
    """Return the page of the results that wait to be confirmed, the tables still out, and those that are done."""
    event = hall.event
    done = []
    for view, games in zip(hall.rounds, event.games, strict=False):
        confirmed = [game for game in games if game.finished and not game.unconfirmed]
        done.append((view.title, confirmed))
    done.reverse()
    waiting = [(game, _doubts(event.tournament.rules, game)) for game in event.unconfirmed]
    next_step = "" if event.tables_out or waiting else _step_on_the_laptop(hall.standings)
    return page(
        "hall/desk",
        LIVE,
        title=hall.name,
        hall=hall,
        warnings=[spelled(upset) for upset in upset_warnings(event)],
        roll_offs=roll_off_lines(hall.standings),
        next_step=next_step,
        waiting=waiting,
        out=event.tables_out,
        done=done,
    )
