"""Planning who sits where: even tables, few repeated opponents, and fair turns at short tables and at starting.

Players are numbers here. The same input and seed give the same plan on any machine, since the search is
limited by its work and never by a clock.
"""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from random import Random

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.core.seating.designs import Schedule, design, design_for
from yatzy_cli.core.seating.granting import granted
from yatzy_cli.core.seating.mending import mended
from yatzy_cli.core.seating.moving import move_everyone
from yatzy_cli.core.seating.swaps import improve
from yatzy_cli.core.seating.wishes import NO_WISHES, Wishes

_RELABELLINGS = 12_000  # So many seats are looked at, in trying a known design with different players left out.


def table_sizes(players: int, size: int) -> list[int]:
    tables = -(-players // max(1, size))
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
    return [players // tables + (table < players % tables) for table in range(tables)]


def repeats(schedule: Sequence[Sequence[Sequence[object]]]) -> int:
    """Return how many times two players meet who have met before."""
    seats: dict[object, list[set[object]]] = {}
    for tables in schedule:
        for table in tables:
            company = set(table)
            for player in table:
                seats.setdefault(player, []).append(company)
    return sum(sum(map(len, sat)) - len(sat) - len(set().union(*sat)) + 1 for sat in seats.values()) // 2


def plan(
    players: int,
    size: int,
    rounds: int,
    history: Schedule,
    earlier_plan: Schedule,
    seed: str,
    wishes: Wishes = NO_WISHES,
) -> Schedule:
    """Return the rounds to come.

    In `history` and `earlier_plan`, a number of `players` or more is someone who is out.
    """
    random = Random(seed)
    schedule = _searched(players, table_sizes(players, size), rounds, history, earlier_plan, random)
    if not history and repeats(schedule):  # Then the fair sharing of short tables gives way.
        known = design_for(players, max(map(len, schedule[0])), rounds, random)
        schedule = known if len(known) == rounds else schedule
    schedule = granted(schedule, history, wishes, random)
    if not earlier_plan:
        move_everyone(schedule, history, wishes)
    share_first_throws(schedule, Counter(table[0] for tables in history for table in tables))
    return schedule


def replanned(
    players: int, size: int, rounds: int, history: Schedule, earlier_plan: Schedule, seed: str, wishes: Wishes
) -> Schedule:
    """Return the earlier plan for the players as they now are. More than a few move only if that saves a repeat."""
    sizes = table_sizes(players, size)
    earlier_plan = earlier_plan[:rounds]
    if not earlier_plan or any(len(table) > size for table in earlier_plan[0]):
        return plan(players, size, rounds, history, earlier_plan, seed, wishes)

    def candidates() -> Iterator[Schedule]:
        for at_any_price in (False, True):
            kept = mended(earlier_plan, sizes, history, wishes, at_any_price=at_any_price)
            more = rounds - len(kept)
            yield kept + (plan(players, size, more, history + kept, [], seed, wishes) if more else [])
        yield plan(players, size, rounds, history, earlier_plan, seed, wishes)
        if has_grown:
            yield plan(players, size, rounds, history, [], seed, wishes)

    # A small field may have had to repeat opponents, which is no measure for the larger one that it has become.
    has_grown = not history and players - sum(map(len, earlier_plan[0])) > 1
    as_before = (0, 0 if has_grown else repeats(history + earlier_plan))
    tried = []
    for schedule in candidates():
        tried.append((faults(schedule, history, wishes), schedule))
        if tried[-1][0] <= as_before:
            break
    return min(tried, key=lambda attempt: attempt[0])[1]


def faults(schedule: Schedule, history: Schedule, wishes: Wishes) -> tuple[int, int]:
    """Return the wishes that it does not meet, and its repeats."""
    return len(list(wishes.unmet(schedule))), repeats(history + schedule)


def _searched(
    players: int, sizes: list[int], rounds: int, history: Schedule, earlier_plan: Schedule, random: Random
) -> Schedule:
    shorts = [0] * players
    for tables in history:
        full = max(map(len, tables))
        for player in (player for table in tables if len(table) < full for player in table if player < players):
            shorts[player] += 1
    past = [[[player for player in table if player < players] for table in tables] for tables in history]
    best: tuple[int, Schedule] | None = None
    for hint in _hints(players, sizes, rounds, earlier_plan, bool(history), random):
        start = _fair_rounds(hint, rounds, sizes, shorts, random)
        if (cost := repeats(past + start)) < (best[0] if best else cost + 1):
            best = cost, start
        if cost == repeats(past):
            break
    assert best
    return improve(best[1], past, shorts, random)


def _hints(
    players: int, sizes: list[int], rounds: int, earlier: Schedule, started: bool, random: Random
) -> Iterator[Schedule]:
    if earlier:
        yield earlier
    if not started and (known := design(len(sizes), sizes[0])):
        labels = list(range(len(sizes) * sizes[0]))  # Labels past the last player are empty seats.
        for _try in range(1 if len(labels) == players else 1 + _RELABELLINGS // (1 + players * rounds)):
            random.shuffle(labels)
            random.shuffle(known)
            yield [[[labels[player] for player in table] for table in tables] for tables in known[:rounds]]
    yield []


def _fair_rounds(hint: Schedule, rounds: int, sizes: list[int], shorts: list[int], random: Random) -> Schedule:
    """Return rounds as near to the hint as they can be with the short tables going to those who have had the fewest."""
    shorts = shorts.copy()
    schedule = []
    players = sum(sizes)
    for number in range(rounds):
        hinted = [[p for p in table if p < players] for table in hint[number]] if number < len(hint) else []
        hinted = sorted(hinted, key=len, reverse=True)[: len(sizes)]
        wish = {player: table for table, company in enumerate(hinted) for player in company}
        order = random.sample(range(players), players)
        order.sort(key=lambda player: (shorts[player], sizes[wish.get(player, 0)]))
        cut = sum(size for size in sizes if size < sizes[0])
        tables: list[list[int]] = [[] for _size in sizes]
        for group, size in ((order[:cut], sizes[0] - 1), (order[cut:], sizes[0])):
            waiting: list[int] = []
            for player in group:
                granted = player in wish and len(tables[wish[player]]) < size == sizes[wish[player]]
                (tables[wish[player]] if granted else waiting).append(player)
            random.shuffle(waiting)
            for table, wanted in zip(tables, sizes, strict=True):
                table += [waiting.pop() for _seat in range(size - len(table)) if wanted == size]
        for player in order[:cut]:
            shorts[player] += 1
        schedule.append(tables)
    return schedule


def share_first_throws(schedule: Schedule, starts: Counter[int]) -> None:
    """Put a starter first at each table, so that the starts are spread as evenly as the tables allow."""
    starting: dict[int, list[list[int]]] = {}
    players = [player for table in schedule[0] for player in table] if schedule else []
    levels = Counter(starts[player] for player in players)
    for new_table in (table for tables in schedule for table in tables):
        # Someone with fewer starts can be reached by each starter on the way handing over another table.
        reached = dict.fromkeys(new_table, new_table)
        queue = deque(new_table)
        chosen = new_table[0]
        fewest = min(+levels)
        while queue and starts[chosen] > fewest:
            player = queue.popleft()
            chosen = min(chosen, player, key=starts.__getitem__)
            for table in starting.get(player, ()):
                fresh = [other for other in table if other not in reached]
                reached.update(dict.fromkeys(fresh, table))
                queue += fresh
        levels.update({starts[chosen]: -1, starts[chosen] + 1: 1})
        starts[chosen] += 1
        while True:
            table = reached[chosen]
            relieved = reached[chosen][0]
            table.insert(0, table.pop(table.index(chosen)))
            starting.setdefault(chosen, []).append(table)
            if table is new_table:
                break
            starting[relieved] = [other for other in starting[relieved] if other is not table]
            chosen = relieved
