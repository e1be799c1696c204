"""Each step of a tournament as keys in its history."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Annotated

from msgspec import Meta

from yatzy_cli.base.i18n import _, either
from yatzy_cli.core.codec import from_document, to_document
from yatzy_cli.core.documents import Document, DocumentError
from yatzy_cli.core.history import History, Key, KeyedFields, Values, list_values, read_list, tables_by_id
from yatzy_cli.core.stored import FromOne, Id, Stored
from yatzy_cli.core.tournament.cuts import RollOff
from yatzy_cli.core.tournament.facts import Entrant, Penalty, Round, Seating, Tournament
from yatzy_cli.core.tournament.systems import SYSTEMS

_PLAN = Key("plan")
_SETTINGS = KeyedFields(
    Tournament, but={"id", "entrants", "seated", "plan", "penalties", "roll_offs", "apart", "unimported", "history"}
)
_ENTRANT = KeyedFields(Entrant, "entrant", but={"player"})


class StoredRound(Stored, frozen=True):
    """The value of round/UID, where UID is that of its first game."""

    number: FromOne
    final: bool
    games: Annotated[tuple[Id, ...], Meta(min_length=1)]
    passed_over: tuple[str, ...]


class StoredPlan(Stored, frozen=True):
    """It names the round that it starts with, so that seating a round need not store the rest again."""

    first_round: FromOne
    rounds: tuple[Seating, ...]

    def after(self, seated: int) -> tuple[Seating, ...]:
        return self.rounds[max(0, seated + 1 - self.first_round) :]


def tournament_values(tournament: Tournament) -> Values:
    values = _SETTINGS.values(tournament)
    for entrant in tournament.entrants:
        values[Key("entrant", entrant.player.id, "name")] = entrant.player.name
        values |= _ENTRANT.values(entrant, entrant.player.id)
    for pair in sorted(map(sorted, tournament.apart)):
        # Both ways round, since combining can give a player another id, and so change which of the two comes first.
        values |= {Key("apart", one, "from", other): True for one, other in permutations(pair)}
    for number, seated in enumerate(tournament.seated, 1):
        stored = StoredRound(number, seated.final, seated.uids, seated.passed_over)
        values[Key("round", seated.uids[0])] = to_document(stored)
    values |= list_values(tournament.history, "penalty", tournament.penalties)
    values |= list_values(tournament.history, "roll_off", tournament.roll_offs)
    return values | {_PLAN: _plan_value(tournament)}


def _plan_value(tournament: Tournament) -> object:
    seated = len(tournament.seated)
    if tournament.plan == stored_plan(tournament.history, seated):
        return tournament.history.values.get(_PLAN)
    return to_document(StoredPlan(seated + 1, tournament.plan)) if tournament.plan else None


def stored_plan(history: History, seated: int) -> tuple[Seating, ...]:
    """Return the stored plan for the rounds after those that are seated."""
    return from_document(history.values[_PLAN], StoredPlan, "plan").after(seated) if _PLAN in history.values else ()


def every_plan(history: History) -> Iterator[StoredPlan]:
    """Yield all the plans that the tournament has had, the latest first."""
    return (from_document(value, StoredPlan, "plan") for value in history.all_values(_PLAN))


def plans_changed_alone(history: History) -> Iterator[tuple[StoredPlan, StoredPlan]]:
    """Yield each plan that was saved with no other change, after the one that it replaced."""
    stamps = Counter(change.stamp for change in history)
    for change in history.by_key.get(_PLAN, ()):
        earlier = history.changes.get(change.replaces[0]) if change.replaces else None
        if stamps[change.stamp] == 1 and change.value and earlier and earlier.value:
            before, after = (
                from_document(history.value_of(version), StoredPlan, "plan") for version in (earlier, change)
            )
            yield before, after


def recorded_tournament(tournament: Tournament) -> History:
    """Return its history, with changes for what has been replaced in it."""
    history = tournament.history
    before = tournament_values(tournament_of(tournament.id, history, {})) if history else {}
    return history.with_values(dict.fromkeys(before) | tournament_values(tournament))


def rounds_in(tree: Document) -> list[StoredRound]:
    """Return the rounds that are seated, in order."""
    rounds = {
        uid: from_document(document, StoredRound, f"round.{uid}")
        for uid, document in tables_by_id(tree, "round").items()
    }
    for uid, stored in rounds.items():
        if stored.games[0] != uid:
            raise DocumentError(f"round.{uid}.games", _("is not an id"))
    return sorted(rounds.values(), key=lambda stored: (stored.number, stored.games[0]))


def tournament_of(tournament_id: str, history: History, game_ids: Mapping[str, int]) -> Tournament:
    """`game_ids` has this store's id for each game's uid. What is about someone who is not entered is left out."""
    tree = history.tree()
    tournament = _SETTINGS.read(tree, id=tournament_id)
    rounds = rounds_in(tree)
    if tournament.system_name not in SYSTEMS:
        raise DocumentError("system", _("must be {choices}", choices=either(SYSTEMS)))
    if [stored.number for stored in rounds] != list(range(1, len(rounds) + 1)):
        raise DocumentError("round", _("must have each round once"))
    entrants = [
        _ENTRANT.read(document, f"entrant.{player}", player={"id": player, "name": document["name"]})
        for player, document in tables_by_id(tree, "entrant").items()
        if "name" in document and "number" in document
    ]
    entered = {entrant.player.id for entrant in entrants}
    apart = (frozenset((key.id, key.item)) for key in history.values if key.kind == "apart")
    roll_offs = read_list(tree, "roll_off", RollOff)
    tournament = tournament._replace(
        entrants=tuple(sorted(entrants, key=lambda entrant: (entrant.number, entrant.player.id))),
        seated=tuple(
            Round(
                stored.final,
                stored.games,
                tuple(game_ids[uid] for uid in stored.games if uid in game_ids),
                stored.passed_over,
            )
            for stored in rounds
        ),
        penalties=tuple(penalty for penalty in read_list(tree, "penalty", Penalty) if penalty.player in entered),
        roll_offs=tuple(roll_off for roll_off in roll_offs if entered.issuperset(roll_off.tied + roll_off.winners)),
        apart=frozenset(pair for pair in apart if len(pair & entered) == 2),
        ended=tournament.ended and bool(rounds),
        history=history,
    )
    plan = stored_plan(history, len(rounds))
    return tournament._replace(plan=plan) if tournament.fits(plan) else tournament


def seated_games(history: History) -> set[str]:
    """Return the uids of the games in the rounds that are seated."""
    return {uid for stored in rounds_in(history.tree()) for uid in stored.games}


def games_of_rounds(history: History) -> set[str]:
    """Return the uids of the games in every round that has been seated, cancelled or not."""
    values = (change.value for change in history if change.key.kind == "round" and change.value is not None)
    return {uid for value in values for uid in from_document(value, StoredRound, "round").games}
