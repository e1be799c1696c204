"""Show a tournament on a projector, as slides. The page's script gives each the largest letters that fit.

A table is "out" until it has a result. The "cut" is the line between those who go on and those who do not,
and a "roll-off" settles a tie across it.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from yatzy_cli.base.i18n import _
from yatzy_cli.core.tournament.placings import EntrantRow, TournamentStandings
from yatzy_cli.render.game.scoreboard import round_name
from yatzy_cli.render.html.hall import Hall
from yatzy_cli.render.html.pages import LIVE, page, qr_image
from yatzy_cli.render.text import split_evenly
from yatzy_cli.render.tournament.placings_report import cut_note, roll_off_lines
from yatzy_cli.render.tournament.results import awards
from yatzy_cli.render.tournament.status import absence_mark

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
    table_count = len(hall.event.games[-1]) if hall.event.games else 0
    tables_out = []
    if not standings.finished:
        tables_out = [game.table.number for game in hall.event.tables_out if game.table]
    # Everyone has found their seat by the time that half the tables are done.
    is_seating_wanted = table_count == 0 or 2 * len(tables_out) > table_count
    seats = _seat_lines(hall) if is_seating_wanted else []
    # The tables that are out are named only once some table is done.
    awaited = tables_out if len(tables_out) < table_count else []

    prizes = []
    for award, prize in zip(awards(hall.prizes), hall.prizes, strict=True):
        is_the_title = prize.kind == "place" and prize.place == 1
        prizes.append((award, is_the_title))
    finder_url = hall.url.rstrip("/") + LIVE.of("tournaments", hall.name)
    return page(
        "hall/projector",
        LIVE,
        title=hall.name,
        hall=hall,
        prizes=split_evenly(prizes, _PRIZES_ON_A_SLIDE),
        roll_offs=split_evenly(roll_off_lines(standings), _ROLL_OFFS_ON_A_SLIDE),
        seating=_slides(seats),
        out=split_evenly(awaited, _TABLES_ON_A_SLIDE),
        places=_slides(_place_lines(standings)),
        line_note=cut_note(standings),
        code=qr_image(finder_url),
    )


def _column_width(column: Sequence[Line]) -> int:
    """Return how many letters the column takes, with the gap beside it."""
    return _LETTERS_BETWEEN + max(len(line.place + line.name + line.note + line.figure) for line in column)


def _slide_width(slide: Slide) -> int:
    return sum(_column_width(column) for column in slide)


def _size_of_letters(slide: Slide) -> float:
    """Return how large the slide's letters can be, where those of a full slide are 1."""
    return min(_ROWS / len(slide[0]), _LETTERS_ACROSS / _slide_width(slide), _LARGEST_LETTERS)


def _slides(lines: Sequence[Line]) -> list[Slide]:
    """Put the lines in columns, and as many columns on each slide as their names leave room for."""
    if 0 < len(lines) <= _ROWS:
        one_column = [lines]
        two_columns = split_evenly(lines, ceil(len(lines) / 2))
        return [max(one_column, two_columns, key=_size_of_letters)]
    slides: list[Slide] = []
    for column in split_evenly(lines, _ROWS):
        if slides and _slide_width([*slides[-1], column]) <= _LETTERS_ACROSS:
            slides[-1].append(column)
        else:
            slides.append([column])
    return slides


def _seat_lines(hall: Hall) -> list[Line]:
    return [Line(place="", name=seat.name, note="", figure=str(seat.table)) for seat in hall.seats() if seat.table]


def _place_lines(standings: TournamentStandings) -> list[Line]:
    """Return the standings with the cut marked, or nothing before the first result."""
    if not standings.games:
        return []
    event = standings.event
    tied = set(standings.tied_at_the_cut)
    playing: set[str] = set()
    for game in event.tables_out:
        playing.update(result.player.name for result in game.results if result.playing)
    rows_above_the_cut = standings.line
    totals_by_round = {number: event.deciding_totals(number) for number in event.ordinary_rounds}
    lines = []
    for number, row in enumerate(standings.field, 1):
        name = row.standing.player
        score, note = _placing_score(standings, row, totals_by_round)
        if name in tied:
            note = _("roll-off")
        elif not row.entrant.is_active:
            note = absence_mark(row.entrant)
        elif name in playing:
            note = _("playing")
        place = str(row.standing.place or "–")
        figure = "–" if score is None else str(score).replace("-", "−")
        lines.append(Line(place, name, note, figure, has_line_under=number == rows_above_the_cut))
    return lines


def _placing_score(
    standings: TournamentStandings, row: EntrantRow, totals_by_round: dict[int, dict[str, int]]
) -> tuple[int | None, str]:
    """Return the score that places the player, or None, and a note of where it is from unless that is obvious.

    `totals_by_round` is by the round's number, and then by the player's id.
    """
    if row.final_total is not None:
        return row.final_total, _("Final")
    if standings.event.tournament.system.has_fixed_rounds:
        note = _("Sum") if standings.event.title_cut() else ""
        return row.standing.total_sum, note
    rounds_played = [number for number, total in enumerate(row.rounds, 1) if total is not None]
    if not rounds_played:
        return None, ""
    latest = rounds_played[-1]
    return totals_by_round[latest][row.entrant.player.id], round_name(latest, final=False)
