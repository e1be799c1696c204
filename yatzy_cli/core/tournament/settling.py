"""Making one tournament of two copies. Each repair follows from the changes alone, so both stores make the same."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count

from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.history import Conflict, History, Key, Values, read_list
from yatzy_cli.core.names import Ref
from yatzy_cli.core.tournament.facts import Entrant, Penalty, Tournament
from yatzy_cli.core.tournament.history import rounds_in
from yatzy_cli.core.tournament.next_round import way_to_cancel


def clashing_round(history: History) -> int | None:
    """The first round that is seated twice, or is cancelled though a later one is seated. No choice is safe there."""
    numbers = [each.number for each in rounds_in(history.tree())]
    return next((min(place, number) for place, number in enumerate(numbers, 1) if number != place), None)


def with_their_rounds(history: History, theirs: History) -> History:
    return history.with_values({key: theirs.values.get(key) for key in history.by_key if key.kind == "round"})


def with_its_players(history: History, seated: Iterable[Ref]) -> tuple[History, list[str]]:
    """An entry that one store took back stands if the other has seated or penalised the player. Returns their names."""
    needed = {player.id for player in seated}
    needed.update(each.player for each in read_list(history.tree(), "penalty", Penalty))
    values: Values = {}
    names = []
    for player in sorted(needed):
        name, number = Key("entrant", player, "name"), Key("entrant", player, "number")
        if not {name, number} <= history.values.keys() and history.all_values(name) and history.all_values(number):
            values |= {name: history.all_values(name)[0], number: history.all_values(number)[0]}
            names.append(str(values[name]))
    return history.with_values(values), names


def settled_tournament(tournament: Tournament) -> tuple[Tournament, list[Conflict]]:
    conflicts = []
    if tournament.deleted and tournament.seated:
        tournament = tournament._replace(deleted=False)
        cause = _("{name} was deleted in one store and seated in the other, so it stays.", name=tournament.name)
        conflicts.append(Conflict("deleted_and_played", paragraph(cause, way_to_cancel(tournament))))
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
        conflicts.append(Conflict("rounds_seated", paragraph(cause, way_to_cancel(tournament))))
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


def penalties_given_twice(
    ours: Tournament, theirs: Tournament, both: History, identify: Callable[[Ref], Ref]
) -> Iterator[Conflict]:
    """Both stand, since they may be two. But each laptop may have written down the same one."""

    def unknown_to(other: Tournament, own: Tournament) -> set[tuple[str, int]]:
        players = {entrant.player.id: identify(entrant.player).name for entrant in own.entrants}
        keys = ((Key("penalty", each.id), each) for each in own.penalties)
        return {
            (players[each.player], each.points)
            for key, each in keys
            if key in both.values and key not in other.history.by_key
        }

    for name, points in sorted(unknown_to(theirs, ours) & unknown_to(ours, theirs)):
        cause = _(
            "{name}: both stores gave {player} a penalty of {points}, and both count.",
            name=ours.name,
            player=name,
            points=points,
        )
        way_out = remedy(
            "If it is the same one: {command}", command=Command("tournament penalty", ours.name, name, undo=True)
        )
        yield Conflict("penalty_twice", paragraph(cause, way_out))
