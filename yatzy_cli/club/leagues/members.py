"""Looking after the club's players and leagues."""

from collections import Counter

from yatzy_cli.base import clock
from yatzy_cli.base.errors import YatzyError
from yatzy_cli.base.i18n import _
from yatzy_cli.base.messages import Command, remedy
from yatzy_cli.club.leagues.closing import minding_ended_seasons
from yatzy_cli.club.leagues.enrolment import refuse_taken_name
from yatzy_cli.club.leagues.seasons import season_lines, tell_of_new_champions
from yatzy_cli.club.use_case import reading, writing
from yatzy_cli.core.history import Key
from yatzy_cli.core.league.guests import keeping_statuses, statuses_in
from yatzy_cli.core.league.roster import League, Member, Player, Roster
from yatzy_cli.core.league.seasons import EVERY_SEASON, Season, as_they_run, closed_seasons, season_called
from yatzy_cli.core.names import clean_name, name_key, sort_key, without_final_comma
from yatzy_cli.store.transaction import Transaction


def _leagues_by_name(roster: Roster) -> list[League]:
    return sorted(roster.live_leagues(), key=lambda league: sort_key(league.name))


@reading
def list_players(store: Transaction) -> list[Member]:
    games = Counter(result.player.id for game in store.summaries.live() for result in game.results)
    roster = store.whole_roster()
    leagues = _leagues_by_name(roster)
    merged = [player for player in roster.players.values() if player.merged_into]
    members = (
        Member(
            player.name,
            games[player.id],
            player.guest,
            [league.name for league in leagues if player.id in league.guests],
            [other.name for other in merged if roster.kept(other) == player],
        )
        for player in roster.players.values()
        if not player.merged_into
    )
    return sorted(members, key=lambda member: sort_key(member.name))


@reading
def list_leagues(store: Transaction) -> list[tuple[League, int]]:
    """Return each league with its number of games."""
    games = Counter(game.league.id for game in store.summaries.live() if game.league)
    return [(league, games[league.id]) for league in _leagues_by_name(store.whole_roster())]


def give_new_name(store: Transaction, old: str, new: str) -> tuple[str, str]:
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
    if (
        namesake and namesake != player and namesake == roster.named(name)
    ):  # The name of a merged duplicate: the two trade names.
        roster.put(namesake._replace(name=player.name))
    roster.put(player._replace(name=name))
    return player.name, name


def make_one_player(store: Transaction, duplicate_name: str, kept_name: str) -> tuple[str, str]:
    games = store.summaries.survey(let_go=True)
    roster = store.whole_roster()
    duplicate = roster.player(duplicate_name)
    kept = roster.player(kept_name)
    if duplicate == kept:
        raise YatzyError("same_player", _("Both of those names already mean {name}.", name=kept.name))
    both = {duplicate.ref, kept.ref}
    names = {"first": duplicate.name, "second": kept.name}
    tournaments, damaged, _strays = store.tournaments.survey()
    for error in games.damaged + damaged:  # The two may have met there.
        raise error
    for game in games.games:
        if not game.deleted and both <= {result.player for result in game.results}:
            raise YatzyError(
                "players_met",
                _(
                    "{first} and {second} both sat in game {game}, so they cannot be one person.",
                    game=game.id,
                    **names,
                ),
                remedy("To see it: {command}", command=Command("board", game=game.id)),
            )
    for tournament in tournaments:
        if tournament.is_live and both <= {roster.identify(entrant.player) for entrant in tournament.entrants}:
            command = Command("tournament join", tournament.name, duplicate.name, undo=True)
            raise YatzyError(
                "players_met",
                _(
                    "{first} and {second} are both entered in {name}, so they cannot be one person.",
                    name=tournament.name,
                    **names,
                ),
                remedy("To take an entry back: {command}", command=command),
            )
    roster.put(duplicate._replace(merged_into=kept.id))
    return duplicate.name, kept.name


rename_player = writing(give_new_name)
merge_players = writing(minding_ended_seasons(make_one_player))


