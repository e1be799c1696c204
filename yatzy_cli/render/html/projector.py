"""A tournament on a projector, as slides. The page's script gives each the largest letters that fit."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from yatzy_cli.base.i18n import _
from yatzy_cli.core.tournament.placings import EntrantRow, TournamentStandings
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.html.hall import Hall
from yatzy_cli.render.html.pages import LIVE, page, qr_image
from yatzy_cli.render.text import spread
from yatzy_cli.render.tournament.placings_report import line_note, roll_off_lines
from yatzy_cli.render.tournament.results import awards
from yatzy_cli.render.tournament.status import absence_mark

T = TypeVar("T")
_ROWS = 12
_LETTERS_ACROSS = 88
_LETTERS_BETWEEN = 4
_LARGEST_LETTERS = 1.5
_TABLES_ON_A_SLIDE = 72
_PRIZES_ON_A_SLIDE = 6
_ROLL_OFFS_ON_A_SLIDE = 4


class Line(NamedTuple):
    place: str
    name: str
    note: str
    figure: str  # This is a score, or a table's number.
    has_line_under: bool = False


Slide = list[Sequence[Line]]  # It is a list of columns.


def projector_page(hall: Hall) -> str:
    standings = hall.standings
    tables = hall.event.games[-1] if hall.event.games else []
    out = [game.table.number for game in hall.event.tables_out if game.table and not standings.finished]
    # Everyone has found their seat by the time that half the tables are done.
    is_seating_wanted = not tables or 2 * len(out) > len(tables)
    seats = [Line("", seat.name, "", str(seat.table)) for seat in hall.seats() if seat.table and is_seating_wanted]
    prizes = [
        (award, prize.kind == "place" and prize.place == 1)
        for award, prize in zip(awards(hall.prizes), hall.prizes, strict=True)
    ]
    return page(
        "hall/projector",
        LIVE,
        title=hall.name,
        hall=hall,
        prizes=_shared_out(prizes, _PRIZES_ON_A_SLIDE),
        roll_offs=_shared_out(roll_off_lines(standings), _ROLL_OFFS_ON_A_SLIDE),
        seating=_slides(seats),
        out=_shared_out(out if len(out) < len(tables) else [], _TABLES_ON_A_SLIDE),
        places=_slides(_places(standings)),
        line_note=line_note(standings),
        code=qr_image(hall.url.rstrip("/") + LIVE.of("tournaments", hall.name)),
    )


def _shared_out(items: Sequence[T], most: int) -> list[Sequence[T]]:
    return [items[run.start : run.stop] for run in spread(len(items), most)] if items else []


def _width(column: Sequence[Line]) -> int:
    return _LETTERS_BETWEEN + max(len(line.place + line.name + line.note + line.figure) for line in column)


def _size_of_letters(slide: Slide) -> float:
    """Return how large its letters can be, where those of a full slide are 1."""
    return min(_ROWS / len(slide[0]), _LETTERS_ACROSS / sum(map(_width, slide)), _LARGEST_LETTERS)


def _slides(lines: Sequence[Line]) -> list[Slide]:
    """Put the lines in columns, and as many columns on each slide as their names leave room for."""
    if 0 < len(lines) <= _ROWS:
        return [max([lines], _shared_out(lines, ceil(len(lines) / 2)), key=_size_of_letters)]
    slides: list[Slide] = []
    for column in _shared_out(lines, _ROWS):
        if not slides or sum(map(_width, [*slides[-1], column])) > _LETTERS_ACROSS:
            slides.append([])
        slides[-1].append(column)
    return slides


def _places(standings: TournamentStandings) -> list[Line]:
    if not standings.games:
        return []
    tied = set(standings.tied_at_the_cut)
    playing = {result.player.name for game in standings.event.tables_out for result in game.results if result.playing}
    line = standings.line
    deciding = {number: standings.event.deciding_totals(number) for number in standings.event.ordinary_rounds}
    places = []
    for number, row in enumerate(standings.field, 1):
        score, note = _score(standings, row, deciding)
        if row.standing.player in tied:
            note = _("roll-off")
        elif not row.entrant.is_active:
            note = absence_mark(row.entrant)
        elif row.standing.player in playing:
            note = _("playing")
        figure = "–" if score is None else str(score).replace("-", "−")
        places.append(Line(str(row.standing.place or "–"), row.standing.player, note, figure, number == line))
    return places


def _score(
    standings: TournamentStandings, row: EntrantRow, deciding: dict[int, dict[str, int]]
) -> tuple[int | None, str]:
    """Return the score that places the player, and where it is from unless it is the sum."""
    if row.final_total is not None:
        return row.final_total, _("Final")
    if standings.event.tournament.system.has_fixed_rounds:
        return row.standing.total_sum, _("Sum") if standings.event.title_cut() else ""
    played = [number for number, total in enumerate(row.rounds, 1) if total is not None]
    if not played:
        return None, ""
    return deciding[played[-1]][row.entrant.player.id], round_name(played[-1], False)
