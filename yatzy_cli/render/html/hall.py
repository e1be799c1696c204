"""A tournament's pages: finding one's table, a player's own page, the standings, the projector and the desk."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.core.names import sort_key
from yatzy_cli.core.tournament.standings import EntrantRow, TournamentStandings
from yatzy_cli.render.html.pages import LIVE, Links, page
from yatzy_cli.render.text import spread
from yatzy_cli.render.tournament.seating import round_views
from yatzy_cli.render.tournament.standings import clubs_report, tournament_report
from yatzy_cli.render.tournament.status import progress_line

T = TypeVar("T")
_SEATS_ON_A_SLIDE, _PLACES_ON_A_SLIDE, _TABLES_ON_A_SLIDE = 36, 20, 72


class Seat(NamedTuple):
    number: int
    name: str
    club: str
    table: int | None


class Hall:
    """What a tournament's pages share, worked out once for all who look."""

    def __init__(self, standings: TournamentStandings) -> None:
        self.standings, self.event = standings, standings.event
        self.name, self.progress = self.event.tournament.name, progress_line(self.event)
        self.rounds = round_views(self.event)
        self.tables = [{name: table for table in view.tables for name in table.players} for view in self.rounds]
        self.now = max(1, len(self.event.games)) - 1  # the index of the round that is being played, or of the first
        self.games = {game.id: game for games in self.event.games for game in games}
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
    ahead = [each for each in rounds if not (each[2] and each[2].finished) and not hall.standings.finished]
    field = sum(each.took_part for each in hall.standings.rows)
    return page(
        "hall/entrant",
        LIVE,
        title=name,
        hall=hall,
        row=row,
        rounds=rounds,
        next=ahead[0] if ahead else None,
        field=field,
    )


def views_of(standings: TournamentStandings) -> list[tuple[str, str | None, bool]]:
    """Each with its label, its class, and whether it is of the clubs."""
    views = [(_("Everyone"), None, False), *((each, each, False) for each in standings.classes)]
    return [*views, (_("Clubs"), None, True)] if any(row.entrant.club for row in standings.rows) else views


def standings_page(links: Links, standings: TournamentStandings, class_: str | None = None, clubs: bool = False) -> str:
    shown = standings if class_ is None else standings.of_class(class_)
    report = clubs_report(shown) if clubs else tournament_report(shown)
    name, players = standings.event.tournament.name, {row.standing.player for row in standings.rows}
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


def _slides(items: Sequence[T], most: int) -> list[Sequence[T]]:
    return [items[run.start : run.stop] for run in spread(len(items), most)] if items else []


def projector_page(hall: Hall) -> str:
    standings, event = hall.standings, hall.event
    out = [game.table.number for game in event.tables_out if game.table and not standings.finished]
    rows = [row for row in standings.rows if row.took_part] if standings.games else []
    line = max((at for at, row in enumerate(rows, 1) if row.entrant.player.id in standings.above_the_line), default=0)
    is_summed = event.tournament.system.has_fixed_rounds

    def score(row: EntrantRow) -> object:
        last = next((total for total in reversed(row.rounds) if total is not None), "–")
        return row.final_total if row.final_total is not None else row.standing.total_sum if is_summed else last

    places = [
        (row.standing.place, row.standing.player, score(row), row.final_total is not None, at == line)
        for at, row in enumerate(rows, 1)
    ]
    return page(
        "hall/projector",
        LIVE,
        title=hall.name,
        hall=hall,
        seating=_slides([seat for seat in hall.seats() if seat.table], _SEATS_ON_A_SLIDE)
        if out or not event.games
        else [],
        out=_slides(out, _TABLES_ON_A_SLIDE),
        places=_slides(places, _PLACES_ON_A_SLIDE)[: 2 + line // _PLACES_ON_A_SLIDE],
    )


def desk_page(hall: Hall) -> str:
    event = hall.event
    done = [game for games in event.games[-1:] for game in games if game.finished and not game.unconfirmed]
    return page(
        "hall/desk", LIVE, title=hall.name, hall=hall, waiting=event.unconfirmed, out=event.tables_out, done=done
    )
