"""List, rename, merge and delete the club's players and leagues, and make players guests.

The roster is the club's players and leagues. A duplicate player can be merged into another, who is then "kept".
`roster.named` and `roster.meant_by` find a player by name, or return None. `roster.player` returns the kept one.
A guest plays in a league's games, but has no row in its standings.
"""

from collections import Counter

from yatzy_cli.base import clock
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.leagues.ended_seasons import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import refuse_taken_name
from yatzy_cli.club.leagues.seasons import season_lines, tell_of_new_champions
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.game.summary import Summary
from yatzy_cli.core.history import Key
from yatzy_cli.core.league.guests import keeping_statuses, statuses_in
from yatzy_cli.core.league.roster import League, Member, Player, Roster
from yatzy_cli.core.league.seasons import EVERY_SEASON, Season, as_they_run, closed_seasons, season_called
from yatzy_cli.core.names import Ref, clean_name, name_key, sort_key, without_final_comma
from yatzy_cli.core.tournament.facts import Tournament
from yatzy_cli.store.transaction import Transaction


def _leagues_by_name(roster: Roster) -> list[League]:
    return sorted(roster.live_leagues(), key=lambda league: sort_key(league.name))


@reading
def list_players(store: Transaction) -> list[Member]:
    """Return the players in the order of their names. A merged duplicate is listed only under the kept player."""
    games = store.summaries.live()
    game_counts = Counter(result.player.id for game in games for result in game.results)
    roster = store.whole_roster()
    leagues = _leagues_by_name(roster)
    duplicates = [player for player in roster.players.values() if player.merged_into]
    members = []
    for player in roster.players.values():
        if player.merged_into:
            continue
        guest_in = [league.name for league in leagues if player.id in league.guests]
        other_names = [duplicate.name for duplicate in duplicates if roster.kept(duplicate) == player]
        members.append(Member(player.name, game_counts[player.id], player.guest, guest_in, other_names))
    return sorted(members, key=lambda member: sort_key(member.name))


@reading
def list_leagues(store: Transaction) -> list[tuple[League, int]]:
    """Return each league with its number of games."""
    games = Counter(game.league.id for game in store.summaries.live() if game.league)
    return [(league, games[league.id]) for league in _leagues_by_name(store.whole_roster())]


def give_new_name(store: Transaction, old: str, new: str) -> tuple[str, str]:
    """Rename a player, and return the old name and the new. Refuse a name that means another player."""
    roster = store.whole_roster()
    name = clean_name(without_final_comma(new))
    player = roster.player(old)
    namesake = roster.meant_by(name)
    if namesake and roster.kept(namesake) != player:
        command = Command("player merge", player.name, namesake.name)
        raise YatzyError(
            "name_taken",
            _("There is already a player called {name}.", name=namesake.name),
            remedy("If they are one person: {command}", command=command),
        )
    if namesake and namesake != player and namesake == roster.named(name):
        # The name belongs to a duplicate that was merged into this player, so the two trade names.
        roster.put(namesake._replace(name=player.name))
    roster.put(player._replace(name=name))
    return player.name, name


def make_one_player(store: Transaction, duplicate_name: str, kept_name: str) -> tuple[str, str]:
    """Merge a duplicate into the player who is kept, and return their names in that order.

    Refuse two who have sat in one game, or who are entered in one tournament.
    """
    game_survey = store.summaries.survey(let_go=True)
    roster = store.whole_roster()
    duplicate = roster.player(duplicate_name)
    kept = roster.player(kept_name)
    if duplicate == kept:
        raise YatzyError("same_player", _("Both of those names already mean {name}.", name=kept.name))
    tournament_survey = store.tournaments.survey()
    if damaged := game_survey.damaged + tournament_survey.damaged:
        raise damaged[0]  # The two may have met in that file.
    _refuse_if_in_one_game(game_survey.games, duplicate, kept)
    _refuse_if_in_one_tournament(roster, tournament_survey.tournaments, duplicate, kept)
    roster.put(duplicate._replace(merged_into=kept.id))
    return duplicate.name, kept.name


