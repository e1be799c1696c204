"""Enter results from paper. `typed` has words such as Anna=251,230,262, and a sheet has each player's totals.

`store.doubt` notes a question about a likely slip, and returns the answer's value at once. That is `AS_TYPED`,
which is empty, while there is no answer. Nothing is saved until the use case is run again with every answer.
A table is a game that was set up in advance, for a club night (`game.drawn`) or a tournament (`game.table`).
"""

import datetime
from collections.abc import Sequence

from yatzy_cli.base.doubts import AS_TYPED
from yatzy_cli.base.i18n import _
from yatzy_cli.club.games.access import add_entry, entry_reader, open_game, stamped
from yatzy_cli.club.games.lifecycle import (
    Setup,
    doubt_same_sheet,
    readable_game,
    refuse_crowd,
    save_and_get_state,
    set_up_game,
)
from yatzy_cli.club.leagues.ended_seasons import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import enrol_each, league_rules
from yatzy_cli.club.use_case import writing
from yatzy_cli.core.game.entries import Left, PaperResult, Recorded, Undone
from yatzy_cli.core.game.slips import (
    replacement_notices,
    same_sheet,
    table_waiting,
    table_waiting_without,
    unlikely_score,
    usually_low,
)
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
    """Record the results as a new game, or at the table that is waiting for them.

    New names become players. The game becomes the current one, unless another is being played.
    """
    results = parse_results(typed)
    refuse_crowd(len(results))
    games = store.summaries.survey(let_go=True).games
    players = enrol_each(store, [name for name, _totals in results])
    sheet = {player: totals for player, (_name, totals) in zip(players, results, strict=True)}
    rules = setup.rules_in(store)
    if (table := find_waiting_table(store, games, set(players), setup, rules)) or (
        table := _find_table_with_one_more(store, games, set(players), setup, rules)
    ):
        recorded = _record_at_table(store, table, sheet)
    else:
        recorded = _record_as_a_game(store, sheet, setup, rules)
        store.doubt(same_sheet(recorded, games))
    _make_current_unless_playing(store, recorded)
    return recorded


def _record_at_table(store: Transaction, table: Summary, sheet: dict[Ref, Totals]) -> GameState:
    """Record the sheet in the table's game. Whoever is at the table and not on the sheet has left."""
    state = open_game(store, table.id)
    gone = [player for player in state.players if not player.left and player.ref not in sheet]
    departures = [stamped(Left(seat=player.seat, with_next=True)) for player in gone]
    state = store.state_of(state.game._replace(entries=(*state.game.entries, *departures)))
    seated = {player.ref: player for player in state.players}
    return record_results(store, state, [(seated[player], totals) for player, totals in sheet.items()])


def _waiting_tables(store: Transaction, games: Sequence[Summary], setup: Setup, rules: Rules) -> list[Summary]:
    """Return the unfinished tables that fit a sheet's league, date and rules, the latest first."""
    league = setup.league_in(store)
    date = setup.date_in(store)

    def may_be_meant(game: Summary) -> bool:
        if game.finished or game.deleted or not (game.drawn or game.table):
            return False
        is_in_league = league is None or (game.league is not None and game.league.name == league)
        is_earlier = (game.date or datetime.date.min) < date
        fits_the_date = game.date == date or (is_earlier and setup.date is None)
        fits_the_rules = game.rules == rules or not setup.rules.is_given
        return is_in_league and fits_the_date and fits_the_rules

    tables = [game for game in games if may_be_meant(game)]
    return sorted(tables, key=lambda game: game.when, reverse=True)


def find_waiting_table(
    store: Transaction, games: Sequence[Summary], players: set[Ref], setup: Setup, rules: Rules
) -> Summary | None:
    """Return the latest unfinished table with just these players, if the sheet belongs to it, and otherwise None.

    The user is asked whether it does, unless the league was given and the date is the table's.
    """
    for table in _waiting_tables(store, games, setup, rules):
        if {result.player for result in table.stayed} != players:
            continue
        if setup.league_in(store) and table.date == setup.date_in(store):
            return table
        return table if store.doubt(table_waiting(table)) else None
    return None


