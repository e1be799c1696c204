"""This module plans who sits where: even tables, few repeats, and fair turns at short tables and at starting.

Players are numbers here. A schedule is rounds of tables of players, and the first at a table starts. A repeat is a
meeting of two who have met before. A short table has one player fewer than the others.
The same input and seed give the same plan on any machine, since the search is limited by its work and never by a clock.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from random import Random

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.seating.designs import Schedule, Table, design_for, known_design
from yatzy_cli.core.seating.granting import grant_wishes
from yatzy_cli.core.seating.mending import mend_plan
from yatzy_cli.core.seating.moving import move_everyone
from yatzy_cli.core.seating.swaps import swap_away_repeats
from yatzy_cli.core.seating.wishes import NO_WISHES, Wishes

_RELABELLINGS = 12_000  # So many seats are looked at, in trying a known design with different players left out.


def table_sizes(players: int, size: int) -> list[int]:
    """Return the sizes of the fewest tables of at most `size`, evenly filled and the larger first.

    Refuse if somebody would sit alone.
    """
    tables = math.ceil(players / max(1, size))
    if size < 2 or players < 2 * max(1, tables):
        raise YatzyError(
            "seated_alone",
            plural(
                "With {count} player, someone would sit alone at tables of {size}.",
                "With {count} players at tables of {size}, someone would sit alone.",
                players,
                size=size,
            ),
            _("Choose another --table-size, or enter another player.") if players > 1 else "",
        )
    smaller_size, larger_tables = divmod(players, tables)
    return [smaller_size + 1] * larger_tables + [smaller_size] * (tables - larger_tables)


def count_repeats(schedule: Sequence[Sequence[Sequence[object]]]) -> int:
    """Return how many times two players meet who have met before."""
    tables_by_player: dict[object, list[set[object]]] = defaultdict(list)
    for tables in schedule:
        for table in tables:
            company = set(table)
            for player in table:
                tables_by_player[player].append(company)
    count = 0
    for own_tables in tables_by_player.values():
        # Each table also holds the player, who is no opponent.
        meetings = sum(map(len, own_tables)) - len(own_tables)
        opponents = len(set().union(*own_tables)) - 1
        count += meetings - opponents
    return count // 2  # Each repeat was counted for both players.


def plan(
    players: int,
    size: int,
    rounds: int,
    history: Schedule,
    earlier_plan: Schedule,
    seed: str,
    wishes: Wishes = NO_WISHES,
) -> Schedule:
    """Return the rounds to come, at tables of at most `size`. `history` has the rounds that have been seated.

    `earlier_plan` is what was planned for the rounds to come, or is empty. The search starts from it.
    In `history` and `earlier_plan`, a player whose number is `players` or more is someone who is out.
    """
    random = Random(seed)
    schedule = _search(players, table_sizes(players, size), rounds, history, earlier_plan, random)
    if not history and count_repeats(schedule):  # Then the fair sharing of short tables gives way.
        largest_table = max(len(table) for table in schedule[0])
        without_repeats = design_for(players, largest_table, rounds, random)
        if len(without_repeats) == rounds:
            schedule = without_repeats
    schedule = grant_wishes(schedule, history, wishes, random)
    if not earlier_plan:
        move_everyone(schedule, history, wishes)
    starts = Counter(table[0] for tables in history for table in tables)
    share_first_throws(schedule, starts)
    return schedule


def replan(
    players: int, size: int, rounds: int, history: Schedule, earlier_plan: Schedule, seed: str, wishes: Wishes
) -> Schedule:
    """Return the earlier plan, fitted to the players as they now are. The arguments are those of `plan`.

    More than a few players move only if that saves a repeat or meets a wish. A new plan is made if there is no earlier
    one, or if its tables are too large.
    """
    sizes = table_sizes(players, size)
    earlier_plan = earlier_plan[:rounds]
    if not earlier_plan or any(len(table) > size for table in earlier_plan[0]):
        return plan(players, size, rounds, history, earlier_plan, seed, wishes)

    # A few players may have had to repeat opponents. That is no excuse for repeats once more have entered.
    players_added = players - sum(len(table) for table in earlier_plan[0])
    has_grown = not history and players_added > 1
    tolerated_repeats = 0 if has_grown else count_repeats(history + earlier_plan)

    def candidates() -> Iterator[Schedule]:
        """Yield plans that differ more and more from the earlier one."""
        for at_any_price in (False, True):
            mended = mend_plan(earlier_plan, sizes, history, wishes, at_any_price=at_any_price)
            if missing_rounds := rounds - len(mended):
                yield mended + plan(players, size, missing_rounds, history + mended, [], seed, wishes)
            else:
                yield mended
        yield plan(players, size, rounds, history, earlier_plan, seed, wishes)
        if has_grown:
            yield plan(players, size, rounds, history, [], seed, wishes)

    attempts = []
    for schedule in candidates():
        unmet_wishes, repeat_count = count_faults(schedule, history, wishes)
        if not unmet_wishes and repeat_count <= tolerated_repeats:
            return schedule
        attempts.append(((unmet_wishes, repeat_count), schedule))
    _fewest_faults, best = min(attempts, key=lambda attempt: attempt[0])
    return best


def count_faults(schedule: Schedule, history: Schedule, wishes: Wishes) -> tuple[int, int]:
    """Return the number of wishes that the schedule does not meet, and the number of repeats with the history."""
    unmet = list(wishes.unmet(schedule))
    return len(unmet), count_repeats(history + schedule)


def _search(
    players: int, sizes: list[int], rounds: int, history: Schedule, earlier_plan: Schedule, random: Random
) -> Schedule:
    """Return rounds with few repeats, and with the short tables shared fairly. The best draft is improved by swaps."""
    shorts = _count_short_tables(history, players)
    past = [_without_absent(tables, players) for tables in history]
    unavoidable_repeats = count_repeats(past)
    best: Schedule = []
    fewest_repeats = math.inf
    for draft in _drafts(players, sizes, rounds, earlier_plan, random, has_started=bool(history)):
        schedule = _fair_rounds(draft, rounds, sizes, shorts, random)
        repeat_count = count_repeats(past + schedule)
        if repeat_count < fewest_repeats:
            best = schedule
            fewest_repeats = repeat_count
        if repeat_count == unavoidable_repeats:
            break
    return swap_away_repeats(best, past, shorts, random)


def _without_absent(tables: list[Table], players: int) -> list[Table]:
    """Return the tables without the numbers past the last player, which are empty seats or those who are out."""
    return [[player for player in table if player < players] for table in tables]


def _count_short_tables(history: Schedule, players: int) -> list[int]:
    """Return how many short tables each player has sat at."""
    shorts = [0] * players
    for tables in history:
        full_size = max(len(table) for table in tables)
        short_tables = [table for table in tables if len(table) < full_size]
        for table in _without_absent(short_tables, players):
            for player in table:
                shorts[player] += 1
    return shorts


def _drafts(
    players: int, sizes: list[int], rounds: int, earlier_plan: Schedule, random: Random, *, has_started: bool
) -> Iterator[Schedule]:
    """Yield schedules to start from: the earlier plan, a known design with shuffled players, and an empty one."""
    if earlier_plan:
        yield earlier_plan
    if not has_started and (design := known_design(len(sizes), sizes[0])):
        labels = list(range(len(sizes) * sizes[0]))  # Labels past the last player are empty seats.
        has_empty_seats = len(labels) != players
        further_tries = _RELABELLINGS // (1 + players * rounds) if has_empty_seats else 0
        for _try in range(1 + further_tries):
            random.shuffle(labels)
            random.shuffle(design)
            yield [_relabelled(tables, labels) for tables in design[:rounds]]
    yield []


def _relabelled(tables: list[Table], labels: list[int]) -> list[Table]:
    return [[labels[player] for player in table] for table in tables]


def _fair_rounds(draft: Schedule, rounds: int, sizes: list[int], shorts: list[int], random: Random) -> Schedule:
    """Return rounds as near to the draft as they can be, with the short tables going to those who have had fewest.

    `shorts` is how many short tables each player has had before them.
    """
    shorts = shorts.copy()
    players = sum(sizes)
    full_size = sizes[0]
    short_seats = sum(size for size in sizes if size < full_size)
    schedule = []
    for round_ in range(rounds):
        drafted_table = _table_by_player(draft[round_], sizes) if round_ < len(draft) else {}
        order = random.sample(range(players), players)
        # Among those with equally many short tables, whoever has one in the draft comes first.
        order.sort(key=lambda player: (shorts[player], sizes[drafted_table.get(player, 0)]))
        at_short_tables = order[:short_seats]
        at_full_tables = order[short_seats:]
        by_number = _fill_tables(at_short_tables, full_size - 1, sizes, drafted_table, random)
        by_number |= _fill_tables(at_full_tables, full_size, sizes, drafted_table, random)
        for player in at_short_tables:
            shorts[player] += 1
        schedule.append([by_number[number] for number in range(len(sizes))])
    return schedule


def _table_by_player(drafted_round: list[Table], sizes: list[int]) -> dict[int, int]:
    """Return each player's table number, the largest tables first. Tables beyond those in `sizes` are left out."""
    tables = _without_absent(drafted_round, players=sum(sizes))
    largest = sorted(tables, key=len, reverse=True)[: len(sizes)]
    return {player: number for number, table in enumerate(largest) for player in table}


