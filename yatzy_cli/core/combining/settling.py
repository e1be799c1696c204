"""After changes have been added or taken back: making the club, the tournaments and their games agree again."""

from collections.abc import Iterable, Sequence
from functools import partial

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.core.combining.plan import GameCopy, Plan, Snapshot, TournamentCopy
from yatzy_cli.core.combining.same_sheets import keep_one_of_each_sheet
from yatzy_cli.core.game.detail_keys import brought_back, edited
from yatzy_cli.core.game.summary import as_today
from yatzy_cli.core.history import Conflict, Key
from yatzy_cli.core.league.club_repairs import DistinctPlayers, renamed_for_a_clash, settled_club, with_strangers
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
    keep_one_of_each_sheet(plan)
    after = plan.after
    at_tables = after.by_tournament()
    tables = (game.summary.table for _before, game in plan.changed_games())
    changed = {*plan.changed_tournaments(), *(table.tournament.id for table in tables if table)}
    if not plan.before.club.history.aliases.items() <= after.club.history.aliases.items():
        changed |= after.tournaments.keys()  # Someone may have a seat under one id, and an entry under another.
    for key in sorted(changed & after.tournaments.keys()):
        after.tournaments[key] = _with_its_games(plan, key, at_tables[key])
    _settle_club(plan, _tournaments(after))
    tournaments = _tournaments(after)  # Players may have been joined or parted meanwhile.
    names = _names(plan, tournaments)
    for tournament in tournaments:
        if tournament.id in changed or names[tournament.id] != tournament.name:
            history = recorded_tournament(_repaired(plan, tournament._replace(name=names[tournament.id])))
            copy = after.tournaments[tournament.id]
            uids = (uid for seated in tournament.seated for uid in seated.uids if uid in copy.game_ids)
            after.tournaments[tournament.id] = copy._replace(
                history=history, game_ids={uid: copy.game_ids[uid] for uid in uids}
            )


def _tournaments(store: Snapshot) -> list[Tournament]:
    return [
        tournament_of(key, copy.history.under(store.club.history.aliases), copy.game_ids)._replace(
            unimported=copy.unimported
        )
        for key, copy in sorted(store.tournaments.items())
    ]


def _with_its_games(plan: Plan, key: str, games: Sequence[GameCopy]) -> TournamentCopy:
    """A game counts if its round is seated, and is deleted if a change has cancelled its round."""
    club = plan.after.club
    copy = plan.after.tournaments[key]
    game_ids = {**copy.game_ids, **{game.summary.uid: game.summary.id for game in games}}
    history = copy.history.under(club.history.aliases)
    in_rounds = set() if copy.unimported else seated_games(history)
    seated = {game_ids[uid] for uid in in_rounds & game_ids.keys()}
    cancelled = {game_ids[uid] for uid in games_of_rounds(history) & game_ids.keys()} - seated
    for game in games:
        if game.summary.deleted and game.summary.id in seated:
            plan.after.put(game.changed(brought_back))
        elif not game.summary.deleted and game.summary.id in cancelled:
            plan.after.put(game.changed(partial(edited, deleted=True)))
            if game.read().standing_entries():
                cause = _("Game {game} has scores, and is deleted with its round.", game=game.summary.id)
                way_out = remedy("To bring it back: {command}", command=Command("restore", game.summary.id))
                plan.notices.append(paragraph(cause, way_out))
    results = (result for game in games if game.summary.id in seated for result in game.summary.results)
    history, entered_again = with_its_players(
        history, (Ref(club.own_id(result.player.id), result.player.name) for result in results)
    )
    if not copy.unimported:
        history, conflicts = kept_if_seated(history)
        plan.conflicts += conflicts
    name = history.values[Key("name")]
    for player in entered_again:
        cause = _(
            "{name}: {player} stays entered. One store took the entry back, and the other has gone on with it.",
            name=name,
            player=player,
        )
        way_out = remedy("To withdraw them: {command}", command=Command("tournament withdraw", name, player))
        plan.conflicts.append(Conflict("entry_in_use", paragraph(cause, way_out)))
    return copy._replace(history=history, game_ids=game_ids)


def _settle_club(plan: Plan, tournaments: Iterable[Tournament]) -> None:
    club = plan.after.club
    games = [game.summary for _uid, game in sorted(plan.after.games.items()) if not game.summary.deleted]
    groups = [
        DistinctPlayers(_("game {game}", game=game.id), [result.player for result in game.results]) for game in games
    ]
    groups += [
        DistinctPlayers(tournament.name, [entrant.player for entrant in tournament.entrants])
        for tournament in tournaments
        if tournament.is_live
    ]
    leagues = {game.league: game.rules for game in games if game.league}
    history = with_strangers(club, (player for group in groups for player in group.players), leagues.items())
    strangers = {change.key.id for change in history} - {change.key.id for change in club.history}
    plan.after.club, conflicts = settled_club(history, groups, strangers)
    plan.conflicts += conflicts


def _names(plan: Plan, tournaments: Iterable[Tournament]) -> dict[str, str]:
    """Return a name for each tournament, by its id.

    Of two with one name, a league or the earlier tournament keeps it.
    """
    ranked = sorted(
        tournaments,
        key=lambda tournament: (tournament.history.stamp_of(Key("name")), str(tournament.date), tournament.id),
    )
    taken = {name_key(league.name) for league in plan.after.club.live_leagues()}
    wanted = {name_key(tournament.name) for tournament in ranked if tournament.is_live}
    names = {tournament.id: tournament.name for tournament in ranked}
    for tournament in (tournament for tournament in ranked if tournament.is_live):
        if name_key(tournament.name) in taken:
            names[tournament.id] = free_name(tournament.name, taken | wanted)
            plan.conflicts.append(Conflict("name_taken", renamed_for_a_clash(tournament.name, names[tournament.id])))
        taken.add(name_key(names[tournament.id]))
    return names


def _repaired(plan: Plan, tournament: Tournament) -> Tournament:
    if tournament.unimported:
        return tournament
    tournament, conflicts = settled_tournament(tournament)
    plan.conflicts += conflicts
    has_wishes = tournament.apart or any(entrant.fixed_table for entrant in tournament.entrants)
    if tournament.fits(tournament.plan) and not (has_wishes and tournament.plan):
        return tournament
    identify = plan.after.club.identify
    by_id = plan.after.by_id()
    games = []
    for seated in tournament.seated:
        found = (by_id[game_id].summary for game_id in seated.games if game_id in by_id)
        games.append([as_today(game, identify) for game in found if seated.has(game)])
    try:
        rounds = Planner(TournamentState(tournament, games, identify)).repaired(
            stored_plan(tournament.history, len(games))
        )
    except YatzyError as error:  # Another entry or withdrawal may yet put it right.
        plan.notices.append(error.text)
        rounds = ()
    return tournament._replace(plan=rounds)
