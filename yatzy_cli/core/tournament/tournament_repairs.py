"""Making one tournament of two copies. Each repair follows from the changes alone, so both stores make the same."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count

from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import paragraph
from yatzy_cli.core.codec import to_document
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import Conflict, History, Key, Values, given_in_both, id_from, read_list
from yatzy_cli.core.names import Ref, name_key
from yatzy_cli.core.tournament.facts import Entrant, Penalty, Tournament
from yatzy_cli.core.tournament.next_round import way_to_cancel
from yatzy_cli.core.tournament.tournament_keys import StoredRound, games_of_rounds, rounds_in, seated_games


def clashing_round(history: History) -> int | None:
    """Return the first round that is seated twice, or is cancelled though a later one is seated.

    No choice is safe there.
    """
    numbers = [stored.number for stored in rounds_in(history.tree())]
    return next((min(place, number) for place, number in enumerate(numbers, 1) if number != place), None)


def with_their_rounds(history: History, theirs: History) -> History:
    return history.with_values({key: theirs.values.get(key) for key in history.by_key if key.kind == "round"})


def with_lost_rounds(history: History, games: Iterable[Summary]) -> History:
    """Return the history with the rounds that these games were played in, if it has never had them."""
    known = games_of_rounds(history)
    rounds: dict[tuple[int, bool], dict[int, Summary]] = defaultdict(dict)
    for game in games:
        if game.table and not game.deleted and game.uid not in known:
            rounds[game.table.round, game.table.final][game.table.number] = game
    withdrawn = tuple(key.id for key in history.values if key.part == "withdrawn")
    for (number, final), tables in sorted(rounds.items()):
        if number <= len(rounds_in(history.tree())) + 1:
            # A table whose game is lost too needs something to be known by.
            uids = [
                tables[at].uid if at in tables else id_from(tables[max(tables)].uid, at)
                for at in range(1, max(tables) + 1)
            ]
            seated = StoredRound(number, final, tuple(uids), withdrawn)
            history = history.with_values({Key("round", uids[0]): to_document(seated)}, oldest=True)
    return history


def with_its_players(history: History, seated: Iterable[Ref]) -> tuple[History, list[str]]:
    """Enter whoever has a seat or a penalty.

    Return the history, and the names of those whose entry had been taken back.
    """
    names = {player.id: player.name for player in seated}
    needed = {*names, *(penalty.player for penalty in read_list(history.tree(), "penalty", Penalty))}
    free = count(1 + max((change.value or 0 for change in history if change.key.part == "number"), default=0))
    values: Values = {}
    entered_again = []
    for player in sorted(needed):
        name = Key("entrant", player, "name")
        number = Key("entrant", player, "number")
        if name in history.values and number in history.values:
            continue
        if history.all_values(name) and history.all_values(number):
            values |= {name: history.all_values(name)[0], number: history.all_values(number)[0]}
            entered_again.append(str(values[name]))
        elif player in names:  # The entry was in a file that is lost.
            values |= {name: names[player], number: next(free)}
    return history.with_values(values), entered_again


def kept_if_seated(history: History) -> tuple[History, list[Conflict]]:
    if Key("deleted") not in history.values or not seated_games(history):
        return history, []
    name = history.values[Key("name")]
    cause = _("{name} was deleted in one store and seated in the other, so it stays.", name=name)
    conflict = Conflict("deleted_and_played", paragraph(cause, way_to_cancel(name)))
    return history.with_values({Key("deleted"): None}), [conflict]


def settled_tournament(tournament: Tournament) -> tuple[Tournament, list[Conflict]]:
    conflicts = []
    played = sum(not seated.final for seated in tournament.seated)
    has_final = played < len(tournament.seated)
    if tournament.system.has_fixed_rounds and (
        tournament.rounds < played or (has_final and tournament.rounds > played)
    ):
        tournament = tournament._replace(rounds=max(1, played))
        cause = _(
            "{name} has the {rounds} rounds that are seated, though one store had changed their number.",
            name=tournament.name,
            rounds=played,
        )
        conflicts.append(Conflict("rounds_seated", paragraph(cause, way_to_cancel(tournament.name))))
    return _renumbered(tournament, conflicts), conflicts


def _renumbered(tournament: Tournament, conflicts: list[Conflict]) -> Tournament:
    """Of two with one start number, whoever got it first keeps it."""

    def claim(entrant: Entrant) -> tuple[int, int, str]:
        return (
            entrant.number,
            tournament.history.stamp_of(Key("entrant", entrant.player.id, "number")),
            entrant.player.id,
        )

    by_number: dict[int, Entrant] = {}
    free = count(tournament.next_number)
    for entrant in sorted(tournament.entrants, key=claim):
        if holder := by_number.get(entrant.number):
            entrant = entrant._replace(number=next(free))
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
    return tournament._replace(entrants=tuple(by_number[number] for number in sorted(by_number)))


def with_penalties_once(
    both: History, ours: History, theirs: History, identify: Callable[[Ref], Ref]
) -> tuple[History, list[Conflict]]:
    """Return the history without one of each two penalties that the stores have given alike."""
    our_ids = {key.id for key in ours.by_key if key.kind == "penalty"}
    their_ids = {key.id for key in theirs.by_key if key.kind == "penalty"}

    def player(penalty: Penalty) -> Ref:
        return identify(Ref(penalty.player, "?"))

    def substance(penalty: Penalty) -> tuple[object, ...]:
        return player(penalty).id, penalty.points, name_key(penalty.reason), penalty.round, penalty.final

    values: Values = {}
    conflicts = []
    for twice in given_in_both(read_list(both.tree(), "penalty", Penalty), our_ids, their_ids, substance):
        values[Key("penalty", twice.id)] = None
        said = _(
            "{name}: both stores gave {player} a penalty of {points} ({reason}). That counts once.",
            name=both.values[Key("name")],
            player=player(twice).name,
            points=twice.points,
            reason=twice.reason,
        )
        conflicts.append(Conflict("penalty_twice", said))
    return both.with_values(values), conflicts