def _fill_tables(
    players: list[int], size: int, sizes: list[int], drafted_table: dict[int, int], random: Random
) -> dict[int, Table]:
    """Return the tables of one size, by number. Players get their drafted table if they can, and else one by lot."""
    tables: dict[int, Table] = {number: [] for number, table_size in enumerate(sizes) if table_size == size}
    waiting = []
    for player in players:
        number = drafted_table.get(player)
        if number in tables and len(tables[number]) < size:
            tables[number].append(player)
        else:
            waiting.append(player)
    random.shuffle(waiting)
    for table in tables.values():
        while len(table) < size:
            table.append(waiting.pop())
    return tables


def share_first_throws(schedule: Schedule, starts: Counter[int]) -> None:
    """Put a starter first at each table, so that the starts are spread as evenly as the tables allow.

    `starts` is how often each player has started before, and the new starts are added to it.
    """
    if not schedule:
        return
    tables_by_starter: dict[int, list[Table]] = {}
    players_by_starts = Counter(starts[player] for table in schedule[0] for player in table)
    for tables in schedule:
        for table in tables:
            fewest_starts = min(count for count, players in players_by_starts.items() if players > 0)
            starter, reached_at = _find_starter(table, tables_by_starter, starts, fewest_starts)
            players_by_starts[starts[starter]] -= 1
            starts[starter] += 1
            players_by_starts[starts[starter]] += 1
            _hand_over_starts(starter, table, reached_at, tables_by_starter)


