"""Seat someone at the desk who is on a table's sheet, but came after it was printed."""

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.club.games.access import open_game
from yatzy_cli.club.games.seats import seat_newcomer
from yatzy_cli.club.leagues.ended_seasons import minding_ended_seasons
from yatzy_cli.club.tournaments.access import find_tournament
from yatzy_cli.club.tournaments.details import NO_DETAILS
from yatzy_cli.club.tournaments.entrants import enter_late
from yatzy_cli.club.tournaments.lookup import entrant_named
from yatzy_cli.club.use_case import writing
from yatzy_cli.render.tournament.reprints import reprint_lines
from yatzy_cli.store.transaction import Transaction


@writing
@minding_ended_seasons
def seat_latecomer(store: Transaction, game_id: int, typed: str) -> None:
    """Give the player whose name was typed the game's next seat. In a tournament, a start number will do as well.

    A new name becomes a player, and in a tournament an entrant. The rounds to come are then planned anew.
    """
    state = open_game(store, game_id)
    table = state.game.table
    if table is None:
        seat_newcomer(store, state, typed)
        return
    tournament = find_tournament(store, table.tournament.name)
    if table.round < len(tournament.seated):
        raise YatzyError("too_late", _("A later round is seated, so nobody can join this one."))
    name = typed
    if typed.strip().isdigit():
        entrant = entrant_named(store, tournament, typed)
        name = store.roster.identify(entrant.player).name
    change = enter_late(store, tournament, name, table.number, NO_DETAILS)
    store.notices += reprint_lines(tournament.name, change.sheets)
