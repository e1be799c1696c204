"""Taking everything out. The games are read without holding others up."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, listed
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.base.spreadsheet import csv_text
from yatzy_cli.club.leagues.reports import Filter, league_or_tournament, select
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.history import History
from yatzy_cli.core.league.league_table import FIGURES, league_table
from yatzy_cli.core.league.roster import League, Roster
from yatzy_cli.core.names import Ref
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.exchange.layouts.own_table import OwnTable, written_game
from yatzy_cli.store.archive import ArchiveWriter
from yatzy_cli.store.damage import files_left_out
from yatzy_cli.store.layout import CLUB
from yatzy_cli.store.transaction import Transaction


class Export(NamedTuple):
    data: bytes
    is_whole: bool


@reading
def export(store: Transaction, form: str, league: str | None) -> Export:
    scope = None if league is None else league_or_tournament(store, league)  # Refused before the slow reading.
    return _archive(store, scope) if form == "json" else _table(store, form, scope)


def refuse_to_replace(path: Path) -> YatzyError:
    return YatzyError(
        "export_not_whole",
        _("This export would not be whole, so it does not replace {file}. Choose another name for it.", file=path),
        remedy("See what there is to mend: {command}", command=Command("check")),
    )


def _is_in(store: Transaction, scope: League | Tournament | None) -> Callable[[Ref | None, Ref | None], bool]:
    """Return a test of whether a game's league and tournament put it in the scope."""
    if isinstance(scope, Tournament):
        return lambda _league, tournament: tournament is not None and tournament.id == scope.id
    return cache(lambda league, _tournament: scope is None or store.roster.league_of(league) == scope.ref)


def _history_of(roster: Roster, players: Iterable[Ref], leagues: Iterable[str]) -> History:
    playing = {roster.identify(player).id for player in players}
    wanted = {*leagues} | {player.id for player in roster.players.values() if roster.kept(player).id in playing}
    return History(change for change in roster.history if roster.own_id(change.key.id) in wanted)


def _archive(store: Transaction, scope: League | Tournament | None) -> Export:
    writer = ArchiveWriter()
    found = store.read_every_game(writer.pack, _("Exporting games"))
    roster = store.roster
    is_in = _is_in(store, scope)
    if scope is None:
        survey = store.tournaments.survey()
        store.notices += [error.text for error in survey.damaged]
        tournaments = [
            (tournament, store.tournaments.game_ids(tournament))
            for tournament in survey.tournaments
            if not tournament.unimported
        ]
        seated = {game.tournament for game in found.games if game.tournament and not game.deleted}
        lost = [ref.name for ref in sorted(seated) if not store.tournaments.has_file(ref.id)]
        if lost:
            store.notices += [_("The file of the tournament {names} is missing.", names=listed(lost)), files_left_out()]
        store.release()
        is_whole = not (found.unreadable or lost or survey.damaged or CLUB in store.damage)
        return Export(writer.whole(roster.history, tournaments, found.games, found.unreadable), is_whole)
    if isinstance(scope, Tournament):
        scope = store.tournaments.load(scope.id) or scope  # It may have changed while the games were read.
        games = [game for game in found.games if is_in(game.league, game.tournament)]
        players = [*(entrant.player for entrant in scope.entrants), *(seat for game in games for seat in game.seats)]
        club = _history_of(roster, players, (roster.own_id(game.league.id) for game in games if game.league))
        return Export(
            writer.whole(club, [(scope, store.tournaments.game_ids(scope))], games, found.unreadable),
            not found.unreadable,
        )
    store.release()
    games = [game for game in found.games if not game.deleted and is_in(game.league, None)]
    players = [
        *(seat for game in games for seat in game.seats),
        *(adjustment.player for adjustment in scope.adjustments),
    ]
    club = _history_of(roster, players, [scope.id])
    former = (
        game
        for game in found.games
        if (game.deleted or not is_in(game.league, None)) and scope.id in map(roster.own_id, game.former_leagues)
    )
    return Export(writer.whole(club, (), games, found.unreadable, former), not found.unreadable)


def _table(store: Transaction, form: str, scope: League | Tournament | None) -> Export:
    found = store.read_every_game(written_game, _("Exporting games"))
    store.release()
    is_in = _is_in(store, scope)
    games = [
        game._replace(summary=store.summary_today(game.summary))
        for game in found.games
        if not game.summary.deleted and is_in(game.summary.league, game.summary.table and game.summary.table.tournament)
    ]
    table = OwnTable(list({id(game.summary.rules): game.summary.rules for game in games}.values()))
    rows = [row for game in games for row in table.rows(game)]
    if form == "csv":
        # Excel needs the byte order mark to read a file as UTF-8.
        return Export(csv_text([table.results + table.boxes, *rows]).encode("utf-8-sig"), not found.unreadable)
    from yatzy_cli.exchange.workbook import workbook_bytes

    chosen = select(store, [game.summary for game in games], Filter(scope and scope.name))
    sheets: dict[str, tuple[Sequence[str], Iterable[Sequence[object]]]] = {
        _("Standings"): (FIGURES, [row[: len(FIGURES)] for row in league_table(chosen)]),
        _("Results"): (table.results, (row[: len(table.results)] for row in rows)),
        _("Boxes"): (table.results + table.boxes, store.progress(rows, _("Writing rows"))),
    }
    return Export(workbook_bytes(sheets), not found.unreadable)
