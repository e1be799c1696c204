"""This module repairs a tournament that has been made of two stores' copies.

Each repair follows from the changes alone, so both stores make the same.
A round is "seated" once its games have been made. A change's stamp is higher the later it was made.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import count

from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import paragraph
from yatzy_cli.core.codec import to_document
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import Conflict, History, Key, Values, duplicates_across_stores, id_from, read_list
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.core.tournament.facts import Entrant, Penalty, Tournament
from yatzy_cli.core.tournament.next_round import way_to_cancel
from yatzy_cli.core.tournament.tournament_keys import StoredRound, games_of_rounds, rounds_in, seated_games


def clashing_round(history: History) -> int | None:
    """Return the first round that is seated twice, or is cancelled though a later one is seated, or else None.

    No choice is safe there.
    """
    for expected, stored in enumerate(rounds_in(history.tree()), 1):
        if stored.number < expected:
            return stored.number  # It is seated twice.
        if stored.number > expected:
            return expected  # It is missing.
    return None


def with_their_rounds(history: History, theirs: History) -> History:
    """Return the history with the rounds seated as the other store has them, and any others cancelled."""
    their_rounds = {key: theirs.values.get(key) for key in history.by_key if key.kind == "round"}
    return history.with_values(their_rounds)


def with_lost_rounds(history: History, games: Iterable[Summary]) -> History:
    """Return the history with the rounds that these games were played in, if it has never had them.

    A round is left out if one before it is still missing.
    """
    known_uids = games_of_rounds(history)
    tables_by_round: dict[tuple[int, bool], dict[int, Summary]] = defaultdict(dict)
    for game in games:
        if game.table and not game.deleted and game.uid not in known_uids:
            tables = tables_by_round[game.table.round, game.table.final]
            tables[game.table.number] = game
    withdrawn = tuple(key.id for key in history.values if key.part == "withdrawn")
    for (number, is_final), tables in sorted(tables_by_round.items()):
        next_round = len(rounds_in(history.tree())) + 1
        if number <= next_round:
            uids = _uids_by_table(tables)
            seated = StoredRound(number, is_final, uids, passed_over=withdrawn)
            history = history.with_values({Key("round", uids[0]): to_document(seated)}, oldest=True)
    return history


def _uids_by_table(games_by_table: Mapping[int, Summary]) -> tuple[str, ...]:
    """Return a uid for each table from 1 to the last. One whose game is lost gets a made-up uid to be known by."""
    last_table = max(games_by_table)
    uids = []
    for table in range(1, last_table + 1):
        if table in games_by_table:
            uids.append(games_by_table[table].uid)
        else:
            uids.append(id_from(games_by_table[last_table].uid, table))
    return tuple(uids)


def with_its_players(history: History, seated: Iterable[Ref]) -> tuple[History, list[str]]:
    """Enter whoever has a seat or a penalty.

    Return the history, and the names of those whose entry had been taken back.
    """
    seated_names = {player.id: player.name for player in seated}
    penalised = {penalty.player for penalty in read_list(history.tree(), "penalty", Penalty)}
    numbers_given = [change.value or 0 for change in history if change.key.part == "number"]
    free_numbers = count(max(numbers_given, default=0) + 1)
    values: Values = {}
    entered_again = []
    for player in sorted(seated_names.keys() | penalised):
        name_field = Key("entrant", player, "name")
        number_field = Key("entrant", player, "number")
        if name_field in history.values and number_field in history.values:
            continue
        earlier_names = history.all_values(name_field)  # The latest is first.
        earlier_numbers = history.all_values(number_field)
        if earlier_names and earlier_numbers:
            values[name_field] = earlier_names[0]
            values[number_field] = earlier_numbers[0]
            entered_again.append(str(earlier_names[0]))
        elif player in seated_names:  # The entry was in a file that is lost.
            values[name_field] = seated_names[player]
            values[number_field] = next(free_numbers)
    return history.with_values(values), entered_again


def kept_if_seated(history: History) -> tuple[History, list[Conflict]]:
    """Return the history with its deletion taken back if it has a seated round, and the conflict that tells of that."""
    if Key("deleted") not in history.values or not seated_games(history):
        return history, []
    name = history.values[Key("name")]
    cause = _("{name} was deleted in one store and seated in the other, so it stays.", name=name)
    conflict = Conflict("deleted_and_played", paragraph(cause, way_to_cancel(name)))
    return history.with_values({Key("deleted"): None}), [conflict]


def settled_tournament(tournament: Tournament) -> tuple[Tournament, list[Conflict]]:
    """Return the tournament with its number of rounds and its start numbers repaired, and a conflict for each."""
    tournament, round_conflicts = _fit_rounds_to_seated(tournament)
    tournament, number_conflicts = _give_distinct_numbers(tournament)
    return tournament, round_conflicts + number_conflicts


def _fit_rounds_to_seated(tournament: Tournament) -> tuple[Tournament, list[Conflict]]:
    """Return the tournament with its number of rounds set to those seated before the final, and a conflict.

    That is done only if more rounds are seated than it has, or if its final is seated after fewer. Otherwise, and for a
    knockout, it is returned as it is, with no conflict.
    """
    played = sum(not seated.final for seated in tournament.seated)
    has_final = any(seated.final for seated in tournament.seated)
    has_too_few = tournament.rounds < played
    has_too_many = has_final and tournament.rounds > played
    if not tournament.system.has_fixed_rounds or not (has_too_few or has_too_many):
        return tournament, []
    cause = _(
        "{name} has the {rounds} rounds that are seated, though one store had changed their number.",
        name=tournament.name,
        rounds=played,
    )
    conflict = Conflict("rounds_seated", paragraph(cause, way_to_cancel(tournament.name)))
    return tournament._replace(rounds=max(1, played)), [conflict]


def _give_distinct_numbers(tournament: Tournament) -> tuple[Tournament, list[Conflict]]:
    """Return the tournament with no start number twice, and a conflict for each entrant who gets a new one.

    Of two with one start number, whoever got it first keeps it.
    """

    def number_and_seniority(entrant: Entrant) -> tuple[int, int, str]:
        stamp = tournament.history.stamp_of(Key("entrant", entrant.player.id, "number"))
        return entrant.number, stamp, entrant.player.id

    by_number: dict[int, Entrant] = {}
    conflicts = []
    free_numbers = count(tournament.next_number)
    for entrant in sorted(tournament.entrants, key=number_and_seniority):
        if holder := by_number.get(entrant.number):
            entrant = entrant._replace(number=next(free_numbers))
            cause = _(
                "{name}: both stores gave out start number {old}. {holder} keeps it, and {player} now has {new}.",
                name=tournament.name,
                old=holder.number,
                holder=holder.player.name,
                player=entrant.player.name,
                new=entrant.number,
            )
            conflicts.append(Conflict("start_number_taken", cause))
        by_number[entrant.number] = entrant
    entrants = tuple(by_number[number] for number in sorted(by_number))
    return tournament._replace(entrants=entrants), conflicts


def with_penalties_once(
    both: History, ours: History, theirs: History, identify: Callable[[Ref], Ref]
) -> tuple[History, list[Conflict]]:
    """Return the history in which each penalty that both stores gave counts once, and a conflict for each.

    `both` is `ours` and `theirs` as one. `identify` returns a player as the club knows them today.
    """
    our_ids = {key.id for key in ours.by_key if key.kind == "penalty"}
    their_ids = {key.id for key in theirs.by_key if key.kind == "penalty"}

    def player(penalty: Penalty) -> Ref:
        return identify(Ref(penalty.player, "?"))

    def substance(penalty: Penalty) -> tuple[object, ...]:
        return player(penalty).id, penalty.points, name_key(penalty.reason), penalty.round, penalty.final

    values: Values = {}
    conflicts = []
    penalties = read_list(both.tree(), "penalty", Penalty)
    for duplicate in duplicates_across_stores(penalties, our_ids, their_ids, substance):
        values[Key("penalty", duplicate.id)] = None
        cause = _(
            "{name}: both stores gave {player} a penalty of {points} ({reason}). That counts once.",
            name=both.values[Key("name")],
            player=player(duplicate).name,
            points=duplicate.points,
            reason=duplicate.reason,
        )
        conflicts.append(Conflict("penalty_twice", cause))
    return both.with_values(values), conflicts
