"""Taking everything out."""

from collections.abc import Iterator

from yatzy_cli.base.i18n import _
from yatzy_cli.base.spreadsheet import csv_text
from yatzy_cli.club.leagues.reports import Filter, select
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.league.standings import Standing, league_table
from yatzy_cli.exchange.layouts.own_table import OwnTable
from yatzy_cli.store.archive import archive_bytes
from yatzy_cli.store.formats.tournament import all_tournaments
from yatzy_cli.store.summaries import live_games, survey
from yatzy_cli.store.transaction import Store, Transaction


def export(store: Store, form: str, league: str | None) -> bytes:
    with store.open() as ledger:
        games = live_games(ledger)
        if league is not None:
            wanted = ledger.whole_roster().league(league).ref
            games = [game for game in games if game.league == wanted]
        if form == "json":
            return _archive(ledger, games, league)
        table = OwnTable(list({id(game.rules): game.rules for game in games}.values()))
        rows = [row for state in _states(ledger, games) for row in table.rows(state)]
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


def _states(ledger: Transaction, games: list[Summary]) -> Iterator[GameState]:
    return (state for game in ledger.progress(games, _("Exporting games")) if (state := ledger.game(game.id)))


def _archive(ledger: Transaction, games: list[Summary], league: str | None) -> bytes:
    roster = ledger.roster
    if league is None:
        every_game = (state.game for state in _states(ledger, survey(ledger).games))
        return archive_bytes(roster, every_game, all_tournaments(ledger))
    playing = {result.player.id for game in games for result in game.results}
    players = (player for player in roster.players.values() if roster.kept(player).id in playing)
    return archive_bytes(Roster(players, [roster.league(league)]), (state.game for state in _states(ledger, games)), ())
