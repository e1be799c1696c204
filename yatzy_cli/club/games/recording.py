"""Entering results from paper. `typed` has words such as Anna=251,230,262."""

import datetime
from collections.abc import Sequence

from yatzy_cli.base.doubts import AS_TYPED
from yatzy_cli.base.i18n import _
from yatzy_cli.club.games.access import add_entry, open_game, reader_for, stamped
from yatzy_cli.club.games.lifecycle import Setup, doubt_same_sheet, readable_game, refuse_crowd, saved_game, set_up
from yatzy_cli.club.leagues.closing import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import enrol_each, league_rules
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import PaperResult, Recorded, Undone
from yatzy_cli.core.game.slips import same_sheet, table_waiting, unlikely_score, usually_low, what_is_replaced
from yatzy_cli.core.game.state import Contestant, GameState
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.game.totals import checked_result
from yatzy_cli.core.names import Ref, refuse_repeats
from yatzy_cli.core.notation.results import parse_results
from yatzy_cli.core.notation.turns import refuse_if_left
from yatzy_cli.core.rules.ruleset import Rules
from yatzy_cli.store.layout import STATE
from yatzy_cli.store.transaction import Transaction

Totals = tuple[int, ...]  # These are a player's column totals, or the total alone.


@writing
@minding_ended_seasons
def record_new(store: Transaction, typed: Sequence[str], setup: Setup) -> GameState:
    """Record the results as a new game, or at the table that is waiting for them."""
    results = parse_results(typed)
    refuse_crowd(len(results))
    games = store.summaries.survey(let_go=True).games
    players = enrol_each(store, [name for name, _totals in results])
    sheet = {player: totals for player, (_name, totals) in zip(players, results, strict=True)}
    rules = setup.rules_in(store)
    if table := table_meant(store, games, set(players), setup, rules):
        state = open_game(store, table.id)
        seated = {player.ref: player for player in state.players}
        recorded = record_results(store, state, [(seated[player], totals) for player, totals in sheet.items()])
    else:
        recorded = _record_as_a_game(store, sheet, setup, rules)
        store.doubt(same_sheet(recorded, games))
    _make_current_unless_playing(store, recorded)
    return recorded


def table_meant(
    store: Transaction, games: Sequence[Summary], players: set[Ref], setup: Setup, rules: Rules
) -> Summary | None:
    """Return the table with no result that has just these players, if the sheet is that table's."""
    league = setup.league_in(store)
    date = setup.date_in(store)

    def may_be_meant(game: Summary) -> bool:
        if game.finished or game.deleted or not (game.drawn or game.table):
            return False
        is_in_league = league is None or bool(game.league and game.league.name == league)
        is_of_the_day = game.date == date or (setup.date is None and (game.date or datetime.date.min) < date)
        has_the_rules = game.rules == rules or not setup.rules.is_given
        return is_in_league and is_of_the_day and has_the_rules and {result.player for result in game.stayed} == players

    table = max(filter(may_be_meant, games), key=lambda game: game.when, default=None)
    if table is None or (league and table.date == date):
        return table
    return table if store.doubt(table_waiting(table)) else None


def _record_as_a_game(store: Transaction, sheet: dict[Ref, Totals], setup: Setup, rules: Rules) -> GameState:
    may_change_rules = league_rules(store, setup.league_in(store)) is None
    if _doubt_scores(store, rules, sheet, may_change_rules=may_change_rules):
        rules = rules.with_columns(1)
    game = set_up(store, list(sheet), setup, rules)
    results = [
        PaperResult(seat, checked_result(rules, player.name, totals))
        for seat, (player, totals) in enumerate(sheet.items())
    ]
    return saved_game(store, game.after(stamped(Recorded(tuple(results)))))


def _doubt_scores(store: Transaction, rules: Rules, sheet: dict[Ref, Totals], *, may_change_rules: bool = False) -> str:
    """Return the answer to the sheet's doubt. A player who usually scores so little, such as a child, raises none."""
    if unlikely_score(rules, {player.name: totals for player, totals in sheet.items()}) is None:
        return AS_TYPED
    excused = usually_low(rules, store.summaries.survey().games)
    others = {player.name: totals for player, totals in sheet.items() if player not in excused or len(totals) > 1}
    answer = store.doubt(unlikely_score(rules, others, may_change_rules=may_change_rules and len(others) == len(sheet)))
    if answer:
        store.notices.append(_("It is saved as a game of one column."))
    return answer


def _make_current_unless_playing(store: Transaction, recorded: GameState) -> None:
    if STATE in store.damage:
        return
    current = readable_game(store, store.bookmarks.current)
    # A game whose only result was taken back is unfinished too, but nobody is playing it.
    is_abandoned = current and [type(entry) for entry in current.game.entries] == [Recorded, Undone]
    if current is None or current.finished or is_abandoned:
        store.make_current(recorded.game.id)


@writing
@minding_ended_seasons
def record_into(store: Transaction, game_id: int, typed: Sequence[str]) -> GameState:
    results = parse_results(typed)
    state = open_game(store, game_id)
    reader = reader_for(store, state)
    players = [(reader.player(name), totals) for name, totals in results]
    refuse_repeats(player.ref for player, _totals in players)
    recorded = record_results(store, state, players)
    _make_current_unless_playing(store, recorded)
    return recorded


def record_results(store: Transaction, state: GameState, results: Sequence[tuple[Contestant, Totals]]) -> GameState:
    sheet = {player.ref: totals for player, totals in results}
    is_blank = not (state.game.entries or state.game.league or state.game.table)
    if _doubt_scores(store, state.rules, sheet, may_change_rules=is_blank and len(sheet) == len(state.players)):
        state = store.state_of(state.game._replace(rules=state.rules.with_columns(1)))
    checked = []
    for player, totals in results:
        refuse_if_left(state, player)
        store.notices += what_is_replaced(player, totals)
        checked.append(PaperResult(player.seat, checked_result(state.rules, player.name, totals)))
    after = add_entry(store, state, Recorded(results=tuple(checked)))
    if not state.finished:
        doubt_same_sheet(store, after)
    return after
