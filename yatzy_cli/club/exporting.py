"""Taking everything out."""

from collections.abc import Iterator

from yatzy_cli.club.reports import Filter, select
from yatzy_cli.core.board import Board
from yatzy_cli.core.roster import Roster
from yatzy_cli.core.standings import Standing, league_table
from yatzy_cli.core.summary import Summary
from yatzy_cli.exchange.own_table import OwnTable
from yatzy_cli.i18n import _
from yatzy_cli.spreadsheet import csv_text
from yatzy_cli.store.archive import archive_bytes
from yatzy_cli.store.ledger import Ledger, Store
from yatzy_cli.store.summaries import live_games, survey
from yatzy_cli.store.tournament_format import all_tournaments


def export(store: Store, form: str, league: str | None) -> bytes:
    with store.open() as ledger:
        games = live_games(ledger)
        if league is not None:
            wanted = ledger.whole_roster().league(league).ref
            games = [game for game in games if game.league == wanted]
        if form == "json":
            return _archive(ledger, games, league)
        table = OwnTable(list({id(game.rules): game.rules for game in games}.values()))
        rows = [row for board in _boards(ledger, games) for row in table.rows(board)]
        chosen = select(ledger, games, Filter(league))
    if form == "csv":
        # Excel needs the byte order mark to read a file as UTF-8.
        return csv_text([table.results + table.boxes, *rows]).encode("utf-8-sig")
    from yatzy_cli.exchange.workbook import workbook_bytes

    return workbook_bytes(
        {
            _("Standings"): (
                Standing._fields,
                league_table(chosen.games, chosen.order, chosen.min_games, chosen.guests),
            ),
            _("Results"): (table.results, (row[: len(table.results)] for row in rows)),
            _("Boxes"): (table.results + table.boxes, store.progress(rows, _("Writing rows"))),
        }
    )


def _boards(ledger: Ledger, games: list[Summary]) -> Iterator[Board]:
    return (
        board for game in ledger.store.progress(games, _("Exporting games")) if (board := ledger.stored_board(game.id))
    )


def _archive(ledger: Ledger, games: list[Summary], league: str | None) -> bytes:
    roster = ledger.roster
    if league is None:
        every_game = (board.game for board in _boards(ledger, survey(ledger).games))
        return archive_bytes(roster, every_game, all_tournaments(ledger))
    playing = {result.player.id for game in games for result in game.results}
    players = (player for player in roster.players.values() if roster.kept(player).id in playing)
    return archive_bytes(Roster(players, [roster.league(league)]), (board.game for board in _boards(ledger, games)), ())
