"""Taking everything out."""

from collections.abc import Iterator

from yatzy_cli.base.i18n import _
from yatzy_cli.base.spreadsheet import csv_text
from yatzy_cli.club.leagues.reports import Filter, select
from yatzy_cli.club.use_case import reading
from yatzy_cli.core.game.state import GameState
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.league.roster import Roster
from yatzy_cli.core.league.standings import Standing, league_table
from yatzy_cli.exchange.layouts.own_table import OwnTable
from yatzy_cli.store.archive import archive_bytes
from yatzy_cli.store.transaction import Transaction


@reading
def export(store: Transaction, form: str, league: str | None) -> bytes:
    games = store.summaries.live()
    if league is not None:
        wanted = store.whole_roster().league(league).ref
        games = [game for game in games if game.league == wanted]
    if form == "json":
        return _archive(store, games, league)
    table = OwnTable(list({id(game.rules): game.rules for game in games}.values()))
    rows = [row for state in _states(store, games) for row in table.rows(state)]
    chosen = select(store, games, Filter(league))
    store.release()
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


def _states(store: Transaction, games: list[Summary]) -> Iterator[GameState]:
    return (state for game in store.progress(games, _("Exporting games")) if (state := store.game(game.id)))


def _archive(store: Transaction, games: list[Summary], league: str | None) -> bytes:
    roster = store.roster
    if league is None:
        every_game = (state.game for state in _states(store, store.summaries.survey().games))
        return archive_bytes(roster, every_game, store.tournaments.live())
    playing = {result.player.id for game in games for result in game.results}
    players = (player for player in roster.players.values() if roster.kept(player).id in playing)
    return archive_bytes(Roster(players, [roster.league(league)]), (state.game for state in _states(store, games)), ())