def _find_starter(
    new_table: Table, tables_by_starter: dict[int, list[Table]], starts: Counter[int], fewest_starts: int
) -> tuple[int, dict[int, Table]]:
    """Return who should get one more start for the new table, and the table at which each player was reached.

    That need not be someone who sits at it. A player who takes the new table can hand over a table that they start
    already, to someone who can hand over another, and so on. The search stops at anyone with `fewest_starts`.
    """
    reached_at = dict.fromkeys(new_table, new_table)
    queue = deque(new_table)
    starter = new_table[0]
    while queue and starts[starter] > fewest_starts:
        player = queue.popleft()
        if starts[player] < starts[starter]:
            starter = player
        for table in tables_by_starter.get(player, ()):
            for other in table:
                if other not in reached_at:
                    reached_at[other] = table
                    queue.append(other)
    return starter, reached_at


def _hand_over_starts(
    starter: int, new_table: Table, reached_at: dict[int, Table], tables_by_starter: dict[int, list[Table]]
) -> None:
    """Let the player start where they were reached, then likewise the one who started there, back to the new table."""
    while True:
        table = reached_at[starter]
        relieved = table[0]
        table.remove(starter)
        table.insert(0, starter)
        tables_by_starter.setdefault(starter, []).append(table)
        if table is new_table:
            return
        tables_by_starter[relieved] = [other for other in tables_by_starter[relieved] if other is not table]
        starter = relieved
