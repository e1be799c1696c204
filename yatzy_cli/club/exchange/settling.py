"""After changes have been added or taken back: making the club, the tournaments and their games agree again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, paragraph, remedy
from yatzy_cli.club.exchange.pending import PendingImport, TouchedTournament
from yatzy_cli.core.game.history import brought_back, edited
from yatzy_cli.core.game.summary import Summary, as_today
from yatzy_cli.core.history import Conflict, Key
from yatzy_cli.core.league.history import recorded_club, roster_of
from yatzy_cli.core.league.settling import DistinctPlayers, renamed_for_a_clash, settled_club, with_strangers
from yatzy_cli.core.names import Ref, free_name, name_key
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.core.tournament.history import stored_plan, tournament_of
from yatzy_cli.core.tournament.planning import Planner
from yatzy_cli.core.tournament.settling import settled_tournament, with_its_players
from yatzy_cli.core.tournament.state import TournamentState


def settle(pending: PendingImport) -> dict[str, Tournament]:
    """Returns the tournaments that it saved."""
    store = pending.store
    by_tournament: dict[str, list[Summary]] = defaultdict(list)
    for game in pending.games.values():
        if game.table:
            by_tournament[game.table.tournament.id].append(game)
    changed = {
        key: touched
        for key, touched in pending.tournaments.items()
        if _is_changed(touched) or any(game.id in pending.saved for game in by_tournament[key])
    }
    tournaments = {each.id: each for each in store.tournaments.survey().tournaments}
    for key, touched in changed.items():
        tournaments[key] = _with_its_games(pending, key, touched, by_tournament[key])
    _settle_club(pending, tournaments.values())
    aliases = store.roster.history.aliases
    saved = {}
    for key, name in _names(pending, tournaments.values()).items():
        ids = pending.tournaments[key].game_ids if key in changed else store.tournaments.game_ids(tournaments[key])
        if key in changed or name != tournaments[key].name:
            pending.touch(key)
            tournament = tournament_of(key, tournaments[key].history.under(aliases), ids)
            tournament = tournament._replace(name=name, unimported=tournaments[key].unimported)
            saved[key] = store.tournaments.save(_repaired(pending, tournament), ids)
    return saved


def _is_changed(touched: TouchedTournament) -> bool:
    before = touched.before
    return before is None or before.history != touched.history or before.unimported == touched.is_wanted


def _with_its_games(
    pending: PendingImport, key: str, touched: TouchedTournament, games: Sequence[Summary]
) -> Tournament:
    """A game at its tables counts if, and only if, its round is seated."""
    roster = pending.store.roster
    touched.game_ids.update({game.uid: game.id for game in games})
    history = touched.history.under(roster.history.aliases)
    seated = {
        game
        for each in tournament_of(key, history, touched.game_ids).seated
        for game in each.games
        if touched.is_wanted
    }
    for game in games:
        if game.deleted == (game.id in seated):
            before = pending.read(game.id)
            pending.replace(before, brought_back(before) if game.deleted else edited(before, deleted=True))
    players = (
        Ref(roster.own_id(result.player.id), result.player.name)
        for game in games
        if game.id in seated
        for result in game.results
    )
    history, entered_again = with_its_players(history, players)
    tournament = tournament_of(key, history, touched.game_ids)._replace(unimported=not touched.is_wanted)
    for name in entered_again:
        cause = _(
            "{name}: {player} stays entered. One store took the entry back, and the other has gone on with it.",
            name=tournament.name,
            player=name,
        )
        way_out = remedy("To withdraw them: {command}", command=Command("tournament withdraw", tournament.name, name))
        pending.conflicts.append(Conflict("entry_in_use", paragraph(cause, way_out)))
    return tournament


def _settle_club(pending: PendingImport, tournaments: Iterable[Tournament]) -> None:
    store, games = pending.store, [game for _uid, game in sorted(pending.games.items()) if not game.deleted]
    groups = [
        DistinctPlayers(_("game {game}", game=game.id), [result.player for result in game.results]) for game in games
    ]
    groups += [
        DistinctPlayers(each.name, [entrant.player for entrant in each.entrants])
        for each in sorted(tournaments, key=lambda each: each.id)
        if each.is_live
    ]
    players = (player for group in groups for player in group.players)
    leagues = {game.league: game.rules for game in games if game.league}
    history = with_strangers(roster_of(recorded_club(store.roster)), players, leagues.items())
    known = {change.key.id for change in recorded_club(store.roster)}
    roster, conflicts = settled_club(history, groups, {change.key.id for change in history} - known)
    store.replace_roster(roster)
    pending.conflicts += conflicts


def _names(pending: PendingImport, tournaments: Iterable[Tournament]) -> dict[str, str]:
    """Leagues and tournaments share one set of names. A league keeps its name, and so does the earlier tournament."""
    ranked = sorted(tournaments, key=lambda each: (each.history.stamp_of(Key("name")), str(each.date), each.id))
    taken = {name_key(league.name) for league in pending.store.roster.live_leagues()}
    wanted = {name_key(each.name) for each in ranked if each.is_live}
    names = {each.id: each.name for each in ranked}
    for each in ranked:
        if each.is_live and name_key(each.name) in taken:
            names[each.id] = free_name(each.name, taken | wanted)
            pending.conflicts.append(Conflict("name_taken", renamed_for_a_clash(each.name, names[each.id])))
        if each.is_live:
            taken.add(name_key(names[each.id]))
    return names


def _repaired(pending: PendingImport, tournament: Tournament) -> Tournament:
    if tournament.unimported:
        return tournament
    tournament, conflicts = settled_tournament(tournament)
    pending.conflicts += conflicts
    has_wishes = tournament.apart or any(entrant.fixed_table for entrant in tournament.entrants)
    if tournament.fits(tournament.plan) and not (has_wishes and tournament.plan):
        return tournament
    identify = pending.store.roster.identify
    by_id = {game.id: game for game in pending.games.values()}
    games = [
        [as_today(by_id[game], identify) for game in seated.games if game in by_id] for seated in tournament.seated
    ]
    earlier = stored_plan(tournament.history, len(tournament.seated))
    try:
        plan = pending.memory.once(
            (tournament.id, tournament.history),
            lambda: Planner(TournamentState(tournament, games, identify)).repaired(earlier),
        )
    except YatzyError as error:  # Another entry or withdrawal may yet put it right.
        pending.store.notices.append(error.text)
        plan = ()
    return tournament._replace(plan=plan)