@writing
@minding_ended_seasons
def unmerge_player(store: Transaction, name: str) -> tuple[str, str]:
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
    """A deleted game is no hindrance: restoring it brings the player back."""
    games = store.summaries.survey(let_go=True)
    roster = store.whole_roster()
    player = roster.player(name)
    (tournaments, damaged, _strays) = store.tournaments.survey()
    for error in games.damaged + damaged:  # They may be there.
        raise error
    uses = [
        *(
            Command("board", game=game.id)
            for game in games.games
            if not game.deleted and any(result.player == player.ref for result in game.results)
        ),
        *(
            Command("tournament entrants", tournament.name)
            for tournament in tournaments
            if tournament.is_live
            and any(roster.identify(entrant.player) == player.ref for entrant in tournament.entrants)
        ),
        *(
            Command("standings", league.name, season=EVERY_SEASON)
            for league in roster.live_leagues()
            if any(roster.identify(adjustment.player) == player.ref for adjustment in league.adjustments)
        ),
        *(Command("player list") for other in roster.players.values() if other.merged_into == player.id),
    ]
    if uses:
        raise YatzyError(
            "player_in_use",
            _(
                "{name} has a game, an entry, an adjustment or another name, and so cannot be deleted.",
                name=player.name,
            ),
            remedy("See: {command}", command=uses[0]),
            remedy("If the name is mistyped: {command}", command=Command("player merge", player.name, _("RIGHT-NAME"))),
        )
    for league in list(roster.leagues.values()):
        without = league._replace(guests=tuple(guest for guest in league.guests if guest != player.id))
        roster.put(keeping_statuses(without, player, {}))
    roster.remove([player.id])
    return player.name


@writing
def set_guest(store: Transaction, name: str, league_name: str | None, guest: bool, label: str | None = None) -> Player:
    """Make the player a guest or a member from the season with that label on, or else in all that have not ended."""
    games = [] if label is None else [game for game in store.summaries.survey(let_go=True).games if not game.deleted]
    roster = store.whole_roster()
    before = roster.player(name)
    leagues = roster.live_leagues() if league_name is None else [roster.league(league_name)]
    if league_name is not None and before.guest and not guest:
        message = _("{name} is a guest everywhere. Take that back without --league.", name=before.name)
        raise YatzyError("guest_everywhere", message)
    if label is not None:
        season_called([season for league in leagues for season in league.seasons], label, or_year=False)
    player = before._replace(guest=guest) if league_name is None else before
    seasons_before = {league.id: season_lines(store, games, league) for league in leagues}
    roster.put(player)
    for league in leagues:
        spared = _seasons_before(league, label)
        kept = statuses_in(before, league, spared)
        guests = tuple(other for other in league.guests if other != player.id)
        if guest and league_name is not None:
            guests += (player.id,)
        roster.put(keeping_statuses(league._replace(guests=guests), player, kept))
        tell_of_new_champions(store, seasons_before[league.id], season_lines(store, games, roster.leagues[league.id]))
        if spared and label is None:
            reach_back = Command(
                "player guest", player.name, league=league_name, from_season=spared[-1].label, undo=not guest or None
            )
            store.notices.append(
                remedy(
                    "The ended seasons of {league} stay as they were. To reach back: {command}",
                    league=league.name,
                    command=reach_back,
                )
            )
    return player


def _seasons_before(league: League, label: str | None) -> list[Season]:
    """Return the seasons before the one with that label. If the league has none, they are those that have ended."""
    seasons = as_they_run(league.seasons)
    for position, season in enumerate(seasons):
        if label is not None and name_key(season.label) == name_key(label):
            return seasons[:position]
    return closed_seasons(seasons, clock.day_of_play())


@writing
def change_league(store: Transaction, name: str, *, new_name: str | None = None, deleted: bool = False) -> League:
    league = store.whole_roster().league(name)
    if new_name is not None and store.roster.find_league(new_name) != league:
        refuse_taken_name(store, new_name)
    league = league._replace(
        name=league.name if new_name is None else clean_name(new_name),
        deleted=deleted,
    )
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
    league = max(deleted, key=lambda league: roster.history.stamp_of(Key("league", league.id, "deleted")))._replace(
        deleted=False
    )
    roster.put(league)
    return league
