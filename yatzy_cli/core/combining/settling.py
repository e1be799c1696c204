"""This module makes the club, the tournaments and their games agree again, after changes were added or taken back.

A game's id is its number in this store, and its uid is the same in every store.
A history's aliases map the ids that have turned out to be one player or league to the id that stands for them.
A tournament is "unimported" if the import that brought it has been taken back.
"""

from collections.abc import Container, Iterable, Sequence
from functools import partial

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, TournamentCopy
from yatzy_cli.core.combining.same_sheets import keep_one_of_each_sheet
from yatzy_cli.core.game.detail_keys import brought_back, edited
from yatzy_cli.core.game.summary import Summary, with_current_players
from yatzy_cli.core.history import Conflict, Key
from yatzy_cli.core.league.club_repairs import DistinctPlayers, history_with_unknowns, renamed_for_a_clash, settled_club
from yatzy_cli.core.names import Ref, free_name, name_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.planning import Planner
from yatzy_cli.core.tournament.state import TournamentState
from yatzy_cli.core.tournament.tournament_keys import (
    games_of_rounds,
    recorded_tournament,
    seated_games,
    stored_plan,
    tournament_of,
)
from yatzy_cli.core.tournament.tournament_repairs import kept_if_seated, settled_tournament, with_its_players


def settle(plan: Plan) -> None:
    """Repair whatever disagrees in `plan.after`, and add the conflicts and notices that tell of it."""
    keep_one_of_each_sheet(plan)
    store = plan.after
    games_by_tournament = store.by_tournament()
    affected = _affected_tournament_ids(plan)
    for tournament_id in sorted(affected & store.tournaments.keys()):
        store.tournaments[tournament_id] = _reconcile_with_games(
            plan, tournament_id, games_by_tournament[tournament_id]
        )
    _settle_club(plan, _read_tournaments(store))
    tournaments = _read_tournaments(store)  # Players may have been joined or parted meanwhile.
    names = _give_distinct_names(plan, tournaments)
    for tournament in tournaments:
        name = names[tournament.id]
        if tournament.id in affected or name != tournament.name:
            _put_repaired(plan, tournament._replace(name=name))


def _affected_tournament_ids(plan: Plan) -> set[str]:
    """Return the tournaments that have changed or have a changed game, or all of them if any join of ids is gone."""
    affected = set(plan.changed_tournaments())
    for _before, game in plan.changed_games():
        if table := game.summary.table:
            affected.add(table.tournament.id)
    has_every_alias = plan.before.club.history.aliases.items() <= plan.after.club.history.aliases.items()
    if not has_every_alias:
        affected.update(plan.after.tournaments)  # Someone may have a seat under one id, and an entry under another.
    return affected


def _put_repaired(plan: Plan, tournament: Tournament) -> None:
    """Repair the tournament and put it in the plan, listing only the games of the rounds that are seated."""
    history = recorded_tournament(_repair_tournament(plan, tournament))
    copy = plan.after.tournaments[tournament.id]
    seated_uids = [uid for seated in tournament.seated for uid in seated.uids]
    game_ids = {uid: copy.game_ids[uid] for uid in seated_uids if uid in copy.game_ids}
    plan.after.tournaments[tournament.id] = copy._replace(history=history, game_ids=game_ids)


def _read_tournaments(store: Snapshot) -> list[Tournament]:
    """Return every tournament as its history has it, in the order of their ids."""
    tournaments = []
    for tournament_id, copy in sorted(store.tournaments.items()):
        history = copy.history.with_aliases(store.club.history.aliases)
        tournament = tournament_of(tournament_id, history, copy.game_ids)
        tournaments.append(tournament._replace(unimported=copy.unimported))
    return tournaments


def _reconcile_with_games(plan: Plan, tournament_id: str, games: Sequence[GameCopy]) -> TournamentCopy:
    """Make the games follow their rounds, and return the tournament with everyone entered who has a seat.

    A game counts if its round is seated, and is deleted if a change has cancelled its round.
    A deleted tournament that has a seated round is brought back. The games and the conflicts go into `plan`.
    """
    club = plan.after.club
    copy = plan.after.tournaments[tournament_id]
    game_ids = dict(copy.game_ids)
    for game in games:
        game_ids[game.summary.uid] = game.summary.id
    history = copy.history.with_aliases(club.history.aliases)
    seated_uids = set() if copy.unimported else seated_games(history)
    seated_ids = {game_ids[uid] for uid in seated_uids if uid in game_ids}
    ever_seated_ids = {game_ids[uid] for uid in games_of_rounds(history) if uid in game_ids}
    _restore_or_delete(plan, games, seated_ids, cancelled_ids=ever_seated_ids - seated_ids)

    seated_players = []
    for game in games:
        if game.summary.id in seated_ids:
            for result in game.summary.results:
                seated_players.append(Ref(club.own_id(result.player.id), result.player.name))
    history, entered_again = with_its_players(history, seated_players)
    if not copy.unimported:
        history, conflicts = kept_if_seated(history)
        plan.conflicts += conflicts
    name = history.values[Key("name")]
    plan.conflicts += [_entry_in_use(name, player) for player in entered_again]
    return copy._replace(history=history, game_ids=game_ids)


