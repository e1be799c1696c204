"""The one way from an older format to today's, for a store's files and for an export's parts alike.

Format 1 kept what was true, and not how it came about. Its facts become changes with the oldest stamp and with ids
that follow from their content, so two stores that upgrade the same fact get the same change.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from yatzy_cli.base.i18n import _
from yatzy_cli.core.documents import Document, Section
from yatzy_cli.core.history import NO_HISTORY, History, id_from
from yatzy_cli.core.league.history import club_values
from yatzy_cli.core.league.roster import League, Player, Roster
from yatzy_cli.core.rules.rulebook import stored_rules
from yatzy_cli.core.tournament.cuts import RollOff
from yatzy_cli.core.tournament.facts import Entrant, Penalty, Round, Tournament
from yatzy_cli.core.tournament.history import plan_in, tournament_values
from yatzy_cli.core.tournament.systems import SYSTEMS
from yatzy_cli.store.formats.changes import change_documents
from yatzy_cli.store.formats.database import only_document
from yatzy_cli.store.formats.tournament import tournament_tables

UidOf = Callable[[int], str | None]  # for the id of a game beside the file


def upgrade(tables: Section, uid_of: UidOf, is_taken_back: Callable[[str], bool] = lambda _id: False) -> Section:
    """Format 1 marked a league or a tournament as deleted when its import was taken back. That must not travel."""
    if "game" in tables:
        return Section({**tables.document, "changes": []})
    if "state" in tables:
        return Section({**tables.document, "renamed": []})
    if "import" in tables:
        return Section(_receipt(tables, uid_of))
    if "tournament" in tables:
        return Section(_tournament_tables(tables, uid_of, is_taken_back))
    return Section({"changes": change_documents(_club(tables, is_taken_back))})


def _club(tables: Section, is_taken_back: Callable[[str], bool]) -> History:
    players = [
        Player(*each.ref(), each.get("guest", bool), each.get("merged_into", str, "") or None)
        for each in tables.tables("players")
    ]
    leagues = [
        League(
            *each.ref(),
            stored_rules(each.get("rules", dict)),
            each.each("rank_by", str),
            each.number("min_games", 0),
            each.each("guests", str),
            each.get("deleted", bool),
        )
        for each in tables.tables("leagues")
    ]
    roster = Roster(players, (league for league in leagues if not (league.deleted and is_taken_back(league.id))))
    if len(roster.players) < len(players):
        raise tables.error("players", _("must list each player once"))
    return NO_HISTORY.with_values(club_values(roster), oldest=True)


def _with_ids(documents: Iterable[Section]) -> Iterator[tuple[str, Section]]:
    seen: Counter[str] = Counter()
    for each in documents:
        seen[content := id_from(each.document)] += 1
        yield id_from(content, seen[content])[:12], each


def _tournament_tables(tables: Section, uid_of: UidOf, is_taken_back: Callable[[str], bool]) -> Document:
    head, seated = only_document(tables, "tournament"), []
    game_ids: dict[str, int] = {}
    for number, each in enumerate(tables.tables("seated"), 1):
        uids = {uid_of(game) or id_from(head.id(), game): game for game in each.each("games", int)}
        game_ids |= uids
        # A round whose games have all been set aside still counts, and needs something to be known by.
        seated.append(
            Round(
                each.get("final", bool),
                tuple(uids) or (id_from(head.id(), "round", number),),
                (),
                each.each("passed_over", str),
            )
        )
    entrants = [
        Entrant(each.ref(), number, each.get("withdrawn", bool))
        for number, each in enumerate(tables.tables("entrants"), 1)
    ]
    if len({entrant.player.id for entrant in entrants}) < len(entrants):
        raise tables.error("entrants", _("must list each player once"))
    taken_back = head.get("deleted", bool) and is_taken_back(head.id())
    tournament = Tournament(
        *head.ref(),
        stored_rules(only_document(tables, "rules").document),
        head.date(),
        SYSTEMS[head.choice("system", SYSTEMS)],
        head.get("rounds", int),
        head.get("table_size", int),
        head.get("final", int),
        head.get("seed", int),
        tuple(entrants),
        tuple(seated),
        plan_in({"first_round": 1, "rounds": [each.get("tables", list) for each in tables.tables("plan")]}, 0),
        tuple(
            Penalty(each.get("player", str), each.get("points", int), each.get("reason", str), key)
            for key, each in _with_ids(tables.tables("penalties"))
        ),
        tuple(
            RollOff(each.get("after_round", int), each.each("tied", str), each.each("winners", str), key)
            for key, each in _with_ids(tables.tables("roll_offs"))
        ),
        deleted=head.get("deleted", bool) and not taken_back,
        taken_back=taken_back,
    )
    history = NO_HISTORY.with_values(tournament_values(tournament), oldest=True)
    return tournament_tables(tournament._replace(history=history), game_ids)


def _receipt(tables: Section, uid_of: UidOf) -> Document:
    head = only_document(tables, "import")
    games = [{"game": game, "new": True, "entries_before": 0} for game in head.each("games", int)]
    games += [{**each.document, "new": False} for each in tables.tables("extensions")]
    tournaments = []
    for each in tables.tables("tournaments"):
        was = only_document(each, "tournament")
        before = _tournament_tables(each, uid_of, lambda _id: True)["changes"]
        tournaments.append({"id": was.id(), "new": was.get("deleted", bool), "changes": before})
    newcomers = [each.id() for kind in ("players", "leagues") for each in tables.tables(kind)]
    return {
        "import": [{**head.document, "newcomers": newcomers}],
        "games": games,
        "tournaments": tournaments,
        "copies": [],
    }
