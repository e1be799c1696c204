"""Entering results from paper. `typed` has words such as Anna=251,230,262."""

from collections.abc import Sequence

from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy, sentences
from yatzy_cli.club.games.access import add_entry, open_game, reader_for, stamped
from yatzy_cli.club.games.lifecycle import Setup, readable_game, saved_game, set_up
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.doubts import lost_column_contest, unlikely_result, what_is_replaced
from yatzy_cli.core.game.entries import PaperResult, Recorded
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.game.totals import checked_result
from yatzy_cli.core.names import refuse_repeats
from yatzy_cli.core.notation.results import parse_results
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.transaction import Transaction


@writing
def record_new(store: Transaction, typed: Sequence[str], setup: Setup) -> GameState:
    results = parse_results(typed)
    game = set_up(store, [name for name, _totals in results], setup, setup.rules_in(store))
    checked = [
        PaperResult(seat, _checked(store, game.rules, game.seats[seat].name, totals))
        for seat, (_name, totals) in enumerate(results)
    ]
    last = readable_game(store, store.bookmarks.latest)
    state = saved_game(store, game.after(stamped(Recorded(tuple(checked)))))
    store.notices += lost_column_contest(state)
    if last and last.game.date == game.date and _results(last) == _results(state):
        way_out = remedy("If it is the same sheet: {command}", command=Command("delete", game.id))
        store.notices.append(sentences(_("Game {game} has the same results.", game=last.game.id), way_out))
    if store.has_tournaments:
        from yatzy_cli.club.tournaments.access import warn_of_open_table

        warn_of_open_table(store, state)
    return state


@writing
def record_into(store: Transaction, game_id: int, typed: Sequence[str]) -> GameState:
    results, state = parse_results(typed), open_game(store, game_id)
    reader = reader_for(store, state)
    players = [(reader.player(name), totals) for name, totals in results]
    refuse_repeats(player.ref for player, _totals in players)
    return record_results(store, state, players)


def record_results(
    store: Transaction,
    state: GameState,
    results: Sequence[tuple[Contestant, tuple[int, ...]]],
) -> GameState:
    replaced = []
    for player, totals in results:
        refuse_if_left(state, player)
        replaced += what_is_replaced(player, totals)
    if replaced:
        way_back = remedy("To take that back: {command}", command=Command("undo", game=state.game.id))
        store.notices += [*replaced, way_back]
    checked = tuple(
        PaperResult(player.seat, _checked(store, state.rules, player.name, totals)) for player, totals in results
    )
    after = add_entry(store, state, Recorded(results=checked))
    store.notices += [] if replaced else lost_column_contest(after)
    return after


def _checked(store: Transaction, rules: Rules, name: str, totals: tuple[int, ...]) -> tuple[int, ...]:
    checked_result(rules, name, totals)
    store.notices += unlikely_result(rules, name, totals)
    return totals


def _results(state: GameState) -> set[tuple[str, int]]:
    return {(player.id, player.total) for player in state.players}