def _find_table_with_one_more(
    store: Transaction, games: Sequence[Summary], players: set[Ref], setup: Setup, rules: Rules
) -> Summary | None:
    """Return the club night's table that has these players and one more, if the user says that the sheet is its."""
    may_be_a_game_on_the_side = len(players) <= 2
    if may_be_a_game_on_the_side or not setup.league_in(store):
        return None
    for table in _waiting_tables(store, games, setup, rules):
        seated = {result.player for result in table.stayed}
        if table.drawn and players < seated and len(seated) == len(players) + 1:
            (missing,) = seated - players
            return table if store.doubt(table_waiting_without(table, missing)) else None
    return None


def _record_as_a_game(store: Transaction, sheet: dict[Ref, Totals], setup: Setup, rules: Rules) -> GameState:
    """Save a new game that has the sheet's results."""
    may_change_rules = league_rules(store, setup.league_in(store)) is None
    had_one_column = _doubt_low_scores(store, rules, sheet, may_change_rules=may_change_rules)
    if had_one_column:
        rules = rules.with_columns(1)
    game = set_up_game(store, list(sheet), setup, rules)
    results = [
        PaperResult(seat, checked_result(rules, player.name, totals))
        for seat, (player, totals) in enumerate(sheet.items())
    ]
    entry = stamped(Recorded(tuple(results)))
    return save_and_get_state(store, game.after(entry))


def _doubt_low_scores(store: Transaction, rules: Rules, sheet: dict[Ref, Totals], *, may_change_rules: bool) -> bool:
    """Ask the user about scores that look too low. Return whether the answer is that the game had one column.

    That answer is offered only with `may_change_rules`.
    A low total is not doubted for a player who usually scores so little, such as a child.
    """
    all_scores = {player.name: totals for player, totals in sheet.items()}
    if unlikely_score(rules, all_scores) is None:
        return False
    excused = usually_low(rules, store.summaries.survey().games)
    doubted = {player.name: totals for player, totals in sheet.items() if player not in excused or len(totals) > 1}
    offers_one_column = may_change_rules and len(doubted) == len(sheet)
    answer = store.doubt(unlikely_score(rules, doubted, may_change_rules=offers_one_column))
    if answer == AS_TYPED:
        return False
    store.notices.append(_("It is saved as a game of one column."))
    return True


def _make_current_unless_playing(store: Transaction, recorded: GameState) -> None:
    """Make the recorded game the current one, unless the current one is being played."""
    if STATE in store.damage:
        return
    current = readable_game(store, store.bookmarks.current)
    if current is None or current.finished or _is_abandoned(current):
        store.make_current(recorded.game.id)


def _is_abandoned(state: GameState) -> bool:
    """Tell whether the game's only result was taken back. It is then unfinished, but nobody is playing it."""
    return [type(entry) for entry in state.game.entries] == [Recorded, Undone]


@writing
@minding_ended_seasons
def record_into(store: Transaction, game_id: int, typed: Sequence[str]) -> GameState:
    """Record results for some or all of the players of an existing game.

    The game becomes the current one, unless another is being played.
    """
    results = parse_results(typed)
    state = open_game(store, game_id)
    reader = entry_reader(store, state)
    players = [(reader.player(name), totals) for name, totals in results]
    refuse_repeats(player.ref for player, _totals in players)
    recorded = record_results(store, state, players)
    _make_current_unless_playing(store, recorded)
    return recorded


def record_results(store: Transaction, state: GameState, results: Sequence[tuple[Contestant, Totals]]) -> GameState:
    """Check the players' totals, and add them to the game as one entry. Return its new state.

    If the user answers that low totals are from a game of one column, the game's rules are changed to that.
    """
    sheet = {player.ref: totals for player, totals in results}
    is_blank = not (state.game.entries or state.game.league or state.game.table)
    has_everyone = len(sheet) == len(state.players)
    had_one_column = _doubt_low_scores(store, state.rules, sheet, may_change_rules=is_blank and has_everyone)
    if had_one_column:
        one_column = state.rules.with_columns(1)
        state = store.state_of(state.game._replace(rules=one_column))
    paper_results = []
    for player, totals in results:
        refuse_if_left(state, player)
        store.notices += replacement_notices(player, totals)
        result = checked_result(state.rules, player.name, totals)
        paper_results.append(PaperResult(player.seat, result))
    after = add_entry(store, state, Recorded(results=tuple(paper_results)))
    if not state.finished:
        doubt_same_sheet(store, after)
    return after