def _refuse_if_in_one_game(games: list[Summary], duplicate: Player, kept: Player) -> None:
    both = {duplicate.ref, kept.ref}
    for game in games:
        if not game.deleted and both.issubset(result.player for result in game.results):
            cause = _(
                "{first} and {second} both sat in game {game}, so they cannot be one person.",
                game=game.id,
                first=duplicate.name,
                second=kept.name,
            )
            way_out = remedy("To see it: {command}", command=Command("board", game=game.id))
            raise YatzyError("players_met", cause, way_out)


def _refuse_if_in_one_tournament(
    roster: Roster, tournaments: list[Tournament], duplicate: Player, kept: Player
) -> None:
    both = {duplicate.ref, kept.ref}
    for tournament in tournaments:
        if tournament.is_live and both.issubset(_entered_players(roster, tournament)):
            cause = _(
                "{first} and {second} are both entered in {name}, so they cannot be one person.",
                name=tournament.name,
                first=duplicate.name,
                second=kept.name,
            )
            command = Command("tournament join", tournament.name, duplicate.name, undo=True)
            raise YatzyError("players_met", cause, remedy("To take an entry back: {command}", command=command))


def _entered_players(roster: Roster, tournament: Tournament) -> set[Ref]:
    return {roster.identify(entrant.player) for entrant in tournament.entrants}


rename_player = writing(give_new_name)
merge_players = writing(minding_ended_seasons(make_one_player))


@writing
@minding_ended_seasons
def unmerge_player(store: Transaction, name: str) -> tuple[str, str]:
    """Make a merged duplicate a separate player again. Return its name, and that of the player it was merged into."""
    roster = store.whole_roster()
    kept = roster.player(name)
    duplicate = roster.meant_by(name)
    if not (duplicate and duplicate.merged_into):
        raise YatzyError(
            "not_merged",
            _("{name} is not merged into anyone. Give the name of the duplicate.", name=kept.name),
            remedy("To see the players: {command}", command=Command("player list")),
        )
    roster.put(duplicate._replace(merged_into=None))
    return duplicate.name, kept.name


@writing
def delete_player(store: Transaction, name: str) -> str:
    """Take a player off the roster, and return their name. Refuse one whom anything still refers to.

    A deleted game is no hindrance: restoring it brings the player back.
    """
    game_survey = store.summaries.survey(let_go=True)
    roster = store.whole_roster()
    player = roster.player(name)
    tournament_survey = store.tournaments.survey()
    if damaged := game_survey.damaged + tournament_survey.damaged:
        raise damaged[0]  # The player may be in that file.
    if show_a_use := _command_that_shows_a_use(roster, player, game_survey.games, tournament_survey.tournaments):
        raise YatzyError(
            "player_in_use",
            _(
                "{name} has a game, an entry, an adjustment or another name, and so cannot be deleted.",
                name=player.name,
            ),
            remedy("See: {command}", command=show_a_use),
            remedy("If the name is mistyped: {command}", command=Command("player merge", player.name, _("RIGHT-NAME"))),
        )
    for league in list(roster.leagues.values()):
        other_guests = tuple(guest_id for guest_id in league.guests if guest_id != player.id)
        without_player = keeping_statuses(league._replace(guests=other_guests), player, {})
        roster.put(without_player)
    roster.remove([player.id])
    return player.name


def _command_that_shows_a_use(
    roster: Roster, player: Player, games: list[Summary], tournaments: list[Tournament]
) -> Command | None:
    """Return a command that shows a game, entry, adjustment or merged name of the player's, or else None."""
    for game in games:
        if not game.deleted and any(result.player == player.ref for result in game.results):
            return Command("board", game=game.id)
    for tournament in tournaments:
        if tournament.is_live and player.ref in _entered_players(roster, tournament):
            return Command("tournament entrants", tournament.name)
    for league in roster.live_leagues():
        if any(roster.identify(adjustment.player) == player.ref for adjustment in league.adjustments):
            return Command("standings", league.name, season=EVERY_SEASON)
    if any(other.merged_into == player.id for other in roster.players.values()):
        return Command("player list")
    return None