def _restore_or_delete(
    plan: Plan, games: Iterable[GameCopy], seated_ids: Container[int], cancelled_ids: Container[int]
) -> None:
    """Bring back the deleted games of seated rounds, and delete those of cancelled rounds."""
    for game in games:
        if game.summary.deleted and game.summary.id in seated_ids:
            plan.after.put(game.changed(brought_back))
        elif not game.summary.deleted and game.summary.id in cancelled_ids:
            plan.after.put(game.changed(partial(edited, deleted=True)))
            if game.read().standing_entries():
                cause = _("Game {game} has scores, and is deleted with its round.", game=game.summary.id)
                way_out = remedy("To bring it back: {command}", command=Command("restore", game.summary.id))
                plan.notices.append(paragraph(cause, way_out))


def _entry_in_use(tournament_name: str, player: str) -> Conflict:
    cause = _(
        "{name}: {player} stays entered. One store took the entry back, and the other has gone on with it.",
        name=tournament_name,
        player=player,
    )
    way_out = remedy("To withdraw them: {command}", command=Command("tournament withdraw", tournament_name, player))
    return Conflict("entry_in_use", paragraph(cause, way_out))


def _settle_club(plan: Plan, tournaments: Iterable[Tournament]) -> None:
    """Give the club every player and league that is referred to, and repair it so that nobody has two seats."""
    club = plan.after.club
    games = [game.summary for _uid, game in sorted(plan.after.games.items()) if not game.summary.deleted]
    groups = []
    for game in games:
        seats = [result.player for result in game.results]
        groups.append(DistinctPlayers(_("game {game}", game=game.id), seats))
    for tournament in tournaments:
        if tournament.is_live:
            entrants = [entrant.player for entrant in tournament.entrants]
            groups.append(DistinctPlayers(tournament.name, entrants))
    players = (player for group in groups for player in group.players)
    rules_by_league = {game.league: game.rules for game in games if game.league}
    history = history_with_unknowns(club, players, rules_by_league.items())
    added_ids = {change.key.id for change in history} - {change.key.id for change in club.history}
    plan.after.club, conflicts = settled_club(history, groups, newcomers=added_ids)
    plan.conflicts += conflicts


def _give_distinct_names(plan: Plan, tournaments: Iterable[Tournament]) -> dict[str, str]:
    """Return a name for each tournament, by its id, and add a conflict for each that has to be renamed.

    Of two with one name, a league or the earlier tournament keeps it.
    """

    def seniority(tournament: Tournament) -> tuple[int, str, str]:
        return tournament.history.stamp_of(Key("name")), str(tournament.date), tournament.id

    earliest_first = sorted(tournaments, key=seniority)
    live = [tournament for tournament in earliest_first if tournament.is_live]
    taken = {name_key(league.name) for league in plan.after.club.live_leagues()}
    present_names = {name_key(tournament.name) for tournament in live}
    names = {tournament.id: tournament.name for tournament in earliest_first}
    for tournament in live:
        name = tournament.name
        if name_key(name) in taken:
            name = free_name(name, taken | present_names)
            names[tournament.id] = name
            plan.conflicts.append(Conflict("name_taken", renamed_for_a_clash(tournament.name, name)))
        taken.add(name_key(name))
    return names


def _repair_tournament(plan: Plan, tournament: Tournament) -> Tournament:
    """Return the tournament with its rounds, start numbers and planned seating put right, and tell of it in `plan`.

    If the rounds to come cannot be seated, it has no planned seating.
    """
    if tournament.unimported:
        return tournament
    tournament, conflicts = settled_tournament(tournament)
    plan.conflicts += conflicts
    has_wishes = bool(tournament.apart) or any(entrant.fixed_table for entrant in tournament.entrants)
    has_wishes_to_check = has_wishes and bool(tournament.plan)
    if tournament.fits(tournament.plan) and not has_wishes_to_check:
        return tournament
    games = _games_by_round(plan.after, tournament)
    try:
        planner = Planner(TournamentState(tournament, games, plan.after.club.identify))
        seatings = planner.repaired(stored_plan(tournament.history, len(games)))
    except YatzyError as error:  # Another entry or withdrawal may yet put it right.
        plan.notices.append(error.text)
        seatings = ()
    return tournament._replace(plan=seatings)


def _games_by_round(store: Snapshot, tournament: Tournament) -> list[list[Summary]]:
    """Return the games that the store has of each seated round, with the players as the club knows them today."""
    games_by_id = store.by_id()
    rounds = []
    for seated in tournament.seated:
        games = [games_by_id[game_id].summary for game_id in seated.games if game_id in games_by_id]
        rounds.append([with_current_players(game, store.club.identify) for game in games if seated.has(game)])
    return rounds
