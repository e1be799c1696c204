"""This module writes a tournament as keys in its history, and reads it back.

A history is a set of changes. Each gives a key, such as entrant/ID/number, a value, and None takes the value away.
Its `tree` has the values as nested dicts, which have nothing to do with the players' tables.
Changes that were saved together have one stamp.
A round is "seated" once its games have been made, and the "plan" has the seating of the rounds to come.
"""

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
    """The value of the key "plan". It names its first round, so that seating a round need not store the rest again."""

    first_round: FromOne
    rounds: tuple[Seating, ...]

    def after(self, seated: int) -> tuple[Seating, ...]:
        """Return the seatings that are still to come when so many rounds are seated."""
        used = max(0, seated + 1 - self.first_round)
        return self.rounds[used:]


def tournament_values(tournament: Tournament) -> Values:
    """Return the keys and values of the tournament's settings, entrants, rounds, penalties, roll-offs and plan."""
    values = _SETTINGS.values(tournament)
    for entrant in tournament.entrants:
        values[Key("entrant", entrant.player.id, "name")] = entrant.player.name
        values |= _ENTRANT.values(entrant, entrant.player.id)
    for pair in sorted(sorted(pair) for pair in tournament.apart):
        # It is stored both ways round, since combining can give a player another id, and so change who comes first.
        for one, other in permutations(pair):
            values[Key("apart", one, "from", other)] = True
    for number, seated in enumerate(tournament.seated, 1):
        stored = StoredRound(number, seated.final, seated.uids, seated.passed_over)
        values[Key("round", seated.uids[0])] = to_document(stored)
    values |= list_values(tournament.history, "penalty", tournament.penalties)
    values |= list_values(tournament.history, "roll_off", tournament.roll_offs)
    values[_PLAN] = _plan_value(tournament)
    return values


def _plan_value(tournament: Tournament) -> object:
    """Return the value to store for the plan, or None for no plan. The stored one stays while it says the same."""
    seated = len(tournament.seated)
    if tournament.plan == stored_plan(tournament.history, seated):
        return tournament.history.values.get(_PLAN)
    if not tournament.plan:
        return None
    return to_document(StoredPlan(first_round=seated + 1, rounds=tournament.plan))


def stored_plan(history: History, seated: int) -> tuple[Seating, ...]:
    """Return the stored plan for the rounds after those that are seated. It is empty if none is stored."""
    if _PLAN not in history.values:
        return ()
    return _read_plan(history.values[_PLAN]).after(seated)


def _read_plan(value: object) -> StoredPlan:
    return from_document(value, StoredPlan, "plan")


def every_plan(history: History) -> Iterator[StoredPlan]:
    """Yield all the plans that the tournament has had, the latest first."""
    return (_read_plan(value) for value in history.all_values(_PLAN))


def plans_changed_alone(history: History) -> Iterator[tuple[StoredPlan, StoredPlan]]:
    """Yield the earlier plan and the later one, wherever a plan replaced another and was saved with no other change."""
    changes_per_stamp = Counter(change.stamp for change in history)
    for change in history.by_key.get(_PLAN, ()):
        was_saved_alone = changes_per_stamp[change.stamp] == 1
        if not (was_saved_alone and change.value and change.replaces):
            continue
        earlier = history.changes.get(change.replaces[0])
        if earlier and earlier.value:
            yield _read_plan(history.value_of(earlier)), _read_plan(history.value_of(change))


def recorded_tournament(tournament: Tournament) -> History:
    """Return the tournament's history, with changes for whatever has been altered or removed since it was read."""
    history = tournament.history
    cleared: Values = {}
    if history:
        as_read = tournament_of(tournament.id, history, game_ids={})
        cleared = dict.fromkeys(tournament_values(as_read), None)
    return history.with_values(cleared | tournament_values(tournament))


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
    """Return the tournament as its history has it. Anything invalid there raises a DocumentError.

    `game_ids` has this store's id for each game's uid. What is about someone who is not entered is left out, and so
    is a plan that does not fit.
    """
    tree = history.tree()
    tournament = _SETTINGS.read(tree, id=tournament_id)
    rounds = rounds_in(tree)
    if tournament.system_name not in SYSTEMS:
        raise DocumentError("system", _("must be {choices}", choices=either(SYSTEMS)))
    if any(stored.number != expected for expected, stored in enumerate(rounds, 1)):
        raise DocumentError("round", _("must have each round once"))
    entrants = _read_entrants(tree)
    entered = {entrant.player.id for entrant in entrants}
    pairs_apart = [frozenset((key.id, key.item)) for key in history.values if key.kind == "apart"]
    roll_offs = read_list(tree, "roll_off", RollOff)
    penalties = read_list(tree, "penalty", Penalty)
    tournament = tournament._replace(
        entrants=tuple(entrants),
        seated=tuple(_with_game_ids(stored, game_ids) for stored in rounds),
        penalties=tuple(penalty for penalty in penalties if penalty.player in entered),
        roll_offs=tuple(roll_off for roll_off in roll_offs if entered.issuperset(roll_off.tied + roll_off.winners)),
        apart=frozenset(pair for pair in pairs_apart if len(pair) == 2 and pair <= entered),
        ended=tournament.ended and bool(rounds),
        history=history,
    )
    plan = stored_plan(history, len(rounds))
    return tournament._replace(plan=plan) if tournament.fits(plan) else tournament


def _read_entrants(tree: Document) -> list[Entrant]:
    """Return the entrants by start number. Only someone who has both a name and a number is entered."""
    entrants = []
    for player_id, table in tables_by_id(tree, "entrant").items():
        if "name" in table and "number" in table:
            player = {"id": player_id, "name": table["name"]}
            entrants.append(_ENTRANT.read(table, f"entrant.{player_id}", player=player))
    return sorted(entrants, key=lambda entrant: (entrant.number, entrant.player.id))


def _with_game_ids(stored: StoredRound, game_ids: Mapping[str, int]) -> Round:
    """Return the round, with this store's ids for those of its games that are here."""
    ids = tuple(game_ids[uid] for uid in stored.games if uid in game_ids)
    return Round(stored.final, uids=stored.games, games=ids, passed_over=stored.passed_over)


def seated_games(history: History) -> set[str]:
    """Return the uids of the games in the rounds that are seated."""
    return {uid for stored in rounds_in(history.tree()) for uid in stored.games}


def games_of_rounds(history: History) -> set[str]:
    """Return the uids of the games in every round that has been seated, cancelled or not."""
    uids: set[str] = set()
    for change in history:
        if change.key.kind == "round" and change.value is not None:
            uids.update(from_document(change.value, StoredRound, "round").games)
    return uids
