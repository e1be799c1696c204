"""Export the store, or one league or tournament, as a JSON archive or a spreadsheet, without holding others up.

The scope is the league or tournament that is exported, or None for everything.
The roster is the club's players and leagues, and its history is the changes that have made it.
"""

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
from yatzy_cli.exchange.layouts.own_table import OwnTable, WrittenGame, written_game
from yatzy_cli.store.archive import ArchiveWriter, Packed
from yatzy_cli.store.damage import files_left_out
from yatzy_cli.store.layout import CLUB
from yatzy_cli.store.scanning import Scan
from yatzy_cli.store.transaction import Transaction


class Export(NamedTuple):
    data: bytes
    is_whole: bool  # It is False if something was left out, because its file is damaged or missing.


@reading
def export(store: Transaction, form: str, league: str | None) -> Export:
    """Return the bytes of an export in the form "json", "csv" or "xlsx". `league` may also name a tournament."""
    # An unknown name is refused before the slow reading.
    scope = None if league is None else league_or_tournament(store, league)
    if form == "json":
        return _export_archive(store, scope)
    return _export_table(store, form, scope)


def not_whole_error(path: Path) -> YatzyError:
    """Return the error to raise when an export that is not whole would overwrite this file."""
    return YatzyError(
        "export_not_whole",
        _("This export would not be whole, so it does not replace {file}. Choose another name for it.", file=path),
        remedy("See what there is to mend: {command}", command=Command("check")),
    )


def _scope_test(store: Transaction, scope: League | Tournament | None) -> Callable[[Ref | None, Ref | None], bool]:
    """Return a function that takes a game's league and tournament, and tells whether the game is in the scope."""

    def is_in_scope(league: Ref | None, tournament: Ref | None) -> bool:
        if scope is None:
            return True
        if isinstance(scope, Tournament):
            return tournament is not None and tournament.id == scope.id
        return store.roster.league_of(league) == scope.ref

    return cache(is_in_scope)


def _roster_history_of(roster: Roster, players: Iterable[Ref], league_ids: Iterable[str]) -> History:
    """Return the roster's changes to these leagues and players, and to the duplicates merged into those players."""
    kept_ids = {roster.identify(player).id for player in players}
    player_ids = {player.id for player in roster.players.values() if roster.kept(player).id in kept_ids}
    exported_ids = player_ids.union(league_ids)
    return History(change for change in roster.history if roster.own_id(change.key.id) in exported_ids)


def _export_archive(store: Transaction, scope: League | Tournament | None) -> Export:
    writer = ArchiveWriter()
    scan = store.read_every_game(writer.pack, _("Exporting games"))
    if scope is None:
        return _archive_everything(store, writer, scan)
    if isinstance(scope, Tournament):
        return _archive_tournament(store, writer, scan, scope)
    return _archive_league(store, writer, scan, scope)


def _archive_everything(store: Transaction, writer: ArchiveWriter, scan: Scan[Packed]) -> Export:
    """Return the archive of the whole store. A tournament whose file is damaged or missing gets a notice."""
    roster = store.roster
    survey = store.tournaments.survey()
    store.notices += [error.text for error in survey.damaged]
    tournaments = [
        (tournament, store.tournaments.game_ids(tournament))
        for tournament in survey.tournaments
        if not tournament.unimported
    ]
    with_games = {game.tournament for game in scan.games if game.tournament and not game.deleted}
    lost = [ref.name for ref in sorted(with_games) if not store.tournaments.has_file(ref.id)]
    if lost:
        store.notices += [_("The file of the tournament {names} is missing.", names=listed(lost)), files_left_out()]
    store.release()
    is_whole = not (scan.unreadable or lost or survey.damaged or CLUB in store.damage)
    return Export(writer.export_bytes(roster.history, tournaments, scan.games, scan.unreadable), is_whole)


def _archive_tournament(
    store: Transaction, writer: ArchiveWriter, scan: Scan[Packed], tournament: Tournament
) -> Export:
    """Return the archive of one tournament, with its games and the players and leagues that they refer to."""
    roster = store.roster
    is_in_scope = _scope_test(store, tournament)
    tournament = store.tournaments.load(tournament.id) or tournament  # It may have changed while the games were read.
    games = [game for game in scan.games if is_in_scope(game.league, game.tournament)]
    players = [entrant.player for entrant in tournament.entrants] + _seats_of(games)
    league_ids = [roster.own_id(game.league.id) for game in games if game.league]
    history = _roster_history_of(roster, players, league_ids)
    game_ids = store.tournaments.game_ids(tournament)
    data = writer.export_bytes(history, [(tournament, game_ids)], games, scan.unreadable)
    return Export(data, is_whole=not scan.unreadable)


def _archive_league(store: Transaction, writer: ArchiveWriter, scan: Scan[Packed], league: League) -> Export:
    """Return the archive of one league, with its games and players.

    It also has the games that were deleted or moved out of it, so that a store that has them can catch up.
    """
    roster = store.roster
    is_in_scope = _scope_test(store, league)
    store.release()
    games = []
    former_games = []
    for game in scan.games:
        if not game.deleted and is_in_scope(game.league, None):
            games.append(game)
        elif any(roster.own_id(league_id) == league.id for league_id in game.former_leagues):
            former_games.append(game)
    players = _seats_of(games) + [adjustment.player for adjustment in league.adjustments]
    history = _roster_history_of(roster, players, [league.id])
    data = writer.export_bytes(history, (), games, scan.unreadable, former_games)
    return Export(data, is_whole=not scan.unreadable)


def _seats_of(games: list[Packed]) -> list[Ref]:
    return [seat for game in games for seat in game.seats]


def _export_table(store: Transaction, form: str, scope: League | Tournament | None) -> Export:
    """Return the games as rows of CSV, or as a workbook with sheets for the standings, the results and the boxes."""
    scan = store.read_every_game(written_game, _("Exporting games"))
    store.release()
    is_whole = not scan.unreadable
    games = _live_games_in_scope(store, scan.games, scope)
    # They are told apart by identity, since rule sets that compare as equal can differ in their fields.
    rule_sets = {id(game.summary.rules): game.summary.rules for game in games}
    table = OwnTable(list(rule_sets.values()))
    headings = table.results + table.boxes
    rows = [row for game in games for row in table.rows(game)]
    if form == "csv":
        # Excel needs the byte order mark to read a file as UTF-8.
        return Export(csv_text([headings, *rows]).encode("utf-8-sig"), is_whole)
    from yatzy_cli.exchange.workbook import workbook_bytes

    scope_name = scope.name if scope else None
    selection = select(store, [game.summary for game in games], Filter(scope_name))
    standings_rows = [row[: len(FIGURES)] for row in league_table(selection)]
    result_rows = (row[: len(table.results)] for row in rows)
    sheets: dict[str, tuple[Sequence[str], Iterable[Sequence[object]]]] = {
        _("Standings"): (FIGURES, standings_rows),
        _("Results"): (table.results, result_rows),
        _("Boxes"): (headings, store.progress(rows, _("Writing rows"))),
    }
    return Export(workbook_bytes(sheets), is_whole)


def _live_games_in_scope(
    store: Transaction, games: list[WrittenGame], scope: League | Tournament | None
) -> list[WrittenGame]:
    """Return the scope's games that are not deleted, with their players' and leagues' names as they are today."""
    is_in_scope = _scope_test(store, scope)
    live_games = []
    for game in games:
        summary = game.summary
        tournament = summary.table.tournament if summary.table else None
        if not summary.deleted and is_in_scope(summary.league, tournament):
            live_games.append(game._replace(summary=store.summary_today(summary)))
    return live_games