@writing
def set_guest(store: Transaction, name: str, league_name: str | None, guest: bool, label: str | None = None) -> Player:
    """Make the player a guest or a member, in one league or with None everywhere, and return the player.

    It holds from the season with that label on, or with no label in all seasons that have not ended.
    """
    games = []  # They are needed only to tell of new champions, and without a label no ended season changes.
    if label is not None:
        games = [game for game in store.summaries.survey(let_go=True).games if not game.deleted]
    roster = store.whole_roster()
    before = roster.player(name)
    is_everywhere = league_name is None
    leagues = roster.live_leagues() if league_name is None else [roster.league(league_name)]
    if not is_everywhere and before.guest and not guest:
        message = _("{name} is a guest everywhere. Take that back without --league.", name=before.name)
        raise YatzyError("guest_everywhere", message)
    if label is not None:
        _refuse_unknown_season(leagues, label)

    player = before._replace(guest=guest) if is_everywhere else before
    lines_before = {league.id: season_lines(store, games, league) for league in leagues}
    roster.put(player)
    for league in leagues:
        spared_seasons = _seasons_before(league, label)  # In these, the player stays a guest or a member as before.
        spared_statuses = statuses_in(before, league, spared_seasons)
        guests = tuple(guest_id for guest_id in league.guests if guest_id != player.id)
        if guest and not is_everywhere:
            guests += (player.id,)
        roster.put(keeping_statuses(league._replace(guests=guests), player, spared_statuses))
        lines_after = season_lines(store, games, roster.leagues[league.id])
        tell_of_new_champions(store, lines_before[league.id], lines_after)
        if spared_seasons and label is None:
            undo = None if guest else True
            last_spared = spared_seasons[-1].label
            reach_back = Command("player guest", player.name, league=league_name, from_season=last_spared, undo=undo)
            _tell_of_spared_seasons(store, league, reach_back)
    return player


def _refuse_unknown_season(leagues: list[League], label: str) -> None:
    """Refuse a label that no season of these leagues has."""
    seasons = [season for league in leagues for season in league.seasons]
    season_called(seasons, label, or_year=False)


def _tell_of_spared_seasons(store: Transaction, league: League, reach_back: Command) -> None:
    notice = remedy(
        "The ended seasons of {league} stay as they were. To reach back: {command}",
        league=league.name,
        command=reach_back,
    )
    store.notices.append(notice)


def _seasons_before(league: League, label: str | None) -> list[Season]:
    """Return the seasons before the one with that label. With no label or an unknown one, return the ended seasons."""
    seasons = as_they_run(league.seasons)
    for position, season in enumerate(seasons):
        if label is not None and name_key(season.label) == name_key(label):
            return seasons[:position]
    return closed_seasons(seasons, clock.day_of_play())


@writing
def change_league(store: Transaction, name: str, *, new_name: str | None = None, deleted: bool = False) -> League:
    """Rename a league or mark it as deleted, and return it as it has become. Refuse a new name that is taken."""
    league = store.whole_roster().league(name)
    if new_name is not None:
        if store.roster.find_league(new_name) != league:
            refuse_taken_name(store, new_name)
        league = league._replace(name=clean_name(new_name))
    league = league._replace(deleted=deleted)
    store.roster.put(league)
    return league


@writing
def restore_league(store: Transaction, name: str) -> League:
    """Bring back the league of that name that was deleted last."""
    roster = store.whole_roster()
    deleted = [
        league for league in roster.leagues.values() if league.deleted and name_key(league.name) == name_key(name)
    ]
    if not deleted:
        raise YatzyError("nothing_to_undo", _("Nothing called “{name}” has been deleted.", name=name[:60]))
    refuse_taken_name(store, name)
    last_deleted = max(deleted, key=lambda league: roster.history.stamp_of(Key("league", league.id, "deleted")))
    restored = last_deleted._replace(deleted=False)
    roster.put(restored)
    return restored
