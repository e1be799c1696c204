"""A tournament as the tables of its file."""

from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Section, of_kind
from yatzy_cli.core.game.facts import MAX_PLAYERS
from yatzy_cli.core.rules.rulebook import rules_document
from yatzy_cli.core.tournament.cuts import RollOff
from yatzy_cli.core.tournament.facts import MAX_REASON, MAX_ROUNDS, Entrant, Penalty, Round, Tournament
from yatzy_cli.core.tournament.systems import SYSTEMS
from yatzy_cli.store.formats.database import Tables, only_document
from yatzy_cli.store.formats.game import MAX_ID, read_date, read_ref, read_rules


def tournament_tables(tournament: Tournament) -> Tables:
    keys = ("id", "name", "rounds", "table_size", "final", "seed", "deleted")
    head = {key: getattr(tournament, key) for key in keys}
    return {
        "tournament": [
            {**head, "system": tournament.system.name, "date": tournament.date and tournament.date.isoformat()}
        ],
        "rules": [rules_document(tournament.rules)],
        "entrants": [{**entrant.player._asdict(), "withdrawn": entrant.withdrawn} for entrant in tournament.entrants],
        "seated": [seated._asdict() for seated in tournament.seated],
        "plan": [{"tables": tables} for tables in tournament.plan],
        "penalties": [penalty._asdict() for penalty in tournament.penalties],
        "roll_offs": [roll_off._asdict() for roll_off in tournament.roll_offs],
    }


def read_tournament(tables: Section) -> Tournament:
    head = only_document(tables, "tournament")
    entrants = tuple(
        Entrant(read_ref(section), section.get("withdrawn", bool)) for section in tables.tables("entrants")
    )
    tournament = Tournament(
        *read_ref(head),
        read_rules(only_document(tables, "rules").document),
        read_date(head),
        SYSTEMS[head.choice("system", SYSTEMS)],
        head.number("rounds", 1, MAX_ROUNDS),
        head.number("table_size", 2, MAX_PLAYERS),
        head.number("final", 0, MAX_PLAYERS),
        head.get("seed", int),
        entrants,
        tuple(
            Round(s.get("final", bool), s.each("games", int), s.each("passed_over", str))
            for s in tables.tables("seated")
        ),
        tuple(
            tuple(
                tuple(of_kind(player, str, section.path) for player in table) for table in section.each("tables", list)
            )
            for section in tables.tables("plan")
        ),
        tuple(
            Penalty(s.get("player", str), s.number("points", 1, MAX_ID), s.name("reason", MAX_REASON))
            for s in tables.tables("penalties")
        ),
        tuple(
            RollOff(s.get("after_round", int), s.each("tied", str), s.each("winners", str))
            for s in tables.tables("roll_offs")
        ),
        head.get("deleted", bool),
    )
    known = {entrant.player.id for entrant in entrants}
    named = {penalty.player for penalty in tournament.penalties}.union(
        *(r.winners + r.tied for r in tournament.roll_offs)
    )
    if len(known) < len(entrants) or not named <= known:
        raise tables.error("entrants", _("must list each player once"))
    active = sorted(tournament.active)
    for seating in tournament.plan:
        if sorted(player for table in seating for player in table) != active or min(map(len, seating), default=0) < 2:
            raise tables.error("plan", _("must list each player once"))
    return tournament
