"""Each step of a tournament as keys in its history."""

from collections.abc import Mapping
from itertools import permutations

from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Section
from yatzy_cli.core.game.facts import MAX_PLAYERS
from yatzy_cli.core.history import History, Values, in_order, ordered
from yatzy_cli.core.names import Ref
from yatzy_cli.core.rules.rulebook import stored_document, stored_rules
from yatzy_cli.core.tournament.cuts import RollOff
from yatzy_cli.core.tournament.facts import MAX_REASON, MAX_ROUNDS, Entrant, Penalty, Round, Seating, Tournament
from yatzy_cli.core.tournament.systems import SYSTEMS


def tournament_values(tournament: Tournament) -> Values:
    values: Values = {
        "name": tournament.name,
        "rules": stored_document(tournament.rules),
        "date": tournament.date and tournament.date.isoformat(),
        "system": tournament.system.name,
        "rounds": tournament.rounds,
        "table_size": tournament.table_size,
        "final": tournament.final,
        "seed": tournament.seed,
        "best": tournament.best or None,
        "ended": tournament.ended or None,
        "deleted": tournament.deleted or None,
    }
    for entrant in tournament.entrants:
        own = {
            "name": entrant.player.name,
            "number": entrant.number,
            "withdrawn": entrant.withdrawn or None,
            "club": entrant.club,
            "class": entrant.class_,
            "fixed_table": entrant.fixed_table,
            "checked_in": entrant.checked_in or None,
        }
        values |= {f"entrant/{entrant.player.id}/{key}": value for key, value in own.items()}
    # Both ways round, since combining can give a player another id, and so change which of the two comes first.
    values |= {
        f"apart/{one}/from/{other}": True
        for pair in sorted(map(sorted, tournament.apart))
        for one, other in permutations(pair)
    }
    for number, seated in enumerate(tournament.seated, 1):
        values[f"round/{seated.uids[0]}"] = {
            "number": number,
            "final": seated.final,
            "games": list(seated.uids),
            "passed_over": list(seated.passed_over),
        }
    penalties = {
        each.id: {"player": each.player, "points": each.points, "reason": each.reason} for each in tournament.penalties
    }
    roll_offs = {
        each.id: {"after_round": each.after_round, "tied": list(each.tied), "winners": list(each.winners)}
        for each in tournament.roll_offs
    }
    return (
        values
        | in_order(tournament.history, "penalty", penalties)
        | in_order(tournament.history, "roll_off", roll_offs)
        | _plan_value(tournament)
    )


def _plan_value(tournament: Tournament) -> Values:
    """A plan names the round that it starts with, so that seating a round need not store the rest again."""
    if tournament.plan == stored_plan(tournament.history, len(tournament.seated)):
        return {"plan": tournament.history.values.get("plan")}
    rounds = [list(map(list, seating)) for seating in tournament.plan]
    return {"plan": {"first_round": len(tournament.seated) + 1, "rounds": rounds} if rounds else None}


def plan_in(value: object, seated: int) -> tuple[Seating, ...]:
    """What a value of the key "plan" has for the rounds after those that are seated."""
    plan = Section(value, "plan")
    rounds = plan.each("rounds", list)[max(0, seated + 1 - plan.number("first_round", 1)) :]
    return tuple(tuple(Section({"plan": table}).each("plan", str) for table in tables) for tables in rounds)


def stored_plan(history: History, seated: int) -> tuple[Seating, ...]:
    return plan_in(history.values["plan"], seated) if "plan" in history.values else ()


def recorded_tournament(tournament: Tournament) -> History:
    """Its history, with changes for what has been replaced in it."""
    history = tournament.history
    before = tournament_values(tournament_of(tournament.id, history, {})) if history else {}
    return history.with_values(dict.fromkeys(before) | tournament_values(tournament))


def rounds_in(values: Section) -> list[tuple[int, Section]]:
    """The rounds that are seated, each with its number, in order."""
    rounds = sorted(values.members("round"), key=lambda pair: (pair[1].number("number", 1), pair[0]))
    return [(each.number("number", 1), each) for _id, each in rounds]


def _entrant(player: str, values: Section) -> Entrant:
    return Entrant(
        Ref(player, values.name("name")),
        values.number("number", 1),
        values.get("withdrawn", bool, False),
        values.name("club") if "club" in values else None,
        values.name("class") if "class" in values else None,
        values.number("fixed_table", 1) if "fixed_table" in values else None,
        values.get("checked_in", bool, False),
    )


def _round(values: Section, game_ids: Mapping[str, int]) -> Round:
    uids = tuple(Section({"games": uid}, values.path).id("games") for uid in values.each("games", str))
    if not uids or not values.path.endswith(uids[0]):
        raise values.error("games", _("is not an id"))
    games = tuple(game_ids[uid] for uid in uids if uid in game_ids)
    return Round(values.get("final", bool), uids, games, values.each("passed_over", str))


def tournament_of(tournament_id: str, history: History, game_ids: Mapping[str, int]) -> Tournament:
    """`game_ids` has this store's id for each game's uid. A plan that no longer fits is left out."""
    values = history.tree()
    entrants = [
        _entrant(player, each) for player, each in values.members("entrant") if "name" in each and "number" in each
    ]
    entered, rounds = {entrant.player.id for entrant in entrants}, rounds_in(values)
    if [number for number, _each in rounds] != list(range(1, len(rounds) + 1)):
        raise values.error("round", _("must have each round once"))
    penalties = (
        Penalty(each.get("player", str), each.number("points", 1), each.name("reason", MAX_REASON), key)
        for key, each in ordered(values, "penalty")
    )
    roll_offs = (
        RollOff(each.get("after_round", int), each.each("tied", str), each.each("winners", str), key)
        for key, each in ordered(values, "roll_off")
    )
    apart = (frozenset((one, other)) for one, each in values.members("apart") for other in each.table("from").document)
    tournament = Tournament(
        tournament_id,
        values.name("name"),
        stored_rules(values.get("rules", dict)),
        values.date(),
        SYSTEMS[values.choice("system", SYSTEMS)],
        values.number("rounds", 1, MAX_ROUNDS),
        values.number("table_size", 2, MAX_PLAYERS),
        values.number("final", 0, MAX_PLAYERS),
        values.get("seed", int),
        tuple(sorted(entrants, key=lambda entrant: (entrant.number, entrant.player.id))),
        seated=tuple(_round(each, game_ids) for _number, each in rounds),
        penalties=tuple(penalty for penalty in penalties if penalty.player in entered),
        roll_offs=tuple(roll_off for roll_off in roll_offs if entered.issuperset(roll_off.tied + roll_off.winners)),
        apart=frozenset(pair for pair in apart if len(pair & entered) == 2),
        best=values.number("best", 1, MAX_ROUNDS) if "best" in values else 0,
        ended=values.get("ended", bool, False) and bool(rounds),
        deleted=values.get("deleted", bool, False),
        history=history,
    )
    plan = stored_plan(history, len(rounds))
    return tournament._replace(plan=plan) if tournament.fits(plan) else tournament
